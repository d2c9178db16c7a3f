// The scrubber's picture as data: which warps share a row, and the stretches between barriers.

import { groupBy, range } from "../lists";
import { perTrace, type Trace } from "../trace/trace";
import type { Step } from "../trace/types";
import { textWidth } from "../words";

/** A few warps get a row each. Of more, those before the running one share a row, and so do those after it. */
export function warpRows(warps: number, running: number): number[][] {
  if (warps <= 4) return range(warps).map((warp) => [warp]);
  return [range(running), [running], range(warps - running - 1, running + 1)].filter((row) => row.length > 0);
}

/** The look of a step's bar: the space that it writes, or else the one that it reads. */
export function barStyle(trace: Trace, { accesses }: Step): string {
  if (accesses?.some((access) => access.faulty)) return "bad";
  const access = accesses?.find(({ op }) => op !== "read") ?? accesses?.[0];
  const space = access && trace.allocations[access.allocation]?.space;
  return space ? `${space}${access.op === "read" ? "" : " write"}` : "";
}

/** Steps `from` up to `to`, which a barrier or the window ends. */
export interface Phase {
  from: number;
  to: number;
  barrier: boolean;
  label?: string;
}

/** A phase is named for a variable that counts the rounds: the same in all lanes, and set once in several phases. */
export const phasesOf = perTrace((trace): Phase[] => {
  const ends = trace.steps.flatMap((step, i) => (step.releases ? [i + 1] : []));
  const phases = [...ends, trace.steps.length]
    .map((to, i): Phase => ({ from: ends[i - 1] ?? 0, to, barrier: i < ends.length }))
    .filter(({ from, to }) => to > from);
  const writes = phases.flatMap((phase) =>
    trace.steps
      .slice(phase.from, phase.to)
      .flatMap((step) => (step.warp === 0 ? (step.writes ?? []) : []).map((write) => ({ phase, ...write }))),
  );
  const counter = groupBy(writes, (write) => write.variable).find(
    (same) =>
      same.length > 1 && same.every(({ values, phase }, i) => values.length === 1 && phase !== same[i - 1]?.phase),
  );
  for (const { phase, variable, values } of counter ?? []) {
    if (phase.barrier) phase.label = `${trace.variable(variable).name} ${values[0]}`;
  }
  return phases;
});

export const fitsOver = (label: string, width: number): boolean => textWidth(label) + 4 < width;

/** Where some labels have no room, only the first that has says the variable's name: "stride 64", "32", "16". */
export function shortened(phases: Phase[], pitch: number): Phase[] {
  const fits = ({ from, to, label = "" }: Phase) => fitsOver(label, (to - from) * pitch);
  const named = phases.find((phase) => phase.label && fits(phase));
  if (!named || phases.every((phase) => !phase.label || fits(phase))) return phases;
  return phases.map((phase) => (phase === named ? phase : { ...phase, label: phase.label?.replace(/^\S+ /, "") }));
}
