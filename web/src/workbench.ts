// Joins the editor, the runner and the views. News and the learner's moves change plain data; paint() draws it.

import { enable, fill, find, icon, onClick, whenChanged } from "./dom";
import { fileName } from "./editor/marks";
import { EditorPane } from "./editor/pane";
import { Job } from "./run/job";
import type { Runner } from "./run/runner";
import { SocketRunner } from "./run/socket";
import { summarize } from "./run/summary";
import type { Program } from "./run/types";
import type { Scene } from "./trace/scene";
import { Stepper } from "./trace/stepper";
import { Inspector } from "./views/inspector";
import { Results } from "./views/results";
import { setUpSplitter } from "./views/splitter";
import { Task } from "./views/task";
import { Transport } from "./views/transport";

export class Workbench extends HTMLElement {
  private readonly runner: Runner = new SocketRunner(
    new URL(document.documentElement.dataset.root ?? "", location.href),
  );
  private readonly task = Task.onPage();
  private readonly editor = new EditorPane(this, this.dataset.lesson ? `lessons/${this.dataset.lesson}` : "play", [
    this.dataset.starter ?? "",
    ...(this.task ? [this.task.solution] : []),
  ]);
  private readonly results = new Results(this, {
    showPlace: (place) => this.editor.visit(place),
    showThread: ({ thread, line }) => thread && this.stepper?.visit(thread, line),
  });
  private readonly transport = new Transport(this);
  private readonly inspector = new Inspector(this);
  private stepper?: Stepper;
  private check?: Job;
  /** Whichever of the run and the check was asked for last. */
  private latest?: Job;
  private frame = 0;
  private readonly ifSummaryChanged = whenChanged();
  private readonly ifStepChanged = whenChanged();
  private readonly ifErrorChanged = whenChanged();

  connectedCallback(): void {
    onClick(this, "#run", () => this.run());
    onClick(this, "#stop", () => this.stop());
    if (this.task) {
      onClick(this, "#check", () => this.grade());
      this.task.offerSolution(this.editor);
    }
    // Captured, as the editor has a use of its own for these keys.
    document.addEventListener("keydown", (event) => this.runOnEnter(event), { capture: true });
    setUpSplitter(this);
    new ResizeObserver(() => this.paintSoon()).observe(this);
    this.paint();
  }

  private runOnEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) this.run();
  }

  private get program(): Program {
    return { sources: [{ name: fileName, text: this.editor.text }] };
  }

  private run(): void {
    this.stepper?.stop();
    this.stepper = new Stepper(
      this.runner,
      this.program,
      () => this.paint(),
      () => this.paintSoon(),
    );
    this.latest = this.stepper.run;
    this.paint();
  }

  private grade(): void {
    this.check?.cancel();
    const request = { type: "check", program: this.program, lesson: this.dataset.lesson ?? "" } as const;
    this.latest = this.check = new Job(this.runner, request, () => this.paintSoon());
    this.paint();
  }

  private stop(): void {
    this.stepper?.stop();
    this.check?.cancel();
  }

  private paintSoon(): void {
    this.frame ||= requestAnimationFrame(() => this.paint());
  }

  private paint(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    const { stepper, check } = this;
    const scene = stepper?.scene;
    if (scene) {
      this.classList.add("traced");
      this.style.setProperty("--warps", String(scene.warps.length));
    }
    enable(
      find(this, "#stop"),
      [stepper?.run, stepper?.source, check].some((job) => job?.active),
    );
    this.paintSummary();
    this.task?.paint(check);
    this.results.paint(stepper?.run);
    this.transport.paint(stepper, scene);
    this.inspector.paint(stepper, scene);
    this.paintSource(scene);
  }

  /** The source is marked by the run, unless only a later check has found a mistake in it. */
  private paintSource(scene: Scene | undefined): void {
    const run = this.stepper?.run;
    const { latest } = this;
    const runFoundIt = run?.text === latest?.text && run?.diagnostics.length;
    const job = latest?.diagnostics.length && !runFoundIt ? latest : (run ?? latest);
    if (!job) return;
    const { text, diagnostics } = job;
    this.editor.show({ text, diagnostics, scene: text === run?.text ? scene : undefined, pictured: run?.text });
    this.ifStepChanged([scene?.step], () => scene && this.editor.reveal(scene.site));
    const error = diagnostics.find(({ severity }) => severity === "error");
    this.ifErrorChanged([job, error?.line], () => error && this.editor.reveal(error));
  }

  private paintSummary(): void {
    if (!this.latest) return;
    const { text, tone } = summarize(this.latest);
    this.ifSummaryChanged([text], () => {
      const summary = find(this, "#summary");
      summary.className = tone ?? "muted";
      fill(summary, tone && [icon(tone === "ok" ? "tick" : "warning"), " "], text);
    });
  }
}
