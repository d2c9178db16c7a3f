// The trace format. sim/trace/trace.go defines it and explains each field.

import type { Dim3, Place } from "../run/types";

export interface TraceWindow {
  launch: number;
  block: number;
  first: number;
  steps: number;
  find?: Query;
  uncounted?: boolean;
}

export interface Query {
  thread: number;
  file: string;
  line: number;
  kind: string;
  offset?: number;
}

export interface Batch {
  start?: Start;
  sites?: Site[];
  variables?: Variable[];
  allocations?: Allocation[];
  steps?: Step[];
  end?: End;
}

export interface Start {
  window: TraceWindow;
  kernel: string;
  grid: Dim3;
  block: Dim3;
  block_idx: Dim3;
  warps: Warp[];
}

export interface End {
  total: number;
  finished: boolean;
  more?: boolean;
  found?: number;
}

/** Bit n is set for lane n. */
export type Mask = number;
/** One value for each lane of a mask, or a single one when they all agree. */
export type Values = string[];
export type WarpState = "ready" | "waiting" | "done";
export type Space = "global" | "shared" | "constant" | "local" | "host";
export type Op = "read" | "write" | "atomic";

export interface Warp {
  lanes: Mask;
  state: WarpState;
  site: number;
  calls?: number[];
  variables?: Write[];
}

export interface Site extends Place {
  kind: "statement" | "condition" | "loop" | "switch" | "jump" | "return" | "exit" | "expression";
  text: string;
  function: string;
}

export interface Variable {
  name: string;
  type: string;
  function: string;
  parameter?: boolean;
  scope: Place;
}

export interface Allocation {
  /** Its number in the whole run. */
  id: number;
  /** Where a shared one starts among its block's. */
  position?: number;
  name: string;
  space: Space;
  bytes: number;
  element: string;
  element_bytes: number;
  /** The paths of the values between the braces of a struct's cell. */
  fields?: string[];
  /** For each field, or else for the cell itself, the numbers behind an enumeration's names. */
  enumerators?: Record<string, number>[];
  shape?: number[];
  variable?: boolean;
  first_cell: number;
  cells?: string[];
}

export interface Step {
  warp: number;
  site: number;
  lanes: Mask;
  taken?: Mask;
  depth?: number;
  enters?: string;
  resumes?: boolean;
  idle?: Idle[];
  accesses?: Access[];
  writes?: Write[];
  shuffles?: Shuffle[];
  printed?: string[];
  barrier?: boolean;
  releases?: boolean;
  state: WarpState;
}

export interface Shuffle {
  site: number;
  lanes: Mask;
  /** For each lane of `lanes`, the lane that it reads. */
  from: number[];
  values?: Values;
}

export interface Idle {
  lanes: Mask;
  reason: "false" | "true" | "case" | "jumped" | "barrier" | "left" | "apart" | "library";
  site: number;
}

export interface Write {
  variable: number;
  depth?: number;
  lanes: Mask;
  values: Values;
  /** The variable that a reference has become another name for. */
  refers?: { variable: number; depth?: number };
}

export interface Access {
  op: Op;
  site: number;
  allocation: number;
  lanes: Mask;
  offsets: number[];
  bytes: number;
  /** Set if it takes several requests, of so many bytes each. */
  width?: number;
  sectors?: number;
  wavefronts?: number;
  field?: string;
  /** Each lane's own, if they differ. */
  fields?: string[];
  values: Values;
  before?: Values;
  faulty?: Mask;
  /** The lanes of a read that found nothing written. */
  unwritten?: Mask;
}
