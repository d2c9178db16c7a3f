import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { declarationsIn } from "../../src/code/declarations";
import { Names } from "../../src/code/names";
import { residenceOf } from "../../src/code/residence";
import { edited } from "../../src/program/fix";
import { hasMain, programOf } from "../../src/program/folder";
import { plain } from "../../src/words";

const text = `#include "lib.h"
#define TILE 16 // cells along a side
typedef struct { float3 at; float mass; } Body;
enum Mode { fast = 2, exact };
__constant__ float weights[5];
template <class T> __global__ void __launch_bounds__(256) step(const T *__restrict__ in, Body *bodies, int *loose, int n) {
    __shared__ float tile[TILE][TILE + 1];
    int i = threadIdx.x, *p, few[3];
    for (int k = 0; k < n; k++) { tile[0][k] = bodies[few[i]].at.x * weights[k]; /*A*/ }
    if (i < n) i * n;
    /*B*/
}
int main() {
    // the input
    float *d_in, *h = (float *)malloc(64);
    Body *all;
    thrust::device_vector<std::pair<int, int>> v(8);
    dim3 block(16, 16);
    cudaMalloc((void **)&d_in, 64);
    cudaMallocManaged(&all, 64);
    auto twice = [] __device__ (int q) { return 2 * q; /*C*/ };
    step<<<1, block>>>(d_in, all, nullptr, 4);
    /*D*/
}`;
const file = { name: "main.cu", text };
const names = new Names(file, [file, { name: "lib.h", text: "__device__ int helper(int hidden) { int inner; }" }]);
const visible = (mark: string) => names.visibleAt(text.indexOf(`/*${mark}*/`)).map(({ name }) => name);

function about(name: string, mark: string): string {
  const known = names.meaningOf(name, text.indexOf(`/*${mark}*/`));
  return known ? [known.text, plain(residenceOf(known, names)), known.comment].filter(Boolean).join(" | ") : "";
}

test("the names in scope are those declared above, the innermost first", () => {
  const everywhere = ["step", "weights", "exact", "fast", "Mode", "Body", "TILE", "helper"];
  expect(visible("A")).toEqual(["k", "few", "p", "i", "tile", "n", "loose", "bodies", "in", ...everywhere]);
  expect(visible("B")).toEqual(visible("A").slice(1));
  expect(visible("C")[0]).toBe("q");
  expect(visible("D")).toEqual(["twice", "block", "v", "all", "h", "d_in", "main", ...everywhere]);
});

test("a name has its type and its memory", () => {
  expect(
    ["tile", "weights", "i", "few", "in", "bodies", "loose", "TILE", "helper"].map((name) => about(name, "A")),
  ).toEqual([
    "__shared__ float tile[TILE][TILE + 1] | In shared memory: each block has one copy, which all its threads use.",
    "__constant__ float weights[5] | In constant memory: every thread can read it, and only the CPU can set it.",
    "int i | Each thread has its own, in a register or local memory.",
    "int few[3] | Each thread has its own, in local memory.",
    "const T *__restrict__ in | Points to global memory on the GPU.",
    "Body *bodies | Points to managed global memory, which the CPU can use too.",
    "int *loose | Points to what the launch passes, usually global memory.",
    "#define TILE 16 | cells along a side",
    "__device__ int helper(int hidden) | A function that runs on the GPU.",
  ]);
  expect(["h", "v", "block"].map((name) => about(name, "D"))).toEqual([
    "float *h | Points to host memory. | the input",
    "thrust::device_vector<std::pair<int, int>> v | Its elements are in global memory.",
    "dim3 block | In host memory.",
  ]);
});

test("members follow a dot, through subscripts and other members", () => {
  const after = (start: string) => names.membersAt(text.indexOf(start) + start.length)?.map((member) => member.text);
  expect(after("bodies[few[i]].")).toEqual(["float3 at", "float mass"]);
  expect(after("bodies[few[i]].at.")).toEqual(["float x", "float y", "float z"]);
  expect(after("threadIdx.")?.[2]).toBe("unsigned int z");
  expect(after("int i = ")).toBeUndefined();
});

test("any start of a real program can be read, and a whole one gives its main", () => {
  const folder = new URL("../../../sim/testdata/corpus/run/", import.meta.url);
  for (const name of readdirSync(folder).filter((each) => each.endsWith(".cu"))) {
    const whole = readFileSync(new URL(name, folder), "utf8");
    expect(
      declarationsIn(whole).some((found) => found.name === "main" && found.kind === "function"),
      name,
    ).toBe(true);
    for (const part of [0.31, 0.5, 0.77]) {
      const start = whole.slice(0, whole.length * part);
      expect(
        declarationsIn(start).filter(({ name, at }) => !start.startsWith(name, at)),
        name,
      ).toEqual([]);
    }
  }
  expect(declarationsIn(`${"{".repeat(20000)}${"(".repeat(2000)}`)).toEqual([]);
});

test("a fix's edits are all placed in the text before it", () => {
  const edits = [
    { line: 1, column: 1, text: "top\n" },
    { line: 2, column: 2, end_line: 2, end_column: 4, text: "X" },
    { line: 3, column: 1, text: "end" },
  ];
  expect(edited("😀a\nbcde\n", edits)).toBe("top\n😀a\nbXe\nend");
});

test("each main of a folder gets the sources beside it and the headers that they name", () => {
  const files = Object.entries({
    "one/a.cu": '#include "../common/book.h"\nint main() {}',
    "one/b.cu": "int main() {}",
    "one/k.cu": '#include "k.h"\n// int main() {}',
    "one/k.h": "",
    "two/k.h": "",
    "two/k.cu": "",
    "common/book.h": "#include <more.h>",
    "common/more.h": "",
  }).map(([name, text]) => ({ name, text }));
  expect(files.filter(hasMain).map((main) => programOf(main, files).map(({ name }) => name))).toEqual([
    ["one/a.cu", "one/k.cu", "common/book.h", "one/k.h", "common/more.h"],
    ["one/b.cu", "one/k.cu", "one/k.h"],
  ]);
});

/** What the name after each @ of a text means there. */
function meanings(marked: string): string[] {
  const own = { name: "main.cu", text: marked.replaceAll("@", " ") };
  const known = new Names(own, [own]);
  return Array.from(marked.matchAll(/@(\w+)/g), ({ 1: name = "", index }) => {
    const found = known.meaningOf(name, index + 1);
    return found ? plain(residenceOf(found, known)) : `no ${name}`;
  });
}

const perThread = "Each thread has its own, in a register or local memory.";

test("a comment neither makes a member of the name after it, nor hides one", () => {
  expect(meanings("int n; void f() { // Count it.\n @n++; /* or p-> */ @n--; }")).toEqual([
    "In host memory.",
    "In host memory.",
  ]);
  expect(meanings("struct S { int n; }; void f(S s) { s. // which?\n @n++; }")).toEqual(["A member of S."]);
});

test("the variables of a device lambda, an operator or a constructor are its own", () => {
  const lambdas = `int main() { int n;
    each([=] __device__ (int i) { int j = @i + @n; return @j; }, [] __device__ __host__ (int k) { return @k; });
    @j; }`;
  const eitherSide = "Each call has its own, on the side that runs it.";
  expect(meanings(lambdas)).toEqual([perThread, "In host memory.", perThread, eitherSide, "no j"]);
  const functor = `struct F { float a;
    F(float given) : a{@given} { int t; @t; }
    __device__ float operator()(float x) const { float y = @x; return @y * @a; }
    int last; };
    __device__ bool operator<(F one, F two) { return @one.@y < two.@last; }`;
  expect(meanings(functor)).toEqual([
    ...["In host memory.", "In host memory.", perThread, perThread, "A member of F."],
    ...[perThread, "no y", "A member of F."],
  ]);
});

test("a pointer is said to lead somewhere only if the code gives it that memory, and no other", () => {
  const code = `int main() {
    S *h = new S; cudaMalloc(&@h->data, 4);
    float *data; h->data = (float *)malloc(4); @data;
    float *p; if (big) cudaMalloc(&p, 4); else @p = new float;
    float *q; cudaMallocPitch((void **)&(@q), &pitch, 4, 4); }`;
  expect(meanings(code)).toEqual([
    "Points to host memory.",
    "In host memory.",
    "In host memory.",
    "Points to global memory on the GPU.",
  ]);
});

test("a name that JavaScript's objects have is no bracket", () => {
  expect(declarationsIn("int a = valueOf(1), b = toString(2), c;").map(({ name }) => name)).toEqual(["a", "b", "c"]);
});
