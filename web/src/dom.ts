// Element builders. Text only ever enters the page as text nodes.

import { on } from "./patch";
import type { Phrase, Styled } from "./words";

export type Attributes = Record<string, string | number | boolean | undefined>;
export type Child = Node | string | false | undefined | Child[];

function nodes(children: Child[], flat: (Node | string)[] = []): (Node | string)[] {
  for (const child of children) {
    if (Array.isArray(child)) nodes(child, flat);
    else if (child) flat.push(child);
  }
  return flat;
}

export function setAttribute(element: Element, name: string, value: Attributes[string]): void {
  if (value === undefined || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}

function build<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const name in attributes) setAttribute(element, name, attributes[name]);
  if (children.length > 0) element.append(...nodes(children));
  return element;
}

export function h<K extends keyof HTMLElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return build(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces an element's children. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...nodes(children));
}

export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}

/** The symbols of server/internal/site/templates/icons.html that scripts use. */
export type Icon = "play" | "ready" | "pause" | "tick" | "warning" | "read" | "write" | "circle" | "close" | "download";

export function icon(name: Icon): SVGElement {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));
}

export const styleOf = (part: Styled): string => classes(part.code && "code", part.strong && "strong", part.space);

export function phrase(parts: Phrase): Child[] {
  return parts.map((part) => (typeof part === "string" ? part : h("span", { class: styleOf(part) }, part.text)));
}

export function button(attributes: Attributes, act: () => void, ...children: Child[]): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, children);
  on(element, "click", act);
  return element;
}

/** The element that the page's template is known to have. */
export function find<E extends Element = HTMLElement>(root: ParentNode, selector: string): E {
  const element = root.querySelector<E>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

/** Listens to a button of the template, except while it is marked as disabled. */
export function onClick(root: ParentNode, selector: string, act: () => void): void {
  const element = find(root, selector);
  element.addEventListener("click", () => {
    if (element.getAttribute("aria-disabled") !== "true") act();
  });
}

/** Opens a dialog at its part with `data-focused`. In another site's frame, `autofocus` is refused with an error on the console. */
export function openDialog(dialog: HTMLDialogElement): void {
  dialog.showModal();
  find(dialog, "[data-focused]").focus();
}

/** How many of the window's pixels make one of an element's, which is more than 1 with large text. */
export const zoomOf = (element: Element): number => element.currentCSSZoom ?? 1;

/** Unlike the disabled attribute, this lets a button keep the focus. */
export function enable(element: Element, enabled: boolean): void {
  if (element.ariaDisabled !== String(!enabled)) element.ariaDisabled = String(!enabled);
}

/** Leaves the same text alone, which a screen reader would otherwise say again. */
export function setText(element: Element, text: string): void {
  if (element.textContent === text) return;
  const { firstChild: only, lastChild } = element;
  // Changing a node spares the browser a new box.
  if (text && only instanceof Text && only === lastChild) only.data = text;
  else element.textContent = text;
}

/** Makes a function that runs `paint` only when one of its inputs is not what it was the last time. */
export function whenChanged(): (inputs: unknown[], paint: () => void) => void {
  let latest: unknown[] | undefined;
  return (inputs, paint) => {
    if (latest?.length === inputs.length && latest.every((input, i) => input === inputs[i])) return;
    latest = inputs;
    paint();
  };
}

/** Gives an element's width without asking the browser, which would lay the page out in the middle of a frame's changes. */
export function watchWidth(element: Element, changed: () => void): () => number {
  let width: number | undefined;
  new ResizeObserver(() => {
    if (width === element.clientWidth) return;
    width = element.clientWidth;
    requestAnimationFrame(changed);
  }).observe(element);
  // Nothing is drawn for less, which a hidden or collapsed frame has.
  return () => Math.max(200, width ?? element.clientWidth);
}

/** Says whether it could. A frame on another site may be refused the clipboard, and a page served without TLS has none. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
