- title: Every block adds its own elements
  harness: check-add.cu
  cases: [64 elements in blocks of 32, 192 elements in blocks of 64]
  advice: Work out i from blockIdx.x, blockDim.x and threadIdx.x, so that no two threads get the same one.
  catches:
    - name: ignores the block
      replace: blockIdx.x * blockDim.x + threadIdx.x
      with: threadIdx.x
    - name: hard-codes the starter's sums
      replace: a[i] + b[i]
      with: i + 10 * (i % 3 + 1)

- title: Spare threads do nothing
  harness: check-add.cu
  cases:
    - 31 elements in blocks of 32
    - 1 element in blocks of 32
    - 33 elements in blocks of 32
    - 150 elements in blocks of 128
  advice: A thread should add if its i is below n, and only then.
  catches:
    - name: has no guard
      replace: if (i < n)
      with: ""
    - name: guards one too late
      replace: if (i < n)
      with: if (i <= n)
    - name: guards for 40 elements only
      replace: if (i < n)
      with: if (i < 40)

- title: There are enough blocks
  harness: check-blocks.cu
  cases:
    - 33 elements in blocks of 32
    - 1 element in blocks of 32
    - 64 elements in blocks of 32
    - 1000 elements in blocks of 256
  advice: Divide n by threads, and round up.
  catches:
    - name: rounds down
      replace: (n + threads - 1) / threads
      with: n / threads
    - name: hard-codes two blocks
      replace: (n + threads - 1) / threads
      with: "2"

- title: The whole program runs cleanly
  catches:
    - name: allocates too little
      replace: "&c, n * sizeof(int)"
      with: "&c, n"
