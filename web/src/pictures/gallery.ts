// The pictures that a run wrote, under its output.

import { button, fill, h, openDialog } from "../dom";
import type { DataFile, WrittenFile } from "../run/types";
import { count } from "../words";
import { isPicture } from "./decode";
import { Figure } from "./figure";
import { seriesOf } from "./series";

/** Any more are only listed, with the other files. */
const mostFigures = 12;

export class Gallery {
  readonly element = h("section", { class: "gallery", "aria-label": "Pictures", hidden: true });
  readonly dialog = h("dialog", { class: "enlarged", "aria-label": "Picture" });
  private figures: Figure[] = [];
  private enlarged?: Figure;

  constructor() {
    this.dialog.addEventListener("close", () => this.enlarged?.play(false));
  }

  /** Shows the pictures among some files, and gives the rest. */
  show(files: WrittenFile[]): WrittenFile[] {
    const all = seriesOf(files.filter(({ name }) => isPicture(name)));
    const shown = all.filter((series) => series.some(({ data }) => data !== null)).slice(0, mostFigures);
    const playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const figure of this.figures) figure.play(false);
    this.figures = shown.map((series) => {
      const frames = series.flatMap(({ name, data }) => (data === null ? [] : [{ name, data }]));
      const figure: Figure = new Figure(frames, { playing, enlarge: (frame) => this.enlarge(figure, frames, frame) });
      const lost = series.length - frames.length;
      const loss = `${count(lost, "frame")} did not fit in what a run gives back. Write fewer, or smaller ones.`;
      if (lost > 0) figure.element.append(h("p", { class: "flaw" }, loss));
      return figure;
    });
    this.element.hidden = shown.length === 0;
    fill(
      this.element,
      this.figures.map(({ element }) => element),
    );
    const taken = new Set(shown.flat());
    return files.filter((file) => !taken.has(file));
  }

  private enlarge(small: Figure, frames: DataFile[], frame: number): void {
    small.play(false);
    this.enlarged = new Figure(frames, { frame });
    fill(
      this.dialog,
      this.enlarged.element,
      button({ "data-focused": true }, () => this.dialog.close(), "Close"),
    );
    openDialog(this.dialog);
  }
}
