// Two versions of a program side by side, for a choice between them.

import { unmatchedLines } from "../code/lines";
import { button, h, openDialog } from "../dom";
import { unpack } from "../program/files";

const mostLines = 3000;

/** Each version is a draft. `choices` are the buttons that keep each. */
export function compare(mine: string, theirs: string, choices: HTMLElement[]): void {
  const [own, other] = [textOf(mine), textOf(theirs)];
  const dialog = h(
    "dialog",
    { class: "comparing", "aria-labelledby": "comparing-title" },
    h("h2", { id: "comparing-title" }, "Two versions"),
    h("p", { class: "muted" }, "Lines marked + are in only that one."),
    h(
      "div",
      { class: "versions" },
      side("This version", own, other, choices[0]),
      side("The other version", other, own, choices[1]),
    ),
    h(
      "div",
      { class: "buttons" },
      button({ "data-focused": true }, () => {}, "Decide later"),
    ),
  );
  dialog.addEventListener("click", ({ target }) => (target as Element).closest("button") && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  openDialog(document.body.appendChild(dialog));
  for (const listing of dialog.querySelectorAll("pre"))
    listing.scrollTop = (listing.querySelector<HTMLElement>(".added")?.offsetTop ?? 0) - 60;
}

function textOf(draft: string): string {
  const files = unpack(draft);
  return files.map(({ name, text }) => (files.length > 1 ? `// ${name}\n${text}` : text)).join("\n");
}

function side(title: string, text: string, other: string, choice?: HTMLElement): HTMLElement {
  const added = unmatchedLines(text, other);
  const lines = text.split("\n", mostLines).map((line, i) => h("span", { class: added.has(i + 1) && "added" }, line));
  return h(
    "div",
    {},
    h("h3", {}, title),
    h("pre", { tabindex: 0, role: "region", "aria-label": title }, lines),
    choice,
  );
}
