// Reset and Restore my version, and the word that edits are not being stored.

import { find, onClick, setText } from "../dom";
import type { Project } from "../program/project";

export class Versions {
  constructor(
    private readonly root: HTMLElement,
    private readonly project: Project,
  ) {
    onClick(root, "#reset", () => project.reset());
    onClick(root, "#restore", () => {
      project.restore();
      if (!project.drafts.restorable) find(root, "#reset").focus();
    });
  }

  paint(): void {
    const { restorable, saved } = this.project.drafts;
    find(this.root, "#restore").hidden = !restorable;
    const unsaved = "This browser will not store your edits, so copy them before you leave or reload.";
    setText(find(this.root, "#editor-notice"), saved ? "" : unsaved);
  }
}
