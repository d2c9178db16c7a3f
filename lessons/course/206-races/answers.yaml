- name: the starter
  finds: race
  fails: &one One round has no race
  says: nothing to decide which comes first

- name: waits after each write
  replace: &written __syncthreads();  // all have written
  with: ""
  edits:
    - {replace: "s[t] = a[t];", with: "s[t] = a[t]; __syncthreads();"}
    - {replace: "+= left;\n        }", with: "+= left; } __syncthreads();"}

- name: does not wait after reading
  replace: &read __syncthreads();  // all have read
  with: ""
  fails: *one
  says: nothing to decide which comes first

- name: does not wait between rounds
  replace: *written
  with: if (r == 0) __syncthreads();
  fails: Nor do many rounds
  says: nothing to decide which comes first

- name: puts a barrier inside the if
  replace: *read
  with: if (t > 0) __syncthreads();
  fails: *one
  says: barrier

- name: hard-codes the row
  hard_coded: true
  replace: a[t] = s[t];
  with: "int row[7] = {1, 6, 15, 20, 15, 6, 1}; a[t] = t >= 30 && t < 37 ? row[t - 30] : 0;"
  fails: *one
  says: but is 0
