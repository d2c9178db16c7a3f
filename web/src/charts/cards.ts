// The cards that hold charts, and the tables that can stand in for their pictures.

import { button, type Child, classes, fill, h, phrase } from "../dom";
import type { Place } from "../run/types";
import type { RunContext } from "../views/view";
import { type Phrase, plain } from "../words";

/** Whether the learner has asked for tables in place of pictures. It holds for every chart. */
export const preference = { tables: false };

export function tableSwitch({ redraw }: RunContext): HTMLElement {
  const flip = () => {
    preference.tables = !preference.tables;
    redraw();
  };
  return button({ "data-key": "tables", "aria-pressed": String(preference.tables) }, flip, "Show as tables");
}

/** A table whose first cell in each row is its heading. It scrolls sideways where it must. */
export function dataTable(label: string, headings: string[], rows: Child[][]): HTMLElement {
  return h(
    "div",
    { class: "scrolls", "data-key": label, tabindex: 0, role: "group", "aria-label": label },
    h(
      "table",
      { class: "data" },
      h(
        "tr",
        {},
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
      rows.map(([first, ...rest]) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, first),
          rest.map((cell) => h("td", {}, cell)),
        ),
      ),
    ),
  );
}

/** A picture, and the same as a table. */
export interface Chart {
  title: Phrase;
  /** The one sentence that it has to tell. */
  gist: Phrase;
  picture(): Child;
  headings: string[];
  rows(): Child[][];
  caption?: string;
}

export function chartBody(chart: Chart): Child[] {
  return [
    h("h2", {}, phrase(chart.title)),
    h("p", { class: "gist" }, phrase(chart.gist)),
    preference.tables
      ? dataTable(plain(chart.title), chart.headings, chart.rows())
      : [chart.picture(), chart.caption && h("p", { class: "foot" }, chart.caption)],
  ];
}

export const chartCard = (chart: Chart, style?: string): HTMLElement =>
  h("section", { class: classes("chart", style) }, chartBody(chart));

/** The titles of the foldings that the learner has opened. */
const unfolded = new Set<string>();

/** Something to open on request. It is not built until then. */
export function folding(title: string, content: () => Child): HTMLElement {
  const body = h("div", {}, unfolded.has(title) && content());
  const details = h(
    "details",
    { class: "folding", "data-whole": true, open: unfolded.has(title) },
    h("summary", { "data-key": title }, title),
    body,
  );
  details.addEventListener("toggle", () => {
    if (details.open && !body.hasChildNodes()) fill(body, content());
    if (details.open) unfolded.add(title);
    else unfolded.delete(title);
  });
  return details;
}

/** The padding of a card and the gap between two, as in charts.css. */
const [cardPadding, cardGap] = [14, 10];

/** How many cards stand side by side in a view, and the room inside each. */
export function cardsIn(viewWidth: number, most = 2): { columns: number; width: number } {
  const room = viewWidth - (viewWidth < 860 ? 8 : 24);
  const columns = Math.max(1, Math.min(most, Math.floor(room / 440)));
  return { columns, width: Math.floor((room - cardGap * (columns - 1)) / columns) - 2 * cardPadding };
}

export const cardGrid = (columns: number, cards: Child): HTMLElement =>
  h("div", { class: "cards", style: `--columns: ${columns}` }, cards);

/** A link to a line, with its file if the program has several. With no editor, it is only text. */
export function placeLink({ stepper, showPlace }: RunContext, place: Place): Child {
  const { sources, headers = [] } = stepper.program;
  const text = sources.length + headers.length > 1 ? `${place.file}, line ${place.line}` : `line ${place.line}`;
  if (!place.line) return undefined;
  return showPlace ? button({ class: "link" }, () => showPlace(place), text) : text;
}

export const empty = (text: string): HTMLElement => h("p", { class: "empty" }, text);
