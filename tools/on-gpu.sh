#!/bin/bash
# Builds programs with nvcc on every core, then runs them one at a time so that their timings mean something.
#
#   on-gpu.sh [--build-only] PROGRAM...
#
# A program is NAME.cu or a folder NAME, as `warpglass lessons programs` saves them. What it prints is
# compared with NAME.out, or shown if there is none. A difference is shown for a reader to judge, as
# times and addresses always differ. The exit code is 1 if a program does not build or does not end well.

arch=native
if [ "$1" = --build-only ]; then arch=sm_90 && shift; fi
scratch=$(mktemp -d) && trap 'rm -r "$scratch"' EXIT
programs=()
for program; do [[ $program == *.out ]] || programs+=("$program"); done

# build PROGRAM BINARY
build() {
  local sources=("$1") libraries=() library
  if [ -d "$1" ]; then mapfile -t sources < <(find "$1" -name '*.cu' -o -name '*.cpp' -o -name '*.c'); fi
  for library in cublas cufft curand; do
    grep -qs "#include.*$library" "${sources[@]}" && libraries+=("-l$library")
  done
  nvcc -arch=$arch -std=c++17 -O2 --extended-lambda "${sources[@]}" "${libraries[@]}" -o "$2" >"$2.log" 2>&1
}

# run PROGRAM BINARY starts it in a copy of the program's folder, if it has one, with the input saved there.
run() (
  local args=() stdin=/dev/null
  rm -rf "$scratch/in" && mkdir "$scratch/in" || exit
  if [ -d "$1" ]; then cp -R "$1/." "$scratch/in"; fi
  cd "$scratch/in" || exit
  if [ -f args.txt ]; then mapfile -t args <args.txt; fi
  if [ -f stdin.txt ]; then stdin=stdin.txt; fi
  timeout 120 "$2" "${args[@]}" <$stdin >../printed
)

compare() {
  if [ ! -f "$1" ]; then
    echo ran && sed 's/^/    /' "$scratch/printed"
  elif cmp -s "$1" "$scratch/printed"; then
    echo same
  elif cmp -s <(sort "$1") <(sort "$scratch/printed"); then
    echo same lines, in another order
  else
    echo "differs (< simulator, > GPU)" && diff "$1" "$scratch/printed" | sed 's/^/    /'
  fi
}

for i in "${!programs[@]}"; do
  [ "$i" -lt "$(nproc)" ] || wait -n
  build "${programs[i]}" "$scratch/$i" &
done
wait

failed=0
for i in "${!programs[@]}"; do
  program=${programs[i]}
  printf '%s: ' "$(basename "$program" .cu)"
  if [ ! -x "$scratch/$i" ]; then
    echo DOES NOT BUILD && failed=$((failed + 1))
  elif [ $arch != native ]; then
    echo builds
  elif run "$program" "$scratch/$i"; then
    compare "${program%.cu}.out"
  else
    echo "ENDS WITH $?" && sed 's/^/    /' "$scratch/printed" && failed=$((failed + 1))
  fi
  sed 's/^/    nvcc: /' "$scratch/$i.log"
done
echo "$failed failed"
[ $failed = 0 ]
