// An editor for each file, which keeps its undo history, caret and scrolling while another is open.

import { find } from "../dom";
import type { Project, Tab } from "../program/project";
import type { Assist } from "./assist";
import type { Editor, MakeEditor } from "./editor";

interface Held {
  editor: Editor;
  text: string;
  scroll: [left: number, top: number];
}

export class Editors {
  private readonly held = new Map<Tab, Held>();
  private shown?: Held;

  constructor(
    private readonly host: HTMLElement,
    private readonly project: Project,
    private readonly assist: Assist,
  ) {}

  /** The one on the page. */
  get current(): Editor | undefined {
    return this.shown?.editor;
  }

  get focused(): boolean {
    return this.current?.element.contains(document.activeElement) === true;
  }

  destroyAllBut(tabs: Tab[]): void {
    for (const [tab, { editor }] of this.held) {
      if (!tabs.includes(tab) && this.held.delete(tab)) editor.destroy();
    }
  }

  /** Puts a file's editor on the page, with that file's text. It is marked before it is scrolled, as notes widen it. */
  mount(make: MakeEditor, tab: Tab, mark: (editor: Editor) => void): void {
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
    const { shown, focused } = this;
    if (held !== shown) {
      if (shown) shown.scroll = [shown.editor.scroller.scrollLeft, shown.editor.scroller.scrollTop];
      shown?.editor.element.remove();
      held.editor.complete = (caret, asked) => this.assist.complete(caret, asked);
      this.held.set(tab, held);
      this.shown = held;
      // The bar that resizes the pane stands after the code, for the Tab key as for the eye.
      find(this.host, "#tip").after(held.editor.element);
    }
    if (held.text !== tab.text) held.editor.text = held.text = tab.text;
    mark(held.editor);
    if (held !== shown) {
      held.editor.scroller.scrollTo(...held.scroll);
      if (focused) held.editor.focus();
    }
  }
}
