// A race: its two threads, and both of its legal orders with what comes of each.

import type { Race, Replay } from "../ask/races";
import type { Stepper } from "../ask/stepper";
import { button, type Child, classes, h, icon, phrase } from "../dom";
import { difference, type Piece, printedBy } from "../run/difference";
import type { Job } from "../run/job";
import type { Conflict, RaceAccess } from "../run/types";
import {
  cellOf,
  leader,
  opening,
  orderStory,
  orderTitle,
  type Turn,
  telling,
  turnsOf,
  valueText,
  verbs,
  who,
  workedOut,
} from "../trace/race";
import { warpOf, warpSize } from "../trace/threads";
import { capital, count, fitValue, number, plain, say, shorten, strong } from "../words";
import { explanationLink } from "./results";
import type { RunContext } from "./view";

export function raceView(context: RunContext): Child {
  const { stepper } = context;
  const finding = stepper.races.all[stepper.races.chosen];
  if (!finding) return undefined;
  const [a, b] = stepper.races.ordersOf(finding.race);
  return h(
    "div",
    { class: "race" },
    drawAccount(finding, [a, b], context),
    drawOrder(a, b, stepper),
    drawOrder(b, a, stepper),
  );
}

function drawAccount(finding: Race, orders: [Replay, Replay], context: RunContext): HTMLElement {
  const { race, kind, help, count: times } = finding;
  const [first, second] = leader(race) === 0 ? race.accesses : ([race.accesses[1], race.accesses[0]] as const);
  const threads = first.who.startsWith("thread ");
  const title = threads
    ? "Two threads race for one cell"
    : kind === "race"
      ? "Two streams race for one cell"
      : "The host races the GPU";
  const side = (access: RaceAccess, object: Child) => [
    h("span", { class: "strong" }, opening(who(race, access))),
    threads && whereabouts(race, access),
    ` ${verbs[access.op]} `,
    object,
    access.line
      ? [
          " on ",
          button(
            { class: "link", "data-key": `line-${access === first}` },
            () => context.showPlace?.(access),
            `line ${access.line}`,
          ),
        ]
      : "",
    ". ",
  ];
  return h(
    "section",
    { class: "card account", "aria-labelledby": "race-title" },
    h(
      "header",
      {},
      h("h2", { id: "race-title" }, h("span", { class: "bad" }, icon("warning")), " ", title),
      drawPicker(context),
    ),
    h(
      "p",
      {},
      side(first, [phrase([cellOf(race)]), `, in ${race.space} memory,`]),
      side(second, "it"),
      "Nothing decides which comes first, so a GPU may take either order.",
    ),
    h(
      "p",
      { class: "muted", role: "status" },
      times !== undefined && `The run met this race ${number(times)} times. `,
      conclusion(orders),
    ),
    help && h("p", { class: "fix" }, h("span", { class: "strong" }, "The fix: "), `${help}.`),
    h(
      "div",
      { class: "buttons" },
      explanationLink(kind, kind === "race" ? "What is a race?" : "Why must the host wait?", "button"),
      orders.some(({ job }) => job && isCutOff(job)) &&
        button({ "data-key": "retry" }, () => retry(race, context), "Try the orders again"),
    ),
  );
}

function retry(race: Conflict, { stepper, redraw }: RunContext): void {
  stepper.races.forget(race);
  redraw();
}

function whereabouts({ accesses: [a, b] }: Conflict, { thread }: RaceAccess): string {
  if (!thread || a.thread?.block !== b.thread?.block) return "";
  const lane =
    warpOf(a.thread?.thread ?? 0) === warpOf(b.thread?.thread ?? 0) ? `lane ${thread.thread % warpSize} of ` : "";
  return ` (${lane}warp ${warpOf(thread.thread)})`;
}

function drawPicker({ stepper: { races }, redraw }: RunContext): Child {
  if (races.all.length < 2) return undefined;
  const options = races.all.map(({ race }, i) =>
    h("option", { selected: i === races.chosen }, `${i + 1} of ${races.all.length}: ${race.cell}`),
  );
  const picker = h("select", { "aria-label": "Race to show", "data-key": "race" }, options);
  picker.addEventListener("change", () => {
    races.chosen = picker.selectedIndex;
    redraw();
  });
  return picker;
}

const isCutOff = ({ state }: Job) => state === "stopped" || state === "failed";

/** What the two replays show, taken together. */
function conclusion([{ job: a, order }, { job: b }]: [Replay, Replay]): string {
  if (!a || !b) return `These orders are not replayed: ${order.race.unforceable}.`;
  if (a.active || b.active) return "Running the program in both orders…";
  if (isCutOff(a) || isCutOff(b)) return (a.failure ?? b.failure)?.message ?? "The replays were stopped.";
  if (!a.replay?.forced || !b.replay?.forced) {
    return (
      "These orders could not be replayed. While either thread was held just before its access, the other did not come to " +
      "its own, or made it inside a library function."
    );
  }
  if (printedBy(a) !== printedBy(b) || a.exitCode !== b.exitCode)
    return "The whole program was run in both orders, alike but for the swap of these two instructions, and its results differ.";
  return "The whole program was run in both orders, and prints the same. Other input, or another pair of threads, may not be so lucky.";
}

function drawOrder(replay: Replay, other: Replay, stepper: Stepper): HTMLElement {
  const { name, order, job } = replay;
  const turns = turnsOf(replay);
  const shown = stepper.replay === replay;
  const story = orderStory(order.race, turns);
  const step = () => {
    const { thread, file = "", line = 0 } = telling(turns).access;
    if (thread)
      stepper.visit(
        thread,
        { file, line, kind: "forced" },
        { label: `order ${name}`, story: say`${strong(`Order ${name}.`)} ${story}` },
        replay,
      );
  };
  const forced = job?.replay?.forced;
  return h(
    "section",
    {
      class: classes("card order", shown && "shown", !forced && "unrun"),
      "aria-label": `Order ${name}`,
      "aria-busy": String(job?.active === true),
    },
    h(
      "header",
      {},
      h("h2", {}, `Order ${name}`),
      h("p", { class: "muted" }, orderTitle(turns), shown && " (shown now)"),
      forced && button({ "data-key": `replay-${name}` }, step, icon("play"), `Replay order ${name}`),
    ),
    h(
      "div",
      { class: classes("sequence", order.race.space), role: "img", "aria-label": plain(story) },
      drawSequence(order.race, turns),
    ),
    forced && h("div", { class: "outcome" }, drawArithmetic(replay), drawOutcome(job, other.job)),
  );
}

/** Where the two turns stand along the time line, in percent. */
const [early, late] = [27, 73];

function drawSequence(race: Conflict, turns: [Turn, Turn]): Child {
  const rows = turns.map((turn, i) => {
    const { access, made, onTop } = turn;
    const stale = i === 0 && access.op === "read";
    const value = made && fitValue(valueText(access.op === "read" ? made.found : made.left), 12);
    return [
      h("span", { class: "who" }, opening(turn.who)),
      h(
        "div",
        { class: classes("track", onTop ? "above" : "below"), style: `--at: ${i === 0 ? early : late}%` },
        h("i", { class: access.op === "read" ? "fetches" : "stores" }),
        h(
          "span",
          { class: classes("deed", stale && "stale") },
          access.line ? h("span", { class: "muted" }, `Line ${access.line} `) : "",
          access.op === "atomic" && value ? "updates to" : verbs[access.op],
          value && [" ", h("b", {}, value)],
          stale && value && h("span", { class: "bad spare" }, ", too early"),
        ),
        onTop && h("span", { class: "time muted" }, "time"),
      ),
    ];
  });
  const [above, below] = turns[0].onTop ? rows : rows.toReversed();
  return [
    above,
    h("span", { class: "who code" }, race.cell),
    h("div", { class: "history" }, drawHistory(turns)),
    below,
  ];
}

/** The cell's value over time: a stretch for what it held, and one after each write. */
function drawHistory(turns: [Turn, Turn]): Child {
  const found = turns[0].made?.found;
  const stretches = [
    { from: 0, label: found === "" ? "never written" : "old", value: found || undefined },
    ...turns.flatMap(({ access, made }, i) =>
      access.op === "read" ? [] : [{ from: i === 0 ? early : late, label: "new", value: made?.left }],
    ),
  ];
  return stretches.map(({ from, label, value }, i) =>
    h(
      "span",
      { class: classes(i === 0 && "old"), style: `width: ${(stretches[i + 1]?.from ?? 100) - from}%`, title: value },
      h("span", { class: "muted" }, label),
      value && h("b", {}, value),
    ),
  );
}

const endings: Partial<Record<Job["state"], string>> = {
  crashed: "the program crashes",
  limit: "the run reaches a limit",
};

/** A line of output, with what the other run's lacks picked out. */
export const drawPieces = (pieces: Piece[]): Child =>
  pieces.length > 0 ? pieces.map(({ text, differs }) => (differs ? h("mark", {}, text) : text)) : "(no such line)";

function drawArithmetic(replay: Replay): Child {
  const { terms = [], results = [] } = workedOut(replay).at(-1) ?? {};
  const { cell, space } = replay.order.race;
  const [result] = results;
  if (terms.length < 2 || !result || terms.some(({ text }) => text.includes("["))) return undefined;
  return [
    h("p", { class: "muted" }, `${opening(telling(turnsOf(replay)).who)} works out`),
    h(
      "p",
      { class: "code sum" },
      terms.map(({ text, name }) => [h("span", { class: name === cell && `strong ${space}` }, shorten(text, 24)), " "]),
      `→ ${shorten(result.text, 24)}`,
    ),
  ];
}

function drawOutcome(job: Job, other: Job | undefined): Child {
  if (!other?.replay?.forced) return undefined;
  const printed = printedBy(job);
  const { count: differing, lines } = difference(printed, printedBy(other), 2);
  const ending = job.exitCode !== other.exitCode && (endings[job.state] ?? `the exit code is ${job.exitCode}`);
  const heading =
    differing > 0 ? "The program prints" : printed ? "The output is the same in both." : "The program prints nothing.";
  return [
    h("p", { class: "muted" }, heading),
    lines.map((pieces) => h("p", { class: "code" }, drawPieces(pieces))),
    differing > lines.length &&
      h("p", { class: "muted" }, `and ${count(differing - lines.length, "more line")} like these`),
    ending && h("p", { class: "strong" }, `${capital(ending)}.`),
  ];
}
