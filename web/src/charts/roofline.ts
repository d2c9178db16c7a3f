// The roofline: a kernel's arithmetic for each byte of DRAM, against the most that the GPU could do with that.

import { type Child, svg } from "../dom";
import { clamp, range, sum } from "../lists";
import { bytes, figure, rate, rough } from "../profile/figures";
import { total } from "../profile/launches";
import type { Device, Flow, LaunchProfile } from "../profile/types";
import { number } from "../words";
import type { Chart } from "./cards";
import { box, label, line, picture } from "./shapes";

const [left, top, bottom, height] = [62, 20, 164, 200];

interface Point {
  flops: number;
  moved: number;
  /** Operations for each byte, which is endless if no byte moves, and for each nanosecond. */
  intensity: number;
  speed: number;
}

function pointOf({ counters, traffic, estimated_ns }: LaunchProfile): Point {
  const flops = total(counters, "flops_32", "flops_64", "tensor_flops");
  const moved = (traffic.dram?.read ?? 0) + (traffic.dram?.written ?? 0);
  return { flops, moved, intensity: flops / moved, speed: flops / estimated_ns };
}

/** The peak of the units that have most to do. */
function peakOf(device: Device, { counters }: LaunchProfile): { name: string; peak: number } {
  const units = [
    { name: "float", peak: device.flops_32, flops: total(counters, "flops_32") },
    { name: "double", peak: device.flops_64, flops: total(counters, "flops_64") },
    { name: "tensor core", peak: device.tensor_flops, flops: total(counters, "tensor_flops") },
  ];
  return units.reduce((a, b) => (b.flops / b.peak > a.flops / a.peak ? b : a));
}

export function rooflineChart(
  device: Device,
  cost: LaunchProfile,
  before: LaunchProfile | undefined,
  width: number,
): Chart {
  const now = pointOf(cost);
  if (now.flops === 0) return bandwidthChart(device, cost, width);
  const { name, peak } = peakOf(device, cost);
  const previous = [before && pointOf(before)].find((point) => point?.flops);
  const ridge = peak / device.dram_speed;
  const roof = Math.min(peak, now.intensity * device.dram_speed);
  const title = `Roofline: under the roof of ${now.intensity < ridge ? "memory" : "arithmetic"}`;
  const does = now.moved
    ? `It does about ${rough(now.intensity)} operations for each byte of DRAM`
    : "It moves nothing to or from DRAM";
  const row = (run: string, { flops, moved, intensity, speed }: Point) => [
    run,
    number(flops),
    `about ${bytes(moved)}`,
    moved ? `about ${rough(intensity)}` : "",
    `about ${rate(speed, "FLOP")}`,
  ];
  return {
    title: [title],
    gist: [
      `${does}, which allows ${rate(roof, "FLOP")}. It reaches about ${rough((100 * now.speed) / roof)}% of that.`,
    ],
    picture: () => picture(title, width, height, drawRoofline(device, name, peak, now, previous, width)),
    headings: ["Run", "Operations", "DRAM traffic", "For each byte", "Speed"],
    rows: () => [row("This run", now), ...(previous ? [row("Previous run", previous)] : [])],
  };
}

function drawRoofline(
  { dram_speed }: Device,
  name: string,
  peak: number,
  now: Point,
  previous: Point | undefined,
  width: number,
): Child {
  const points = previous ? [now, previous] : [now];
  const power = Math.log10;
  const intensities = points.map(({ intensity }) => power(intensity)).filter(Number.isFinite);
  const [x0, x1] = [
    Math.floor(Math.min(-1, ...intensities) - 0.2),
    Math.ceil(Math.max(power(peak / dram_speed) + 1, ...intensities)),
  ];
  const [y0, y1] = [
    Math.floor(Math.min(x0 + power(dram_speed), ...points.map(({ speed }) => power(speed) - 0.3))),
    power(peak),
  ];
  const x = (at: number) => left + ((width - 12 - left) * (clamp(at, x0, x1) - x0)) / (x1 - x0);
  const y = (at: number) => bottom - ((bottom - top) * (at - y0)) / (y1 - y0);
  const ticks = (from: number, to: number, most: number) =>
    range(Math.floor(to) - from + 1, from).filter((_, i) => i % Math.ceil((to - from + 1) / most) === 0);
  const [start, ridge] = [[x(x0), y(x0 + power(dram_speed))] as const, x(power(peak / dram_speed))];
  const slope = (Math.atan2(top - start[1], ridge - start[0]) * 180) / Math.PI;
  const mark = (point: Point, text: string, style: string, below: boolean) => {
    const [cx, cy] = [x(power(point.intensity)), y(power(point.speed))];
    const toLeft = cx > width - 100;
    return [
      svg("circle", { class: `point ${style}`, cx, cy, r: 5 }),
      label(cx + (toLeft ? -10 : 10), cy + (below ? 14 : 3), text, toLeft ? "end" : "start", style && "ink strong"),
    ];
  };
  const slower = previous !== undefined && previous.speed > now.speed;
  return [
    ticks(y0, y1, 6).map((at) => [
      line("grid", left, y(at), width - 12, y(at)),
      label(left - 6, y(at) + 4, flopsLabel(at), "end"),
    ]),
    ticks(x0, x1, width / 70).map((at) => [
      line("grid", x(at), top, x(at), bottom),
      label(x(at), bottom + 17, figure(10 ** at), "middle"),
    ]),
    label(0, 10, "FLOP/s"),
    label(width, height - 2, "operations for each byte of DRAM", "end"),
    svg("path", { class: "roof", d: `M${start.join(" ")}L${ridge} ${top}H${width - 12}` }),
    label(width - 12, top - 6, `${name} peak, ${rate(peak, "FLOP")}`, "end"),
    svg(
      "g",
      { transform: `translate(${start.join(" ")}) rotate(${slope})` },
      label(8, -6, `DRAM, ${rate(dram_speed, "B")}`),
    ),
    previous && mark(previous, "previous run", "", !slower),
    mark(now, "this run", "mine", slower || !previous),
  ];
}

/** Words 10 to a power of GFLOP/s: "100 M", "1 T". */
function flopsLabel(power: number): string {
  const prefix = clamp(Math.floor(power / 3), -3, 2);
  return `${figure(10 ** (power - 3 * prefix))} ${["", "k", "M", "G", "T", "P"][prefix + 3]}`;
}

/** With no arithmetic to plot, only the roofs of memory are left. */
function bandwidthChart(device: Device, { traffic, estimated_ns }: LaunchProfile, width: number): Chart {
  const level = (name: string, peak: number, ...flows: (Flow | undefined)[]) => {
    const moved = sum(flows.map((flow) => (flow ? flow.read + flow.written : 0)));
    return { name, peak, moved, speed: moved / estimated_ns };
  };
  const levels = [
    level("DRAM", device.dram_speed, traffic.dram),
    level("L2 cache", device.l2_speed, traffic.l2),
    level("L1 and shared", device.l1_speed, traffic.global, traffic.local, traffic.texture, traffic.shared),
  ];
  const title = "Roofline: only the roofs of memory apply";
  return {
    title: [title],
    gist: ["It does no floating-point arithmetic. This is how near it comes to each level’s peak."],
    picture: () =>
      picture(
        title,
        width,
        levels.length * 52,
        levels.map(({ name, peak, speed }, i) => [
          label(0, 52 * i + 22, `${name}, ${speed > 0 ? `about ${rate(speed, "B")}` : "no traffic"}`, "start", "ink"),
          label(width, 52 * i + 22, `peak ${rate(peak, "B")}`, "end"),
          box("track", 0.5, 52 * i + 29.5, width - 1, 16, 3),
          speed > 0 &&
            box("estimate bound", 0.5, 52 * i + 29.5, Math.max(2, (width - 1) * Math.min(1, speed / peak)), 16, 3),
        ]),
      ),
    headings: ["Level", "Traffic", "Speed", "Peak"],
    rows: () =>
      levels.map(({ name, peak, moved, speed }) => [
        name,
        `about ${bytes(moved)}`,
        `about ${rate(speed, "B")}`,
        rate(peak, "B"),
      ]),
  };
}
