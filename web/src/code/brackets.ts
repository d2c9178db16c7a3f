// Pairs a text's brackets, leaving out those in comments and strings.

import { itemAt } from "../lists";
import { type Token, tokenize } from "./tokens";

const closers = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
]);

export const isOpener = (text: string): boolean => closers.has(text);

/** The index of each bracket's partner, by its own. One with none is not listed. */
export function pairTokens(tokens: Token[]): Map<number, number> {
  const partners = new Map<number, number>();
  const open: { closer: string; index: number }[] = [];
  for (const [index, { text }] of tokens.entries()) {
    const closer = closers.get(text);
    if (closer) open.push({ closer, index });
    else if (")]}".includes(text)) {
      // A bracket also ends those left open inside it, up to a brace, so one slip does not spoil every later pair.
      const at = open.findLastIndex((each) => each.closer === text || each.closer === "}");
      const opener = open[at];
      if (opener?.closer !== text) continue;
      open.length = at;
      partners.set(opener.index, index).set(index, opener.index);
    }
  }
  return partners;
}

/** The same of a text, by offsets. */
export function pairBrackets(text: string): Map<number, number> {
  const tokens = tokenize(text);
  const offset = (index: number) => itemAt(tokens, index).from;
  return new Map(Array.from(pairTokens(tokens), ([own, partner]) => [offset(own), offset(partner)]));
}

/** The bracket just before a caret, or else just after it, and its partner. */
export function pairAt(partners: Map<number, number>, caret: number): [number, number] | undefined {
  const own = partners.has(caret - 1) ? caret - 1 : caret;
  const partner = partners.get(own);
  return partner === undefined ? undefined : [own, partner];
}
