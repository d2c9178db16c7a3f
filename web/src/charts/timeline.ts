// The Timeline view: the host's calls and each stream's work on the simulated clock, to zoom into and pick from.

import { button, type Child, fill, h, svg, zoomOf } from "../dom";
import { clamp, groupBy } from "../lists";
import { Axis, foldedAxis } from "../profile/axis";
import { about, time } from "../profile/figures";
import { duration, type Interval, isCall, type Schedule, scheduleOf, titleOf } from "../profile/schedule";
import type { Activity, Timeline } from "../profile/types";
import type { RunContext, RunView } from "../views/view";
import { capital, number } from "../words";
import { describeError, kindNames, remarks, summarize } from "./activities";
import { cardsIn, dataTable, empty, placeLink, preference, tableSwitch } from "./cards";
import { Gantt } from "./gantt";

const charts = new WeakMap<Timeline, TimelineChart>();

export const timelineView: RunView = (context) => {
  const { timeline, active, state } = context.stepper.run;
  if (state === "compile-error" || state === "failed") return empty("The program did not run, so it has no timeline.");
  if (!timeline) return empty(active ? "The timeline comes when the run ends." : "This run made no CUDA calls.");
  const chart = charts.get(timeline) ?? new TimelineChart(timeline);
  charts.set(timeline, chart);
  return chart.draw(context);
};

const pageRows = 100;
/** The shortest stretch to zoom in to, in nanoseconds. */
const leastSight = 200;

/** Holds what the learner has zoomed to and picked, which outlasts each drawing. */
class TimelineChart {
  private readonly schedule: Schedule;
  private readonly folded: Axis;
  private axis: Axis;
  private sight: Interval;
  private selected?: Activity;
  private firstRow = 0;

  constructor(private readonly timeline: Timeline) {
    this.schedule = scheduleOf(timeline);
    this.axis = this.folded = foldedAxis(timeline, this.schedule);
    this.sight = [0, this.axis.length];
  }

  draw(context: RunContext): Child {
    const { omitted, activities } = this.timeline;
    const errors = groupBy(this.schedule.errors, ({ arose }) => [arose.file, arose.line, arose.error].join());
    return h(
      "div",
      { class: "charts" },
      h("div", { class: "headline" }, h("p", {}, summarize(this.timeline, this.schedule)), tableSwitch(context)),
      errors.slice(0, 3).map(([path]) => describeError(context, path)),
      h("section", { class: "chart" }, preference.tables ? this.drawTable(context) : this.drawPicture(context)),
      h(
        "p",
        { class: "foot" },
        "Times are simulated: they come from a model of an H100 and its host, and are not measurements. ",
        "A bar leaves out the delay before its work starts, which the copies’ total and a kernel’s profile include.",
        omitted ? ` These are the first ${number(activities.length)} bars; ${number(omitted)} more are left out.` : "",
      ),
    );
  }

  private look(middle: number, length: number): void {
    const span = clamp(length, Math.min(leastSight, this.axis.length), this.axis.length);
    const left = clamp(middle - span / 2, 0, this.axis.length - span);
    this.sight = [left, left + span];
  }

  /** Keeps one place still: by default the selection, if it is in sight. */
  private zoom(factor: number, at = this.selected && this.axis.placeOf(this.selected.start_ns)): void {
    const [left, right] = this.sight;
    const still = at !== undefined && at >= left && at <= right ? at : (left + right) / 2;
    const span = Math.max(leastSight, (right - left) / factor);
    this.look(still + (((left + right) / 2 - still) * span) / (right - left), span);
  }

  private pan(by: number): void {
    const [left, right] = this.sight;
    this.look((left + right) / 2 + by, right - left);
  }

  private select(activity: Activity | undefined): void {
    if (!activity) return;
    this.selected = activity;
    const [left, right] = this.sight;
    const [from, to] = [this.axis.placeOf(activity.start_ns), this.axis.placeOf(activity.end_ns)];
    if (to < left || from > right) this.look(from, right - left);
  }

  /** Acts on a key, and says whether it means anything. */
  private press(key: string): boolean {
    const { ordered } = this.schedule;
    const at = this.selected ? ordered.indexOf(this.selected) : -1;
    const index = { ArrowLeft: Math.max(0, at - 1), ArrowRight: at + 1, Home: 0, End: ordered.length - 1 }[key];
    const factor = { "+": 2, "=": 2, "-": 0.5 }[key];
    if (index !== undefined) this.select(ordered[index]);
    if (factor) this.zoom(factor);
    return index !== undefined || factor !== undefined;
  }

  private drawPicture(context: RunContext): Child {
    const { width } = cardsIn(context.width, 1);
    const drawing = svg("svg", { class: "drawing", width, "aria-hidden": "true" });
    const name = "Timeline. Left and Right pick a bar; plus and minus zoom.";
    const frame = h(
      "div",
      { class: "gantt", "data-key": "gantt", tabindex: 0, role: "application", "aria-label": name },
      drawing,
    );
    const details = h("p", { class: "details", "aria-live": "polite" });
    const layOut = () => new Gantt(this.timeline, this.schedule, this.axis, this.sight, width);
    let gantt = layOut();
    let told: Activity | undefined | null = null;
    const paint = () => {
      drawing.setAttribute("height", String(gantt.height));
      fill(drawing, gantt.draw(this.selected));
      if (told !== this.selected) fill(details, this.describeSelection(context));
      told = this.selected;
    };
    const change = (act: () => void) => {
      act();
      gantt = layOut();
      paint();
    };
    this.listen(frame, () => gantt, change);
    paint();
    return [this.drawControls(change), frame, details];
  }

  private listen(frame: HTMLElement, gantt: () => Gantt, change: (act: () => void) => void): void {
    const pointOf = ({ clientX, clientY }: MouseEvent): [number, number] => {
      const { left, top } = frame.getBoundingClientRect();
      return [(clientX - left) / zoomOf(frame), (clientY - top) / zoomOf(frame)];
    };
    let drag: { x: number; moved: boolean } | undefined;
    frame.addEventListener("pointerdown", (event) => {
      frame.setPointerCapture(event.pointerId);
      drag = { x: event.clientX, moved: false };
    });
    frame.addEventListener("pointermove", (event) => {
      const under = gantt().activityAt(...pointOf(event));
      frame.title = under ? `${titleOf(under)}: ${about(duration(under))}` : "";
      if (!drag || !event.buttons || (!drag.moved && Math.abs(event.clientX - drag.x) < 4)) return;
      const pixels = (drag.x - event.clientX) / zoomOf(frame);
      drag = { x: event.clientX, moved: true };
      change(() => this.pan(pixels * gantt().scale));
    });
    frame.addEventListener("pointerup", (event) => {
      if (drag && !drag.moved) change(() => this.select(gantt().activityAt(...pointOf(event))));
      drag = undefined;
    });
    frame.addEventListener("dblclick", (event) => change(() => this.zoom(4, gantt().placeAt(pointOf(event)[0]))));
    // A pinch on a touchpad arrives as the wheel with Ctrl.
    frame.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey && Math.abs(event.deltaX) <= Math.abs(event.deltaY)) return;
      event.preventDefault();
      change(() => {
        this.pan(event.deltaX * gantt().scale);
        if (event.ctrlKey || event.metaKey) this.zoom(2 ** (-event.deltaY / 150), gantt().placeAt(pointOf(event)[0]));
      });
    });
    frame.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey)
        change(() => this.press(event.key) && event.preventDefault());
    });
  }

  private drawControls(change: (act: () => void) => void): HTMLElement {
    const control = (name: string, act: () => void) => button({ "data-key": name }, () => change(act), name);
    const half = () => (this.sight[1] - this.sight[0]) / 2;
    const showAll = () => this.look(0, this.axis.length);
    const folding = h("input", { type: "checkbox", "data-key": "fold", checked: this.axis === this.folded });
    folding.addEventListener("change", () => {
      this.axis = folding.checked ? this.folded : new Axis(this.schedule.end);
      change(showAll);
    });
    return h(
      "div",
      { class: "buttons" },
      control("Zoom in", () => this.zoom(2)),
      control("Zoom out", () => this.zoom(0.5)),
      control("Earlier", () => this.pan(-half())),
      control("Later", () => this.pan(half())),
      control("Show all", showAll),
      this.folded.pieces.some(({ folded }) => folded) &&
        h("label", { class: "option" }, folding, "Fold the GPU’s idle time"),
    );
  }

  private describeSelection(context: RunContext): Child {
    const { selected } = this;
    if (!selected)
      return h("span", { class: "muted" }, "Pick a bar to see what it is. Hatching is the host waiting for the GPU.");
    const { launch, stream = 0 } = selected;
    const open = (view: string) => () => {
      context.stepper.open(launch ?? 0, 0);
      context.showView?.(view);
    };
    return [
      h("span", { class: "strong code" }, titleOf(selected)),
      isCall(selected) ? "" : `, a ${kindNames[selected.kind]} in ${this.timeline.streams[stream]},`,
      ` starts at ${about(selected.start_ns)}`,
      selected.unfinished ? ". " : ` and takes ${about(duration(selected))}. `,
      remarks(context, selected).map((remark) => `${capital(remark)}. `),
      placeLink(context, selected),
      launch !== undefined &&
        context.showView && [
          button({ class: "link" }, open("Profile"), "Its profile"),
          button({ class: "link" }, open("Warps"), "Its steps"),
        ],
    ];
  }

  private drawTable(context: RunContext): Child {
    const { ordered } = this.schedule;
    const shown = ordered.slice(this.firstRow, this.firstRow + pageRows);
    const turn = (name: string, to: number) => {
      const exists = to >= 0 && to < ordered.length;
      const act = () => {
        if (exists) this.firstRow = to;
        context.redraw();
      };
      return button({ "data-key": name, "aria-disabled": String(!exists) }, act, name);
    };
    const rows = shown.map((activity) => [
      titleOf(activity),
      kindNames[activity.kind],
      this.timeline.streams[activity.stream ?? -1] ?? "host",
      `${(activity.start_ns / 1000).toLocaleString("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 })} µs`,
      activity.unfinished ? "" : time(duration(activity)),
      placeLink(context, activity),
      remarks(context, activity).join("; "),
    ]);
    return [
      ordered.length > pageRows &&
        h(
          "div",
          { class: "buttons" },
          turn("Earlier", this.firstRow - pageRows),
          turn("Later", this.firstRow + pageRows),
          `${number(this.firstRow + 1)} to ${number(this.firstRow + shown.length)} of ${number(ordered.length)}`,
        ),
      dataTable(
        "Calls, copies and kernels",
        ["What", "Kind", "Where", "Starts at about", "Takes about", "Source", "Notes"],
        rows,
      ),
    ];
  }
}
