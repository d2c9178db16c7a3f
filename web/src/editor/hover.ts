// The card that says what a name means. It opens where the pointer rests, or at the caret for F1.

import { fill, h } from "../dom";
import { float } from "../floating";
import type { Assist } from "./assist";
import type { Editor } from "./editor";

/** A pointer that only crosses the code opens nothing. */
const restDelay = 450;

export class Hover {
  private readonly element = h("section", { id: "meaning", class: "tip meaning", "aria-live": "polite" });
  private shown?: { from: number; to: number };
  private timer?: ReturnType<typeof setTimeout>;
  /** Counts what has happened, so that an answer that comes late is dropped. */
  private turn = 0;

  constructor(
    private readonly host: HTMLElement,
    private readonly editor: () => Editor | undefined,
    private readonly assist: Assist,
  ) {
    host.append(this.element);
    host.addEventListener("pointermove", (event) => this.point(event));
    host.addEventListener("pointerleave", () => this.hide());
    host.addEventListener("pointerdown", ({ target }) => this.holds(target) || this.hide());
    host.addEventListener("scroll", () => this.hide(), { capture: true });
    host.addEventListener("focusout", ({ relatedTarget }) => this.holds(relatedTarget) || this.hide());
    document.addEventListener("keydown", (event) => this.press(event));
  }

  private holds(target: EventTarget | null): boolean {
    return this.element.contains(target as Node | null);
  }

  private press(event: KeyboardEvent): void {
    const editor = this.editor();
    if (event.key === "F1" && editor?.element.contains(event.target as Node)) {
      event.preventDefault();
      void this.show(editor.caret, true);
    } else if (event.key === "Escape" || !(this.holds(event.target) || /^(Tab|Shift|Control|Meta)$/.test(event.key))) {
      this.hide();
    }
  }

  private point({ clientX: x, clientY: y, target, buttons }: PointerEvent): void {
    clearTimeout(this.timer);
    if (this.holds(target) || buttons !== 0) return;
    this.timer = setTimeout(() => {
      // A finding's help, and a list of completions, come first.
      const isBusy = this.host.querySelector("#tip:not(:empty), .cm-tooltip-autocomplete");
      const offset = isBusy ? undefined : this.editor()?.offsetAt(x, y);
      const { shown } = this;
      if (offset === undefined) this.hide();
      else if (!shown || offset < shown.from || offset >= shown.to) void this.show(offset, false);
    }, restDelay);
  }

  private async show(offset: number, asked: boolean): Promise<void> {
    const turn = ++this.turn;
    const found = await this.assist.explain(offset);
    const box = this.editor()?.boxAt(found?.from ?? offset);
    if (turn !== this.turn) return;
    this.shown = found && (asked || offset < found.to) ? found : undefined;
    fill(this.element, this.shown ? found?.card : asked && h("p", { class: "muted" }, "Nothing is known about this."));
    if (box) float(this.element, box, this.host.getBoundingClientRect());
  }

  hide(): void {
    clearTimeout(this.timer);
    this.turn++;
    this.shown = undefined;
    fill(this.element);
  }
}
