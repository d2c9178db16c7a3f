// What a run and the compiler said: the findings, the output as it arrives, and the files written.

import { button, type Child, classes, fill, find, h, icon, whenChanged } from "../dom";
import type { Finding } from "../run/findings";
import type { Job } from "../run/job";
import type { Place, SourceFile } from "../run/types";
import { siteUrl } from "../site";
import { capital, number } from "../words";
import type { Inputs } from "./inputs";
import { Output } from "./output";
import { Written } from "./written";

interface Actions {
  showPlace(place: Place): void;
  /** Goes to a finding's step, or to its race. */
  showFinding(finding: Finding): void;
  mend(finding: Finding): void;
  /** Only a page that takes input has this. */
  inputs?: Pick<Inputs, "pickFiles" | "focusStdin">;
}

export class Results {
  private readonly output: Output;
  private readonly written: Written;
  private readonly findings: HTMLElement;
  private names: string[] = [];
  private readonly ifFindingsChanged = whenChanged();

  constructor(
    root: HTMLElement,
    private readonly actions: Actions,
  ) {
    this.output = new Output(find(root, "#output"));
    this.written = new Written(root);
    this.findings = find(root, "#findings");
  }

  paint(run: Job | undefined, findings: Finding[], files: SourceFile[]): void {
    this.names = files.map(({ name }) => name);
    // By value, so that a compile with no news leaves the focus on a link.
    this.ifFindingsChanged([JSON.stringify([findings, this.names]), run?.failure, run?.state], () => {
      const failure = run?.failure && h("li", { class: "error" }, heading("The run failed", true), run.failure.message);
      fill(this.findings, failure, partial(run), findings.map(this.finding, this));
      this.findings.hidden = !this.findings.firstChild;
    });
    if (!run) return void this.output.forget();
    this.output.paint(run);
    this.written.paint(run.files);
  }

  private finding(diagnostic: Finding): HTMLElement {
    const { severity, kind, message, help, related, count, thread, race, outdated, fix } = diagnostic;
    const { inputs } = this.actions;
    const title = kind === "compile" ? severity : `${severity}: ${kind.replaceAll("-", " ")}`;
    const lead = race ? "Show the race" : thread && "Show the thread";
    const item = h(
      "li",
      { class: classes(severity, outdated && "outdated", lead && "leads") },
      h(
        "div",
        { class: "buttons" },
        heading(capital(title), severity === "error"),
        this.link(diagnostic),
        count !== undefined && h("span", { class: "muted" }, `${number(count)} times`),
        outdated && h("span", { class: "muted" }, "before your edit"),
      ),
      h("p", {}, message),
      fix && !outdated && button({ class: "fix" }, () => this.actions.mend(diagnostic), fix.title),
      h(
        "div",
        { class: "buttons" },
        lead && button({ class: "link" }, () => this.actions.showFinding(diagnostic), lead),
        kind === "missing-file" && inputs && button({ class: "link" }, () => inputs.pickFiles(), "Add an input file"),
        kind === "missing-input" && inputs && button({ class: "link" }, () => inputs.focusStdin(), "Type its input"),
        explanationLink(kind, "What does this mean?", "link"),
      ),
      help && h("p", { class: "muted" }, help),
      related?.map((place) => h("p", { class: "muted" }, this.link(place), place.line ? ": " : "", place.message)),
    );
    item.addEventListener("click", ({ target }) => {
      const isOwn = !(target as Element).closest("a, button") && getSelection()?.isCollapsed;
      if (lead && isOwn) this.actions.showFinding(diagnostic);
    });
    return item;
  }

  private link(place: Place): Child {
    if (!place.line) return undefined;
    if (!this.names.includes(place.file ?? "")) return `${place.file}:${place.line}`;
    const text = this.names.length > 1 ? `${place.file}, line ${place.line}` : `Line ${place.line}`;
    return button({ class: "link" }, () => this.actions.showPlace(place), text);
  }
}

/** A link to the page that explains a kind of finding, if it has one. A new tab leaves the run in place. */
export function explanationLink(kind: string, text: string, style: string): Child {
  const explained = find(document, "#findings").dataset.explained?.split(" ") ?? [];
  const href = siteUrl(`explain/${kind}`).href;
  return explained.includes(kind) && h("a", { class: style, href, target: "_blank", rel: "noopener" }, text);
}

/** One line, which stands first: under a long finding it would be out of sight. */
function partial(run: Job | undefined): Child {
  const cutShort = run?.state === "limit" || run?.state === "stopped";
  const text = ", from only the part that ran.";
  return (
    cutShort &&
    run.launches.length > 0 &&
    h("li", { class: "note" }, h("p", {}, heading("Partial results", false), text))
  );
}

function heading(text: string, bad: boolean): HTMLElement {
  return h("span", { class: bad ? "strong bad" : "strong" }, icon("warning"), " ", text);
}
