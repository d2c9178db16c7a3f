- title: Each thread prints its own square
  harness: check.cu
  cases: [3 threads, 1 thread, 33 threads, 100 threads]
  advice: Each thread prints one line, in the starter's words, with its own number times itself.
  catches:
    - name: doubles instead of squaring
      replace: me * me
      with: me * 2
    - name: hard-codes eight squares
      replace: int square = me * me;
      with: int squares[8] = {0, 1, 4, 9, 16, 25, 36, 49}; int square = squares[me % 8];
    - name: prints the answer from one thread
      replace: printf("Hello from thread %d. My square is %d.\n", me, square);
      with: >-
        for (int i = 0; square == 0 && i < 8; i++)
        printf("Hello from thread %d. My square is %d.\n", i, i * i);

- title: The program prints the squares of 0 to 7
  same_output: true
  advice: Once the kernel is right, launch it from main with 8 threads.
  catches:
    - name: still launches four threads
      replace: <<<1, 8>>>
      with: <<<1, 4>>>
    - name: launches eight groups of one
      replace: <<<1, 8>>>
      with: <<<8, 1>>>
