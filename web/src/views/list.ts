// Every view, in the order of the tabs.

import type { Stepper } from "../ask/stepper";
import { profileView } from "../charts/profile";
import { timelineView } from "../charts/timeline";
import { lanesView } from "./lanes";
import { memoryView } from "./memory";
import { originView } from "./origin";
import { programView } from "./program";
import { raceView } from "./race";
import { tableView } from "./table";
import { variablesView } from "./variables";
import type { RunView, View } from "./view";
import { warpsView } from "./warps";

export interface Listed {
  name: string;
  draw: RunView;
  /** It changes with each step, and keeps the rules of patch.ts. */
  patched?: true;
  /** It is of a launch or the run, so a move to one of a warp's steps leaves it. */
  overview?: true;
  /** Whether its picture is of the current step, which is narrated above it only then. Most always are. */
  showsStep?(stepper: Stepper): boolean;
  /** It shows a thread's values, so a move to a finding stays in it. */
  hasValues?: true;
  /** It gets the room that the most warps would. */
  tall?: true;
  /** While it is open, the editor has each line's costs. */
  hasCosts?: true;
}

const ofStep =
  (view: View): RunView =>
  ({ stepper, scene, width }) =>
    scene &&
    view(scene, {
      width,
      point: (lane) => stepper.point(lane),
      goTo: (index) => stepper.seek(scene.trace.start.window.first + index),
    });

const never = () => false;
const isAtRace = ({ replay, landmark, position }: Stepper) => replay !== undefined || landmark?.position === position;

export const views: Listed[] = [
  { name: "Warps", draw: ofStep(warpsView), patched: true, hasValues: true },
  { name: "Lanes", draw: lanesView, patched: true, tall: true },
  { name: "Memory", draw: memoryView, patched: true, hasValues: true, hasCosts: true },
  { name: "Variables", draw: ofStep(variablesView), patched: true, hasValues: true },
  { name: "Why", draw: originView, tall: true },
  { name: "Race", draw: raceView, overview: true, showsStep: isAtRace },
  { name: "Program", draw: programView, patched: true, overview: true, tall: true },
  { name: "Timeline", draw: timelineView, overview: true, showsStep: never },
  { name: "Profile", draw: profileView, patched: true, overview: true, tall: true, hasCosts: true, showsStep: never },
  { name: "Table", draw: ofStep(tableView), patched: true, hasValues: true },
];

export const viewNames: string[] = views.map(({ name }) => name);
