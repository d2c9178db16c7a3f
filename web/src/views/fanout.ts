// A small launch, whole: its threads in their blocks, and the running block's wired to the cells that they use.

import { curve, fitted, label } from "../charts/shapes";
import { type Child, classes, svg } from "../dom";
import { firstThread, type Ruler } from "../layout/strips";
import { clamp, groupBy, range } from "../lists";
import type { Launch } from "../run/types";
import { switchedOff, type Use, usesOf } from "../story/block";
import type { Held } from "../story/state";
import type { Tour } from "../story/tour";
import { indexName, volume } from "../trace/threads";
import { cellHeight, cellTop, type Focus, rowHeight } from "./buffers";

export const fanHeight = 84;
const threadY = 40;
/** More wires than this for one thread would hide the cells. */
const mostWires = 6;

export class Fanout {
  private readonly size: number;
  /** Threads are counted through the whole launch here. */
  private readonly shown: number[];
  private readonly base: number;
  private readonly uses: Use[];
  readonly pointed: number;

  constructor(
    private readonly tour: Tour,
    private readonly launch: Launch,
    private readonly ruler: Ruler,
  ) {
    this.size = volume(launch.block);
    const total = this.size * volume(launch.grid);
    this.base = (tour.state.step.block ?? 0) * this.size;
    this.pointed = Math.min(tour.thread, this.size - 1);
    this.shown = range(
      Math.min(total, ruler.slots),
      firstThread(total, ruler.slots, this.size, this.base + this.pointed),
    );
    this.uses = tour.trace ? usesOf(tour.trace).filter(({ thread }) => this.shown.includes(this.base + thread)) : [];
  }

  private slotOf = (thread: number): number => this.shown.indexOf(this.base + thread);
  private x = (slot: number): number => (slot + 0.5) * this.ruler.pitch;

  /** Scrolls a strip so that the pointed thread's cell is in sight, and under its thread if it can be. */
  focusOn(buffer: Held): Focus | undefined {
    const own = this.uses.filter(({ id }) => id === buffer.id);
    const anchor = own.find(({ thread }) => thread === this.pointed) ?? own[0];
    if (!anchor) return undefined;
    const { slots } = this.ruler;
    const cellsOf = (uses: Use[]) => new Set(uses.map(({ cell }) => cell));
    const fits = buffer.count <= slots && own.every(({ cell }) => cell >= 0 && cell < slots);
    const under = anchor.cell - this.slotOf(anchor.thread);
    return {
      start: fits ? 0 : Math.max(under, Math.min(0, anchor.cell)),
      strong: cellsOf(own.filter(({ thread }) => thread === this.pointed)),
      faulty: cellsOf(own.filter(({ faulty }) => faulty)),
    };
  }

  drawThreads(): Child {
    const { launch, tour, size } = this;
    const { step, blocksDone } = tour.state;
    const radius = Math.min(13, this.ruler.pitch / 2 - 2);
    return groupBy([...this.shown.entries()], ([, thread]) => Math.floor(thread / size)).map((members) => {
      const block = Math.floor(members[0][1] / size);
      const [running, done] = [block === step.block, blocksDone.includes(block)];
      const [left, right] = [
        members[0][0] * this.ruler.pitch + 2,
        (members[0][0] + members.length) * this.ruler.pitch - 2,
      ];
      const name = `block ${indexName(block, launch.grid)}`;
      const part = members.length < size ? `, ${members.length} of its ${size} threads` : "";
      const title = [`${name}${done ? " · done" : ""}${part}`, name].find(
        (text) => fitted(text, right - left + 4) === text,
      );
      return [
        label((left + right) / 2, 12, title ?? String(block), "middle", classes(running && "ink strong")),
        svg("path", { class: classes("bracket", running && "running"), d: `M${left} 24v-6H${right}v6` }),
        members.map(([slot, through]) => {
          const [thread, cx] = [through % size, this.x(slot)];
          const idle = running ? tour.trace && switchedOff(tour.trace, thread) : !done;
          const pointed = running && thread === this.pointed;
          return svg(
            "g",
            {
              class: classes("lane", idle && "idle", done && "done", pointed && "pointed"),
              "data-thread": running && thread,
            },
            pointed && svg("circle", { class: "ring", cx, cy: threadY, r: radius + 1.5 }),
            svg("circle", { cx, cy: threadY, r: pointed ? radius - 1 : radius }),
            svg("text", { x: cx, y: threadY + 4.3 }, String(thread % launch.block[0])),
            running && idle && svg("path", { class: "bracket", d: `M${cx} ${threadY + radius + 2}v10m-6 0h12` }),
          );
        }),
      ];
    });
  }

  /** `row` is the buffer's, under the threads. */
  drawWires(buffer: Held, row: number): Child {
    const start = this.focusOn(buffer)?.start ?? 0;
    const end = fanHeight + row * rowHeight + cellTop;
    const inSight = this.uses.filter(
      ({ id, cell }) => id === buffer.id && cell >= start && cell < start + this.ruler.slots,
    );
    return groupBy(inSight, ({ thread }) => thread).flatMap((own) =>
      own.slice(0, own[0].thread === this.pointed ? undefined : mostWires).map(({ thread, cell, op, faulty }) => {
        const [from, to] = [this.x(this.slotOf(thread)), this.x(clamp(cell - start, 0, this.ruler.slots))];
        const tip =
          op === "read"
            ? svg("circle", { class: "wire-end", cx: to, cy: end - 2, r: 3 })
            : svg("path", { class: "wire-end", d: `M${to - 5} ${end - 8}h10l-5 7.5z` });
        const bend = Math.max(threadY + 14, end - cellTop - cellHeight);
        return svg(
          "g",
          { class: classes("wire", faulty ? "bad" : buffer.space, op, thread === this.pointed ? "pointed" : "faint") },
          svg("path", { d: `M${from} ${threadY + 13}V${bend}${curve(from, bend, to, end - (op === "read" ? 2 : 7))}` }),
          tip,
        );
      }),
    );
  }
}
