// Draws what stands before and after a line. The narration and the findings say the same to a screen reader.

import { classes, h, icon } from "../dom";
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

export function drawNotes({ notes, gap }: LineMark): HTMLElement {
  return h(
    "span",
    {
      class: "notes",
      title: notes[0]?.icon !== "warning" && "Counted over the steps in the scrubber, for all the block’s threads",
      style: `--gap: ${gap}`,
      "aria-hidden": "true",
    },
    notes.map((note) => h("span", { class: note.style }, icon(note.icon), " ", note.text)),
  );
}
