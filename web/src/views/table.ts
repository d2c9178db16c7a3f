// The Table view: all that the Warps view draws, as text, with a row for each thread.

import { type Child, classes, h, phrase } from "../dom";
import { type Touch, touchesOf, touchName } from "../trace/memory";
import { idleReason } from "../trace/narrate";
import { hasOutcome, type Scene } from "../trace/scene";
import { hasLane, lanesOf, laneValue, threadOf } from "../trace/threads";
import type { Written } from "../trace/variables";
import type { View } from "./view";

export const tableView: View = (scene) => {
  const { step, site, lanes } = scene;
  const columns = columnsOf(scene).filter(([, cell]) => lanes.some(cell));
  return h(
    "table",
    { class: "by-thread", "aria-label": `Warp ${step.warp} on line ${site.line}` },
    h(
      "tr",
      {},
      ["Thread", ...columns.map(([title]) => title)].map((title) => h("th", { scope: "col" }, title)),
    ),
    lanes.map((lane) =>
      h(
        "tr",
        { class: classes(lane === scene.lane && "pointed") },
        h("th", { scope: "row" }, String(threadOf(step.warp, lane))),
        columns.map(([, cell]) => h("td", {}, cell(lane))),
      ),
    ),
  );
};

function columnsOf(scene: Scene): [string, (lane: number) => Child][] {
  const { trace, step, assigned, passed } = scene;
  const touches = touchesOf(trace, step.accesses, scene.misreads);
  const list = (items: string[]) => items.length > 0 && h("span", { class: "code" }, items.join(", "));
  const moved = (lane: number, reads: boolean) =>
    list(touches.filter((touch) => touch.lane === lane && (touch.access.op === "read") === reads).map(describe));
  const values = (variables: Written[], lane: number) =>
    list(
      variables.filter(({ written }) => hasLane(written, lane)).map(({ name, after }) => `${name} = ${after[lane]}`),
    );
  const received = (lane: number) =>
    (step.shuffles ?? [])
      .filter(({ lanes }) => hasLane(lanes, lane))
      .map(
        ({ lanes, from, values }) =>
          `${laneValue(lanes, values, lane) ?? "a word"} from lane ${from[lanesOf(lanes).indexOf(lane)]}`,
      );
  const state = (lane: number) => {
    const idle = step.idle?.find(({ lanes }) => hasLane(lanes, lane));
    return idle ? ["Sits out: ", phrase(idleReason(trace, idle))] : "Active";
  };
  return [
    ["Lane", String],
    ["State", state],
    ["Reads", (lane) => moved(lane, true)],
    ["Receives", (lane) => list(received(lane))],
    ["Writes", (lane) => moved(lane, false)],
    ["Sets", (lane) => values(assigned, lane)],
    ["Passes", (lane) => values(passed, lane)],
    ["Test", (lane) => hasOutcome(scene) && hasLane(step.lanes, lane) && String(hasLane(step.taken, lane))],
    ["Prints", (lane) => list([laneValue(step.lanes, step.printed, lane) ?? ""].filter(Boolean))],
  ];
}

function describe(touch: Touch): string {
  const { faulty, value, before, allocation } = touch;
  const cell = `${allocation ? `${allocation.space} ` : ""}${touchName(touch)}`;
  if (touch.misread) return `${cell} (never written)`;
  return faulty ? `${cell} (illegal)` : `${cell} = ${value}${before ? ` (was ${before})` : ""}`;
}
