// The Lanes view: which lanes of the warp take part in each of its steps, and how the warps wait for each other.

import { type Chart, cardsIn, chartCard, tableSwitch } from "../charts/cards";
import { box, hatching, label, line, picture } from "../charts/shapes";
import { type Child, classes, h, phrase, svg } from "../dom";
import { barStyle, phasesOf } from "../layout/scrubber";
import { itemAt, range, sum } from "../lists";
import { on } from "../patch";
import { percent } from "../profile/figures";
import { idleReason } from "../trace/narrate";
import type { Scene } from "../trace/scene";
import { hasLane, laneCount, lanesOf } from "../trace/threads";
import type { Step } from "../trace/types";
import { capital, count, number, numbered, shorten, stretches } from "../words";
import type { RunView } from "./view";

const [left, top] = [56, 22];

export const lanesView: RunView = (context) => {
  const { scene, stepper } = context;
  if (!scene) return undefined;
  const { width } = cardsIn(context.width, 1);
  const goTo = (index: number) => stepper.seek(scene.trace.start.window.first + index);
  const hasQueue = scene.warps.length > 1 && scene.trace.steps.some(({ barrier }) => barrier);
  return h(
    "div",
    { class: "charts" },
    chartCard(divergenceChart(scene, width, goTo)),
    hasQueue && chartCard(barrierChart(scene, width)),
    h("div", { class: "headline" }, h("span"), tableSwitch(context)),
  );
};

function divergenceChart(scene: Scene, width: number, goTo: (index: number) => void): Chart {
  const { trace, step, lanes } = scene;
  const own = [...trace.steps.keys()].filter((i) => itemAt(trace.steps, i).warp === step.warp);
  const fitting = Math.floor((width - left) / 22);
  // The steps move a page at a time, so that the picture holds still.
  const first = Math.floor(own.indexOf(scene.index) / fitting) * fitting;
  const page = own.slice(first, first + fitting);
  const steps = page.map((index) => itemAt(trace.steps, index));
  const busy = sum(steps.map((each) => laneCount(each.lanes))) / (steps.length * lanes.length);
  const which = page.length < own.length ? `these ${count(page.length, "step")}` : `its ${count(page.length, "step")}`;
  const title = `Warp ${step.warp}: lanes over time`;
  const why = (each: Step): Child =>
    (each.idle ?? []).map((idle, i) => [
      i > 0 && "; ",
      `${numbered("lane", lanesOf(idle.lanes), 8)}: `,
      phrase(idleReason(trace, idle)),
    ]);
  return {
    title: [title],
    gist: [
      busy === 1
        ? `Every lane takes part in each of ${which}.`
        : `Over ${which}, ${percent(busy)} of the lanes work. A step takes as long with one lane as with all.`,
    ],
    picture: () => {
      const drawing = drawDivergence(scene, page, Math.min(44, (width - left) / page.length), title, width);
      on(drawing, "click", ({ target }) => {
        const column = (target as Element).closest<SVGElement>("[data-step]");
        if (column) goTo(Number(column.dataset.step));
      });
      return drawing;
    },
    caption:
      "Each column is one step, under its line. Solid lanes work, hatched ones sit it out, and rules are barriers.",
    headings: ["Step", "Line", "Code", "Active lanes", "Sitting out"],
    rows: () =>
      steps.map((each, n) => [
        number(trace.start.window.first + itemAt(page, n) + 1),
        String(trace.site(each.site).line),
        h("span", { class: "code" }, shorten(trace.site(each.site).text, 48)),
        capital(numbered("lane", lanesOf(each.lanes), 8)),
        why(each),
      ]),
  };
}

function drawDivergence(
  { trace, index, lanes, lane }: Scene,
  page: number[],
  pitch: number,
  title: string,
  width: number,
): SVGElement {
  const rise = lanes.length > 16 ? 7 : 14;
  const bottom = top + lanes.length * rise;
  const columns = page.map((at, n) => {
    const step = itemAt(trace.steps, at);
    const { line: number, text } = trace.site(step.site);
    const x = left + n * pitch;
    const bars = (style: string, which: number[]) =>
      svg("path", {
        class: style,
        d: which.map((each) => `M${x + 1.5} ${top + each * rise}h${pitch - 3}v${rise - 1}h${3 - pitch}z`).join(""),
      });
    const idle = stretches(lanes.filter((each) => !hasLane(step.lanes, each)));
    const heads = at === index || String(number).length < 3 || n % 2 === 0;
    return svg(
      "g",
      { class: classes("moment", at === index && "now"), "data-step": at },
      svg("title", {}, `Line ${number}: ${text}`),
      box("band", x - 0.5, 2, pitch + 1, bottom + 2, 3),
      heads && label(x + pitch / 2, 15, String(number), "middle", classes(at === index && "ink strong")),
      idle.map(([from, to]) => box("hatched idle", x + 1.5, top + from * rise, pitch - 3, (to - from + 1) * rise - 1)),
      bars(`bars ${barStyle(trace, step)}`, lanesOf(step.lanes)),
      step.barrier && line("rule", x + pitch, top - 3, x + pitch, bottom + 2),
    );
  });
  const named = lanes.filter(
    (each) => each === lane || ((each % 8 === 0 || each === lanes.length - 1) && Math.abs(each - lane) * rise > 12),
  );
  return picture(
    title,
    width,
    bottom + 6,
    hatching("idle"),
    label(left - 8, 15, "line", "end"),
    named.map((each) =>
      label(left - 8, top + (each + 0.5) * rise + 4, `lane ${each}`, "end", classes(each === lane && "ink strong")),
    ),
    columns,
  );
}

/** The stretch of steps between two barriers that the scene is in, with the one before and the one after. */
function barrierChart({ trace, index, warps, step }: Scene, width: number): Chart {
  const phases = phasesOf(trace);
  const at = phases.findIndex(({ to }) => index < to);
  const near = phases.slice(at - (at % 3), at - (at % 3) + 3);
  const [from, to] = [itemAt(near, 0).from, itemAt(near, near.length - 1).to];
  const turns = near.flatMap((phase) =>
    range(warps.length).flatMap((warp) => {
      const own = range(phase.to - phase.from, phase.from).filter((i) => itemAt(trace.steps, i).warp === warp);
      const last = own.at(-1);
      const waits = last !== undefined && itemAt(trace.steps, last).barrier === true;
      return last === undefined
        ? []
        : { phase, warp, own, last, waits, line: trace.site(itemAt(trace.steps, last).site).line };
    }),
  );
  const rise = warps.length > 8 ? 6 : 16;
  const x = (i: number) => left + ((width - left - 2) * (i - from)) / (to - from);
  const [y, bottom] = [(warp: number) => top + warp * rise, top + warps.length * rise];
  const title = "Warps queue at each barrier";
  const named = range(warps.length).filter(
    (warp) => rise > 12 || warp === step.warp || (warp % 8 === 0 && Math.abs(warp - step.warp) > 2),
  );
  return {
    title: [title],
    gist: ["No warp passes until the last of its block arrives. Other blocks do not wait for these."],
    picture: () =>
      picture(
        title,
        width,
        bottom + 6,
        hatching("idle"),
        named.map((warp) =>
          label(left - 8, y(warp) + rise / 2 + 4, `warp ${warp}`, "end", classes(warp === step.warp && "ink strong")),
        ),
        turns.map(({ phase, warp, own, last, waits }) => [
          waits && box("hatched idle", x(last + 1), y(warp), x(phase.to) - x(last + 1), rise - 1),
          stretches(own).map(([first, end]) =>
            box("bars", x(first), y(warp), Math.max(1, x(end + 1) - x(first)), rise - 1),
          ),
        ]),
        near
          .filter(({ barrier }) => barrier)
          .map((phase) => [
            line("rule", x(phase.to), top - 6, x(phase.to), bottom + 2),
            x(phase.to) - x(phase.from) > 48 &&
              label(x(phase.to), 12, `line ${trace.site(itemAt(trace.steps, phase.to - 1).site).line}`, "end"),
          ]),
        svg("path", { class: "ink", d: `M${x(index + 0.5)} ${bottom}l-4 6h8z` }),
      ),
    caption:
      "Solid is running and hatched is waiting. The simulator runs one warp at a time; a GPU would overlap them.",
    headings: ["Warp", "Runs", "Then"],
    rows: () =>
      turns.map(({ phase, warp, own, last, waits, line }) => [
        String(warp),
        count(own.length, "step"),
        waits ? `waits at line ${line} for ${count(phase.to - last - 1, "step")} of other warps` : `is at line ${line}`,
      ]),
  };
}
