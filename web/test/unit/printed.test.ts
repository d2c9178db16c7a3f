import { expect, test } from "@playwright/test";
import { addChunk, type Line, stretchesOf } from "../../src/layout/printed";

/** The text of each stretch, and its width if it is kept whole. */
function laidOut(pieces: string[]): [string, number | undefined][] {
  const lines: Line[] = [];
  for (const text of pieces) addChunk(lines, { stream: "stdout", text });
  return stretchesOf(lines, 0, lines.length).map(({ chunks, columns }) => [
    chunks.map(({ text }) => text).join(""),
    columns,
  ]);
}

test("rows are kept whole between sentences that wrap, however the text arrives", () => {
  const parts: [string, number | undefined][] = [
    ["The answer, with the CPU's in parentheses:\n", undefined],
    ["   8 (  8)  14 ( 14)\nnan nan nan nan\nShould be: 1 2 3 4 5\n", 20],
    [
      "Block 0: the GPU says 552, the CPU says 552\nBlock 1: the GPU says 5, the CPU says 5\n\nc = 1 2 3 4 5 6\n\n",
      undefined,
    ],
    ["kernel\ttime\tbandwidth\nnaive copy    slow", 25],
  ];
  const text = parts.map(([text]) => text).join("");
  expect(laidOut([text])).toEqual(parts);
  expect(laidOut([...text])).toEqual(parts);
});

test("a table with words in it is told by its padded numbers", () => {
  const table = " 128 threads: 16 blocks\n 256 threads:  8 blocks\n1024 threads: 10 blocks\n";
  expect(laidOut([table, "That is all.\n"])).toEqual([
    [table, 23],
    ["That is all.\n", undefined],
  ]);
});

test("a line keeps the streams that wrote it", () => {
  const lines: Line[] = [];
  const chunks = [
    { stream: "stdout", text: "1 2\n3 " },
    { stream: "stderr", text: "4\n" },
  ] as const;
  for (const chunk of chunks) addChunk(lines, chunk);
  expect(stretchesOf(lines, 0, 2)).toEqual([{ chunks, columns: 3 }]);
});
