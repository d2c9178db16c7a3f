// The editor in its place on the page: which form it takes, its drafts, and its marks.

import type { Highlight } from "../code/highlight";
import { find, onClick, setText, whenChanged } from "../dom";
import type { Diagnostic, Place } from "../run/types";
import { recall, remember } from "../storage";
import type { Scene } from "../trace/scene";
import { Drafts } from "./drafts";
import type { Editor, MakeEditor } from "./editor";
import { lineMarksOf, Source, spansOf } from "./marks";
import { makePlainEditor } from "./plain";

/** What a run or a check has to show on the text that it was given. */
export interface Shown {
  text: string;
  diagnostics: Diagnostic[];
  scene?: Scene;
  /** The text that the visualizer's picture comes from. */
  pictured?: string;
}

export class EditorPane {
  private readonly host: HTMLElement;
  private readonly drafts: Drafts;
  private editor?: Editor;
  private shown?: Shown;
  private source = new Source("", "");
  private spans: Highlight[] = [];
  private readonly ifSpansChanged = whenChanged();
  private readonly ifMarksChanged = whenChanged();

  constructor(
    private readonly root: HTMLElement,
    name: string,
    given: [starter: string, ...others: string[]],
  ) {
    this.host = find(root, "#editor");
    this.drafts = new Drafts(name, given);
    onClick(root, "#reset", () => this.replace(given[0]));
    onClick(root, "#restore", () => {
      this.drafts.restore();
      this.load();
      if (!this.drafts.restorable) find(root, "#reset").focus();
    });
    void this.chooseForm();
  }

  get text(): string {
    return this.drafts.text;
  }

  /** Puts in another text, and keeps the learner's for Restore. */
  replace(text: string): void {
    this.drafts.replace(text);
    this.load();
  }

  show(shown: Shown): void {
    this.shown = shown;
    this.paint();
  }

  /** Scrolls a place into view, if it is not there already. */
  reveal(place: Place): void {
    const line = this.source.line(place);
    if (!line || !this.editor) return;
    const { scroller } = this.editor;
    const style = getComputedStyle(scroller);
    const height = Number.parseFloat(style.lineHeight);
    const columnWidth = 0.6 * Number.parseFloat(style.fontSize);
    if (scroller.scrollLeft >= ((place.end_column ?? 1) - 1) * columnWidth) scroller.scrollLeft = 0;
    const top = (line - 1) * height - scroller.scrollTop;
    if (top < 0 || top + 2 * height > scroller.clientHeight) {
      scroller.scrollTop = (line - Math.ceil(scroller.clientHeight / height / 3)) * height + 4;
    }
  }

  /** Puts the caret at a place. */
  visit(place: Place): void {
    const offset = this.source.span(place)?.from;
    this.editor?.focus(offset ?? this.source.startOf(place.line));
    this.reveal(place);
    this.host.scrollIntoView({ block: "nearest" });
  }

  private async chooseForm(): Promise<void> {
    const url = this.host.dataset.rich;
    const toggle = find<HTMLInputElement>(this.root, "#plain");
    const choose = async () => {
      const rich = url && !toggle.checked ? await importRich(url) : undefined;
      toggle.checked = !rich;
      this.open(rich ?? makePlainEditor);
    };
    toggle.checked = recall("editor") === "plain";
    toggle.addEventListener("change", () => {
      remember("editor", toggle.checked ? "plain" : undefined);
      void choose();
    });
    find(this.root, ".switch").hidden = !url;
    await choose();
  }

  private open(make: MakeEditor): void {
    this.editor?.destroy();
    const editor = make(this.text, () => {
      this.drafts.edit(editor.text);
      this.paint();
    });
    this.editor = editor;
    this.host.append(editor.element);
    this.paint();
  }

  private load(): void {
    if (this.editor) this.editor.text = this.text;
    this.paint();
  }

  private paint(): void {
    const { text, editor } = this;
    const { text: ranText = text, diagnostics = [], scene, pictured = text } = this.shown ?? {};
    if (this.source.text !== text || this.source.ranText !== ranText) this.source = new Source(text, ranText);
    const inputs = [this.source, this.shown?.diagnostics, scene?.trace, scene?.trace.steps.length];
    this.ifSpansChanged(inputs, () => {
      this.spans = spansOf(this.source, diagnostics, scene?.trace);
    });
    const width = this.host.clientWidth;
    this.ifMarksChanged([editor, this.spans, scene?.index, width], () =>
      editor?.mark(this.spans, lineMarksOf(this.source, diagnostics, scene, charsIn(width))),
    );
    find(this.root, "#restore").hidden = !this.drafts.restorable;
    find(this.root, "#stale").hidden = text === pictured;
    const unsaved = "This browser will not store your edits, so copy them before you leave or reload.";
    setText(find(this.root, "#editor-notice"), this.drafts.saved ? "" : unsaved);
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

/** About how many characters of code an editor shows, beside its gutter and scroll bar. */
const charsIn = (width: number) => Math.floor((width - (width < 560 ? 90 : 180)) / 7.8);
