// What a run said: its findings, and its output as it arrives.

import { button, type Child, fill, find, h, icon, whenChanged } from "../dom";
import { fileName } from "../editor/marks";
import type { Job } from "../run/job";
import type { Diagnostic, Place } from "../run/types";
import { capital, number } from "../words";

import { Output } from "./output";

interface Actions {
  showPlace(place: Place): void;
  showThread(diagnostic: Diagnostic): void;
}

export class Results {
  private readonly output: Output;
  private readonly findings: HTMLElement;

  private readonly ifFindingsChanged = whenChanged();

  constructor(
    root: HTMLElement,
    private readonly actions: Actions,
  ) {
    this.output = new Output(find(root, "#output"));
    this.findings = find(root, "#findings");
  }

  paint(run: Job | undefined): void {
    if (!run) return;
    this.ifFindingsChanged([run.diagnostics, run.failure], () => {
      const failure = run.failure && h("li", { class: "error" }, heading("The run failed", true), run.failure.message);
      fill(
        this.findings,
        failure,
        run.diagnostics.map((diagnostic) => this.finding(diagnostic)),
      );
      this.findings.hidden = !this.findings.firstChild;
    });
    this.output.paint(run);
  }

  private finding(diagnostic: Diagnostic): HTMLElement {
    const { severity, kind, message, help, related, count, thread } = diagnostic;
    const title = kind === "compile" ? severity : `${severity}: ${kind.replaceAll("-", " ")}`;
    return h(
      "li",
      { class: severity },
      h(
        "div",
        { class: "buttons" },
        heading(capital(title), severity === "error"),
        this.link(diagnostic),
        count !== undefined && h("span", { class: "muted" }, `${number(count)} times`),
      ),
      h("p", {}, message),
      help && h("p", { class: "muted" }, help),
      related?.map((place) => h("p", { class: "muted" }, this.link(place), place.line ? ": " : "", place.message)),
      thread && button({ class: "link" }, () => this.actions.showThread(diagnostic), "Show the thread"),
    );
  }

  private link(place: Place): Child {
    if (!place.line) return undefined;
    if (place.file !== fileName) return `${place.file}:${place.line}`;
    return button({ class: "link" }, () => this.actions.showPlace(place), `Line ${place.line}`);
  }
}

function heading(text: string, bad: boolean): HTMLElement {
  return h("span", { class: bad ? "strong bad" : "strong" }, icon("warning"), " ", text);
}
