// The rows of boxes that a step is drawn with: stretches of memory, and the lanes' own variables.

import { ascending, groupBy, itemAt, range } from "../lists";
import { inputNames } from "../trace/arithmetic";
import { cellCount, cellName, contentsAfter, isWhole, type Touch, touchesOf, touchName } from "../trace/memory";
import { hasOutcome, type Scene } from "../trace/scene";
import { hasLane, lanesOf } from "../trace/threads";
import type { Allocation, Mask, Op } from "../trace/types";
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
}

export interface MemoryRow {
  op: Op;
  /** The allocation's id, which is -1 for a pointer that leads nowhere. */
  id: number;
  allocation?: Allocation;
  name: string;
  /** Whether each box is one element of an array that all the lanes share. */
  elements: boolean;
  boxes: Box[];
}

export interface VariableRow {
  name: string;
  role: "input" | "output" | "outcome";
  /** Each box has one lane. */
  boxes: Box[];
}

/** As many boxes as a warp has lanes fit in a row. */
const rowSize = 32;

/** One row for each array and operation, or for each access where a single row would be too long. */
export function memoryRows({ trace, step }: Scene): MemoryRow[] {
  const touches = touchesOf(trace, step.accesses);
  return groupBy(touches, ({ access }) => [access.op, access.allocation, access.field, access.bytes].join())
    .flatMap((same) => (fitsOneRow(same) ? [same] : groupBy(same, (touch) => touch.access)))
    .map((same, _, all) => {
      const { access, allocation } = same[0];
      const shared = allocation !== undefined && allocation.space !== "local";
      const elements = shared && isWhole(allocation, access);
      const unit = access.field && allocation ? allocation.element_bytes : access.bytes;
      const boxes = groupBy(same, (touch) => (shared ? touch.offset : touch.lane)).map((onCell): Box => {
        // Of several writes to one cell, the last is the one that stays.
        const touch = itemAt(onCell, onCell.length - 1);
        return {
          index: shared ? Math.floor(touch.offset / unit) : touch.lane,
          name: touchName(touch),
          value: touch.faulty ? "!" : touch.value,
          lanes: ascending(onCell.map(({ lane }) => lane)),
          faulty: touch.faulty,
        };
      });
      const split = all.some(
        (other) => other !== same && other[0].allocation === allocation && other[0].access.op === access.op,
      );
      const name =
        allocation && (!split || access.field) ? allocation.name + (access.field ?? "") : trace.site(access.site).text;
      return {
        op: access.op,
        id: access.allocation,
        allocation,
        name,
        elements,
        boxes: boxes.sort((a, b) => a.index - b.index),
      };
    });
}

function fitsOneRow(touches: [Touch, ...Touch[]]): boolean {
  const { allocation } = touches[0];
  if (!allocation || allocation.space === "local") return false;
  return new Set(touches.map((touch) => touch.offset)).size <= rowSize;
}

/** Fills a row out to `size` boxes with the untouched cells between and around its own, if they are that close. */
export function withContext(scene: Scene, row: MemoryRow, size: number): Box[] {
  const { allocation, boxes } = row;
  const [first, last] = [itemAt(boxes, 0), itemAt(boxes, boxes.length - 1)];
  if (!allocation || !row.elements || last.index - first.index >= size) return boxes;
  // A page of the array holds still from step to step; failing that, the first cell goes over its lane.
  const starts = [Math.floor(first.index / size) * size, first.index - (first.lanes[0] ?? 0)];
  const start = starts.find((at) => at <= first.index && last.index < at + size) ?? first.index;
  const steps = row.op === "read" ? scene.index : scene.index + 1;
  const contents = contentsAfter(scene.trace, row.id, steps, { warp: scene.step.warp, lane: scene.lane });
  return range(size, start).flatMap((index) => {
    const untouched = { index, name: cellName(allocation, index), value: contents.value(index), lanes: [] };
    return boxes.find((box) => box.index === index) ?? (index >= 0 && index < cellCount(allocation) ? untouched : []);
  });
}

/** The values that differ from lane to lane among those that a step works from. */
export function inputRows(scene: Scene): VariableRow[] {
  return inputNames(scene.site.text)
    .map((name) => variableRow(name, "input", scene.step.lanes, (lane) => valueOfName(scene, name, lane)))
    .filter(({ boxes }) => boxes.some((box) => box.value !== boxes[0]?.value));
}

/** The variables that a step sets, and the outcome of its test. */
export function outputRows(scene: Scene): VariableRow[] {
  const { step, site, variables } = scene;
  const written = variables.filter((variable) => variable.written);
  return [
    ...(hasOutcome(scene)
      ? [variableRow(site.text, "outcome", step.lanes, (lane) => String(hasLane(step.taken, lane)))]
      : []),
    ...written.map(({ name, written, after }) => variableRow(name, "output", written, (lane) => after[lane])),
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
