// A program's output, added to as it arrives. Long output is cut into pages that the browser lays out only
// when they are in sight, as a megabyte in one piece would freeze the tab for seconds.

import { fill, h } from "../dom";
import { filesOf } from "../program/files";
import type { Job } from "../run/job";
import type { Request } from "../run/runner";
import type { Chunk } from "../run/types";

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
  private page?: HTMLElement;
  private pageLength = 0;

  constructor(private readonly element: HTMLElement) {
    this.invitation = element.dataset.empty;
    element.after(this.note);
  }

  /** Goes back to how it is before any run. */
  forget(): void {
    if (!this.request) return;
    this.request = this.chunks = undefined;
    [this.element.dataset.empty, this.note.hidden] = [this.invitation, true];
    fill(this.element);
  }

  paint({ output: chunks, active, launches, request }: Job): void {
    const { element } = this;
    if (request !== this.request) this.note.hidden = !filesOf(request.program).some(({ text }) => timers.test(text));
    this.request = request;
    const held = launches.length > 0 ? "What a kernel prints appears once it ends, or when you press Stop." : "";
    element.dataset.empty = active ? held : "Nothing was printed.";
    element.classList.toggle("waiting", active);
    if (chunks !== this.chunks) {
      [this.chunks, this.shown, this.page] = [chunks, 0, undefined];
      fill(element);
    }
    if (this.shown === chunks.length) return;
    const following = element.scrollTop + element.clientHeight >= element.scrollHeight - 40;
    for (const chunk of chunks.slice(this.shown)) this.append(chunk);
    this.shown = chunks.length;
    if (following) element.scrollTop = element.scrollHeight;
  }

  private append({ stream, text }: Chunk): void {
    for (let from = 0; from < text.length; ) {
      if (!this.page) [this.page, this.pageLength] = [this.element.appendChild(h("div")), 0];
      const pageEnd = text.indexOf("\n", from + Math.max(0, pageSize - this.pageLength)) + 1;
      const piece = text.slice(from, pageEnd || undefined);
      this.page.append(h("span", { class: stream }, piece));
      this.pageLength += piece.length;
      from += piece.length;
      if (pageEnd) this.page = undefined;
    }
  }
}
