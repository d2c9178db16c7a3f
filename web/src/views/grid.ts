// A launch's blocks, as a map. A tile of many zooms in, and a tile of one opens that block's steps.

import { button, type Child, classes, h } from "../dom";
import { holds, type Region, sizeOf, tilesOf, wholeOf } from "../layout/grid";
import { clamp, itemAt } from "../lists";
import { on } from "../patch";
import type { Launch } from "../run/types";
import { coordinates, extent, linearIndex, rank, volume, warpSize } from "../trace/threads";
import { count, number } from "../words";
import type { RunContext } from "./view";

/** The regions that the learner has zoomed into, outermost first. */
const zooms = new WeakMap<Launch, Region[]>();

export function drawGrid({ stepper, redraw, showView }: RunContext, index: number, width: number): Child {
  const launch = itemAt(stepper.run.launches, index);
  const { grid, block } = launch;
  const path = zooms.get(launch) ?? [];
  const region = path.at(-1) ?? wholeOf(grid);
  const zoomTo = (regions: Region[]) => {
    zooms.set(launch, regions);
    redraw();
  };
  const span = ({ from, to }: Region, axis: number) => {
    const [first, last] = [itemAt(from, axis), itemAt(to, axis) - 1];
    return first === last ? `${first}` : `${first}–${last}`;
  };
  const nameOf = (tile: Region) =>
    grid
      .slice(0, rank(grid))
      .map((_, axis) => span(tile, axis))
      .join(", ");
  const labelOf = (tile: Region) =>
    sizeOf(region)[2] > 1
      ? `z ${span(tile, 2)}`
      : rank(grid) === 3
        ? `${span(tile, 0)}, ${span(tile, 1)}`
        : nameOf(tile);
  const fit = [16, 8, 4, 2].map((most) => tilesOf(region, most));
  const { columns, tiles } =
    fit.find(
      ({ columns, tiles }) => columns * (Math.max(...tiles.map((tile) => labelOf(tile).length)) * 7.2 + 14) <= width,
    ) ?? itemAt(fit, 3);

  const open = stepper.launch === index ? coordinates(stepper.block, grid) : undefined;
  const stop = Math.max(
    0,
    tiles.findIndex((tile) => open && holds(tile, open)),
  );
  const buttons = tiles.map((tile, i) => {
    const single = volume(sizeOf(tile)) === 1;
    const act = () => {
      if (!single) return zoomTo([...path, tile]);
      stepper.open(index, linearIndex(tile.from, grid));
      showView?.("Warps");
    };
    const attributes = {
      class: classes(!single && "many"),
      tabindex: i === stop ? 0 : -1,
      "data-key": `tile ${i}`,
      "aria-current": open !== undefined && holds(tile, open) && "true",
      title: single
        ? showView && `Step through block ${nameOf(tile)}`
        : `Zoom into these ${number(volume(sizeOf(tile)))} blocks`,
    };
    return button(attributes, act, h("span", { class: "unseen" }, single ? "Block " : "Blocks "), labelOf(tile));
  });
  const map = h(
    "div",
    { class: "tiles", role: "group", "aria-label": "Blocks", style: `--columns: ${columns}` },
    buttons,
  );
  on(map, "keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!move) return;
    event.preventDefault();
    const shown = [...(event.currentTarget as Element).querySelectorAll("button")];
    itemAt(shown, clamp(shown.indexOf(event.target as HTMLButtonElement) + move, 0, shown.length - 1)).focus();
  });
  const warps = count(Math.ceil(volume(block) / warpSize), "warp");
  return [
    h(
      "p",
      {},
      h("span", { class: "strong" }, extent(grid, "block")),
      `, each of ${extent(block, "thread")} in ${warps}`,
    ),
    map,
    h(
      "p",
      { class: "foot" },
      path.length > 0 && [
        button({ class: "link", "data-key": "zoom out" }, () => zoomTo(path.slice(0, -1)), "Zoom out"),
        ` These are blocks ${nameOf(region)}. `,
      ],
      tiles.length < volume(sizeOf(region))
        ? "Pick a range of blocks to zoom in."
        : showView && "Pick a block to step through it.",
    ),
  ];
}
