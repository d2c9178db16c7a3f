// What a link holds of a run, and the way back to it.

import type { Stepper } from "../ask/stepper";
import type { Picture } from "../program/link";
import type { Inspector } from "./inspector";

export function pictureOf(stepper: Stepper, inspector: Inspector): Picture {
  const { subject, place, scene, races, replay, origins } = stepper;
  const [{ shown }, tour] = [origins, inspector.tourOf(stepper)];
  return {
    seed: subject.seed ?? 0,
    at: place,
    thread: (tour ?? scene)?.thread ?? 0,
    view: inspector.view,
    told: tour?.position,
    halt: tour?.halt?.at,
    race: races.chosen,
    order: replay?.name,
    why: shown && { name: shown.name, question: shown.question, index: shown.index },
  };
}

/** The run must have ended. */
export function restore(
  { at, thread, view, told, halt, race, order, why }: Picture,
  stepper: Stepper,
  inspector: Inspector,
): void {
  const { races, origins } = stepper;
  const finding = races.all[race];
  if (finding) races.chosen = race;
  if (finding && order) stepper.enter(races.ordersOf(finding.race).find(({ name }) => name === order));
  stepper.goTo(at, thread);
  if (why) origins.reopen(why.name, why.question, why.index);
  inspector.show(view);
  const tour = inspector.tourOf(stepper);
  if (told !== undefined) tour?.seek(told);
  tour?.point(thread);
  if (halt) void stepper.moves.toHalt(halt).then((stop) => stop?.host && inspector.arrive(stop));
}
