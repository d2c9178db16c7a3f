// Drives the page by its accessible names, and fails any test in which the page throws, breaks its
// content policy, is refused the focus or asks another host for something.

import { readdirSync, readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type FrameLocator, type Page, type WebSocketRoute } from "@playwright/test";

export class Workbench {
  constructor(
    readonly page: Page,
    private readonly root: Page | FrameLocator = page,
  ) {}

  button = (name: string) => this.root.getByRole("button", { name, exact: true });
  labelled = (name: string) => this.root.getByLabel(name, { exact: true });
  find = (selector: string) => this.root.locator(selector);

  tab = (name: string | RegExp) => this.labelled("Files").getByRole("tab", { name });

  get code() {
    return this.root.getByRole("textbox", { name: "Code" });
  }
  get output() {
    return this.labelled("Output");
  }
  get narration() {
    return this.labelled("Current step");
  }
  get summary() {
    return this.find("#summary");
  }

  /** The code in the rich editor, without the notes that a compile puts after its lines a moment later. */
  written = () =>
    this.code.evaluate((editor) => {
      const copy = editor.cloneNode(true) as Element;
      for (const note of copy.querySelectorAll(".notes")) note.remove();
      return [...copy.children].map((line) => line.textContent).join("\n");
    });

  /** The text of the line that is marked as the current step's. */
  currentLine = () =>
    this.find("#editor").evaluate((editor) => {
      const top =
        editor.querySelector(".row.is-current, .step-band:not([hidden])")?.getBoundingClientRect().top ?? Number.NaN;
      const lines = [...editor.querySelectorAll(".row, .cm-line")];
      return lines.find((line) => Math.abs(line.getBoundingClientRect().top - top) < 1)?.textContent ?? "";
    });

  async write(text: string): Promise<void> {
    await this.code.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.code.evaluate((editor, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      const unhandled = editor.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
      );
      if (unhandled) document.execCommand("insertText", false, pasted);
    }, text);
  }

  /** The dialog opens only once the link has been compressed. */
  async share(): Promise<string> {
    await this.press("Share");
    await expect(this.labelled("Link")).toBeVisible();
    return this.labelled("Link").inputValue();
  }

  /** Presses a button and waits until the server has answered in full. */
  async press(name: string): Promise<void> {
    await this.button(name).click();
    await this.settled();
  }

  async settled(): Promise<void> {
    await expect(this.button("Stop")).toBeDisabled();
  }

  /** Runs a program in the playground. */
  async play(text: string): Promise<void> {
    await this.page.goto("/play");
    await this.write(text);
    await this.press("Run");
  }

  /** Steps forward to the next step that is narrated so. */
  async stepTo(narrated: RegExp): Promise<void> {
    for (let steps = 0; steps < 60; steps++) {
      await this.button("Step forward").dispatchEvent("click");
      if (narrated.test(await this.narration.innerText())) return;
    }
    throw new Error(`no step is narrated as ${narrated}`);
  }

  async show(view: string): Promise<void> {
    await this.root.getByRole("tab", { name: view }).click();
  }

  /** How many wires of a style are drawn. Those that look alike share a path, with a move for each. */
  wires(style: string): Promise<number> {
    return this.find(`.wire.${style} > :first-child`).evaluateAll(
      (paths) => paths.flatMap((path) => path.getAttribute("d")?.match(/M/g) ?? []).length,
    );
  }

  /** A thread's row of the Table view. */
  async row(thread: number): Promise<string> {
    await this.show("Table");
    const heading = this.root.getByRole("rowheader", { name: String(thread), exact: true });
    return (await heading.locator("..").innerText()).replace(/\s+/g, " ");
  }
}

export function watchForFaults(page: Page, faults: string[]): void {
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on(
    "console",
    (message) => /Content Security Policy|Blocked autofocusing/.test(message.text()) && faults.push(message.text()),
  );
  page.on(
    "request",
    (request) => /^https?:\/\/(?!127\.0\.0\.1|localhost)/.test(request.url()) && faults.push(request.url()),
  );
}

export const test = base.extend<{ bench: Workbench }, { firstTab: Page }>({
  // A new window costs Chromium more than most tests do, so tests are tabs of one, with its storage cleared between them.
  firstTab: [
    async ({ browser }, use, { project }) => {
      const context = await browser.newContext({ baseURL: project.use.baseURL, viewport: project.use.viewport });
      const tab = await context.newPage();
      await tab.goto("/healthz");
      await use(tab);
      await context.close();
    },
    { scope: "worker" },
  ],
  context: async ({ firstTab }, use) => {
    await use(firstTab.context());
    for (const tab of firstTab.context().pages().slice(1)) await tab.close();
    await firstTab.evaluate(() => localStorage.clear());
  },
  bench: async ({ page }, use) => {
    const faults: string[] = [];
    watchForFaults(page, faults);
    await use(new Workbench(page));
    expect(faults).toEqual([]);
  },
});

export const lessons = ["hello-world", "vector-add", "reduction"];

export const corpus = (name: string): string =>
  readFileSync(new URL(`../../../sim/testdata/corpus/${name}`, import.meta.url), "utf8");

export function reductionSolution(): string {
  const course = new URL("../../../lessons/course/", import.meta.url);
  const folder = readdirSync(course, { recursive: true }).find((name) => /(^|\/)\d+-reduction$/.test(String(name)));
  return readFileSync(new URL(`${folder}/solution.cu`, course), "utf8");
}

/** A program that launches `k` once, on an array `a` of 64 zeros. */
export const launch = (kernel: string, shape = "1, 32"): string => `#include <stdio.h>
${kernel}
int main() {
  int *a;
  cudaMalloc(&a, 64 * sizeof(int));
  cudaMemset(a, 0, 64 * sizeof(int));
  k<<<${shape}>>>(a);
  cudaDeviceSynchronize();
  cudaFree(a);
}
`;

export async function expectAccessible(page: Page, part = "html"): Promise<void> {
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ["violations"] })
    .include(part)
    .setLegacyMode()
    .analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
}

export async function expectAccessibleInBothThemes(page: Page, part = "html"): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page, part);
  }
}

export const blockStorage = (page: Page) =>
  page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("blocked", "SecurityError");
      },
    }),
  );

/** Puts `meddle` between the real server and the page. It is given each reply, may change it, and says whether to pass it on. */
export async function intercept(page: Page, meddle: (reply: Reply, socket: WebSocketRoute) => boolean) {
  await page.routeWebSocket(/\/socket/, (socket) => {
    socket.connectToServer().onMessage((message) => {
      const reply = JSON.parse(String(message));
      if (meddle(reply, socket)) socket.send(JSON.stringify(reply));
    });
  });
}

interface Reply {
  type: string;
  id?: number;
  limits?: { message_bytes: number };
}
