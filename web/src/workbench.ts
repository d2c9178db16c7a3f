// Joins the editor, the runner and the views. News and the learner's moves change plain data; paint() draws it.

import { labelOf, queryOf } from "./ask/moves";
import { Stepper } from "./ask/stepper";
import { enable, fill, find, icon, onClick, setText, whenChanged } from "./dom";
import { EditorPane } from "./editor/pane";
import { setUpEmbedding } from "./embed/button";
import { type Given, GivenFiles, sameNamed } from "./lesson/given";
import { Task } from "./lesson/task";
import { profiled } from "./profile/launches";
import { toBase64 } from "./program/bytes";
import { askedExample } from "./program/example";
import { codeOf, filesOf, pack, roleOf, sameCode, unpack } from "./program/files";
import { fromFragment, isLink, type Picture, type Shared } from "./program/link";
import { Programs } from "./program/programs";
import { Project } from "./program/project";
import { type Finding, type Follow, findingsOf, follower } from "./run/findings";
import { Job } from "./run/job";
import { Live, pauseAfter, pauses } from "./run/live";
import { pageRunner } from "./run/page";
import { summarize } from "./run/summary";
import type { Criterion, Program, Subject } from "./run/types";
import { type Stop, stopOf } from "./story/tour";
import type { Scene } from "./trace/scene";
import { Inputs } from "./views/inputs";
import { Inspector } from "./views/inspector";
import { setUpLargeText } from "./views/large";
import { viewNames } from "./views/list";
import { pictureOf, restore } from "./views/picture";
import { ProgramMenu } from "./views/programs";
import { Results } from "./views/results";
import { Searches } from "./views/searches";
import { setUpSharing } from "./views/share";
import { Shuffle } from "./views/shuffle";
import { setUpSplitter } from "./views/splitter";
import { Tabs } from "./views/tabs";
import { Transport } from "./views/transport";
import { Versions } from "./views/versions";
import { setUpVoice } from "./views/voice";

/** Milliseconds between paints of a run that is still going. */
const newsInterval = 200;

export class Workbench extends HTMLElement {
  private readonly runner = pageRunner();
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
    this.given && this.project.tabs.length > 1 ? new GivenFiles(this, this.project, () => this.paint()) : undefined;
  /** Set while the run is one in which Check failed. `arrived` is set once its failure has been gone to. */
  private failure?: Criterion & { arrived?: boolean };
  protected readonly editor = new EditorPane(
    this,
    this.project,
    () => this.paint(),
    (line) => this.searches.toggleBreakpoint(line),
  );
  private readonly versions = new Versions(this, this.project);
  private readonly searches: Searches = new Searches(
    this,
    this.project,
    () => this.paint(),
    () => this.inspector,
  );
  private readonly shuffle = new Shuffle(
    this,
    (seed) => this.stepper && this.start({ ...this.stepper.subject, seed }, this.failure),
  );
  /** Where a link's run is to be opened, once it has ended. */
  private linked?: Picture;
  /** Only the playground has inputs and tabs. */
  private readonly inputs = this.programs && new Inputs(this, this.programs.suffix, () => this.edited(pauses.open));
  private readonly tabs =
    this.programs &&
    this.inputs &&
    new Tabs(this, this.project, this.programs, {
      moved: () => this.paint(),
      edit: () => this.editor.visit({}),
      addInputs: this.inputs.addFiles.bind(this.inputs),
    });
  private readonly results = new Results(this, {
    showPlace: (place) => this.editor.visit(place),
    showFinding: (finding) => this.showFinding(finding),
    mend: (finding) => this.mend(finding),
    addInput: this.inputs?.pickFiles.bind(this.inputs),
  });
  private readonly transport = new Transport(this);
  protected readonly inspector: Inspector = new Inspector(this, {
    runner: this.runner,
    showPlace: (place) => this.editor.visit(place),
    chose: () => this.paint(),
  });
  private readonly live = new Live(this.runner, () => this.compiled());
  protected stepper?: Stepper;
  protected check?: Job;
  /** Whichever of the run and the check was asked for last. */
  private latest?: Job;
  /** The job that the line beside Run speaks of. */
  private summarized?: Job;
  /** The findings to mark and to list, and the way from the run's text to today's. */
  private marked: Finding[] = [];
  private listed: Finding[] = [];
  private follow: Follow = () => undefined;
  private frame = 0;
  private newsTimer = 0;
  private readonly ifSummaryChanged = whenChanged();
  private readonly ifFindingsChanged = whenChanged();
  private readonly ifStepChanged = whenChanged();
  private readonly ifErrorChanged = whenChanged();

  connectedCallback(): void {
    onClick(this, "#run", () => this.run());
    onClick(this, "#stop", () => this.stop());
    if (this.task) {
      onClick(this, "#check", () => this.grade());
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

    new ResizeObserver(() => this.paintSoon()).observe(find(this, "#editor"));
    new ResizeObserver(() => this.paintSoon()).observe(this);
    if (this.project.tabs.every((tab) => this.project.isStarter(tab))) this.paint();
    else this.edited(pauses.whole);
    void this.openExample();
    void this.openLink();
  }

  /** An explanation's program takes the editor once: a reload must keep the edits made to it. */
  private async openExample(): Promise<void> {
    const example = this.programs && (await askedExample().catch((error: Error) => this.notify(error.message)));
    if (!example) return;
    this.project.replace(unpack(example));
    history.replaceState(null, "", location.pathname);
    this.run();
  }

  /** So does a link's. The draft is set aside. */
  protected async openLink(): Promise<void> {
    const { hash, pathname, search } = location;
    if (!isLink(hash)) return;
    history.replaceState(null, "", pathname + search);
    const shared = await fromFragment(hash).catch((error: Error) => error.message);
    this.notify(typeof shared === "string" ? shared : "");
    if (typeof shared === "string") return;
    this.inputs?.borrow(shared.input);
    this.project.replace(this.given?.starter.map((file) => sameNamed(shared.files, file)) ?? shared.files);
    this.searches.breakpoints.all = shared.breakpoints;
    if (shared.breakpoints.length > 0) this.searches.aimAt("breakpoint");
    this.run(shared.picture?.seed);
    this.linked = shared.picture;
  }

  private notify(text: string): undefined {
    setText(find(this, "#link-notice"), text);
  }

  protected share(): { shared: Shared; program: Program } | undefined {
    const [input, program, { stepper }] = [this.inputs?.take(), this.program, this];
    if (!program) return undefined;
    const hasRun = stepper && JSON.stringify(program) === JSON.stringify(stepper.program);
    const shared = {
      files: this.project.files.map(({ name, text }) => ({ name, text })),
      input: { ...input, defines: program.defines },
      breakpoints: this.searches.breakpoints.all,
      picture: hasRun ? pictureOf(stepper, this.inspector) : undefined,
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
    this.live.edited(this.code, pause, this.marked);
    this.paint();
  }

  /** A compile has the line beside Run only for news: that the code has errors, or no longer has. */
  private compiled(): void {
    const { live, summarized } = this;
    const isNews = [live.result, summarized].some((job) => job?.state === "compile-error");
    const isSaid = live.result && summarized && sameCode(live.result.request.program, summarized.request.program);
    if (isNews && !isSaid && !summarized?.active) this.summarized = live.result ?? this.latest;
    // A run that did not compile had only its errors to show, and those are now mended.
    if (live.result?.state === "finished" && this.stepper?.run.state === "compile-error") {
      if (this.latest === this.stepper.run) this.latest = undefined;
      this.stepper = this.failure = undefined;
    }
    this.paintSoon();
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
    const { program } = this;
    if (!program) return;
    this.live.forget();
    // Running the same thing again keeps the run that it is compared with.
    if (this.stepper?.run.profile && JSON.stringify(program) !== JSON.stringify(this.stepper.program))
      this.inspector.previous = this.stepper.run;
    this.start({ program, seed, lesson: this.dataset.lesson });
  }

  openFailure(failed: Criterion): void {
    if (!failed.run) return;
    const { program, seed } = failed.run;
    this.start({ program, seed }, { ...failed });
    find(this, "#forward").focus();
  }

  /** Goes to the mistake that the run found, or to the step that wrote the wrong element. */
  private arriveAtFailure(stepper: Stepper): void {
    if (!this.failure || this.failure.arrived || stepper.run.active) return;
    this.failure.arrived = true;
    const { diagnostic, run } = this.failure;
    if (diagnostic) this.showFinding({ ...diagnostic, given: diagnostic });
    if (!run?.writer) return;
    const { launch, block, step, thread, cell } = run.writer;
    this.inspector.showSteps();
    stepper.goTo({ launch, block, step }, thread, { label: `wrong ${cell.split(" ")[0]}` });
  }

  private start(subject: Subject, failure?: Criterion): void {
    this.stepper?.stop();
    this.failure = failure;
    this.linked = undefined;
    this.stepper = new Stepper(
      this.runner,
      subject,
      () => this.paint(),
      () => this.paintNews(),
    );
    this.summarized = this.latest = this.stepper.run;
    this.paint();
  }

  /** Only another run can show whether what a run found is mended. */
  private mend(finding: Finding): void {
    const wasRun = finding.given && this.stepper?.run.diagnostics.includes(finding.given);
    this.editor.mend(finding);
    if (wasRun) this.run();
  }

  private grade(): void {
    this.check?.cancel();
    const request = { type: "check", program: this.code, lesson: this.dataset.lesson ?? "" } as const;
    this.summarized = this.latest = this.check = new Job(this.runner, request, () => this.paintSoon());
    this.paint();
  }

  private stop(): void {
    this.stepper?.stop();
    this.inspector.surveys?.stop();
    this.check?.cancel();
  }

  /** The trace knows the finding by its line in the text that ran. */
  private showFinding({ given }: Finding): void {
    const { stepper, inspector } = this;
    if (!stepper || !given) return;
    const { thread, line } = given;
    const index = stepper.races.all.findIndex((each) => each.message === given.message && each.line === line);
    if (index >= 0) stepper.races.chosen = index;
    if (thread) stepper.visit(thread, queryOf(given), { label: labelOf(given) });
    if (index >= 0) inspector.show("Race");
    else if (!inspector.open.hasValues) inspector.show("Warps");
    find(this, "#narration").scrollIntoView({ block: "nearest" });
  }

  /** Most runs end in a moment, and painting each piece of their news would only hold them up. */
  private paintNews(): void {
    if (this.stepper?.run.active) this.newsTimer ||= window.setTimeout(() => this.paintSoon(), newsInterval);
    else this.paintSoon();
  }

  private paintSoon(): void {
    this.frame ||= requestAnimationFrame(() => this.paint());
  }

  protected paint(): void {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.newsTimer);
    this.frame = this.newsTimer = 0;
    const { stepper, check, linked } = this;
    if (linked && stepper && !stepper.run.active) {
      this.linked = undefined;
      restore(linked, stepper, this.inspector);
    }
    if (stepper) this.arriveAtFailure(stepper);
    const scene = stepper?.scene;
    if (scene) this.makeRoom(scene);

    const job = this.markingJob();
    this.findFindings(job);
    this.paintSummary();
    this.task?.paint(check);
    this.givenFiles?.paint();
    this.versions.paint();
    this.results.paint(stepper?.replay?.job ?? stepper?.run, this.listed, this.project.files);
    const tour = this.inspector.tourOf(stepper);
    this.transport.paint(stepper, scene, tour);
    this.searches.paint(stepper, scene);
    this.shuffle.paint(stepper);
    this.inspector.paint(stepper, scene);
    if (!scene && (tour || this.inspector.hasDrawing)) this.makeRoom();
    const stop = tour && stopOf(tour);
    this.tabs?.paint(this.marked, (stop?.place ?? scene?.site)?.file);
    this.paintSource(job, scene, stop);
    // Last, as a view may have asked the runner for more.
    enable(find(this, "#stop"), Boolean(stepper?.active || this.inspector.surveys?.active || check?.active));
  }

  /** Takes from the code the height that the picture needs. It is kept from then on, so that no pane jumps between runs. */
  private makeRoom(scene?: Scene): void {
    this.classList.add("traced");
    this.style.setProperty("--warps", String(this.inspector.open.tall ? 32 : (scene?.warps.length ?? 1)));
  }

  /** The source is marked by the run, unless only a later check has found a mistake in it. */
  private markingJob(): Job | undefined {
    const [run, latest] = [this.stepper?.run, this.latest];
    const runFoundIt = run?.diagnostics.length && latest && sameCode(run.request.program, latest.request.program);
    return latest?.diagnostics.length && !runFoundIt ? latest : (run ?? latest);
  }

  private findFindings(job: Job | undefined): void {
    const [run, live, files] = [this.stepper?.run, this.live.result, this.project.files];
    this.ifFindingsChanged([files, live, job?.diagnostics, run?.diagnostics], () => {
      this.marked = findingsOf(files, job, live);
      // A check's finding is told beside its criterion.
      this.listed = job === run ? this.marked : findingsOf(files, run, live);
      this.follow = follower(run ? filesOf(run.request.program) : [], files);
    });
  }

  private paintSource(job: Job | undefined, scene: Scene | undefined, stop: Stop | undefined): void {
    const { editor, follow, stepper, project } = this;
    const showsCosts = stepper && this.inspector.open.hasCosts;
    const costs = showsCosts ? profiled(stepper.run, stepper.launch)?.cost.lines : undefined;
    editor.show({ findings: this.marked, scene, follow, costs, stop, breakpoints: this.searches.breakpoints.all });
    const isCurrent = (program: Program) => sameCode(program, this.code);
    const tried = this.failure?.run?.case;
    find(this, "#stale").hidden = !stepper || (isCurrent(stepper.program) && !tried);
    setText(find(this, "#stale"), tried ? `Check’s run, with ${tried}` : "From the run before your edit");
    this.ifStepChanged([stop?.place ?? scene?.step], () => {
      const place = stop?.place ?? scene?.site;
      const site = place && follow(place);
      // Run from the keyboard leaves the learner in the file that they are typing in.
      if (site && (!editor.focused || site.file === project.open.name)) editor.reveal(site);
    });
    const error = job?.diagnostics.find(({ severity }) => severity === "error");
    // One that a long run finds late must not move a learner who has gone back to editing.
    this.ifErrorChanged(
      [job, error?.line],
      () => job && error && isCurrent(job.request.program) && editor.reveal(error),
    );
  }

  private paintSummary(): void {
    const { text, tone } = this.summarized ? summarize(this.summarized) : { text: "" };
    this.ifSummaryChanged([text], () => {
      const summary = find(this, "#summary");
      summary.className = tone ?? "muted";
      fill(summary, tone && [icon(tone === "ok" ? "tick" : "warning"), " "], text);
    });
  }
}
