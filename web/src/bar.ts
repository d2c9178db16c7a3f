// The top bar: the theme switch, the marks of lessons passed and the menus.

import { recall, remember } from "./storage";

export function showTheme(): void {
  const chosen = recall("theme");
  if (chosen) document.documentElement.dataset.theme = chosen;
}

export function setUpTheme(): void {
  const root = document.documentElement;
  showTheme();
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

/** Says whether the browser has stored it. */
export const markPassed = (lesson: string): boolean => remember(`passed/${lesson}`, "yes");

export function showProgress(): void {
  for (const mark of document.querySelectorAll<HTMLElement>("[data-progress]")) {
    mark.classList.toggle("passed", recall(`passed/${mark.dataset.progress}`) !== undefined);
  }
  for (const tally of document.querySelectorAll<HTMLElement>("[data-tally]")) {
    tally.textContent = String(document.querySelectorAll(`${tally.dataset.tally} .passed`).length);
  }
}

/** Closes a menu on Escape or a choice, or when the focus or a click goes elsewhere. */
export function setUpMenu(menu: HTMLDetailsElement): void {
  const close = () => {
    menu.open = false;
    menu.querySelector("summary")?.focus();
  };
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, (event) => {
      if (!event.composedPath().includes(menu)) menu.open = false;
    });
  }
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  // Captured, so that the choice can move the focus on from here.
  menu.addEventListener("click", ({ target }) => (target as Element).closest("button") && close(), { capture: true });
}
