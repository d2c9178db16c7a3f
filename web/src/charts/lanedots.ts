// The row of lanes that the pictures of sectors and of banks hang from.

import { type Child, classes, svg } from "../dom";
import { ascending, itemAt, range } from "../lists";
import type { Touch } from "../trace/memory";
import { warpSize } from "../trace/threads";
import type { Trace } from "../trace/trace";
import type { Access } from "../trace/types";
import { capital, numbered } from "../words";
import { curve, label } from "./shapes";

const y = 12;
const pitchIn = (width: number) => Math.min(11, (width - 72) / warpSize);

export const laneDotX = (lane: number, width: number): number => (width + 20) / 2 + (lane - 15.5) * pitchIn(width);

export function laneDots(touches: Touch[], width: number): Child {
  const active = new Set(touches.map(({ lane }) => lane));
  return [
    label(laneDotX(0, width) - 9, y + 4, "lane 0", "end"),
    range(warpSize).map((lane) =>
      svg("circle", {
        class: classes("dot", !active.has(lane) && "idle"),
        cx: laneDotX(lane, width),
        cy: y,
        r: 0.38 * pitchIn(width),
      }),
    ),
    label(laneDotX(warpSize - 1, width) + 9, y + 4, "31"),
  ];
}

/** A read is a thin wire with a dot, and a write a thicker one with an arrow. */
export function wireTo({ op }: Access, from: number, to: number, end: number): SVGElement {
  const tip =
    op === "read"
      ? svg("circle", { class: "wire-end", cx: to, cy: end - 1, r: 2.5 })
      : svg("path", { class: "wire-end", d: `M${to - 3.5} ${end - 7}h7l-3.5 6.5z` });
  return svg(
    "g",
    { class: `wire tangled ${op}` },
    svg("path", { d: curve(from, y + 3, to, end - (op === "read" ? 1 : 6)) }),
    tip,
  );
}

/** The access as the source has it, if that is short: a line may use one array several times. */
export function accessName(trace: Trace, { site, allocation }: Access): string {
  const { text } = trace.site(site);
  return text.length <= 20 && text.endsWith("]") ? text : itemAt(trace.allocations, allocation).name;
}

/** The lanes of some touches, for a table. */
export function lanesText(touches: Touch[]): string {
  return capital(numbered("lane", ascending(touches.map(({ lane }) => lane)), warpSize));
}

export const pieceNote = ({ width, bytes }: Access): string =>
  width ? ` This is the first of ${bytes / width} requests, each for ${width} of a lane’s ${bytes} bytes.` : "";
