// The timeline in words: what the GPU spent, where each error went, and what there is to say of one activity.

import { type Child, h, icon } from "../dom";
import { sum } from "../lists";
import { about, bytes, percent, rate } from "../profile/figures";
import { chevrons, duration, type ErrorPath, isCall, lengthOf, type Schedule } from "../profile/schedule";
import type { Activity, ActivityKind, Timeline } from "../profile/types";
import { extent } from "../trace/threads";
import type { RunContext } from "../views/view";
import { count, plain, series } from "../words";
import { placeLink } from "./cards";

export const kindNames: Record<ActivityKind, string> = {
  call: "call",
  kernel: "kernel",
  upload: "copy to the device",
  download: "copy to the host",
  copy: "copy",
  fill: "fill",
  callback: "callback",
};

export function summarize({ totals, omitted, streams }: Timeline, { busy, overlaps }: Schedule): string {
  const groups: [string, string, ActivityKind[]][] = [
    ["kernel", "kernels", ["kernel"]],
    ["copy", "copies", ["upload", "download", "copy"]],
    ["fill", "fills", ["fill"]],
  ];
  const parts = groups.flatMap(([one, many, members]) => {
    const [n, ns] = (["count", "ns"] as const).map((field) => sum(members.map((kind) => totals[kind]?.[field] ?? 0)));
    return n ? [[`${about(ns ?? 0)} on ${count(n, one, many)}`]] : [];
  });
  if (parts.length === 0) return "The GPU finishes no kernel and no copy in this run.";
  const spent = `The GPU spends ${plain(series(parts))}.`;
  const where = omitted ? " in the part shown" : "";
  if (overlaps.length === 0)
    return streams.length > 1 ? `${spent} Nothing overlaps${where}, though it has ${streams.length} streams.` : spent;
  const overlap = lengthOf(overlaps);
  return `${spent} They overlap for ${about(overlap)}${where}, ${percent(overlap / lengthOf(busy))} of the time that it is busy.`;
}

export function describeError(context: RunContext, { arose, surfaced }: ErrorPath): HTMLElement {
  const at = (activity: Activity): Child => [
    activity.name === chevrons
      ? "the launch"
      : [isCall(activity) ? "" : "the kernel ", h("span", { class: "code" }, activity.name)],
    activity.line ? [" at ", placeLink(context, activity)] : "",
  ];
  const told = surfaced
    ? [", and surfaced later, in ", at(surfaced), "."]
    : ", and no call that the program made reported it.";
  return h(
    "p",
    { class: "error-story" },
    h("span", { class: "strong bad" }, icon("warning"), " ", arose.error),
    " arose in ",
    at(arose),
    surfaced === arose ? ", which returned it." : told,
  );
}

export function remarks({ stepper }: RunContext, activity: Activity): string[] {
  const launch = stepper.run.launches[activity.launch ?? -1];
  const speed =
    activity.bytes && duration(activity) > 0 ? ` at about ${rate(activity.bytes / duration(activity), "B")}` : "";
  return [
    launch && `${extent(launch.grid, "block")} of ${extent(launch.block, "thread")}`,
    activity.bytes && `${bytes(activity.bytes)}${speed}`,
    activity.pageable && "the host’s memory is pageable, which is slower than pinned",
    activity.count && `${count(activity.count, "call")} in a row`,
    activity.waits && "the host waits here for the GPU",
    activity.unfinished && "the run ended during it",
    activity.error &&
      `${isCall(activity) && activity.name !== chevrons ? "it returns" : "it fails with"} ${activity.error}`,
  ].filter((remark) => typeof remark === "string");
}
