// The names that a program declares. It reads tokens and needs no compiler, so it works on text that is half typed.

import { isOpener, pairTokens } from "./brackets";
import { type Token, tokenize } from "./tokens";

export type Kind = "variable" | "parameter" | "member" | "function" | "kernel" | "type" | "macro" | "constant";

export interface Declaration {
  name: string;
  kind: Kind;
  /** As it was declared, without any first value or body. */
  text: string;
  /** The words before the name, and how many `*` and `[]` it has. */
  specifiers: string[];
  stars: number;
  ranks: number;
  /** The offset of the name, and the stretch of the file in which it is known. */
  at: number;
  from: number;
  to: number;
  /** The function or the class that holds it. A lambda, an operator or a constructor has no name. */
  owner?: Declaration;
  /** The comment that ends its line, or else the one just above. */
  comment?: string;
}

const startsNoType =
  /^(return|else|do|goto|case|default|break|continue|delete|new|throw|using|namespace|if|for|while|switch|sizeof|try|catch|operator|this|true|false)$/;
const typeWord =
  /^(void|bool|char|short|int|long|float|double|signed|unsigned|auto|const|constexpr|volatile|static|extern|inline|typename|struct|class|union|enum|typedef|mutable|virtual|explicit|friend|__\w+__|__restrict)$/;
const side = /^__(host|device)__$/;

export function declarationsIn(text: string): Declaration[] {
  return new Reader(text).all;
}

class Reader {
  readonly all: Declaration[] = [];
  private readonly tokens: Token[] = [];
  private readonly partners: Map<number, number>;
  private readonly lineComments = new Map<number, string>();

  constructor(private readonly text: string) {
    let directiveEnd = 0;
    for (const token of tokenize(text)) {
      if (token.kind === "comment") this.noteComment(token);
      else if (token.kind === "directive" && token.from >= directiveEnd) directiveEnd = this.directive(token);
      if (token.kind !== "comment" && token.from >= directiveEnd) this.tokens.push(token);
    }
    this.partners = pairTokens(this.tokens);
    this.statements(0, this.tokens.length, undefined, 0);
    for (const declaration of this.all) declaration.comment = this.commentOn(declaration.at);
  }

  private word(i: number): string {
    return this.tokens[i]?.text ?? "";
  }

  private offset(i: number): number {
    return this.tokens[i]?.from ?? this.text.length;
  }

  private isName(i: number): boolean {
    return this.tokens[i]?.kind === "name";
  }

  /** The partner of a bracket. An open brace runs to the end, and any other bracket only to the next ; or brace. */
  private close(i: number): number {
    let end = this.partners.get(i);
    if (end !== undefined || this.word(i) === "{") return end ?? this.tokens.length;
    for (end = i; end + 1 < this.tokens.length && !";{}".includes(this.word(end + 1)); ) end++;
    return end;
  }

  private lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf("\n", offset - 1) + 1;
  }

  private noteComment({ text, from }: Token): void {
    if (text.startsWith("//")) this.lineComments.set(this.lineStart(from), text.replace(/^\/+\s*/, ""));
  }

  private commentOn(offset: number): string | undefined {
    const start = this.lineStart(offset);
    const above = start > 0 ? this.lineStart(start - 1) : -1;
    const standsAlone = /^\s*\/\//.test(this.text.slice(above, start));
    return this.lineComments.get(start) ?? (standsAlone ? this.lineComments.get(above) : undefined);
  }

  /** Notes a #define, and gives the end of any directive. */
  private directive({ from }: Token): number {
    const line = /(?:\\\n|.)*/y;
    line.lastIndex = from;
    const text = line.exec(this.text)?.[0] ?? "";
    const [head = "", name] = /^#\s*define\s+(\w+)/.exec(text) ?? [];
    if (name) {
      const [at, shown] = [from + head.length - name.length, tidy(text.replace(/\/\/.*|\\\n/g, " "))];
      this.all.push({ ...plainType, name, kind: "macro", text: shown, at, from, to: this.text.length });
    }
    return from + text.length;
  }

  /** Reads the statements between two tokens. Names declared there last until the second. */
  private statements(from: number, to: number, owner: Declaration | undefined, depth: number): void {
    for (let i = from, starts = true; i < to && depth < 200; ) {
      const word = this.word(i);
      const after: number = starts ? this.declaration(i, to, owner, depth) : i;
      if (after > i) {
        [i, starts] = [after, this.word(after - 1) === "}"];
      } else if (word === "{") {
        const isOpen =
          this.word(i - 2) === "namespace" || this.word(i - 1) === "namespace" || this.word(i - 2) === "extern";
        if (!isOpen) this.statements(i + 1, this.close(i), owner, depth + 1);
        [i, starts] = [isOpen ? i + 1 : this.close(i) + 1, true];
      } else if (word === "(" && side.test(this.word(i - 1))) {
        const sides = [this.word(i - 2), this.word(i - 1)].filter((each) => side.test(each));
        [i, starts] = [this.body(i, to, this.unnamed(sides, i), depth), false];
      } else if (word === "(" && /^(for|catch|\])$/.test(this.word(i - 1))) {
        this.header(i, owner, depth);
        [i, starts] = [i + 1, false];
      } else {
        // Outside functions, a macro may stand with no semicolon.
        starts =
          (owner ? ";}" : ";})").includes(word) ||
          (word === ":" && /^(public|private|protected)$/.test(this.word(i - 1)));
        i++;
      }
    }
  }

  /** Reads the variables of a loop, or the parameters of a lambda, which last through the statement after them. */
  private header(open: number, owner: Declaration | undefined, depth: number): void {
    let end = this.close(open) + 1;
    while (end < this.tokens.length && !";{}".includes(this.word(end)))
      end = (this.word(end) === "(" ? this.close(end) : end) + 1;
    end = this.word(end) === "{" ? this.close(end) : end;
    if (this.word(open - 1) === "for") this.declaration(open + 1, end, owner, depth);
    else this.parameters(open, end, owner);
  }

  /** Past the template arguments that start at a token, if some do. */
  private pastArguments(i: number): number {
    for (let j = i, depth = 0; this.word(i) === "<" && j < i + 60 && !";{}".includes(this.word(j)); j++) {
      depth += this.word(j) === "<" ? 1 : /^>+$/.test(this.word(j)) ? -this.word(j).length : 0;
      if (depth <= 0) return j + 1;
    }
    return i;
  }

  /** Past the words of a type, which may have taken the declared name too. */
  private pastType(i: number): { end: number; last: number } {
    let [end, last] = [i, i];
    while (this.isName(end) && !startsNoType.test(this.word(end))) {
      last = end++;
      if (/^(__launch_bounds__|__align__|alignas|decltype)$/.test(this.word(last)) && this.word(end) === "(")
        end = this.close(end) + 1;
      if (this.tokens[end]?.kind === "string") end++;
      end = this.pastArguments(end);
      while (this.word(end) === "::" && this.isName(end + 1)) end = this.pastArguments(end + 2);
    }
    return { end, last };
  }

  /** Where the first declarator after a type starts, if a declaration starts at a token. */
  private pastSpecifiers(i: number): number | undefined {
    const { end, last } = this.pastType(i);
    if (end > i && /^(\*|&&?)$/.test(this.word(end))) return end;
    return last > i && !typeWord.test(this.word(last)) ? last : undefined;
  }

  /** Reads one name with its stars and brackets. */
  private declarator(type: [number, number], i: number, kind: Kind, until: number, owner?: Declaration) {
    let name = i;
    while (/^(\*|&&?|const|volatile|__restrict(__)?)$/.test(this.word(name))) name++;
    while (this.word(name + 1) === "::") name += 2;
    let [end, ranks] = [name + 1, 0];
    for (; this.word(end) === "["; ranks++) end = this.close(end) + 1;
    if (!this.isName(name) || startsNoType.test(this.word(name)) || !/^[=;,({):]?$/.test(this.word(end)))
      return undefined;
    const between = (a: number, b: number) =>
      this.text.slice(this.offset(a), this.offset(b - 1) + this.word(b - 1).length);
    const joint = i === type[1] ? this.text.slice(this.offset(i - 1) + this.word(i - 1).length, this.offset(i)) : " ";
    const declared: Declaration = {
      name: this.word(name),
      kind,
      text: tidy(
        between(...type) +
          joint +
          between(i, this.word(end) === "(" && kind === "function" ? this.close(end) + 1 : end),
      ),
      specifiers: this.tokens.slice(...type).map(({ text }) => text),
      stars: this.tokens.slice(i, name).filter(({ text }) => text === "*").length,
      ranks,
      at: this.offset(name),
      from: this.offset(name),
      to: this.offset(until),
      owner,
    };
    return { declared, end };
  }

  private parameters(open: number, until: number, owner?: Declaration): void {
    for (let i = open + 1; i < this.close(open); i = this.pastValue(i, this.close(open)) + 1) {
      const start = this.pastSpecifiers(i);
      const found = start === undefined ? undefined : this.declarator([i, start], start, "parameter", until, owner);
      if (found) this.all.push(found.declared);
      i = found?.end ?? i;
    }
  }

  /** The next comma or semicolon that is outside brackets. */
  private pastValue(from: number, to: number): number {
    let i = from;
    while (i < to && !",;)}".includes(this.word(i))) i = (isOpener(this.word(i)) ? this.close(i) : i) + 1;
    return i;
  }

  /** Reads a declaration if one starts at a token, and gives the token to go on from. */
  private declaration(first: number, until: number, owner: Declaration | undefined, depth: number): number {
    const i = this.word(first) === "template" ? this.pastArguments(first + 1) : first;
    const head = this.pastType(i).end;
    const words = this.tokens.slice(i, head).map(({ text }) => text);
    if (words.some((word) => /^(struct|class|union|enum)$/.test(word)) && /^[{:]$/.test(this.word(head)))
      return this.record(i, head, until, depth);
    if (this.word(i) === "using" && this.word(i + 2) === "=") {
      const text = tidy(this.text.slice(this.offset(i), this.offset(this.pastValue(i, until))));
      const at = this.offset(i + 1);
      this.all.push({ ...plainType, name: this.word(i + 1), kind: "type", text, at, from: at, to: this.offset(until) });
    }
    const inFunction = owner !== undefined && owner.kind !== "type";
    const special = inFunction ? undefined : this.specialParameters(i, head, owner);
    if (special !== undefined) return this.body(special, until, this.unnamed(words, i), depth);
    const start = this.pastSpecifiers(i);
    const kind = words[0] === "typedef" ? "type" : owner?.kind === "type" ? "member" : "variable";
    let resume = first;
    for (let at = start; start !== undefined && at !== undefined; ) {
      const found = this.declarator([i, start], at, kind, until, owner);
      if (!found) break;
      if (this.word(found.end) === "(" && !inFunction && !/^["\d]/.test(this.word(found.end + 1)))
        return this.routine([i, start], at, until, owner, depth);
      this.all.push(found.declared);
      if (resume === first) resume = found.end;
      const next = this.pastValue(found.end, until);
      at = this.word(next) === "," ? next + 1 : undefined;
    }
    return resume;
  }

  private routine(
    type: [number, number],
    at: number,
    until: number,
    owner: Declaration | undefined,
    depth: number,
  ): number {
    const found = this.declarator(type, at, "function", until, owner);
    if (!found) return at;
    const { declared, end } = found;
    if (declared.specifiers.includes("__global__")) declared.kind = "kernel";
    if (owner) declared.from = owner.at;
    this.all.push(declared);
    return this.body(end, until, declared, depth);
  }

  /** Where the parameters open, if the words from `first` to `head` start an operator or a constructor. */
  private specialParameters(first: number, head: number, owner: Declaration | undefined): number | undefined {
    let i = head;
    while (/^(\*|&|::)$/.test(this.word(i))) i++;
    if (this.word(i) === "operator" || this.word(i - 1) === "operator") {
      // The first brackets of operator() are its name.
      for (i += this.word(i) === "operator" ? 2 : 1; !"(;{}".includes(this.word(i)); ) i++;
      return this.word(i) === "(" ? i : undefined;
    }
    const className = this.word(head - 2) === "::" ? this.word(head - 3) : owner?.name;
    return head > first && this.word(head) === "(" && this.word(head - 1) === className ? head : undefined;
  }

  /** A function that only owns its variables, and is not listed itself. */
  private unnamed(specifiers: string[], i: number): Declaration {
    const at = this.offset(i);
    return { ...plainType, name: "", kind: "function", text: "", specifiers, at, from: at, to: at };
  }

  /** Reads a function from the bracket that opens its parameters, and gives the token to go on from. */
  private body(open: number, until: number, routine: Declaration, depth: number): number {
    let brace = this.close(open) + 1;
    // In `A(int n) : size{n} {`, the first braces give a member its value.
    const isValue = () => this.word(brace) === "{" && /^[:,]$/.test(this.word(brace - 2)) && this.isName(brace - 1);
    while (brace < until && (isValue() || !";{".includes(this.word(brace))))
      brace = (isValue() ? this.close(brace) : brace) + 1;
    const last = this.word(brace) === "{" ? this.close(brace) : brace;
    this.parameters(open, last, routine);
    if (last === brace) return brace;
    this.statements(brace + 1, last, routine, depth + 1);
    return last + 1;
  }

  /** Reads a struct or an enum, whose name ends at `head` unless a typedef gives it one. */
  private record(first: number, head: number, until: number, depth: number): number {
    let open = head;
    while (open < until && !";{".includes(this.word(open))) open++;
    if (this.word(open) !== "{") return open;
    const [close, isAlias] = [this.close(open), this.word(first) === "typedef"];
    const name = isAlias ? close + 1 : head - 1;
    const isEnum = this.tokens.slice(first, head).some(({ text }) => text === "enum");
    const [at, to] = [this.offset(name), this.offset(until)];
    const text = `${isEnum ? "enum" : this.word(first + Number(isAlias))} ${this.word(name)}`;
    const type: Declaration = {
      ...plainType,
      name: this.word(name),
      kind: "type",
      text,
      at,
      from: this.offset(first),
      to,
    };
    if (this.isName(name) && !typeWord.test(type.name)) this.all.push(type);
    const known = this.all.length;
    if (!isEnum) this.statements(open + 1, close, type, depth + 1);
    for (const member of this.all.slice(known)) if (member.owner === type) member.from = this.offset(open);
    for (let i = open + 1; isEnum && i < close; i = this.pastValue(i, close) + 1) {
      const shown = tidy(this.text.slice(this.offset(i), this.offset(this.pastValue(i, close))).replace(/\/\/.*/g, ""));
      const from = this.offset(i);
      if (this.isName(i))
        this.all.push({ ...plainType, name: this.word(i), kind: "constant", text: shown, at: from, from, to });
    }
    return close + 1;
  }
}

const plainType = { specifiers: [], stars: 0, ranks: 0 };

const tidy = (text: string): string => text.replace(/\s+/g, " ").trim();
