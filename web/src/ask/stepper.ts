// Where the learner is in a run: launch, block, step and lane. A position
// outside the window in hand is fetched by asking the runner for another.

import { clamp } from "../lists";
import { Job } from "../run/job";
import type { Runner } from "../run/runner";
import type { GpuThread, Program, Subject } from "../run/types";
import { type Scene, sceneAt } from "../trace/scene";
import { warpSize } from "../trace/threads";
import type { End, Query, TraceWindow } from "../trace/types";
import type { Phrase } from "../words";
import { Moves } from "./moves";
import { Origins } from "./origins";
import { Races, type Replay } from "./races";
import type { Position, Question, Seek } from "./types";

export const windowSteps = 4000;

/** The first step of a position's window. */
const windowOf = (position: number): number => position - (position % windowSteps);

/** How many more moves of the same size are provided for. Scrubbing makes them in half a second. */
const movesAhead = 30;

/** A step that the learner was taken to: its name on the scrubber, and what to say there in place of the narration. */
export interface Landmark {
  label: string;
  story?: Phrase;
}

type Asking = { type: "ask"; seek?: Seek; question?: Question } | { type: "trace"; window: TraceWindow };

export class Stepper {
  /** The run itself, which brings the first window. */
  readonly run: Job;
  /** The job that brings the window of the position. */
  source: Job;
  launch = 0;
  block = 0;
  /** The step within the block, from 0. */
  position = 0;
  readonly races: Races;
  readonly moves: Moves;
  readonly origins: Origins;
  private readonly asking = new Set<Job>();
  /** The order of a race that the steps are of, unless they are the run's own. */
  replay?: Replay;
  landmark?: Landmark & { position: number };
  private lane?: number;
  private first = 0;
  /** The window that the learner is heading for, fetched before they reach it. */
  private ahead?: { first: number; job: Job };
  /** How the block ends, from whichever of its windows saw furthest. */
  private end?: End;
  /** The step that the runner is looking for. */
  private sought?: { find: Query; landmark: Landmark };

  /** `moved` hears of the learner's moves, and `arrived` of news from the runner. */
  constructor(
    private readonly runner: Runner,
    readonly subject: Subject,
    private readonly moved: () => void,
    private readonly arrived: () => void,
  ) {
    this.moves = new Moves(this, moved);
    this.origins = new Origins(this, moved);
    this.source = this.run = this.request("run", 0);
    this.races = new Races(runner, subject, this.run, arrived);
  }

  get program(): Program {
    return this.subject.program;
  }

  /** Whether it is waiting for the runner. */
  get active(): boolean {
    return this.run.active || this.source.active || this.races.active || this.asking.size > 0;
  }

  get place(): Position {
    return { launch: this.launch, block: this.block, step: this.position };
  }

  /** Whether the block is known to have no more steps than `total`. */
  get exact(): boolean {
    return this.end !== undefined && !this.end.more;
  }

  /** How many steps the block is known to have. */
  get total(): number {
    const arrived = this.source.trace?.steps.length;
    return Math.max(this.end?.total ?? 0, arrived ? this.first + arrived : 0);
  }

  /** The furthest step that can be asked for: with no end in sight, there may be another window. */
  get last(): number {
    return !this.exact && (this.end || this.source.trace?.full) ? this.total : this.total - 1;
  }

  /** The scene at the position, once its step has arrived. */
  get scene(): Scene | undefined {
    const { trace } = this.source;
    const index = this.position - this.first;
    return trace && !this.sought && index < trace.steps.length
      ? sceneAt(trace, index, this.lane, this.run.diagnostics)
      : undefined;
  }

  seek(position: number): void {
    this.moves.drop();
    const from = this.position;
    this.position = clamp(position, 0, this.last);
    this.sought = undefined;
    const first = windowOf(this.position);
    if (first !== this.first) this.load(first);
    this.fetchAhead(this.position - from);
    this.moved();
  }

  point(lane: number): void {
    if (lane === this.lane) return;
    this.lane = lane;
    this.moved();
  }

  /** Moves to the first step of a block. */
  open(launch: number, block: number): void {
    this.moves.drop();
    if (launch !== this.launch) this.moves.followed = undefined;
    [this.launch, this.block, this.position] = [launch, block, 0];
    this.forgetBlock();
    this.load(0);
    this.moved();
  }

  /** Moves to any step of the run, and points at a thread. */
  goTo({ launch, block, step }: Position, thread: number, landmark?: Landmark): void {
    const first = windowOf(step);
    const stays = launch === this.launch && block === this.block && !this.sought;
    this.moves.drop();
    if (launch !== this.launch) this.moves.followed = undefined;
    if (!stays) this.forgetBlock();
    [this.launch, this.block, this.position, this.lane] = [launch, block, step, thread % warpSize];
    if (landmark) this.landmark = { ...landmark, position: step };
    if (!stays || first !== this.first) this.load(first);
    else this.settle();
    this.moved();
  }

  /** Asks the runner about the run whose steps these are. */
  ask(asking: Asking, ended: () => void): Job {
    const job: Job = new Job(this.runner, { ...this.subject, order: this.replay?.order, ...asking }, () => {
      if (job.active || !this.asking.delete(job)) return;
      ended();
      this.arrived();
    });
    this.asking.add(job);
    return job;
  }

  /** Moves to where a thread first makes a mistake on a line, or failing that, last runs it. */
  visit({ launch, block, thread }: GpuThread, query: Omit<Query, "thread">, landmark: Landmark, replay?: Replay): void {
    [this.launch, this.block, this.position, this.lane] = [launch, block, 0, thread % warpSize];
    this.forgetBlock();
    this.moves.drop();
    if (replay !== this.replay) this.origins.clear();
    this.replay = replay;
    this.sought = { find: { ...query, thread }, landmark };
    this.load(0);
    this.moved();
  }

  /** Moves to the start of the block in one order of a race, or in the run's own. */
  enter(replay: Replay | undefined): void {
    this.origins.clear();
    this.replay = replay;
    this.open(this.launch, this.block);
  }

  /** Ends all that it has asked of the runner. */
  stop(): void {
    this.run.cancel();
    this.races.stop();
    for (const job of this.asking) job.cancel();
    this.source.cancel();
    this.dropAhead();
  }

  private forgetBlock(): void {
    this.end = this.sought = this.landmark = undefined;
    this.dropAhead();
  }

  private dropAhead(): void {
    this.ahead?.job.cancel();
    this.ahead = undefined;
  }

  /** Asks for a neighbouring window, if moves like the latest will soon lead there. A leap foretells nothing. */
  private fetchAhead(move: number): void {
    const first = this.first + Math.sign(move) * windowSteps;
    const isNear = Math.abs(move) < windowSteps / 4 && windowOf(this.position + move * movesAhead) !== this.first;
    if (!isNear || first < 0 || first > this.last || first === this.ahead?.first) return;
    if (!this.scene || this.runHas(first)) return;
    this.dropAhead();
    this.ahead = { first, job: this.request("trace", first) };
  }

  private runHas(first: number): boolean {
    return this.launch === 0 && this.block === 0 && first === 0 && !this.replay && !this.sought;
  }

  private load(first: number): void {
    if (this.source !== this.run) this.source.cancel();
    this.first = first;
    const fetched = this.ahead?.first === first && this.ahead.job.state !== "failed" ? this.ahead.job : undefined;
    if (fetched) this.ahead = undefined;
    else this.dropAhead();
    this.source = this.runHas(first) ? this.run : (fetched ?? this.request("trace", first));
    this.settle();
  }

  private request(type: "run" | "trace", first: number): Job {
    const window = {
      launch: this.launch,
      block: this.block,
      first,
      steps: windowSteps,
      find: this.sought?.find,
      uncounted: this.exact,
    };
    const job: Job = new Job(this.runner, { type, ...this.subject, order: this.replay?.order, window }, () => {
      if (job === this.ahead?.job) return this.endIfWhole(job);
      this.settle();
      this.arrived();
    });
    return job;
  }

  /** After its block, the rest of the program has nothing more to tell, and it may be endless. */
  private endIfWhole(job: Job): void {
    if (job !== this.run && job.active && job.trace?.end) job.cancel();
  }

  /** Acts on what has arrived. */
  private settle(): void {
    const { trace, active } = this.source;
    if (this.sought && (trace?.end || !active)) {
      const [{ landmark }, found] = [this.sought, trace?.end?.found];
      this.end = trace?.end;
      this.seek(found ?? 0);
      if (found !== undefined) this.landmark = { ...landmark, position: found };
      return;
    }
    if (!trace || this.sought) return;
    if (trace.end && !this.exact && trace.end.total >= (this.end?.total ?? 0)) this.end = trace.end;
    this.endIfWhole(this.source);
    if (this.exact && this.position > Math.max(0, this.last)) this.seek(this.last);
  }
}
