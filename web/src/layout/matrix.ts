// How an allocation is laid out in two dimensions.

import { ascending } from "../lists";
import { cellCount, cellOf } from "../trace/memory";
import { lanesOf, threadOf, warpOf } from "../trace/threads";
import { perTrace, type Trace } from "../trace/trace";
import type { Allocation } from "../trace/types";

/** The length of an allocation's rows, if it was declared with rows or is indexed as if it had them. */
export function rowLength(trace: Trace, id: number): number | undefined {
  const shape = trace.allocations[id]?.shape;
  return shape && shape.length > 1 ? shape.at(-1) : inferredRows(trace).get(id);
}

/** How one place in the source reaches one allocation. */
interface Use {
  id: number;
  allocation: Allocation;
  /** The first thread to come. */
  first: number;
  /** Each thread's cell when its warp first comes, and the first thread's next cell. */
  cells: Map<number, number>;
  again?: number;
  /** Those that have come. */
  warps: Set<number>;
}

function usesIn(trace: Trace): Use[] {
  const uses = new Map<number, Use>();
  for (const { warp, accesses = [] } of trace.steps) {
    for (const { allocation: id, site, lanes, offsets, faulty } of accesses) {
      const allocation = trace.allocations[id];
      if (!allocation || faulty || allocation.space === "local" || (allocation.shape?.length ?? 0) > 1) continue;
      const key = site * trace.allocations.length + id;
      const use: Use = uses.get(key) ?? {
        id,
        allocation,
        first: threadOf(warp, lanesOf(lanes)[0] ?? 0),
        cells: new Map(),
        warps: new Set(),
      };
      uses.set(key, use);
      // Lanes that sit out a loop's first round may join a later one, whose cells are not to be compared with these.
      if (!use.warps.has(warp)) {
        use.warps.add(warp);
        for (const [n, lane] of lanesOf(lanes).entries())
          use.cells.set(threadOf(warp, lane), cellOf(allocation, offsets[n] ?? 0));
      } else if (use.again === undefined && warp === warpOf(use.first)) {
        const n = lanesOf(lanes).findIndex((lane) => threadOf(warp, lane) === use.first);
        if (n >= 0) use.again = cellOf(allocation, offsets[n] ?? 0);
      }
    }
  }
  return [...uses.values()];
}

const inferredRows = perTrace((trace) => {
  const [width, height] = trace.start.block;
  const [uses, lengths] = [usesIn(trace), new Map<number, number>()];
  // What neighbours show is surer than what a loop does.
  for (const infer of [betweenNeighbours, betweenRounds]) {
    for (const use of uses) {
      const length = lengths.get(use.id) ?? infer(use, width, height);
      if (length) lengths.set(use.id, length);
    }
  }
  return lengths;
});

/** In `a[row * n + col]`, the first thread's neighbour along x or along y is n cells away. */
function betweenNeighbours(use: Use, width: number, height: number): number | undefined {
  // Along x, a short distance is more likely a record's size, as in `rgb[3 * i]`.
  const alongX = width > 1 ? lengthTo(use, use.cells.get(use.first + 1), 4) : undefined;
  if (alongX || height === 1) return alongX;
  const below = use.cells.get(use.first + width);
  return lengthTo(use, nextRowOfTile(use, width, below), 4) ?? lengthTo(use, below, width > 1 ? 2 : 4);
}

/**
 * A block that loads a tile wider than itself, as with a halo, numbers its threads in one line. The thread `below` the
 * first is then still in the tile's first row, and the next row starts where their cells first leap.
 */
function nextRowOfTile({ first, cells }: Use, width: number, below: number | undefined): number | undefined {
  let last = cells.get(first) ?? 0;
  for (const thread of ascending(cells.keys()).filter((thread) => thread > first)) {
    const cell = cells.get(thread) ?? 0;
    if (cell > last + 1) return below !== undefined && below <= last && (thread - first) % width > 0 ? cell : undefined;
    last = Math.max(last, cell);
  }
  return undefined;
}

/** In `b[k * n + col]`, all the block's rows take the same cells, and each round of the loop is n cells on. */
function betweenRounds(use: Use, width: number, height: number): number | undefined {
  const { first, cells } = use;
  if (width === 1 || height === 1) return undefined;
  const apart = [1, width].map((distance) => (cells.get(first + distance) ?? Number.NaN) - (cells.get(first) ?? 0));
  return apart.includes(0) && apart.includes(1) ? lengthTo(use, use.again, 2) : undefined;
}

/** How far a cell is from the first thread's, if need be round the array's end, if rows could be so long. */
function lengthTo({ allocation, first, cells }: Use, cell: number | undefined, least: number): number | undefined {
  const [origin = 0, total] = [cells.get(first), cellCount(allocation)];
  const length = cell === undefined ? 0 : (cell - origin + total) % total;
  return length >= least && total % length === 0 ? length : undefined;
}
