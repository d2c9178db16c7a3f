// A warp's request to global memory: its lanes wired to the sectors that travel, with the unused bytes hatched.

import { type Child, svg } from "../dom";
import { itemAt } from "../lists";
import { legalTouches, type Sector, sectorBytes, sectorsOf, usedBytes, widthOf } from "../profile/requests";
import { type Touch, touchName } from "../trace/memory";
import type { Trace } from "../trace/trace";
import type { Access } from "../trace/types";
import { code, count, number, plain, say } from "../words";
import type { Chart } from "./cards";
import { accessName, laneDots, laneDotX, lanesText, pieceNote, wireTo } from "./lanedots";
import { box, hatching, label, picture } from "./shapes";

const [top, bottom, height] = [62, 168, 188];
/** So few sectors lie flat, where each lane's own bytes can be seen. */
const mostFlat = 8;

export function sectorChart(trace: Trace, access: Access, width: number): Chart {
  const touches = legalTouches(trace, access);
  const sectors = sectorsOf(touches);
  const [used, moved] = [usedBytes(sectors, widthOf(access)), sectors.length * sectorBytes];
  const best = Math.ceil(used / sectorBytes);
  const done = access.op === "read" ? "fetched" : "sent";
  const space = { text: "Global memory", space: "global" as const, strong: true };
  const array = code(accessName(trace, access), "global");
  const does = access.op === "read" ? "fetch" : "write to";
  const lanes =
    touches.length === 1
      ? `1 lane ${access.op === "read" ? "fetches" : "writes to"}`
      : `${touches.length} lanes ${does}`;
  const title = say`${space}: ${lanes} ${count(sectors.length, "sector")} of ${array}`;
  const share =
    used === moved
      ? `All ${number(moved)} bytes ${done} are used.`
      : `Only ${number(used)} of the ${number(moved)} bytes ${done} are used.`;
  const remedy = best < sectors.length ? ` In one aligned run, they would fill ${count(best, "sector")}.` : "";
  const draw = sectors.length > mostFlat ? drawUpright : drawFlat;
  return {
    title,
    gist: [share + remedy],
    picture: () =>
      picture(
        plain(title),
        width,
        height,
        hatching("global"),
        svg("g", { class: "global" }, draw(sectors, access, width)),
        laneDots(touches, width),
      ),
    caption: `Each bar is one 32-byte sector.${spacing(sectors)}${pieceNote(access)}`,
    headings: ["Sector", "Starts at byte", "Bytes used", "Lanes", "First cell"],
    rows: () =>
      sectors.map(({ index, starts, touches }, n) => [
        String(n + 1),
        number(index * sectorBytes),
        `${starts.length * widthOf(access)} of ${sectorBytes}`,
        lanesText(touches),
        touchName(touches[0]),
      ]),
  };
}

function spacing(sectors: Sector[]): string {
  const [gap, another] = new Set(sectors.slice(1).map(({ index }, i) => index - itemAt(sectors, i).index));
  if (gap === undefined) return "";
  if (another !== undefined) return " They are not all neighbours.";
  return gap === 1 ? " They are neighbours." : ` They lie ${number(gap * sectorBytes)} bytes apart.`;
}

function endNames(sectors: Sector[], left: number, right: number, y: number): Child {
  const all = sectors.flatMap(({ touches }) => touches).sort((a, b) => a.offset - b.offset);
  const [first, last] = [touchName(itemAt(all, 0)), touchName(itemAt(all, all.length - 1))];
  return [label(left, y, [code(first, "global")]), first !== last && label(right, y, [code(last, "global")], "end")];
}

/** Bytes run from left to right. */
function drawFlat(sectors: Sector[], access: Access, width: number): Child {
  const pitch = Math.min(width / sectors.length, 200);
  const left = (width - pitch * sectors.length) / 2;
  const [y, tall, byte] = [bottom - 56, 40, (pitch - 6) / sectorBytes];
  const size = widthOf(access);
  return [
    sectors.map(({ starts, touches }, n) => {
      const x = left + n * pitch + 3;
      const middle = ({ offset }: Touch) => x + ((offset % sectorBytes) + size / 2) * byte;
      return [
        box("sector", x, y, pitch - 6, tall, 3),
        starts.map((start) => box("used", x + start * byte + 0.5, y, Math.max(1, size * byte - 1), tall, 1)),
        touches.map((touch) => wireTo(access, laneDotX(touch.lane, width), middle(touch), y)),
        pitch > 56 &&
          label(
            x + pitch / 2 - 3,
            y + tall + 14,
            `${pitch > 96 ? count(starts.length * size, "byte") : starts.length * size} used`,
            "middle",
          ),
      ];
    }),
    endNames(sectors, left + 3, width - left - 3, height - 4),
  ];
}

/** Bytes run from top to bottom. */
function drawUpright(sectors: Sector[], access: Access, width: number): Child {
  const room = width - (width > 400 ? 96 : 0);
  const [pitch, byte, size] = [room / sectors.length, (bottom - top) / sectorBytes, widthOf(access)];
  const last = itemAt(sectors, sectors.length - 1);
  const usedAt = top + (itemAt(last.starts, 0) + size / 2) * byte + 4;
  const wasted = last.starts.length * size < sectorBytes;
  return [
    sectors.map(({ starts, touches }, n) => [
      box("sector", n * pitch + 1, top, pitch - 2.5, bottom - top, 2),
      starts.map((start) =>
        box("used", n * pitch + 1, top + start * byte, pitch - 2.5, Math.max(1, size * byte - 0.5)),
      ),
      touches.map(({ lane }) => wireTo(access, laneDotX(lane, width), (n + 0.5) * pitch, top)),
    ]),
    room < width && [
      label(
        room + 6,
        usedAt,
        sectors.every(({ starts }) => starts.length === last.starts.length)
          ? `${count(last.starts.length * size, "byte")} used`
          : "used",
        "start",
        "global strong",
      ),
      wasted &&
        [access.op === "read" ? "fetched, but" : "sent, but", "not used"].map((text, i) =>
          label(room + 6, (usedAt < (top + bottom) / 2 ? bottom - 34 : top + 18) + 15 * i, text),
        ),
    ],
    endNames(sectors, 0, room, height - 4),
  ];
}
