// What a run puts on the source: where each warp is, what each line cost, and the diagnostics.

import { type Highlight, highlight } from "../code/highlight";
import { lineStarts } from "../code/lines";
import { classes, type Icon } from "../dom";
import { groupBy, itemAt, sum } from "../lists";
import type { LineCost } from "../profile/types";
import type { Finding, Follow } from "../run/findings";
import type { Place, SourceFile } from "../run/types";
import type { Stop } from "../story/tour";
import { arrayUses, type Cost, costsOf } from "../trace/costs";
import type { Scene } from "../trace/scene";
import { count, number, numbered, shorten } from "../words";
import { lineLabels } from "./costs";

/** What there is to show on the files as they are now. `follow` finds the scene's places in them. */
export interface Shown {
  findings: Finding[];
  scene?: Scene;
  follow: Follow;
  breakpoints?: Place[];
  /** A launch's costs, to show in place of the counts of the scene's accesses. */
  costs?: LineCost[];
  /** Where the whole program is, to show in place of the scene's warps. */
  stop?: Stop;
}

export interface Label {
  icon: Icon;
  text: string;
  style?: string;
  /** What to show in place of the text where room is short. */
  brief?: string;
  /** All of its line's notes, if some have been left out. */
  title?: string;
}

export interface LineMark {
  line: number;
  /** The line's classes: is-current or is-faulty, and has-breakpoint. */
  style?: string;
  /** Shown before the line. */
  badges: Label[];
  /** Shown `gap` characters after it. */
  notes: Label[];
  gap: number;
  /** Set if the notes are the costs of a whole launch. */
  profiled?: boolean;
}

/** A file, and a way to find places in it. */
export class Source {
  private readonly starts: number[];

  constructor(readonly file: SourceFile) {
    this.starts = lineStarts(file.text);
  }

  /** The line of a place, if it is in this file. */
  line({ file, line }: Place = {}): number | undefined {
    return file === this.file.name && line && line <= this.starts.length ? line : undefined;
  }

  startOf(line = 1): number {
    return this.starts[line - 1] ?? this.file.text.length;
  }

  length(line: number): number {
    return (this.starts[line] ?? this.file.text.length + 1) - 1 - this.startOf(line);
  }

  /** The offsets of a place, cut to its first line, and a character wide at least if the line has one. */
  span(place: Place = {}): { from: number; to: number } | undefined {
    const line = this.line(place);
    if (!line) return undefined;
    const [start, length] = [this.startOf(line), this.length(line)];
    const from = Math.max(0, Math.min((place.column ?? 1) - 1, length - 1));
    const to = place.end_line === place.line && place.end_column ? place.end_column - 1 : length;
    return { from: start + from, to: start + Math.min(length, Math.max(to, from + 1)) };
  }
}

/** Past this many characters, colouring at each keystroke would make typing lag. */
const mostColoured = 100_000;

export function spansOf(source: Source, { findings, scene, follow }: Shown): Highlight[] {
  const { text } = source.file;
  const arrays = (scene ? arrayUses(scene.trace) : []).flatMap(({ site, name, space }) => {
    const span = source.span(follow(site));
    return span ? [{ at: span.from, name, space }] : [];
  });
  const squiggles = findings.flatMap((finding) =>
    (finding.race && finding.echoes ? finding.echoes : [finding]).flatMap((place) => {
      const span = source.span(place);
      const style = finding.severity === "error" ? "squiggle" : "squiggle mild";
      return span && span.to > span.from ? [{ ...span, style }] : [];
    }),
  );
  return [...(text.length <= mostColoured ? highlight(text, arrays) : []), ...squiggles];
}

/** `room` is how many characters of a line are in sight. */
export function lineMarksOf(source: Source, shown: Shown, room: number): LineMark[] {
  const { findings, scene, follow, costs, stop, breakpoints = [] } = shown;
  const marks = new Map<number, LineMark>();
  const on = (place: Place | undefined, change: (mark: LineMark) => void) => {
    const line = source.line(place);
    if (!line) return;
    const mark = marks.get(line) ?? { line, badges: [], notes: [], gap: 0 };
    marks.set(line, mark);
    change(mark);
  };

  const { start, end, steps } = scene?.trace ?? {};
  const isPartial = start?.window.first !== 0 || (end ? end.total !== steps?.length : scene?.trace.full === true);
  for (const cost of scene && !costs && !stop ? costsOf(scene.trace) : [])
    on(follow(cost.site), (mark) => mark.notes.push(costLabel(cost, isPartial)));
  for (const { place, labels } of lineLabels(costs ?? []))
    on(follow({ file: place.file, line: place.line }), (mark) =>
      Object.assign(mark, { notes: labels, profiled: true }),
    );
  // A line has room for one message, so the first diagnostic goes on last.
  const said = findings.flatMap(({ echoes = [], ...finding }) =>
    finding.race && echoes.length > 0 ? echoes.map((echo) => ({ ...echo, severity: finding.severity })) : finding,
  );
  const echoed = findings.flatMap(({ race, severity, echoes = [] }) => (race || severity === "note" ? [] : echoes));
  for (const { message, ...place } of echoed.toReversed())
    on(place, (mark) => Object.assign(mark, { notes: [{ icon: "warning", text: message, style: "muted" }] }));
  for (const { severity, message, ...place } of said.toReversed()) {
    on(place, (mark) => {
      if ((mark.style && severity !== "error") || (mark.profiled && severity === "note")) return;
      mark.notes = [{ icon: "warning", text: message, style: severity === "error" ? "bad" : "muted" }];
      if (severity === "error") mark.style = "is-faulty";
    });
  }
  if (stop) {
    on(follow(stop.place), (mark) => {
      mark.style ??= "is-current";
      mark.badges.push({ icon: "play", text: stop.who, style: "running" });
    });
  } else if (scene) {
    on(follow(scene.site), (mark) => {
      mark.style ??= "is-current";
      mark.badges.push({ icon: "play", text: `warp ${scene.step.warp}`, style: "running" });
    });
    const others = scene.warps.filter(({ warp }) => warp !== scene.step.warp);
    for (const same of groupBy(others, ({ site }) => `${site?.file}:${site?.line}`)) {
      const { state, site } = same[0];
      const text = numbered(
        "warp",
        same.map(({ warp }) => warp),
        1,
      );
      on(site && follow(site), ({ badges }) =>
        badges.unshift({ icon: stateIcons[state], text: badges[0] ? `+${same.length}` : text }),
      );
    }
  }

  for (const place of breakpoints)
    on(place, (mark) => Object.assign(mark, { style: classes(mark.style, "has-breakpoint") }));

  alignNotes(
    [...marks.values()].filter((mark) => mark.notes.length > 0),
    source,
    room,
  );
  return [...marks.values()].sort((a, b) => a.line - b.line);
}

/** Lines the notes up as far right as they all stay in sight, and shortens those that a long line pushes out. */
function alignNotes(marks: LineMark[], source: Source, room: number): void {
  const width = ({ notes }: LineMark) => Math.ceil(sum(notes.map(({ text }) => 0.8 * text.length + 3.5)));
  const costs = marks.filter(({ notes }) => notes[0]?.icon !== "warning");
  const column = room - Math.max(...costs.map(width));
  for (const mark of marks) {
    const length = source.length(mark.line);
    mark.gap = costs.includes(mark) ? Math.max(2, column - length) : 2;
    if (length + mark.gap + width(mark) <= room) continue;
    const title = mark.notes.map(({ text }) => text).join(", ");
    const spare = Math.floor((room - length - 6) / 0.8);
    for (const note of mark.notes) note.text = note.brief ?? shorten(note.text, Math.max(24, spare));
    const isCutOff = () => length + mark.gap + width(mark) > room + 2;
    if (!costs.includes(mark) || length >= room || !isCutOff()) continue;
    // Half a number would mislead. A count can do without its words, but a cost cannot, so whole ones are left out.
    if (!mark.profiled) for (const note of mark.notes) note.text = note.text.replace(/ .*/, "");
    const all = mark.notes;
    for (let kept = all.length - 1; kept >= 0 && isCutOff(); kept--)
      mark.notes = [...all.slice(0, kept), { ...itemAt(all, all.length - 1), text: "…", title }];
  }
}

export const stateIcons = { ready: "ready", waiting: "pause", done: "tick" } as const;

/** A count over only some of the block's steps has a plus. */
function costLabel(cost: Cost, isPartial: boolean): Label {
  const times = (noun: string) => (isPartial ? `${number(cost.times)}+ ${noun}s` : count(cost.times, noun));
  if (cost.op === "barrier") return { icon: "pause", text: times("barrier"), style: "muted" };
  return {
    icon: cost.op === "read" ? "read" : "write",
    text: times(`${cost.space} ${cost.op}`),
    style: cost.space,
    brief: times(cost.op),
  };
}
