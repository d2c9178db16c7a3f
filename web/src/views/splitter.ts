// The bar between the code and the visualizer, moved by dragging or by the arrow keys.

import { find } from "../dom";
import { clamp } from "../lists";

const keySteps: Record<string, number> = { ArrowUp: -40, ArrowDown: 40 };

export function setUpSplitter(workbench: HTMLElement): void {
  const [splitter, source] = [find(workbench, "#splitter"), find(workbench, "#source")];
  const percent = (pixels: number) => (100 * pixels) / workbench.clientHeight;
  const resize = (pixels: number) => workbench.style.setProperty("--code-height", `${clamp(percent(pixels), 10, 72)}%`);

  splitter.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  });
  splitter.addEventListener("pointermove", (event) => {
    if (splitter.hasPointerCapture(event.pointerId)) resize(event.clientY - source.getBoundingClientRect().top);
  });
  splitter.addEventListener("keydown", (event) => {
    const step = keySteps[event.key];
    if (!step) return;
    event.preventDefault();
    resize(source.clientHeight + step);
  });
  new ResizeObserver(() => splitter.setAttribute("aria-valuenow", percent(source.clientHeight).toFixed())).observe(
    source,
  );
}
