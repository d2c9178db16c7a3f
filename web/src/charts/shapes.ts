// The pieces of SVG that pictures are made of. charts.css styles them under `.drawing`.

import { type Child, styleOf, svg } from "../dom";
import { type Phrase, shorten, textWidth } from "../words";

export const picture = (label: string, width: number, height: number, ...children: Child[]): SVGSVGElement =>
  svg("svg", { class: "drawing", role: "img", "aria-label": label, width, height }, children);

type Anchor = "start" | "middle" | "end";

export function label(x: number, y: number, text: string | Phrase, anchor: Anchor = "start", style?: string) {
  const parts = typeof text === "string" ? [text] : text;
  return svg(
    "text",
    { x, y, "text-anchor": anchor, class: style },
    parts.map((part) => (typeof part === "string" ? part : svg("tspan", { class: styleOf(part) }, part.text))),
  );
}

/** As much of a text as fits in so many pixels, or nothing if that is too little to read. */
export function fitted(text: string, room: number): string {
  const most = Math.floor(room / textWidth("n") / 1.08);
  return most >= Math.min(4, text.length) ? shorten(text, most) : "";
}

export const line = (style: string, x1: number, y1: number, x2: number, y2: number) =>
  svg("line", { class: style, x1, y1, x2, y2 });

export const box = (style: string, x: number, y: number, width: number, height: number, rx = 0) =>
  svg("rect", { class: style, x, y, width: Math.max(0, width), height: Math.max(0, height), rx });

/** A wire that leaves and arrives upright. */
export const curve = (x1: number, y1: number, x2: number, y2: number): string =>
  `M${x1} ${y1}C${x1} ${(y1 + y2) / 2} ${x2} ${(y1 + y2) / 2} ${x2} ${y2}`;

/** Defines the stripes that charts.css fills `.hatched` with. Every picture's are alike, so they share an id. */
export const hatching = (space: "global" | "idle") =>
  svg(
    "pattern",
    { id: `hatch-${space}`, width: 5, height: 5, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
    box(`stripe ${space}`, 0, 0, 1.5, 5),
  );
