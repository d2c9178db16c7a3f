// The contents page's controls: where to carry on, and progress as a file.

import { markPassed, showProgress } from "../bar";
import { find, onClick, setText } from "../dom";
import { download, pickFiles, readText } from "../program/bytes";
import { Drafts } from "../program/drafts";
import { unpack } from "../program/files";
import { recall, recallAll } from "../storage";
import { count } from "../words";

/** What Export saves. `code` has the draft of each lesson that has been edited. */
interface Saved {
  warpglass: "progress";
  version: 1;
  passed: string[];
  code: Record<string, string>;
}

const mostBytes = 8 << 20;

export function setUpContents(): void {
  if (!document.querySelector("#resume")) return;
  const say = (text: string) => setText(find(document, "#progress-notice"), text);
  onClick(document, "#export-progress", () => {
    const saved: Saved = {
      warpglass: "progress",
      version: 1,
      passed: Object.keys(recallAll("passed/")).sort(),
      code: recallAll("draft/lessons/"),
    };
    download("warpglass-progress.json", JSON.stringify(saved, null, 2));
    say(`Saved ${describe(saved)} as warpglass-progress.json.`);
  });
  onClick(document, "#import-progress", () =>
    pickFiles(async ([file]) => {
      if (file) say(await bringIn(file));
      showProgress();
      offerNext();
    }),
  );
  offerNext();
}

const describe = ({ passed, code }: Saved) =>
  `${count(passed.length, "passed lesson")} and your code for ${Object.keys(code).length}`;

/** Adds a file's progress to what the browser has, and says what came of it. Nothing is lost. */
async function bringIn(file: File): Promise<string> {
  const saved = file.size <= mostBytes ? parse(await readText(file).catch(() => "")) : undefined;
  if (!saved) return `Nothing has changed: ${file.name} is not a file that Export saved.`;
  let [stored, setAside] = [saved.passed.map(markPassed).every(Boolean), false];
  for (const [lesson, text] of Object.entries(saved.code)) {
    const drafts = new Drafts(`lessons/${lesson}`, [""]);
    setAside ||= drafts.text !== "" && drafts.text !== text;
    drafts.replace(text);
    stored &&= drafts.saved;
  }
  if (!stored) return "This browser would not store all of it: its storage is blocked or full.";
  const kept = " Where you had other code, “Restore my version” in the lesson brings it back.";
  return `Brought in ${describe(saved)}.${setAside ? kept : ""}`;
}

function parse(text: string): Saved | undefined {
  const isName = (name: unknown) => typeof name === "string" && /^[a-z0-9-]{1,200}$/.test(name);
  const isDraft = (draft: string) =>
    unpack(draft).length > 0 &&
    unpack(draft).every((file) => typeof file.name === "string" && typeof file.text === "string");
  // Whatever has the wrong shape throws on the way.
  try {
    const saved: Saved = JSON.parse(text);
    const isOurs = saved.warpglass === "progress" && saved.version === 1 && saved.passed.every(isName);
    return isOurs && Object.entries(saved.code).every(([name, draft]) => isName(name) && isDraft(draft))
      ? saved
      : undefined;
  } catch {
    return undefined;
  }
}

/** Links to the lesson after the last that was passed, or else to the first that was left out. */
function offerNext(): void {
  const links = [...document.querySelectorAll<HTMLAnchorElement>("a[data-lesson]")];
  const isPassed = (link: HTMLElement) => recall(`passed/${link.dataset.lesson}`) !== undefined;
  const last = links.findLastIndex(isPassed);
  const next = links[last + 1] ?? links.find((link) => !isPassed(link));
  const resume = find<HTMLAnchorElement>(document, "#resume");
  resume.hidden = last < 0 || !next;
  if (!next) return;
  resume.href = next.href;
  resume.replaceChildren(`Carry on: ${find(next, "strong").textContent}`);
}
