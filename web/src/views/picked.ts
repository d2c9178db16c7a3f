// The picked cell of a whole array's picture: a sentence about it, and a table of those around it.

import { type Child, classes, h } from "../dom";
import { clamp, range } from "../lists";
import { severalBlocks, type Touches } from "../survey/cells";
import { cellAt, extentOf, placeOf, type Sheet } from "../survey/paint";
import { indexInSentence, indexName } from "../trace/threads";
import { fitValue } from "../words";
import { channelsOf, type Exhibit, touchesFor } from "./exhibit";
import { type Choice, choiceOf, hasValues, isByBlock } from "./looks";

function textOf({ cells, array }: Exhibit, cell: number): string | undefined {
  const field = choiceOf(array).field ?? -1;
  if (field >= 0 || cells.fields.length < 2) return cells.text(cell, Math.max(0, field));
  const texts = cells.fields.map((_, i) => cells.text(cell, i));
  return texts.every((text) => !text) ? texts[0] : `{${texts.map((text) => text ?? "?").join(", ")}}`;
}

export function describePicked(exhibit: Exhibit, cell: number, place: string): Child {
  const { array, cells, launch } = exhibit;
  const value = textOf(exhibit, cell);
  const by = (verb: string, touches: Touches | undefined) => {
    const block = touches?.blocks[cell];
    if (!block || !launch) return "";
    const others = block >= severalBlocks ? ", and by another block too" : "";
    return ` ${verb} by thread ${indexInSentence(touches.threads[cell] ?? 0, launch.block)} of block ${indexInSentence((block % severalBlocks) - 1, launch.grid)}${others}.`;
  };
  const field = cells.fields.length > 1 ? (cells.fields[choiceOf(array).field ?? -1] ?? "") : "";
  return [
    h("span", { class: "code strong" }, `${array.name}[${cell}]${field}`),
    `, in ${place}, ${value === "" ? "was never written" : value === undefined ? "is not known" : `is ${value}`}.`,
    by("Last written", cells.writers),
    by("First read", cells.readers),
  ];
}

/** The cells around the picked one, as the picture would label them. */
export function drawNear(exhibit: Exhibit, sheet: Sheet, { cell: picked = 0 }: Choice): HTMLElement {
  const { look, launch } = exhibit;
  const [[columns, rows], [x, y]] = [extentOf(sheet), placeOf(sheet, picked)];
  const around = (at: number, total: number, size: number) =>
    range(Math.min(size, total), clamp(at - Math.floor(size / 2), 0, Math.max(0, total - size)));
  const touches = touchesFor(exhibit);
  const text = (cell: number) => {
    if (hasValues(look)) return textOf(exhibit, cell * channelsOf(exhibit));
    const block = touches?.blocks[cell];
    if (!block || !launch) return "";
    const owner = isByBlock(look)
      ? indexName((block % severalBlocks) - 1, launch.grid)
      : indexName(touches.threads[cell] ?? 0, launch.block);
    return owner.replaceAll(" ", "") + (block >= severalBlocks ? "+" : "");
  };
  const xs = around(x, columns, 6);
  const td = (cell: number) => {
    const value = cell < sheet.count ? text(cell) : false;
    const attributes = {
      class: classes(cell === picked && "pointed"),
      ...exhibit.attributes(cell * channelsOf(exhibit)),
    };
    return (
      value !== false &&
      h("td", attributes, value === "" ? "·" : fitValue(value ?? "?", value?.startsWith("{") ? 18 : 8))
    );
  };
  return h(
    "table",
    { class: "values" },
    h(
      "tr",
      {},
      h("th", { scope: "col" }, h("span", { class: "unseen" }, "Row")),
      xs.map((column) => h("th", { scope: "col" }, String(column))),
    ),
    around(y, rows, 7).map((row) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, `row ${row}`),
        xs.map((column) => td(cellAt(sheet, column, row))),
      ),
    ),
  );
}
