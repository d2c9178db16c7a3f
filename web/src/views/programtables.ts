// The Program view as tables: the host's variables, the arrays, and what each thread of a block uses.

import { dataTable } from "../charts/cards";
import { type Child, h } from "../dom";
import { range } from "../lists";
import { usesOf } from "../story/block";
import { cellIn, type Held, headOf } from "../story/state";
import type { Tour } from "../story/tour";
import { indexName, volume } from "../trace/threads";
import { number } from "../words";
import { pointersTo, sideOf } from "./buffers";

export function drawProgramTables({ state, trace, launch }: Tour): Child {
  const cells = (buffer: Held) =>
    range(Math.min(headOf(buffer), 32))
      .map((cell) => cellIn(buffer, cell) || "unwritten")
      .join(", ") + (buffer.count > 32 ? ", …" : "");
  const used = (thread: number, reads: boolean) =>
    (trace ? usesOf(trace) : [])
      .filter((use) => use.thread === thread && (use.op === "read") === reads)
      .slice(0, 16)
      .map(
        ({ id, cell, faulty }) =>
          `${state.buffers.find((buffer) => buffer.id === id)?.name ?? "other"}[${cell}]${faulty ? " (illegal)" : ""}`,
      )
      .join(", ");
  return h(
    "section",
    { class: "chart" },
    dataTable(
      "The host’s variables",
      ["Variable", "Value"],
      state.variables.map(({ name, value }) => [name, value || "unset"]),
    ),
    dataTable(
      "Arrays",
      ["Array", "Memory", "Size", "Pointers to it", "Cells"],
      state.buffers.map((buffer) => [
        buffer.name,
        sideOf(buffer),
        `${number(buffer.count)} × ${buffer.element}`,
        pointersTo(state, buffer),
        buffer.freed ? "freed" : cells(buffer),
      ]),
    ),
    trace &&
      launch &&
      dataTable(
        "The block’s threads",
        ["Thread", "Reads", "Writes"],
        range(volume(launch.block)).map((thread) => [
          indexName(thread, launch.block),
          used(thread, true),
          used(thread, false),
        ]),
      ),
  );
}
