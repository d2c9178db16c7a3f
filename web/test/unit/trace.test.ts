import { expect, test } from "@playwright/test";
import { itemAt } from "../../src/lists";
import { tracedCells } from "../../src/survey/cells";
import { arithmetic } from "../../src/trace/arithmetic";
import { contentsAfter } from "../../src/trace/contents";
import { costsOf } from "../../src/trace/costs";
import { cellName } from "../../src/trace/memory";
import { census, idleReason, narrate } from "../../src/trace/narrate";
import { type Scene, sceneAt } from "../../src/trace/scene";
import { plain } from "../../src/words";
import { fold, Script } from "./traces";

const said = (scene: Scene) => plain(narrate(scene));
const sums = (scene: Scene) =>
  arithmetic(scene).clauses.map(({ terms, results }) =>
    [terms, results].map((side) => side.map(({ text }) => text).join(" ")).join(" → "),
  );

test("a step that reads and writes is narrated with its counts and idle lanes", () => {
  const scene = fold();
  expect(said(scene)).toBe(
    "Warp 0 reads 32 cells of s in shared memory, then writes 16 cells of s, with 16 of its 32 lanes active.",
  );
  expect(scene.step.idle?.map((idle) => plain(idleReason(scene.trace, idle)))).toEqual(["t < stride was false"]);
  expect(said(sceneAt(scene.trace, 1))).toBe("Warp 0 tests t < stride and finds it true in 16 lanes and false in 16.");
});

test("a thread's numbers are filled in", () => {
  const scene = fold();
  expect(sums(scene)).toEqual(["5 + 21 → 26"]);
  expect(sums(sceneAt(scene.trace, 0, 7))).toEqual(["7 → 7", "16 → 16"]);
  expect(sums(sceneAt(scene.trace, 1, 20))).toEqual(["20 < 16 → false"]);
});

test("a variable stands for what it held before the step", () => {
  const script = new Script();
  script.step("int i = threadIdx.x;", { writes: [script.set("i", (lane) => lane)] });
  expect(sums(script.step("i = i * 2;", { writes: [script.set("i", (lane) => 2 * lane)] }, 3))).toEqual(["3 * 2 → 6"]);
});

test("a fault names the thread and the array's size, and is the lane pointed at", () => {
  const script = new Script();
  const read = script.access("read", script.array("a", "global", 30), "a[i]", (lane) => lane, { faulty: 0xc0000000 });
  const scene = script.step("int x = a[i];", { accesses: [read] });
  expect(said(scene)).toBe(
    "Warp 0 goes out of bounds in 2 lanes: thread 30 tries to read a[30], but a has 30 elements.",
  );
  expect(scene.lane).toBe(30);
});

test("warps wait at a barrier until the last arrives", () => {
  const script = new Script([96, 1, 1]);
  const first = script.step("__syncthreads();", { barrier: true, state: "waiting" });
  expect([said(first), census(first)]).toEqual([
    "Warp 0 reaches the barrier on line 1 and waits for 2 more warps.",
    "2 ready · 1 waiting · 0 done",
  ]);
  script.step("__syncthreads();", { warp: 1, barrier: true, state: "waiting" });
  const last = script.step("__syncthreads();", { warp: 2, barrier: true, releases: true });
  expect([said(last), census(last)]).toEqual([
    "Warp 2 is the last to reach the barrier on line 3, so all 3 warps may go on.",
    "3 ready · 0 waiting · 0 done",
  ]);
});

test("a call sees none of the variables of the call before it", () => {
  const script = new Script();
  script.step("f(1);", { enters: "f", writes: [script.set("n", () => 1, { depth: 1 })] });
  script.step("int m = n;", { depth: 1, writes: [script.set("m", () => 1, { depth: 1 })] });
  script.step("f(2);", { enters: "f", writes: [script.set("n", () => 2, { depth: 1 })] });
  const { variables } = script.step("n > 0", { depth: 1, kind: "condition" });
  expect(variables.map(({ name, after }) => [name, after[0]])).toEqual([["n", "2"]]);
});

test("memory is replayed up to a step, so stepping back undoes a write", () => {
  const { trace } = fold();
  const after = (steps: number) => contentsAfter(trace, 0, steps, 0);
  expect([after(2).value(5), after(3).value(5), after(3).value(21)]).toEqual(["5", "26", "21"]);
  expect([after(2).touched().size, after(3).touched().size]).toEqual([0, 32]);
});

test("each thread has its own copy of a local array", () => {
  const script = new Script([64, 1, 1]);
  const own = script.array("own", "local", 4, { cells: undefined });
  script.step("own[0] = t;", {
    accesses: [script.access("write", own, "own[0]", () => 0, { lanes: 0b11, values: ["7", "8"] })],
  });
  const value = (thread: number) => contentsAfter(script.trace, own, 1, thread).value(0);
  expect([0, 1, 33].map(value)).toEqual(["7", "8", undefined]);
});

test("cells are named as they were declared", () => {
  const script = new Script();
  const named = (id: number, cell: number) => cellName(itemAt(script.trace.allocations, id), cell);
  expect(named(script.array("cube", "shared", 24, { shape: [2, 3, 4] }), 17)).toBe("cube[1][1][1]");
  expect(named(script.array("total", "shared", 1, { variable: true }), 0)).toBe("total");
  expect(named(script.array("a", "global", 8), -1)).toBe("a[-1]");
});

test("a line's cost counts each thread's accesses", () => {
  expect(costsOf(fold().trace).map(({ site, op, times }) => [site.line, op, times])).toEqual([
    [3, "read", 32],
    [3, "write", 16],
  ]);
});

test("a picture takes each of a trace's spellings for its number", () => {
  const script = new Script();
  const cells = ["'a'", "'\\n'", "'\\t'", "'\\''", "'\\\\'", "true", "-inf", "1e-05", "nan", ""];
  const id = script.array("s", "shared", cells.length, { cells });
  const { number } = tracedCells(script.step(";"), id);
  expect(cells.map((_, cell) => number(cell, 0))).toEqual([
    97,
    10,
    9,
    39,
    92,
    1,
    -Infinity,
    1e-5,
    Number.NaN,
    undefined,
  ]);
});
