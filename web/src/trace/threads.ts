// Lanes, masks, and the coordinates of threads and blocks.

import type { Dim3 } from "../run/types";
import { count, number } from "../words";
import type { Mask, Values } from "./types";

export const warpSize = 32;

export const hasLane = (mask: Mask | undefined, lane: number): boolean => (((mask ?? 0) >>> lane) & 1) === 1;
export const threadOf = (warp: number, lane: number): number => warp * warpSize + lane;
export const warpOf = (thread: number): number => Math.floor(thread / warpSize);

export function lanesOf(mask: Mask | undefined): number[] {
  const lanes = [];
  for (let lane = 0; lane < warpSize; lane++) if (hasLane(mask, lane)) lanes.push(lane);
  return lanes;
}

export function laneCount(mask: Mask | undefined): number {
  let lanes = 0;
  for (let rest = mask ?? 0; rest !== 0; rest &= rest - 1) lanes++;
  return lanes;
}

/** The value for the nth lane of a mask. */
export const nthValue = (values: Values | undefined, n: number): string | undefined =>
  values?.[values.length === 1 ? 0 : n];

/** The value for a lane, if the mask has it. */
export function laneValue(mask: Mask, values: Values | undefined, lane: number): string | undefined {
  return hasLane(mask, lane) ? nthValue(values, lanesOf(mask).indexOf(lane)) : undefined;
}

export const volume = ([x, y, z]: Dim3): number => x * y * z;

/** How many dimensions a shape really uses. */
export const rank = ([, y, z]: Dim3): number => (z > 1 ? 3 : y > 1 ? 2 : 1);

export function coordinates(linear: number, [x, y]: Dim3): Dim3 {
  return [linear % x, Math.floor(linear / x) % y, Math.floor(linear / (x * y))];
}

export const linearIndex = ([x, y, z]: Dim3, shape: Dim3): number => (z * shape[1] + y) * shape[0] + x;

/** A block or thread as its index would be written: "7", or "3, 1". */
export const indexName = (linear: number, shape: Dim3): string =>
  coordinates(linear, shape).slice(0, rank(shape)).join(", ");

/** The same, where its comma would read as the sentence's: "7", or "(3, 1)". */
export const indexInSentence = (linear: number, shape: Dim3): string =>
  rank(shape) > 1 ? `(${indexName(linear, shape)})` : String(linear);

/** A shape in words: "1 block", or "16 × 16 threads". */
export function extent(shape: Dim3, noun: string): string {
  return rank(shape) === 1 ? count(shape[0], noun) : `${shape.slice(0, rank(shape)).map(number).join(" × ")} ${noun}s`;
}
