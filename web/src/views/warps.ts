// The Warps view: the running warp in full, and a line for each of the others.

import { button, type Child, classes, h, icon, phrase } from "../dom";
import { stateIcons } from "../editor/marks";
import { rowLength } from "../layout/matrix";
import { type MemoryRow, strideOf, type VariableRow } from "../layout/rows";
import { layOutWiring, leastPitch, type WiredStrip, type Wiring } from "../layout/wiring";
import { groupBy, itemAt } from "../lists";
import { idleReason, warpStatus } from "../trace/narrate";
import { nearestStep, type Scene, type WarpNow } from "../trace/scene";
import { lanesOf, warpSize } from "../trace/threads";
import { capital, count, number, numbered, say, shorten } from "../words";
import { drawMap } from "./map";
import { threadPicker } from "./picker";
import { drawThread } from "./thread";
import { drawAtomicTurns, drawBarrierQueue } from "./turns";
import type { View, ViewContext } from "./view";
import { drawWiring, fitsUnderLanes, type Remark } from "./wiring";

const [captionWidth, mapWidth] = [176, 104];

export const warpsView: View = (scene, context) => {
  const { trace, step } = scene;
  // Captions go beside the rows, and maps beyond them, as long as a full warp still fits.
  const compact = context.width - 48 - captionWidth < warpSize * (leastPitch + 2);
  const room = compact ? context.width - (context.width < 860 ? 24 : 48) : context.width - 48 - captionWidth;
  const mapped =
    !compact && room - mapWidth >= warpSize * 25 && trace.allocations.some((_, id) => rowLength(trace, id));
  const wiring = layOutWiring(scene, room - (mapped ? mapWidth : 0), compact);

  const remarks = (step.idle ?? []).map((idle): Remark => {
    const lanes = lanesOf(idle.lanes);
    const words = say`${capital(numbered("lane", lanes))} ${lanes.length === 1 ? "sits" : "sit"} out: ${idleReason(trace, idle)}`;
    return { lanes: idle.lanes, words };
  });
  // A picture that scrolls may have the lanes out of sight.
  const inPlace = wiring.width <= room ? remarks.filter((remark) => fitsUnderLanes(wiring, remark)) : [];

  return h(
    "div",
    {
      class: classes(compact && "compact"),
      style: `--captions: ${compact ? 0 : captionWidth}px; --maps: ${mapped ? mapWidth : 0}px`,
    },
    h(
      "div",
      { class: "running-warp" },
      h(
        "div",
        { class: "wiring" },
        lanePicker(scene, context, drawWiring(scene, wiring, inPlace)),
        captions(scene, wiring),
        !compact && quotation(scene, wiring),
        mapped && wiring.wired.map((strip) => mapBeside(scene, wiring, strip)),
      ),
      h(
        "ul",
        { class: "asides" },
        remarks
          .filter((remark) => !inPlace.includes(remark))
          .map(({ words }) => h("li", {}, icon("circle"), h("span", {}, phrase(words)))),
        wiring.omitted > 0 && h("li", { class: "muted" }, `The Table tab has ${count(wiring.omitted, "more row")}.`),
        printed(scene),
        drawAtomicTurns(scene),
        drawBarrierQueue(scene),
      ),
      drawThread(scene),
    ),
    h(
      "div",
      { class: "other-warps" },
      otherWarps(scene).map((same) => drawWarps(scene, context, wiring, same, compact)),
    ),
  );
};

const lanePicker = ({ thread, lane, lanes }: Scene, { point }: ViewContext, picture: Element) =>
  threadPicker({ style: "lanes", index: "lane", last: lanes.length - 1, pointed: lane, thread, point }, picture);

const doings = { ready: "Running", waiting: "Stops at barrier,", done: "Ends at" };

function captions({ warps, step, site }: Scene, wiring: Wiring): Child {
  const caption = (y: number, ...lines: Child[]) =>
    h(
      "div",
      { class: "caption", style: `top: ${y}px` },
      lines.map((line) => h("span", {}, line)),
    );
  const state = step.state === "waiting" && !step.barrier ? "ready" : step.state;
  const doing = [icon(state === "ready" ? "play" : stateIcons[state]), ` ${doings[state]} line ${site.line}`];
  return [
    caption(wiring.laneCaptionY, warpTitle([itemAt(warps, step.warp)]), h("span", { class: "strong" }, doing)),
    wiring.wired.map(({ row, captionY }) => caption(captionY, ...memoryCaption(row))),
    wiring.variables.map(({ row, captionY }) => caption(captionY, variableCaption(row))),
  ];
}

/** With nothing drawn above the lanes, the code that they run stands there. */
function quotation({ site }: Scene, { wired, variables, laneY }: Wiring): Child {
  if ([...wired, ...variables].some(({ top }) => top < laneY)) return undefined;
  return h("p", { class: "quotation code" }, site.kind === "exit" ? "}  // the end of the kernel" : site.text);
}

const participles = { read: "read", write: "written", atomic: "updated" };

function memoryCaption(row: MemoryRow): Child[] {
  const { allocation, name, op, boxes } = row;
  if (row.shuffled)
    return [
      h("span", { class: "strong code" }, name),
      [icon("read"), h("span", { class: "muted" }, ` values of ${count(boxes.length, "lane")}`)],
    ];
  const stride = strideOf(row);
  const space = allocation?.space ?? "bad";
  const illegal = boxes.filter((box) => box.faulty).length;
  const legal = boxes.length - illegal;
  const tally = [
    legal > 0 && `${count(legal, "cell")} ${participles[op]}`,
    illegal > 0 ? `${illegal} illegal` : stride && `${number(stride)} apart`,
  ]
    .filter(Boolean)
    .join(", ");
  const where = allocation ? `${capital(space)}${name.length > 6 ? "" : " memory"}` : "Nowhere:";
  return [
    h("span", { class: `strong ${space}` }, where, " ", h("span", { class: "code" }, name)),
    [h("span", { class: space }, icon(op === "read" ? "read" : "write")), h("span", { class: "muted" }, ` ${tally}`)],
  ];
}

function variableCaption({ name, role }: VariableRow): Child {
  const word = { input: "is", output: "becomes", argument: "is given", outcome: "is" }[role];
  return [
    h("span", { class: "code strong" }, shorten(name, word === "is" ? 19 : 14)),
    h("span", { class: "muted" }, ` ${word}`),
  ];
}

function mapBeside(scene: Scene, { wired }: Wiring, strip: WiredStrip): Child {
  const { row, above, top, height } = strip;
  // Strips on the same side lie too close for full-sized maps.
  const crowded = wired.some((other) => other !== strip && other.above === above);
  const map =
    row.elements &&
    drawMap(
      scene,
      row.id,
      row.boxes.map((box) => box.index),
      [mapWidth - 20, crowded ? 26 : 56],
    );
  if (map) map.style.top = `${Math.max(crowded ? 24 : 40, top + height / 2)}px`;
  return map;
}

/** What the lanes around the pointed one print. */
function printed({ step, lane }: Scene): Child {
  const shown = 4;
  const lines = lanesOf(step.lanes)
    .map((at, n) => ({ at, text: step.printed?.[n] }))
    .filter(({ text }) => text);
  const first =
    Math.floor(
      Math.max(
        0,
        lines.findIndex(({ at }) => at === lane),
      ) / shown,
    ) * shown;
  return [
    lines
      .slice(first, first + shown)
      .map(({ at, text = "" }) =>
        h(
          "li",
          {},
          h("span", { class: "chip" }, String(at)),
          "prints",
          h("span", { class: classes("code", at === lane && "strong") }, shorten(text, 160)),
        ),
      ),
    lines.length > shown &&
      h("li", { class: "muted" }, `${count(lines.length, "lane")} print. Point at another to see its text.`),
  ];
}

/** A few warps get a line each; of more, those that are doing the same share one. */
function otherWarps({ warps, step }: Scene): [WarpNow, ...WarpNow[]][] {
  const others = warps.filter(({ warp }) => warp !== step.warp);
  return groupBy(others, (warp) => (others.length <= 3 ? warp : warpStatus(warp)));
}

function warpTitle(same: WarpNow[]): Child {
  const threads = same.flatMap((warp) => warp.threads);
  return [
    h(
      "span",
      { class: "strong" },
      capital(
        numbered(
          "warp",
          same.map(({ warp }) => warp),
          2,
        ),
      ),
    ),
    " ",
    h("span", { class: "muted" }, same.length === 1 ? numbered("thread", threads) : count(threads.length, "thread")),
  ];
}

function drawWarps(
  scene: Scene,
  { goTo }: ViewContext,
  wiring: Wiring,
  same: [WarpNow, ...WarpNow[]],
  compact: boolean,
): HTMLElement {
  const [first] = same;
  const { pitch, radius } = wiring;
  const index = nearestStep(scene, first.warp);
  const seats = `width: ${first.threads.length * pitch}px; --pitch: ${pitch}px; --r: ${Math.min(11, radius - 1)}px`;
  return button(
    { class: first.state, "data-key": `warp ${first.warp}`, title: `Go to warp ${first.warp}` },
    () => index >= 0 && goTo(index),
    h(
      "span",
      {},
      h("span", {}, warpTitle(same)),
      " ",
      h("small", {}, icon(stateIcons[first.state]), " ", warpStatus(first)),
    ),
    !compact && h("span", { class: "seats", style: seats }),
  );
}
