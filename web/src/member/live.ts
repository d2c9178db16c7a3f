// The quiet socket that says when there is something new to ask for, and that the page is in sight.

import { socketUrl } from "../site";
import { asRefusal, backOff, Refusal } from "./ask";

const heartbeat = 60_000;

export class Live {
  private socket?: WebSocket;
  private drops = 0;
  private failures = 0;
  private asking = false;
  private wanted = false;

  /**
   * `fetch` asks for whatever is new. It is called at first, at each change and after any gap, never twice at once,
   * and with `pause` milliseconds between calls. `failed` hears why it threw.
   */
  constructor(
    private readonly options: {
      path: string;
      lesson?: string;
      pause: number;
      fetch(): Promise<void>;
      failed?(refusal: Refusal): void;
    },
  ) {
    this.connect();
    void this.refresh();
    setInterval(() => this.showLife(), heartbeat);
    document.addEventListener("visibilitychange", () => {
      this.showLife();
      if (this.wanted) void this.refresh();
    });
  }

  /** A page that is out of sight waits until it is back. */
  async refresh(): Promise<void> {
    this.wanted = true;
    if (this.asking) return;
    this.asking = true;
    while (this.wanted && !document.hidden) {
      let { pause } = this.options;
      this.wanted = false;
      try {
        await this.options.fetch();
        this.failures = 0;
      } catch (error) {
        if (!(error instanceof Refusal)) reportError(error);
        const refusal = asRefusal(error);
        this.options.failed?.(refusal);
        this.wanted = !refusal.isShutOut;
        pause = backOff(++this.failures);
      }
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    this.asking = false;
  }

  private connect(): void {
    this.socket = new WebSocket(socketUrl(this.options.path));
    this.socket.addEventListener("open", () => {
      this.drops = 0;
      this.showLife();
      void this.refresh();
    });
    this.socket.addEventListener("message", () => void this.refresh());
    this.socket.addEventListener("close", () => {
      if (this.drops === 0) void this.refresh(); // which finds out why
      setTimeout(() => this.connect(), backOff(this.drops++) * (this.drops > 12 ? 6 : 1));
    });
  }

  private showLife(): void {
    if (!document.hidden && this.socket?.readyState === WebSocket.OPEN) this.socket.send(this.options.lesson ?? "");
  }
}
