// What a name means at a place in the program, and which names could stand there.

import { groupBy } from "../lists";
import type { SourceFile } from "../run/types";
import { pairTokens } from "./brackets";
import { type Declaration, declarationsIn } from "./declarations";
import { type Token, tokenize } from "./tokens";

export interface Known extends Declaration {
  file: SourceFile;
}

/** Wraps a function of a file, so that it is worked out once for each. */
function perFile<T>(derive: (file: SourceFile) => T): (file: SourceFile) => T {
  const known = new WeakMap<SourceFile, T>();
  return (file) => {
    const value = known.get(file) ?? derive(file);
    known.set(file, value);
    return value;
  };
}

const knownIn = perFile((file): Known[] =>
  declarationsIn(file.text).map((declared) => Object.assign(declared, { file })),
);
const tokensIn = perFile(({ text }) => tokenize(text));
const codeIn = perFile((file) => {
  const tokens = tokensIn(file).filter(({ kind }) => kind !== "comment");
  return { tokens, partners: pairTokens(tokens) };
});

/** The members of CUDA's own structs, by a pattern for the type or the variable. */
const builtIn: [RegExp, string, (match: RegExpExecArray) => string][] = [
  [/^(?:threadIdx|blockIdx|blockDim|gridDim|dim3)$/, "unsigned int", () => "x y z"],
  [/^(u?(?:char|short|int|long)|float|double)([1-4])$/, "$1", (match) => "x y z w".slice(0, 2 * Number(match[2]) - 1)],
];

export class Names {
  constructor(
    readonly file: SourceFile,
    private readonly files: SourceFile[],
  ) {}

  /** All the program's names, the open file's first. */
  get all(): Known[] {
    return [this.file, ...this.files.filter(({ name }) => name !== this.file.name)].flatMap(knownIn);
  }

  /** The names that can be written at an offset, the innermost first. */
  visibleAt(offset: number): Known[] {
    const inScope = (known: Known) =>
      known.file === this.file
        ? known.from <= offset && offset <= known.to
        : !known.owner && known.kind !== "parameter";
    const distance = (known: Known) => (known.file === this.file ? offset - known.from : Number.MAX_SAFE_INTEGER);
    const nearestFirst = this.all.filter(inScope).sort((a, b) => distance(a) - distance(b));
    return groupBy(nearestFirst, ({ name }) => name).map(([nearest]) => nearest);
  }

  /** The members that can follow the `.` or `->` before an offset. It is undefined if there is neither. */
  membersAt(offset: number): Known[] | undefined {
    const { tokens, partners } = codeIn(this.file);
    let i = tokens.findLastIndex(({ from }) => from < offset);
    if (![".", "->"].includes(tokens[i--]?.text ?? "")) return undefined;
    while (tokens[i]?.text === "]") i = (partners.get(i) ?? 0) - 1;
    const object = tokens[i];
    if (object?.kind !== "name") return [];
    const typeNames = this.meaningOf(object.text, object.from)?.specifiers ?? [object.text];
    const members = this.all.filter(({ owner }) => owner?.kind === "type" && typeNames.includes(owner.name));
    return members.length > 0 ? members : typeNames.slice(-1).flatMap((name) => this.builtInMembers(name));
  }

  private builtInMembers(typeName: string): Known[] {
    return builtIn.flatMap(([pattern, type, names]) => {
      const match = pattern.exec(typeName);
      const spelt = typeName.replace(pattern, type).replace(/^u(?!nsigned)/, "unsigned ");
      const rest = { specifiers: [], stars: 0, ranks: 0, at: -1, from: 0, to: 0, file: this.file };
      return (match ? names(match).split(" ") : []).map(
        (name): Known => ({ name, kind: "member", text: `${spelt} ${name}`, ...rest }),
      );
    });
  }

  /** The declaration of a name that starts at an offset. */
  meaningOf(name: string, offset: number): Known | undefined {
    const own = knownIn(this.file).find(({ at }) => at === offset);
    return own ?? (this.membersAt(offset) ?? this.visibleAt(offset)).find((known) => known.name === name);
  }

  /** The token that holds an offset, or ends there. */
  tokenAt(offset: number): Token | undefined {
    const touching = tokensIn(this.file).filter(({ from, text }) => from <= offset && offset <= from + text.length);
    return touching.find(({ kind }) => kind === "name") ?? touching[0];
  }
}
