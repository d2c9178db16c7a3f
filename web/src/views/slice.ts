// The lines behind a value as a table, each with the cells that it read. A wrong index shows as a wrong shape.

import { rowsOf } from "../ask/name";
import { type Contribution, type Region, sliceOf, whereIn } from "../ask/slice";
import { isCut } from "../ask/tree";
import type { Origin } from "../ask/types";
import { button, type Child, classes, h, svg } from "../dom";
import { clamp } from "../lists";
import { filesOf } from "../program/files";
import { count, number, shorten } from "../words";
import type { RunContext } from "./view";

const mostLines = 40;

export function drawSlice(origin: Origin, root: number, context: RunContext): Child {
  const lines = sliceOf(origin, root);
  if (lines.length < 2) return undefined;
  const isPart = lines.some(({ values, subscript }) => !subscript && values.some(isCut));
  const table = h(
    "table",
    {},
    h(
      "caption",
      {},
      lines.length > mostLines ? `The nearest ${mostLines} lines behind it` : "The lines behind it",
      isPart && h("span", { class: "muted" }, ", in part: only the nearest values were followed"),
    ),
    h(
      "tr",
      {},
      ["Line", "Code", "Gave", "From"].map((title) => h("th", { scope: "col" }, title)),
    ),
    lines.slice(0, mostLines).map((line, i) => drawLine(line, i, context)),
  );
  return h("div", { class: "slice" }, table);
}

function drawLine({ site, values, reads, subscript }: Contribution, i: number, context: RunContext): HTMLElement {
  const { stepper, showPlace } = context;
  const [first] = values;
  const { name, text, element, maker, thread, more } = first;
  const go = () => (thread && maker !== "block" ? stepper.origins.goToStep(first) : site && showPlace?.(site));
  // Until the host is followed, the answer has only the part of its statement that was assigned to.
  const whole =
    maker === "host" &&
    more &&
    filesOf(stepper.program)
      .find((file) => file.name === site?.file)
      ?.text.split("\n")[(site?.line ?? 0) - 1];
  const names = [...new Set(values.map((value) => value.element?.array ?? value.name))].join(", ");
  const blank = { nobody: " never written", stray: " read illegally" }[maker as string];
  return h(
    "tr",
    { class: classes(subscript && "subscript") },
    h(
      "th",
      { scope: "row" },
      site ? button({ class: "link", "data-key": `slice ${i}` }, go, `Line ${site.line}`) : "–",
    ),
    h("td", { class: "code" }, shorten(whole ? whole.trim() : (site?.text ?? ""), 120)),
    h(
      "td",
      {},
      values.length > 1 && `${number(values.length)} × `,
      h("span", { class: classes("code strong", element?.space) }, shorten(values.length > 1 ? names : name, 32)),
      blank
        ? h("span", { class: "bad" }, blank)
        : values.length === 1 && h("span", { class: "code" }, ` = ${shorten(text, 20)}`),
      subscript && h("span", { class: "muted" }, ", for a subscript"),
    ),
    h(
      "td",
      {},
      h(
        "div",
        { class: "regions" },
        reads.map((region) => drawRegion(region, context)),
      ),
    ),
  );
}

function drawRegion({ element, cells }: Region, { scene }: RunContext): HTMLElement {
  const { array, space, memory, length } = element;
  const isTraced = scene?.trace.allocations.some(({ id }) => id === memory);
  // An array that the steps use has only its own rows. The host's has those of its copy.
  const width = element.width ?? rowsOf(scene, memory, isTraced ? -1 : length);
  return h(
    "span",
    { class: "region" },
    length > 1 && h("span", { class: space }, drawCells(cells, length, width)),
    h(
      "span",
      {},
      h("span", { class: `code strong ${space}` }, array),
      length > 1 && [
        " ",
        whereIn(cells, width),
        !width && cells.length > 1 && h("span", { class: "muted" }, ` (${count(cells.length, "cell")})`),
      ],
    ),
  );
}

/** The whole array in small, with some cells filled. */
function drawCells(cells: number[], length: number, rowWidth: number | undefined): SVGElement {
  const [columns, rows] = [rowWidth ?? length, rowWidth ? Math.ceil(length / rowWidth) : 1];
  const [width, height] = rowWidth ? [clamp((32 * columns) / rows, 16, 64), 32] : [64, 10];
  const [across, down] = [width / columns, height / rows];
  const [w, tall] = [Math.max(across, 2), Math.max(down, 2)];
  const marks = cells
    .filter((cell) => cell >= 0 && cell < length)
    .map(
      (cell) =>
        `M${Math.min((cell % columns) * across, width - w)} ${Math.min(Math.floor(cell / columns) * down, height - tall)}h${w}v${tall}h${-w}z`,
    );
  return svg(
    "svg",
    { width, height, "aria-hidden": "true" },
    svg("rect", { width, height }),
    svg("path", { d: marks.join("") }),
  );
}
