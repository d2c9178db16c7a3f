// Looks for a step among those that the page holds, which spares a run. The simulator judges the rest by the same rules.

import { hasLane, lanesOf, threadOf, warpOf, warpSize } from "../trace/threads";
import type { Trace } from "../trace/trace";
import type { Step } from "../trace/types";
import type { Goal, Seek, Stop } from "./types";

/** The answer to a search, if the window is enough to tell. */
export function seekIn(trace: Trace, seek: Seek): Stop | undefined {
  const { from, back } = seek;
  if (seek.breakpoints?.some(({ condition }) => condition?.trim())) return undefined;
  const { first } = trace.start.window;
  const direction = back ? -1 : 1;
  for (let i = from.step - first + direction; i >= 0 && i < trace.steps.length; i += direction) {
    const step = trace.steps[i];
    const [lane] = step ? meeting(trace, step, seek) : [];
    if (step && lane !== undefined) return { at: { ...from, step: first + i }, thread: threadOf(step.warp, lane) };
  }
  const isWhole = back ? first === 0 : trace.end && !trace.end.more && trace.end.total <= first + trace.steps.length;
  return isWhole && !seek.anywhere ? { thread: 0 } : undefined;
}

/** The lanes of a step that meet a goal. */
function meeting(trace: Trace, step: Step, { thread, depth, barrier, write, breakpoints }: Goal): number[] {
  const { file, line } = trace.site(step.site);
  if (thread !== undefined && (step.warp !== warpOf(thread) || !hasLane(step.lanes, thread % warpSize))) return [];
  if (depth !== undefined && (step.depth ?? 0) > depth) return [];
  if (barrier && !(thread === undefined ? step.releases : step.barrier)) return [];
  if (breakpoints && (step.resumes || !breakpoints.some((each) => each.file === file && each.line === line))) return [];
  const lanes = thread === undefined ? lanesOf(step.lanes) : [thread % warpSize];
  if (!write) return lanes;
  const writers = (step.accesses ?? [])
    .filter(({ op, allocation }) => op !== "read" && trace.allocations[allocation]?.id === write.memory)
    .flatMap(({ lanes, offsets, bytes, faulty }) =>
      lanesOf(lanes).filter((lane, n) => {
        const offset = offsets[n] ?? 0;
        return !hasLane(faulty, lane) && offset < write.offset + write.bytes && write.offset < offset + bytes;
      }),
    );
  return lanes.filter((lane) => writers.includes(lane));
}
