// The requests that a runner has taken and not yet ended.

import type { Request, RunEvent } from "./runner";

export interface Open {
  readonly id: number;
  /** As docs/protocol.md has it. */
  readonly message: string;
  readonly listen: (event: RunEvent) => void;
  sent: boolean;
  cancelled: boolean;
}

const stopped: RunEvent = { type: "done", status: "stopped" };

export class Requests {
  private readonly open = new Map<number, Open>();
  private nextId = 1;

  /** A copy, since a listener may start or cancel a request while they are gone through. */
  get all(): Open[] {
    return [...this.open.values()];
  }

  get size(): number {
    return this.open.size;
  }

  has(id: number): boolean {
    return this.open.has(id);
  }

  add(request: Request, listen: Open["listen"]): Open {
    const id = this.nextId++;
    const added = { id, message: JSON.stringify({ ...request, id }), listen, sent: false, cancelled: false };
    this.open.set(id, added);
    return added;
  }

  /** Passes an event on, unless its request has ended. */
  tell(id: number, event: RunEvent): void {
    const request = this.open.get(id);
    if (event.type === "done" || event.type === "error") this.open.delete(id);
    request?.listen(event);
  }

  fail(id: number, code: string, message: string): void {
    this.tell(id, { type: "error", code, message });
  }

  /** One that was never sent ends at once. For any other, this gives the message that cancels it, the first time. */
  cancel(id: number): string | undefined {
    const request = this.open.get(id);
    if (!request || request.cancelled) return undefined;
    request.cancelled = true;
    if (request.sent) return JSON.stringify({ type: "cancel", id });
    this.tell(id, stopped);
    return undefined;
  }

  /** Runs repeat exactly, so what a lost socket or worker had is simply to be sent again. This gives those requests. */
  startOver(): Open[] {
    const lost = this.all;
    for (const request of lost) request.sent = false;
    for (const { id, cancelled } of lost) this.tell(id, cancelled ? stopped : { type: "reconnecting" });
    return lost.filter(({ id }) => this.has(id));
  }
}
