// What the cells of an allocation hold at any position, from one replay of the window.

import { itemAt, range } from "../lists";
import { cellOf, fieldsIn, inOrderOfEffect, isWhole } from "./memory";
import { hasLane, lanesOf, nthValue, threadOf } from "./threads";
import { perTrace, type Trace } from "./trace";
import type { Access, Allocation } from "./types";

/** An allocation at one position. */
export interface Contents {
  /** What a cell holds: "" if it is known to be unwritten, and nothing if the trace does not show it. */
  value(cell: number): string | undefined;
  /** The cells that have been read or written, in the order in which they first were. */
  touched(): Set<number>;
}

/** For each cell, what its first touch found there, and then that touch and each change. */
type History = Map<number, { first: string | undefined; steps: number[]; values: (string | undefined)[] }>;

const histories = perTrace(() => new Map<string, History>());

/** An allocation after the window's first `steps` steps. Of a local one, only the copy of `thread` is meant. */
export function contentsAfter(trace: Trace, id: number, steps: number, thread: number): Contents {
  const { space, cells, first_cell } = itemAt(trace.allocations, id);
  const owner = space === "local" ? thread : undefined;
  const key = `${id} ${owner}`;
  const history = histories(trace).get(key) ?? replay(trace, id, owner);
  histories(trace).set(key, history);

  const touched = () => {
    const found = new Set<number>();
    for (const [cell, changes] of history) {
      if (itemAt(changes.steps, 0) >= steps) break;
      found.add(cell);
    }
    return found;
  };
  const value = (cell: number) => {
    const changes = history.get(cell);
    const latest = changes?.steps.findLastIndex((step) => step < steps) ?? -1;
    return latest >= 0 ? changes?.values[latest] : (changes?.first ?? cells?.[cell - first_cell]);
  };
  return { value, touched };
}

function replay(trace: Trace, id: number, owner: number | undefined): History {
  const allocation = itemAt(trace.allocations, id);
  const history: History = new Map();
  const note = (cell: number, step: number, access: Access, lane: number, n: number) => {
    const changes = history.get(cell);
    const held = changes
      ? changes.values.at(-1)
      : (allocation.cells?.[cell - allocation.first_cell] ?? found(allocation, access, lane, n));
    const value = valueAfter(allocation, access, held, n);
    if (!changes) history.set(cell, { first: held, steps: [step], values: [value] });
    else if (value !== held) {
      changes.steps.push(step);
      changes.values.push(value);
    }
  };
  // A window has some 100,000 touches, so this makes no object for each.
  for (const [step, { warp, accesses = [] }] of trace.steps.entries()) {
    for (const access of accesses) {
      if (access.allocation !== id) continue;
      const lanes = lanesOf(access.lanes);
      for (const n of inOrderOfEffect(access, range(lanes.length))) {
        const lane = itemAt(lanes, n);
        if (hasLane(access.faulty, lane) || (owner !== undefined && owner !== threadOf(warp, lane))) continue;
        const offset = access.offsets[n] ?? 0;
        for (let cell = cellOf(allocation, offset); cell <= cellOf(allocation, offset + access.bytes - 1); cell++)
          note(cell, step, access, lane, n);
      }
    }
  }
  return history;
}

/** What the nth lane of an access found in its cell. A local array may not have existed before, so it shows nothing. */
function found(allocation: Allocation, access: Access, lane: number, n: number): string | undefined {
  if (allocation.space === "local" || !isWhole(allocation, access)) return undefined;
  if (access.op !== "read") return nthValue(access.before, n);
  return hasLane(access.unwritten, lane) ? "" : nthValue(access.values, n);
}

function valueAfter(allocation: Allocation, access: Access, held: string | undefined, n: number) {
  const moved = nthValue(access.values, n) ?? "";
  if (access.op === "read" && held === "") return held;
  if (isWhole(allocation, access)) return moved;
  if (access.field) return withField(allocation, held, access.fields?.[n] ?? access.field, moved);
  return access.op === "read" ? held : undefined;
}

const unknown = "?";

const itemsOf = (text?: string) => fieldsIn(text) ?? [text || unknown];

/** A struct's cell, once one of its fields is known to hold `value`. */
function withField({ fields }: Allocation, held: string | undefined, field: string, value: string): string {
  if (!fields) {
    // Too large to show whole, so it lists the fields that have been seen, the latest first.
    const others = held
      ?.match(/[.[][^ ]+ = (?:\{[^}]*\}|.*?)(?=, )/g)
      ?.filter((item) => !item.startsWith(`${field} =`));
    return `{${[`${field} = ${value}`, ...(others?.slice(0, 7) ?? []), "…"].join(", ")}}`;
  }
  const [before, moved] = [itemsOf(held), itemsOf(value)];
  const inside = fields.filter(
    (path) => path === field || path.startsWith(`${field}.`) || path.startsWith(`${field}[`),
  );
  const after = fields.map((path, i) => {
    const [items, names, at] = inside.includes(path) ? [moved, inside, inside.indexOf(path)] : [before, fields, i];
    return items.length === names.length ? items[at] : unknown;
  });
  return `{${after.join(", ")}}`;
}
