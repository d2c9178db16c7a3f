// A lesson's task: its hints, its solution and the results of Check.

import { markPassed, showProgress } from "../bar";
import { unmatchedLines } from "../code/lines";
import { button, enable, fill, find, h, type Icon, icon, onClick, openDialog, whenChanged } from "../dom";
import type { Project } from "../program/project";
import type { Job } from "../run/job";
import type { Criterion, SourceFile } from "../run/types";
import { drawEvidence } from "./evidence";

const icons: Record<Criterion["outcome"], Icon> = { passed: "tick", failed: "warning", skipped: "circle" };

/** Where the grader's message turns from what went wrong to why. */
const nextThought = / (?=Help: |The compiler also )/;

const paragraph = (text: string) => h("p", {}, text);

export class Task {
  private readonly dialog = find<HTMLDialogElement>(document, "#solution");
  private readonly criteria = find(document, "#criteria");
  /** The criteria as the page came, with no verdict. */
  private readonly unjudged = [...this.criteria.children];
  private readonly ifChanged = whenChanged();

  /** The page's task, if it has one. `open` shows the run in which a criterion failed. */
  static onPage(open: (failed: Criterion) => void): Task | undefined {
    return document.querySelector("#task") ? new Task(open) : undefined;
  }

  private constructor(private readonly open: (failed: Criterion) => void) {
    onClick(document, "#hint", () => this.unfoldHint());
  }

  offerSolution(project: Project, solution: SourceFile[]): void {
    onClick(document, "#show-solution", () => {
      const listings = this.dialog.querySelectorAll("[data-file]");
      for (const [file, { name, text }] of solution.entries()) {
        const added = unmatchedLines(text, project.find(name)?.text ?? "");
        for (const [i, line] of listings[file]?.querySelectorAll(".line").entries() ?? [])
          line.classList.toggle("added", added.has(i + 1));
      }
      openDialog(this.dialog);
      this.dialog.querySelector(".added")?.scrollIntoView({ block: "center" });
    });
    onClick(this.dialog, "#use-solution", () => project.replace(solution));
  }

  paint(check: Job | undefined): void {
    if (!check) return;
    this.criteria.ariaBusy = String(check.active);
    if (!check.active) this.ifChanged([check], () => this.paintResult(check));
  }

  private paintResult({ verdict, failure, request }: Job): void {
    const score = find(document, "#score");
    const passed = verdict?.criteria.filter(({ outcome }) => outcome === "passed").length;
    score.className = verdict?.passed ? "ok strong" : "muted";
    fill(score, verdict ? `${passed} of ${verdict.criteria.length} passed` : "No verdict");
    const why = failure && h("li", { class: "failed" }, icon("warning"), h("p", {}, failure.message));
    fill(this.criteria, why, verdict?.criteria.map(this.drawCriterion, this) ?? this.unjudged);
    find(document, "#next").classList.toggle("primary", verdict?.passed === true);
    if (verdict?.passed && request.type === "check") markPassed(request.lesson);
    showProgress();
    // As many criteria as fit, and the first failure whatever fits.
    for (const part of [this.criteria, this.criteria.querySelector(".failed")])
      part?.scrollIntoView({ block: "nearest" });
  }

  private unfoldHint(): void {
    const [hint, next] = document.querySelectorAll<HTMLElement>(".hint[hidden]");
    if (!hint) return;
    hint.hidden = false;
    hint.focus();
    const more = find(document, "#hint");
    more.textContent = next ? "Another hint" : "No more hints";
    enable(more, next !== undefined);
  }

  private drawCriterion(criterion: Criterion): HTMLElement {
    const { title, outcome, message, figure, rows, run } = criterion;
    const heading = h(
      "div",
      { class: "heading" },
      h("span", {}, h("span", { class: "unseen" }, `${outcome}: `), title),
      // Only a failure has a message to say what the figure counts.
      outcome === "failed" && figure && h("span", { class: "figure" }, `now ${figure}`),
    );
    const open = run && button({}, () => this.open(criterion), icon("ready"), "Open this run");
    return h(
      "li",
      { class: outcome },
      icon(icons[outcome]),
      h("div", {}, heading, message?.split(nextThought).map(paragraph), rows && drawEvidence(rows), open),
    );
  }
}
