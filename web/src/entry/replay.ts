// A learner's run, opened by the class's staff. The workbench is a copy that keeps nothing.

import { sendHint } from "../board/hint";
import { find, setText } from "../dom";
import { isWork } from "../member/kept";
import type { Criterion } from "../run/types";
import { useStore } from "../storage";
import type { Workbench } from "../workbench/workbench";

const values = new Map<string, string>();
useStore({
  holds: isWork,
  values,
  set: (key, value) => (value === undefined ? values.delete(key) : values.set(key, value)),
});
await import("./app");

const workbench = find<Workbench>(document, "wg-workbench");
const { seed, failure }: { seed: number; failure: Criterion | null } = JSON.parse(workbench.dataset.replay ?? "");
if (failure?.run) workbench.openFailure(failure);
else workbench.run(seed);

// The board's address has its filters.
const toBoard = find<HTMLAnchorElement>(document, "#to-board");
if (document.referrer.split("?")[0] === toBoard.href) toBoard.href = document.referrer;

const form = document.querySelector<HTMLFormElement>("#hint-form");
form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { lesson = "", learner = "" } = form.dataset;
  const { sent, said } = await sendHint(find(form, "textarea"), lesson, [learner]);
  const status = find(form, "[role=status]");
  status.className = sent ? "ok" : "bad";
  setText(status, said);
});
