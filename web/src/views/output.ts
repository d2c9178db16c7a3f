// A program's output, added to as it arrives. Long output is cut into pages that the browser lays out only
// when they are in sight, as a megabyte in one piece would freeze the tab for seconds.

import { fill, h } from "../dom";
import { addChunk, type Line, stretchesOf } from "../layout/printed";
import { filesOf } from "../program/files";
import type { Job } from "../run/job";
import type { Request } from "../run/runner";
import type { Chunk } from "../run/types";
import { drawStretch } from "./printed";

/** A page ends with the first line that takes it past this many characters. */
const pageSize = 8192;

/** The ways in which a program can tell the time. */
const timers =
  /\b(cudaEventElapsedTime|chrono|clock|clock64|clock_gettime|gettimeofday|omp_get_wtime|sdkGetTimerValue|wbTime_start)\b/;

export class Output {
  private readonly note = h("p", { class: "simulated", hidden: true }, "Times that it prints are simulated.");
  private readonly invitation?: string;
  private request?: Request;
  private chunks?: Chunk[];
  private shown = 0;
  /** The last page, which is drawn again as it grows. */
  private page?: HTMLElement;
  /** Its lines, from the index `first` on. The one before them is kept, as a line's neighbours decide whether it wraps. */
  private lines: Line[] = [];
  private first = 0;
  private columns = 0;

  constructor(private readonly element: HTMLElement) {
    this.invitation = element.dataset.empty;
    element.after(this.note);
  }

  /** Goes back to how it is before any run. */
  forget(): void {
    if (!this.request) return;
    this.request = undefined;
    [this.element.dataset.empty, this.note.hidden] = [this.invitation, true];
    this.startOver(undefined);
  }

  paint({ output: chunks, active, launches, request }: Job): void {
    const { element } = this;
    if (request !== this.request) this.note.hidden = !filesOf(request.program).some(({ text }) => timers.test(text));
    this.request = request;
    const held = launches.length > 0 ? "What a kernel prints appears once it ends, or when you press Stop." : "";
    element.dataset.empty = active ? held : "Nothing was printed.";
    element.classList.toggle("waiting", active);
    if (chunks !== this.chunks) this.startOver(chunks);
    if (this.shown === chunks.length) return;
    const following = element.scrollTop + element.clientHeight >= element.scrollHeight - 40;
    for (const chunk of chunks.slice(this.shown)) addChunk(this.lines, chunk);
    this.shown = chunks.length;
    this.drawPages();
    if (following) element.scrollTop = element.scrollHeight;
  }

  private startOver(chunks: Chunk[] | undefined): void {
    [this.chunks, this.shown, this.page, this.lines, this.first] = [chunks, 0, undefined, [], 0];
    this.askFor(0);
    fill(this.element);
  }

  private drawPages(): void {
    const { lines } = this;
    this.page?.remove();
    let [from, size] = [this.first, 0];
    for (let i = from; lines[i + 1]?.isEnded; i++) {
      size += lines[i]?.text.length ?? 0;
      if (size < pageSize) continue;
      this.drawPage(from, i + 1);
      [from, size] = [i + 1, 0];
    }
    this.page = this.drawPage(from, lines.length);
    this.first = Math.min(from, 1);
    this.lines = lines.slice(from - this.first);
  }

  private drawPage(from: number, to: number): HTMLElement {
    const stretches = stretchesOf(this.lines, from, to);
    this.askFor(Math.max(this.columns, ...stretches.map(({ columns }) => columns ?? 0)));
    return this.element.appendChild(h("div", {}, stretches.map(drawStretch)));
  }

  /** Tells the pane's styles how wide its rows are. */
  private askFor(columns: number): void {
    if (columns !== this.columns) this.element.parentElement?.style.setProperty("--printed", String(columns));
    this.columns = columns;
  }
}
