// Numbers and lists as the page words them.

import type { Space } from "./trace/types";

/** A run of text with a look. Hue always means a memory space. */
export interface Styled {
  text: string;
  code?: boolean;
  strong?: boolean;
  space?: Space;
}

/** Text with styled parts. It is data, so nothing in it can become HTML. */
export type Phrase = (string | Styled)[];

/** Builds a phrase from a template: say`reads ${code("a")}`. */
export function say(strings: TemplateStringsArray, ...parts: (string | number | Styled | Phrase)[]): Phrase {
  return strings
    .flatMap((text, i) => {
      const part = parts[i] ?? "";
      return [text, typeof part === "number" ? String(part) : part].flat();
    })
    .filter((part) => part !== "");
}

export const code = (text: string, space?: Space): Styled => ({ text, space, code: true });
/** Source text within a sentence. */
export const quote = (text: string): Styled => code(shorten(text.replace(/;$/, ""), 48));
export const strong = (text: string): Styled => ({ text, strong: true });
export const memory = (space: Space): Styled => ({ text: `${space} memory`, space, strong: true });

export function plain(phrase: Phrase): string {
  return phrase.map((part) => (typeof part === "string" ? part : part.text)).join("");
}

/** Joins items as "a, b and c". */
export function series(items: Phrase[], last = " and "): Phrase {
  return items.flatMap((item, i) => (i === 0 ? item : [i === items.length - 1 ? last : ", ", ...item]));
}

const grouped = new Intl.NumberFormat("en");

export const number = (n: number): string => grouped.format(n);
export const count = (n: number, noun: string, plural = `${noun}s`): string =>
  `${number(n)} ${n === 1 ? noun : plural}`;
/** A file's size: "12 bytes", "3.4 KiB", "2 MiB". It rounds up, so a size past a limit never reads as the limit. */
export function size(bytes: number): string {
  if (bytes < 1024) return count(bytes, "byte");
  const [unit, name] = bytes < 1 << 20 ? [1 << 10, "KiB"] : [1 << 20, "MiB"];
  return `${number(Math.ceil((10 * bytes) / unit) / 10)} ${name}`;
}

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const shorten = (text: string, most: number): string =>
  text.length <= most ? text : `${text.slice(0, most - 1)}…`;

const folded = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Makes a test of whether a text holds each word of a search, in any letter case and with any accents. */
export function hasWordsOf(search: string): (text: string) => boolean {
  const words = folded(search).split(/\s+/);
  return (text) => words.every((word) => folded(text).includes(word));
}

/** Splits ascending numbers into [first, last] stretches with no gaps. */
export function stretches(numbers: number[], step = 1): [number, number][] {
  const found: [number, number][] = [];
  for (const n of numbers) {
    const latest = found.at(-1);
    if (latest?.[1] === n - step) latest[1] = n;
    else found.push([n, n]);
  }
  return found;
}

/** Names ascending numbers: "lane 3", "lanes 0–7, 16", or "16 lanes" when that would take too many stretches. */
export function numbered(noun: string, numbers: number[], mostStretches = 3): string {
  const parts = stretches(numbers).map(([first, last]) => (first === last ? `${first}` : `${first}–${last}`));
  if (parts.length > mostStretches) return count(numbers.length, noun);
  return `${noun}${numbers.length === 1 ? "" : "s"} ${parts.join(", ")}`;
}

/** Fits a value into so many characters. Digits that are left out show as "…", so it never passes for exact. */
export function fitValue(value: string, most: number): string {
  if (value.length <= most) return value;
  if (value === "true" || value === "false") return value.charAt(0).toUpperCase();
  const cut = shorten(value, most);
  const n = Number(value);
  if (!Number.isFinite(n) || (!value.includes("e") && cut.includes(".") && /[1-9]/.test(cut))) return cut;
  const [digits = "", power] = n.toExponential().replace("+", "").split("e");
  const room = most - `e${power}`.length;
  if (room < Math.min(digits.length, n < 0 ? 3 : 2)) return "…";
  return `${shorten(digits, room).replace(".…", "…")}e${power}`;
}

/** The width in pixels of a character of a label in the code typeface. */
export const codeCharWidth = 7.25;

/** About how wide a label in the text typeface is, in pixels. */
export const textWidth = (text: string): number => text.length * 6.2;
