// One sentence for a step, and a few words for a warp or an idle lane. They say only what the trace shows.

import type { Stepper } from "../ask/stepper";
import { groupBy } from "../lists";
import { notTheirFault } from "../run/summary";
import { code, count, memory, number, type Phrase, quote, say, series, strong } from "../words";
import { cellCount, isOutside, type Touch, touchesOf, touchName } from "./memory";
import { hasOutcome, type Scene, type WarpNow } from "./scene";
import { indexInSentence, laneCount, lanesOf, threadOf } from "./threads";
import type { Trace } from "./trace";
import type { Idle, Op, Shuffle, Site, Space } from "./types";
import type { Written } from "./variables";

/** A lambda's name is a description, such as "lambda at line 5". */
export const functionName = (name: string): Phrase => [name.startsWith("lambda at ") ? `the ${name}` : code(name)];

/** A range-for has no test or start of its own in the source, so those steps stand for its whole header. */
const isRangeFor = ({ text }: Site) => /^for\s*\(/.test(text);

export function narrate(scene: Scene): Phrase {
  return [...sentence(scene), ...(isCutShort(scene) ? ["  The block was cut short here."] : [])];
}

function isCutShort({ trace, index }: Scene): boolean {
  return trace.end?.finished === false && !trace.end.more && trace.start.window.first + index === trace.end.total - 1;
}

/** What to say when there is no step to narrate. */
export function noScene(stepper: Stepper | undefined): Phrase {
  if (!stepper) return say`Press ${strong("Run")}, and each step of each warp will be drawn here.`;
  const { run, source } = stepper;
  if (source.failure && source !== run) return [source.failure.message];
  if (source.active) return [source === run ? "Waiting for a kernel’s first step…" : "Fetching those steps…"];
  if (run.state === "compile-error")
    return [`${notTheirFault(run) ?? "The program does not compile"}, so there are no steps.`];
  if (run.launches.length > 0) return ["The run ended before it came to this part of the launch."];
  if (run.state !== "finished") return ["The run ended before any kernel was launched."];
  if (run.diagnostics.some(({ kind }) => kind === "bad-launch"))
    return ["The GPU refused the launch, so there are no warps to show."];
  if (run.ranOnlyLibraries) return ["Only a library’s kernels ran. They have no steps, but the Timeline shows them."];
  return say`No kernel ran, so there are no warps to show. A launch looks like ${code("kernel<<<1, 32>>>();")}`;
}

/** How many of the block's warps are in each state. */
export function census({ warps }: Scene): string {
  const states = ["ready", "waiting", "done"] as const;
  return states.map((state) => `${warps.filter((warp) => warp.state === state).length} ${state}`).join(" · ");
}

function sentence(scene: Scene): Phrase {
  const { step, trace } = scene;
  const touches = touchesOf(trace, step.accesses, scene.misreads);
  const fault = touches.find((touch) => touch.faulty);
  const warp = strong(`Warp ${step.warp}`);
  if (fault) return say`${warp} ${faulted(scene, touches, fault)}.`;
  const misread = touches.find((touch) => touch.misread);
  if (misread) return say`${warp} ${readNothing(scene, touches, misread)}.`;
  if (hasOutcome(scene)) return say`${warp} ${tested(scene)}.`;
  const active = laneCount(step.lanes);
  const share = active < scene.lanes.length ? `, with ${active} of its ${scene.lanes.length} lanes active` : "";
  return say`${warp} ${action(scene, touches)}${share}.`;
}

function faulted({ step, trace }: Scene, touches: Touch[], fault: Touch): Phrase {
  const { allocation, access } = fault;
  const lanes = count(new Set(touches.filter((touch) => touch.faulty).map((touch) => touch.lane)).size, "lane");
  const verb = access.op === "read" ? "read" : "write";
  if (!allocation) return say`tries to ${verb} through a pointer that leads nowhere, in ${lanes}`;
  const array = code(allocation.name, allocation.space);
  const index = indexInSentence(threadOf(step.warp, fault.lane), trace.start.block);
  const asks = say`thread ${index} tries to ${verb} ${code(touchName(fault), allocation.space)}`;
  if (!isOutside(fault)) return say`makes an illegal access in ${lanes}: ${asks} in ${memory(allocation.space)}`;
  return say`goes out of bounds in ${lanes}: ${asks}, but ${array} has ${count(cellCount(allocation), "element")}`;
}

function readNothing({ step, trace }: Scene, touches: Touch[], first: Touch): Phrase {
  const lanes = count(new Set(touches.filter((touch) => touch.misread).map((touch) => touch.lane)).size, "lane");
  const index = indexInSentence(threadOf(step.warp, first.lane), trace.start.block);
  return say`reads unwritten memory in ${lanes}: thread ${index} reads ${code(touchName(first), first.allocation?.space)}, which nothing has written`;
}

function tested({ step, site }: Scene): Phrase {
  const [active, taken] = [laneCount(step.lanes), laneCount(step.taken)];
  if (isRangeFor(site) && (taken === 0 || taken === active))
    return say`${taken > 0 ? "has another element" : "has no more elements"} for ${quote(site.text)}, so the loop ${taken > 0 ? "goes on" : "ends"}`;
  const test = say`tests ${quote(site.text)} and finds it`;
  if (taken > 0 && taken < active) {
    const others = site.kind === "loop" ? `, which ${active - taken === 1 ? "leaves" : "leave"} the loop` : "";
    return say`${test} true in ${count(taken, "lane")} and false in ${active - taken}${others}`;
  }
  const lanes = active === 1 ? "its one active lane" : `all ${active} ${step.idle?.length ? "active " : ""}lanes`;
  const loop = taken > 0 ? ", so the loop goes on" : ", so the loop ends";
  return say`${test} ${String(taken > 0)} in ${lanes}${site.kind === "loop" ? loop : ""}`;
}

function action(scene: Scene, touches: Touch[]): Phrase {
  const { step, site, warps } = scene;
  if (step.barrier) return [arrival(scene)];
  const named = new Set<Space>();
  const deeds = [
    ...(["read", "atomic", "write"] as const).map((op) => moved(touches, op, named)),
    step.shuffles ? [shuffled(step.shuffles)] : [],
    assigned(scene.assigned),
    step.printed ? [printed(step.printed)] : [],
    step.enters ? say`calls ${functionName(step.enters)}` : [],
  ].filter((deed) => deed.length > 0);
  if (site.kind === "statement" && site.text === "}" && !step.resumes)
    deeds.unshift([`reaches the closing brace on line ${site.line}`]);
  if (site.kind === "return" && step.depth && !step.enters)
    deeds.push(say`returns from ${functionName(site.function)}`);
  else if ((site.kind === "return" || site.kind === "exit") && !step.enters) {
    const last = warps.length > 1 && warps.every((warp) => warp.state === "done");
    const leaves = site.kind === "exit" ? "reaches the end of the kernel" : "returns from the kernel";
    deeds.push([last ? `${leaves} as the last warp of its block` : leaves]);
  }
  if (site.kind === "jump") deeds.push(say`takes the ${quote(site.text)} on line ${site.line ?? 0}`);
  if (site.kind === "switch" && !step.enters) deeds.push(say`picks a case by ${quote(site.text)}`);
  if (isRangeFor(site) && deeds.length === 0) deeds.push(say`starts the loop ${quote(site.text)}`);
  if (deeds.length > 0) return series(deeds, touches.length > 0 ? ", then " : " and ");
  return say`${step.resumes ? "comes back to" : "runs"} ${quote(site.text)} on line ${site.line ?? 0}`;
}

function arrival({ step, site, warps }: Scene): string {
  const barrier = `the barrier on line ${site.line}`;
  const others = warps.filter((warp) => warp.warp !== step.warp && warp.state === "ready").length;
  if (others === 0) return step.releases ? `passes ${barrier}, with no other warp to wait for` : `reaches ${barrier}`;
  if (step.releases) return `is the last to reach ${barrier}, so all ${others + 1} warps may go on`;
  return `reaches ${barrier} and waits for ${count(others, "more warp")}`;
}

const verbs: Record<Op, string> = { read: "reads", write: "writes", atomic: "atomically updates" };

/** Such as "reads 32 cells of a and 32 cells of b in global memory". A space is named once in a sentence. */
function moved(touches: Touch[], op: Op, named: Set<Space>): Phrase {
  const spaces = groupBy(
    touches.filter((touch) => touch.access.op === op),
    (touch) => touch.allocation?.space,
  ).map((inSpace) => {
    const space = inSpace[0].allocation?.space ?? "global";
    const each = groupBy(inSpace, (touch) => touch.allocation);
    const arrays = each.length > 3 ? [[`cells of ${each.length} arrays`]] : each.map(cellsTouched);
    const where = named.has(space) ? [] : say` in ${memory(space)}`;
    named.add(space);
    return [...series(arrays), ...where];
  });
  return spaces.length > 0 ? say`${verbs[op]} ${series(spaces)}` : [];
}

function cellsTouched(same: [Touch, ...Touch[]]): Phrase {
  const { allocation, access } = same[0];
  const names = new Set(same.map(touchName));
  if (names.size === 1) return [code(touchName(same[0]), allocation?.space)];
  const noun = access.field ? "field" : "cell";
  const array = code(allocation?.name ?? "", allocation?.space);
  if (allocation?.space !== "local") return say`${count(names.size, noun)} of ${array}`;
  const lanes = groupBy(same, (touch) => touch.lane);
  const most = Math.max(...lanes.map((own) => new Set(own.map(touchName)).size));
  return say`${count(most, noun)} of ${lanes.length > 1 ? "each lane’s own " : ""}${array}`;
}

function assigned(variables: Written[]): Phrase {
  const [only] = variables;
  if (!only) return [];
  if (variables.length > 1) {
    const names = [...new Set(variables.map((variable) => variable.name.replace(/\..*/, "")))];
    return names.length > 4
      ? say`sets ${names.length} variables`
      : say`sets ${series(names.map((name) => [code(name)]))}`;
  }
  const values = lanesOf(only.written).map((lane) => only.after[lane] ?? "");
  const distinct = [...new Set(values)];
  if (distinct.length === 1) return say`sets ${code(only.name)} to ${distinct.join()}`;
  if (distinct.some((value) => !Number.isFinite(Number(value)))) return say`sets ${code(only.name)} in each lane`;
  // A double cannot tell large 64-bit integers apart, but their digits can.
  distinct.sort((a, b) => Number(a) - Number(b) || a.localeCompare(b, "en") * Math.sign(Number(a)));
  if (distinct.length === 2) return say`sets ${code(only.name)} to ${distinct.join(" or ")}`;
  return say`sets each lane’s ${code(only.name)} to a value from ${distinct[0] ?? ""} to ${distinct.at(-1) ?? ""}`;
}

/** Says how far the values go, if those that move all go equally far. */
function shuffled(shuffles: Shuffle[]): string {
  const [only, another] = shuffles;
  if (!only || another) return `passes values between its lanes ${shuffles.length} times`;
  const [source, otherSource] = new Set(only.from);
  if (otherSource === undefined) return `hands lane ${source}’s value to its lanes`;
  const distances = lanesOf(only.lanes).map((lane, n) => (only.from[n] ?? lane) - lane);
  const [distance, otherDistance] = new Set(distances.filter(Boolean));
  if (distance === undefined || otherDistance !== undefined) return "passes values between its lanes";
  return `passes values ${count(Math.abs(distance), "lane")} ${distance > 0 ? "down" : "up"}`;
}

function printed(texts: string[]): string {
  const lanes = texts.filter(Boolean).length;
  return lanes === 1 ? "prints once" : `prints ${number(lanes)} times, once for each thread`;
}

/** Why lanes sit a step out, worded to follow either "lane 3:" or "lanes 3–7:". */
export function idleReason(trace: Trace, { reason, site: id }: Idle): Phrase {
  const site = trace.sites[id];
  const where = site?.line ? ` on line ${site.line}` : "";
  const text = quote(site?.text ?? "a test");
  switch (reason) {
    case "false":
    case "true":
      return say`${text} was ${reason}`;
    case "case":
      return say`in another case of the switch${where}`;
    case "jumped":
      return say`took the ${code(site?.text.match(/\w+/)?.[0] ?? "jump")}${where}`;
    case "barrier":
      return say`waiting at the barrier${where}`;
    case "left":
      return say`left the kernel${where}`;
    case "library":
      return say`not needed by ${code(site?.function ?? "the library")} in this step`;
    case "apart":
      return say`kept apart by this order of the race`;
  }
}

/** What a warp other than the running one is doing. */
export function warpStatus({ state, site }: WarpNow): string {
  if (state === "done") return "Done";
  if (!site) return "Not started";
  return state === "waiting" ? `Waiting at barrier, line ${site.line}` : `Ready, after line ${site.line}`;
}
