// Brings a page's text to life: its definitions, questions, snippets and figures.

import { fill } from "../dom";
import { setUpHover } from "../lookup/hover";
import { drawPrinted } from "../views/printed";
import { Figure } from "./figure";
import { setUpPrediction } from "./predict";
import { Snippet } from "./snippet";

export function setUpText(): void {
  setUpHover();
  document.querySelectorAll(".predict").forEach(setUpPrediction);
  // A block of code may scroll sideways, which the keyboard can do only if it takes the focus.
  for (const block of document.querySelectorAll<HTMLElement>(".prose pre")) block.tabIndex = 0;
  for (const block of document.querySelectorAll('pre[data-foreign="output"]'))
    fill(block, drawPrinted(block.textContent));
  customElements.define("wg-snippet", Snippet);
  customElements.define("wg-figure", Figure);
}
