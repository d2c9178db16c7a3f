// Runs programs on the server, over the websocket of docs/protocol.md.

import { socketUrl } from "../site";
import { size } from "../words";
import { Requests } from "./requests";
import type { Request, RunEvent, Runner } from "./runner";

interface Limits {
  message_bytes: number;
  requests: number;
}

type Reply = { type: "hello"; limits: Limits } | (RunEvent & { id?: number });

/** Milliseconds before each new try at a lost connection. After the last, its requests fail. */
const retryDelays = [100, 400, 1000, 2000, 3000];

export class SocketRunner implements Runner {
  private socket?: WebSocket;
  /** Set while the socket is open and the server has greeted. */
  private limits?: Limits;
  private readonly requests = new Requests();
  private retries = 0;

  constructor() {
    this.connect();
  }

  start(request: Request, listen: (event: RunEvent) => void): () => void {
    const { id } = this.requests.add(request, listen);
    this.retries = 0;
    this.connect();
    queueMicrotask(() => this.sendWaiting());
    return () => this.cancel(id);
  }

  private cancel(id: number): void {
    const message = this.requests.cancel(id);
    if (message) this.socket?.send(message);
  }

  private connect(): void {
    if (this.socket) return;
    this.socket = new WebSocket(socketUrl("socket?version=1"));
    this.socket.addEventListener("message", (event) => this.receive(JSON.parse(event.data)));
    this.socket.addEventListener("close", () => this.recover());
  }

  /** Sends what the server has room for: a cancelled request counts until the server has ended it. */
  private sendWaiting(): void {
    if (!this.limits) return;
    const { all } = this.requests;
    let room = this.limits.requests - all.filter(({ sent }) => sent).length;
    for (const request of all) {
      if (request.sent || request.cancelled) continue;
      if (new Blob([request.message]).size > this.limits.message_bytes) {
        const most = `${size(this.limits.message_bytes)}, input included`;
        const why = `The program is too large: the server takes up to ${most}. Your text is untouched.`;
        this.requests.fail(request.id, "too-large", why);
      } else if (room-- > 0) {
        request.sent = true;
        this.socket?.send(request.message);
      }
    }
  }

  private receive(reply: Reply): void {
    if (reply.type === "hello") this.limits = reply.limits;
    else if (reply.id) this.requests.tell(reply.id, reply);
    // An error with no id is the whole socket's.
    else if (reply.type === "error") for (const { id } of this.requests.all) this.requests.tell(id, reply);
    this.sendWaiting();
  }

  private recover(): void {
    this.socket = this.limits = undefined;
    const delay = retryDelays[this.retries++];
    const why = "The server cannot be reached. Your text is untouched: try again once you are online.";
    for (const { id } of this.requests.startOver()) if (delay === undefined) this.requests.fail(id, "offline", why);
    if (this.requests.size > 0) setTimeout(() => this.connect(), delay);
  }
}
