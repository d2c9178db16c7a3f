// The card that defines a term, or a word of code, in a page's text.

import { fill, h } from "../dom";
import { float } from "../floating";
import { type Definition, drawDefinition, loadWords, type Words } from "./words";

/** Milliseconds before the card shows, and that the pointer has to reach it. */
const [showDelay, hideDelay] = [200, 150];
const gap = 4;

const definitions = new WeakMap<Element, Omit<Definition, "url">>();

export function setUpHover(): void {
  if (!document.querySelector(".prose")) return;
  for (const term of document.querySelectorAll<HTMLElement>(".term")) {
    const { term: name = "", definition: text = "" } = term.dataset;
    definitions.set(term, { name, kind: "term", text });
    term.ariaDescription = text.replaceAll("`", "");
  }
  for (const prose of document.querySelectorAll(".prose")) {
    const mark = (words: Words) => {
      for (const code of prose.querySelectorAll("code")) markWords(code, words);
    };
    // With no connection, code just has no cards.
    prose.addEventListener("pointerenter", () => loadWords().then(mark, () => {}), { once: true });
  }
  new Card();
}

/** Wraps each word that has a definition, unless the code is in another language. */
function markWords(code: HTMLElement, words: Words): void {
  if (code.closest("[data-foreign], a, button")) return;
  const found = words.find(code.textContent ?? "");
  const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  let start = 0;
  for (const node of nodes) {
    const end = start + node.length;
    // From the last, so that the node keeps its start.
    for (const { from, to, definition } of found.filter((each) => each.from < end && each.to > start).reverse()) {
      const range = new Range();
      range.setStart(node, Math.max(from, start) - start);
      range.setEnd(node, Math.min(to, end) - start);
      const span = h("span", { "data-word": definition.name });
      range.surroundContents(span);
      definitions.set(span, definition);
    }
    start = end;
  }
}

class Card {
  private readonly element = h("div", { id: "definition", popover: "manual", role: "tooltip" });
  private shown?: Element;
  private timer?: number;

  constructor() {
    document.addEventListener("pointerover", ({ target, pointerType }) => {
      if (pointerType === "touch") return;
      const owner = ownerOf(target);
      clearTimeout(this.timer);
      if (this.element.contains(target as Node) || owner === this.shown) return;
      this.timer = window.setTimeout(() => this.show(owner), owner ? showDelay : hideDelay);
    });
    // A finger's first tap shows the card, and its second follows the link.
    document.addEventListener("click", (event) => {
      const owner = ownerOf(event.target);
      if (this.element.contains(event.target as Node)) return;
      if (owner && owner !== this.shown && (event as PointerEvent).pointerType === "touch") event.preventDefault();
      this.show(owner);
    });
    document.addEventListener("focusin", ({ target }) => {
      if ((target as Element).matches(":focus-visible")) this.show(ownerOf(target));
    });
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.show(undefined));
    document.addEventListener("scroll", () => this.place(), { capture: true });
  }

  private show(owner: Element | undefined): void {
    clearTimeout(this.timer);
    this.shown = owner;
    const definition = owner && definitions.get(owner);
    this.element.remove();
    if (!definition) return;
    fill(this.element, drawDefinition(definition));
    // Outside an open dialog, it could not be pointed at.
    (owner.closest("dialog, main") ?? document.body).append(this.element);
    this.element.showPopover();
    this.place();
  }

  private place(): void {
    const word = this.shown?.getClientRects()[0];
    if (word) float(this.element, { left: word.left, top: word.top - gap, bottom: word.bottom + gap });
  }
}

const ownerOf = (target: EventTarget | null) => (target as Element).closest(".term, [data-word]") ?? undefined;
