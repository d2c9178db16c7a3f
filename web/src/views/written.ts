// The files that a run wrote, to look at or to download.

import { button, fill, find, h, icon, onClick, openDialog, setText, whenChanged } from "../dom";
import { range } from "../lists";
import { Gallery } from "../pictures/gallery";
import { download, fromBase64 } from "../program/bytes";
import type { WrittenFile } from "../run/types";
import { size } from "../words";

/** How much of a file is shown. */
const most = { text: 96 << 10, binary: 4 << 10 };
const bytesPerRow = 16;

export class Written {
  private readonly section: HTMLElement;
  private readonly dialog: HTMLDialogElement;
  private readonly gallery = new Gallery();
  private viewed?: WrittenFile;
  private readonly ifChanged = whenChanged();

  constructor(root: HTMLElement) {
    this.section = find(root, "#written");
    this.dialog = find(root, "#viewer");
    this.section.before(this.gallery.element);
    this.dialog.after(this.gallery.dialog);
    onClick(this.dialog, "#download-viewed", () => this.viewed && save(this.viewed));
  }

  paint(files: WrittenFile[]): void {
    this.ifChanged([files], () => {
      const others = this.gallery.show(files);
      this.section.hidden = others.length === 0;
      fill(find(this.section, "ul"), others.map(this.drawFile, this));
    });
  }

  private drawFile(file: WrittenFile): HTMLElement {
    const { name, data } = file;
    const measure = h("span", { class: "muted" }, size(file.size), data === null && ", too large to give back");
    if (data === null) return h("li", {}, h("span", { class: "code" }, name), measure);
    return h(
      "li",
      {},
      button({ class: "link code", "aria-label": `View ${name}` }, () => this.view(file), name),
      measure,
      button(
        { class: "quiet", "aria-label": `Download ${name}`, title: "Download" },
        () => save(file),
        icon("download"),
      ),
    );
  }

  private view(file: WrittenFile): void {
    this.viewed = file;
    const head = fromBase64(file.data?.slice(0, (most.text / 3) * 4) ?? "");
    const text = new TextDecoder().decode(head, { stream: true });
    const isText = !/[^\P{Cc}\t\r\n]|\ufffd/u.test(text);
    const shown = isText ? most.text : most.binary;
    const part = file.size > shown ? `The first ${size(shown)} of ${size(file.size)}` : size(file.size);
    setText(find(this.dialog, "h2"), file.name);
    setText(find(this.dialog, "p"), isText ? part : `${part}, in hexadecimal`);
    setText(find(this.dialog, "pre"), isText ? text : hexDump(head.subarray(0, shown)));
    openDialog(this.dialog);
    find(this.dialog, "pre").scrollTo(0, 0);
  }
}

const save = ({ name, data }: WrittenFile) => download(name, fromBase64(data ?? ""));

function hexDump(bytes: Uint8Array): string {
  const hex = (n: number, digits: number) => n.toString(16).padStart(digits, "0");
  const rows = range(Math.ceil(bytes.length / bytesPerRow)).map((row) => {
    const some = [...bytes.subarray(row * bytesPerRow, (row + 1) * bytesPerRow)];
    const digits = some.map((byte) => hex(byte, 2)).join(" ");
    const letters = String.fromCharCode(...some).replace(/[^ -~]/g, ".");
    return `${hex(row * bytesPerRow, 4)}  ${digits.padEnd(3 * bytesPerRow)} ${letters}`;
  });
  return rows.join("\n");
}
