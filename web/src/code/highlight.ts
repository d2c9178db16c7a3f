// Which stretches of a program get which look. Hue is kept for arrays, where it tells their memory space.

import type { Space } from "../trace/types";
import { type Token, tokenize } from "./tokens";

export interface Highlight {
  from: number;
  to: number;
  style: string;
}

/** A name that was seen to lead into a memory space, at an offset in the text. */
export interface ArrayName {
  at: number;
  name: string;
  space: Space;
}

const keyword =
  /^(if|else|for|while|do|switch|case|default|break|continue|return|goto|sizeof|new|delete|__[a-z]+__|__sync\w+)$/;
const type =
  /^(void|bool|char|short|int|long|float|double|signed|unsigned|auto|const|constexpr|volatile|static|extern|inline|struct|class|union|enum|typedef|template|typename|using|namespace|dim3|size_t|u?int\d+_t)$/;

function styleOf({ kind, text }: Token): string | undefined {
  if (kind === "name") return keyword.test(text) ? "keyword" : type.test(text) ? "type" : undefined;
  return kind === "operator" || kind === "number" ? undefined : kind;
}

/** An array is coloured only in the declaration that used it: main's `a` is seldom the kernel's. */
export function highlight(text: string, arrays: ArrayName[]): Highlight[] {
  return splitAtTopLevel(tokenize(text)).flatMap((tokens) => {
    const [from, to] = [tokens[0]?.from ?? 0, tokens.at(-1)?.from ?? 0];
    const spaces = new Map<string, Space | undefined>();
    for (const { at, name, space } of arrays) {
      if (at >= from && at <= to) spaces.set(name, spaces.has(name) && spaces.get(name) !== space ? undefined : space);
    }
    return tokens.flatMap((token, i) => {
      // The x of threadIdx.x is not the array x.
      const isIndex = /^(threadIdx|blockIdx|blockDim|gridDim)$/.test(tokens[i - 2]?.text ?? "");
      const space = isIndex && tokens[i - 1]?.text === "." ? undefined : spaces.get(token.text);
      const style = space ? `array ${space}` : styleOf(token);
      return style ? [{ from: token.from, to: token.from + token.text.length, style }] : [];
    });
  });
}

function splitAtTopLevel(tokens: Token[]): Token[][] {
  const found: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    found.at(-1)?.push(token);
    if (token.text === "{") depth++;
    if (token.text === "}") depth = Math.max(0, depth - 1);
    if (depth === 0 && (token.text === "}" || token.text === ";")) found.push([]);
  }
  return found;
}
