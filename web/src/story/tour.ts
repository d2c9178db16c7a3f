// Where the learner is in a run's story. It keeps the stepper on the launch and the block that it is at.

import type { Stepper } from "../ask/stepper";
import type { HostPosition } from "../ask/types";
import { clamp, itemAt, sum } from "../lists";
import type { Launch, Place } from "../run/types";
import { indexName } from "../trace/threads";
import type { Trace } from "../trace/trace";
import { mainStep } from "./block";
import { type HostState, stateAt } from "./state";
import type { Story } from "./types";

export class Tour {
  position = 0;
  state: HostState;
  /** The thread of the block that is pointed at. */
  thread = 0;
  readonly exact = true;
  /** Set while the host stands at a breakpoint within the position's step, with the story as far as that. */
  halt?: { at: HostPosition; story: Story };
  /** The launch and block that the stepper was last known to be on. */
  private seen = "0 0";

  constructor(
    readonly whole: Story,
    private readonly stepper: Stepper,
    private readonly moved: () => void,
  ) {
    this.state = stateAt(whole, 0);
  }

  /** The story that the state is of. */
  get story(): Story {
    return this.halt?.story ?? this.whole;
  }

  /** Where a search starts from, unless the GPU is running a block. */
  get place(): HostPosition | undefined {
    if (this.state.step.block !== undefined) return undefined;
    const launches = sum(this.whole.steps.slice(0, this.position).map(({ launch_count = 0 }) => launch_count));
    return this.halt?.at ?? { told: this.position, launches };
  }

  get total(): number {
    return this.whole.steps.length;
  }

  get last(): number {
    return this.total - 1;
  }

  /** The launch that its step makes, or is a block of. */
  get launch(): Launch | undefined {
    return this.stepper.run.launches[this.state.launch?.index ?? -1];
  }

  /** The steps of the block that it is at, once they have come. */
  get trace(): Trace | undefined {
    const { trace } = this.stepper.source;
    const { launch, step } = this.state;
    const window = trace?.start.window;
    const isIt = window && window.launch === launch?.index && window.block === step.block && window.first === 0;
    // What a block did cannot be told from a part of its steps.
    return isIt && trace?.end?.total === trace?.steps.length ? trace : undefined;
  }

  seek(position: number): void {
    this.settleAt(clamp(position, 0, this.last));
    const { launch, step } = this.state;
    const { stepper } = this;
    const block = step.block ?? (launch?.index === stepper.launch ? stepper.block : 0);
    if (launch && launch.index < stepper.run.launches.length && `${launch.index} ${block}` !== this.seen) {
      this.seen = `${launch.index} ${block}`;
      stepper.open(launch.index, block);
    } else this.moved();
  }

  /** From a breakpoint, a step forward finishes the step that it lies in. */
  step(back: boolean): void {
    this.seek(this.position + (back ? -1 : this.halt ? 0 : 1));
  }

  /** Moves to what a search has found. */
  stopAt(at: HostPosition, story: Story | undefined): void {
    if (story) {
      [this.position, this.state] = [Math.min(at.told, this.last), stateAt(story, at.told)];
      this.halt = { at, story };
      this.moved();
    } else this.seek(at.told);
  }

  point(thread: number): void {
    if (thread === this.thread) return;
    this.thread = thread;
    this.moved();
  }

  /** Catches up with a launch or a block that was picked elsewhere, if the story has a step for it. */
  follow(): void {
    const { launch, block } = this.stepper;
    if (`${launch} ${block}` === this.seen) return;
    this.seen = `${launch} ${block}`;
    const { steps } = this.whole;
    const start = steps.findIndex(({ launches }) => launches?.some(({ index }) => index === launch));
    if (start < 0) return;
    let at = start + 1;
    while (steps[at]?.block !== undefined && itemAt(steps, at).block !== block) at++;
    this.settleAt(steps[at]?.block === block ? at : start);
  }

  private settleAt(position: number): void {
    [this.position, this.state, this.halt] = [position, stateAt(this.whole, position), undefined];
  }
}

/** The line to mark in the code, and who is there. */
export interface Stop {
  place: Place;
  who: string;
}

export function stopOf({ state: { step }, trace, launch }: Tour): Stop {
  if (step.block === undefined) return { place: step, who: "host" };
  const shown = trace?.steps[mainStep(trace, 0) ?? 0];
  const who = `block ${launch ? indexName(step.block, launch.grid) : step.block}`;
  return { place: trace && shown ? trace.site(shown.site) : step, who };
}
