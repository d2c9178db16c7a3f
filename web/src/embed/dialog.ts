// The Embed dialog: a frame's options, a preview and the HTML to paste.

import { type Child, copyText, fill, find, h, setText } from "../dom";
import type { Given } from "../lesson/given";
import { type Picture, type Shared, toFragment } from "../program/link";
import { type Options, type Pane, paneNames, readLines, usualPanes, writeOptions } from "./options";
import { drawFrame, heightFor } from "./snippet";

/** What there is to embed. `given` is the page's lesson or recipe, and `file` the one that is open. */
export interface Subject {
  shared: Shared;
  given?: Given;
  file?: string;
  views: string[];
}

const paneLabels: Record<Pane, string> = {
  text: "Text",
  task: "Task and Check",
  code: "Code",
  output: "Output",
  steps: "Step buttons",
  tabs: "Tabs of views",
  picture: "Picture",
};

const tick = (name: string, label: string, checked: boolean, value?: string) =>
  h("label", { class: "tick" }, h("input", { type: "checkbox", name, value, checked }), label);

const field = (label: string, control: HTMLElement) => h("label", { class: "setting" }, h("span", {}, label), control);

const select = (name: string, choices: [value: string, label: string][], chosen?: string) =>
  h(
    "select",
    { name },
    choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/** The options that open on a picture, leaving out those that say nothing. */
function openingAt({ at, thread, told, seed }: Picture, view: string): Partial<Options> {
  const common = { thread: thread || undefined, seed: seed || undefined };
  if (view === "Program" && told !== undefined) return { step: told + 1, ...common };
  const step = view === "Program" ? undefined : at.step + 1;
  return { step, launch: at.launch > 0 || !step ? at.launch + 1 : undefined, block: at.block || undefined, ...common };
}

class Embedding {
  private readonly form = h("form", { method: "dialog" });
  private readonly preview = h("div", { class: "preview" });
  private readonly snippet = h("textarea", { id: "snippet", class: "code", rows: 3, readonly: true });
  private readonly said = h("p", { role: "status" });
  /** The lesson or the recipe, if the address names it. Any other program goes in the address whole. */
  private readonly named?: Given;
  private updates = 0;

  constructor(
    private readonly dialog: HTMLDialogElement,
    private readonly subject: Subject,
  ) {
    this.named = dialog.dataset.panes ? subject.given : undefined;
    const copy = h("button", { class: "primary", type: "button" }, "Copy the HTML");
    copy.addEventListener("click", () => void this.copy());
    this.form.addEventListener("change", () => void this.update());
    // Enter in a field would close the dialog.
    this.form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      void this.update();
    });
    fill(
      this.form,
      h("h2", { id: "embedding-title" }, "Embed this in your own page"),
      h("div", { class: "settings" }, this.drawSettings()),
      h(
        "div",
        { class: "result" },
        h("label", { for: "snippet" }, "HTML to paste"),
        this.snippet,
        this.said,
        h("div", { class: "buttons" }, h("button", {}, "Close"), copy),
      ),
      this.preview,
    );
    fill(dialog, this.form);
    dialog.addEventListener("close", () => fill(dialog), { once: true });
  }

  private get isEdited(): boolean {
    const { files } = this.subject.shared;
    return (
      this.named?.starter.some(({ name, text }) => files.find((file) => file.name === name)?.text !== text) === true
    );
  }

  private drawSettings(): Child {
    const { shared, given, views } = this.subject;
    const extra = this.dialog.dataset.panes?.split(" ") ?? [];
    const panes = paneNames.filter((pane) => !["text", "task"].includes(pane) || extra.includes(pane));
    const offered = views.filter((view) => view !== "Why" && (view !== "Race" || shared.picture?.view === view));
    return [
      h(
        "fieldset",
        {},
        h("legend", {}, "Panes"),
        panes.map((pane) => tick("panes", paneLabels[pane], usualPanes.includes(pane), pane)),
      ),
      field("Lines", h("input", { name: "lines", placeholder: "All, or as in 3-8", autocomplete: "off" })),
      field(
        "View",
        select(
          "view",
          offered.map((view) => [view, view]),
          shared.picture?.view ?? given?.view,
        ),
      ),
      field(
        "Theme",
        select("theme", [
          ["auto", "The reader’s"],
          ["light", "Light"],
          ["dark", "Dark"],
        ]),
      ),
      field("Height", h("input", { name: "height", type: "number", min: 100, max: 4000 })),
      h(
        "div",
        {},
        tick("readonly", "Read-only code", false),
        this.isEdited && tick("edits", "With my edits", true),
        shared.picture
          ? tick("step", "Open at this step", true)
          : h("p", { class: "muted" }, "To open on a step, first run the program and go to that step."),
      ),
    ];
  }

  /** Throws what is wrong with them. */
  private optionsOf(chosen: FormData, lacksEdits: boolean): Options {
    const { shared, file } = this.subject;
    const [panes, lines, view] = [
      chosen.getAll("panes") as Pane[],
      `${chosen.get("lines")}`.trim(),
      `${chosen.get("view")}`,
    ];
    if (panes.length === 0) throw new Error("Choose at least one pane.");
    const picture = chosen.has("step") && !lacksEdits && shared.picture;
    return {
      panes,
      lines: lines ? this.linesOf(lines) : undefined,
      readonly: chosen.has("readonly"),
      file: file === shared.files[0]?.name ? undefined : file,
      theme: (["light", "dark"] as const).find((theme) => theme === chosen.get("theme")),
      view: view === (this.named?.view ?? "Warps") ? undefined : view.toLowerCase(),
      ...(picture && openingAt(picture, view)),
    };
  }

  private linesOf(typed: string): Options["lines"] {
    try {
      return readLines(typed);
    } catch (error) {
      throw new Error(`Lines: ${(error as Error).message}.`);
    }
  }

  private async addressOf(options: Options, lacksEdits: boolean): Promise<string> {
    const { shared, given } = this.subject;
    const program = { files: shared.files, input: this.named ? {} : (given?.input ?? shared.input), breakpoints: [] };
    const fragment = !this.named || (this.isEdited && !lacksEdits) ? await toFragment(program) : "";
    return new URL(this.dialog.dataset.address ?? "", location.href) + writeOptions(options) + fragment;
  }

  async update(): Promise<void> {
    const [chosen, turn] = [new FormData(this.form), ++this.updates];
    const { shared, file } = this.subject;
    const lacksEdits = this.isEdited && !chosen.has("edits");
    // The step is one of the edited program's.
    this.form.querySelector('[name="step"]')?.toggleAttribute("disabled", lacksEdits);
    try {
      const options = this.optionsOf(new FormData(this.form), lacksEdits);
      const address = await this.addressOf(options, lacksEdits);
      const text = (shared.files.find(({ name }) => name === file) ?? shared.files[0])?.text ?? "";
      const height = heightFor(options, text.split("\n").length);
      find<HTMLInputElement>(this.form, '[name="height"]').placeholder = String(height);
      if (turn === this.updates) this.show(address, Number(chosen.get("height")) || height);
    } catch (error) {
      this.say((error as Error).message, "bad");
    }
  }

  private show(address: string, height: number): void {
    const frame = drawFrame(address, this.dialog.dataset.title ?? "", height);
    const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
    const local = isLocal ? "This address works only on your own computer. For others, host or export the course." : "";
    this.say(this.dialog.dataset.warning ?? local, "muted");
    if (this.snippet.value === frame.outerHTML) return;
    this.snippet.value = frame.outerHTML;
    frame.title = "Preview";
    fill(this.preview, frame);
  }

  private say(text: string, tone: string): void {
    this.said.className = tone;
    setText(this.said, text);
  }

  private async copy(): Promise<void> {
    await this.update();
    if (this.said.className === "bad") return;
    this.snippet.select();
    const copied = await copyText(this.snippet.value);
    this.say(copied ? "Copied." : "The HTML is selected: press Ctrl+C or ⌘C.", "");
  }
}

let styled: Promise<unknown> | undefined;

export async function showEmbedding(dialog: HTMLDialogElement, subject: Subject): Promise<void> {
  styled ??= new Promise((loaded) => {
    const link = document.head.appendChild(h("link", { rel: "stylesheet", href: dialog.dataset.styles }));
    link.onload = link.onerror = loaded;
  });
  await styled;
  await new Embedding(dialog, subject).update();
  dialog.showModal();
}
