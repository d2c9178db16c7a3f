// A race in words: its two threads, and what each found in a replay.

import type { Replay } from "../ask/races";
import type { Conflict, Place, RaceAccess, Replayed } from "../run/types";
import { capital, code, type Phrase, type Styled, say, shorten, strong } from "../words";
import { arithmetic, type Clause } from "./arithmetic";
import { sceneAt } from "./scene";
import { hasLane, warpOf, warpSize } from "./threads";

export const verbs = { read: "reads", write: "writes", atomic: "updates" };
const nouns = { read: "read", write: "write", atomic: "atomic update" };

/** One access in one order. `made` is there once the replay has made it. */
export interface Turn {
  access: RaceAccess;
  who: string;
  /** The first turn of order A is on top in both. */
  onTop: boolean;
  made?: Replayed;
}

/** The index of the access that is drawn on top, and comes first in order A: a write, if the other is a read. */
export const leader = ({ accesses }: Conflict): 0 | 1 => (accesses[0].op === "read" ? 1 : 0);

export const cellOf = ({ cell, space }: Conflict): Styled => code(cell, space);

/** Names a side, without the block if both are in it. */
export function who({ accesses }: Conflict, access: RaceAccess): string {
  const [a, b] = accesses.map(({ thread }) => `${thread?.launch} ${thread?.block}`);
  return a === b ? access.who.replace(/ of block .*/, "") : access.who;
}

/** The two accesses as the source has them, each with a few words to stand beside its line. */
export function sidesOf(race: Conflict): (Place & { message: string })[] {
  const [a, b] = race.accesses.toSorted((x, y) => (x.line ?? 0) - (y.line ?? 0)) as Conflict["accesses"];
  const [one, two] = [`Race: ${who(race, a)} ${verbs[a.op]} ${race.cell}`, `${who(race, b)} ${verbs[b.op]} it`];
  const together = a.file === b.file && a.line === b.line;
  return [
    { ...a, message: together ? `${one}, and ${two}` : `${one} here…` },
    { ...b, message: `…and ${two} here` },
  ];
}

/** Starts a sentence with a side's name, unless that is a function's. */
export const opening = (name: string): string => (name.includes(" ") ? capital(name) : name);

/** An order's accesses, the first first. */
export function turnsOf({ order: { race, reversed }, job }: Replay): [Turn, Turn] {
  const turn = (i: 0 | 1): Turn => ({
    access: race.accesses[i],
    who: who(race, race.accesses[i]),
    onTop: i === leader(race),
    made: job?.replay?.accesses?.[i],
  });
  return reversed ? [turn(1), turn(0)] : [turn(0), turn(1)];
}

export function orderTitle([first, second]: [Turn, Turn]): string {
  const read = [first, second].some(({ access }) => access.op === "read");
  return read ? `The ${nouns[first.access.op]} comes first` : `${opening(first.who)} comes first`;
}

export const valueText = (value: string): string => (value === "" ? "nothing" : shorten(value, 40));

/** The turn whose step tells the most: the read, or else the write that stays. */
export const telling = ([first, second]: [Turn, Turn]): Turn => (first.access.op === "read" ? first : second);

/** One sentence for what happens in an order. */
export function orderStory(race: Conflict, [first, second]: [Turn, Turn]): Phrase {
  const [cell, one, two] = [cellOf(race), strong(opening(first.who)), strong(second.who)];
  if (!first.made || !second.made)
    return say`${one} ${verbs[first.access.op]} ${cell}, and then ${two} ${verbs[second.access.op]} it.`;
  const [left, last] = [valueText(first.made.left), valueText(second.made.left)];
  if (first.access.op === "read") {
    const got = first.made.found === "" ? "finds nothing written" : `gets the old value ${valueText(first.made.found)}`;
    return say`${one} reads ${cell} and ${got}, because ${two} has not stored ${last} there yet.`;
  }
  if (second.access.op === "read") return say`${one} has stored ${left} in ${cell}, so ${two} reads the new value.`;
  return say`${one} stores ${left} in ${cell}, and ${two} then changes it to ${last}.`;
}

/** What the telling thread's statement worked out in a replay. Forcing the order cuts that statement into several steps. */
export function workedOut(replay: Replay): Clause[] {
  const [trace, thread] = [replay.job?.trace, telling(turnsOf(replay)).access.thread?.thread];
  const found = trace?.end?.found;
  if (!trace || found === undefined || thread === undefined) return [];
  const [warp, lane] = [warpOf(thread), thread % warpSize];
  const own = [...trace.steps.entries()].filter(([, step]) => step.warp === warp && hasLane(step.lanes, lane));
  const from = own.findLastIndex(([i, step]) => i <= found && !step.resumes);
  const pieces = own.slice(
    from,
    own.findIndex(([i, step]) => i > found && !step.resumes),
  );
  const last = pieces.at(-1);
  if (!last || last[0] < found || pieces.some(([, step]) => step.enters || step.site !== last[1].site)) return [];
  const scene = sceneAt(trace, last[0], lane);
  const accesses = pieces.flatMap(([, step]) => step.accesses ?? []);
  return arithmetic({ ...scene, step: { ...scene.step, accesses } }).clauses;
}
