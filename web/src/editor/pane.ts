// The editor in its place on the page: which form it takes, the open file, and its marks.

import type { Highlight } from "../code/highlight";
import { find, onClick, setText, watchWidth, whenChanged, zoomOf } from "../dom";
import { sum } from "../lists";
import type { Project, Tab } from "../program/project";
import type { Finding } from "../run/findings";
import type { Place } from "../run/types";
import { recall, remember } from "../storage";
import { arrayUses } from "../trace/costs";
import type { Space } from "../trace/types";
import { Assist } from "./assist";
import type { Editor, MakeEditor } from "./editor";
import { Hover } from "./hover";
import { drawExplanation } from "./labels";
import { lineMarksOf, type Shown, Source, spansOf } from "./marks";
import { makePlainEditor } from "./plain";
import { type LineBox, Tip } from "./tip";

/** A tab's own editor, which keeps its undo history, caret and scrolling while another is open. */
interface Held {
  editor: Editor;
  text: string;
  scroll: [left: number, top: number];
}

/** The space above the first line, as in editor.css. */
const padding = 6;

export class EditorPane {
  private readonly host: HTMLElement;
  private readonly tip: Tip;
  private readonly assist: Assist;
  private make?: MakeEditor;
  private adapted = (make: MakeEditor, _: Tab) => make;
  private readonly held = new Map<Tab, Held>();
  private current?: Held;
  private shown: Shown = { findings: [], follow: () => undefined };
  private source = new Source({ name: "", text: "" });
  private spans: Highlight[] = [];
  /** The finding that F8 last went to. */
  private visited?: Finding;
  private readonly ifSpansChanged = whenChanged();
  private readonly ifMarksChanged = whenChanged();
  private readonly width: () => number;
  private readonly ifFindingsChanged = whenChanged();

  /** `moved` hears that another file has been opened, and `picked` of a click on a line's number. Each must have the pane shown again. */
  constructor(
    private readonly root: HTMLElement,
    private readonly project: Project,
    private readonly moved: () => void,
    picked: (line: number) => void,
  ) {
    this.host = find(root, "#editor");
    this.width = watchWidth(this.host, () => this.show(this.shown));
    this.tip = new Tip(this.host, {
      at: (y) => this.lineAt(y),
      box: (line) => this.lineBox(line),
      explain: (line) => this.findingsOn(line).map((finding) => drawExplanation(finding, () => this.mend(finding))),
    });
    onClick(root, "#reset", () => project.reset());
    onClick(root, "#restore", () => {
      project.restore();
      if (!project.drafts.restorable) find(root, "#reset").focus();
    });
    this.host.addEventListener("keydown", (event) => event.key === "F8" && this.visitNext(event.shiftKey ? -1 : 1));
    this.host.addEventListener("click", ({ target, clientY }) => {
      const line = this.source.line({ file: this.source.file.name, line: this.lineAt(clientY) });
      if (line && (target as Element).closest(".cm-lineNumbers, .margin")) picked(line);
    });
    this.host.addEventListener("keydown", (event) => this.mendAtCaret(event));
    this.assist = new Assist(project, (name, from, to) => this.spaceOf(name, from, to));
    new Hover(this.host, () => this.current?.editor, this.assist);
    this.host.addEventListener("focusin", () => void this.assist.load());
    void this.chooseForm();
  }

  get focused(): boolean {
    return this.current?.editor.element.contains(document.activeElement) === true;
  }

  /** Makes each file's editor anew, through `adapted`. */
  adapt(adapted: typeof this.adapted): void {
    this.adapted = adapted;
    this.destroyAllBut([]);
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
    const inFile = this.source.line(place);
    if (!inFile || !this.current) return;
    const { scroller, skipped = 0 } = this.current.editor;
    const line = inFile - skipped;
    const { height, width } = cellOf(scroller);
    if (scroller.scrollLeft >= ((place.end_column ?? 1) - 1) * width) scroller.scrollLeft = 0;
    const top = (line - 1) * height - scroller.scrollTop;
    if (top < 0 || top + 2 * height > scroller.clientHeight) {
      scroller.scrollTop = (line - Math.ceil(scroller.clientHeight / height / 3)) * height + 4;
    }
  }

  /** Puts the caret at a place. */
  visit(place: Place): void {
    this.reveal(place);
    this.current?.editor.focus(this.source.span(place)?.from ?? this.source.startOf(place.line));
    this.host.scrollIntoView({ block: "nearest" });
  }

  private get marked(): Finding[] {
    return this.shown.findings.filter(({ line, outdated }) => line && !outdated);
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
    this.current?.editor.focus(last.text.includes("\n") ? start : start + last.text.length);
  }

  private mendAtCaret(event: KeyboardEvent): void {
    if (event.key !== "." || !(event.ctrlKey || event.metaKey) || !this.current) return;
    event.preventDefault();
    const line = this.source.file.text.slice(0, this.current.editor.caret).split("\n").length;
    const finding = this.findingsOn(line).find(({ fix }) => fix);
    if (finding) this.mend(finding);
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

  private findingsOn(line: number): Finding[] {
    return this.marked.filter((finding) => this.source.line(finding) === line);
  }

  private visitNext(step: number): void {
    const { marked } = this;
    const from = this.visited ? marked.indexOf(this.visited) : -1;
    this.visited = marked.at((from < 0 && step < 0 ? -1 : from + step) % marked.length);
    if (!this.visited?.line) return;
    this.visit(this.visited);
    this.tip.show(this.visited.line, this.host.getBoundingClientRect().left + gutterIn(this.host.clientWidth));
  }

  private lineAt(y: number): number {
    const first = this.current && firstLine(this.current.editor);
    return first ? Math.floor((y - first.top) / first.height) + 1 : 0;
  }

  /** Where a line is, if it is in sight. */
  private lineBox(line: number): LineBox | undefined {
    if (!this.current) return undefined;
    const { scroller } = this.current.editor;
    const [first, sight] = [firstLine(this.current.editor), scroller.getBoundingClientRect()];
    const bottom = first.top + line * first.height;
    const top = bottom - first.height;
    return bottom > sight.top && top < sight.bottom ? { top, bottom } : undefined;
  }

  private async chooseForm(): Promise<void> {
    const url = this.host.dataset.rich;
    const toggle = find<HTMLInputElement>(this.root, "#plain");
    const choose = async () => {
      const rich = url && !toggle.checked ? await importRich(url) : undefined;
      toggle.checked = !rich;
      this.make = rich ?? makePlainEditor;
      this.destroyAllBut([]);
      this.paint();
    };
    toggle.checked = recall("editor") === "plain";
    toggle.addEventListener("change", () => {
      remember("editor", toggle.checked ? "plain" : undefined);
      void choose();
    });
    find(this.root, ".switch").hidden = !url;
    await choose();
  }

  private destroyAllBut(tabs: Tab[]): void {
    for (const [tab, { editor }] of this.held) {
      if (!tabs.includes(tab) && this.held.delete(tab)) editor.destroy();
    }
  }

  /** Puts the open file's editor on the page, with that file's text. */
  private mount(make: MakeEditor, tab: Tab): void {
    const held: Held = this.held.get(tab) ?? {
      editor: make(
        tab.text,
        () => {
          held.text = held.editor.text;
          this.project.edit(tab, held.text);
        },
        tab.locked,
      ),
      text: tab.text,
      scroll: [0, 0],
    };
    const { current, focused } = this;
    if (held !== current) {
      if (current) current.scroll = [current.editor.scroller.scrollLeft, current.editor.scroller.scrollTop];
      current?.editor.element.remove();
      held.editor.complete = (caret, asked) => this.assist.complete(caret, asked);
      this.held.set(tab, held);
      this.current = held;
      // The bar that resizes the pane stands after the code, for the Tab key as for the eye.
      find(this.host, "#tip").after(held.editor.element);
    }
    if (held.text !== tab.text) held.editor.text = held.text = tab.text;
    this.mark(held.editor);
    if (held !== current) {
      held.editor.scroller.scrollTo(...held.scroll);
      if (focused) held.editor.focus();
    }
  }

  private mark(editor: Editor): void {
    const { open } = this.project;
    const { findings, scene, follow, costs, stop } = this.shown;
    if (this.source.file.text !== open.text || this.source.file.name !== open.name)
      this.source = new Source({ ...open });
    const shown = { ...this.shown, findings: this.marked };
    this.ifFindingsChanged([this.source, findings], () => this.tip.hide());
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
    const { open, tabs, drafts } = this.project;
    if (this.make) this.mount(this.adapted(this.make, open), open);
    this.destroyAllBut(tabs);
    find(this.root, "#restore").hidden = !drafts.restorable;
    const unsaved = "This browser will not store your edits, so copy them before you leave or reload.";
    setText(find(this.root, "#editor-notice"), drafts.saved ? "" : unsaved);
  }
}

/** The rich editor, unless it cannot be fetched. */
async function importRich(url: string): Promise<MakeEditor | undefined> {
  try {
    return (await import(new URL(url, location.href).href)).makeRichEditor;
  } catch {
    return undefined;
  }
}

let cell: { width: number; height: number } | undefined;

/** The size of one character. It is asked for once, since asking makes the browser work out every style. */
function cellOf(scroller: HTMLElement): { width: number; height: number } {
  if (cell?.height) return cell;
  const { fontSize, lineHeight } = getComputedStyle(scroller);
  cell = { width: 0.6 * Number.parseFloat(fontSize), height: Number.parseFloat(lineHeight) };
  return cell;
}

function firstLine({ scroller, skipped = 0 }: Editor): { top: number; height: number } {
  const zoom = zoomOf(scroller);
  const height = zoom * cellOf(scroller).height;
  const top = scroller.getBoundingClientRect().top + zoom * (padding - scroller.scrollTop);
  return { top: top - skipped * height, height };
}

/** The pixels that an editor gives to its gutter and scroll bar. */
const gutterIn = (width: number) => (width < 560 ? 90 : 180);

/** About how many characters of code an editor shows. */
const charsIn = (width: number) => Math.floor((width - gutterIn(width)) / 7.8);
