// Everything that a view may draw from: a pure function of a trace, a position and a selection.

import { itemAt } from "../lists";
import type { Diagnostic } from "../run/types";
import { misreadsIn } from "./misreads";
import { hasLane, lanesOf, threadOf } from "./threads";
import type { Trace } from "./trace";
import type { Access, Mask, Site, Step, WarpState } from "./types";
import { isBound, type LaneVariable, variablesAt, type Written, writtenAt } from "./variables";

export interface WarpNow {
  warp: number;
  /** The block's threads that it holds. */
  threads: number[];
  state: WarpState;
  /** Its latest step, if it has had one. */
  site?: Site;
}

export interface Scene {
  trace: Trace;
  /** The step's index in the window. */
  index: number;
  step: Step;
  site: Site;
  /** The lanes of the step's warp that hold a thread, and the one among them that is pointed at. */
  lanes: number[];
  lane: number;
  /** The pointed lane's thread, counted within the block. */
  thread: number;
  /** Every warp of the block, just after the step. */
  warps: WarpNow[];
  variables: LaneVariable[];
  /** What the step sets, a caller's variables included, and the parameters of the function that it enters. */
  assigned: Written[];
  passed: Written[];
  /** On a line that is found to use unwritten memory, the lanes of each read that do. */
  misreads?: Map<Access, Mask>;
}

export function sceneAt(trace: Trace, index: number, pointedLane?: number, findings: Diagnostic[] = []): Scene {
  const step = itemAt(trace.steps, index);
  const site = trace.site(step.site);
  const isBlamed = findings.some(
    ({ kind, file, line = 0 }) =>
      kind === "uninitialized" && file === site.file && line >= (site.line ?? 0) && line <= (site.end_line ?? 0),
  );
  const held = itemAt(trace.start.warps, step.warp).lanes;
  const faulty = step.accesses?.find((access) => access.faulty)?.faulty;
  const lane =
    pointedLane !== undefined && hasLane(held, pointedLane) ? pointedLane : (lanesOf(faulty ?? step.lanes)[0] ?? 0);
  const variables = variablesAt(trace, index);
  const written = writtenAt(trace, step, (depth) => depth <= (step.depth ?? 0));
  const parts = variables.filter((variable) => isBound(variable.target) && variable.written);
  // A kernel's parameter that lives in memory is told of as a write to its cell.
  const stored = (step.accesses ?? []).flatMap(({ op, allocation }) =>
    op === "read" ? [] : (trace.allocations[allocation] ?? []),
  );
  const isStored = (variable: string) =>
    stored.some(({ space, name }) => space === "local" && name === variable.replace(/[.[].*/, ""));
  const whole = written.filter(
    ({ name }) => !isBound(name) && !isStored(name) && !parts.some((part) => part.name === name),
  );
  return {
    trace,
    index,
    step,
    site,
    lanes: lanesOf(held),
    lane,
    thread: threadOf(step.warp, lane),
    warps: warpsAt(trace, index),
    variables,
    assigned: [...whole, ...parts],
    passed: writtenAt(trace, step, (depth) => depth > (step.depth ?? 0)),
    misreads: isBlamed ? misreadsIn(trace, step, index) : undefined,
  };
}

function warpsAt(trace: Trace, index: number): WarpNow[] {
  const warps = trace.start.warps.map(({ lanes, state, site }, warp) => ({
    warp,
    threads: lanesOf(lanes).map((lane) => threadOf(warp, lane)),
    state,
    site: trace.sites[site],
  }));
  // Only each warp's latest step matters, and whether a barrier has opened since.
  const unmet = new Set(warps);
  let opened = false;
  for (let i = index; i >= 0 && unmet.size > 0; i--) {
    const step = trace.steps[i];
    const warp = step && warps[step.warp];
    opened ||= step?.releases === true;
    if (!warp || !unmet.delete(warp)) continue;
    [warp.state, warp.site] = [opened && step.state === "waiting" ? "ready" : step.state, trace.site(step.site)];
  }
  if (opened) for (const warp of unmet) if (warp.state === "waiting") warp.state = "ready";
  return warps;
}

const isTest = (site: Site): boolean => site.kind === "condition" || site.kind === "loop";

/** Whether the step has a true or false for each lane. A test that calls a function has none until it resumes. */
export const hasOutcome = ({ site, step }: Scene): boolean => isTest(site) && !step.enters;

/** The index of a warp's latest step up to the scene's, or else of its next; -1 if the window has none. */
export function nearestStep({ trace, index }: Scene, warp: number): number {
  const latest = trace.steps.findLastIndex((step, i) => i <= index && step.warp === warp);
  return latest >= 0 ? latest : trace.steps.findIndex((step) => step.warp === warp);
}
