// The reads of a step that found nothing written.

import { contentsAfter } from "./contents";
import { cellsOf, touchesOf } from "./memory";
import { threadOf } from "./threads";
import type { Trace } from "./trace";
import type { Access, Mask, Step } from "./types";

/** The lanes of each such read, as far as the trace shows them. Only a finding can say that they are mistakes. */
export function misreadsIn(trace: Trace, step: Step, index: number): Map<Access, Mask> {
  const misreads = new Map<Access, Mask>();
  const written = new Set<string>();
  for (const { access, allocation, lane, offset, faulty } of touchesOf(trace, step.accesses)) {
    if (!allocation || faulty) continue;
    const before = contentsAfter(trace, access.allocation, index, threadOf(step.warp, lane));
    for (const cell of cellsOf(allocation, access, offset)) {
      const key = `${access.allocation} ${cell}`;
      if (access.op !== "read") written.add(key);
      else if (before.value(cell) === "" && !written.has(key))
        misreads.set(access, ((misreads.get(access) ?? 0) | (1 << lane)) >>> 0);
    }
  }
  return misreads;
}
