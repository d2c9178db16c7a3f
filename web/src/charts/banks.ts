// A warp's request to shared memory: its lanes queueing at the banks, with a slider that tries padding.

import { type Child, classes, fill, h, icon, svg } from "../dom";
import { groupBy, itemAt, range } from "../lists";
import { banks, legalTouches, paddedQueues, paddingUnit, type Queues } from "../profile/requests";
import { touchName } from "../trace/memory";
import type { Trace } from "../trace/trace";
import type { Access, Allocation } from "../trace/types";
import { code, codeCharWidth, count, plain, say } from "../words";
import { type Chart, chartBody } from "./cards";
import { accessName, laneDots, laneDotX, lanesText, pieceNote, wireTo } from "./lanedots";
import { box, label, picture } from "./shapes";

const [top, floor, height] = [56, 160, 188];
const mostSpare = 4;

/** The padding that the learner is trying, which holds for all the array's accesses. */
const tried = new WeakMap<Allocation, number>();

export function bankCard(trace: Trace, access: Access, width: number): HTMLElement {
  const allocation = itemAt(trace.allocations, access.allocation);
  const actual = paddedQueues(trace, access, 0);
  const [body, verdict] = [h("div", { class: "body" }), h("p", { role: "status" })];
  const slider = h("input", {
    type: "range",
    min: 0,
    max: mostSpare,
    value: tried.get(allocation) ?? 0,
    "data-key": `padding ${access.site}`,
  });
  const amount = h("span", { class: "strong", "aria-hidden": "true" });
  const paint = () => {
    const spare = slider.valueAsNumber;
    const queues = paddedQueues(trace, access, spare);
    tried.set(allocation, spare);
    fill(body, chartBody(bankChart(trace, access, queues, spare, width)));
    fill(verdict, judge(trace, access, queues, spare));
    fill(amount, String(spare));
  };
  slider.addEventListener("input", paint);
  paint();
  const worthTrying = actual.turns > actual.best || slider.valueAsNumber > 0;
  return h(
    "section",
    { class: "chart", "data-whole": true },
    body,
    worthTrying &&
      h("div", { class: "padding" }, verdict, h("label", { class: "option" }, "Try padding", slider, amount)),
  );
}

function judge(trace: Trace, access: Access, { turns, best }: Queues, spare: number): Child {
  const { name, shape, element } = itemAt(trace.allocations, access.allocation);
  const { cells, rows } = paddingUnit(trace, access.allocation);
  const heading =
    turns > best
      ? h("span", { class: "strong bad" }, icon("warning"), ` ${Math.ceil(turns / best)}-way bank conflict. `)
      : h("span", { class: "strong ok" }, icon("tick"), " No conflict. ");
  if (spare === 0)
    return [heading, rows ? `Rows of ${cells} put a column in the same banks.` : "Cells 128 bytes apart share a bank."];
  const source = (text: string) => h("span", { class: "code" }, text);
  if (!shape || shape.length < 2)
    return [
      heading,
      `That is with ${count(spare, "spare cell")} after every ${cells}: index `,
      source(`i + i / ${cells}${spare > 1 ? ` * ${spare}` : ""}`),
      ".",
    ];
  const extents = [...shape.slice(0, -1), cells + spare].map((extent) => `[${extent}]`);
  return [heading, "That is with ", source(`${element} ${name}${extents.join("")}`), "."];
}

function bankChart(trace: Trace, access: Access, queues: Queues, spare: number, width: number): Chart {
  const { words, turns, best } = queues;
  const touches = legalTouches(trace, access);
  const busy = groupBy(words, ({ bank }) => bank).sort(([a], [b]) => a.bank - b.bank);
  const space = { text: "Shared memory", space: "shared" as const, strong: true };
  const array = code(accessName(trace, access), "shared");
  const verb = turns > best ? "queue at" : touches.length === 1 ? "uses" : "use";
  const title = say`${space}: ${count(touches.length, "lane")} ${verb} ${count(busy.length, "bank")} for ${array}${spare ? ", if padded" : ""}`;
  const shares = words.some((word) => word.touches.length > 1) ? " Lanes that want the same word share a turn." : "";
  const takes = `this ${access.op} takes ${count(turns, "turn")} (${turns === 1 ? "wavefront" : "wavefronts"})`;
  const why =
    turns > best
      ? "A bank serves one 4-byte word at a time"
      : best > 1
        ? "The banks move 128 bytes a turn"
        : "No two words are in one bank";
  const idle = banks - busy.length;
  return {
    title,
    gist: [`${why}, so ${takes}.${shares}`],
    picture: () =>
      picture(
        plain(title),
        width,
        height,
        svg("g", { class: "shared" }, drawQueues(queues, access, width)),
        laneDots(touches, width),
      ),
    caption: `Each stack is one bank’s queue.${idle > 1 ? ` The other ${idle} banks stand idle.` : ""}${pieceNote(access)}`,
    headings: ["Bank", "Words queued", "Lanes", "Cells"],
    rows: () =>
      busy.map((queue) => [
        String(queue[0].bank),
        String(queue.length),
        lanesText(queue.flatMap((word) => word.touches)),
        queue.map((word) => touchName(word.touches[0])).join(", "),
      ]),
  };
}

function drawQueues({ words, turns }: Queues, access: Access, width: number): Child {
  const pitch = width / banks;
  const rise = Math.min(16, (floor - top) / turns);
  const x = (bank: number) => (bank + 0.5) * pitch;
  const y = (turn: number) => floor - (turn + 1) * rise;
  const stacks = groupBy(words, ({ bank }) => bank);
  const tallest = stacks.reduce((a, b) => (b.length > a.length ? b : a));
  const { bank } = tallest[0];
  // A lane is wired to the bank of its first word only.
  const wired = new Set<number>();
  const wires = words.flatMap((word) => {
    const summit = Math.max(...words.filter((other) => other.bank === word.bank).map(({ turn }) => turn));
    const fresh = word.touches.filter(({ lane }) => !wired.has(lane) && wired.add(lane));
    return fresh.map(({ lane }) => wireTo(access, laneDotX(lane, width), x(word.bank), y(summit)));
  });
  const named = stacks.length === 1 && tallest.length > 1 ? [tallest[0], itemAt(tallest, tallest.length - 1)] : [];
  const lone = stacks.length === 1 && x(bank) > 84 && x(bank) < width - 50;
  return [
    wires,
    words.map((word) =>
      box("used", x(word.bank) - pitch / 2 + 1.5, y(word.turn), pitch - 3, Math.max(1.5, rise - 1), 1),
    ),
    range(banks).map((at) =>
      box(
        classes("bank", stacks.some(([word]) => word.bank === at) && "busy"),
        at * pitch + 1.5,
        floor + 2,
        pitch - 3,
        8,
        2,
      ),
    ),
    named.map(({ turn, touches }) => {
      const name = touchName(touches[0]);
      const toLeft = x(bank) > 70 + name.length * codeCharWidth;
      const text = say`turn ${turn + 1} ${code(name, "shared")}`;
      return label(
        x(bank) + (toLeft ? -1 : 1) * (pitch / 2 + 6),
        y(turn) + (turn ? 14 : Math.min(rise - 3, 10)),
        text,
        toLeft ? "end" : "start",
      );
    }),
    label(0, height - 4, "bank 0"),
    lone && label(x(bank), height - 4, `bank ${bank}`, "middle", "shared strong"),
    label(width, height - 4, String(banks - 1), "end"),
  ];
}
