// Joins the editor, the runner and the views. News and the learner's moves change plain data; paint() draws it.

import type { Stepper } from "../ask/stepper";
import { enable, find, onClick } from "../dom";
import { EditorPane } from "../editor/pane";
import { setUpEmbedding } from "../embed/button";
import { type Given, GivenFiles, sameNamed } from "../lesson/given";
import { Task } from "../lesson/task";
import { profiled } from "../profile/launches";
import { toBase64 } from "../program/bytes";
import { codeOf, pack, roleOf } from "../program/files";
import type { Shared } from "../program/link";
import { Programs } from "../program/programs";
import { Project } from "../program/project";
import type { Finding } from "../run/findings";
import { pauseAfter, pauses } from "../run/live";
import { pageRunner } from "../run/page";
import type { Criterion, Program } from "../run/types";
import { stopOf } from "../story/tour";
import type { Scene } from "../trace/scene";
import { Inputs } from "../views/inputs";
import { Inspector } from "../views/inspector";
import { setUpLargeText } from "../views/large";
import { viewNames } from "../views/list";
import { pictureOf, restore } from "../views/picture";
import { ProgramMenu } from "../views/programs";
import { Results } from "../views/results";
import { Searches } from "../views/searches";
import { setUpSharing } from "../views/share";
import { Shuffle } from "../views/shuffle";
import { setUpSplitter } from "../views/splitter";
import { Tabs } from "../views/tabs";
import { Transport } from "../views/transport";
import { Versions } from "../views/versions";
import { setUpVoice } from "../views/voice";
import { takeExample, takeLink } from "./address";
import { Jobs } from "./jobs";
import { Marking } from "./marking";
import { Painter } from "./painter";
import { Status } from "./status";
import { visitFailure, visitFinding } from "./visits";

export class Workbench extends HTMLElement {
  private readonly runner = pageRunner();
  private readonly painter = new Painter(() => this.paint());
  protected readonly jobs = new Jobs(this.runner, this.painter);
  private readonly task = Task.onPage((failed) => this.openFailure(failed));
  private readonly given: Given | undefined = this.dataset.given && JSON.parse(this.dataset.given);
  private readonly programs = this.given ? undefined : new Programs(location.search);
  readonly project: Project = new Project(
    this.dataset.draft ?? `play${this.programs?.suffix}`,
    this.given ? [pack(this.given.starter), pack(this.given.solution ?? [])] : [this.dataset.starter ?? ""],
    (before) => this.edited(before === undefined ? pauses.whole : pauseAfter(before, this.project.open.text)),
    this.given?.locked,
  );
  private readonly givenFiles =
    this.given && this.project.tabs.length > 1
      ? new GivenFiles(this, this.project, () => this.painter.now())
      : undefined;
  protected readonly editor = new EditorPane(
    this,
    this.project,
    () => this.painter.now(),
    (line) => this.searches.toggleBreakpoint(line),
  );
  private readonly versions = new Versions(this, this.project);
  private readonly searches: Searches = new Searches(
    this,
    this.project,
    () => this.painter.now(),
    () => this.inspector,
  );
  private readonly shuffle = new Shuffle(this, (seed) => {
    const { stepper, failure } = this.jobs;
    if (stepper) this.jobs.run({ ...stepper.subject, seed }, failure);
  });
  /** Only the playground has inputs and tabs. */
  private readonly inputs = this.programs && new Inputs(this, this.programs.suffix, () => this.edited(pauses.open));
  private readonly tabs =
    this.programs &&
    this.inputs &&
    new Tabs(this, this.project, this.programs, {
      moved: () => this.painter.now(),
      edit: () => this.editor.visit({}),
      addInputs: this.inputs.addFiles.bind(this.inputs),
    });
  private readonly results = new Results(this, {
    showPlace: (place) => this.editor.visit(place),
    showFinding: (finding) => this.showFinding(finding),
    mend: (finding) => this.mend(finding),
    inputs: this.inputs,
  });
  private readonly transport = new Transport(this);
  protected readonly inspector: Inspector = new Inspector(this, {
    runner: this.runner,
    showPlace: (place) => this.editor.visit(place),
    chose: () => this.painter.now(),
  });
  private readonly marking = new Marking(this.editor, this.project, this.jobs);
  private readonly status = new Status(this);
  /** The move to make once a run has ended. */
  private arrival?: { stepper?: Stepper; move(stepper: Stepper): void };

  connectedCallback(): void {
    onClick(this, "#run", () => this.run());
    onClick(this, "#stop", () => this.stop());
    if (this.task) {
      onClick(this, "#check", () => this.jobs.grade(this.code, this.dataset.lesson ?? ""));
      this.task.offerSolution(this.project, this.given?.solution ?? []);
    }
    if (this.given?.view && !new URLSearchParams(location.search).has("view")) this.inspector.show(this.given.view);
    // Captured, as the editor has a use of its own for these keys.
    document.addEventListener("keydown", (event) => this.runOnEnter(event), { capture: true });
    setUpSplitter(this);
    if (this.programs) new ProgramMenu(this, this.programs);
    setUpSharing(this, () => this.share());
    setUpEmbedding(this, () => {
      const shared = this.share()?.shared;
      return shared && { shared, given: this.given, file: this.project.open.name, views: viewNames };
    });
    setUpVoice(this);
    setUpLargeText(this);
    addEventListener("hashchange", () => void this.openLink());

    new ResizeObserver(() => this.painter.soon()).observe(find(this, "#editor"));
    new ResizeObserver(() => this.painter.soon()).observe(this);
    if (this.project.tabs.every((tab) => this.project.isStarter(tab))) this.painter.now();
    else this.edited(pauses.whole);
    void this.openExample();
    void this.openLink();
  }

  private async openExample(): Promise<void> {
    const files = this.programs && (await takeExample());
    if (!files) return;
    this.project.replace(files);
    this.run();
  }

  /** The draft is set aside. */
  protected async openLink(): Promise<void> {
    const shared = await takeLink();
    if (!shared) return;
    this.inputs?.borrow(shared.input);
    this.project.replace(this.given?.starter.map((file) => sameNamed(shared.files, file)) ?? shared.files);
    this.searches.breakpoints.all = shared.breakpoints;
    if (shared.breakpoints.length > 0) this.searches.aimAt("breakpoint");
    const { picture } = shared;
    this.run(picture?.seed);
    if (picture) this.onceEnded((stepper) => restore(picture, stepper, this.inspector));
  }

  private onceEnded(move: (stepper: Stepper) => void): void {
    this.arrival = { stepper: this.jobs.stepper, move };
  }

  protected share(): { shared: Shared; program: Program } | undefined {
    const [input, program] = [this.inputs?.take(), this.program];
    if (!program) return undefined;
    const stepper = this.jobs.stepperOf(program);
    const shared = {
      files: this.project.files.map(({ name, text }) => ({ name, text })),
      input: { ...input, defines: program.defines },
      breakpoints: this.searches.breakpoints.all,
      picture: stepper && pictureOf(stepper, this.inspector),
    };
    return { shared, program };
  }

  private runOnEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) this.run();
  }

  private get code(): Program {
    return codeOf(this.project.files, this.inputs?.defines ?? this.given?.input.defines ?? []);
  }

  private edited(pause: number): void {
    this.jobs.live.edited(this.code, pause, this.marking.marked);
    this.painter.now();
  }

  /** The code with its input, unless that has a mistake, which is then shown. */
  private get program(): Program | undefined {
    const input = this.inputs ? this.inputs.take() : this.given?.input;
    if (!input) return undefined;
    const typedFiles = this.project.files
      .filter(({ name }) => roleOf(name) === "data")
      .map(({ name, text }) => ({ name, data: toBase64(new TextEncoder().encode(text)) }));
    return { ...this.code, ...input, files: [...(input.files ?? []), ...typedFiles] };
  }

  run(seed?: number): void {
    const { program, jobs } = this;
    if (!program) return;
    jobs.live.forget();
    // Running the same thing again keeps the run that it is compared with.
    if (jobs.stepper?.run.profile && !jobs.stepperOf(program)) this.inspector.previous = jobs.stepper.run;
    jobs.run({ program, seed, lesson: this.dataset.lesson });
  }

  openFailure(failed: Criterion): void {
    if (!failed.run) return;
    const { program, seed } = failed.run;
    this.jobs.run({ program, seed }, failed);
    this.onceEnded((stepper) => visitFailure(failed, stepper, this.inspector));
    find(this, "#forward").focus();
  }

  /** Only another run can show whether what a run found is mended. */
  private mend(finding: Finding): void {
    const wasRun = finding.given && this.jobs.stepper?.run.diagnostics.includes(finding.given);
    this.editor.mend(finding);
    if (wasRun) this.run();
  }

  private stop(): void {
    this.jobs.stop();
    this.inspector.surveys?.stop();
  }

  private showFinding({ given }: Finding): void {
    if (given && this.jobs.stepper) visitFinding(given, this.jobs.stepper, this.inspector);
  }

  /** Only the painter calls this. */
  protected paint(): void {
    const { jobs, marking, inspector, arrival, code } = this;
    const { stepper } = jobs;
    if (stepper && arrival?.stepper === stepper && !stepper.run.active) {
      this.arrival = undefined;
      arrival.move(stepper);
    }
    const scene = stepper?.scene;
    if (scene) this.makeRoom(scene);

    marking.update();
    this.status.paint(jobs, code);
    this.task?.paint(jobs.check);
    this.givenFiles?.paint();
    this.versions.paint();
    this.results.paint(stepper?.replay?.job ?? stepper?.run, marking.listed, this.project.files);
    const tour = inspector.tourOf(stepper);
    this.transport.paint(stepper, scene, tour);
    this.searches.paint(stepper, scene);
    this.shuffle.paint(stepper);
    inspector.paint(stepper, scene);
    if (!scene && (tour || inspector.hasDrawing)) this.makeRoom();
    const stop = tour && stopOf(tour);
    this.tabs?.paint(marking.marked, (stop?.place ?? scene?.site)?.file);
    const costs = stepper && inspector.open.hasCosts ? profiled(stepper.run, stepper.launch)?.cost.lines : undefined;
    marking.paint(code, { scene, costs, stop, breakpoints: this.searches.breakpoints.all });
    // Last, as a view may have asked the runner for more.
    enable(find(this, "#stop"), Boolean(jobs.active || inspector.surveys?.active));
  }

  /** Takes from the code the height that the picture needs. It is kept from then on, so that no pane jumps between runs. */
  private makeRoom(scene?: Scene): void {
    this.classList.add("traced");
    this.style.setProperty("--warps", String(this.inspector.open.tall ? 32 : (scene?.warps.length ?? 1)));
  }
}
