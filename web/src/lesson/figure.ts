// A live figure: one of the visualizer's views, at a step of a real run that starts when it is scrolled to.

import { Stepper } from "../ask/stepper";
import { button, enable, fill, h, phrase } from "../dom";
import { pageRunner } from "../run/page";
import type { Program } from "../run/types";
import { narrateHost } from "../story/narrate";
import { Tour } from "../story/tour";
import { Surveys } from "../survey/surveys";
import { narrate, noScene } from "../trace/narrate";
import { warpOf } from "../trace/threads";
import { views } from "../views/list";
import { redraw } from "../views/panel";

/** As in lessons/figure.go. */
interface Plan {
  program: Program;
  view: string;
  launch: number;
  block: number;
  thread: number;
  file?: string;
  line?: number;
  time: number;
}

export class Figure extends HTMLElement {
  private readonly plan: Plan = JSON.parse(this.dataset.figure ?? "");
  private readonly narration = h("p", { role: "status" }, "Running the program…");
  private readonly panel = h("div", { class: "view", role: "group", "aria-label": "Figure", tabindex: 0 });
  private readonly earlier = button({}, () => this.move(-1), "Earlier");
  private readonly later = button({}, () => this.move(1), "Later");
  private stepper?: Stepper;
  private surveys?: Surveys;
  private tour?: Tour;
  /** How far it has got towards its step. */
  private stage: "running" | "tracing" | "there" = "running";
  private frame = 0;

  connectedCallback(): void {
    const hasSteps = !["Timeline", "Profile"].includes(this.plan.view);
    fill(this, this.narration, this.panel, hasSteps && h("div", { class: "buttons" }, this.earlier, this.later));
    const watcher = new IntersectionObserver((changes) => {
      if (!changes.some((change) => change.isIntersecting)) return;
      watcher.disconnect();
      this.start();
    });
    watcher.observe(this);
  }

  private start(): void {
    const changed = () => this.paintSoon();
    this.stepper = new Stepper(pageRunner(), { program: this.plan.program }, changed, changed);
    this.surveys = new Surveys(pageRunner(), this.stepper, changed);
    let width = this.clientWidth;
    new ResizeObserver(() => {
      if (width !== this.clientWidth) changed();
      width = this.clientWidth;
    }).observe(this);
  }

  private move(steps: number): void {
    const cursor = this.tour ?? this.stepper;
    cursor?.seek(cursor.position + steps);
  }

  private approach(stepper: Stepper): void {
    const { launch, block, thread, file, line, time, view } = this.plan;
    if (this.stage === "running" && !stepper.run.active) {
      this.stage = "tracing";
      const { story } = stepper.run;
      if (view === "Program" && story) this.tour = new Tour(story, stepper, () => this.paintSoon());
      if (launch > 0 || block > 0) stepper.open(launch, block);
    }
    if (this.stage !== "tracing" || stepper.source.active) return;
    this.stage = "there";
    const { steps = [], sites = [] } = stepper.source.trace ?? {};
    const fitting = steps.flatMap(({ warp, site }, i) =>
      warp === warpOf(thread) && (!line || (sites[site]?.file === file && sites[site]?.line === line)) ? i : [],
    );
    const step = fitting[time - 1];
    if (step !== undefined) stepper.goTo({ launch, block, step }, thread);
    const told = this.tour?.story.steps.flatMap((each, i) => (each.file === file && each.line === line ? i : []));
    this.tour?.seek(told?.[time - 1] ?? 0);
  }

  private paintSoon(): void {
    this.frame ||= requestAnimationFrame(() => this.paint());
  }

  private paint(): void {
    this.frame = 0;
    const { stepper, surveys } = this;
    if (!stepper || !surveys) return;
    this.approach(stepper);
    if (this.stage !== "there") return;
    const { scene, run } = stepper;
    const { tour } = this;
    const cursor = tour ?? stepper;
    const sentence = tour ? narrateHost(tour) : scene ? narrate(scene) : noScene(stepper);
    fill(this.narration, run.failure?.message ?? phrase(sentence));
    this.narration.hidden = !this.later.isConnected && !run.failure;
    enable(this.earlier, cursor.position > 0);
    enable(this.later, cursor.position < cursor.last);
    const view = views.find(({ name }) => name === this.plan.view)?.draw;
    const [width, again] = [this.panel.clientWidth, () => this.paintSoon()];
    const context = { stepper, scene, tour, surveys, width, redraw: again };
    redraw(this.panel, () => view?.(context), false);
  }
}
