// Memory as the trace shows it: who touched which cell, and what cells hold at a position.

import { range } from "../lists";
import { hasLane, lanesOf, nthValue } from "./threads";
import type { Trace } from "./trace";
import type { Access, Allocation, Mask } from "./types";

/** One lane's part in an access. */
export interface Touch {
  access: Access;
  /** Missing when the pointer leads nowhere. */
  allocation?: Allocation;
  lane: number;
  offset: number;
  field?: string;
  value: string;
  before?: string;
  faulty: boolean;
  /** It is one of a scene's misreads. */
  misread: boolean;
}

export function touchesOf(trace: Trace, accesses: Access[] = [], misreads?: Map<Access, Mask>): Touch[] {
  return accesses.flatMap((access) =>
    lanesOf(access.lanes).map((lane, n) => ({
      access,
      allocation: trace.allocations[access.allocation],
      lane,
      offset: access.offsets[n] ?? 0,
      field: access.fields?.[n] ?? access.field,
      value: nthValue(access.values, n) ?? "",
      before: nthValue(access.before, n),
      faulty: hasLane(access.faulty, lane),
      misread: hasLane(misreads?.get(access), lane),
    })),
  );
}

export const cellCount = (allocation: Allocation): number => Math.floor(allocation.bytes / allocation.element_bytes);
export const cellOf = (allocation: Allocation, offset: number): number => Math.floor(offset / allocation.element_bytes);

/** Whether an access moves exactly one element for each lane. */
export const isWhole = (allocation: Allocation, access: Access): boolean =>
  !access.field && access.bytes === allocation.element_bytes;

export const isOutside = ({ allocation, offset, access }: Touch): boolean =>
  allocation !== undefined && (offset < 0 || offset + access.bytes > allocation.bytes);

/** A cell as the learner would write it: "a[5]", "tile[2][3]", or "total" for a lone variable. */
export function cellName(allocation: Allocation, cell: number): string {
  if (allocation.variable && !allocation.shape && cellCount(allocation) === 1 && cell === 0) return allocation.name;
  let subscripts = "";
  let rest = cell;
  for (const extent of allocation.shape?.slice(1).reverse() ?? []) {
    const outer = Math.floor(rest / extent);
    subscripts = `[${rest - outer * extent}]${subscripts}`;
    rest = outer;
  }
  return `${allocation.name}[${rest}]${subscripts}`;
}

export function touchName({ allocation, access, offset, field }: Touch): string {
  if (!allocation) return "nowhere";
  if (!access.field && !isWhole(allocation, access)) return `${allocation.name}+${offset}B`;
  return cellName(allocation, cellOf(allocation, offset)) + (field ?? "");
}

/** The values between the braces of a cell's text, if it is a struct's. */
export const fieldsIn = (text = ""): string[] | undefined =>
  text.startsWith("{") ? text.slice(1, -1).split(", ") : undefined;

export const describeCell = (name: string, value: string | undefined): string =>
  `${name}: ${value === "" ? "never written" : (value ?? "not in the trace")}`;

/** The cells that one lane's access covers. */
export function cellsOf(allocation: Allocation, { bytes }: Access, offset: number): number[] {
  const first = cellOf(allocation, offset);
  return range(cellOf(allocation, offset + bytes - 1) - first + 1, first);
}

/** Orders an access's lanes so that the last one's value stays in a shared cell: a write's lowest, an atomic's highest. */
export const inOrderOfEffect = <T>({ op }: Access, byLane: T[]): T[] => (op === "write" ? byLane.toReversed() : byLane);
