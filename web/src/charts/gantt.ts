// Draws the stretch of a timeline that is in sight: a row for the host and for each stream.

import { type Child, classes, svg } from "../dom";
import { clamp } from "../lists";
import { type Axis, ticksOf } from "../profile/axis";
import { time } from "../profile/figures";
import { duration, type Interval, intervalOf, isCall, type Schedule, titleOf } from "../profile/schedule";
import type { Activity, Timeline } from "../profile/types";
import { textWidth } from "../words";
import { box, curve, fitted, hatching, label, line } from "./shapes";

const [top, rowHeight, barHeight, tickGap] = [24, 28, 20, 90];

/** Activities too close to tell apart share a bar. */
interface Bar {
  left: number;
  right: number;
  activities: [Activity, ...Activity[]];
}

const tones = {
  call: "",
  kernel: "",
  callback: "host",
  upload: "global",
  download: "host",
  copy: "global",
  fill: "global",
};

export class Gantt {
  /** Where the rows start, after their labels. */
  readonly left: number;
  readonly height: number;
  private readonly bars: Bar[][];

  constructor(
    private readonly timeline: Timeline,
    private readonly schedule: Schedule,
    private readonly axis: Axis,
    private readonly sight: Interval,
    private readonly width: number,
  ) {
    const longest = Math.max(...schedule.rows.map((row) => textWidth(row.label)), textWidth("overlap"));
    this.left = Math.min(1.08 * longest + 14, width / 3, 170);
    this.height = this.rowTop(schedule.rows.length + Number(schedule.overlaps.length > 0)) + 16;
    this.bars = schedule.rows.map(({ activities }) => this.gather(activities));
  }

  /** How much of the axis a pixel covers. */
  get scale(): number {
    return (this.sight[1] - this.sight[0]) / (this.width - 8 - this.left);
  }

  placeAt = (x: number): number => this.sight[0] + (x - this.left) * this.scale;

  /** The activity under a point, or nearly. */
  activityAt(x: number, y: number): Activity | undefined {
    const bars = this.bars[Math.floor((y - top) / rowHeight)] ?? [];
    const within = (slack: number) => bars.findLast(({ left, right }) => x >= left - slack && x <= right + slack);
    const activities = (within(0) ?? within(6))?.activities;
    return activities?.findLast(({ start_ns }) => this.x(start_ns) <= x) ?? activities?.[0];
  }

  draw(selected: Activity | undefined): Child[] {
    const { rows, overlaps } = this.schedule;
    const labels = [...rows.map((row) => row.label), overlaps.length > 0 ? "overlap" : ""];
    return [
      hatching("idle"),
      this.drawTicks(),
      this.drawOverlaps(),
      labels.map((text, row) => label(0, this.middle(row) + 4, fitted(text, this.left - 6), "start", "ink")),
      this.bars.map((bars, row) => bars.map((bar) => this.drawBar(bar, row))),
      this.drawFolds(),
      selected && this.drawSelection(selected),
      this.drawErrors(),
    ];
  }

  private rowTop = (row: number): number => top + row * rowHeight;
  private middle = (row: number): number => this.rowTop(row + 0.5);
  private middleOf = (activity: Activity): number => this.middle(this.schedule.rowOf.get(activity) ?? 0);
  private xOfPlace = (place: number): number => this.left + (place - this.sight[0]) / this.scale;
  private x = (ns: number): number => this.xOfPlace(this.axis.placeOf(ns));
  private inSight = (x: number): boolean => x >= this.left - 0.5 && x <= this.width - 7.5;
  private cut = (x: number): number => clamp(x, this.left, this.width - 8);

  /** The pixels of a stretch of time, if any are in sight. */
  private span([from, to]: Interval): Interval | undefined {
    const [left, right] = [this.x(from), this.x(to)];
    if (right < this.left - 0.5 || left > this.width - 7.5) return undefined;
    return [this.cut(left), Math.max(this.cut(right), this.cut(left) + 2)];
  }

  private gather(activities: Activity[]): Bar[] {
    const bars: Bar[] = [];
    for (const activity of activities) {
      const span = this.span(intervalOf(activity));
      if (!span) continue;
      const [[left, right], last] = [span, bars.at(-1)];
      if (last && right - last.left < 5) {
        last.right = Math.max(last.right, right);
        last.activities.push(activity);
      } else bars.push({ left, right, activities: [activity] });
    }
    return bars;
  }

  private drawBar({ left, right, activities }: Bar, row: number): Child {
    const shown =
      activities.find(({ error }) => error) ?? activities.reduce((a, b) => (duration(b) > duration(a) ? b : a));
    const [width, y] = [right - left, this.middle(row) - barHeight / 2];
    const [title, room] = [titleOf(shown), width - 16];
    // Every call would be cut short to the same "cud…".
    const short = shown.kind === "call" && fitted(title, room) !== title ? title.replace(/^cuda/, "") : title;
    const text = activities.length === 1 && fitted(short, room);
    return svg(
      "g",
      { class: classes("span", shown.kind, shown.error ? "bad" : tones[shown.kind], width < 5 && "thin") },
      box("", left + 0.5, y, width - 1, barHeight, width < 8 ? 0 : 3),
      shown.waits && box("hatched idle", left + 1, y + 0.5, width - 2, barHeight - 1),
      text && label(left + 5, y + 14, text),
    );
  }

  private drawTicks(): Child {
    return ticksOf(this.axis, this.sight, tickGap * this.scale).map(({ place, label: text }) => {
      const x = this.xOfPlace(place);
      return [line("grid", x, 6, x, this.height - 16), label(x + 4, 15, text)];
    });
  }

  private drawFolds(): Child {
    let free = 0;
    return this.axis.pieces.map((piece) => {
      const span = piece.folded && this.span(piece.time);
      if (!span || span[1] - span[0] < 4) return undefined;
      const [x, bottom] = [(span[0] + span[1]) / 2, this.height - 16];
      const zigzag = `M${x - 2} ${this.rowTop(1)}${"l4 4l-4 4".repeat(Math.floor((bottom - this.rowTop(1)) / 8))}`;
      const text = `${time(piece.time[1] - piece.time[0])} folded`;
      const half = textWidth(text) / 2;
      const at = clamp(x, half, this.width - half);
      const fits = at - half >= free;
      if (fits) free = at + half + 8;
      return [
        box("fold", span[0], top, span[1] - span[0], bottom - top),
        svg("path", { class: "break", d: zigzag }),
        fits && label(at, bottom + 13, text, "middle"),
      ];
    });
  }

  private drawOverlaps(): Child {
    const row = this.schedule.rows.length;
    const spans: Interval[] = [];
    for (const overlap of this.schedule.overlaps) {
      const [span, last] = [this.span(overlap), spans.at(-1)];
      if (span && last && span[0] <= last[1]) last[1] = span[1];
      else if (span) spans.push(span);
    }
    return spans.map(([left, right]) => [
      box("overlap-band", left, this.rowTop(1), right - left, this.middle(row) - this.rowTop(1)),
      box("overlap", left, this.middle(row) - 3, right - left, 6, 1),
    ]);
  }

  /** Rings an activity, and wires it to the call that issued it or to the work that it issued. */
  private drawSelection(selected: Activity): Child {
    const { activities } = this.timeline;
    const span = this.span(intervalOf(selected));
    const call = isCall(selected) ? selected : activities[selected.cause ?? -1];
    const work = isCall(selected) ? activities.filter(({ cause }) => activities[cause ?? -1] === call) : [selected];
    const wire = (from: Activity, to: Activity) => {
      const [x1, x2] = [this.x(from.start_ns), this.x(to.start_ns)];
      const d = curve(this.cut(x1) + 1, this.middleOf(from) + 10, this.cut(x2) + 1, this.middleOf(to) - 10);
      return (this.inSight(x1) || this.inSight(x2)) && svg("path", { class: "issues", d });
    };
    return [
      call && work.slice(0, 32).map((each) => wire(call, each)),
      span && box("ring", span[0] - 1.5, this.middleOf(selected) - 12, span[1] - span[0] + 3, 24, 4),
    ];
  }

  /** Marks where each error arose, with a wire to where it surfaced. */
  private drawErrors(): Child {
    const mark = (x: number, y: number) =>
      this.inSight(x) && [
        svg("circle", { class: "halo", cx: x, cy: y, r: 9 }),
        svg("use", { href: "#icon-warning", x: x - 6, y: y - 7, width: 12, height: 12 }),
      ];
    return this.schedule.errors.slice(0, 16).map(({ arose, surfaced = arose }) => {
      const [x1, y1, x2, y2] = [
        this.x(arose.end_ns),
        this.middleOf(arose),
        this.x(surfaced.end_ns),
        this.middleOf(surfaced),
      ];
      const [from, to, below] = [this.cut(x1), this.cut(x2), y1 + 20];
      const d = y1 === y2 ? `M${from} ${y1}C${from} ${below} ${to} ${below} ${to} ${y2}` : `M${from} ${y1}H${to}V${y2}`;
      const travels = surfaced !== arose && (from !== to || this.inSight(x1));
      return svg(
        "g",
        { class: "error-path bad" },
        travels && svg("path", { d }),
        mark(x1, y1),
        travels && mark(x2, y2),
      );
    });
  }
}
