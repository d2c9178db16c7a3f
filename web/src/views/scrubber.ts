// The block's steps over time. A bar's height is its active lanes, and rules are barriers. A range input lies over it.

import type { Stepper } from "../ask/stepper";
import { classes, fill, find, svg, watchWidth, whenChanged } from "../dom";
import { barStyle, fitsOver, phasesOf, shortened, warpRows } from "../layout/scrubber";
import { itemAt } from "../lists";
import type { Tour } from "../story/tour";
import type { Scene } from "../trace/scene";
import { laneCount } from "../trace/threads";
import { number, numbered, textWidth } from "../words";
import { drawTourBar } from "./tourbar";

const [labelWidth, top, bottom] = [84, 18, 74];

export class Scrubber {
  private readonly input: HTMLInputElement;
  private readonly picture = svg("g");
  private readonly band = svg("rect", { class: "cursor", y: top - 2, height: bottom - top + 4, rx: 2 });
  private readonly cursor = svg("g", {}, this.band, svg("circle", { class: "knob", cy: bottom, r: 4.5 }));
  private readonly flag = svg("g");
  private readonly ifPitchChanged = whenChanged();
  private readonly ifFlagChanged = whenChanged();
  private readonly width: () => number;
  private repaint = () => {};
  private readonly ifChanged = whenChanged();

  constructor(
    private readonly element: HTMLElement,
    seek: (position: number) => void,
  ) {
    this.input = find(element, "input");
    this.width = watchWidth(element, () => this.repaint());
    this.input.addEventListener("input", () => seek(this.input.valueAsNumber));
    element.style.setProperty("--labels", `${labelWidth}px`);
    fill(find(element, "svg"), this.picture, this.cursor, this.flag);
  }

  paint(stepper: Stepper | undefined, scene: Scene | undefined, tour?: Tour): void {
    const { position = 0, last = -1, total = 0 } = tour ?? stepper ?? {};
    const { input } = this;
    this.repaint = () => this.paint(stepper, scene, tour);
    input.disabled = last < 0;
    if (input.max !== String(Math.max(0, last))) input.max = String(Math.max(0, last));
    input.value = String(position);
    input.ariaValueText = `${number(position + 1)} of ${number(total)}`;

    const pitch = (this.width() - labelWidth) / (last + 1);
    const x = (at: number) => labelWidth + at * pitch;
    // While another window is on its way, the picture of the last one stays.
    if (tour) this.ifChanged([tour, pitch], () => fill(this.picture, drawTourBar(tour.whole, x)));
    else if (scene || input.disabled) {
      const { trace, step } = scene ?? {};
      this.ifChanged([trace, trace?.steps.length, step?.warp, pitch], () =>
        fill(this.picture, scene && draw(scene, x, last + 1)),
      );
    }
    const landmark = tour || input.disabled ? undefined : stepper?.landmark;
    this.ifFlagChanged([landmark, pitch], () =>
      fill(this.flag, landmark && this.drawLandmark(landmark.label, x(landmark.position + 0.5))),
    );
    this.ifPitchChanged([pitch], () => {
      const width = Math.max(5, pitch + 1);
      this.cursor.style.display = input.disabled ? "none" : "";
      if (input.disabled) return;
      this.element.style.setProperty("--bar", `${Math.max(1, pitch)}px`);
      this.band.setAttribute("x", String(-width / 2));
      this.band.setAttribute("width", String(width));
    });
    if (!input.disabled) this.cursor.setAttribute("transform", `translate(${x(position + 0.5)})`);
  }

  /** A flag over the headings, which hangs to whichever side has the room. */
  private drawLandmark(label: string, at: number): SVGElement {
    const width = textWidth(label) + 24;
    const left = at + width < this.width() ? at - 8 : at + 8 - width;
    const flipped = left < at - 8;
    return svg(
      "g",
      { class: "landmark" },
      svg("rect", { x: left - 16, y: 1, width: width + 24, height: top - 3 }),
      svg("use", { href: "#icon-warning", x: at - 6, y: 2, width: 12, height: 12 }),
      svg("text", { x: at + (flipped ? -10 : 10), y: top - 6, "text-anchor": flipped && "end" }, label),
    );
  }
}

function draw({ trace, step: running }: Scene, scale: (position: number) => number, total: number) {
  const x = (index: number) => scale(trace.start.window.first + index);
  const pitch = x(1) - x(0);
  const column = Math.max(pitch, 1);
  const width = pitch > 3 ? pitch - Math.max(1, pitch / 10) : column;
  const rows = warpRows(trace.start.warps.length, running.warp);
  const rowHeight = (bottom - top - (rows.length === 1 ? 8 : 0)) / rows.length;
  const floor = (row: number) => bottom - (rows.length - 1 - row) * rowHeight;

  const rowOf = trace.start.warps.map((_, warp) => rows.findIndex((row) => row.includes(warp)));
  // Of the bars that fall on one spot, only the tallest can be seen, and painting thousands takes most of a frame.
  const tallest = new Map<string, Map<number, number>>();
  for (const [i, step] of trace.steps.entries()) {
    const share = laneCount(step.lanes) / laneCount(itemAt(trace.start.warps, step.warp).lanes);
    const [style, across] = [barStyle(trace, step), Math.floor(i * Math.min(1, pitch))];
    const [spots, spot] = [tallest.get(style) ?? new Map(), across * rows.length + itemAt(rowOf, step.warp)];
    tallest.set(style, spots.set(spot, Math.max(share, spots.get(spot) ?? 0)));
  }
  const bar = ([spot, share]: [number, number]) => {
    const left = x(0) + Math.floor(spot / rows.length) * column + (column - width) / 2;
    return `M${left} ${floor(spot % rows.length)}h${width}v${-Math.max(2, share * (rowHeight - 1.5))}h${-width}z`;
  };
  const lines = (style: string, from: number, to: number) =>
    svg("path", { class: style, d: rows.map((_, row) => `M${from} ${floor(row) + 0.5}H${to}`).join("") });
  const label = (text: string, y: number, strong = false) =>
    svg("text", { class: classes(strong && "strong"), x: labelWidth - 8, y, "text-anchor": "end" }, text);

  const phases = phasesOf(trace);
  // With room for it, each step is headed by its line.
  const headings =
    pitch > 56
      ? trace.steps.map((step, i) => ({ from: i, to: i + 1, label: `line ${trace.site(step.site).line}` }))
      : shortened(phases, pitch);
  // Rules closer than this would hide the bars.
  const ruled = phases.length * 6 < x(trace.steps.length) - x(0) ? phases.filter((phase) => phase.barrier) : [];
  return [
    label("Active lanes", top - 6),
    rows.map((row, i) => label(numbered("warp", row), floor(i) - rowHeight / 2 + 5, row.includes(running.warp))),
    lines("unloaded", scale(0), x(0)),
    lines("floor", x(0), x(trace.steps.length)),
    lines("unloaded", x(trace.steps.length), scale(total)),
    [...tallest]
      .sort(([a], [b]) => a.length - b.length)
      .map(([style, spots]) => svg("path", { class: `bars ${style}`, d: [...spots].map(bar).join("") })),
    svg("path", { class: "barriers", d: ruled.map(({ to }) => `M${x(to)} ${top - 2}V${bottom}`).join("") }),
    ruled.length * (phases.some(({ label }) => label) ? 76 : 16) < x(trace.steps.length) - x(0) &&
      ruled
        .filter(({ to }, i) => x(to) - x(ruled[i - 1]?.to ?? -Infinity) > 10)
        .map(({ to }) => svg("path", { class: "barriers", "stroke-width": 2, d: `M${x(to) - 2} 4v8m4 0v-8` })),
    headings.map(
      ({ from, to, label }) =>
        label !== undefined &&
        fitsOver(label, (to - from) * pitch) &&
        svg("text", { x: x((from + to) / 2), y: top - 6, "text-anchor": "middle" }, label),
    ),
  ];
}
