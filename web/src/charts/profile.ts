// The Profile view: what a launch cost, why, and whether that is better than in the previous run.

import { button, type Child, h, icon } from "../dom";
import { costLabels } from "../editor/costs";
import { groupBy, itemAt } from "../lists";
import { unlessSame } from "../patch";
import { about } from "../profile/figures";
import { counterpart, type Profiled, profiled } from "../profile/launches";
import { costedAccesses, costedLines, legalTouches, wasteOf } from "../profile/requests";
import type { Profile } from "../profile/types";
import type { Scene } from "../trace/scene";
import type { RunContext, RunView } from "../views/view";
import { number, shorten } from "../words";
import { bankCard } from "./banks";
import { boundsChart } from "./bounds";
import { cardGrid, cardsIn, chartCard, dataTable, empty, folding, placeLink, preference, tableSwitch } from "./cards";
import { chipChart } from "./chip";
import { occupancyChart } from "./occupancy";
import { rooflineChart } from "./roofline";
import { sectorChart } from "./sectors";
import { versusCards } from "./versus";

const [mostLines, mostRequests] = [12, 4];

export const profileView: RunView = (context) => {
  const { stepper, scene, previous } = context;
  const { run } = stepper;
  const now = profiled(run, stepper.launch);
  if (!run.profile || !now) {
    const ran = run.ranOnlyLibraries ? "Only a library’s kernels ran" : "No kernel ran";
    const why = run.active ? "The profile comes when the run ends." : `${ran}, so there is nothing to profile.`;
    return h("div", { class: "charts" }, empty(why), scene && drawRequests(context, scene));
  }
  const { profile } = run;
  const before = previous && counterpart(run, now.index, previous);
  return h(
    "div",
    { class: "charts" },
    h("div", { class: "headline" }, h("p", {}, headline(profile, now, before, stepper.launch)), tableSwitch(context)),
    scene && drawRequests(context, scene),
    unlessSame("costs", [now.cost, now.launch, before?.cost, context.width, preference.tables], () =>
      drawCosts(context, profile, now, before),
    ),
  );
};

/** What does not change from step to step. */
function drawCosts(context: RunContext, profile: Profile, now: Profiled, before: Profiled | undefined): HTMLElement {
  const { device } = profile;
  const { columns, width } = cardsIn(context.width);
  const versus = versusCards(now, before);
  return h(
    "div",
    { class: "charts" },
    cardGrid(context.width > 760 ? versus.length : 1, versus),
    cardGrid(
      columns,
      [
        boundsChart(profile, now.cost, width),
        rooflineChart(device, now.cost, before?.cost, width),
        occupancyChart(device, now, width),
        chipChart(device, now.cost, width),
      ].map((chart) => chartCard(chart)),
    ),
    now.cost.lines && folding("Costs by line", () => linesTable(context, now)),
    folding("All counters, with Nsight Compute’s names", () => countersTable(profile.counters, now, before)),
    h(
      "p",
      { class: "foot" },
      `Counts are exact. Times are simulated: they come from a model of an ${device.name}, and are not measurements.`,
    ),
  );
}

function headline(
  { resources }: Profile,
  { launch, cost, index }: Profiled,
  before: Profiled | undefined,
  wanted: number,
): Child {
  return [
    h("span", { class: "strong code" }, shorten(launch.kernel, 60)),
    " would take ",
    h("span", { class: "strong" }, about(cost.estimated_ns)),
    ` in simulated time, bound by ${resources[cost.estimate.bound]}.`,
    before &&
      ` In the previous run, ${before.launch.kernel === launch.kernel ? "it" : shorten(before.launch.kernel, 60)} took ${about(before.cost.estimated_ns)}.`,
    cost.partial && " It was cut short, so this is only the part that ran.",
    index !== wanted && ` These figures are of launch ${number(index + 1)}, the kernel’s first.`,
  ];
}

/** The requests of the current step, or if it makes none, those of the block's most wasteful. */
function drawRequests({ stepper, width: room }: RunContext, scene: Scene): Child {
  const { trace } = scene;
  const lines = costedLines(trace);
  if (lines.length === 0) return undefined;
  const worst = lines.reduce((a, b) => (b.waste > a.waste ? b : a));
  const step = costedAccesses(scene.step).length > 0 ? scene.step : itemAt(trace.steps, worst.index);
  const site = trace.site(step.site);
  const all = costedAccesses(step).filter((access) => legalTouches(trace, access).length > 0);
  // Requests of one kind and cost would be the same picture.
  const kinds = groupBy(all, ({ op, sectors, wavefronts }) => [op, sectors, wavefronts].join()).map(([first]) => first);
  const kept = kinds.sort((a, b) => wasteOf(b) - wasteOf(a)).slice(0, mostRequests);
  const { columns, width } = cardsIn(room, kept.length === 1 ? 1 : 2);
  const choice = ({ index, waste }: (typeof lines)[number]) => {
    const { file, line } = trace.site(itemAt(trace.steps, index).site);
    const attributes = {
      "data-key": `line ${file} ${line}`,
      "aria-pressed": String(file === site.file && line === site.line),
    };
    const wasteful = waste >= 2 && [icon("warning"), h("span", { class: "unseen" }, "wasteful ")];
    return button(attributes, () => stepper.seek(trace.start.window.first + index), wasteful, `line ${line}`);
  };
  return [
    h(
      "div",
      { class: "choices", role: "group", "aria-label": "Lines that use memory" },
      lines.slice(0, mostLines).map(choice),
      h(
        "span",
        {},
        `Warp ${step.warp} at `,
        h("span", { class: "code" }, shorten(site.text, 80)),
        kept.length < all.length && ` (${kept.length} of its ${all.length} requests)`,
      ),
    ),
    unlessSame("requests", [step, room, preference.tables], () =>
      cardGrid(
        columns,
        all
          .filter((access) => kept.includes(access))
          .map((access) =>
            access.sectors
              ? chartCard(sectorChart(trace, access, Math.min(width, 720)))
              : bankCard(trace, access, Math.min(width, 720)),
          ),
      ),
    ),
  ];
}

function linesTable(context: RunContext, { cost }: Profiled): Child {
  const rows = (cost.lines ?? []).map((line) => [
    placeLink(context, line),
    `about ${line.percent}%`,
    costLabels(line.counters)
      .map(({ icon, text }) =>
        icon === "read" || (icon === "write" && !text.startsWith("atomic")) ? `${text} a ${icon}` : text,
      )
      .join(", "),
  ]);
  return dataTable("Costs by line", ["Line", "Share of the work", "For one warp"], rows);
}

function countersTable(names: Profile["counters"], now: Profiled, before: Profiled | undefined): Child {
  const runs = before ? [now, before] : [now];
  const rows = names
    .filter(({ key }) => runs.some(({ cost }) => cost.counters[key]))
    .map(({ key, label, nsight = "" }) => [
      label,
      ...runs.map(({ cost }) => number(cost.counters[key] ?? 0)),
      h("span", { class: "code" }, nsight),
    ]);
  return dataTable("Counters", ["Counter", "This run", ...(before ? ["Previous run"] : []), "In Nsight Compute"], rows);
}
