import { expect, test } from "@playwright/test";
import { rowLength } from "../../src/layout/matrix";
import { pageOf } from "../../src/layout/page";
import { phasesOf, shortened, warpRows } from "../../src/layout/scrubber";
import { isStraight, layOutWiring, namesOf } from "../../src/layout/wiring";
import { itemAt, range, sum } from "../../src/lists";
import type { Dim3 } from "../../src/run/types";
import { fold, Script } from "./traces";

test("reads go above the lanes and writes below, each cell over its lane", () => {
  const { wired, laneY, pitch } = layOutWiring(fold(), 832, false);
  expect(wired.map(({ row, top }) => [row.op, top < laneY])).toEqual([
    ["read", true],
    ["write", false],
  ]);
  expect(itemAt(wired, 1).boxes.every((box) => isStraight(box, pitch))).toBe(true);
  const pointed = namesOf(itemAt(wired, 0), 5, 832).filter((name) => name.pointed);
  expect(pointed.map((name) => name.text)).toEqual(["s[5]", "s[21]"]);
});

const patterns: Record<string, (lane: number) => number> = {
  neighbours: (lane) => lane + 7,
  reversed: (lane) => 99 - lane,
  strided: (lane) => 70 * lane,
  "two rows": (lane) => 70 * (lane >> 4) + (lane & 15),
  broadcast: () => 3,
  scattered: (lane) => (lane * lane * 31) % 211,
  "before the start": (lane) => lane - 2,
};

for (const [name, cell] of Object.entries(patterns)) {
  test(`every lane is wired to its cell, and no boxes overlap or spill: ${name}`, () => {
    for (const threads of [1, 5, 32]) {
      for (const room of [280, 832, 1500]) {
        for (const values of [["1"], ["-0.123456"]]) {
          const script = new Script([threads, 1, 1]);
          const a = script.array("a", "global", 4900);
          const accesses = [0, 1].map((n) =>
            script.access("read", a, `a[i + ${n}]`, (lane) => cell(lane) + n, { values }),
          );
          const { wired, width } = layOutWiring(script.step("f(a[i + 0], a[i + 1]);", { accesses }), room, room < 400);
          const wires = wired.flatMap(({ boxes }) =>
            boxes.flatMap((box) => box.lanes.map((lane) => `${lane} ${box.name}`)),
          );
          expect(wires.sort()).toEqual(
            range(threads)
              .flatMap((lane) => [0, 1].map((n) => `${lane} a[${cell(lane) + n}]`))
              .sort(),
          );
          for (const { boxes, boxWidth } of wired) {
            const edges = [0, ...boxes.flatMap(({ x }) => [x - boxWidth / 2, x + boxWidth / 2]), width];
            expect(edges).toEqual(edges.toSorted((x, y) => x - y));
          }
        }
      }
    }
  });
}

test("a matrix's width is found from how neighbouring threads index it", () => {
  const script = new Script([16, 16, 1]);
  const [byRow, byColumn, flat] = [
    script.array("A", "global", 4900),
    script.array("B", "global", 4900),
    script.array("v", "global", 4900),
  ];
  const accesses = [
    script.access("read", byRow, "A[y * n + x]", (lane) => 70 * (lane >> 4) + (lane & 15)),
    script.access("read", byColumn, "B[x * n + y]", (lane) => 70 * (lane & 15) + (lane >> 4)),
    script.access("read", flat, "v[x]", (lane) => lane & 15),
  ];
  const { trace } = script.step("f();", { accesses });
  expect([byRow, byColumn, flat].map((id) => rowLength(trace, id))).toEqual([70, 70, undefined]);
});

test("a tile with a halo has the width of its image, and not of its block", () => {
  for (const left of [0, 8]) {
    const script = new Script([8, 8, 1]);
    const image = script.array("in", "global", 16 * 8);
    const [x, y] = [(i: number) => left + (i % 10) - 1, (i: number) => Math.floor(i / 10) - 1];
    const site = script.site("in[y * 16 + x]");
    for (const round of [0, 64]) {
      const inside = range(32, round).filter((i) => x(i) >= 0 && x(i) < 16 && y(i) >= 0 && y(i) < 8);
      const lanes = sum(inside.map((i) => 2 ** (i - round)));
      const cell = (lane: number) => 16 * y(round + lane) + x(round + lane);
      script.step("f();", { accesses: [script.access("read", image, "", cell, { lanes, site })] });
    }
    expect(rowLength(script.trace, image)).toBe(16);
  }
});

test("the factors of a small product have rows, and an array that one row of threads loops over has none", () => {
  const widths = (block: Dim3) => {
    const script = new Script(block);
    const [a, b] = [script.array("A", "global", 4 * 3), script.array("B", "global", 3 * 8)];
    const [x, y] = [(t: number) => t % 8, (t: number) => t >> 3];
    const sites = [script.site("A[y * 3 + k]"), script.site("B[k * 8 + x]")] as const;
    for (const k of range(3)) {
      const accesses = [
        script.access("read", a, "", (t) => y(t) * 3 + k, { site: sites[0] }),
        script.access("read", b, "", (t) => k * 8 + x(t), { site: sites[1] }),
      ];
      script.step("f();", { accesses });
    }
    return [a, b].map((id) => rowLength(script.trace, id));
  };
  expect(widths([8, 4, 1])).toEqual([3, 8]);
  expect(widths([8, 1, 1])).toEqual([undefined, undefined]);
});

test("the scrubber gives the running warp a row of its own", () => {
  expect(warpRows(3, 1)).toEqual([[0], [1], [2]]);
  expect(warpRows(6, 2)).toEqual([[0, 1], [2], [3, 4, 5]]);
  expect(warpRows(6, 5)).toEqual([[0, 1, 2, 3, 4], [5]]);
});

test("the stretches between barriers are named for the variable that counts them", () => {
  const script = new Script();
  for (const stride of [4, 2, 1]) {
    script.step("x = t * stride;", {
      writes: [script.set("x", (lane) => lane * stride), script.set("stride", () => stride)],
    });
    script.step("__syncthreads();", { barrier: true, releases: true });
  }
  expect(phasesOf(script.trace).map(({ label }) => label)).toEqual(["stride 4", "stride 2", "stride 1"]);
});

test("a table of a large array holds still until the cells wanted leave it", () => {
  const corner = (...wanted: number[]) => {
    const { rows, columns } = pageOf(4900, 70, 32, wanted);
    return [rows[0], rows.length, columns[0], columns.length];
  };
  expect([corner(0), corner(15 * 70 + 15)]).toEqual([
    [0, 16, 0, 16],
    [0, 16, 0, 16],
  ]);
  expect(corner(14, 17)).toEqual([0, 16, 14, 16]);
  expect(corner(4899)).toEqual([64, 6, 64, 6]);
});

test("a step that reads no memory shows what it works from, and a shared value once", () => {
  const script = new Script();
  const scene = script.step("int i = blockIdx.x * blockDim.x + threadIdx.x;", {
    writes: [script.set("i", (lane) => lane)],
  });
  expect(
    layOutWiring(scene, 832, false).variables.map(({ row, boxes }) => [row.name, boxes.length, boxes.at(-1)?.text]),
  ).toEqual([
    ["blockIdx.x", 1, "0"],
    ["blockDim.x", 1, "32"],
    ["threadIdx.x", 32, "31"],
    ["i", 32, "31"],
  ]);
});

test("a row's length is found when the block's first threads sit out", () => {
  const script = new Script([16, 2, 1]);
  const a = script.array("a", "global", 400);
  const cell = (lane: number) => 40 * (lane >> 4) + (lane % 16);
  script.step("a[i] = 0;", { accesses: [script.access("write", a, "a[i]", cell, { lanes: 0xfffefffe })] });
  expect(rowLength(script.trace, a)).toBe(40);
});

test("rounds too narrow for their variable's name are headed by its value", () => {
  const phases = [0, 20, 30].map((from, i) => ({ from, to: 20 + 10 * i, barrier: true, label: `stride ${64 >> i}` }));
  const labels = (pitch: number) => shortened(phases, pitch).map(({ label }) => label);
  expect(labels(10)).toEqual(["stride 64", "stride 32", "stride 16"]);
  expect(labels(4)).toEqual(["stride 64", "32", "16"]);
});
