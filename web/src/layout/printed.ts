// Which lines of a program's output are rows of a table or a matrix, and so must not be wrapped. Pure.

import type { Chunk } from "../run/types";

export interface Line {
  chunks: Chunk[];
  text: string;
  /** It is not a sentence. */
  isRow: boolean;
  isEnded?: boolean;
}

/** So many characters of a line are enough to tell its kind. */
const sample = 200;

/** Adds a chunk to some lines, of which the last may be unfinished. */
export function addChunk(lines: Line[], { stream, text }: Chunk): void {
  for (let from = 0; from < text.length; ) {
    const piece = text.slice(from, text.indexOf("\n", from) + 1 || undefined);
    const line = (!lines.at(-1)?.isEnded && lines.pop()) || { chunks: [], text: "", isRow: false };
    join(line.chunks, { stream, text: piece });
    if (line.text.length < sample) line.isRow = isRow((line.text + piece).slice(0, sample));
    line.text += piece;
    line.isEnded = piece.endsWith("\n");
    // Numbers that fill their columns leave no padding to be seen.
    const above = lines.at(-1);
    if (line.isEnded && above?.isRow && above.text.length === line.text.length) line.isRow = true;
    lines.push(line);
    from += piece.length;
  }
}

function join(chunks: Chunk[], { stream, text }: Chunk): void {
  const last = chunks.at(-1);
  if (last?.stream === stream) last.text += text;
  else chunks.push({ stream, text });
}

/** A row is padded into columns, or has few words. They must differ, as a row may be all "nan" or "true". */
function isRow(text: string): boolean {
  const fields = text.match(/\S+/g);
  if (!fields) return false;
  const words = new Set(fields.filter((field) => field.length < 25 && /^\p{L}{2}/u.test(field)));
  return 3 * words.size <= fields.length || /\S( {3,}|\t+)\S|(^| ) -?\d/.test(text);
}

/** Neighbouring lines that are all wrapped, or all kept whole. */
export interface Stretch {
  chunks: Chunk[];
  /** The length of the longest, if they are kept whole. */
  columns?: number;
}

/** Groups the lines from one index up to another. A row by itself, such as a long list, lines up with nothing and may wrap. */
export function stretchesOf(lines: Line[], from: number, to: number): Stretch[] {
  const stretches: Stretch[] = [];
  for (const [n, { chunks, text, isRow }] of lines.slice(from, to).entries()) {
    const isWhole = isRow && Boolean(lines[from + n - 1]?.isRow || lines[from + n + 1]?.isRow);
    let stretch = stretches.at(-1);
    if (!stretch || isWhole !== (stretch.columns !== undefined)) {
      stretch = { chunks: [] };
      stretches.push(stretch);
    }
    if (isWhole) stretch.columns = Math.max(stretch.columns ?? 0, columnsOf(text));
    for (const chunk of chunks) join(stretch.chunks, chunk);
  }
  return stretches;
}

/** Tabs stop at every eighth column, as in a terminal. */
const columnsOf = (text: string): number =>
  text
    .trimEnd()
    .split("\t")
    .reduce((column, part, i) => (i > 0 ? column + 8 - (column % 8) : 0) + part.length, 0);
