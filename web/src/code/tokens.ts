// Splits CUDA C++ into tokens, for colouring it and for filling in its numbers. It accepts any text.

const patterns = {
  comment: /\/\/.*|\/\*[\s\S]*?(?:\*\/|(?![\s\S]))/,
  directive: /#[ \t]*include[ \t]*<[^>\n]*>|#[ \t]*\w+/,
  string: /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/,
  number: /\.?\d(?:[eEpP][+-]|[\w.'])*/,
  name: /[A-Za-z_]\w*/,
  operator: /<<<|>>>|<<=?|>>=?|->|\+\+|--|&&|\|\||::|[-+*/%&|^<>=!]=|\S/,
};

export interface Token {
  kind: keyof typeof patterns;
  text: string;
  /** The offset of its first UTF-16 unit. */
  from: number;
}

const kinds = Object.keys(patterns) as Token["kind"][];
const anyToken = new RegExp(kinds.map((kind) => `(${patterns[kind].source})`).join("|"), "gu");

export function tokenize(text: string): Token[] {
  return Array.from(text.matchAll(anyToken), (match) => ({
    kind: kinds.find((_, i) => match[i + 1] !== undefined) ?? "operator",
    text: match[0],
    from: match.index,
  }));
}

/** Like tokenize, without comments, and with a member such as "threadIdx.x" as one name. */
export function words(text: string): Token[] {
  const joined: Token[] = [];
  for (const token of tokenize(text)) {
    const [owner, dot] = [joined.at(-2), joined.at(-1)];
    if (token.kind === "name" && dot?.text === "." && owner?.kind === "name") {
      owner.text += `.${token.text}`;
      joined.pop();
    } else if (token.kind !== "comment") {
      joined.push(token);
    }
  }
  return joined;
}
