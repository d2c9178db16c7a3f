// The table under a failed criterion: the input, and the result beside the expected one.

import { type Child, fill, h, watchWidth } from "../dom";
import { clamp } from "../lists";
import type { Row } from "../run/types";

const labels: Record<Row["role"], (name: string) => string> = {
  given: (name) => name,
  expected: (name) => `${name} expected`,
  got: (name) => `${name} yours`,
};

const columnsOf = (rows: Row[]) => Math.max(...rows.map(({ values }) => values.length));

/** Half a number would mislead, so it has only as many columns as fit. */
export function drawEvidence(rows: Row[]): HTMLElement {
  const table = h("table", {}, drawRows(rows));
  const evidence = h("div", { class: "evidence", role: "group", "aria-label": "Input and result", tabindex: 0 }, table);
  const fit = () => {
    for (let columns = columnsOf(rows); columns > 0; columns--) {
      fill(table, drawRows(narrowed(rows, columns)));
      if (evidence.scrollWidth <= evidence.clientWidth) break;
    }
  };
  queueMicrotask(fit); // by then it is in the page
  watchWidth(evidence, fit);
  return evidence;
}

/** Cuts each stretch to so many values. Those of the same indexes are cut alike, and keep the marked one. */
function narrowed(rows: Row[], columns: number): Row[] {
  return rows.map((row) => {
    const { values, first = 0, length } = row;
    const alike = rows.filter((other) => other.length === length && (other.first ?? 0) === first);
    const marked = alike.find((other) => other.marked !== undefined)?.marked ?? first;
    const from = clamp(marked - first - Math.floor(columns / 2), 0, values.length - columns);
    return { ...row, first: first + from, values: values.slice(from, from + columns) };
  });
}

function drawRows(rows: Row[]): Child {
  const columns = columnsOf(rows);
  return rows.map((row, i) => {
    const { name, role, values, first = 0, length, marked } = row;
    const cell = (text: string, column: number) =>
      h("td", { class: first + column === marked && "marked", colspan: !length && columns + 1 }, text);
    // A stretch of an array gets its indexes, unless the row above has the same.
    const above = rows[i - 1];
    const indexes = length && !(above?.length === length && (above.first ?? 0) === first);
    const more = length !== undefined && first + values.length < length;
    return [
      Boolean(indexes) &&
        h(
          "tr",
          { class: "muted" },
          h("th", { scope: "row" }, "index"),
          values.map((_, column) => cell(String(first + column), column)),
        ),
      h(
        "tr",
        { class: role },
        h("th", { scope: "row" }, labels[role](name)),
        values.map(cell),
        more && h("td", { class: "muted" }, "…"),
      ),
    ];
  });
}
