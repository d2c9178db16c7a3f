// Draws what stands before and after a line. The narration and the findings say the same to a screen reader.

import { button, classes, h, icon } from "../dom";
import type { Diagnostic } from "../run/types";
import type { LineMark } from "./marks";

export function drawBadges(mark: LineMark | undefined): HTMLElement {
  return h(
    "span",
    { class: "badges" },
    mark?.badges.map((badge) =>
      h("span", { class: classes("badge", badge.style) }, icon(badge.icon), h("span", {}, badge.text)),
    ),
  );
}

export function drawNotes({ notes, gap, profiled }: LineMark): HTMLElement {
  const isFinding = notes[0]?.icon === "warning" && !notes[0].title;
  return h(
    "span",
    {
      class: classes("notes", isFinding && "finding"),
      title:
        !isFinding &&
        (profiled
          ? "The cost of one warp’s request, averaged over the launch"
          : "Counted over the steps in the scrubber, for all the block’s threads"),
      style: `--gap: ${gap}`,
      "aria-hidden": "true",
    },
    notes.map((note) => h("span", { class: note.style, title: note.title }, icon(note.icon), " ", note.text)),
  );
}

export function drawExplanation({ severity, message, help, fix }: Diagnostic, mend: () => void): HTMLElement {
  return h(
    "div",
    {},
    h(
      "span",
      { class: severity === "error" ? "bad" : "muted" },
      icon("warning"),
      h("span", { class: "unseen" }, `${severity}: `),
    ),
    h("p", {}, message),
    help && h("p", { class: "muted" }, help),
    fix && h("p", {}, button({ class: "fix", "aria-keyshortcuts": "Control+. Meta+." }, mend, fix.title)),
  );
}
