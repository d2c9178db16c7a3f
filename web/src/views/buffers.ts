// The Program view's memory: each side's buffers as strips, the pointers that lead to them, and the copies between.

import { box, fitted, label, line } from "../charts/shapes";
import { type Child, classes, svg } from "../dom";
import { type Ruler, slotsOf, tight } from "../layout/strips";
import { unlessSame } from "../patch";
import { bytes } from "../profile/figures";
import { cellIn, type Held, type HostState, onHost, type Pair } from "../story/state";
import type { Address, Copy } from "../story/types";
import { describeCell } from "../trace/memory";
import { code, codeCharWidth, fitValue, number, say, shorten } from "../words";

export const [rowHeight, cellTop, cellHeight] = [58, 22, 24];

/** How a strip differs from the usual while a block is drawn over it. */
export interface Focus {
  start?: number;
  strong: Set<number>;
  faulty: Set<number>;
}

export function drawStrip(state: HostState, buffer: Held, ruler: Ruler, focus?: Focus): Child {
  const { pitch, slots, chars } = ruler;
  if (buffer.freed) return [box("gone", 0.5, cellTop, 96, cellHeight, 4), label(48, cellTop + 16, "freed", "middle")];
  const inputs = [buffer.cells, buffer.change === "changed" && buffer.before, pitch, slots, chars, focus];
  return [
    unlessSame(`strip ${buffer.index}`, inputs, () => svg("g", {}, drawCells(buffer, ruler, focus))),
    drawShare(state, buffer, Math.min(slots, buffer.count) * pitch),
  ];
}

function drawCells(buffer: Held, { pitch, slots, chars }: Ruler, focus?: Focus): Child {
  return slotsOf(buffer, slots, focus?.start).map((cell, slot) => {
    const x = slot * pitch + 1.5;
    if (cell === undefined) return label(x + pitch / 2, cellTop + 16, "⋯", "middle");
    const outside = cell < 0 || cell >= buffer.count;
    if (outside && !focus?.faulty.has(cell)) return undefined;
    const value = outside ? "!" : cellIn(buffer, cell);
    const changed = buffer.change === "changed" && value !== cellIn(buffer, cell, buffer.before);
    return svg(
      "g",
      {
        class: classes(
          "cell",
          value === "" && "unwritten untouched",
          outside && "bad",
          changed && "write",
          focus?.strong.has(cell) && "pointed",
        ),
        ...(!outside && {
          "data-memory": buffer.id,
          "data-offset": cell * buffer.element_bytes,
          "data-bytes": buffer.element_bytes,
        }),
      },
      svg("title", {}, describeCell(`${buffer.name}[${cell}]`, outside ? "out of bounds" : value)),
      box("", x, cellTop, pitch - 3, cellHeight, 4),
      svg("text", { x: x + (pitch - 3) / 2, y: cellTop + 16.3 }, fitValue(tight(value ?? "?"), chars)),
    );
  });
}

/** A ruler of a buffer's bytes, where a copy moves only some of them. */
function drawShare({ step }: HostState, buffer: Held, width: number): Child {
  const y = cellTop + cellHeight + 3;
  return (step.copies ?? []).flatMap(({ from, to, bytes: moved }) =>
    [from, to].map((end) => {
      if (end?.buffer !== buffer.index || moved >= buffer.bytes) return undefined;
      const x = (at: number) => 1.5 + ((width - 3) * Math.min(at, buffer.bytes)) / buffer.bytes;
      const start = end.offset ?? 0;
      return svg(
        "g",
        {},
        svg("title", {}, `${number(moved)} of its ${number(buffer.bytes)} bytes`),
        box("track", 1.5, y, width - 3, 5, 1),
        box("used", x(start), y, Math.max(2, x(start + moved) - x(start)), 5, 1),
      );
    }),
  );
}

/** The names of the variables that lead into a buffer, with how far in. */
export function pointersTo({ variables }: HostState, buffer: Held): string {
  const names = variables.filter(({ to }) => to?.buffer === buffer.index);
  const cell = (to?: Address) => (to?.offset ? ` at ${Math.floor(to.offset / buffer.element_bytes)}` : "");
  return shorten(names.map(({ name, to }) => name + cell(to)).join(", "), 20);
}

const chipWidth = (text: string) => text.length * codeCharWidth + 20;

/** A pointer is a variable with a dot, from which an arrow starts. */
function drawPointer(text: string, x: number): Child {
  const width = chipWidth(text);
  return [
    box("pointer", x + 0.5, 1.5, width, 17, 4),
    label(x + 5, 14, [code(text)], "start", "ink"),
    svg("circle", { class: "ink", cx: x + width - 7, cy: 10, r: 2.5 }),
  ];
}

const thinArrow = (from: number, to: number, y: number) =>
  svg("path", { class: "leads", d: `M${from} ${y}H${to}m-5 -3.5l5 3.5l-5 3.5` });

/** A buffer's name and size. One of the host's has its pointers before it. */
export function drawHeading(state: HostState, buffer: Held, width: number, withPointer: boolean): Child {
  const pointers = withPointer ? pointersTo(state, buffer) : "";
  const x = pointers ? chipWidth(pointers) + 22 : 0;
  const name = pointers === buffer.name ? "" : `${shorten(buffer.name, 20)} `;
  const passed =
    state.launch?.arguments?.filter(({ to, name }) => to?.buffer === buffer.index && name !== buffer.name) ?? [];
  const kind = buffer.managed ? "managed" : buffer.pinned ? "pinned" : buffer.space === "constant" && "constant";
  const facts = [
    passed.length > 0 && `the kernel’s ${passed.map(({ name }) => name).join(" and ")}`,
    `${number(buffer.count)} × ${buffer.element}`,
    bytes(buffer.bytes),
    kind,
  ].filter(Boolean);
  // A fact that has no room is left out whole, since half a number would mislead.
  const fits = (text: string) => fitted(text, width - x - name.length * codeCharWidth) === text;
  const words = facts.map((_, i) => facts.slice(0, i + 1).join(", ")).findLast(fits) ?? "";
  return [
    pointers && [drawPointer(pointers, 0), thinArrow(chipWidth(pointers) - 7, x - 4, 10)],
    label(x, 14, say`${{ ...code(name, buffer.space), strong: true }}${words}`, "start", "haloed"),
  ];
}

/** The host's pointer to a buffer of the device's, at the edge of the host's side. It gives the room that it takes. */
export function drawFarPointer(
  state: HostState,
  device: Held | undefined,
  width: number,
  reach: number,
): [Child, number] {
  const text = device && pointersTo(state, device);
  if (!text) return [undefined, 0];
  return [[drawPointer(text, width - chipWidth(text)), thinArrow(width - 7, width + reach, 10)], chipWidth(text) + 8];
}

/** The copies between the two sides: those of the step, and faintly the latest of each pair before it. */
export function drawCrossings({ step, copied }: HostState, pairs: Pair[], width: number): Child {
  const rowOf = (end: Address | undefined) =>
    pairs.findIndex(({ host, device }) => [host?.index, device?.index].includes(end?.buffer ?? -1));
  const isHosts = (end: Address | undefined) => pairs.some(({ host }) => host && host.index === end?.buffer);
  const crosses = ({ from, to }: Copy) => rowOf(from) >= 0 && rowOf(to) >= 0 && isHosts(from) !== isHosts(to);
  const now = (step.copies ?? []).filter(crosses);
  const earlier = pairs.flatMap((_, row) => {
    const latest = copied.findLast((copy) => crosses(copy) && rowOf(copy.from) === row && rowOf(copy.to) === row);
    return latest && !now.some(({ from, to }) => rowOf(from) === row || rowOf(to) === row) ? latest : [];
  });
  return [...earlier, ...now].map((copy) => {
    const [y1, y2] = [copy.from, copy.to].map((end) => rowOf(end) * rowHeight + cellTop + cellHeight / 2) as [
      number,
      number,
    ];
    const [x1, x2, way] = isHosts(copy.from) ? [4, width - 2, 1] : [width - 4, 2, -1];
    return svg(
      "g",
      { class: classes("crossing", way > 0 ? "global" : "host", !now.includes(copy) && "earlier") },
      line("", x1, y1, x2 - 7 * way, y2),
      svg("circle", { cx: x1, cy: y1, r: 3.5 }),
      svg("path", { d: `M${x2} ${y2}l${-10 * way} -6v12z` }),
      label(width / 2, Math.max(y1, y2) + 19, now.includes(copy) ? bytes(copy.bytes) : "copied", "middle"),
    );
  });
}

export const sideOf = (buffer: Held): string => (onHost(buffer) ? "host" : buffer.managed ? "managed" : buffer.space);
