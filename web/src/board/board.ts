// The live board: it asks for the class's state whenever that changes, and keeps the viewer's choices in the address.

import { type Child, find, h, setText } from "../dom";
import { ask } from "../member/ask";
import { Live } from "../member/live";
import { patch } from "../patch";
import { count } from "../words";
import { drawGlance } from "./glance";
import { Grid } from "./grid";
import { drawGroups } from "./groups";
import { HintDialog } from "./hint";
import { type Choices, type Group, hasPassed, type Survey, sectionsOf, survey } from "./survey";
import type { State } from "./types";

/** Milliseconds between updates: at least, and at most, as people leave and minutes pass with no event. */
const [pause, tick] = [1500, 20_000];
/** A class larger than this does not fit on a screen. */
const large = 30;
/** As in board.css. */
const [columnWidth, mostColumns] = [76, 14];
const nameWidth = () => (innerWidth < 640 ? 24 : 40) + Math.min(Math.max(96, 0.12 * innerWidth), 220);

const part = (id: string) => find(document, `#${id}`);
const field = (name: string) => document.querySelector<HTMLInputElement | HTMLSelectElement>(`.panes [name=${name}]`);
const repaint = (element: Element, ...children: Child[]) => patch(element, () => h("div", {}, children));

export class Board {
  private readonly choices: Choices = { name: "", section: "", order: "", from: "", today: "", minutes: "" };
  private readonly grid = new Grid(part("grid"), (lesson) =>
    this.choose("today", this.choices.today === String(lesson) ? "" : String(lesson)),
  );
  private readonly hints = new HintDialog();
  private readonly unfolded = new Set<string>();
  private readonly className = part("board-title").textContent;
  private state?: State;
  private survey?: Survey;
  /** The table's first lesson, unless one is chosen. It moves only when today's would be out of sight. */
  private from = 1;
  private width = 0;

  constructor() {
    const address = new URLSearchParams(location.search);
    for (const name of Object.keys(this.choices) as (keyof Choices)[]) {
      const control = field(name);
      this.choices[name] = address.get(name) ?? "";
      control?.addEventListener("input", () => this.choose(name, control.value));
    }
    new ResizeObserver(([entry]) => {
      if (this.width === entry?.contentRect.width) return;
      this.width = entry?.contentRect.width ?? 0;
      requestAnimationFrame(() => this.paint());
    }).observe(find(document, ".progress-card"));
    const live = new Live({
      path: "live?board",
      pause,
      fetch: async () => {
        this.state = await ask<State>("board/state");
        this.showConnection("Live");
        this.paint();
      },
      failed: ({ isShutOut }) =>
        this.showConnection(isShutOut ? "Not live: you are signed out" : "Not live: trying to reach the server"),
    });
    setInterval(() => void live.refresh(), tick);
  }

  private showConnection(text: string): void {
    setText(part("connection"), text);
    part("connection").classList.toggle("bad", text !== "Live");
  }

  private choose(name: keyof Choices, value: string): void {
    this.choices[name] = value;
    const query = new URLSearchParams(Object.entries(this.choices).filter(([, each]) => each)).toString();
    history.replaceState(null, "", location.pathname + (query && `?${query}`));
    if (name !== "from" && name !== "today") part("grid").scrollTop = 0;
    this.paint();
  }

  private paint(): void {
    const { state, choices } = this;
    if (!state) return;
    const sections = sectionsOf(state);
    if (!sections.includes(choices.section)) choices.section = "";
    const now = survey(state, choices, this.survey);
    this.survey = now;
    const lessons = this.lessonsShown(now);

    this.paintHeading(now);
    this.paintControls(sections, lessons, state.lessons.length);
    this.grid.paint(now, lessons);
    const nobody = part("nobody");
    nobody.hidden = now.listed.length > 0;
    setText(nobody, state.learners.length > 0 ? "No learner has that name." : (nobody.dataset.none ?? ""));
    part("glance").hidden = now.learners.length <= large;
    const centre = (lesson: number) =>
      this.choose("from", String(Math.max(1, lesson - Math.floor(lessons.length / 2))));
    if (!part("glance").hidden) patch(part("glance"), () => drawGlance(now, lessons, centre));
    this.paintGroups(now);
  }

  private lessonsShown({ state, today }: Survey): number[] {
    const fit = Math.floor((this.width - nameWidth()) / columnWidth);
    const length = Math.min(Math.max(2, fit), mostColumns, state.lessons.length);
    const within = (from: number) => Math.max(1, Math.min(Math.floor(from) || 1, state.lessons.length - length + 1));
    const margin = length > 3 ? 1 : 0;
    if (today < this.from + margin || today >= this.from + length - margin)
      this.from = within(today - Math.floor(length / 2));
    const from = within(Number(this.choices.from) || this.from);
    return Array.from({ length }, (_, i) => from + i);
  }

  private paintHeading({ state, learners, today, stuck, listed }: Survey): void {
    const figure = (value: string | number, label: string, look?: string) =>
      h("span", { class: look }, h("b", {}, String(value)), " ", label);
    setText(part("board-title"), this.choices.section || this.className || "");
    setText(part("today"), today ? ` · today’s lesson is ${today}, ${state.lessons[today - 1]?.title}` : "");
    repaint(
      part("figures"),
      figure(`${learners.filter(({ here }) => here).length} of ${learners.length}`, "here now"),
      today > 0 && figure(learners.filter((learner) => hasPassed(learner, today)).length, `passed lesson ${today}`),
      figure(stuck.size, "stuck", stuck.size > 0 ? "alarm" : undefined),
    );
    const found = listed.length < learners.length ? `${listed.length} of ${learners.length} shown. ` : "";
    const outlined = listed.some(({ stages }) => stages.includes("2"))
      ? " An outlined tick is a pass from outside the class."
      : "";
    setText(
      part("grid-help"),
      listed.length > 0 ? `${found}Select a cell to replay that learner’s last run.${outlined}` : "",
    );
  }

  private paintControls(sections: string[], shown: number[], all: number): void {
    const { choices } = this;
    const { length } = shown;
    const range = (from: number) => `Lessons ${from}–${Math.min(all, from + length - 1)}`;
    const pages = Array.from({ length: Math.ceil(all / length) || 0 }, (_, i) =>
      Math.min(1 + i * length, all - length + 1),
    );
    const starts = [...new Set([...pages, ...(choices.from ? shown.slice(0, 1) : [])])].sort((a, b) => a - b);
    const options = {
      section: [["", "All sections"], ...sections.map((section) => [section, section])],
      from: [["", "Around today’s"], ...starts.map((from) => [String(from), range(from)])],
    };
    for (const [name, list] of Object.entries(options)) {
      const select = field(name);
      if (!select) continue;
      select.hidden = list.length < (name === "from" ? 3 : 2);
      repaint(
        select,
        list.map(([value, label]) => h("option", { value }, label)),
      );
    }
    for (const [name, value] of Object.entries({ ...choices, from: choices.from && String(shown[0]) })) {
      const control = field(name);
      if (control && control.value !== value) control.value = value;
    }
  }

  private paintGroups(now: Survey): void {
    const { groups, stuck, state } = now;
    setText(
      part("stuck-count"),
      groups.length > 0 ? `${count(stuck.size, "learner")}, ${count(groups.length, "cause")}` : "",
    );
    part("stuck-title").classList.toggle("alarm", groups.length > 0);
    const hint = ({ lesson, members, diagnosis }: Group) =>
      this.hints.open(
        state.lessons[lesson - 1]?.name ?? "",
        members.map(({ learner }) => learner),
        `Lesson ${lesson} · ${diagnosis.title}`,
      );
    patch(part("groups"), () =>
      drawGroups(now, {
        hint: find(document, "main").hasAttribute("data-archived") ? undefined : hint,
        unfolded: this.unfolded,
        unfold: ({ key }) => {
          if (!this.unfolded.delete(key)) this.unfolded.add(key);
          this.paint();
        },
        showEarly: () => this.choose("minutes", "0"),
      }),
    );
  }
}
