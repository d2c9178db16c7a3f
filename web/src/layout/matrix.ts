// How an allocation is laid out in two dimensions, and which part of a large one to show.

import { clamp } from "../lists";
import { cellCount, cellOf } from "../trace/memory";
import { lanesOf, threadOf } from "../trace/threads";
import { perTrace, type Trace } from "../trace/trace";
import type { Allocation } from "../trace/types";

/** The length of an allocation's rows, if it was declared with rows or is indexed as if it had them. */
export function rowLength(trace: Trace, id: number): number | undefined {
  const shape = trace.allocations[id]?.shape;
  return shape && shape.length > 1 ? shape.at(-1) : inferredRows(trace).get(id);
}

/**
 * Compares the cell that thread 0 first touches at each place in the source with those of its neighbours along x and y.
 * In `a[row * n + col]`, one of them is n cells away.
 */
const inferredRows = perTrace((trace) => {
  const [width, height] = trace.start.block;
  const threads = [0, width > 1 ? 1 : -1, height > 1 ? width : -1];
  const firstCells = new Map<string, (number | undefined)[]>();
  const lengths = new Map<number, number>();
  for (const step of trace.steps) {
    for (const access of step.accesses ?? []) {
      const allocation = trace.allocations[access.allocation];
      if (!allocation || access.faulty || lengths.has(access.allocation)) continue;
      const key = `${access.site} ${access.allocation}`;
      const cells = firstCells.get(key) ?? [];
      firstCells.set(key, cells);
      for (const [n, lane] of lanesOf(access.lanes).entries()) {
        const which = threads.indexOf(threadOf(step.warp, lane));
        if (which >= 0) cells[which] ??= cellOf(allocation, access.offsets[n] ?? 0);
      }
      const [origin, ...neighbours] = cells;
      const length = neighbours
        .map((cell) => (cell === undefined || origin === undefined ? 0 : cell - origin))
        .find((distance) => isRowLength(allocation, distance));
      if (length && allocation.space !== "local") lengths.set(access.allocation, length);
    }
  }
  return lengths;
});

function isRowLength(allocation: Allocation, length: number): boolean {
  return length > 3 && length < cellCount(allocation) && cellCount(allocation) % length === 0;
}

/** Where a window of `size` should start among `total`. It moves a page at a time, so that it holds still. */
export function windowStart(total: number, size: number, wanted: number[], needed: number): number {
  const [low, high] = [Math.min(needed, ...wanted), Math.max(needed, ...wanted)];
  const page = Math.floor(needed / size) * size;
  const start = high - low >= size || (low >= page && high < page + size) ? page : low;
  return clamp(start, 0, Math.max(0, total - 1));
}
