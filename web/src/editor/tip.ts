// The whole of a line's findings, help included, shown at its mark.

import { type Child, fill, find } from "../dom";
import { float } from "../floating";
import type { LineBox } from "./geometry";

interface Lines {
  at(y: number): number;
  box(line: number): LineBox | undefined;
  explain(line: number): Child[];
}

/** A pointer that only crosses a mark opens nothing. */
const restDelay = 250;
const squiggleRoom = 4;

export class Tip {
  private readonly element: HTMLElement;
  private shown?: { line: number; x: number };
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly host: HTMLElement,
    private readonly lines: Lines,
  ) {
    this.element = find(host, "#tip");
    host.addEventListener("pointermove", (event) => this.point(event, restDelay));
    host.addEventListener("click", (event) => this.point(event, 0));
    host.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && this.hide());
    host.addEventListener("focusout", ({ relatedTarget }) => relatedTarget && this.hide());
    host.addEventListener("scroll", () => this.place(), { capture: true });
    document.addEventListener("keydown", ({ key }) => /^(Escape|Arrow)/.test(key) && this.hide());
  }

  show(line: number, x: number): void {
    if (line === this.shown?.line) return;
    this.shown = { line, x };
    fill(this.element, this.lines.explain(line));
    this.place();
  }

  hide(): void {
    clearTimeout(this.timer);
    this.shown = undefined;
    fill(this.element);
  }

  /** The plain editor's text area covers its marks, so they are found by position and not by target. */
  private point({ clientX: x, clientY: y, target }: MouseEvent, delay: number): void {
    clearTimeout(this.timer);
    if (this.element.contains(target as Node)) return;
    const onMark = [...this.host.querySelectorAll(".squiggle, .notes.finding")].some((mark) => {
      const { left, right, top, bottom } = mark.getBoundingClientRect();
      return x >= left - 2 && x <= right + 2 && y >= top && y <= bottom;
    });
    this.timer = setTimeout(() => (onMark ? this.show(this.lines.at(y), x) : this.hide()), delay);
  }

  private place(): void {
    if (!this.shown) return;
    const box = this.lines.box(this.shown.line);
    if (!box) return void this.hide();
    const beside = { left: this.shown.x, top: box.top, bottom: box.bottom + squiggleRoom };
    float(this.element, beside, this.host.getBoundingClientRect());
  }
}
