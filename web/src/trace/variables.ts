// The values that a warp's threads hold in their variables, found by replaying its writes.

import { groupBy, itemAt } from "../lists";
import type { Dim3, Place } from "../run/types";
import type { Scene } from "./scene";
import { coordinates, lanesOf, nthValue, threadOf, warpSize } from "./threads";
import type { Trace } from "./trace";
import type { Mask, Step, Variable, Write } from "./types";

/** Indexed by lane; a lane that has given the variable no value has none. */
export type ByLane = (string | undefined)[];

export interface Written {
  name: string;
  after: ByLane;
  /** The lanes in which the step wrote it. */
  written: Mask;
}

export interface LaneVariable extends Variable, Written {
  before: ByLane;
}

/** The variables in scope at a step, in order of declaration, without those that an inner one hides. */
export function variablesAt(trace: Trace, index: number): LaneVariable[] {
  const step = itemAt(trace.steps, index);
  const depth = step.depth ?? 0;
  const inFrame = (writes: Write[] = []) => writes.filter((write) => (write.depth ?? 0) === depth);
  const frame = new Map<number, ByLane>();
  const apply = (writes: Write[] | undefined) => {
    for (const write of inFrame(writes)) {
      const values = frame.get(write.variable) ?? [];
      assign(values, write);
      frame.set(write.variable, values);
    }
  };

  apply(trace.start.warps[step.warp]?.variables);
  for (const earlier of trace.steps.slice(0, index)) {
    if (earlier.warp !== step.warp) continue;
    // A call starts with nothing left over from the last one at its depth.
    if (earlier.enters && (earlier.depth ?? 0) === depth - 1) frame.clear();
    apply(earlier.writes);
  }
  const before = structuredClone(frame);
  apply(step.writes);

  const site = trace.site(step.site);
  const visible = [...frame]
    .map(([id, after]) => ({
      ...trace.variable(id),
      before: before.get(id) ?? [],
      after,
      written: inFrame(step.writes).reduce((mask, write) => (write.variable === id ? mask | write.lanes : mask), 0),
    }))
    .filter((variable) => variable.written || (variable.function === site.function && overlap(variable.scope, site)))
    .sort((a, b) => compare(a.scope.line, a.scope.column, b.scope.line, b.scope.column));
  return visible.filter((variable) => visible.findLast((other) => other.name === variable.name) === variable);
}

/** The variables that a step writes at the call depths that `wanted` picks. */
export function writtenAt(trace: Trace, step: Step, wanted: (depth: number) => boolean): Written[] {
  const writes = (step.writes ?? []).filter((write) => wanted(write.depth ?? 0));
  return groupBy(writes, (write) => `${write.variable} ${write.depth}`).map((same) => {
    const after: ByLane = [];
    for (const write of same) assign(after, write);
    return {
      name: trace.variable(same[0].variable).name,
      after,
      written: same.reduce((mask, { lanes }) => mask | lanes, 0),
    };
  });
}

function assign(values: ByLane, write: Write): void {
  for (const [n, lane] of lanesOf(write.lanes).entries()) values[lane] = nthValue(write.values, n);
}

const compare = (line = 0, column = 0, otherLine = 0, otherColumn = 0) => line - otherLine || column - otherColumn;

function overlap(a: Place, b: Place): boolean {
  return (
    compare(a.line, a.column, b.end_line, b.end_column) <= 0 && compare(b.line, b.column, a.end_line, a.end_column) <= 0
  );
}

/** What a name such as "i" or "threadIdx.x" stood for in a lane as the step began, if the trace shows it. */
export function valueOfName({ trace, step, variables }: Scene, name: string, lane: number): string | undefined {
  const variable = variables.find((candidate) => candidate.name === name);
  if (variable) return variable.before[lane];
  if (name === "warpSize") return String(warpSize);
  const { grid, block, block_idx } = trace.start;
  const builtins = new Map<string | undefined, Dim3>([
    ["threadIdx", coordinates(threadOf(step.warp, lane), block)],
    ["blockIdx", block_idx],
    ["blockDim", block],
    ["gridDim", grid],
  ]);
  const [vector, axis = ""] = name.split(".");
  return builtins.get(vector)?.[["x", "y", "z"].indexOf(axis)]?.toString();
}
