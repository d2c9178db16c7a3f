// One request to a runner, and all that it has said so far, as plain data.

import type { Origin, Stop } from "../ask/types";
import type { Profile, Timeline } from "../profile/types";
import type { Story } from "../story/types";
import type { Survey } from "../survey/cells";
import { Trace } from "../trace/trace";
import type { Request, RunEvent, Runner } from "./runner";
import type { Chunk, Diagnostic, Forcing, Launch, Progress, Status, Verdict, WrittenFile } from "./types";

/** "failed" is no fault of the program: see `failure`. */
export type JobState = "loading" | "queued" | "running" | "reconnecting" | "failed" | Status;

export class Job {
  state: JobState = "running";
  exitCode = 0;
  failure?: { code: string; message: string };
  /** These only grow. Starting over replaces them, so a reader can keep its place by identity. */
  output: Chunk[] = [];
  launches: Launch[] = [];
  diagnostics: Diagnostic[] = [];
  files: WrittenFile[] = [];
  progress?: Progress;
  trace?: Trace;
  verdict?: Verdict;
  profile?: Profile;
  timeline?: Timeline;
  story?: Story;
  survey?: Survey;
  replay?: Forcing;
  stop?: Stop;
  origin?: Origin;
  readonly cancel: () => void;

  constructor(
    runner: Runner,
    readonly request: Request,
    changed: () => void,
  ) {
    this.cancel = runner.start(request, (event) => {
      this.hear(event);
      changed();
    });
  }

  /** Whether its only kernels were those of a library such as cuBLAS, which have neither steps nor a profile. */
  get ranOnlyLibraries(): boolean {
    return this.launches.length === 0 && this.timeline?.activities.some(({ kind }) => kind === "kernel") === true;
  }

  get active(): boolean {
    return ["loading", "queued", "running", "reconnecting"].includes(this.state);
  }

  private hear(event: RunEvent): void {
    switch (event.type) {
      case "loading":
      case "queued":
        this.state = event.type;
        break;
      case "started":
        this.state = "running";
        break;
      case "reconnecting":
        this.state = "reconnecting";
        [this.output, this.launches, this.diagnostics, this.trace] = [[], [], [], undefined];
        break;
      case "output":
        for (const chunk of event.output) this.output.push(chunk);
        break;
      case "launch":
        this.launches.push(...event.launches);
        break;
      case "progress":
        this.progress = event.progress;
        break;
      case "diagnostic":
        this.diagnostics = [...this.diagnostics, event.diagnostic];
        break;
      case "trace":
        if (event.batch.start) this.trace = new Trace(event.batch.start);
        this.trace?.add(event.batch);
        break;
      case "result":
        this.verdict = event.result;
        this.diagnostics = event.result.criteria.flatMap(({ diagnostic }) => diagnostic ?? []).slice(0, 1);
        break;
      case "done":
        this.state = event.status;
        this.exitCode = event.exit_code ?? 0;
        this.diagnostics = event.diagnostics ?? this.diagnostics;
        this.files = event.files ?? this.files;
        [this.profile, this.timeline, this.replay] = [event.profile, event.timeline, event.replay];
        [this.story, this.survey, this.stop, this.origin] = [event.story, event.survey, event.stop, event.origin];
        break;
      case "error":
        this.state = "failed";
        this.failure = event;
        break;
    }
  }
}
