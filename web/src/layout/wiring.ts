// The geometry of the running warp: its lanes in a line, the lanes' variables beside them, and memory wired
// in from above and below. Reads go above and writes below; with nothing written, reads may use both sides.

import { clamp, itemAt, sum } from "../lists";
import { fieldsIn } from "../trace/memory";
import type { Scene } from "../trace/scene";
import { codeCharWidth, fitValue } from "../words";
import {
  type Box,
  inputRows,
  isUniform,
  type MemoryRow,
  memoryRows,
  outputRows,
  shuffleRows,
  type VariableRow,
  withContext,
} from "./rows";

export interface PlacedBox extends Box {
  /** Its middle. */
  x: number;
  /** The value as it fits. */
  text: string;
  /** A struct's fields as they fit, one under another, to show in place of the text. */
  fields?: string[];
}

/** A row of boxes. Values too wide for a box stand upright in a taller one, and structs have a line for each field. */
export interface Strip<Row> {
  row: Row;
  boxes: PlacedBox[];
  boxWidth: number;
  upright: boolean;
  /** Set when one box stands for all the lanes: where its value is written. */
  textX?: number;
  top: number;
  height: number;
  captionY: number;
}

export interface WiredStrip extends Strip<MemoryRow> {
  above: boolean;
  /** Wires bend between the strip and `bendEnd`, and then run straight to `laneEnd`. */
  bendEnd: number;
  laneEnd: number;
  /** Keeps its wires apart from those of the strips that they pass. */
  shift: number;
}

export interface Wiring {
  width: number;
  height: number;
  pitch: number;
  radius: number;
  laneY: number;
  laneCaptionY: number;
  wired: WiredStrip[];
  variables: Strip<VariableRow>[];
  /** How many rows there was no room for. */
  omitted: number;
}

export const leastPitch = 20;
const [boxHeight, nameHeight, captionHeight, leastAbove] = [24, 18, 20, 92];
const [mostStrips, mostVariables, mostFields] = [4, 4, 6];
export const fieldHeight = 14;

/** The distance between lanes. A short warp spreads out. */
function pitchFor(lanes: number, width: number): number {
  return clamp(Math.floor((2 * width) / lanes) / 2, leastPitch, lanes > 16 ? 34 : 48);
}

export const laneX = (lane: number, pitch: number): number => (lane + 0.5) * pitch;

/** `captioned` leaves a line for a caption over each row, for when there is no room beside it. */
export function layOutWiring(scene: Scene, room: number, captioned: boolean): Wiring {
  const pitch = pitchFor(scene.lanes.length, room);
  const width = Math.max(scene.lanes.length * pitch, Math.min(room, 32 * pitch));
  const radius = Math.min(14, pitch / 2 - 1.5);
  const { above, below, inputs, outputs, omitted } = chooseRows(scene);

  let y = 0;
  const advance = (height: number) => {
    y += height;
    return y - height;
  };
  const captionLine = () => (captioned ? advance(captionHeight) + captionHeight / 2 : undefined);
  const stack = <Row>(strip: Strip<Row>, captionY: number | undefined) => {
    const top = advance(strip.height);
    return { ...strip, top, captionY: captionY ?? top + strip.height / 2 };
  };
  const stackVariables = (row: VariableRow) => {
    advance(4);
    return stack(variableStrip(row, pitch, scene.lane), captionLine());
  };
  const bend = ({ boxes }: Strip<MemoryRow>) => (boxes.every((box) => isStraight(box, pitch)) ? 12 : 48);

  const laneCaptionY = captionLine();
  const upper = above.map((row, i) => {
    const captionY = captionLine();
    advance(nameHeight);
    const strip = stack(memoryStrip(scene, row, pitch, width), captionY);
    const nearest = i === above.length - 1;
    advance(nearest ? Math.max(bend(strip), above.length > 1 ? 26 : 50) : bend(strip) - 10);
    return { ...strip, above: true, bendEnd: y, shift: shiftOf(above.length - 1 - i) };
  });
  // The lanes keep their place from step to step, as far as they can.
  const inputHeight =
    sum(inputs.map((row) => variableStrip(row, pitch, scene.lane).height + 4)) + (inputs.length > 0 ? 8 : 0);
  if (!captioned) y = Math.max(y, leastAbove - inputHeight);
  const variables = inputs.map(stackVariables);
  if (inputs.length > 0) advance(8);
  const laneY = advance(2 * radius + 4) + radius + 2;
  if (outputs.length > 0) advance(4);
  variables.push(...outputs.map(stackVariables));
  const laneEnd = outputs.length > 0 ? y : laneY + radius;

  const lower = below.map((row, i) => {
    const strip = memoryStrip(scene, row, pitch, width);
    const bendEnd = advance(Math.max(bend(strip), i === 0 ? 28 : 16));
    const stacked = stack(strip, undefined);
    advance(nameHeight);
    return {
      ...stacked,
      captionY: captionLine() ?? stacked.captionY,
      above: false,
      bendEnd,
      laneEnd,
      shift: row.op === "read" ? shiftOf(i) : 0,
    };
  });

  const wired = [...upper.map((strip) => ({ ...strip, laneEnd: laneY - radius })), ...lower];
  const height = Math.max(y + 6, laneY + radius + (scene.step.idle?.length ? 28 : 16));
  return { width, height, pitch, radius, laneY, laneCaptionY: laneCaptionY ?? laneY, wired, variables, omitted };
}

function chooseRows(scene: Scene) {
  const rows = [...memoryRows(scene), ...shuffleRows(scene)];
  const [reads, writes] = [rows.filter(({ op }) => op === "read"), rows.filter(({ op }) => op !== "read")];
  const split = writes.length > 0 || scene.step.shuffles ? reads.length : Math.ceil(reads.length / 2);
  const [above, below] = [reads.slice(0, split), [...reads.slice(split), ...writes]];
  const outputs = outputRows(scene);
  return {
    above: above.slice(0, mostStrips),
    below: below.slice(0, mostStrips),
    inputs: reads.length > 0 ? [] : inputRows(scene, 3),
    outputs: outputs.slice(0, mostVariables),
    omitted: sum(
      [above.length - mostStrips, below.length - mostStrips, outputs.length - mostVariables].map((n) => Math.max(0, n)),
    ),
  };
}

const shiftOf = (distance: number) => [0, -5, 5, -8][distance] ?? 0;

export const isStraight = (box: PlacedBox, pitch: number): boolean =>
  box.lanes.every((lane) => Math.abs(laneX(lane, pitch) - box.x) < 1);

const charsIn = (pitch: number) => Math.floor((pitch - 3) / codeCharWidth + 0.1);
/** A struct's fields are set close. A struct or a pointer may take more room than a number. */
const tight = ({ value = "?" }: Box) => (value.startsWith("{") ? value.replaceAll(", ", ",") : value);
const charsNeeded = (boxes: Box[]) =>
  Math.max(...boxes.map(tight).map((text) => Math.min(text.length, /^[{&]/.test(text) ? 14 : 8)));

function stripOf<Row>(row: Row, boxes: Box[], xs: number[], pitch: number, chars: number): Strip<Row> {
  const fitting = charsIn(pitch);
  const fields = chars > fitting ? boxes.map(({ value }) => fieldsIn(value)) : [];
  const lines = Math.max(0, ...fields.map((each) => each?.length ?? 0));
  const stacks =
    lines > 0 &&
    lines <= mostFields &&
    fields.every((each) => !each || each.every((field) => field.length <= fitting || fitting >= 4));
  const upright = chars > fitting && !stacks;
  // "true" beside "F" would look like two kinds of thing.
  const text = (box: Box) => fitValue(tight(box), upright ? chars : box.value === "true" && fitting < 5 ? 1 : fitting);
  const placed = (box: Box, i: number): PlacedBox => ({
    ...box,
    x: itemAt(xs, i),
    text: text(box),
    fields: stacks ? fields[i]?.map((field) => fitValue(field, fitting)) : undefined,
  });
  return {
    row,
    boxes: boxes.map(placed),
    boxWidth: pitch - 3,
    upright,
    height: Math.max(boxHeight, upright ? Math.ceil(chars * codeCharWidth) + 8 : stacks ? lines * fieldHeight + 6 : 0),
    top: 0,
    captionY: 0,
  };
}

function variableStrip(row: VariableRow, pitch: number, pointed: number): Strip<VariableRow> {
  const xs = row.boxes.map((box) => laneX(box.index, pitch));
  const [first] = row.boxes;
  // A box that is set must not reach under a lane that sits out.
  const isUnbroken = row.role === "input" || row.boxes.every((box, i) => box.index === (first?.index ?? 0) + i);
  if (first && row.boxes.length > 1 && isUnbroken && isUniform(row)) {
    // A value that is the same in every lane is one long box, with its text over the pointed lane.
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    const box = { ...first, lanes: row.boxes.flatMap(({ lanes }) => lanes) };
    const strip = stripOf(row, [box], [(left + right) / 2], right - left + pitch, 1);
    const inset = Math.max(0, (itemAt(strip.boxes, 0).text.length * codeCharWidth + 6 - pitch) / 2);
    return { ...strip, textX: clamp(laneX(pointed, pitch), left + inset, right - inset) };
  }
  return stripOf(row, row.boxes, xs, pitch, row.role === "outcome" ? 1 : charsNeeded(row.boxes));
}

function memoryStrip(scene: Scene, row: MemoryRow, pitch: number, width: number): Strip<MemoryRow> {
  const chars = charsNeeded(row.boxes);
  if (row.shuffled)
    return stripOf(
      row,
      row.boxes,
      row.boxes.map(({ index }) => laneX(index, pitch)),
      pitch,
      chars,
    );
  // A few wide values get wide boxes.
  const wide = Math.ceil(chars * codeCharWidth) + 10;
  const widen = chars > charsIn(pitch) && row.boxes.length * wide <= width;
  const slot = widen ? wide : Math.min(pitch, width / row.boxes.length);
  const boxes = withContext(scene, row, Math.min(32, Math.floor(width / slot)));
  return stripOf(row, boxes, place(boxes, slot, pitch, width), slot, chars);
}

/** Puts each stretch of neighbouring boxes as near to its lanes as the others leave room for. */
function place(boxes: Box[], slot: number, pitch: number, width: number): number[] {
  const stretches: Box[][] = [];
  for (const [i, box] of boxes.entries()) {
    if (boxes[i - 1]?.index === box.index - 1) stretches.at(-1)?.push(box);
    else stretches.push([box]);
  }
  const gap = Math.min(slot / 2, (width - boxes.length * slot) / Math.max(1, stretches.length - 1));
  let free = 0;
  let needed = boxes.length * slot + (stretches.length - 1) * gap;
  return stretches.flatMap((stretch) => {
    const wishes = stretch.flatMap((box, i) => box.lanes.map((lane) => laneX(lane, pitch) - (i + 0.5) * slot));
    const left = clamp(sum(wishes) / Math.max(1, wishes.length), free, width - needed);
    free = left + stretch.length * slot + gap;
    needed -= stretch.length * slot + gap;
    return stretch.map((_, i) => left + (i + 0.5) * slot);
  });
}

export interface Name {
  text: string;
  x: number;
  pointed: boolean;
}

/** Names the pointed lane's boxes, then the ends of stretches, as far as the names do not collide. */
export function namesOf({ row, boxes, boxWidth }: Strip<MemoryRow>, lane: number, width: number): Name[] {
  const rowOf = (box: Box | undefined) => box?.name.replace(/\[[^[]*$/, "");
  const starts = boxes.filter((box, i) => boxes[i - 1]?.index !== box.index - 1 || rowOf(boxes[i - 1]) !== rowOf(box));
  const touched = boxes.filter((box) => box.lanes.length > 0);
  const wanted = [
    ...touched.filter((box) => box.lanes.includes(lane)),
    touched[0],
    touched.at(-1),
    boxes[0],
    boxes.at(-1),
    ...(row.shuffled ? [] : starts),
  ];
  const names: Name[] = [];
  const half = (text: string) => (text.length * codeCharWidth) / 2;
  for (const box of wanted) {
    if (!box || box.name === row.name) continue;
    const x = clamp(box.x, half(box.name), width - half(box.name));
    if (names.some((name) => Math.abs(name.x - x) < half(name.text) + half(box.name) + boxWidth / 3)) continue;
    names.push({ text: box.name, x, pointed: box.lanes.includes(lane) });
  }
  return names;
}
