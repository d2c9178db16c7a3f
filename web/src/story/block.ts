// What the threads of one block did to the memory that the host can see, over all of its steps. Pure.

import { groupBy } from "../lists";
import { cellOf, touchesOf } from "../trace/memory";
import { hasLane, threadOf, warpOf, warpSize } from "../trace/threads";
import { perTrace, type Trace } from "../trace/trace";
import type { Idle, Op } from "../trace/types";

export interface Use {
  thread: number;
  /** The allocation's id in the run. */
  id: number;
  cell: number;
  op: Op;
  faulty: boolean;
  /** The step's index. */
  step: number;
}

/** Each thread's first read, and its first write, of each cell. */
export const usesOf = perTrace((trace): Use[] => {
  const uses = trace.steps.flatMap(({ warp, accesses }, step) =>
    touchesOf(trace, accesses).flatMap(({ allocation, access, lane, offset, faulty }) =>
      allocation && allocation.space !== "shared" && allocation.space !== "local"
        ? {
            thread: threadOf(warp, lane),
            id: allocation.id,
            cell: cellOf(allocation, offset),
            op: access.op,
            faulty,
            step,
          }
        : [],
    ),
  );
  return groupBy(uses, ({ thread, id, cell, op }) => `${thread} ${id} ${cell} ${op}`).map(([use]) => use);
});

/** The index of the step that shows best what a thread is for: its first write, or else its warp's. */
export function mainStep(trace: Trace, thread: number): number | undefined {
  const writes = usesOf(trace).filter((use) => use.op !== "read" && warpOf(use.thread) === warpOf(thread));
  const prints = trace.steps.findIndex((step) => step.warp === warpOf(thread) && step.printed);
  return (writes.find((use) => use.thread === thread) ?? writes[0])?.step ?? (prints < 0 ? undefined : prints);
}

/** The index of the step at which a thread works out its place in the grid. */
export function indexStep(trace: Trace, thread: number): number | undefined {
  const index = trace.steps.findIndex(
    (step) => step.warp === warpOf(thread) && step.writes && /\bthreadIdx\b/.test(trace.site(step.site).text),
  );
  return index < 0 ? undefined : index;
}

/** Why a thread has no part in the work: the test that switched it off, if it touches no memory and prints nothing. */
export function switchedOff(trace: Trace, thread: number): Pick<Idle, "reason" | "site"> | undefined {
  if (usesOf(trace).some((use) => use.thread === thread)) return undefined;
  const lane = thread % warpSize;
  const own = trace.steps.filter(({ warp, lanes }) => warp === warpOf(thread) && hasLane(lanes, lane));
  if (own.some(({ accesses, printed }) => accesses || printed)) return undefined;
  const [test, another] = own.filter(({ site }) => ["condition", "loop"].includes(trace.site(site).kind));
  // One that goes on to compute, or is turned back more than once, has not simply been switched off.
  if (!test || another || own.slice(own.indexOf(test)).some(({ writes }) => writes)) return undefined;
  return { reason: hasLane(test.taken, lane) ? "true" : "false", site: test.site };
}
