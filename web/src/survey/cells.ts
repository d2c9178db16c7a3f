// All the cells of an allocation, as numbers with the threads that touched them: from a survey, or from a block's trace.

import { itemAt } from "../lists";
import { fromBase64 } from "../program/bytes";
import { contentsAfter } from "../trace/contents";
import { cellCount, cellsOf, fieldsIn } from "../trace/memory";
import type { Scene } from "../trace/scene";
import { hasLane, lanesOf, threadOf } from "../trace/threads";

/** sim/trace/survey.go defines these, and explains each field. */
export interface SurveyQuery {
  allocation: number;
  launch: number;
  step?: number;
}

export interface Survey {
  cells: number;
  element_bytes: number;
  fields: { path: string; offset: number; kind: string }[];
  data: string;
  unwritten?: string;
  readers?: { blocks: string; threads: string };
  writers?: { blocks: string; threads: string };
  partial?: boolean;
}

/** For each cell, 0 or 1 more than a block's index, with a flag for several; and a thread of that block. */
export interface Touches {
  blocks: Uint32Array;
  threads: Uint16Array;
}

export const severalBlocks = 2 ** 31;

export interface Cells {
  count: number;
  elementBytes: number;
  /** The paths of the numbers in a cell. */
  fields: string[];
  /** Whether those are bytes, which an image takes as they are. */
  areBytes: boolean;
  /** Nothing, for a cell that was never written or is not known. */
  number(cell: number, field: number): number | undefined;
  text(cell: number, field: number): string | undefined;
  readers?: Touches;
  writers?: Touches;
  partial?: boolean;
}

async function unpack(base64: string): Promise<ArrayBuffer> {
  return new Response(
    new Blob([fromBase64(base64)]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
}

function half(bits: number): number {
  const [sign, power, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, bits & 1023];
  if (power === 31) return fraction ? Number.NaN : sign * Infinity;
  return sign * (power ? 1024 + fraction : 2 * fraction) * 2 ** (power - 25);
}

const scratch = new DataView(new ArrayBuffer(4));

const readers: Record<string, (data: DataView, at: number) => number | bigint> = {
  i8: (data, at) => data.getInt8(at),
  u8: (data, at) => data.getUint8(at),
  i16: (data, at) => data.getInt16(at, true),
  u16: (data, at) => data.getUint16(at, true),
  i32: (data, at) => data.getInt32(at, true),
  u32: (data, at) => data.getUint32(at, true),
  i64: (data, at) => data.getBigInt64(at, true),
  u64: (data, at) => data.getBigUint64(at, true),
  f16: (data, at) => half(data.getUint16(at, true)),
  f32: (data, at) => data.getFloat32(at, true),
  f64: (data, at) => data.getFloat64(at, true),
  bf16: (data, at) => {
    scratch.setUint32(0, data.getUint16(at, true) << 16);
    return scratch.getFloat32(0);
  },
};

/** As a trace words it: with the fewest digits that give a number of its kind back. */
function numberText(value: number | bigint, kind: string): string {
  if (typeof value === "bigint") return String(value);
  if (!Number.isFinite(value)) return String(value).replace("Infinity", "inf").toLowerCase();
  if (!/f(16|32)/.test(kind)) return String(value);
  for (let digits = 1; ; digits++) {
    const shorter = Number(value.toPrecision(digits));
    if (Math.fround(shorter) === value || digits === 9) return String(shorter);
  }
}

export async function surveyedCells(survey: Survey): Promise<Cells> {
  const touches = async (packed: Survey["readers"]) =>
    packed && {
      blocks: new Uint32Array(await unpack(packed.blocks)),
      threads: new Uint16Array(await unpack(packed.threads)),
    };
  const data = new DataView(await unpack(survey.data));
  const unwritten = survey.unwritten ? new Uint8Array(await unpack(survey.unwritten)) : undefined;
  const { cells: count, element_bytes, fields } = survey;
  const read = (cell: number, field: number) => {
    const part = fields[field];
    return part && cell < count && !unwritten?.[cell]
      ? readers[part.kind]?.(data, cell * element_bytes + part.offset)
      : undefined;
  };
  return {
    count,
    elementBytes: element_bytes,
    fields: fields.map(({ path }) => path),
    areBytes: fields.every(({ kind }) => kind === "u8"),
    number: (cell, field) => {
      const value = read(cell, field);
      return value === undefined ? value : Number(value);
    },
    text: (cell, field) => {
      const value = read(cell, field);
      if (value === undefined) return unwritten?.[cell] ? "" : undefined;
      return numberText(value, itemAt(fields, field).kind);
    },
    readers: await touches(survey.readers),
    writers: await touches(survey.writers),
    partial: survey.partial,
  };
}

/** One field of a cell as a trace words it. */
export function fieldOf(cell: string | undefined, field: number): string | undefined {
  const fields = fieldsIn(cell);
  const text = fields ? fields[field] : cell;
  return text === "?" || text === "…" ? undefined : text;
}

const spelt = new Map(Object.entries({ true: 1, false: 0, inf: Infinity, "-inf": -Infinity, "'\\n'": 10, "'\\t'": 9 }));

function numberIn(text: string | undefined, enumerators?: Record<string, number>): number | undefined {
  if (!text) return undefined;
  if (enumerators && Object.hasOwn(enumerators, text)) return enumerators[text];
  // A character's own is just before its closing quote, even if it is escaped.
  return spelt.get(text) ?? (text.startsWith("'") ? text.charCodeAt(text.length - 2) : Number(text));
}

/** The most cells of a block's or a thread's own memory that are drawn. */
const mostTraced = 1 << 16;

/** An allocation as it is just after the scene's step, with the threads that have touched it in the window so far. */
export function tracedCells({ trace, index, thread }: Scene, id: number): Cells {
  const allocation = itemAt(trace.allocations, id);
  const count = Math.min(cellCount(allocation), mostTraced);
  const contents = contentsAfter(trace, id, index + 1, thread);
  const [reads, writes] = [0, 1].map(
    (): Touches => ({ blocks: new Uint32Array(count), threads: new Uint16Array(count) }),
  ) as [Touches, Touches];
  for (const { warp, accesses = [] } of trace.steps.slice(0, index + 1)) {
    for (const access of accesses.filter((access) => access.allocation === id)) {
      const touches = access.op === "read" ? reads : writes;
      const lanes = [...lanesOf(access.lanes).entries()];
      for (const [n, lane] of access.op === "write" ? lanes.reverse() : lanes) {
        if (hasLane(access.faulty, lane) || (allocation.space === "local" && threadOf(warp, lane) !== thread)) continue;
        for (const cell of cellsOf(allocation, access, access.offsets[n] ?? 0)) {
          if (access.op === "read" && touches.blocks[cell]) continue;
          touches.blocks[cell] = trace.start.window.block + 1;
          touches.threads[cell] = threadOf(warp, lane);
        }
      }
    }
  }
  const text = (cell: number, field: number) => fieldOf(contents.value(cell), field);
  const ifAny = (touches: Touches) => (touches.blocks.some(Boolean) ? touches : undefined);
  return {
    count,
    elementBytes: allocation.element_bytes,
    fields: allocation.fields ?? [""],
    areBytes: allocation.element === "unsigned char",
    number: (cell, field) => numberIn(text(cell, field), allocation.enumerators?.[field]),
    text,
    readers: ifAny(reads),
    writers: ifAny(writes),
  };
}
