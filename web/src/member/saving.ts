// Says whether a member's work is saved, and keeps the open program in step with their other tabs and devices.

import { showProgress } from "../bar";
import { button, h, setText } from "../dom";
import { unpack } from "../program/files";
import type { Project } from "../program/project";
import { siteUrl } from "../site";
import type { Refusal } from "./ask";
import { compare } from "./compare";
import type { Kept } from "./kept";
import type { Notices } from "./notices";
import type { Value } from "./outbox";

export class Saving {
  private readonly state = h("span", { id: "saved", class: "saved" });
  private readonly draft: string;

  constructor(
    private readonly kept: Kept,
    private readonly notices: Notices,
    private readonly project?: Project,
  ) {
    this.draft = `draft/${project?.name}`;
    document.querySelector("wg-workbench #summary")?.before(this.state);
    kept.changed = () => this.paint();
    kept.arriving = (name, value) => {
      if (name === this.draft) this.follow(value);
      // The fields of the input are filled only once, so an edit there must meet the other as a conflict.
      return name === this.draft || !this.isOpen(name);
    };
    addEventListener("focus", () => void this.catchUp());
    addEventListener("pageshow", ({ persisted }) => persisted && void this.catchUp());
    setInterval(() => kept.unread?.isOutage && void this.catchUp(), 5000);
    this.paint();
    void kept.save();
  }

  private async catchUp(): Promise<void> {
    await this.kept.load();
    showProgress();
  }

  /** Shows a later version of the program. Where that is only an edit, the earlier is not worth setting aside. */
  private follow(value: Value): void {
    const { project } = this;
    if (!project || value === (this.kept.values.get(this.draft) ?? null)) return;
    const files = unpack(value ?? "");
    const tabs = project.tabs.filter(({ locked }) => !locked);
    if (value === null) project.reset();
    else if (tabs.length !== files.length || tabs.some(({ name }, i) => name !== files[i]?.name))
      project.replace(files);
    else for (const [i, tab] of tabs.entries()) project.edit(tab, files[i]?.text ?? "");
  }

  private paint(): void {
    const { kept, notices, state } = this;
    const [refusal] = kept.refusals.values();
    const isStuck = refusal !== undefined || [...kept.conflicts.keys()].some((name) => this.isOpen(name));
    setText(state, isStuck ? "Not saved" : kept.isSaving ? "Saving…" : kept.unread ? "" : "Saved");
    state.classList.toggle("bad", isStuck);

    if (refusal) notices.show("unsaved", "problem", this.explain(refusal), ...this.remedies(refusal));
    // Work that was read once is still here, so only a first failure is news.
    else if (kept.unread && !kept.hasLoaded)
      notices.show("unsaved", "problem", "Your saved work has not loaded yet. Trying again.");
    else notices.clear("unsaved");

    const names = [...kept.conflicts.keys()];
    const name = names.find((each) => this.isOpen(each)) ?? names[0];
    if (name === undefined) notices.clear("conflict");
    else if (this.isOpen(name)) this.offerChoice(name);
    else {
      const link = h("a", { class: "button", href: siteUrl(pageOf(name)).href }, "Open it");
      notices.show(
        "conflict",
        "problem",
        "An edit to another program is not saved: it was changed elsewhere too.",
        link,
      );
    }
  }

  private explain(refusal: Refusal): string {
    const why = refusal.isShutOut
      ? "You are no longer signed in to this class."
      : refusal.status === 503
        ? "The server cannot store anything just now."
        : refusal.message;
    const where = this.kept.isInPeril
      ? "Your text is only in this page, so keep it open or copy it."
      : "Your text is safe in this browser.";
    return `Not saved. ${why} ${where}${refusal.isOutage ? " Trying again." : ""}`;
  }

  private remedies(refusal: Refusal): HTMLElement[] {
    return refusal.isOutage || refusal.isShutOut ? [button({}, () => void this.kept.save(), "Try now")] : [];
  }

  private isOpen(name: string): boolean {
    return name === this.draft || name.replace(/^input(-files)?/, "draft/play") === this.draft;
  }

  private offerChoice(name: string): void {
    const isDraft = name === this.draft;
    const choices = () => [
      button({}, () => this.choose(name, true), "Keep this version"),
      button({}, () => this.choose(name, false), "Use the other version"),
    ];
    const differences = () =>
      compare(
        this.project?.drafts.text ?? "",
        this.kept.conflicts.get(name)?.value ?? this.project?.given[0] ?? "",
        choices(),
      );
    this.notices.show(
      "conflict",
      "problem",
      isDraft
        ? "Not saved: this program was also changed in another tab or on another device. Whichever you choose, “Restore my version” keeps the other."
        : "Not saved: this program’s input was also changed in another tab or on another device.",
      ...(isDraft ? [button({}, differences, "Compare")] : []),
      ...choices(),
    );
  }

  private choose(name: string, isMine: boolean): void {
    const { kept, project } = this;
    const mine = kept.values.get(name);
    const theirs = kept.giveWay(name);
    if (name === this.draft && project) {
      // The project sets aside both what it had and what it finds stored.
      project.replace(unpack(isMine ? project.drafts.text : (theirs ?? project.given[0])));
    } else if (isMine) kept.set(name, mine);
    else location.reload();
    void kept.save();
  }
}

/** The page that has a draft or an input. */
function pageOf(name: string): string {
  const path = name.replace(/^input(-files)?/, "draft/play").replace("draft/", "");
  return path.replace(/^play\/?/, "play?program=");
}
