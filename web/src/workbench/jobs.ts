// The run, the check and the compile during typing, and which of them has the last word. It touches no page.

import { Stepper } from "../ask/stepper";
import { sameCode } from "../program/files";
import { Job } from "../run/job";
import { Live } from "../run/live";
import type { Runner } from "../run/runner";
import type { Criterion, Program, Subject } from "../run/types";
import type { Painter } from "./painter";

export class Jobs {
  readonly live: Live;
  stepper?: Stepper;
  check?: Job;
  /** Set while the run is one in which Check failed. */
  failure?: Criterion;
  /** The job that the line beside Run speaks of. */
  summarized?: Job;
  /** Whichever of the run and the check was asked for last. */
  private latest?: Job;

  constructor(
    private readonly runner: Runner,
    private readonly painter: Painter,
  ) {
    this.live = new Live(runner, () => this.compiled());
  }

  get active(): boolean {
    return Boolean(this.stepper?.active || this.check?.active);
  }

  /** The source is marked by the run, unless only a later check has found a mistake in it. */
  get marking(): Job | undefined {
    const [run, latest] = [this.stepper?.run, this.latest];
    const runFoundIt = run?.diagnostics.length && latest && sameCode(run.request.program, latest.request.program);
    return latest?.diagnostics.length && !runFoundIt ? latest : (run ?? latest);
  }

  /** The stepper, if its run is of just this code and input. */
  stepperOf(program: Program): Stepper | undefined {
    return JSON.stringify(program) === JSON.stringify(this.stepper?.program) ? this.stepper : undefined;
  }

  run(subject: Subject, failure?: Criterion): void {
    const { painter } = this;
    this.stepper?.stop();
    this.failure = failure;
    this.stepper = new Stepper(
      this.runner,
      subject,
      () => painter.now(),
      // Most runs end in a moment, and painting each piece of their news would only hold them up.
      () => (this.stepper?.run.active ? painter.later() : painter.soon()),
    );
    this.summarized = this.latest = this.stepper.run;
    painter.now();
  }

  grade(program: Program, lesson: string): void {
    this.check?.cancel();
    const request = { type: "check", program, lesson } as const;
    this.summarized = this.latest = this.check = new Job(this.runner, request, () => this.painter.soon());
    this.painter.now();
  }

  stop(): void {
    this.stepper?.stop();
    this.check?.cancel();
  }

  /** A compile has the line beside Run only for news: that the code has errors, or no longer has. */
  private compiled(): void {
    const { live, summarized } = this;
    const isNews = [live.result, summarized].some((job) => job?.state === "compile-error");
    const isSaid = live.result && summarized && sameCode(live.result.request.program, summarized.request.program);
    if (isNews && !isSaid && !summarized?.active) this.summarized = live.result ?? this.latest;
    // A run that did not compile had only its errors to show, and those are now mended.
    if (live.result?.state === "finished" && this.stepper?.run.state === "compile-error") {
      if (this.latest === this.stepper.run) this.latest = undefined;
      this.stepper = this.failure = undefined;
    }
    this.painter.soon();
  }
}
