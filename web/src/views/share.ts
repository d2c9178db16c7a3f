// The dialog that gives a link to the program and the picture, and the program for a real GPU.

import { copyText, find, onClick, setText } from "../dom";
import { download } from "../program/bytes";
import { type Shared, toFragment } from "../program/link";
import { bundle, nvccLine } from "../program/nvcc";
import type { Program } from "../run/types";
import { number } from "../words";

/** Some mail and chat programs cut longer links. */
const mostSafe = 8000;

/** `take` gives what there is to share, unless the input has a mistake. */
export function setUpSharing(root: HTMLElement, take: () => { shared: Shared; program: Program } | undefined): void {
  const dialog = find<HTMLDialogElement>(root, "#sharing");
  const link = find<HTMLInputElement>(dialog, "#link");
  const { lesson } = root.dataset;
  const page = new URL(
    `${document.documentElement.dataset.root}${lesson ? `lessons/${lesson}` : "play"}`,
    location.href,
  );
  let program: Program | undefined;

  onClick(root, "#share", async () => {
    const taken = take();
    if (!taken) return;
    program = taken.program;
    link.value = page.href + (await toFragment(taken.shared));
    const holds = taken.shared.picture ? "and opens on the picture that you see now" : "and runs it when it is opened";
    const long =
      link.value.length > mostSafe
        ? ` At ${number(link.value.length)} characters, it is too long for some mail and chat programs.`
        : "";
    setText(
      find(dialog, "#link-hint"),
      `The link holds the program and its input, ${holds}. Nothing is stored on the server.${long}`,
    );
    setText(find(dialog, "#nvcc"), nvccLine(program));
    setText(find(dialog, "#copied"), "");
    dialog.showModal();
    link.select();
  });
  onClick(dialog, "#copy-link", async () => {
    link.select();
    const copied = await copyText(link.value);
    setText(find(dialog, "#copied"), copied ? "Copied." : "The link is selected: press Ctrl+C or ⌘C.");
  });
  onClick(dialog, "#download-program", () => {
    const file = program && bundle(program);
    if (file) download(file.name, file.content);
  });
}
