// What every page has: the theme switch, the marks of lessons passed and the menu.

import { recall, remember } from "./storage";

export function setUpTheme(): void {
  const root = document.documentElement;
  const chosen = recall("theme");
  if (chosen) root.dataset.theme = chosen;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const toggle = document.querySelector("#theme");
  const show = () => toggle?.setAttribute("aria-pressed", String(isDark()));
  toggle?.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    remember("theme", root.dataset.theme);
    show();
  });
  system.addEventListener("change", show);
  show();
}

export function markPassed(lesson: string): void {
  remember(`passed/${lesson}`, "yes");
  showProgress();
}

export function showProgress(): void {
  for (const mark of document.querySelectorAll<HTMLElement>("[data-progress]")) {
    mark.classList.toggle("passed", recall(`passed/${mark.dataset.progress}`) !== undefined);
  }
  const tally = document.querySelector("#lessons-done");
  if (tally) tally.textContent = String(document.querySelectorAll(".progress .passed").length);
}

/** Closes the menu of lessons on Escape, or when the focus or a click goes elsewhere. */
export function setUpMenu(): void {
  const menu = document.querySelector<HTMLDetailsElement>(".menu");
  if (!menu) return;
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, (event) => {
      if (!event.composedPath().includes(menu)) menu.open = false;
    });
  }
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}
