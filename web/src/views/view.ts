// What a view is, and what it is given to draw from.

import type { Stepper } from "../ask/stepper";
import type { Child } from "../dom";
import type { Job } from "../run/job";
import type { Place } from "../run/types";
import type { Tour } from "../story/tour";
import type { Surveys } from "../survey/surveys";
import type { Scene } from "../trace/scene";

/** The room that a view has, and the moves that it may offer. */
export interface ViewContext {
  width: number;
  point(lane: number): void;
  /** Moves to the step at an index of the scene's window. */
  goTo(index: number): void;
}

/** A view draws a scene from nothing. Its elements that have a `data-key` keep their focus and scrolling. */
export type View = (scene: Scene, context: ViewContext) => Child;

/** What a view of the whole run has to draw from. There may be no scene. */
export interface RunContext {
  stepper: Stepper;
  scene?: Scene;
  /** The latest run of another program, or with other input, that has a profile. */
  previous?: Job;
  /** The place in the run's story, while the Program view is open. */
  tour?: Tour;
  surveys: Surveys;
  width: number;
  /** A lesson's figure has neither an editor nor tabs, and so neither of these. */
  showPlace?(place: Place): void;
  showView?(name: string): void;
  redraw(): void;
}

export type RunView = (context: RunContext) => Child;
