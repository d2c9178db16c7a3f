// The switch between the rich editor and the plain one.

import { find } from "../dom";
import { recall, remember } from "../storage";
import type { MakeEditor } from "./editor";
import { makePlainEditor } from "./plain";

/** `chosen` hears of the first form once it has loaded, and of each change. */
export function setUpForm(root: HTMLElement, chosen: (make: MakeEditor) => void): void {
  const url = find(root, "#editor").dataset.rich;
  const toggle = find<HTMLInputElement>(root, "#plain");
  const choose = async () => {
    const rich = url && !toggle.checked ? await importRich(url) : undefined;
    toggle.checked = !rich;
    chosen(rich ?? makePlainEditor);
  };
  toggle.checked = recall("editor") === "plain";
  toggle.addEventListener("change", () => {
    remember("editor", toggle.checked ? "plain" : undefined);
    void choose();
  });
  find(root, ".switch").hidden = !url;
  void choose();
}

/** The rich editor, unless it cannot be fetched. */
async function importRich(url: string): Promise<MakeEditor | undefined> {
  try {
    return (await import(new URL(url, location.href).href)).makeRichEditor;
  } catch {
    return undefined;
  }
}
