// A step's source with one thread's numbers filled in: "9 + 25 → 34".

import { type Token, words } from "../code/tokens";
import { type Touch, touchesOf, touchName } from "./memory";
import { hasOutcome, type Scene } from "./scene";
import { hasLane, lanesOf, laneValue } from "./threads";
import type { Op, Space } from "./types";
import { valueOfName } from "./variables";

/** Source text as it stands, or, if it has a name, the value that the name stood for. */
export interface Term {
  text: string;
  name?: string;
  op?: Op;
  space?: Space;
  faulty?: boolean;
  /** The lane that a shuffle brings it from. */
  from?: number;
}

/** One declarator or expression of a step, and what came of it. */
export interface Clause {
  terms: Term[];
  results: Term[];
}

export interface Arithmetic {
  clauses: Clause[];
  /** The values and reads that went into subscripts and pointers, which the clauses show only as finished indices. */
  subscripts: Term[];
}

export function arithmetic(scene: Scene): Arithmetic {
  const { step, site, lane, trace } = scene;
  const touches = touchesOf(trace, step.accesses, scene.misreads).filter((touch) => touch.lane === lane);
  const written = scene.assigned.filter((variable) => hasLane(variable.written, lane));
  const assigned = new Map<string, string>();
  const lookUp = (name: string) => assigned.get(name) ?? valueOfName(scene, name, lane);
  const shown = new Set<Touch>();

  const clauses = split(words(site.text.replace(/;$/, ""))).map(({ target, tokens }): Clause => {
    const terms = substitute(scene, tokens, touches, shown, lookUp);
    const results = written
      .filter(({ name }) => name === target || name.startsWith(`${target}.`))
      .map(({ name, after }) => ({ name, text: after[lane] ?? "" }));
    for (const { name, text } of results) assigned.set(name, text);
    return { terms, results };
  });

  clauses
    .at(-1)
    ?.results.push(
      ...touches.filter(({ access }) => access.op !== "read").map(touchTerm),
      ...written
        .filter(({ name }) => !assigned.has(name))
        .map(({ name, after }) => ({ name, text: after[lane] ?? "" })),
      ...(hasOutcome(scene) ? [{ name: "the test", text: String(hasLane(step.taken, lane)) }] : []),
    );

  const names = new Set(touches.flatMap(({ access }) => subscriptNames(trace.site(access.site).text)));
  const subscripts = [
    ...[...names].flatMap((name) => named(name, valueOfName(scene, name, lane)) ?? []),
    ...touches.filter((touch) => touch.access.op === "read" && !shown.has(touch)).map(touchTerm),
  ];
  return { clauses, subscripts };
}

/** The words of an access, unless it is one word and so has no subscripts. */
function subscriptNames(text: string): string[] {
  const tokens = words(text);
  return tokens.length > 1 ? tokens.map((token) => token.text) : [];
}

/** The names whose values a step works from: not those that it only assigns to. */
export function inputNames(text: string): string[] {
  const tokens = split(words(text)).flatMap((clause) => clause.tokens);
  return [...new Set(tokens.filter((_, i) => isVariable(tokens, i)).map((token) => token.text))];
}

/** Splits at outer commas, and takes "target =" off the front of each part. */
function split(tokens: Token[]): { target?: string; tokens: Token[] }[] {
  let clause: { target?: string; tokens: Token[] } = { tokens: [] };
  const clauses = [clause];
  let depth = 0;
  for (const token of tokens) {
    if (/^[([{]$/.test(token.text)) depth++;
    if (/^[)\]}]$/.test(token.text)) depth--;
    if (depth === 0 && token.text === ",") {
      clause = { tokens: [] };
      clauses.push(clause);
    } else if (depth === 0 && token.text === "=") {
      clause.target = clause.tokens.at(-1)?.text;
      clause.tokens = [];
    } else {
      clause.tokens.push(token);
    }
  }
  return clauses;
}

/** Whether a token stands for its value, and is not a member's name or having its address taken. */
function isVariable(tokens: Token[], i: number): boolean {
  const previous = tokens[i - 1]?.text ?? "";
  const addressed = previous === "&" && !/[\w)\]']$/.test(tokens[i - 2]?.text ?? "");
  return tokens[i]?.kind === "name" && !addressed && ![".", "->", "::"].includes(previous);
}

/** A pointer reads better by its name than by its value. */
function named(name: string, value: string | undefined): Term | undefined {
  return value === undefined || value.startsWith("&") ? undefined : { name, text: value };
}

function touchTerm(touch: Touch): Term {
  const { access, allocation, faulty, misread, before, value } = touch;
  const text = access.op === "atomic" ? `${before || "?"} → ${value}` : misread ? "unwritten" : value;
  return {
    text: faulty ? "illegal" : text,
    name: touchName(touch),
    op: access.op,
    space: allocation?.space,
    faulty: faulty || misread,
  };
}

function substitute(
  { trace, step, lane }: Scene,
  tokens: Token[],
  touches: Touch[],
  shown: Set<Touch>,
  lookUp: (name: string) => string | undefined,
): Term[] {
  const reads = touches
    .filter((touch) => touch.access.op === "read")
    .map((touch) => ({ touch, spelling: words(trace.site(touch.access.site).text) }))
    // Several reads with one site come from a macro or a library function, whose value is none of theirs.
    .filter(({ touch }, _, all) => all.filter((other) => other.touch.access.site === touch.access.site).length === 1)
    .filter(({ spelling }) => spelling.length > 0 && spelling[1]?.text !== "(")
    .sort((a, b) => b.spelling.length - a.spelling.length);

  // A call that makes several shuffles, as a group's reduce does, gives none of their values.
  const shuffles = (step.shuffles ?? [])
    .filter(({ site }, _, all) => all.filter((other) => other.site === site).length === 1)
    .map((shuffle) => ({ shuffle, spelling: words(trace.site(shuffle.site).text) }))
    .filter(({ spelling }) => spelling.some(({ text }) => text.includes("shfl")));

  const terms: Term[] = [];
  for (let i = 0; i < tokens.length; i++) {
    const passed = shuffles.find(({ spelling }) => spelling.every((token, n) => token.text === tokens[i + n]?.text));
    const received = passed && laneValue(passed.shuffle.lanes, passed.shuffle.values, lane);
    if (passed && received) {
      const from = passed.shuffle.from[lanesOf(passed.shuffle.lanes).indexOf(lane)];
      terms.push({ text: received, name: `lane ${from}`, from });
      i += passed.spelling.length - 1;
      continue;
    }
    const read = reads.find(({ spelling }) => spelling.every((token, n) => token.text === tokens[i + n]?.text));
    const { text = "" } = tokens[i] ?? {};
    if (read) {
      terms.push(touchTerm(read.touch));
      shown.add(read.touch);
      i += read.spelling.length - 1;
      continue;
    }
    const term = isVariable(tokens, i) ? named(text, lookUp(text)) : undefined;
    const latest = terms.at(-1);
    if (term || !latest || latest.name) terms.push(term ?? { text });
    else latest.text += (spaced(tokens, i) ? " " : "") + text;
  }
  return terms;
}

/** Whether the source has space before a token. */
function spaced(tokens: Token[], i: number): boolean {
  const previous = tokens[i - 1];
  return previous !== undefined && previous.from + previous.text.length < (tokens[i]?.from ?? 0);
}
