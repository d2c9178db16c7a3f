// Which part of a large array a table shows.

import { clamp, range } from "../lists";

/** The part of an array that a table shows. */
export interface Page {
  /** How many cells make a row. */
  length: number;
  rows: number[];
  columns: number[];
}

/**
 * The page of `total` cells that holds the `wanted` ones, or at least the first of them. An array with no rows of its
 * own is wrapped at a power of two that fits. Of rows too long for the room, a block's `breadth` is shown, or 16.
 */
export function pageOf(
  total: number,
  ownLength: number | undefined,
  room: number,
  wanted: number[],
  breadth = 0,
): Page {
  const fitting = 2 ** clamp(Math.floor(Math.log2(room)), 1, 5);
  const length = ownLength ?? clamp(total, 1, fitting);
  return {
    length,
    rows: stretch(
      Math.ceil(total / length),
      ownLength ? 16 : 8,
      wanted.map((cell) => Math.floor(cell / length)),
    ),
    columns: stretch(
      length,
      length <= clamp(room, fitting, 48) ? length : Math.min(breadth > 16 ? 32 : 16, fitting),
      wanted.map((cell) => cell % length),
    ),
  };
}

/** Up to `size` of `total` indices. They move `size` at a time where they can, so that the table holds still. */
function stretch(total: number, size: number, wanted: number[]): number[] {
  const [low, high] = [Math.min(...wanted), Math.max(...wanted)];
  const aligned = Math.floor((wanted[0] ?? 0) / size) * size;
  const start = high - low >= size || (low >= aligned && high < aligned + size) ? aligned : low;
  return range(Math.min(size, total - start), start);
}
