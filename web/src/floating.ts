// Places a card that floats beside a word or a line. Boxes are in the window's pixels, and large text zooms the card's own.

import { zoomOf } from "./dom";
import { clamp } from "./lists";

const margin = 4;

/** Puts a card, which is styled to lie at the top left of `within`, below a box. It goes above if it fits only there. */
export function float(
  card: HTMLElement,
  box: { left: number; top: number; bottom: number },
  within = new DOMRect(0, 0, document.documentElement.clientWidth, innerHeight),
): void {
  const [{ width, height }, zoom] = [card.getBoundingClientRect(), zoomOf(card)];
  const isAbove = box.bottom + height + margin > innerHeight && box.top > height;
  const x = clamp(box.left - within.left - 12, margin, within.width - width - margin);
  const y = (isAbove ? box.top - height : box.bottom) - within.top;
  card.style.translate = `${Math.round(x / zoom)}px ${Math.round(y / zoom)}px`;
}
