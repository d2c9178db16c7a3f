// The findings that are marked in the open file: the tip at each, F8 to go through them, and the key that makes a fix.

import { whenChanged } from "../dom";
import type { Finding } from "../run/findings";
import type { Place } from "../run/types";
import type { Editors } from "./editors";
import { gutterIn, lineAt, lineBox } from "./geometry";
import { drawExplanation } from "./labels";
import type { Source } from "./marks";
import { Tip } from "./tip";

interface Actions {
  visit(place: Place): void;
  mend(finding: Finding): void;
}

export class Mistakes {
  marked: Finding[] = [];
  private source?: Source;
  /** The finding that F8 last went to. */
  private visited?: Finding;
  private readonly tip: Tip;
  private readonly ifChanged = whenChanged();

  constructor(
    private readonly host: HTMLElement,
    private readonly editors: Editors,
    private readonly actions: Actions,
  ) {
    this.tip = new Tip(host, {
      at: (y) => lineAt(editors.current, y),
      box: (line) => lineBox(editors.current, line),
      explain: (line) => this.on(line).map((finding) => drawExplanation(finding, () => actions.mend(finding))),
    });
    host.addEventListener("keydown", (event) => event.key === "F8" && this.visitNext(event.shiftKey ? -1 : 1));
    host.addEventListener("keydown", (event) => this.mendAtCaret(event));
  }

  show(source: Source, findings: Finding[]): void {
    this.ifChanged([source, findings], () => {
      this.source = source;
      this.marked = findings.filter(({ line, outdated }) => line && !outdated);
      this.tip.hide();
    });
  }

  private on(line: number): Finding[] {
    return this.marked.filter((finding) => this.source?.line(finding) === line);
  }

  private mendAtCaret(event: KeyboardEvent): void {
    const { current } = this.editors;
    if (event.key !== "." || !(event.ctrlKey || event.metaKey) || !current || !this.source) return;
    event.preventDefault();
    const line = this.source.file.text.slice(0, current.caret).split("\n").length;
    const finding = this.on(line).find(({ fix }) => fix);
    if (finding) this.actions.mend(finding);
  }

  private visitNext(step: number): void {
    const { marked, host } = this;
    const from = this.visited ? marked.indexOf(this.visited) : -1;
    this.visited = marked.at((from < 0 && step < 0 ? -1 : from + step) % marked.length);
    if (!this.visited?.line) return;
    this.actions.visit(this.visited);
    this.tip.show(this.visited.line, host.getBoundingClientRect().left + gutterIn(host.clientWidth));
  }
}
