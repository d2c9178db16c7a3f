// The narration, and the tabs that choose a view of the step.

import { askedBy } from "../ask/clicks";
import type { Stepper } from "../ask/stepper";
import type { Stop } from "../ask/types";
import { button, fill, find, icon, onClick, phrase, setText, watchWidth, whenChanged } from "../dom";
import { itemAt } from "../lists";
import type { Job } from "../run/job";
import type { Runner } from "../run/runner";
import type { Place } from "../run/types";
import { narrateHost } from "../story/narrate";
import { Tour } from "../story/tour";
import { Surveys } from "../survey/surveys";
import { census, narrate, noScene } from "../trace/narrate";
import type { Scene } from "../trace/scene";
import { plain } from "../words";
import { type Listed, viewNames, views } from "./list";
import { redraw } from "./panel";
import type { RunContext } from "./view";

/** What the workbench does for the inspector. */
interface Actions {
  runner: Runner;
  showPlace(place: Place): void;
  /** Hears that the learner has chosen another view, or that one has more to show. */
  chose(): void;
}

const indexOf = (name: string) => viewNames.indexOf(name);

const keySteps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export class Inspector {
  private readonly panel: HTMLElement;
  private readonly tabs = viewNames.map((name, i) =>
    button({ id: `tab-${i}`, role: "tab", "aria-controls": "view" }, () => this.choose(i), name),
  );
  private readonly width: () => number;
  private chosen = 0;
  /** What the panel holds. */
  private drawn?: [Stepper, string];
  /** Counts the times that a view has asked to be drawn again. */
  private redraws = 0;
  previous?: Job;
  /** A frame may leave the views out, and keep only the narration. */
  hasPicture = true;
  private stepper?: Stepper;
  private tour?: Tour;
  surveys?: Surveys;
  /** The view to go back to once there is no race. */
  private beforeRace = 0;
  private readonly ifRacesChanged = whenChanged();
  private readonly ifChanged = whenChanged();
  private readonly ifNarrationChanged = whenChanged();

  constructor(
    private readonly root: HTMLElement,
    private readonly actions: Actions,
  ) {
    this.panel = find(root, "#view");
    this.width = watchWidth(this.panel, actions.chose);
    const list = find(root, "#tabs");
    fill(list, this.tabs);
    list.addEventListener("keydown", (event) => {
      const step = keySteps[event.key];
      if (!step) return;
      const offered = this.tabs.filter((tab) => !tab.hidden);
      const next = offered.at((offered.indexOf(itemAt(this.tabs, this.chosen)) + step) % offered.length);
      next?.click();
      next?.focus();
    });
    const race = itemAt(this.tabs, indexOf("Race"));
    race.append(icon("warning"));
    race.hidden = true;
    onClick(root, "#leave-replay", () => {
      this.stepper?.enter(undefined);
      itemAt(this.tabs, this.chosen).focus();
    });
    // Captured, as a view's own answer to the click may draw it afresh.
    this.panel.addEventListener("click", ({ target }) => this.askAbout(target as Element), { capture: true });
    // A page that frames a lesson can say which view it opens with.
    const asked = new URLSearchParams(location.search).get("view")?.toLowerCase();
    this.chosen = Math.max(
      0,
      this.tabs.findIndex((tab) => !tab.hidden && tab.textContent?.toLowerCase() === asked),
    );
    this.markChosen();
  }

  /** The place in the run's story, if that is what the open view and the transport are about. */
  tourOf(stepper: Stepper | undefined): Tour | undefined {
    const story = stepper?.run.story;
    if (!stepper || !story || this.view !== "Program") return undefined;
    if (this.tour?.whole !== story) this.tour = new Tour(story, stepper, this.actions.chose);
    this.tour.follow();
    return this.tour;
  }

  /** The view that is open. */
  get open(): Listed {
    return itemAt(views, this.chosen);
  }

  /** Its name. */
  get view(): string {
    return this.open.name;
  }

  /** Opens a view by its name, if it is on offer. */
  show(name: string): void {
    this.offerRaces(this.stepper);
    if (this.tabs[indexOf(name)]?.hidden === false) this.choose(indexOf(name));
  }

  /** Opens a view that shows what a search has found. */
  arrive({ host, story }: Stop): void {
    if (host) this.show("Program");
    else this.showSteps();
    if (host) this.tourOf(this.stepper)?.stopAt(host, story);
  }

  /** Leaves a view that does not change from step to step. */
  showSteps(): void {
    if (this.open.overview) this.show("Warps");
  }

  private askAbout(target: Element): void {
    const { stepper } = this;
    const asked = stepper && askedBy(target, stepper, this.tourOf(stepper));
    if (!asked) return;
    stepper.origins.ask(asked, true);
    this.show("Why");
  }

  /** The Race tab is there while the run has one, and opens by itself unless the learner has begun to step. */
  private offerRaces(stepper: Stepper | undefined): void {
    const [race, found] = [indexOf("Race"), Boolean(stepper?.races.all.length)];
    if (stepper?.run.active) return;
    this.ifRacesChanged([stepper], () => {
      itemAt(this.tabs, race).hidden = !found;
      if (found && stepper?.position === 0 && this.chosen !== race)
        [this.beforeRace, this.chosen] = [this.chosen, race];
      else if (!found && this.chosen === race) this.chosen = this.beforeRace;
      this.markChosen();
    });
  }

  paint(stepper: Stepper | undefined, scene: Scene | undefined): void {
    if (stepper !== this.stepper) {
      this.surveys?.stop();
      this.surveys = stepper && new Surveys(this.actions.runner, stepper, this.actions.chose);
    }
    this.stepper = stepper;
    const tour = this.tourOf(stepper);
    this.offerRaces(stepper);
    find(this.root, "#replaying").hidden = !stepper?.replay;
    setText(find(this.root, "#replaying span"), `These steps are of order ${stepper?.replay?.name}`);
    this.drawView(stepper, scene, tour);
    this.narrate(stepper, scene, tour);
  }

  /** Whether the open view has a picture, and not just words on why it has none. */
  get hasDrawing(): boolean {
    return this.panel.ariaBusy !== "true" && this.panel.hasChildNodes() && !this.panel.querySelector(".empty");
  }

  private narrate(stepper: Stepper | undefined, scene: Scene | undefined, tour: Tour | undefined): void {
    const story = stepper?.landmark?.position === stepper?.position ? stepper?.landmark?.story : undefined;
    const ofStep = () => (scene ? (story ?? narrate(scene)) : noScene(stepper));
    const sentence = tour ? narrateHost(tour) : ofStep();
    this.ifNarrationChanged([plain(sentence), scene?.step], () =>
      fill(find(this.root, "#narration"), phrase(sentence)),
    );
    // With no launch and no picture, the sentence says why.
    const isAside =
      this.hasPicture &&
      !!stepper &&
      this.open.showsStep?.(stepper) === false &&
      (stepper.run.launches.length > 0 || this.hasDrawing);
    // A screen reader still has it, as Step still moves the mark in the code.
    find(this.root, "#narration").classList.toggle("unseen", isAside);
    setText(find(this.root, "#census"), scene && !tour && !isAside ? census(scene) : "");
  }

  private drawView(stepper: Stepper | undefined, scene: Scene | undefined, tour: Tour | undefined): void {
    const { surveys } = this;
    // The last picture stays while the next is on its way, which spares a flicker.
    const lacking = tour ? tour.state.step.block !== undefined && !tour.trace : !scene;
    const waiting = lacking && stepper?.source.active === true;
    this.panel.ariaBusy = String(waiting);
    if (waiting) return;
    const width = this.width();
    const progress: unknown[] = [
      stepper,
      stepper?.launch,
      stepper?.run.active,
      stepper?.source.active,
      stepper?.races.news,
    ];
    progress.push(stepper?.origins.news, surveys?.news, tour?.state, tour?.thread, tour?.trace !== undefined);
    this.ifChanged(
      [scene?.step, scene?.lane, this.chosen, width, this.redraws, stepper?.races.chosen, ...progress],
      () => {
        if (!stepper || !surveys) return fill(this.panel);
        const context: RunContext = {
          stepper,
          scene,
          width,
          previous: this.previous,
          tour,
          surveys,
          showPlace: this.actions.showPlace,
          showView: (name) => this.show(name),
          redraw: () => {
            this.redraws++;
            this.paint(stepper, stepper.scene);
          },
        };
        const { name, draw, patched } = this.open;
        redraw(
          this.panel,
          () => draw(context),
          patched === true && this.drawn?.[0] === stepper && this.drawn[1] === name,
        );
        this.drawn = [stepper, name];
      },
    );
  }

  private choose(chosen: number): void {
    this.chosen = chosen;
    this.markChosen();
    this.panel.scrollTo(0, 0);
    this.actions.chose();
  }

  private markChosen(): void {
    for (const [i, tab] of this.tabs.entries()) {
      tab.ariaSelected = String(i === this.chosen);
      tab.tabIndex = i === this.chosen ? 0 : -1;
    }
    this.panel.setAttribute("aria-labelledby", `tab-${this.chosen}`);
  }
}
