// The GPU's memories, with a kernel's traffic between them. Kinds of memory that are the same bytes share a box.

import { type Child, classes, svg } from "../dom";
import { bytes } from "../profile/figures";
import type { Device, Flow, LaunchProfile } from "../profile/types";
import { capital } from "../words";
import type { Chart } from "./cards";
import { box, label, line, picture } from "./shapes";

/** The kinds of memory that a thread can name, in the order of their wires. */
const kinds = [
  ["shared", "shared", "one block", "the block", "on the SM, carved out of L1"],
  ["global", "global", "every thread, and the host by copies", "until it is freed", "DRAM, cached in L2 and L1"],
  ["local", "local", "one thread", "the thread", "DRAM, cached in L2 and L1"],
  ["texture", "global", "every thread, to read", "until it is freed", "DRAM, cached in L2 and L1"],
  ["constant", "constant", "every thread, to read", "the program", "DRAM, cached in L2 and the constant cache"],
] as const;

const height = 318;

export function chipChart(device: Device, cost: LaunchProfile, width: number): Chart {
  const { traffic, occupancy } = cost;
  const title = "The chip’s memories, and this kernel’s traffic";
  const flows = (flow: Flow | undefined, estimated = "") =>
    [flow?.read, flow?.written].map((n) => (n ? estimated + bytes(n) : "none"));
  return {
    title: [title],
    gist: ["Shared memory and L1 are one store. Global, local, texture and constant memory are all DRAM."],
    picture: () => picture(title, width, height, drawChip(device, cost, width)),
    caption: "↑ is read and ↓ is written. Dashed traffic is an estimate, from a model of the caches.",
    headings: ["Memory", "Read", "Written", "Seen by", "Lasts", "Lies"],
    rows: () => [
      ["Registers", "", "", "one thread", "the thread", `on the SM: about ${occupancy.registers} a thread`],
      ...kinds.map(([kind, , ...facts]) => [capital(kind), ...flows(traffic[kind]), ...facts]),
      ["L2 cache", ...flows(traffic.l2, "about "), "every SM", "", `on the chip: ${bytes(device.l2_bytes)}`],
      ["DRAM", ...flows(traffic.dram, "about "), "every SM", "", `beside the chip: ${bytes(device.dram_bytes)}`],
      [
        "Host memory",
        ...flows(traffic.host, "about "),
        "the host, and kernels if pinned",
        "until it is freed",
        "across the PCIe bus",
      ],
    ],
  };
}

function drawChip(device: Device, { traffic, occupancy }: LaunchProfile, width: number): Child {
  const pitch = (width - 12) / kinds.length;
  const edge = (column: number) => 6 + column * pitch;
  const roomy = width > 420;
  const most = Math.max(1, ...Object.values(traffic).map(({ read, written }) => read + written));
  const store = (style: string, from: number, to: number, y: number, tall: number, text: string) =>
    svg(
      "g",
      { class: style },
      box("store", from, y, to - from, tall, 4),
      label((from + to) / 2, y + 17, text, "middle", "ink"),
    );
  const wire = (flow: Flow | undefined, x: number, from: number, to: number, estimated = false) => {
    const moved = flow ? flow.read + flow.written : 0;
    const drawn = line(classes("traffic", !moved && "none", estimated && "estimated"), x, from, x, to);
    drawn.style.strokeWidth = String(moved ? 2 + (roomy ? 8 : 3) * Math.sqrt(moved / most) : 1);
    return drawn;
  };
  const amounts = (flow: Flow | undefined) =>
    [flow?.read ? `↑${bytes(flow.read)}` : "", flow?.written ? `↓${bytes(flow.written)}` : ""].filter(Boolean);
  const link = (flow: Flow | undefined, x: number, from: number, to: number, anchor: "start" | "end" = "start") => [
    wire(flow, x, from, to, true),
    label(
      x + (anchor === "end" ? -10 : 10),
      (from + to) / 2 + 4,
      amounts(flow).length > 0 ? `about ${amounts(flow).join("  ")}` : "",
      anchor,
    ),
  ];
  const dramEnd = edge(4) - 4;
  const homes = kinds.slice(1);
  return [
    box("outline", 0.5, 4.5, width - 1, 158, 8),
    label(8, 20, `One of ${device.sms} SMs. The traffic is that of them all.`),
    store("", edge(0), edge(5), 28, 26, `Threads, with about ${occupancy.registers} registers each`),
    kinds.map(([kind, tone], i) =>
      svg(
        "g",
        { class: tone },
        wire(traffic[kind], edge(i) + (roomy ? 10 : 3), 54, 116),
        label(edge(i) + (roomy ? 20 : 8), 73, kind, "start", traffic[kind] ? `${tone} strong` : ""),
        (traffic[kind] ? amounts(traffic[kind]) : ["unused"]).map((text, n) =>
          label(
            edge(i) + (roomy ? 20 : 8),
            89 + 15 * n,
            roomy ? text : text.replace(/\s/, "").replace("iB", ""),
            "start",
            traffic[kind] && "ink",
          ),
        ),
      ),
    ),
    box("store", edge(0), 116, 4 * pitch - 4, 41, 4),
    store("shared", edge(0), edge(1) - 4, 116, 24, "Shared"),
    label((edge(1) + edge(4)) / 2, 133, "L1 cache", "middle", "ink"),
    label(edge(2), 153, `the same ${bytes(device.l1_bytes)}`, "middle"),
    store("constant", edge(4), edge(5), 116, 41, "Constant"),
    label(edge(4.5), 149, "cache", "middle", "ink"),
    link(traffic.l2, edge(1) + 10, 157, 194),
    wire(undefined, edge(4.5), 157, 194),
    store("", edge(0), edge(5), 194, 26, `L2 cache, ${bytes(device.l2_bytes)}`),
    link(traffic.dram, edge(0) + 10, 220, 258),
    store("", edge(0), dramEnd, 258, 56, `DRAM, ${bytes(device.dram_bytes)}`),
    homes.map(([kind, tone], i) => {
      const share = (dramEnd - edge(0) - 4) / homes.length;
      return store(tone, edge(0) + 4 + i * share, edge(0) + (i + 1) * share, 284, 25, kind);
    }),
    svg("g", { class: "host" }, wire(traffic.host, edge(4.5), 220, 258, true)),
    label(edge(4.5) - 8, 243, "PCIe", "end"),
    store("host", edge(4), edge(5), 258, 56, "Host"),
    (traffic.host ? amounts(traffic.host) : ["unused"]).map((text, n) =>
      label(edge(4.5), 291 + 15 * n, text, "middle"),
    ),
  ];
}
