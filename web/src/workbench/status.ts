// The line beside Run, and the tag on a run that is not of the code in the editor.

import { fill, find, icon, setText, whenChanged } from "../dom";
import { sameCode } from "../program/files";
import { summarize } from "../run/summary";
import type { Program } from "../run/types";
import type { Jobs } from "./jobs";

export class Status {
  private readonly ifSummaryChanged = whenChanged();

  constructor(private readonly root: HTMLElement) {}

  paint({ summarized, stepper, failure }: Jobs, code: Program): void {
    const { text, tone } = summarized ? summarize(summarized) : { text: "" };
    this.ifSummaryChanged([text], () => {
      const summary = find(this.root, "#summary");
      summary.className = tone ?? "muted";
      fill(summary, tone && [icon(tone === "ok" ? "tick" : "warning"), " "], text);
    });
    const [stale, tried] = [find(this.root, "#stale"), failure?.run?.case];
    stale.hidden = !stepper || (sameCode(stepper.program, code) && !tried);
    setText(stale, tried ? `Check’s run, with ${tried}` : "From the run before your edit");
  }
}
