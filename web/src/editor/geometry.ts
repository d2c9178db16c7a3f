// Where an editor's lines are on the screen. All are of one height, so none is measured.

import { zoomOf } from "../dom";
import type { Editor } from "./editor";

/** Where a line is drawn, in the window's pixels. */
export interface LineBox {
  top: number;
  bottom: number;
}

/** The space above the first line, as in editor.css. */
const padding = 6;

let cell: { width: number; height: number } | undefined;

/** The size of one character. It is asked for once, since asking makes the browser work out every style. */
function cellOf(scroller: HTMLElement): { width: number; height: number } {
  if (cell?.height) return cell;
  const { fontSize, lineHeight } = getComputedStyle(scroller);
  cell = { width: 0.6 * Number.parseFloat(fontSize), height: Number.parseFloat(lineHeight) };
  return cell;
}

function firstLine({ scroller, skipped = 0 }: Editor): { top: number; height: number } {
  const zoom = zoomOf(scroller);
  const height = zoom * cellOf(scroller).height;
  const top = scroller.getBoundingClientRect().top + zoom * (padding - scroller.scrollTop);
  return { top: top - skipped * height, height };
}

/** The line at a height in the window. */
export function lineAt(editor: Editor | undefined, y: number): number {
  const first = editor && firstLine(editor);
  return first ? Math.floor((y - first.top) / first.height) + 1 : 0;
}

/** Where a line is, if it is in sight. */
export function lineBox(editor: Editor | undefined, line: number): LineBox | undefined {
  if (!editor) return undefined;
  const [first, sight] = [firstLine(editor), editor.scroller.getBoundingClientRect()];
  const bottom = first.top + line * first.height;
  const top = bottom - first.height;
  return bottom > sight.top && top < sight.bottom ? { top, bottom } : undefined;
}

/** Scrolls to a line of the file, unless it is in sight up to a column. */
export function scrollToLine({ scroller, skipped = 0 }: Editor, inFile: number, endColumn = 1): void {
  const line = inFile - skipped;
  const { height, width } = cellOf(scroller);
  if (scroller.scrollLeft >= (endColumn - 1) * width) scroller.scrollLeft = 0;
  const top = (line - 1) * height - scroller.scrollTop;
  if (top < 0 || top + 2 * height > scroller.clientHeight) {
    scroller.scrollTop = (line - Math.ceil(scroller.clientHeight / height / 3)) * height + 4;
  }
}

/** The pixels that an editor gives to its gutter and scroll bar. */
export const gutterIn = (width: number): number => (width < 560 ? 90 : 180);

/** About how many characters of code an editor shows. */
export const charsIn = (width: number): number => Math.floor((width - gutterIn(width)) / 7.8);
