// A whole array as a picture: a heat map, an image, or the block or thread that touched each cell. A table follows the picked cell.

import { type Child, fill, h, svg } from "../dom";
import { clamp } from "../lists";
import type { Cells, SurveyQuery } from "../survey/cells";
import { cellAt, extentOf, guessLength, paintSheet, placeOf, type Sheet } from "../survey/paint";
import { capital, number } from "../words";
import { channelsOf, type Exhibit, type Explored } from "./exhibit";
import { choiceOf, drawControls, hasValues, type Look, type Subject } from "./looks";
import { describePicked, drawNear } from "./picked";
import { shadingOf } from "./shading";
import type { RunContext } from "./view";

export const pictureLooks: Look[] = ["heat", "image", "writers", "readers", "writer", "reader"];

const mostHeight = 320;

export const arrayTitle = ({ space, name }: Subject, facts: string): HTMLElement =>
  h(
    "h2",
    {},
    h("span", { class: `strong ${space}` }, `${capital(space)} memory `, h("span", { class: "code" }, name)),
    h("span", { class: "muted" }, ` ${facts}`),
  );

/** A buffer of the Program view, after one of its steps. */
export function drawExplorer(context: RunContext, array: Explored, query: SurveyQuery): HTMLElement {
  const cells = context.surveys.get(query);
  const looks = array.space === "host" ? pictureLooks.filter(hasValues) : pictureLooks;
  const launch = context.stepper.run.launches[query.launch];
  const exhibit = {
    array,
    look: looks.find((look) => look === choiceOf(array).look) ?? "heat",
    launch,
    when: "after this line",
    attributes: () => ({}),
  };
  return drawExhibit(context, exhibit, cells, looks);
}

/** `cells` may be on their way, or be the reason that there are none. */
export function drawExhibit(
  { width, redraw }: RunContext,
  given: Omit<Exhibit, "cells">,
  cells: Cells | string | undefined,
  looks: Look[],
): HTMLElement {
  const { array, look } = given;
  const total = Math.floor(array.bytes / array.element_bytes);
  const exhibit = typeof cells === "object" ? { ...given, cells } : undefined;
  const sheet = exhibit && sheetOf(exhibit);
  const offer = {
    look,
    looks,
    length: sheet?.length ?? given.length ?? 1,
    count: total,
    fields: exhibit?.cells.fields ?? [],
  };
  return h(
    "section",
    { class: `array-card exhibit ${array.space}`, "aria-busy": cells === undefined && "true" },
    arrayTitle(array, `${number(total)} × ${array.element}, ${given.when}`),
    drawControls(array, offer, redraw),
    exhibit && sheet
      ? drawPicture(exhibit, sheet, width - 56)
      : h(
          "p",
          { class: "gist" },
          typeof cells === "string" ? cells : "Running the program again, to look at all of it…",
        ),
  );
}

const guesses = new WeakMap<Cells, number>();

function sheetOf(exhibit: Exhibit): Sheet {
  const { cells, array, launch } = exhibit;
  const { length, byColumn = false } = choiceOf(array);
  const channels = channelsOf(exhibit);
  const count = Math.max(1, Math.floor(cells.count / channels));
  const own = exhibit.length ?? guesses.get(cells) ?? guessLength(cells, launch?.block);
  guesses.set(cells, own);
  const inferred = own % channels === 0 ? own / channels : Math.round(Math.sqrt(count));
  return { count, length: clamp(length ?? inferred, 1, count), byColumn };
}

interface Painted {
  canvas?: HTMLCanvasElement;
  gist: string;
}

/** Stepping draws a survey's picture again and again, so its latest is kept. */
const painted = new WeakMap<Cells, Painted & { key: string }>();

function drawPicture(exhibit: Exhibit, sheet: Sheet, room: number): Child {
  const { array, cells, look } = exhibit;
  const choice = choiceOf(array);
  const [columns, rows] = extentOf(sheet);
  const fit = Math.min(24, Math.min(room, 640) / columns, mostHeight / rows);
  const scale = fit >= 1 ? Math.floor(fit) : fit;
  const [width, height] = [Math.max(24, Math.round(columns * scale)), Math.max(24, Math.round(rows * scale))];
  const key = JSON.stringify([look, sheet, width, height, choice.field, choice.channels]);
  const known = painted.get(cells);
  const { canvas, gist } = known?.key === key ? known : paint(exhibit, sheet, width, height);
  painted.set(cells, { key, canvas, gist });
  const notes = [
    cells.count * cells.elementBytes < array.bytes - cells.elementBytes &&
      ` These are its first ${number(cells.count)} cells.`,
    cells.partial && !hasValues(look) && " The launch is long, so only its first blocks were followed.",
  ].filter(Boolean);
  if (!canvas) return h("p", { class: "gist" }, gist);

  const filter = `tint-${array.space}`;
  canvas.style.filter = look === "image" ? "" : `url(#${filter})`;
  const tint = svg(
    "filter",
    { id: filter, "color-interpolation-filters": "sRGB" },
    svg("feFlood", { class: "tint" }),
    svg("feComposite", { in2: "SourceAlpha", operator: "in" }),
  );
  const cursor = svg("rect", {
    class: "cursor",
    width: Math.max(5, width / columns),
    height: Math.max(5, height / rows),
  });
  const name = `Picture of ${array.name}. The arrow keys pick a cell.`;
  const frame = h(
    "div",
    { class: "sheet", "data-key": `sheet ${array.id}`, tabindex: 0, role: "application", "aria-label": name },
    canvas,
    svg("svg", { width, height, "aria-hidden": "true" }, tint, cursor),
  );
  const [readout, near] = [
    h("p", { class: "readout", "aria-live": "polite" }),
    h("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": `Cells of ${array.name}` }),
  ];
  const pick = (column: number, row: number) => {
    const cell = Math.min(cellAt(sheet, clamp(column, 0, columns - 1), clamp(row, 0, rows - 1)), sheet.count - 1);
    const [x, y] = placeOf(sheet, cell);
    choice.cell = cell;
    cursor.setAttribute("x", String((x * width) / columns));
    cursor.setAttribute("y", String((y * height) / rows));
    fill(readout, describePicked(exhibit, cell * channelsOf(exhibit), `row ${y}, column ${x}`));
    fill(near, drawNear(exhibit, sheet, choice));
  };
  frame.addEventListener("pointerdown", ({ clientX, clientY }) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    pick(Math.floor(((clientX - left) * columns) / width), Math.floor(((clientY - top) * rows) / height));
  });
  frame.addEventListener("keydown", (event) => {
    const move = {
      ArrowLeft: [-1, 0],
      ArrowRight: [1, 0],
      ArrowUp: [0, -1],
      ArrowDown: [0, 1],
      Home: [-columns, 0],
      End: [columns, 0],
      PageUp: [0, -16],
      PageDown: [0, 16],
    }[event.key];
    if (!move) return;
    event.preventDefault();
    const [x, y] = placeOf(sheet, choice.cell ?? 0);
    pick(x + (move[0] ?? 0), y + (move[1] ?? 0));
  });
  pick(...placeOf(sheet, choice.cell ?? 0));
  return [
    h("p", { class: "gist" }, `${number(rows)} × ${number(columns)}. `, gist, notes.join("")),
    h("div", { "data-whole": true }, frame, h("div", { class: "near" }, readout, near)),
  ];
}

function paint(exhibit: Exhibit, sheet: Sheet, width: number, height: number): Painted {
  const { shader, gist } = shadingOf(exhibit);
  if (!shader) return { gist };
  const canvas = h("canvas", { width, height });
  const image = new ImageData(width, height);
  paintSheet(new Uint32Array(image.data.buffer), width, sheet, shader);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return { canvas, gist };
}
