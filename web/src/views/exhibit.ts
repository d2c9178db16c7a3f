// What a picture of a whole array is of.

import type { Launch } from "../run/types";
import type { Cells, Touches } from "../survey/cells";
import { choiceOf, isOfReads, type Look, type Subject } from "./looks";

export interface Explored extends Subject {
  id: number;
  element: string;
  element_bytes: number;
}

export interface Exhibit {
  array: Explored;
  cells: Cells;
  look: Look;
  /** The array's own row length, if it has one. */
  length?: number;
  launch?: Launch;
  /** When the cells were so, as in "after the launch". */
  when: string;
  /** What lets a click on a cell ask who wrote it. */
  attributes(cell: number): Record<string, string | number | boolean>;
}

/** How many cells make a pixel. */
export const channelsOf = ({ look, cells, array }: Exhibit): number =>
  look === "image" && cells.fields.length === 1 ? (choiceOf(array).channels ?? 1) : 1;

export const touchesFor = ({ look, cells }: Exhibit): Touches | undefined =>
  isOfReads(look) ? cells.readers : cells.writers;
