// The editor in its place on the page: it shows the open file with its marks, and goes to places in the program.

import type { Highlight } from "../code/highlight";
import { find, watchWidth, whenChanged } from "../dom";
import { sum } from "../lists";
import type { Project, Tab } from "../program/project";
import type { Finding } from "../run/findings";
import type { Place } from "../run/types";
import { arrayUses } from "../trace/costs";
import type { Space } from "../trace/types";
import { Assist } from "./assist";
import type { Editor, MakeEditor } from "./editor";
import { Editors } from "./editors";
import { setUpForm } from "./form";
import { charsIn, lineAt, scrollToLine } from "./geometry";
import { Hover } from "./hover";
import { lineMarksOf, type Shown, Source, spansOf } from "./marks";
import { Mistakes } from "./mistakes";

export class EditorPane {
  private readonly host: HTMLElement;
  private readonly editors: Editors;
  private readonly mistakes: Mistakes;
  private make?: MakeEditor;
  private adapted = (make: MakeEditor, _: Tab) => make;
  private shown: Shown = { findings: [], follow: () => undefined };
  private source = new Source({ name: "", text: "" });
  private spans: Highlight[] = [];
  private readonly ifSpansChanged = whenChanged();
  private readonly ifMarksChanged = whenChanged();
  private readonly width: () => number;

  /** `moved` hears that another file has been opened, and `picked` of a click on a line's number. Each must have the pane shown again. */
  constructor(
    root: HTMLElement,
    private readonly project: Project,
    private readonly moved: () => void,
    picked: (line: number) => void,
  ) {
    const assist = new Assist(project, (name, from, to) => this.spaceOf(name, from, to));
    this.host = find(root, "#editor");
    this.width = watchWidth(this.host, () => this.paint());
    this.editors = new Editors(this.host, project, assist);
    this.mistakes = new Mistakes(this.host, this.editors, this);
    this.host.addEventListener("click", ({ target, clientY }) => {
      const line = this.source.line({ file: this.source.file.name, line: lineAt(this.editors.current, clientY) });
      if (line && (target as Element).closest(".cm-lineNumbers, .margin")) picked(line);
    });
    new Hover(this.host, () => this.editors.current, assist);
    this.host.addEventListener("focusin", () => void assist.load());
    setUpForm(root, (make) => {
      this.make = make;
      this.adapt(this.adapted);
    });
  }

  get focused(): boolean {
    return this.editors.focused;
  }

  /** Makes each file's editor anew, through `adapted`. */
  adapt(adapted: typeof this.adapted): void {
    this.adapted = adapted;
    this.editors.destroyAllBut([]);
    this.paint();
  }

  show(shown: Shown): void {
    this.shown = shown;
    this.paint();
  }

  /** Opens a place's file, and scrolls it into view if it is not there already. */
  reveal(place: Place): void {
    const tab = this.project.find(place.file);
    if (tab && tab !== this.project.open) {
      this.project.select(tab);
      this.moved();
    }
    const [line, { current }] = [this.source.line(place), this.editors];
    if (line && current) scrollToLine(current, line, place.end_column);
  }

  /** Puts the caret at a place. */
  visit(place: Place): void {
    this.reveal(place);
    this.editors.current?.focus(this.source.span(place)?.from ?? this.source.startOf(place.line));
    this.host.scrollIntoView({ block: "nearest" });
  }

  /** Makes a finding's fix, and puts the caret at its last edit. */
  mend({ fix }: Finding): void {
    const last = fix?.edits.at(-1);
    if (!fix || !last) return;
    const above = fix.edits.filter((edit) => edit !== last && edit.file === last.file);
    const line = (last.line ?? 1) + sum(above.map(({ text }) => text.split("\n").length - 1));
    this.project.mend(fix.edits);
    this.reveal({ file: last.file, line });
    const start = this.source.startOf(line) + (last.column ?? 1) - 1;
    this.editors.current?.focus(last.text.includes("\n") ? start : start + last.text.length);
  }

  /** The memory that the run reached through a name, if it was always the same. */
  private spaceOf(name: string, from: number, to: number): Space | undefined {
    const { scene, follow } = this.shown;
    const spaces = (scene ? arrayUses(scene.trace) : []).flatMap((use) => {
      const at = this.source.span(follow(use.site))?.from ?? -1;
      return use.name === name && at >= from && at <= to ? [use.space] : [];
    });
    return new Set(spaces).size === 1 ? spaces[0] : undefined;
  }

  private mark(editor: Editor): void {
    const { open } = this.project;
    const { findings, scene, follow, costs, stop } = this.shown;
    if (this.source.file.text !== open.text || this.source.file.name !== open.name)
      this.source = new Source({ ...open });
    this.mistakes.show(this.source, findings);
    const shown = { ...this.shown, findings: this.mistakes.marked };
    this.ifSpansChanged([this.source, findings, follow, scene?.trace, scene?.trace.steps.length], () => {
      this.spans = spansOf(this.source, shown);
    });
    const width = this.width();
    this.ifMarksChanged(
      [editor, this.spans, JSON.stringify(shown.breakpoints), scene?.index, width, costs, stop?.place, stop?.who],
      () => editor.mark(this.spans, lineMarksOf(this.source, shown, charsIn(width))),
    );
  }

  private paint(): void {
    const { open, tabs } = this.project;
    if (this.make) this.editors.mount(this.adapted(this.make, open), open, (editor) => this.mark(editor));
    this.editors.destroyAllBut(tabs);
  }
}
