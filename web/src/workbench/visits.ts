// Goes to what went wrong in a run, in a view that shows it.

import { labelOf, queryOf } from "../ask/moves";
import type { Stepper } from "../ask/stepper";
import { find } from "../dom";
import type { Criterion, Diagnostic } from "../run/types";
import type { Inspector } from "../views/inspector";

/** The trace knows a finding by its line in the text that ran, so it must be as it was given. */
export function visitFinding(given: Diagnostic, stepper: Stepper, inspector: Inspector): void {
  const { thread, line } = given;
  const index = stepper.races.all.findIndex((each) => each.message === given.message && each.line === line);
  if (index >= 0) stepper.races.chosen = index;
  if (thread) stepper.visit(thread, queryOf(given), { label: labelOf(given) });
  if (index >= 0) inspector.show("Race");
  else if (!inspector.open.hasValues) inspector.show("Warps");
  find(document, "#narration").scrollIntoView({ block: "nearest" });
}

/** Goes to the mistake that a check's run found, or to the step that wrote the wrong element. */
export function visitFailure({ diagnostic, run }: Criterion, stepper: Stepper, inspector: Inspector): void {
  if (diagnostic) visitFinding(diagnostic, stepper, inspector);
  if (!run?.writer) return;
  const { launch, block, step, thread, cell } = run.writer;
  inspector.showSteps();
  stepper.goTo({ launch, block, step }, thread, { label: `wrong ${cell.split(" ")[0]}` });
}
