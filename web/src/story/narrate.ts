// One sentence for a step of the host, and a few words for the list and the scrubber. They say only what the story shows.

import { groupBy, range } from "../lists";
import { bytes } from "../profile/figures";
import type { Launch } from "../run/types";
import { idleReason } from "../trace/narrate";
import { extent, indexInSentence, volume } from "../trace/threads";
import type { Trace } from "../trace/trace";
import { code, count, memory, number, type Phrase, quote, say, series, shorten, strong } from "../words";
import { switchedOff, usesOf } from "./block";
import { bufferAt, type Held, type HostState } from "./state";
import type { Tour } from "./tour";
import type { Address, Copy, HostStep, Story } from "./types";

const names = (buffers: Held[]): Phrase =>
  buffers.length > 4 ? [`${buffers.length} arrays`] : series(buffers.map(({ name, space }) => [code(name, space)]));

export function narrateHost({ story, whole, position, state, trace, launch }: Tour): Phrase {
  const { step } = state;
  if (step.block !== undefined && launch) return blockSentence(state, launch, trace);
  const host = strong("The host");
  if (step.ahead) {
    const around = whole.steps[position];
    const within = around?.loop && around.line !== step.line ? `, within the loop on line ${around.line}` : "";
    return say`${host} is about to run ${quote(step.text)} on line ${step.line ?? 0}${within}.`;
  }
  if (step.folded) {
    const work = [
      step.launch_count && count(step.launch_count, "launch", "launches"),
      step.copy_count &&
        `${count(step.copy_count, "copy", "copies")}${step.copy_count > 1 && step.copies?.some(({ from }) => !from) ? " or fills" : ""}`,
    ].filter(Boolean);
    return say`${host} goes on for ${count(step.folded, "more statement")}${work.length > 0 ? `, with ${work.join(" and ")}` : ""}. They are folded into this step.`;
  }
  const deeds = deedsOf(story, state, launch);
  const ran = step.loop ? say`runs the whole loop on line ${step.line ?? 0}` : say`runs ${quote(step.text)}`;
  const does = deeds.length === 0 ? ran : step.loop ? say`${ran}, which ${series(deeds)}` : series(deeds);
  const changed = state.buffers.filter(({ change }) => change === "changed");
  const outcome = launch && changed.length > 0 ? say` That changes ${names(changed)}.` : "";
  return say`${host} ${does}.${outcome}${step.error ? say` The call fails with ${code(step.error)}.` : ""}`;
}

function deedsOf(story: Story, state: HostState, launch: Launch | undefined): Phrase[] {
  const { step, buffers, assigned } = state;
  const { copies = [], copy_count = 0, launch_count = 0 } = step;
  const having = (change: Held["change"]) => buffers.filter((buffer) => buffer.change === change);
  const isCopied = ({ index }: Held) => copies.some(({ to, from }) => to.buffer === index || from?.buffer === index);
  const made = having("made").filter((buffer) => !isCopied(buffer));
  const changed = having("changed").filter((buffer) => !isCopied(buffer));
  const set = assigned.filter(({ to }) => !made.some(({ index }) => index === to?.buffer));
  const [only] = set;
  return [
    ...groupBy(made, ({ space, managed }) => `${space}${managed}`).map((same) => {
      const where = same[0].managed ? [{ ...memory("global"), text: "managed memory" }] : [memory(same[0].space)];
      return say`makes room for ${names(same)}${same.length === 1 ? `, ${bytes(same[0].bytes)}` : ""} in ${where}`;
    }),
    ...copies.slice(0, 2).map((copy) => copySentence(story, state, copy)),
    copy_count > 2 ? [`makes ${count(copy_count - 2, "more copy", "more copies")}`] : [],
    launch
      ? say`launches ${code(shorten(launch.kernel, 40))} as ${extent(launch.grid, "block")} of ${extent(launch.block, "thread")}`
      : [],
    launch_count > 1 ? [`launches ${count(launch_count - 1, "more kernel")}`] : [],
    changed.length > 0 && !launch ? say`writes to ${names(changed)}` : [],
    having("freed").length > 0 ? say`lets go of ${names(having("freed"))}` : [],
    only && set.length === 1 ? say`sets ${code(only.name)} to ${shorten(only.value, 32)}` : [],
    set.length > 1
      ? say`sets ${set.length > 4 ? `${set.length} variables` : series(set.map(({ name }) => [code(name)]))}`
      : [],
    step.printed?.trim() ? say`prints ${code(shorten(step.printed.trim().replaceAll("\n", " ↵ "), 48))}` : [],
  ].filter((deed) => deed.length > 0);
}

function copySentence(story: Story, state: HostState, { from, to, bytes: moved }: Copy): Phrase {
  const named = (end: Address) => {
    const known = bufferAt(story, state, end);
    return known ? code(known.name, known.space) : "memory that is not drawn";
  };
  const whole = story.buffers?.[to.buffer]?.bytes ?? moved;
  const part = moved < whole ? `, which has ${bytes(whole)}` : "";
  if (!from) return say`sets ${bytes(moved)} of ${named(to)}${part}`;
  return say`copies ${bytes(moved)} from ${named(from)} to ${named(to)}${part}`;
}

function blockSentence({ step, buffers }: HostState, launch: Launch, trace: Trace | undefined): Phrase {
  const block = strong(`block ${indexInSentence(step.block ?? 0, launch.grid)}`);
  if (!trace) return say`The GPU runs ${block}.`;
  const uses = usesOf(trace);
  const off = range(volume(launch.block)).flatMap((thread) => switchedOff(trace, thread) ?? []);
  const working = volume(launch.block) - off.length;
  const verb = (word: string) => (working === 1 ? `${word}s` : word);
  const arrays = (reads: boolean) =>
    buffers.filter(({ id }) => uses.some((use) => use.id === id && (use.op === "read") === reads));
  const deeds = [
    arrays(true).length > 0 ? say`${verb("read")} ${names(arrays(true))}` : [],
    arrays(false).length > 0 ? say`${verb("write")} ${names(arrays(false))}` : [],
    trace.steps.some(({ printed }) => printed) ? [verb("print")] : [],
  ].filter((deed) => deed.length > 0);
  const [first] = off;
  const why =
    first && off.every(({ site }) => site === first.site) ? say`: ${idleReason(trace, { ...first, lanes: 0 })}` : [];
  if (working === 0) return say`In ${block}, no thread has work${why}.`;
  const rest = first ? say`, while ${off.length} ${off.length === 1 ? "has" : "have"} no work${why}` : [];
  const strays = new Set(uses.filter(({ faulty }) => faulty).map(({ thread }) => thread)).size;
  const fault = strays > 0 ? ` ${number(strays)} of them ${strays === 1 ? "makes" : "make"} an illegal access.` : "";
  return say`In ${block}, ${count(working, "thread")} ${deeds.length > 0 ? series(deeds, ", then ") : verb("run")}${rest}.${fault}`;
}

export type StepKind = "copy in" | "copy back" | "copy" | "launch" | "block" | "host";

export function kindOf({ buffers = [] }: Story, { copies, launches, block }: HostStep): StepKind {
  if (block !== undefined) return "block";
  if (launches) return "launch";
  const [copy] = copies ?? [];
  if (!copy) return "host";
  const [from, to] = [copy.from, copy.to].map((end) => end && buffers[end.buffer]?.space === "host");
  return from === true && !to ? "copy in" : from === false && to ? "copy back" : "copy";
}
