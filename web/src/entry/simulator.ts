// The Web Worker of an exported site. It starts the WebAssembly of server/internal/simulator/wasm,
// and passes messages between that and run/worker.ts.

import type { Command, Fault, News } from "../run/worker";

/** Defined by Go's own script. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

const tell = (news: News) => postMessage(news);
const fail = (fault: Fault) => tell({ fault });

let memory: WebAssembly.Memory;
let simulator: { handle(message: string, rubric: string): void; warmUp(): void };

/** Goes on after the messages that are waiting. A timer would wait at least 4 ms. */
const turns = new MessageChannel();
const paused: (() => void)[] = [];
turns.port1.onmessage = () => paused.shift()?.();

const simulatorHost = {
  listen(handle: typeof simulator.handle, warmUp: () => void) {
    simulator = { handle, warmUp };
    tell("ready");
  },
  reply: (reply: string) => tell({ reply, bytes: memory.buffer.byteLength }),
  later(resume: () => void) {
    paused.push(resume);
    turns.port2.postMessage(undefined);
  },
};
Object.assign(globalThis, { simulatorHost });

/** The file is gzipped and unpacked here, as a file host cannot be told to compress it, or what type it has. */
async function load(folder: string): Promise<[Go, WebAssembly.Instance]> {
  const [response] = await Promise.all([fetch(`${folder}simulator.wasm.bin`), import(`${folder}wasm_exec.js`)]);
  const unpacked = new Response(response.body?.pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": "application/wasm" },
  });
  const go = new Go();
  return [go, (await WebAssembly.instantiateStreaming(unpacked, go.importObject)).instance];
}

/** Says why the simulator cannot go on. */
async function serve(folder: string): Promise<Fault> {
  if (!("WebAssembly" in globalThis && "DecompressionStream" in globalThis)) return "browser";
  const [go, instance] = await load(folder);
  memory = instance.exports.mem as WebAssembly.Memory;
  await go.run(instance);
  // Go catches a run's panics, so it exits only when its memory cannot grow.
  return "memory";
}

const faultOfLoading = (error: unknown): Fault =>
  error instanceof RangeError ? "memory" : error instanceof WebAssembly.CompileError ? "browser" : "download";

addEventListener("message", ({ data: command }: MessageEvent<Command>) => {
  if (command === "warm up") simulator.warmUp();
  else if ("message" in command) simulator.handle(command.message, command.rubric ?? "");
  else void serve(command.folder).catch(faultOfLoading).then(fail);
});

// Go's calls use the browser's stack, which is far smaller than Go's own.
addEventListener("error", (event) => {
  event.preventDefault();
  console.error(event.error);
  fail(/call stack|recursion/i.test(event.message) ? "stack" : "other");
});
