// The Memory view: each array that the block touches, as a table of its cells just after the step.

import { type Child, classes, h } from "../dom";
import { rowLength, windowStart } from "../layout/matrix";
import { clamp, itemAt, range, sum } from "../lists";
import { cellCount, cellName, cellsOf, contentsAfter, touchesOf } from "../trace/memory";
import type { Scene } from "../trace/scene";
import { threadOf } from "../trace/threads";
import { capital, codeCharWidth, count, fitValue, number } from "../words";
import type { View } from "./inspector";
import { drawMap } from "./map";

const [mostArrays, mostRows] = [12, 16];

export const memoryView: View = (scene, { width }) => {
  const { trace, index } = scene;
  if (trace.allocations.length === 0) return h("p", { class: "empty" }, "These steps use no memory, only variables.");
  // Unless all the arrays are in sight at once, those touched last come first.
  const few = trace.allocations.length <= 4 && sum(trace.allocations.map(cellCount)) <= 256;
  const latest = few ? undefined : trace.steps.findLast((step, i) => i <= index && step.accesses?.length);
  const touched = (latest?.accesses ?? []).map((access) => access.allocation).filter((id) => id >= 0);
  const ids = [...new Set([...touched, ...trace.allocations.keys()])];
  return [
    h(
      "div",
      { class: "arrays" },
      ids.slice(0, mostArrays).map((id) => drawArray(scene, id, width)),
    ),
    ids.length > mostArrays &&
      h("p", { class: "empty" }, `${count(ids.length - mostArrays, "more array")} will show when a step touches them.`),
  ];
};

function drawArray(scene: Scene, id: number, width: number): HTMLElement {
  const { trace, step, index, lane } = scene;
  const allocation = itemAt(trace.allocations, id);
  const local = allocation.space === "local";
  const total = cellCount(allocation);
  const contents = contentsAfter(trace, id, index + 1, { warp: step.warp, lane });
  const touches = touchesOf(trace, step.accesses)
    .filter((touch) => touch.access.allocation === id && !touch.faulty && (!local || touch.lane === lane))
    .flatMap(({ access, offset, lane }) =>
      cellsOf(allocation, access, offset).map((cell) => ({ cell, lane, op: access.op })),
    );
  const now = touches.map(({ cell }) => cell);
  const focus =
    touches.find((touch) => touch.lane === lane)?.cell ??
    now[0] ??
    [...contents.touched].at(-1) ??
    firstTouched(scene, id);

  const chars = clamp(
    Math.max(...range(32, focus - 16).map((cell) => contents.value(cell)?.length ?? 0)),
    3,
    allocation.element_bytes > 8 ? 20 : 8,
  );
  const fitting = 2 ** clamp(Math.floor(Math.log2((width - 110) / (chars * codeCharWidth + 6))), 2, 5);
  const length = rowLength(trace, id);
  const columns = length ?? Math.min(total, fitting);
  const shownColumns = columns <= fitting ? columns : Math.min(16, fitting);
  const [rowOf, columnOf] = [(cell: number) => Math.floor(cell / columns), (cell: number) => cell % columns];
  const page = (size: number, most: number, of: (cell: number) => number) => {
    const start = size <= most ? 0 : windowStart(size, most, now.map(of), of(focus));
    return range(Math.min(most, size - start), start);
  };
  const rows = page(Math.ceil(total / columns), length ? mostRows : mostRows / 2, rowOf);
  const across = page(columns, shownColumns, columnOf);

  const drawCell = (cell: number): Child => {
    if (cell >= total) return undefined;
    const here = touches.filter((touch) => touch.cell === cell);
    const value = contents.value(cell);
    const style = classes(
      here.at(-1)?.op ?? (contents.touched.has(cell) && "earlier"),
      here.some((touch) => touch.lane === lane) && "pointed",
    );
    const title = `${cellName(allocation, cell)}: ${value === "" ? "never written" : (value ?? "not in the trace")}`;
    return h("td", { class: style, title }, value === "" ? "·" : fitValue(value ?? "?", chars));
  };
  const rowName = (row: number) =>
    allocation.shape && length
      ? cellName(allocation, row * columns).slice(allocation.name.length, -3)
      : length
        ? `row ${row}`
        : `[${row * columns}]`;
  const size = `${number(total)} × ${allocation.element}${local ? `, thread ${threadOf(step.warp, lane)}’s own` : ""}`;
  const partial = rows.length * across.length < total;

  return h(
    "section",
    { class: `array-card ${allocation.space}` },
    h(
      "h3",
      {},
      h(
        "span",
        { class: `strong ${allocation.space}` },
        `${capital(allocation.space)} memory `,
        h("span", { class: "code" }, allocation.name),
      ),
      h("span", { class: "muted" }, ` ${size}${partial ? ", in part" : ""}`),
    ),
    h(
      "div",
      {},
      h(
        "div",
        {
          class: "scrolls",
          "data-key": `array ${id}`,
          tabindex: 0,
          role: "group",
          "aria-label": `Cells of ${allocation.name}`,
        },
        h(
          "table",
          { class: "values" },
          h(
            "tr",
            {},
            h("th", { scope: "col" }, h("span", { class: "unseen" }, "Row")),
            across.map((column) =>
              h("th", { scope: "col" }, `${length || (rows.length === 1 && !partial) ? "" : "+"}${column}`),
            ),
          ),
          rows.map((row) =>
            h(
              "tr",
              {},
              h("th", { scope: "row" }, rowName(row)),
              across.map((column) => drawCell(row * columns + column)),
            ),
          ),
        ),
      ),
      partial && drawMap(scene, id, now, [96, 96]),
    ),
  );
}

/** The cell at which the window will first touch an allocation. */
function firstTouched({ trace }: Scene, id: number): number {
  const allocation = itemAt(trace.allocations, id);
  for (const { accesses } of trace.steps) {
    const offset = accesses?.find((access) => access.allocation === id)?.offsets[0];
    if (offset !== undefined) return clamp(Math.floor(offset / allocation.element_bytes), 0, cellCount(allocation) - 1);
  }
  return 0;
}
