// The steps of one window as they arrive, and what is worked out from all of them.

import { itemAt } from "../lists";
import type { Allocation, Batch, End, Site, Start, Step, Variable } from "./types";

/** The batches of one window, joined. It only ever grows. */
export class Trace {
  readonly sites: Site[] = [];
  readonly variables: Variable[] = [];
  readonly allocations: Allocation[] = [];
  readonly steps: Step[] = [];
  end?: End;

  constructor(readonly start: Start) {}

  add(batch: Batch): void {
    this.sites.push(...(batch.sites ?? []));
    this.variables.push(...(batch.variables ?? []));
    this.allocations.push(...(batch.allocations ?? []));
    this.steps.push(...(batch.steps ?? []));
    this.end = batch.end;
  }

  site(id: number): Site {
    return itemAt(this.sites, id);
  }

  variable(id: number): Variable {
    return itemAt(this.variables, id);
  }

  /** Whether the window has all the steps that it asked for. */
  get full(): boolean {
    return this.steps.length >= this.start.window.steps;
  }
}

/** Wraps a function of a whole trace, so that it is worked out again only when the trace has grown. */
export function perTrace<T>(derive: (trace: Trace) => T): (trace: Trace) => T {
  const known = new WeakMap<Trace, { steps: number; value: T }>();
  return (trace) => {
    let entry = known.get(trace);
    if (entry?.steps !== trace.steps.length) {
      entry = { steps: trace.steps.length, value: derive(trace) };
      known.set(trace, entry);
    }
    return entry.value;
  };
}
