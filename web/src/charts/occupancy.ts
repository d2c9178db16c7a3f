// How full a launch keeps the GPU: which SMs have work, and how many warps each could hold at any block size.

import { type Child, classes, svg } from "../dom";
import { range } from "../lists";
import { bytes, figure, percent } from "../profile/figures";
import type { Profiled } from "../profile/launches";
import { residentWarps } from "../profile/occupancy";
import type { Device, Occupancy } from "../profile/types";
import { volume } from "../trace/threads";
import { count, number } from "../words";
import type { Chart } from "./cards";
import { box, label, line, picture } from "./shapes";

const [left, top, bottom] = [26, 24, 200];
const sizes = range(32, 1).map((warps) => 32 * warps);
const smRows = 3;

export function occupancyChart(device: Device, { launch, cost: { occupancy } }: Profiled, width: number): Chart {
  const threads = volume(launch.block);
  const { blocks_per_sm, warps_per_sm, limited_by, registers, shared_bytes, waves, busy_sms } = occupancy;
  const title = `Occupancy: an SM can hold ${warps_per_sm} of its ${device.warps_per_sm} warps`;
  const limits = {
    warps: "it has no room for another block’s warps",
    blocks: "that is the most blocks that it takes",
    registers: `each thread needs about ${registers} registers`,
    shared: `each block needs ${bytes(shared_bytes)} of shared memory`,
  };
  const blocks = volume(launch.grid);
  const spread =
    waves < 1
      ? `${busy_sms} of ${device.sms} SMs ${busy_sms === 1 ? "gets" : "get"} a block`
      : `${count(blocks, "block")} fill all ${device.sms} SMs ${figure(waves) === "1" ? "once" : `${figure(waves)} times`}`;
  const pitch = Math.min(14, width / Math.ceil(device.sms / smRows));
  return {
    title: [title],
    gist: [
      `${count(blocks_per_sm, "block")} of ${count(threads, "thread")} ${blocks_per_sm === 1 ? "fits" : "fit"} at once: ${limits[limited_by]}.`,
    ],
    picture: () =>
      picture(
        `${title}. ${spread}.`,
        width,
        bottom + 50 + smRows * pitch,
        drawCurve(device, occupancy, threads, width),
        label(0, bottom + 42, spread, "start", "ink"),
        range(device.sms).map((sm) =>
          box(
            classes("sm", sm < busy_sms && "busy"),
            Math.floor(sm / smRows) * pitch + 0.5,
            bottom + 50 + (sm % smRows) * pitch,
            pitch - 2.5,
            pitch - 2.5,
            1.5,
          ),
        ),
      ),
    caption: `Registers are an estimate: about ${registers} a thread. The bars keep them and the shared memory as they are.`,
    headings: ["Threads in a block", "Warps on an SM", "Occupancy", "Note"],
    rows: () =>
      [...new Set([...sizes, threads])]
        .sort((a, b) => a - b)
        .map((size) => {
          const warps = size === threads ? warps_per_sm : residentWarps(device, occupancy, size);
          return [
            number(size),
            String(warps),
            percent(warps / device.warps_per_sm),
            size === threads && `This launch: ${spread}`,
          ];
        }),
  };
}

function drawCurve(device: Device, occupancy: Occupancy, threads: number, width: number): Child {
  const pitch = (width - left) / sizes.length;
  const x = (size: number) => left + (size / 32 - 0.5) * pitch;
  const y = (warps: number) => bottom - ((bottom - top) * warps) / device.warps_per_sm;
  const mine = Math.ceil(threads / 32) * 32;
  return [
    [0, 0.5, 1].map((share) => {
      const warps = share * device.warps_per_sm;
      return [line("grid", left, y(warps), width, y(warps)), label(left - 6, y(warps) + 4, String(warps), "end")];
    }),
    sizes.map((size) => {
      const warps = size === mine ? occupancy.warps_per_sm : residentWarps(device, occupancy, size);
      return box(
        classes("column", size === mine && "mine"),
        x(size) - pitch / 2 + 1,
        y(warps),
        pitch - 2,
        bottom - y(warps),
        1,
      );
    }),
    svg("path", { class: "ink", d: `M${x(mine) - 4} ${top - 9}h8l-4 6z` }),
    label(x(mine) + (mine > 512 ? -8 : 8), top - 6, "this launch", mine > 512 ? "end" : "start", "ink strong"),
    [32, 256, 512].map((size) => label(x(size), bottom + 14, String(size), "middle")),
    label(width, bottom + 14, width > 400 ? "1,024 threads a block" : "1,024 threads", "end"),
  ];
}
