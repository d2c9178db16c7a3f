// The rows of boxes that a step is drawn with: stretches of memory, and the lanes' own variables.

import { ascending, groupBy, itemAt, range } from "../lists";
import { inputNames } from "../trace/arithmetic";
import { contentsAfter } from "../trace/contents";
import { cellCount, cellName, inOrderOfEffect, isWhole, type Touch, touchesOf, touchName } from "../trace/memory";
import { hasOutcome, type Scene } from "../trace/scene";
import { hasLane, lanesOf, nthValue } from "../trace/threads";
import type { Access, Allocation, Mask, Op } from "../trace/types";
import { valueOfName } from "../trace/variables";

export interface Box {
  /** Boxes whose indices differ by one are neighbours. */
  index: number;
  name: string;
  /** "" if the cell is unwritten, and missing if the trace does not show it. */
  value?: string;
  /** The lanes that touch it. */
  lanes: number[];
  faulty?: boolean;
  misread?: boolean;
}

export interface MemoryRow {
  op: Op;
  /** The allocation's id, which is -1 for a pointer that leads nowhere. */
  id: number;
  allocation?: Allocation;
  name: string;
  /** Whether each box is one element of an array that all the lanes share. */
  elements: boolean;
  /** Set if the boxes are not memory, but the values that lanes offer to a shuffle. */
  shuffled?: boolean;
  boxes: Box[];
}

export interface VariableRow {
  name: string;
  role: "input" | "output" | "argument" | "outcome";
  /** Each box has one lane. */
  boxes: Box[];
}

/** A row holds a box for each lane, and a few more for the halo of a stencil. */
const rowSize = 36;

/**
 * One row for each array and operation, or more where one would be too long. An access through which the lanes
 * reach several arrays is one row too.
 */
export function memoryRows({ trace, step, misreads }: Scene): MemoryRow[] {
  const touches = touchesOf(trace, step.accesses, misreads);
  const siteKey = ({ access, allocation }: Touch) => [access.op, allocation?.space, access.site].join();
  const scattered = new Set(
    groupBy(touches, siteKey)
      .filter((same) => isScattered(same))
      .map(([touch]) => siteKey(touch)),
  );
  const groups = groupBy(touches, (touch) => {
    const { op, allocation, field, bytes } = touch.access;
    return scattered.has(siteKey(touch)) ? siteKey(touch) : [op, allocation, field, bytes].join();
  }).flatMap((same) => (isScattered(same) ? [same] : packRows(same)));

  return groups.map((same) => {
    const { access, allocation } = same[0];
    const [cell, another] = new Set(same.map(touchName));
    const array = allocation && !isScattered(same) && (another || !cell ? allocation.name + sharedField(access) : cell);
    return {
      op: access.op,
      id: access.allocation,
      allocation,
      name: array || trace.site(access.site).text,
      elements:
        allocation !== undefined && allocation.space !== "local" && isWhole(allocation, access) && !isScattered(same),
      boxes: boxesOf(same),
    };
  });
}

/** As much of the lanes' fields as they have in common: ".a" of ".a[0]" and ".a[1]". */
const sharedField = ({ field = "", fields }: Access) => (fields ? field.replace(/\[.*/, "") : field);

/** A row for each shuffle, with a box over each lane that is read from. */
export function shuffleRows({ trace, step }: Scene): MemoryRow[] {
  return (step.shuffles ?? []).map(({ site, lanes, from, values }) => {
    const reads = lanesOf(lanes).map((lane, n) => ({ lane, source: itemAt(from, n), value: nthValue(values, n) }));
    const boxes = groupBy(reads, ({ source }) => source).map(
      (same): Box => ({
        index: same[0].source,
        name: `lane ${same[0].source}`,
        value: same[0].value,
        lanes: same.map(({ lane }) => lane),
      }),
    );
    const name = trace.site(site).text.replace(/\s*\(.*/, "");
    return {
      op: "read",
      id: -1,
      name,
      elements: false,
      shuffled: true,
      boxes: boxes.sort((a, b) => a.index - b.index),
    };
  });
}

/** The class that colours a row. */
export const toneOf = ({ allocation, shuffled }: MemoryRow): string =>
  shuffled ? "registers" : (allocation?.space ?? "bad");

/** Whether the lanes touch several arrays, each lane just one. */
function isScattered(touches: [Touch, ...Touch[]]): boolean {
  const several = touches.some((touch) => touch.allocation !== touches[0].allocation);
  return several && new Set(touches.map((touch) => touch.lane)).size === touches.length;
}

/** No allocation has this many bytes, so the boxes of two are never neighbours. */
const apart = 2 ** 41;

function boxesOf(touches: [Touch, ...Touch[]]): Box[] {
  const { access, allocation } = touches[0];
  const perLane = isPerLane(touches[0]);
  const unit = access.field && !access.fields && allocation ? allocation.element_bytes : access.bytes;
  const base = (touch: Touch) => (touch.access.allocation - access.allocation) * apart;
  return groupBy(touches, (touch) => (perLane ? touch.lane : base(touch) + touch.offset))
    .map((onCell): Box => {
      const last = itemAt(onCell, onCell.length - 1).access;
      const touch = itemAt(
        inOrderOfEffect(
          last,
          onCell.filter(({ access }) => access === last),
        ).reverse(),
        0,
      );
      return {
        index: perLane ? touch.lane : base(touch) + Math.floor(touch.offset / unit),
        name: touchName(touch),
        value: touch.faulty || touch.misread ? "!" : touch.value,
        lanes: ascending(onCell.map(({ lane }) => lane)),
        faulty: touch.faulty,
        misread: touch.misread,
      };
    })
    .sort((a, b) => a.index - b.index);
}

/** Puts each access to an array in the first row that has room for its cells. Local arrays have a box for each lane. */
function packRows(touches: [Touch, ...Touch[]]): [Touch, ...Touch[]][] {
  const rows: [Touch, ...Touch[]][] = [];
  for (const same of groupBy(touches, (touch) => touch.access)) {
    const fits = (row: Touch[]) => new Set([...row, ...same].map((touch) => touch.offset)).size <= rowSize;
    const row = isPerLane(same[0]) ? undefined : rows.find(fits);
    if (row) row.push(...same);
    else rows.push(same);
  }
  return rows;
}

const isPerLane = ({ allocation }: Touch) => !allocation || allocation.space === "local";

/** The distance between a row's elements, if they are evenly spread with others between them. */
export function strideOf({ elements, boxes }: MemoryRow): number | undefined {
  const [stride, another] = new Set(boxes.slice(1).map((box, i) => box.index - itemAt(boxes, i).index));
  return elements && boxes.length > 2 && stride !== 1 && !another ? stride : undefined;
}

/** Fills a row out to `size` boxes with the untouched cells between and around its own, if they are that close. */
export function withContext(scene: Scene, row: MemoryRow, size: number): Box[] {
  const { allocation, boxes } = row;
  const [first, last] = [itemAt(boxes, 0), itemAt(boxes, boxes.length - 1)];
  if (!allocation || !row.elements || last.index - first.index >= size) return boxes;
  // A page of the array holds still from step to step; failing that, the first cell goes over its lane.
  const starts = [Math.floor(first.index / size) * size, first.index - (first.lanes[0] ?? 0)];
  const start = starts.find((at) => at <= first.index && last.index < at + size) ?? first.index;
  if (start === first.index && boxes.length === size) return boxes;
  const steps = row.op === "read" ? scene.index : scene.index + 1;
  const contents = contentsAfter(scene.trace, row.id, steps, scene.thread);
  return range(size, start).flatMap((index) => {
    const untouched = { index, name: cellName(allocation, index), value: contents.value(index), lanes: [] };
    return boxes.find((box) => box.index === index) ?? (index >= 0 && index < cellCount(allocation) ? untouched : []);
  });
}

/** Up to `most` of the values that a step works from, in the source's order. Those that differ by lane are kept first. */
export function inputRows(scene: Scene, most: number): VariableRow[] {
  const rows = inputNames(scene.site.text)
    .map((name) => variableRow(name, "input", scene.step.lanes, (lane) => valueOfName(scene, name, lane)))
    // A pointer that all the lanes share says no more than its name.
    .filter((row) => !isUniform(row) || !(row.boxes[0]?.value ?? "&").startsWith("&"));
  const kept = rows.toSorted((a, b) => Number(isUniform(a)) - Number(isUniform(b))).slice(0, most);
  return rows.filter((row) => kept.includes(row));
}

export const isUniform = ({ boxes }: VariableRow): boolean => boxes.every((box) => box.value === boxes[0]?.value);

/** The variables that a step sets or passes to a function, and the outcome of its test. */
export function outputRows(scene: Scene): VariableRow[] {
  const { step, site, assigned, passed } = scene;
  return [
    ...(hasOutcome(scene)
      ? [variableRow(site.text, "outcome", step.lanes, (lane) => String(hasLane(step.taken, lane)))]
      : []),
    ...assigned.map(({ name, written, after }) => variableRow(name, "output", written, (lane) => after[lane])),
    ...passed.map(({ name, written, after }) => variableRow(name, "argument", written, (lane) => after[lane])),
  ];
}

function variableRow(
  name: string,
  role: VariableRow["role"],
  lanes: Mask,
  value: (lane: number) => string | undefined,
): VariableRow {
  return {
    name,
    role,
    boxes: lanesOf(lanes).map((lane) => ({ index: lane, name, value: value(lane), lanes: [lane] })),
  };
}
