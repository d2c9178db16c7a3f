// How the learner has chosen to see each array, and the controls for that.

import { type Child, h } from "../dom";
import { clamp } from "../lists";
import { on } from "../patch";
import type { Space } from "../trace/types";

const lookNames = {
  strip: "Strip",
  matrix: "Matrix",
  heat: "Heat map",
  image: "Image",
  writers: "Block that wrote",
  readers: "Block that read",
  writer: "Thread that wrote",
  reader: "Thread that read",
};
export type Look = keyof typeof lookNames;

/** Each part is missing until the learner sets it. */
export interface Choice {
  look?: Look;
  length?: number;
  byColumn?: boolean;
  /** An index of the fields, or -1 for all. */
  field?: number;
  /** How many cells make a pixel of an image. */
  channels?: number;
  /** The cell that is picked in a picture. */
  cell?: number;
}

/** By space, name and size, so that a choice outlasts an edit and a new run. */
const choices = new Map<string, Choice>();

export interface Subject {
  name: string;
  space: Space;
  bytes: number;
}

const keyOf = ({ space, name, bytes }: Subject) => `${space} ${name} ${bytes}`;

export function choiceOf(subject: Subject): Choice {
  const choice = choices.get(keyOf(subject)) ?? {};
  choices.set(keyOf(subject), choice);
  return choice;
}

/** What is in force, and what there is to choose from. */
export interface Offer {
  look: Look;
  looks: Look[];
  length: number;
  count: number;
  fields: string[];
}

export const hasValues = (look: Look): boolean => ["strip", "matrix", "heat", "image"].includes(look);
export const isByBlock = (look: Look): boolean => look === "writers" || look === "readers";
export const isOfReads = (look: Look): boolean => look === "readers" || look === "reader";

export function drawControls(
  subject: Subject,
  { look, looks, length, count, fields }: Offer,
  redraw: () => void,
): HTMLElement {
  const choice = choiceOf(subject);
  const control = <E extends HTMLInputElement | HTMLSelectElement>(
    name: string,
    element: E,
    set: (element: E) => void,
  ) => {
    element.dataset.key = `${name} ${keyOf(subject)}`;
    element.ariaLabel = `${name} of ${subject.name}`;
    on(element, "change", ({ currentTarget }) => {
      set(currentTarget as E);
      redraw();
    });
    return element;
  };
  const select = (
    name: string,
    options: [string | number, string][],
    chosen: string | number,
    set: (value: string) => void,
  ): Child =>
    control(
      name,
      h(
        "select",
        {},
        options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
      ),
      ({ value }) => set(value),
    );
  const side = choice.byColumn ? "Height" : "Width";
  const lengthInput = control(
    side,
    h("input", { type: "number", min: 1, max: count, value: length }),
    ({ valueAsNumber }) => {
      choice.length = Number.isNaN(valueAsNumber) ? undefined : clamp(Math.round(valueAsNumber), 1, count);
    },
  );
  const every: [number, string][] =
    look === "heat" ? [] : [[-1, look === "image" && fields.length >= 3 ? "Colour" : "All fields"]];
  return h(
    "div",
    { class: "controls" },
    select(
      "View",
      looks.map((each) => [each, lookNames[each]]),
      look,
      (value) => Object.assign(choice, { look: value }),
    ),
    look !== "strip" && [
      h("label", {}, side, lengthInput),
      select(
        "Order",
        [
          ["row", "Row-major"],
          ["column", "Column-major"],
        ],
        choice.byColumn ? "column" : "row",
        (value) => Object.assign(choice, { byColumn: value === "column" }),
      ),
    ],
    fields.length > 1 &&
      hasValues(look) &&
      select("Field", [...every, ...fields.entries()], choice.field ?? -1, (value) =>
        Object.assign(choice, { field: Number(value) }),
      ),
    fields.length === 1 &&
      look === "image" &&
      select(
        "Pixels",
        [
          [1, "Grey"],
          [3, "RGB"],
          [4, "RGBA"],
        ],
        choice.channels ?? 1,
        (value) => Object.assign(choice, { channels: Number(value), length: undefined }),
      ),
  );
}
