// Runs programs in the browser, by the simulator's WebAssembly in the Web Worker of entry/simulator.ts.
// It answers the messages of docs/protocol.md, with the same code as a server.

import { type Open, Requests } from "./requests";
import type { Request, RunEvent, Runner } from "./runner";

/** The first command names the simulator's folder. A check comes with its lesson's rubric. */
export type Command = { folder: string } | { message: string; rubric?: string } | "warm up";

export type Fault = "download" | "browser" | "stack" | "memory" | "other";

/** `bytes` is the size of the simulator's memory. After a fault, the worker is of no more use. */
export type News = "ready" | { reply: string; bytes: number } | { fault: Fault };

const faults: Record<Fault, [code: string, message: string]> = {
  download: [
    "offline",
    "The simulator could not be fetched. Your text is untouched: reload the page once you are online.",
  ],
  browser: ["old-browser", "The simulator needs WebAssembly, in a browser of 2023 or later."],
  stack: [
    "browser-limit",
    "The code nests too deeply for this browser’s stack. Split up its longest expression, or its deepest chain of templates.",
  ],
  memory: ["browser-limit", "The browser has no more memory for this run. Try a smaller size."],
  other: ["worker-died", "The simulator stopped unexpectedly, and has been started again."],
};

/** A run hears a cancel at once, but a compile cannot. Its worker is ended after this many milliseconds. */
const cancelPatience = 3000;

/** WebAssembly never gives memory back, so a worker that has grown past this is replaced when it is idle. */
const mostIdleBytes = 512 << 20;

export class WorkerRunner implements Runner {
  private worker?: Worker;
  private ready = false;
  private readonly requests = new Requests();
  /** What to post for each request. A check has none until its rubric has come. */
  private readonly commands = new WeakMap<Open, Command>();
  private endFetching = () => {};
  /** Settles when the first download has ended, well or badly. */
  readonly fetched = new Promise<void>((resolve) => {
    this.endFetching = resolve;
  });

  constructor(
    private readonly root: URL,
    private readonly folder: string,
  ) {
    // The lesson's text, styles and editor have the network first.
    if (document.readyState === "complete") this.boot();
    else addEventListener("load", () => this.boot());
  }

  start(request: Request, listen: (event: RunEvent) => void): () => void {
    const open = this.requests.add(request, listen);
    const { id, message } = open;
    this.boot();
    this.rubricFor(request).then(
      (rubric) => {
        this.commands.set(open, { message, rubric });
        if (!this.ready) this.requests.tell(id, { type: "loading" });
        this.sendWaiting();
      },
      () =>
        this.requests.fail(id, "offline", "The lesson’s tests could not be fetched. Try again once you are online."),
    );
    return () => this.cancel(id);
  }

  private async rubricFor(request: Request): Promise<string | undefined> {
    if (request.type !== "check") return undefined;
    const response = await fetch(new URL(`checks/${request.lesson}.json`, this.root), { cache: "no-cache" });
    if (!response.ok) throw new Error(response.statusText);
    return response.text();
  }

  private cancel(id: number): void {
    const message = this.requests.cancel(id);
    if (!message) return;
    setTimeout(() => this.requests.has(id) && this.restart(), cancelPatience);
    this.post({ message });
  }

  private boot(): void {
    if (this.worker) return;
    const worker = new Worker(new URL("simulator.js", import.meta.url), { type: "module" });
    const hear = (news: News) => worker === this.worker && this.hear(news);
    worker.addEventListener("message", ({ data }) => hear(data));
    worker.addEventListener("error", () => hear({ fault: this.ready ? "other" : "download" }));
    this.worker = worker;
    this.post({ folder: new URL(this.folder, this.root).href });
  }

  private post(command: Command): void {
    this.worker?.postMessage(command);
  }

  private sendWaiting(): void {
    for (const request of this.requests.all) {
      const command = this.commands.get(request);
      if (!this.ready || request.sent || !command) continue;
      request.sent = true;
      this.post(command);
    }
  }

  private hear(news: News): void {
    const { requests } = this;
    this.endFetching();
    if (news === "ready") {
      this.ready = true;
      if (requests.size === 0) this.post("warm up");
      this.sendWaiting();
    } else if ("fault" in news) {
      const [lost, hadStarted] = [requests.all, this.ready];
      this.discard();
      for (const { id } of lost) requests.fail(id, ...faults[news.fault]);
      if (hadStarted && lost.length > 0) this.boot();
    } else {
      const reply: RunEvent & { id: number } = JSON.parse(news.reply);
      requests.tell(reply.id, reply);
      if (requests.size === 0 && news.bytes > mostIdleBytes) this.restart();
    }
  }

  private discard(): void {
    this.worker?.terminate();
    [this.worker, this.ready] = [undefined, false];
  }

  private restart(): void {
    this.discard();
    this.boot();
    for (const { id } of this.requests.startOver()) this.requests.tell(id, { type: "loading" });
  }
}
