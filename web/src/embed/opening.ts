// Takes a frame's first run to the step that its options name.

import type { Stepper } from "../ask/stepper";
import { volume } from "../trace/threads";
import type { Inspector } from "../views/inspector";
import { number } from "../words";
import { type Options, problemWith } from "./options";

export const opensOnAStep = ({ step, launch, block, thread }: Options): boolean =>
  [step, launch, block, thread].some((option) => option !== undefined);

/** The run must have ended. It gives the problems with options that the run has no place for. */
export function goToOpening(options: Options, stepper: Stepper, inspector: Inspector): string[] {
  const problems: string[] = [];
  const within = (name: string, index: number, total: number, all: string) => {
    if (index === 0 || index < total) return index;
    problems.push(problemWith(name, `the number of ${all} is ${number(total)}`));
    return 0;
  };
  const { launches } = stepper.run;
  const launch = within("launch", (options.launch ?? 1) - 1, launches.length, "launches");
  const shape = launches[launch];
  const block = within("block", options.block ?? 0, shape ? volume(shape.grid) : 0, "blocks");
  if (options.view) inspector.show(options.view);
  // A step of the whole program may be in any launch.
  const meant = options.step && inspector.tourOf(stepper) ? launches : launches.slice(launch, launch + 1);
  const threads = Math.max(0, ...meant.map((each) => volume(each.block)));
  const thread = within("thread", options.thread ?? 0, threads, "threads in a block");
  const step = (options.step ?? 1) - 1;
  stepper.goTo({ launch, block, step: inspector.tourOf(stepper) ? 0 : step }, thread);
  const tour = inspector.tourOf(stepper);
  if (options.step) tour?.seek(step);
  tour?.point(thread);
  return problems;
}

/** Only the block's trace, once it has come, tells whether there was such a step. */
export function overshot({ step = 1 }: Options, stepper: Stepper, inspector: Inspector): string[] {
  const { total, exact } = inspector.tourOf(stepper) ?? stepper;
  return exact && step > Math.max(1, total) ? [`The option “step” is past the end, which is step ${total}.`] : [];
}
