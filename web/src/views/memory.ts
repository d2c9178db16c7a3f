// The Memory view: each array that the block touches, as a table of its cells just after the step, or as a picture.

import { classes, h } from "../dom";
import { rowLength } from "../layout/matrix";
import { type Page, pageOf } from "../layout/page";
import { ascending, clamp, groupBy, itemAt, range, sum } from "../lists";
import { unlessSame } from "../patch";
import { drawSketch, type Part, type Sketch, sketch } from "../sketch";
import { fieldOf, tracedCells } from "../survey/cells";
import { contentsAfter } from "../trace/contents";
import { cellCount, cellName, cellOf, cellsOf, describeCell, touchesOf } from "../trace/memory";
import type { Scene } from "../trace/scene";
import type { Allocation, Op, Step } from "../trace/types";
import { codeCharWidth, count, fitValue, number, shorten } from "../words";
import { arrayTitle, drawExhibit, pictureLooks } from "./explorer";
import { choiceOf, drawControls, isByBlock, type Look } from "./looks";
import { drawMap } from "./map";
import type { RunContext, RunView } from "./view";

const mostArrays = 12;

export const memoryView: RunView = (context) => {
  const { scene } = context;
  if (!scene) return undefined;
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
      // Only their order on the screen changes, which is far quicker than moving them.
      ascending(ids.slice(0, mostArrays)).map((id) => {
        const card = unlessSame(`array ${id}`, inputsOf(context, scene, id), () => drawArray(context, scene, id));
        card.style.order = String(ids.indexOf(id));
        return card;
      }),
    ),
    ids.length > mostArrays &&
      h("p", { class: "empty" }, `${count(ids.length - mostArrays, "more array")} will show when a step touches them.`),
  ];
};

/** All that an array's card depends on. Most steps leave most arrays alone. */
function inputsOf({ width, surveys }: RunContext, { trace, index, thread }: Scene, id: number): unknown[] {
  const allocation = itemAt(trace.allocations, id);
  const choice = choiceOf(allocation);
  const shared = [trace, trace.steps.length, width, JSON.stringify(choice)];
  if (choice.look && pictureLooks.includes(choice.look))
    return [...shared, ...(isTraced(allocation) ? [index, thread] : [surveys.news])];
  const latest = trace.steps.findLastIndex(
    (step, i) => i <= index && step.accesses?.some((access) => access.allocation === id),
  );
  return [...shared, latest, latest === index, (latest === index || allocation.space === "local") && thread];
}

/** Only one block sees its shared memory, so its trace has all of that. */
const isTraced = ({ space }: Allocation): boolean => space === "shared" || space === "local";

/** A cell that the step touches. */
interface Touched {
  cell: number;
  op: Op;
  field?: string;
  pointed: boolean;
}

function drawArray(context: RunContext, scene: Scene, id: number): HTMLElement {
  const { trace, index, thread } = scene;
  const allocation = itemAt(trace.allocations, id);
  const ownLength = rowLength(trace, id);
  const traced = isTraced(allocation);
  const pictures = cellCount(allocation) < 2 ? [] : pictureLooks.filter((look) => !traced || !isByBlock(look));
  const looks: Look[] = ["strip", "matrix", ...pictures];
  const look = looks.find((look) => look === choiceOf(allocation).look) ?? (ownLength ? "matrix" : "strip");
  if (look === "strip" || look === "matrix") return drawValues(context, scene, id, look, looks);

  const { launch } = trace.start.window;
  const cells = traced ? tracedCells(scene, id) : context.surveys.get({ allocation: allocation.id, launch });
  const bytes = typeof cells === "object" ? cells.elementBytes : allocation.element_bytes;
  const exhibit = {
    array: allocation,
    look,
    length: ownLength,
    launch: context.stepper.run.launches[launch],
    when: traced
      ? `${allocation.space === "local" ? `thread ${thread}’s own, ` : ""}at step ${number(trace.start.window.first + index + 1)}`
      : "after the whole launch",
    attributes: (cell: number): Record<string, number> =>
      traced
        ? { "data-allocation": id, "data-cell": cell }
        : { "data-memory": allocation.id, "data-offset": cell * bytes, "data-bytes": bytes },
  };
  return drawExhibit(context, exhibit, cells, looks);
}

function drawValues({ width, redraw }: RunContext, scene: Scene, id: number, look: Look, looks: Look[]): HTMLElement {
  const { trace, step, index, lane, thread } = scene;
  const allocation = itemAt(trace.allocations, id);
  const { space, name, element, fields = [] } = allocation;
  const total = cellCount(allocation);
  const { length: chosenLength, byColumn = false, field = -1 } = choiceOf(allocation);
  const contents = contentsAfter(trace, id, index + 1, thread);
  const touches = touchesOf(trace, step.accesses)
    .filter((touch) => touch.access.allocation === id && !touch.faulty && (space !== "local" || touch.lane === lane))
    .flatMap(({ access, offset, field, lane: own }) =>
      cellsOf(allocation, access, offset).map(
        (cell): Touched => ({ cell, op: access.op, field, pointed: own === lane }),
      ),
    );
  const now = touches.map(({ cell }) => cell);
  const focus = touches.find(({ pointed }) => pointed)?.cell ?? now[0] ?? nearestTouched(scene, id);

  // A strip of structs has a row for each field.
  const shownFields = field >= 0 ? [field] : look === "strip" && fields.length > 1 ? [...fields.keys()] : [-1];
  const textOf = (at: number, part: number) => (part < 0 ? contents.value(at) : fieldOf(contents.value(at), part));
  const longest = Math.max(
    ...[...range(32, focus - 16), ...now].flatMap((at) => shownFields.map((part) => textOf(at, part)?.length ?? 0)),
  );
  const chars = clamp(
    longest,
    3,
    shownFields[0] === -1 && (allocation.element_bytes > 8 || fields.length > 0) ? 20 : 8,
  );
  const room = Math.max(2, (width - 90) / (chars * codeCharWidth + 6));
  const length = look === "matrix" ? (chosenLength ?? rowLength(trace, id) ?? Math.ceil(Math.sqrt(total))) : undefined;
  const whole = pageOf(total, length, room, [focus, ...now], trace.start.block[1] > 1 ? trace.start.block[0] : 0);
  const isKnown = (row: number) =>
    whole.columns.some((column) => contents.value(row * whole.length + column) !== undefined);
  // Rows of which the trace shows nothing are left off the end.
  const rows = whole.rows.slice(0, whole.rows.findLastIndex(isKnown) + 1 || undefined);
  const page = { ...whole, rows: shownFields.length > 1 ? [Math.floor(focus / whole.length)] : rows };
  const partial = page.rows.length * page.columns.length < total;

  const earlier = contents.touched();
  const byCell = new Map(groupBy(touches, ({ cell }) => cell).map((same) => [same[0].cell, same]));
  const cell = (at: number, part: number) => {
    const path = fields[part] ?? "";
    const here = (byCell.get(at) ?? []).filter(
      (touch) => !path || `${path}.`.replaceAll("[", ".").startsWith(`${touch.field ?? ""}.`.replaceAll("[", ".")),
    );
    const value = textOf(at, part);
    const attributes = {
      class: classes(
        here.at(-1)?.op ?? (earlier.has(at) && "earlier"),
        here.some(({ pointed }) => pointed) && "pointed",
      ),
      title: describeCell(cellName(allocation, at) + path, value),
      "data-allocation": id,
      "data-cell": at,
    };
    return at < total && sketch("td", attributes, value === "" ? "·" : fitValue(value ?? "?", Math.max(chars, 6)));
  };
  const table =
    shownFields.length > 1
      ? drawTable(
          page.columns.map((column) => `[${(page.rows[0] ?? 0) * page.length + column}]`),
          fields,
          (row, column) => cell((page.rows[0] ?? 0) * page.length + itemAt(page.columns, column), row),
        )
      : drawPage(allocation, page, length === undefined ? length : byColumn ? "columns" : "rows", (at) =>
          cell(at, itemAt(shownFields, 0)),
        );
  const names = fields.length > 0 ? ` {${shorten(fields.map((path) => path.replace(/^\./, "")).join(", "), 40)}}` : "";
  const owner = space === "local" ? `, thread ${thread}’s own` : "";
  return h(
    "section",
    { class: `array-card ${space}` },
    arrayTitle(allocation, `${number(total)} × ${element}${names}${owner}${partial ? ", in part" : ""}`),
    (total > 1 || fields.length > 1) &&
      unlessSame(`controls ${id}`, [allocation, look, page.length, JSON.stringify(choiceOf(allocation))], () =>
        drawControls(allocation, { look, looks, length: page.length, count: total, fields }, redraw),
      ),
    h(
      "div",
      {},
      h(
        "div",
        { class: "scrolls", "data-key": `array ${id}`, tabindex: 0, role: "group", "aria-label": `Cells of ${name}` },
        drawSketch(`cells ${id}`, table),
      ),
      partial && !byColumn && length === rowLength(trace, id) && drawMap(scene, id, now, [96, 96]),
    ),
  );
}

/** `lines` says what the page's stretches of neighbouring cells are, unless the array is only wrapped. */
function drawPage(
  allocation: Allocation,
  { length, rows, columns }: Page,
  lines: "rows" | "columns" | undefined,
  cell: (at: number) => Part,
): Sketch {
  const at = (line: number, along: number) => cell(itemAt(rows, line) * length + itemAt(columns, along));
  if (lines === "columns")
    return drawTable(
      rows.map(String),
      columns.map((row) => `row ${row}`),
      (row, column) => at(column, row) || sketch("td"),
    );
  const declared = (allocation.shape?.length ?? 0) > 1 && allocation.shape?.at(-1) === length;
  const rowName = (row: number) =>
    !lines
      ? `[${row * length}]`
      : declared
        ? cellName(allocation, row * length).slice(allocation.name.length, -"[0]".length)
        : `row ${row}`;
  return drawTable(
    columns.map((column) => `${lines ? "" : "+"}${column}`),
    rows.map(rowName),
    at,
  );
}

function drawTable(columns: string[], rows: string[], cell: (row: number, column: number) => Part): Sketch {
  return sketch(
    "table",
    { class: "values" },
    sketch(
      "tr",
      {},
      sketch("th", { scope: "col" }, sketch("span", { class: "unseen" }, "Row")),
      columns.map((text) => sketch("th", { scope: "col" }, text)),
    ),
    rows.map((text, row) =>
      sketch(
        "tr",
        {},
        sketch("th", { scope: "row" }, text),
        columns.map((_, column) => cell(row, column)),
      ),
    ),
  );
}

/** The cell at which an allocation was last touched, or else will first be. */
function nearestTouched({ trace, index }: Scene, id: number): number {
  const allocation = itemAt(trace.allocations, id);
  const accessIn = (step: Step | undefined) => step?.accesses?.find((access) => access.allocation === id);
  const step = trace.steps.findLast((step, i) => i <= index && accessIn(step)) ?? trace.steps.find(accessIn);
  return clamp(cellOf(allocation, accessIn(step)?.offsets[0] ?? 0), 0, Math.max(0, cellCount(allocation) - 1));
}
