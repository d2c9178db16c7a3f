// Which cells of a buffer the Program view has room for, and where they go.

import { clamp, range } from "../lists";
import { type Held, headOf } from "../story/state";
import { fieldsIn } from "../trace/memory";
import { codeCharWidth, fitValue } from "../words";

/** Cells of one width, so that equal indexes line up. */
export interface Ruler {
  pitch: number;
  slots: number;
  chars: number;
}

/** A struct's fields are cut short and set close, so that several show. */
export function tight(cell: string): string {
  const fields = fieldsIn(cell)?.map((field) => fitValue(field, 5));
  return fields ? `{${fields.join(",")}}` : cell;
}

export function rulerFor(buffers: Held[], width: number, leastSlots = 0): Ruler {
  const longest = Math.max(
    2,
    ...buffers.flatMap(({ cells }) => [...cells.slice(0, 24), ...cells.slice(-2)].map((cell) => tight(cell).length)),
  );
  const most = buffers.some(({ cells }) => cells[0]?.startsWith("{")) ? 16 : 6;
  // There is always room for a first cell, a gap and a last.
  const wanted = Math.min(Math.ceil(Math.min(longest, most) * codeCharWidth) + 8, Math.floor(width / 3));
  const needed = Math.max(1, leastSlots, ...buffers.map(({ count }) => count));
  // A short array spreads out, and one that nearly fits is squeezed.
  const even = Math.floor(width / needed);
  const pitch = even >= Math.max(22, wanted - 4) ? Math.min(even, Math.max(wanted, 34)) : Math.max(wanted, 26);
  return { pitch, slots: Math.max(1, Math.floor(width / pitch)), chars: Math.floor((pitch - 3) / codeCharWidth) };
}

/**
 * The cell in each slot, with none where some are left out. They run on from `start` if that is given, even
 * past the end. Otherwise a long buffer shows its first cells and its last.
 */
export function slotsOf(buffer: Held, slots: number, start?: number): (number | undefined)[] {
  if (start !== undefined) return range(slots, start);
  if (buffer.count <= Math.min(slots, headOf(buffer))) return range(buffer.count);
  const tail = slots > 6 ? 2 : 1;
  return [...range(clamp(slots - tail - 1, 1, headOf(buffer))), undefined, ...range(tail, buffer.count - tail)];
}

/** The first of `slots` threads to show of so many, with the wanted one among them. A block's threads stay together if they can. */
export function firstThread(total: number, slots: number, block: number, wanted: number): number {
  if (total <= slots) return 0;
  const start = wanted - (wanted % block);
  if (block <= slots) return Math.min(start, total - slots);
  return start + Math.min(Math.floor((wanted - start) / slots) * slots, block - slots);
}
