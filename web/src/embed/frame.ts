// The workbench as another site frames it, with the panes, the lines and the step that its options choose.

import { button, fill, find, h, setText, whenChanged } from "../dom";
import type { MakeEditor } from "../editor/editor";
import { pack } from "../program/files";
import { toFragment } from "../program/link";
import type { Tab } from "../program/project";
import { siteUrl } from "../site";
import { restore } from "../views/picture";
import { count } from "../words";
import { Workbench } from "../workbench/workbench";
import { Excerpt } from "./excerpt";
import { goToOpening, opensOnAStep, overshot } from "./opening";
import { type Options, problemWith } from "./options";
import { isPlainClick, openOutside, tell } from "./outside";
import type { Opened } from "./program";

const lineCount = (text: string) => text.replace(/\n$/, "").split("\n").length;

export class Frame extends Workbench {
  /** An element's constructor takes nothing, so the page sets this before it defines the element. */
  static plan: Opened & { options: Options; problems: string[] };

  private readonly options = Frame.plan.options;
  private readonly problems = Frame.plan.problems;
  private readonly wayOut = find<HTMLAnchorElement>(this, "#full-page");
  /** The file that is shown in part, and whether the learner has asked for the rest. */
  private partial?: { tab: Tab; excerpt: Excerpt; isWhole: boolean };
  /** How far the first run has got towards the opening step. */
  private opening?: { stepper: unknown; stage: "running" | "tracing" };
  private readonly toggle = button({ id: "all-lines", class: "link" }, () => this.showWhole(!this.partial?.isWhole));
  private firstView?: string;
  private readonly ifEdited = whenChanged();
  private readonly ifChecked = whenChanged();

  override connectedCallback(): void {
    const { options, project } = this;
    const { given, picture } = Frame.plan;
    const tab = project.find(options.file);
    if (tab) project.select(tab);
    this.chooseLines(tab ?? project.tabs[0]);
    this.editor.adapt((make, each) => this.editorsFor(make, each));
    this.inspector.hasPicture = options.panes.includes("picture");
    super.connectedCallback();

    this.inspector.show(options.view ?? picture?.view ?? given.view ?? "Warps");
    this.firstView = this.inspector.view;
    find(this, "#editor").append(this.toggle);
    this.wayOut.addEventListener("click", (event) => void this.leave(event));
    // The key that makes a fix would change the code.
    if (options.readonly)
      this.addEventListener("keydown", (event) => event.key === "." && event.stopPropagation(), { capture: true });
    this.report([]);
    if (!picture && !opensOnAStep(options)) return;
    this.run(options.seed ?? picture?.seed);
    this.opening = { stepper: this.jobs.stepper, stage: "running" };
  }

  /** The fragment has given the starter already, and stays in the address. */
  protected override async openLink(): Promise<void> {}

  override run(seed = this.options.seed): void {
    super.run(seed);
  }

  protected override paint(): void {
    const { partial, project } = this;
    const { check } = this.jobs;
    if (partial && !partial.isWhole && partial.excerpt.of(partial.tab.text) === undefined) this.showWhole(true);
    this.approach();
    super.paint();

    this.ifEdited([project.files, project.open, partial?.isWhole], () => this.paintFile());
    // With no tabs there would be no way back from a view that opens by itself, such as a race's.
    if (this.firstView && this.inspector.view !== this.firstView) this.classList.add("with-tabs");
    if (check?.verdict?.passed)
      this.ifChecked([check], () => tell({ type: "passed", lesson: this.dataset.lesson ?? "" }));
  }

  private chooseLines(tab: Tab | undefined): void {
    const { lines } = this.options;
    const { starter, locked = [] } = Frame.plan.given;
    const text = [...starter, ...locked].find(({ name }) => name === tab?.name)?.text;
    if (!lines || !tab || text === undefined) return;
    const total = lineCount(text);
    if (lines[1] > total) this.problems.push(problemWith("lines", `${tab.name} has ${count(total, "line")}`));
    else {
      const excerpt = new Excerpt(text, lines);
      this.partial = { tab, excerpt, isWhole: excerpt.of(tab.text) === undefined };
    }
  }

  private editorsFor(make: MakeEditor, tab: Tab): MakeEditor {
    const { partial, options } = this;
    const showRest = (offset: number) => {
      this.showWhole(true);
      this.editor.visit({ file: tab.name, line: tab.text.slice(0, offset).split("\n").length });
    };
    const sized = tab === partial?.tab && !partial.isWhole ? partial.excerpt.editors(make, showRest) : make;
    return (text, edited, readOnly) => sized(text, edited, readOnly || options.readonly);
  }

  private showWhole(isWhole: boolean): void {
    if (!this.partial) return;
    this.partial.isWhole = isWhole;
    this.editor.adapt((make, tab) => this.editorsFor(make, tab));
    this.paintFile();
  }

  private paintFile(): void {
    const { open } = this.project;
    const partial = this.partial?.tab === open ? this.partial : undefined;
    const [part, { toggle }] = [partial?.excerpt.of(open.text), this];
    const shown = partial?.isWhole ? open.text : (part ?? open.text);
    this.style.setProperty("--lines", String(shown.split("\n").length));
    toggle.hidden = part === undefined;
    setText(toggle, partial?.isWhole ? "Show fewer lines" : `Show all ${lineCount(open.text)} lines`);
    this.classList.toggle("edited", this.isEdited);
    void this.fullPage();
  }

  private get isEdited(): boolean {
    return this.project.drafts.text !== pack(Frame.plan.given.starter);
  }

  /** The address of the full page, with all that it would lack. The link keeps the latest, for the browser's own menu. */
  private async fullPage(): Promise<string> {
    const [{ given, isBrought }, { files }] = [Frame.plan, this.project];
    const shared = (isBrought || this.isEdited) && this.share()?.shared;
    const input = this.wayOut.dataset.page === "play" ? given.input : {};
    const address = siteUrl(this.wayOut.dataset.page ?? "") + (shared ? await toFragment({ ...shared, input }) : "");
    if (files === this.project.files) this.wayOut.href = address;
    return address;
  }

  private async leave(event: MouseEvent): Promise<void> {
    if (!isPlainClick(event)) return;
    event.preventDefault();
    openOutside(await this.fullPage());
  }

  private approach(): void {
    const { opening, inspector, options } = this;
    const { stepper } = this.jobs;
    if (!opening || !stepper || opening.stepper !== stepper || stepper.run.active) return;
    if (opening.stage === "running") {
      // Each move paints, and so would come back here.
      this.opening = undefined;
      const { picture } = Frame.plan;
      if (picture && !opensOnAStep(options))
        restore({ ...picture, view: options.view ?? picture.view }, stepper, inspector);
      else this.report(goToOpening(options, stepper, inspector));
      this.opening = { stepper, stage: "tracing" };
    }
    if (stepper.source.active) return;
    this.opening = undefined;
    this.report(overshot(options, stepper, inspector));
  }

  private report(problems: string[]): void {
    // The options are about the author's program, and a reader's may well have fewer steps.
    if (!this.isEdited) this.problems.push(...problems);
    fill(
      find(this, "#problems"),
      this.problems.map((problem) => h("p", {}, problem)),
    );
  }
}
