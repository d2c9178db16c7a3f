// Marks the code as it is now with what the jobs have found, and keeps the step or a new error in sight.

import { whenChanged } from "../dom";
import type { Shown } from "../editor/marks";
import type { EditorPane } from "../editor/pane";
import { filesOf, sameCode } from "../program/files";
import type { Project } from "../program/project";
import { type Finding, type Follow, findingsOf, follower } from "../run/findings";
import type { Program } from "../run/types";
import type { Jobs } from "./jobs";

export class Marking {
  /** The findings to mark, and those to list above the output. */
  marked: Finding[] = [];
  listed: Finding[] = [];
  /** The way from the run's text to today's. */
  private follow: Follow = () => undefined;
  private readonly ifFindingsChanged = whenChanged();
  private readonly ifStepChanged = whenChanged();
  private readonly ifErrorChanged = whenChanged();

  constructor(
    private readonly editor: EditorPane,
    private readonly project: Project,
    private readonly jobs: Jobs,
  ) {}

  update(): void {
    const { jobs } = this;
    const [job, run, live, files] = [jobs.marking, jobs.stepper?.run, jobs.live.result, this.project.files];
    this.ifFindingsChanged([files, live, job?.diagnostics, run?.diagnostics], () => {
      this.marked = findingsOf(files, job, live);
      // A check's finding is told beside its criterion.
      this.listed = job === run ? this.marked : findingsOf(files, run, live);
      this.follow = follower(run ? filesOf(run.request.program) : [], files);
    });
  }

  paint(code: Program, shown: Omit<Shown, "findings" | "follow">): void {
    const { editor, follow, project } = this;
    const [{ scene, stop }, job] = [shown, this.jobs.marking];
    editor.show({ ...shown, findings: this.marked, follow });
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
      () => job && error && sameCode(job.request.program, code) && editor.reveal(error),
    );
  }
}
