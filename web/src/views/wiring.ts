// Draws the running warp's lanes, their variables, and their wires to memory.

import { classes, styleOf } from "../dom";
import { toneOf, type VariableRow } from "../layout/rows";
import {
  fieldHeight,
  isStraight,
  laneX,
  namesOf,
  type PlacedBox,
  type Strip,
  type WiredStrip,
  type Wiring,
} from "../layout/wiring";
import { groupBy } from "../lists";
import { drawSketch, type Part, type Sketch, sketch } from "../sketch";
import { describeCell } from "../trace/memory";
import type { Scene } from "../trace/scene";
import { hasLane, lanesOf } from "../trace/threads";
import type { Mask } from "../trace/types";
import { codeCharWidth, type Phrase, stretches, textWidth } from "../words";

/** Words about some lanes, to go under them. */
export interface Remark {
  lanes: Mask;
  words: Phrase;
}

export function drawWiring(scene: Scene, wiring: Wiring, remarks: Remark[]): Element {
  const { width, height, wired, variables } = wiring;
  const wires = wired.flatMap((strip) => wiresOf(scene, wiring, strip));
  const picture = sketch(
    "svg",
    { width, height, "aria-hidden": "true" },
    // Each layer is a group, so that the next step's is revised from its like.
    sketch("g", {}, drawWires([...wires.filter(({ pointed }) => !pointed), ...wires.filter(({ pointed }) => pointed)])),
    sketch(
      "g",
      {},
      wired.map((strip) => drawMemory(scene, wiring, strip)),
    ),
    sketch(
      "g",
      {},
      variables.map((strip) => drawVariable(scene, strip)),
    ),
    sketch(
      "g",
      { transform: lowered(wiring.laneY) },
      scene.lanes.map((lane) => drawLane(scene, wiring, lane)),
    ),
    remarks.map((remark) => drawRemark(wiring, remark)),
    scene.step.barrier && drawGate(scene, wiring),
  );
  return drawSketch("wiring", picture);
}

/** A row is moved as a whole, so that its boxes need no new layout. */
const lowered = (y: number) => `translate(0 ${y})`;

function drawVariable(scene: Scene, strip: Strip<VariableRow>): Sketch {
  const { name, role } = strip.row;
  const isOwn = role !== "outcome" && role !== "argument" && scene.variables.some((each) => each.name === name);
  const asks = isOwn ? { "data-variable": name, "data-before": role === "input" } : {};
  return sketch(
    "g",
    { transform: lowered(strip.top) },
    strip.boxes.map((box) => drawBox(scene, strip, box, isSet(strip.row, box) ? "write" : "", asks)),
  );
}

/** A variable that the step sets stands out, and so does a test that is true. */
const isSet = ({ role }: VariableRow, { value }: PlacedBox) =>
  role === "outcome" ? value === "true" : role !== "input";

const isBad = ({ faulty, misread }: PlacedBox) => faulty || misread;

function drawLane({ step, misreads, lane: pointed }: Scene, { pitch, radius: r }: Wiring, lane: number): Sketch {
  const cx = laneX(lane, pitch);
  const faulty = step.accesses?.some((access) => hasLane(access.faulty, lane) || hasLane(misreads?.get(access), lane));
  const style = classes("lane", !hasLane(step.lanes, lane) && "idle", faulty && "bad", lane === pointed && "pointed");
  return sketch(
    "g",
    { class: style, "data-lane": lane },
    lane === pointed && sketch("circle", { class: "ring", cx, r: r + 1 }),
    sketch("circle", { cx, r: lane === pointed ? r - 1.5 : r }),
    sketch("text", { x: cx, y: 4.3 }, String(lane)),
  );
}

/** The barrier, as a bar that the lanes stop at. It is broken once it opens. */
function drawGate({ step }: Scene, { pitch, laneY, radius }: Wiring): Sketch {
  const bars = stretches(lanesOf(step.lanes)).map(
    ([first, last]) => `M${first * pitch + 2} ${laneY + radius + 7}H${(last + 1) * pitch - 2}`,
  );
  return sketch("path", { class: classes("gate", step.releases && "open"), d: bars.join("") });
}

/** `asks` are the attributes by which a click on it asks where its value came from. */
function drawBox({ lane }: Scene, strip: Strip<unknown>, box: PlacedBox, style: string, asks = {}): Sketch {
  const { height, boxWidth: width, upright } = strip;
  const pointed = box.lanes.includes(lane);
  const middle = height / 2;
  const state = classes(box.lanes.length === 0 && "untouched", box.value === "" && "unwritten", isBad(box) && "bad");
  return sketch(
    "g",
    {
      class: classes("cell", style, state, pointed && strip.textX === undefined && "pointed"),
      "data-lane": pointed ? lane : box.lanes[0],
      // A <title> for each would be a third of the nodes that a step makes.
      "data-tip": describeCell(box.name, box.faulty ? "an illegal access" : box.misread ? "" : box.value),
      ...asks,
    },
    sketch("rect", { x: box.x - width / 2, width, height, rx: 4 }),
    box.fields?.map((field, i) => sketch("text", { x: box.x, y: (i + 1) * fieldHeight }, field)) ??
      sketch(
        "text",
        {
          x: strip.textX ?? box.x,
          y: middle + 4.3,
          transform: upright && !isBad(box) && `rotate(-90 ${box.x} ${middle})`,
        },
        box.text,
      ),
  );
}

function drawMemory(scene: Scene, { width }: Wiring, strip: WiredStrip): Sketch {
  const { row, boxes, top, height, above } = strip;
  const breaks = boxes.flatMap((box, i) => {
    const previous = boxes[i - 1];
    const apart = previous && !row.shuffled && row.allocation?.space !== "local" && previous.index !== box.index - 1;
    return apart ? [`M${(previous.x + box.x) / 2} -3v${height / 2 - 2}l-2.5 3l5 4l-2.5 3v${height / 2 - 2}`] : [];
  });
  return sketch(
    "g",
    { class: toneOf(row), transform: lowered(top) },
    boxes.map((box) => {
      const isCell = row.elements && row.allocation && !box.faulty;
      const asks = { "data-allocation": row.id, "data-cell": box.index, "data-before": row.op === "read" };
      return drawBox(scene, strip, box, box.lanes.length > 0 ? row.op : "", isCell ? asks : {});
    }),
    // Between every two cells of a full row, the marks would only be clutter.
    breaks.length < 16 && sketch("path", { class: "break", d: breaks.join("") }),
    namesOf(strip, scene.lane, width).map(({ text, x, pointed }) =>
      sketch("text", { class: classes("cell-name", pointed && "pointed"), x, y: above ? -5 : height + 14 }, text),
    ),
  );
}

interface Wire {
  pointed: boolean;
  style: string;
  /** The outlines of the wire and of its dot or arrowhead. */
  path: string;
  tip: string;
}

/** Wires that look alike are one path, which is far quicker to style and to paint than one for each. */
function drawWires(wires: Wire[]): Part {
  return groupBy(wires, ({ style }) => style).map((same) =>
    sketch(
      "g",
      { class: same[0].style },
      sketch("path", { d: same.map(({ path }) => path).join("") }),
      sketch("path", { class: "wire-end", d: same.map(({ tip }) => tip).join("") }),
    ),
  );
}

function wiresOf(scene: Scene, { pitch }: Wiring, strip: WiredStrip): Wire[] {
  const { row, top, height, above, bendEnd, laneEnd, shift } = strip;
  const edge = above ? top + height : top;
  const tangled = row.op !== "read" && !strip.boxes.every((box) => isStraight(box, pitch));
  return strip.boxes.flatMap((box) =>
    box.lanes.map((lane) => {
      const [from, to] = [laneX(lane, pitch) + shift, box.x + shift];
      const end = above ? edge : edge - (row.op === "read" ? 0 : 7);
      const middle = (bendEnd + end) / 2;
      const tip =
        row.op === "read"
          ? `M${to - 3} ${edge + (above ? 2 : -2)}a3 3 0 0 0 6 0a3 3 0 0 0 -6 0`
          : `M${to - 5} ${edge - 8}h10l-5 7.5z`;
      const pointed = lane === scene.lane;
      const style = classes(
        "wire",
        isBad(box) ? "bad" : toneOf(row),
        row.op,
        tangled && "tangled",
        pointed && "pointed",
      );
      const path = `M${from} ${laneEnd}V${bendEnd}C${from} ${middle} ${to} ${middle} ${to} ${end}`;
      return { pointed, style, path, tip };
    }),
  );
}

/** Whether a remark's lanes stand together, with room under them for its words and no wire in the way. */
export function fitsUnderLanes({ pitch, wired }: Wiring, { lanes, words }: Remark): boolean {
  const [stretch, another] = stretches(lanesOf(lanes));
  if (!stretch || another) return false;
  const [left, right] = [stretch[0] * pitch, (stretch[1] + 1) * pitch];
  const crosses = (a: number, b: number) => Math.max(a, b) > left && Math.min(a, b) < right;
  const wire = wired.some(
    ({ above, boxes }) => !above && boxes.some((box) => box.lanes.some((lane) => crosses(laneX(lane, pitch), box.x))),
  );
  const width = words.reduce(
    (total, part) => total + (typeof part === "string" ? textWidth(part) : part.text.length * codeCharWidth),
    0,
  );
  return !wire && width <= right - left;
}

function drawRemark({ pitch, laneY, radius }: Wiring, { lanes, words }: Remark): Part {
  const all = lanesOf(lanes);
  const [left, right] = [Math.min(...all) * pitch + 2, (Math.max(...all) + 1) * pitch - 2];
  const y = laneY + radius + 3;
  const parts = words.map((part) =>
    typeof part === "string" ? part : sketch("tspan", { class: styleOf(part) }, part.text),
  );
  return [
    sketch("path", { class: "bracket", d: `M${left} ${y}v4H${right}v-4` }),
    sketch("text", { class: "aside-text", x: (left + right) / 2, y: y + 18 }, parts),
  ];
}
