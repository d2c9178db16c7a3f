// A course's page as a member of a class has it: the visitor's, and what the class adds.

import { setUpSubmit } from "../assign/panel";
import { showTheme } from "../bar";
import { bringAlong } from "../member/bring";
import { setUpHints } from "../member/hints";
import { Kept } from "../member/kept";
import { Notices } from "../member/notices";
import { Saving } from "../member/saving";
import { offerShortLinks } from "../member/short";
import { useStore } from "../storage";
import type { Workbench } from "../workbench/workbench";

const workbench = document.querySelector<Workbench>("wg-workbench") ?? undefined;
const [kept, notices] = [new Kept(namesOnPage()), new Notices()];
useStore(kept);
// The page is painted while the work loads.
showTheme();
bringAlong(kept, await kept.load(), notices);
await import("./app");

new Saving(kept, notices, workbench?.project);
setUpHints(workbench?.dataset.lesson);
if (workbench) addToWorkbench(workbench);

function addToWorkbench(workbench: Workbench): void {
  if (workbench.dataset.lesson && document.querySelector("#task"))
    void setUpSubmit(workbench.dataset.lesson, () => workbench.project.files);
  offerShortLinks(workbench);
}

/** What starts the names of the work that this page reads. The contents can export all drafts. */
function namesOnPage(): string[] {
  const draft = workbench ? (workbench.dataset.draft ?? "play") : document.querySelector("#resume") && "lessons/";
  if (!draft) return [];
  return [`draft/${draft}`, `shelf/${draft}`, ...(draft === "play" ? ["programs", "input"] : [])];
}
