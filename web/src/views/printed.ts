// What a program printed, as the children of a `pre` that wraps.

import { h } from "../dom";
import { addChunk, type Line, type Stretch, stretchesOf } from "../layout/printed";

export const drawStretch = ({ chunks, columns }: Stretch): HTMLElement =>
  h(
    "div",
    { class: columns !== undefined && "rows" },
    chunks.map(({ stream, text }) => h("span", { class: stream }, text)),
  );

export function drawPrinted(text: string): HTMLElement[] {
  const lines: Line[] = [];
  addChunk(lines, { stream: "stdout", text });
  return stretchesOf(lines, 0, lines.length).map(drawStretch);
}
