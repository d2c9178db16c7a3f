// What the playground gives a program beside its code: arguments, defines, stdin and input files.

import { button, fill, find, h, icon, onClick, setText } from "../dom";
import { itemAt, sum } from "../lists";
import { isCompressed, isPicture } from "../pictures/decode";
import { convert, drawThumbnail, type Format } from "../pictures/input";
import { fromBase64, pickFiles, toBase64, unreadable } from "../program/bytes";
import { mostFiles } from "../program/files";
import { quote, splitDefines, splitWords } from "../program/shell";
import type { DataFile, Input } from "../run/types";
import { recall, remember } from "../storage";
import { size } from "../words";

/** In base64, this leaves room in a message to the server, and in the browser's storage, for the code. */
const mostBytes = 2 << 20;

const fields = ["args", "defines", "stdin"] as const;
type Typed = Record<(typeof fields)[number], string> & { open: boolean };

export class Inputs {
  private readonly typed: Typed;
  private files: DataFile[];
  private readonly panel: HTMLElement;
  /** The keys whose values the browser has refused to store. */
  private readonly unsaved = new Set<string>();
  /** Set while the input is a link's, and the learner's own is still in storage. */
  private borrowed = false;

  /** `suffix` ends the keys under which this program's input is stored. */
  constructor(
    private readonly root: HTMLElement,
    private readonly suffix: string,
    private readonly definesChanged: () => void,
  ) {
    this.typed = { args: "", defines: "", stdin: "", open: false, ...JSON.parse(recall(`input${suffix}`) ?? "{}") };
    this.files = JSON.parse(recall(`input-files${suffix}`) ?? "[]");
    this.panel = find(root, "#inputs");
    onClick(root, "#show-inputs", () => {
      this.setOpen(!this.typed.open);
      if (this.typed.open) find(this.panel, "#args").focus();
    });
    this.paint();
  }

  get defines(): string[] {
    return splitDefines(this.typed.defines).words;
  }

  /** The input for a run, unless a field is wrong: that one is then shown. */
  take(): Input | undefined {
    const args = splitWords(this.typed.args);
    if (!args.problem && !splitDefines(this.typed.defines).problem)
      return { args: args.words, stdin: this.typed.stdin, files: this.files };
    this.setOpen(true);
    find(this.panel, args.problem ? "#args" : "#defines").focus();
    this.explain();
    return undefined;
  }

  /** Takes a link's input, without saving it until it is edited. */
  borrow({ args = [], defines = [], stdin = "", files = [] }: Input & { defines?: string[] }): void {
    Object.assign(this.typed, { args: args.map(quote).join(" "), defines: defines.map(quote).join(" "), stdin });
    [this.files, this.borrowed] = [files, true];
    if (this.panel.firstChild) {
      for (const name of fields) find<HTMLInputElement>(this.panel, `#${name}`).value = this.typed[name];
      this.paintFiles();
    }
    this.paint();
  }

  focusStdin(): void {
    this.setOpen(true);
    find(this.panel, "#stdin").focus();
  }

  pickFiles(): void {
    pickFiles((files) => void this.addFiles(files));
  }

  /** A file takes the place of one with the same last name, and keeps that one's folder. */
  async addFiles(added: File[]): Promise<void> {
    this.setOpen(true);
    const refusals: string[] = [];
    for (const file of added) {
      const old = () => this.files.find(({ name }) => name === file.name || name.endsWith(`/${file.name}`));
      const others = () => this.files.filter((other) => other !== old());
      if (others().length === mostFiles) {
        refusals.push(`${file.name} and the rest were not added: the limit is ${mostFiles} input files.`);
        break;
      }
      const isTooLarge = sum(others().map(bytesOf)) + file.size > mostBytes;
      if (isTooLarge && isCompressed(file.name)) {
        const problem = await this.addConverted(file.name, new Uint8Array(await file.arrayBuffer()), "PPM");
        refusals.push(problem ?? `${file.name} is too large as it is, so it was shrunk and made a PPM.`);
        continue;
      }
      if (isTooLarge) {
        refusals.push(
          `${file.name} was not added: it is ${size(file.size)}, and the limit is ${size(mostBytes)} in all.`,
        );
        continue;
      }
      const content = await file.arrayBuffer().catch(() => undefined);
      if (!content) refusals.push(unreadable(file));
      else this.files = [...others(), { name: old()?.name ?? file.name, data: toBase64(new Uint8Array(content)) }];
    }
    this.setFiles(this.files, refusals.join(" "));
    find(this.panel, "#add-inputs").closest(".field")?.scrollIntoView({ block: "nearest" });
  }

  /** Puts a picture in another format in the place of its original, or says why not. */
  private async addConverted(
    name: string,
    bytes: Uint8Array<ArrayBuffer>,
    format: Format,
  ): Promise<string | undefined> {
    const made = await convert(name, bytes, format);
    if (typeof made === "string") return made;
    const files = [...this.files.filter((file) => file.name !== name && file.name !== made.name), made];
    if (sum(files.map(bytesOf)) > mostBytes)
      return `${made.name} does not fit: the limit is ${size(mostBytes)} in all.`;
    this.files = files;
    return undefined;
  }

  private setOpen(open: boolean): void {
    this.typed.open = open;
    if (this.borrowed) this.paint();
    else this.save("input", this.typed);
  }

  private setFiles(files: DataFile[], problem = ""): void {
    this.files = files;
    this.save("input-files", files);
    this.paintFiles();
    setText(find(this.panel, "#input-files-problem"), problem);
  }

  private save(key: string, value: unknown): void {
    if (remember(key + this.suffix, JSON.stringify(value))) this.unsaved.delete(key);
    else {
      this.unsaved.add(key);
      remember(key + this.suffix, undefined); // a reload must not bring back an older one
    }
    this.paint();
  }

  /** The fields enter the page when they are first asked for. */
  private build(): void {
    this.panel.append(find<HTMLTemplateElement>(this.root, "#input-fields").content);
    for (const name of fields) {
      const field = find<HTMLInputElement>(this.panel, `#${name}`);
      field.value = this.typed[name];
      field.addEventListener("input", () => {
        [this.typed[name], this.borrowed] = [field.value, false];
        this.save("input", this.typed);
        if (name === "defines") this.definesChanged();
      });
      field.addEventListener("blur", () => this.explain());
    }
    onClick(this.panel, "#add-inputs", () => this.pickFiles());
    this.paintFiles();
  }

  private paint(): void {
    const { typed, panel } = this;
    const given = fields.filter((name) => typed[name].trim() !== "").length + this.files.length;
    const toggle = find(this.root, "#show-inputs");
    toggle.ariaExpanded = String(typed.open);
    setText(find(toggle, ".tally"), given > 0 ? String(given) : "");
    panel.hidden = !typed.open;
    if (!typed.open) return;
    if (!panel.firstChild) this.build();
    this.explain(document.activeElement);
    const unsaved = "This browser will not store all of this, so some will be gone after a reload.";
    setText(find(panel, "#inputs-notice"), given > 0 && this.unsaved.size > 0 ? unsaved : "");
  }

  /** Says how each line is read. A quote may be open in the field that is being typed in. */
  private explain(typing?: Element | null): void {
    const [args, defines] = [splitWords(this.typed.args), splitDefines(this.typed.defines)];
    const argv = args.words.map((word, i) => `argv[${i + 1}] is ${JSON.stringify(word)}`);
    const macros = defines.words.map(
      (define) => `#define ${define.includes("=") ? define.replace("=", " ") : `${define} 1`}`,
    );
    for (const [name, { problem }, meaning] of [
      ["args", args, argv],
      ["defines", defines, macros],
    ] as const) {
      const [field, hint] = [find(this.panel, `#${name}`), find(this.panel, `#${name}-hint`)];
      const wrong = field !== typing && problem;
      setText(hint, wrong || meaning.join(", "));
      [hint.className, field.ariaInvalid] = [wrong ? "bad" : "muted", String(Boolean(wrong))];
    }
  }

  private paintFiles(): void {
    fill(find(this.panel, "#input-files"), this.files.map(this.drawFile, this));
    const used = this.files.length > 0 ? `${size(sum(this.files.map(bytesOf)))} of` : "Any kind of file, up to";
    setText(find(this.panel, "#input-files-room"), `${used} ${size(mostBytes)} in all`);
  }

  private drawFile(file: DataFile, index: number): HTMLElement {
    const label = `Path of input file ${index + 1}`;
    const path = h("input", {
      "aria-label": label,
      title: "The path by which the program opens it",
      spellcheck: "false",
    });
    const remove = button(
      { class: "quiet", "aria-label": `Remove ${file.name}` },
      () => {
        this.setFiles(this.files.toSpliced(index, 1));
        find(this.panel, "#add-inputs").focus();
      },
      icon("close"),
    );
    path.value = file.name;
    // A new list, since a run that is being stepped through still holds the old one.
    path.addEventListener("input", () => {
      const name = path.value.trim() || file.name;
      this.files = this.files.with(index, { ...file, name });
      remove.ariaLabel = `Remove ${name}`;
      this.save("input-files", this.files);
    });
    return h(
      "li",
      {},
      isPicture(file.name) && drawThumbnail(file),
      path,
      h("span", { class: "muted" }, size(bytesOf(file))),
      remove,
      isCompressed(file.name) &&
        h(
          "p",
          { class: "muted" },
          "Convert to ",
          this.converter(index, "PPM"),
          " or grey ",
          this.converter(index, "PGM"),
        ),
    );
  }

  private converter(index: number, format: Format): HTMLElement {
    const act = async () => {
      const { name, data } = itemAt(this.files, index);
      const problem = await this.addConverted(name, fromBase64(data), format);
      this.setFiles(this.files, problem);
      find(this.panel, "#add-inputs").focus();
    };
    return button({ class: "link", "aria-label": `Convert input file ${index + 1} to ${format}` }, act, format);
  }
}

const bytesOf = ({ data }: DataFile): number => (data.length / 4) * 3 - (data.slice(-2).match(/=/g)?.length ?? 0);
