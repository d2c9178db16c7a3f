// Finds and orders what a query asks for. It matches plain text, so that -> and <<< are words like any other.

import { referenceUrl, type Section } from "./words";

/** As in server/internal/site/search.go. */
export interface Entry {
  kind: string;
  title: string;
  names?: string[];
  summary: string;
  url: string;
  text?: string;
  /** Set if the title is code. */
  code?: boolean;
}

export interface Hit {
  entry: Entry;
  /** The entry's title, or whichever of its family's names fits best. */
  title: string;
  /** Its summary, or else the stretch of its text that has the first term. */
  gist: string;
  score: number;
}

const idle = new Set("a an the how do does i to in of on is are what why my and or for with can use".split(" "));
const idleSigns = /^[(),.;?'’"`-]+$/;

/** The parts of a query that matter, in lower case. Only if there are no others are small words and signs among them. */
export function termsOf(query: string): string[] {
  const text = query.toLowerCase().replace(/(idx|dim)\.[xyz]\b/g, "$1");
  const all: string[] = text.match(/(?<!\S)%\w+|#?[\p{L}\d_]+(?:::[\p{L}\d_]+)*|<<<|>>>|[^\s\p{L}\d_]+/gu) ?? [];
  const launch = all.includes("<<<");
  const telling = all.filter(
    (term) => !idle.has(term) && !idleSigns.test(term) && !(launch && /^(\d+|>>>)$/.test(term)),
  );
  return (telling.length > 0 ? telling : all.slice(0, 1)).slice(0, 8);
}

const singular = (term: string) => term.replace(/(?<=\p{L}{3})(?<!s)s$/u, "");

interface Lowered {
  entry: Entry;
  /** The title comes first. */
  names: string[];
  summary: string;
  text: string;
}

/** What explains an idea comes before the many functions that mention it. */
const kindScores: Record<string, number> = { term: 16, lesson: 15, recipe: 12, finding: 6, keyword: 4 };

export class Index {
  private readonly lowered: Lowered[];

  constructor(pages: Entry[], sections: Section[]) {
    const words = sections.flatMap(({ kind, entries }) =>
      entries.map(({ names: [title = "", ...names], text }) => {
        return { kind, title, names, summary: text, url: referenceUrl(title), code: true };
      }),
    );
    this.lowered = [...pages, ...words].map((entry: Entry) => ({
      entry,
      names: [entry.title, ...(entry.names ?? [])].map((name) => name.toLowerCase()),
      summary: entry.summary.toLowerCase(),
      text: entry.text?.toLowerCase() ?? "",
    }));
  }

  search(query: string, most = 20): Hit[] {
    const terms = termsOf(query);
    if (terms.length === 0) return [];
    const found = this.lowered.map((item) => ({ item, scores: terms.map((term) => scoreOf(item, term)) }));
    // If nothing has every term, the most of them will do.
    const count = ({ scores }: { scores: number[] }) => scores.filter(Boolean).length;
    const best = Math.max(1, ...found.map(count));
    const phrase = terms.join(" ");
    const stem = singular(phrase);
    return found
      .filter((each) => count(each) === best)
      .map(({ item, scores }) => {
        const isNamed = item.names.some((name) => name === phrase || name === stem);
        const isTogether = terms.length > 1 && [...item.names, item.summary].some((text) => text.includes(phrase));
        const isBegun = item.names.some((name) => name.startsWith(phrase));
        const bonus = (isNamed ? 1000 : 0) + (isTogether ? 30 : 0) + (isBegun ? 40 : 0);
        const score = scores.reduce((a, b) => a + b, bonus + (kindScores[item.entry.kind] ?? 0));
        return { item, score };
      })
      .sort((a, b) => b.score - a.score)
      .slice(0, most)
      .map(({ item, score }) => ({ entry: item.entry, title: titleOf(item, terms), gist: gistOf(item, terms), score }));
  }
}

/** Whether a term stands in a text where a word starts. */
function startsWord(text: string, term: string): boolean {
  for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + 1)) {
    if (!/[a-z\d]/.test(text.charAt(at - 1)) || !/[a-z\d]/.test(term.charAt(0))) return true;
  }
  return false;
}

function nameScore(name: string, term: string, stem: string, isCode: boolean): number {
  if (name === term) return 100;
  if (!name.includes(stem)) return 0;
  // The less of a name is left over, the better it fits.
  const share = term.length / name.length;
  if (isCode) return 1 + 50 * share;
  return startsWord(name, stem) ? 50 + 10 * share : 6;
}

function scoreOf({ entry, names, summary, text }: Lowered, term: string): number {
  const stem = singular(term);
  const named = names.reduce((best, name) => Math.max(best, nameScore(name, term, stem, entry.code === true)), 0);
  const uses = Math.min(8, text.split(stem, 9).length - 1);
  const described = startsWord(summary, stem) ? 10 : 0;
  return (entry.code ? Math.max(named, described) : named + described) + (startsWord(text, stem) ? 4 + uses : uses / 4);
}

function titleOf({ entry, names }: Lowered, terms: string[]): string {
  if (!entry.code) return entry.title;
  const scores = names.map((name) => terms.reduce((sum, term) => sum + nameScore(name, term, singular(term), true), 0));
  return [entry.title, ...(entry.names ?? [])][scores.indexOf(Math.max(...scores))] ?? entry.title;
}

function gistOf({ entry, names, summary, text }: Lowered, terms: string[]): string {
  const shown = `${names[0]} ${summary}`;
  const unseen = terms.map(singular).find((term) => !shown.includes(term) && text.includes(term));
  if (!unseen || !entry.text) return entry.summary.replaceAll("`", "");
  const at = text.indexOf(unseen);
  const from = at < 40 ? 0 : Math.min(at, text.indexOf(" ", at - 40) + 1);
  const lastSpace = text.lastIndexOf(" ", at + 100);
  const to = at + 100 < text.length && lastSpace >= at + unseen.length ? lastSpace : at + 100;
  return `${from > 0 ? "… " : ""}${entry.text.slice(from, to).replace(/\s+/g, " ")}${to < text.length ? " …" : ""}`;
}

/** Splits a text so that its odd parts are the terms. */
export function splitAtTerms(text: string, terms: string[]): string[] {
  const escaped = terms.map((term) => singular(term).replace(/[^\p{L}\d_]/gu, "\\$&"));
  return text.split(new RegExp(`(${escaped.join("|")})`, "i"));
}
