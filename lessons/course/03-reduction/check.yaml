- title: A block sums its 128 numbers
  harness: check.cu
  cases: [1 block of random numbers]
  advice: The sum needs all seven folds, each with a barrier after it that every thread reaches.
  catches:
    - name: stops a round early
      replace: stride > 0
      with: stride > 1
    - name: has no barrier between rounds
      replace: __syncthreads();  // let this round end everywhere
      with: ""
    - name: has no barrier after loading
      replace: "+ t];\n    __syncthreads();"
      with: "+ t];"
    - name: hard-codes the starter's sums
      replace: = s[0];
      with: "= blockIdx.x == 0 ? 552 : 545;"

- title: Every block gets its own sum right
  harness: check.cu
  cases: [3 blocks of random numbers, 17 blocks of random numbers]
  advice: Each block folds its own 128 numbers, with a barrier after each round, and writes out[blockIdx.x].
  catches:
    - name: sums the first block's numbers in every block
      replace: blockIdx.x * 128 + t
      with: t

- title: The whole program runs cleanly
  catches:
    - name: launches more threads than s has cells
      replace: <<<blocks, 128>>>
      with: <<<blocks, 256>>>
