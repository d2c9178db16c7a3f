// Cuts a text into lines of evenly styled pieces.

import type { Highlight } from "./highlight";

export interface Piece {
  text: string;
  style: string;
}

/** Highlights may overlap and cross lines. */
export function piecesByLine(text: string, highlights: Highlight[]): Piece[][] {
  const styles: string[] = new Array(text.length).fill("");
  for (const { from, to, style } of highlights) {
    for (let i = from; i < to; i++) styles[i] = styles[i] ? `${styles[i]} ${style}` : style;
  }
  let offset = 0;
  return text.split("\n").map((line) => {
    const pieces: Piece[] = [];
    for (let start = 0, end = 1; end <= line.length; end++) {
      if (end < line.length && styles[offset + end] === styles[offset + start]) continue;
      pieces.push({ text: line.slice(start, end), style: styles[offset + start] ?? "" });
      start = end;
    }
    offset += line.length + 1;
    return pieces;
  });
}
