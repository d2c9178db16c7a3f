import { expect, test } from "@playwright/test";
import { highlight } from "../../src/code/highlight";
import { followLines, unmatchedLines } from "../../src/code/lines";
import { piecesByLine } from "../../src/code/pieces";
import { lineMarksOf, Source, spansOf } from "../../src/editor/marks";
import type { Diagnostic } from "../../src/run/types";
import { fitValue, numbered } from "../../src/words";
import { fold } from "./traces";

test("a value that was cut to fit never passes for exact", () => {
  const cases: [string, number, string][] = [
    ["123", 3, "123"],
    ["0.841471", 6, "0.841…"],
    ["0.0000123", 6, "1…e-5"],
    ["1000000", 4, "1e6"],
    ["1234567", 6, "1.2…e6"],
    ["1234", 3, "…"],
    ["18446744073709551615", 8, "1.84…e19"],
    ["{1, 2, 3}", 5, "{1, …"],
  ];
  expect(cases.map(([value, most]) => fitValue(value, most))).toEqual(cases.map(([, , fitted]) => fitted));
});

test("lanes are named by stretches, or counted when scattered", () => {
  expect([[3], [0, 1, 2, 9], [0, 2, 4, 6]].map((lanes) => numbered("lane", lanes))).toEqual([
    "lane 3",
    "lanes 0–2, 9",
    "4 lanes",
  ]);
});

test("an array is coloured only in the function that used it", () => {
  const text = "void k(int *a) { a[0] = 1; }\nint main() { int a; }";
  const arrays = highlight(text, [{ at: 17, name: "a", space: "global" }]).filter(
    ({ style }) => style === "array global",
  );
  expect(arrays.map(({ from }) => from)).toEqual([12, 17]);
});

test("the x of threadIdx.x is not coloured as the array x", () => {
  const spans = highlight("void k() { x[threadIdx.x] = 1; }", [{ at: 11, name: "x", space: "global" }]);
  expect(spans.filter(({ style }) => style === "array global").map(({ from }) => from)).toEqual([11]);
});

test("pieces keep every character, whatever is left unclosed", () => {
  for (const text of ["", "\n\n", 'x = "open\n/* never closed\nü😀', "'"]) {
    const lines = piecesByLine(text, highlight(text, [])).map((pieces) => pieces.map((piece) => piece.text).join(""));
    expect(lines.join("\n")).toBe(text);
  }
});

test("marks follow their lines through an edit, and leave a line that changed", () => {
  expect([1, 2, 3].map(followLines("a\nb\nc", "a\nnew\nB\nc"))).toEqual([1, undefined, 4]);
});

test("a solution's new lines are found whatever the spacing", () => {
  expect([...unmatchedLines("a;\n  b = 1;\na;\n", "a;\nb=1;")]).toEqual([3]);
});

test("a diagnostic underlines something even past the end of its line", () => {
  const text = "int x\n\n";
  const at = (place: Partial<Diagnostic>) =>
    spansOf(new Source({ name: "main.cu", text }), {
      findings: [{ severity: "error", kind: "compile", message: "m", file: "main.cu", ...place }],
      follow: (same) => same,
    })
      .filter(({ style }) => style === "squiggle")
      .map(({ from, to }) => text.slice(from, to));
  expect(at({ line: 1, column: 6, end_line: 1, end_column: 6 })).toEqual(["x"]);
  expect(at({ line: 1, column: 1, end_line: 3, end_column: 1 })).toEqual(["int x"]);
  expect([at({ line: 2 }), at({ line: 9 }), at({ line: 1, file: "stdio.h" }), at({})]).toEqual([[], [], [], []]);
});

test("a line's costs name their memory space while there is room", () => {
  const text = "\n\ns[t] = s[t] + s[t + stride];";
  const notes = (room: number) =>
    lineMarksOf(
      new Source({ name: "main.cu", text }),
      { findings: [], scene: fold(), follow: (same) => same },
      room,
    ).flatMap((mark) => mark.notes.map((note) => note.text));
  expect(notes(100)).toEqual(["32 shared reads", "16 shared writes"]);
  expect(notes(50)).toEqual(["32 reads", "16 writes"]);
});

test("a line's costs that have no room are left out whole", () => {
  const counters = { global_load_requests: 3, global_load_sectors: 4, barriers: 1, global_load_ideal_sectors: 3 };
  const costs = [{ file: "main.cu", line: 1, counters, percent: 100 }];
  const source = new Source({ name: "main.cu", text: "x".repeat(40) });
  const notes = (room: number) =>
    lineMarksOf(source, { findings: [], follow: (place) => place, costs }, room)[0]?.notes;
  expect([90, 60, 48].map((room) => notes(room)?.map(({ text }) => text))).toEqual([
    ["1.33 sectors", "barrier", "costliest"],
    ["1.33 sectors", "…"],
    ["…"],
  ]);
  expect(notes(48)?.[0]?.title).toBe("1.33 sectors, barrier, costliest");
});
