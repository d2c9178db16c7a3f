// Lets the pointer, or the arrow keys, choose one of the threads in a picture.

import { h, setAttribute } from "../dom";
import { clamp } from "../lists";
import { on } from "../patch";

interface Picking {
  style: string;
  /** The threads go from 0 to `last`, and the picture gives each one's index in this `data-` attribute. */
  index: "lane" | "thread";
  last: number;
  pointed: number;
  /** The pointed thread's number in its block. */
  thread: number;
  point(index: number): void;
}

/** A part of the picture that has `data-tip` shows that under the pointer. */
export function threadPicker({ style, index, last, pointed, thread, point }: Picking, picture: Element): HTMLElement {
  const picker = h(
    "div",
    {
      class: style,
      "data-key": style,
      tabindex: 0,
      role: "slider",
      "aria-label": "Thread",
      "aria-valuemin": 0,
      "aria-valuemax": last,
      "aria-valuenow": pointed,
      "aria-valuetext": `Thread ${thread}`,
    },
    picture,
  );
  const dataAt = ({ target }: Event, name: string) =>
    (target as Element).closest<SVGElement>(`[data-${name}]`)?.dataset[name];
  const pointAt = (event: Event) => {
    const under = dataAt(event, index);
    if (under) point(Number(under));
  };
  on(picker, "click", pointAt);
  on(picker, "pointermove", (event) => {
    // A finger that moves is scrolling the picture.
    if (event.pointerType !== "mouse") return;
    const tip = dataAt(event, "tip");
    pointAt(event);
    setAttribute(event.currentTarget as Element, "title", tip);
  });
  on(picker, "keydown", (event) => {
    const to = { ArrowLeft: pointed - 1, ArrowRight: pointed + 1, Home: 0, End: last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    point(clamp(to, 0, last));
  });
  return picker;
}
