// What the cells of an allocation hold at any position, from one replay of the window.

import { itemAt } from "../lists";
import { cellsOf, inOrderOfEffect, isWhole } from "./memory";
import { hasLane, lanesOf, nthValue, threadOf } from "./threads";
import { perTrace, type Trace } from "./trace";

/** An allocation at one position. */
export interface Contents {
  /** What a cell holds: "" if it is known to be unwritten, and nothing if the trace does not show it. */
  value(cell: number): string | undefined;
  /** The cells that have been read or written, in the order in which they first were. */
  touched: Set<number>;
}

/** For each cell, its first touch and then each change. */
type History = Map<number, { step: number; value: string | undefined }[]>;

const histories = perTrace(() => new Map<string, History>());

/** An allocation after the window's first `steps` steps. Of a local one, only the copy of `thread` is meant. */
export function contentsAfter(trace: Trace, id: number, steps: number, thread: number): Contents {
  const { space, cells, first_cell } = itemAt(trace.allocations, id);
  const owner = space === "local" ? thread : undefined;
  const key = `${id} ${owner}`;
  const history = histories(trace).get(key) ?? replay(trace, id, owner);
  histories(trace).set(key, history);

  const touched = new Set<number>();
  for (const [cell, [first]] of history) {
    if (!first || first.step >= steps) break;
    touched.add(cell);
  }
  const value = (cell: number) => {
    const change = history.get(cell)?.findLast(({ step }) => step < steps);
    return change ? change.value : cells?.[cell - first_cell];
  };
  return { value, touched };
}

function replay(trace: Trace, id: number, owner: number | undefined): History {
  const allocation = itemAt(trace.allocations, id);
  const history: History = new Map();
  for (const [step, { warp, accesses = [] }] of trace.steps.entries()) {
    for (const access of accesses.filter((access) => access.allocation === id)) {
      const whole = isWhole(allocation, access);
      for (const [n, lane] of inOrderOfEffect(access, [...lanesOf(access.lanes).entries()])) {
        if (hasLane(access.faulty, lane) || (owner !== undefined && owner !== threadOf(warp, lane))) continue;
        const moved = nthValue(access.values, n);
        for (const cell of cellsOf(allocation, access, access.offsets[n] ?? 0)) {
          const changes = history.get(cell) ?? [];
          const latest = changes.at(-1);
          const held = latest ? latest.value : allocation.cells?.[cell - allocation.first_cell];
          const tellsNothing = access.op === "read" && (!whole || held === "");
          // Of a struct written by field, only that field is known for sure.
          const value = tellsNothing ? held : whole ? moved : access.field && `{${access.field} = ${moved}, …}`;
          if (!latest) history.set(cell, changes);
          if (!latest || value !== held) changes.push({ step, value });
        }
      }
    }
  }
  return history;
}
