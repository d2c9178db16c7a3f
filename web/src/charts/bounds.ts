// What a kernel waits for: how long each part of the GPU would take alone.

import { classes } from "../dom";
import { about } from "../profile/figures";
import type { LaunchProfile, Profile } from "../profile/types";
import { capital } from "../words";
import type { Chart } from "./cards";
import { box, label, picture } from "./shapes";

const [rowHeight, names, figures] = [22, 124, 92];
const mostDrawn = 8;

export function boundsChart({ resources }: Profile, { estimate }: LaunchProfile, width: number): Chart {
  const parts = estimate.parts ?? [];
  const nameOf = (resource: string) => capital(resources[resource] ?? resource);
  const most = Math.max(1, ...parts.map(({ ns }) => ns));
  const drawn = parts.slice(0, mostDrawn);
  const title = `What it waits for: ${resources[estimate.bound] ?? estimate.bound}`;
  return {
    title: [title],
    gist: [
      estimate.bound === "launch"
        ? "There is so little work that starting the kernel takes longer than any of it."
        : "These work side by side, so only shortening the longest makes the kernel much faster.",
    ],
    picture: () =>
      picture(
        title,
        width,
        drawn.length * rowHeight + 8,
        drawn.map(({ resource, ns }, i) => {
          const [y, length, bound] = [
            6 + i * rowHeight,
            Math.max(2, ((width - names - figures) * ns) / most),
            resource === estimate.bound,
          ];
          return [
            label(0, y + 12, nameOf(resource), "start", classes(bound && "ink strong")),
            box(classes("estimate", bound && "bound"), names, y + 2, length, 12, 2),
            label(names + length + 6, y + 12, about(ns), "start", classes(bound && "ink strong")),
          ];
        }),
      ),
    caption: "Each bar is how long that part would take alone. The launch cost is added to the rest.",
    headings: ["Part", "Alone, it would take"],
    rows: () => parts.map(({ resource, ns }) => [nameOf(resource), about(ns)]),
  };
}
