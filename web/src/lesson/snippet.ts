// A program in a lesson's text, which runs in place.

import { button, fill, h, icon } from "../dom";
import { codeOf, mainFile } from "../program/files";
import { toFragment } from "../program/link";
import { printedBy } from "../run/difference";
import { Job } from "../run/job";
import { pageRunner } from "../run/page";
import { siteUrl } from "../site";
import { drawPrinted } from "../views/printed";

export class Snippet extends HTMLElement {
  private readonly files = [{ name: mainFile, text: this.dataset.program ?? "" }];
  private readonly output = h("pre", { role: "status", "aria-label": "What it printed", tabindex: 0, hidden: true });
  private job?: Job;

  async connectedCallback(): Promise<void> {
    const edit = h("a", { class: "link", target: "_blank" }, "Change it in the playground");
    const tryIt = button({}, () => this.run(), icon("ready"), "Try it");
    this.append(h("div", { class: "buttons" }, tryIt, edit), this.output);
    edit.href = siteUrl(`play${await toFragment({ files: this.files, input: {}, breakpoints: [] })}`).href;
  }

  private run(): void {
    this.job?.cancel();
    this.job = new Job(pageRunner(), { type: "run", program: codeOf(this.files, []) }, () => this.paint());
    this.paint();
  }

  private paint(): void {
    if (!this.job) return;
    const { active, diagnostics, failure } = this.job;
    const printed = printedBy(this.job);
    const mistakes = [failure, ...diagnostics.filter(({ severity }) => severity !== "note")].map(
      (mistake) => mistake && h("p", { class: "bad" }, icon("warning"), ` ${mistake.message}`),
    );
    this.output.hidden = false;
    if (active) fill(this.output, "Running…");
    else fill(this.output, printed ? drawPrinted(printed) : !mistakes.some(Boolean) && "It prints nothing.", mistakes);
  }
}
