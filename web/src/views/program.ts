// The Program view: the host and the device side by side, after each line of the host's.

import { empty, preference, tableSwitch } from "../charts/cards";
import { label, picture } from "../charts/shapes";
import { button, type Child, classes, h, icon, svg } from "../dom";
import { rulerFor } from "../layout/strips";
import { clamp, groupBy, itemAt } from "../lists";
import { bytes } from "../profile/figures";
import type { Dim3, Launch } from "../run/types";
import { indexStep, mainStep } from "../story/block";
import { bufferAt, type Held, type HostState, type Pair, pairsOf } from "../story/state";
import type { Tour } from "../story/tour";
import type { Copy, HostVariable } from "../story/types";
import { isAskable } from "../story/variable";
import { sceneAt } from "../trace/scene";
import { rank, volume, warpSize } from "../trace/threads";
import { count, shorten } from "../words";
import { drawCrossings, drawFarPointer, drawHeading, drawStrip, rowHeight } from "./buffers";
import { drawExplorer } from "./explorer";
import { Fanout, fanHeight } from "./fanout";
import { drawGrid } from "./grid";
import { threadPicker } from "./picker";
import { drawProgramTables } from "./programtables";
import { drawThread } from "./thread";
import type { RunContext, RunView } from "./view";

/** As in program.css. */
const [sidePadding, gapWidth] = [12, 72];
const [mostRows, mostVariables] = [8, 12];

/** The buffer that the learner has asked to see whole. */
const explored = new WeakMap<Tour, number>();

export const programView: RunView = (context) => {
  const { tour, stepper } = context;
  if (!tour)
    return empty(stepper.run.active ? "The whole program is drawn when the run ends." : "No line of the program ran.");
  const { state } = tour;
  const all = pairsOf(tour.story, state.buffers);
  const pairs = mostInvolved(state, all);
  const left = all.length - pairs.length;
  return h(
    "div",
    { class: "charts" },
    preference.tables ? drawProgramTables(tour) : [drawArithmetic(tour), drawSides(context, tour, pairs)],
    (left > 0 || tour.story.more_buffers) &&
      !preference.tables &&
      h("p", { class: "foot" }, "There are more arrays than are drawn here."),
    drawChoices(context, tour),
  );
};

/** Of many rows, keeps those that the step has to do with, and then the latest. */
function mostInvolved({ step, launch }: HostState, pairs: Pair[]): Pair[] {
  const ends = [
    ...(step.copies ?? []).flatMap(({ from, to }) => [from, to]),
    ...(launch?.arguments ?? []).map(({ to }) => to),
  ];
  const rank = ({ host, device }: Pair) =>
    Math.max(
      ...[host, device].map((held) =>
        !held ? -1 : held.change || ends.some((end) => end?.buffer === held.index) ? 1 : held.freed ? -1 : 0,
      ),
    );
  const kept = pairs
    .toReversed()
    .sort((a, b) => rank(b) - rank(a))
    .slice(0, mostRows);
  return pairs.filter((pair) => kept.includes(pair));
}

/** How the pointed thread finds its place, and what it does there. */
function drawArithmetic({ trace, thread: pointed, launch }: Tour): Child {
  if (!trace || !launch) return undefined;
  const thread = Math.min(pointed, volume(launch.block) - 1);
  const steps = [...new Set([indexStep(trace, thread), mainStep(trace, thread)])].filter(
    (index) => index !== undefined,
  );
  const [first, ...later] = steps.map((index) => sceneAt(trace, index, thread % warpSize));
  return first && drawThread(first, ...later);
}

function drawSides(context: RunContext, tour: Tour, pairs: Pair[]): HTMLElement {
  const room = context.width - (context.width < 860 ? 8 : 24);
  const stacked = room < 600;
  const hasOwn = tour.story.buffers?.some(({ space }) => space === "host");
  const hasWarpToFit = tour.story.steps.some(({ block }) => block !== undefined) && room > 900;
  const hostOuter = stacked
    ? room
    : Math.max(240, Math.floor((room - gapWidth) * (!hasOwn ? 0.28 : hasWarpToFit ? 0.34 : 0.44)));
  const deviceOuter = stacked ? room : room - gapWidth - hostOuter;
  const rows = (side: keyof Pair) => (stacked ? pairs.filter((pair) => pair[side]) : pairs);
  const crossings = stacked
    ? h(
        "p",
        { class: "between" },
        groupBy(tour.state.step.copies ?? [], (copy) => JSON.stringify(copy)).map(([copy]) => crossingText(tour, copy)),
      )
    : svg(
        "svg",
        { class: "drawing", width: gapWidth, height: pairs.length * rowHeight, "aria-hidden": "true" },
        drawCrossings(tour.state, pairs, gapWidth),
      );
  return h(
    "div",
    { class: classes("sides", stacked && "stacked"), style: `--host-width: ${hostOuter}px` },
    drawHost(context, tour, rows("host"), hostOuter - 2 * sidePadding, stacked),
    crossings,
    drawDevice(context, tour, rows("device"), deviceOuter - 2 * sidePadding, stacked),
  );
}

function crossingText({ story, state }: Tour, { from, to, bytes: moved }: Copy): Child {
  const [source, target] = [from, to].map((end) => bufferAt(story, state, end));
  if (!source || !target || (source.space === "host") === (target.space === "host")) return undefined;
  return h(
    "span",
    { class: `strong ${target.space}` },
    `${source.space === "host" ? "↓" : "↑"} ${bytes(moved)} from ${source.name} to ${target.name}`,
  );
}

const inRow = (row: number, top: number, style: string | undefined, ...children: Child[]) =>
  svg("g", { class: style, transform: `translate(0 ${top + row * rowHeight})` }, children);

function drawHost({ stepper }: RunContext, tour: Tour, pairs: Pair[], width: number, stacked: boolean): HTMLElement {
  const { state } = tour;
  const ruler = rulerFor(
    pairs.flatMap(({ host }) => host ?? []),
    width,
  );
  const drawn = new Set(pairs.flatMap(({ host, device }) => [host?.index, device?.index]));
  const loose = state.variables.filter(({ to }) => !to || !(stacked || drawn.has(to.buffer))).slice(-mostVariables);
  const rows = pairs.map(({ host, device }, row) => {
    const [pointer, taken] = stacked
      ? [undefined, 0]
      : drawFarPointer(state, device, width, gapWidth + 2 * sidePadding - 4);
    return inRow(
      row,
      0,
      host?.space,
      pointer,
      host && [drawHeading(state, host, width - taken, true), drawStrip(state, host, ruler)],
    );
  });
  return h(
    "section",
    { class: "side host-side" },
    h("h2", {}, "Host ", h("span", { class: "muted" }, "the CPU")),
    drawLines(tour, stepper.run.launches),
    loose.length > 0 &&
      h(
        "ul",
        { class: "variables code", "aria-label": "Variables" },
        loose.map((variable) => drawVariable(tour, variable)),
      ),
    pairs.length > 0 && [
      pairs.some(({ host }) => host) && h("h3", { class: "host" }, "Host memory"),
      picture("The host’s memory and pointers. “Show as tables” lists them.", width, pairs.length * rowHeight, rows),
    ],
  );
}

function drawVariable({ state, halt }: Tour, variable: HostVariable): HTMLElement {
  const { name, value } = variable;
  const words = [name, value === "" ? h("span", { class: "muted" }, " unset") : ` = ${shorten(value, 24)}`];
  const asks = { type: "button", "data-variable": name, "data-key": `variable ${name}`, title: `Who set ${name}?` };
  return h(
    "li",
    { class: classes(state.assigned.includes(variable) && "assigned", value === "" && "unset") },
    isAskable(variable) && !halt ? h("button", asks, words) : words,
  );
}

/** The line that the host is at, between its neighbours. A launch's blocks are all part of its line. */
function drawLines(tour: Tour, launches: Launch[]): HTMLElement {
  const { steps } = tour.story;
  const own = [...steps.keys()].filter((i) => itemAt(steps, i).block === undefined);
  const at = own.findLastIndex((i) => i <= tour.position);
  const first = clamp(at - 1, 0, Math.max(0, own.length - 3));
  const items = own.slice(first, first + 3).map((i, n) => {
    const { text, folded, error, launches: made } = itemAt(steps, i);
    const launch = text.includes("<<<") ? launches[made?.[0]?.index ?? -1] : undefined;
    const shape = (extent: Dim3) =>
      rank(extent) === 1 ? extent[0] : `dim3(${extent.slice(0, rank(extent)).join(", ")})`;
    const words = folded
      ? count(folded, "more statement")
      : launch
        ? `${launch.kernel}<<<${shape(launch.grid)}, ${shape(launch.block)}>>>`
        : text;
    const mark = error && first + n <= at ? "warning" : first + n < at ? "tick" : first + n === at ? "play" : "ready";
    const attributes = { "data-key": `host line ${n}`, "aria-current": first + n === at && "step" };
    return h(
      "li",
      {},
      button(
        attributes,
        () => i !== tour.position && tour.seek(i),
        icon(mark),
        h("span", { class: classes(!folded && "code") }, words),
      ),
    );
  });
  return h("ol", { class: "host-lines" }, items);
}

function drawDevice(context: RunContext, tour: Tour, pairs: Pair[], width: number, stacked: boolean): HTMLElement {
  const { state, story, position, launch } = tour;
  const small =
    launch && [state.step, story.steps[position + 1]].some((step) => step?.block !== undefined) ? launch : undefined;
  const threads = small ? volume(small.grid) * volume(small.block) : 0;
  const ruler = rulerFor(
    pairs.flatMap(({ device }) => device ?? []),
    width,
    threads,
  );
  const fan = small && new Fanout(tour, small, ruler);
  const top = fan ? fanHeight : 0;
  const each = (draw: (device: Held, row: number) => Child) =>
    pairs.map(({ device }, row) => device && draw(device, row));
  const drawing = picture(
    "The device’s memory. “Show as tables” lists it.",
    width,
    top + pairs.length * rowHeight,
    fan && each((device, row) => fan.drawWires(device, row)),
    fan?.drawThreads(),
    each((device, row) =>
      inRow(
        row,
        top,
        device.space,
        drawHeading(state, device, width, stacked),
        drawStrip(state, device, ruler, fan?.focusOn(device)),
      ),
    ),
    fan && pairs.some(({ device }) => device) && label(0, top - 6, "Global memory", "start", "global strong haloed"),
  );
  return h(
    "section",
    { class: "side device-side" },
    h("h2", {}, "Device ", h("span", { class: "muted" }, "the GPU")),
    small &&
      h(
        "p",
        {},
        h("span", { class: "strong" }, count(threads, "thread")),
        h("span", { class: "muted" }, ", each showing its threadIdx.x"),
      ),
    launch && !small && state.launch && drawGrid(context, state.launch.index, width),
    !launch &&
      h("p", { class: "muted" }, state.latest ? "No kernel starts on this line." : "No kernel has been launched yet."),
    !fan && pairs.some(({ device }) => device) && h("h3", { class: "global" }, "Global memory"),
    fan && small && state.step.block !== undefined
      ? withPicker(tour, fan.pointed, volume(small.block), drawing)
      : (fan || pairs.length > 0) && drawing,
  );
}

function withPicker(tour: Tour, pointed: number, threads: number, drawing: SVGElement): HTMLElement {
  const point = (thread: number) => tour.point(thread);
  return threadPicker(
    { style: "picker", index: "thread", last: threads - 1, pointed, thread: pointed, point },
    drawing,
  );
}

function drawChoices(context: RunContext, tour: Tour): Child {
  const { state, position } = tour;
  // A whole array is fetched as a step ends, so there is none at a breakpoint within one.
  const live = tour.halt ? [] : state.buffers.filter(({ freed }) => !freed);
  const chosen = live.find(({ index }) => index === explored.get(tour));
  const choice = (buffer: Held) => {
    const act = () => {
      explored.set(tour, buffer === chosen ? -1 : buffer.index);
      context.redraw();
    };
    return button(
      { class: "code", "data-key": `buffer ${buffer.index}`, "aria-pressed": String(buffer === chosen) },
      act,
      shorten(buffer.name, 24),
    );
  };
  const query = chosen && { allocation: chosen.id, launch: state.latest?.index ?? -1, step: position };
  return [
    h(
      "div",
      { class: "headline" },
      h("div", { class: "choices" }, live.length > 0 && h("span", {}, "Look at all of"), live.slice(0, 24).map(choice)),
      tableSwitch(context),
    ),
    chosen && query && drawExplorer(context, chosen, query),
  ];
}
