// How an allocation is laid out in two dimensions, and which part of a large one to show.

import { clamp, range } from "../lists";
import { cellCount, cellOf } from "../trace/memory";
import { lanesOf, threadOf, warpOf } from "../trace/threads";
import { perTrace, type Trace } from "../trace/trace";
import type { Allocation } from "../trace/types";

/** The length of an allocation's rows, if it was declared with rows or is indexed as if it had them. */
export function rowLength(trace: Trace, id: number): number | undefined {
  const shape = trace.allocations[id]?.shape;
  return shape && shape.length > 1 ? shape.at(-1) : inferredRows(trace).get(id);
}

/**
 * Compares the cell of the first thread to reach each place in the source with those of its neighbours along x and y.
 * In `a[row * n + col]`, one of them is n cells away, if need be round the array's end.
 */
const inferredRows = perTrace((trace) => {
  const [width, height] = trace.start.block;
  const distances = [0, width > 1 ? 1 : Number.NaN, height > 1 ? width : Number.NaN];
  const firstCells = new Map<string, { first: number; cells: (number | undefined)[] }>();
  const lengths = new Map<number, number>();
  for (const step of trace.steps) {
    for (const access of step.accesses ?? []) {
      const allocation = trace.allocations[access.allocation];
      if (!allocation || access.faulty || lengths.has(access.allocation)) continue;
      const key = `${access.site} ${access.allocation}`;
      const seen = firstCells.get(key) ?? { first: threadOf(step.warp, lanesOf(access.lanes)[0] ?? 0), cells: [] };
      const { first, cells } = seen;
      firstCells.set(key, seen);
      if (distances.every((distance, i) => cells[i] !== undefined || warpOf(first + distance) !== step.warp)) continue;
      for (const [n, lane] of lanesOf(access.lanes).entries()) {
        const which = distances.indexOf(threadOf(step.warp, lane) - first);
        if (which >= 0) cells[which] ??= cellOf(allocation, access.offsets[n] ?? 0);
      }
      const [origin, ...neighbours] = cells;
      const length = neighbours
        .map((cell) =>
          cell === undefined || origin === undefined ? 0 : cell - origin + (cell < origin ? cellCount(allocation) : 0),
        )
        .find((distance) => isRowLength(allocation, distance));
      if (length && allocation.space !== "local") lengths.set(access.allocation, length);
    }
  }
  return lengths;
});

function isRowLength(allocation: Allocation, length: number): boolean {
  return length > 3 && length < cellCount(allocation) && cellCount(allocation) % length === 0;
}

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
