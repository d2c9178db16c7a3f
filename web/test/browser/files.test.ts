import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { blockStorage, expectAccessible, test, type Workbench } from "./workbench";

const project = {
  "main.cu": `#include <stdio.h>
#include "../common/k.cuh"
int main() {
  int *a;
  cudaMallocManaged(&a, 32 * sizeof(int));
  k<<<1, 32>>>(a);
  cudaDeviceSynchronize();
  printf("größe %d\\n", a[3]);
  cudaFree(a);
}
`,
  "k.cu": '#include "k.cuh"\n__global__ void k(int *a) {\n  a[threadIdx.x] = twice(threadIdx.x);\n}\n',
  "k.cuh": "__global__ void k(int *a);\ninline __device__ int twice(int n) {\n  return 2 * n;\n}\n",
};

async function choose(bench: Workbench, opener: RegExp, files: Record<string, string | Buffer>): Promise<void> {
  const chooser = bench.page.waitForEvent("filechooser");
  await bench.page.getByRole("button", { name: opener }).click();
  const chosen = Object.entries(files).map(([name, data]) => ({ name, mimeType: "", buffer: Buffer.from(data) }));
  await (await chooser).setFiles(chosen);
}

async function open(bench: Workbench, files: Record<string, string | Buffer>): Promise<void> {
  await bench.find("#file-menu summary").click();
  await choose(bench, /^Open from disk/, files);
}

async function addTab(bench: Workbench, name: string, content: string): Promise<void> {
  await bench.button("New file").click();
  await bench.page.keyboard.type(`${name}\n`);
  await expect(bench.code).toBeFocused();
  await bench.write(content);
}

const openTab = (bench: Workbench) => bench.labelled("Files").getByRole("tab", { selected: true });

for (const form of ["rich", "plain"]) {
  test.describe(`tabs in the ${form} editor`, () => {
    test.beforeEach(async ({ page, bench }) => {
      await page.goto("/play");
      await expect(bench.find(".cm-editor")).toBeVisible();
      await page.getByRole("checkbox", { name: "Plain text" }).setChecked(form === "plain");
      await expect(bench.find("textarea")).toHaveCount(form === "plain" ? 1 : 0);
    });

    test("link into one program, and steps and errors open their own", async ({ page, bench }) => {
      await open(bench, {
        "main.cu": Buffer.from(`\ufeff${project["main.cu"].replaceAll("\n", "\r\n")}`, "utf16le"),
        "k.cu": `\ufeff${project["k.cu"]}`,
        "k.cuh": project["k.cuh"].replaceAll("\n", "\r\n"),
      });
      await expect(bench.tab(/./)).toHaveText(Object.keys(project));
      await page.reload();
      await bench.press("Run");
      await expect(bench.output).toHaveText("größe 6");
      await expect(openTab(bench)).toHaveText("k.cu, current step");
      await bench.press("Step forward");
      await expect(openTab(bench)).toHaveText("k.cuh, current step");
      await expect.poll(bench.currentLine).toContain("return 2 * n;");

      await bench.write(project["k.cuh"].replace("2 * n", "2 * missing"));
      await bench.tab("main.cu").click();
      await expect(bench.tab("k.cuh")).toContainText("1 error");
      await expect(openTab(bench)).toHaveText("main.cu");
      await expect(bench.find(".squiggle")).toHaveCount(0);
      await bench.press("Run");
      await expect(bench.find(".squiggle")).toHaveText("missing");
      await expect(bench.button("k.cuh, line 3")).toBeVisible();
    });

    test("each keep their own undo history, through a new name too", async ({ page, bench }) => {
      await bench.write("// main");
      await addTab(bench, "a.h", "// header");
      await page.keyboard.type(" more");
      await bench.tab("a.h").press("F2");
      await page.keyboard.type("b\n");
      await page.keyboard.press("ArrowLeft");
      await bench.code.press("ControlOrMeta+z");
      await expect(bench.find("#editor")).toContainText("__global__ void reverse");
      await bench.tab("b.h").click();
      await expect(bench.find("#editor")).toContainText("// header more");
      await bench.code.press("ControlOrMeta+z");
      await expect(bench.find("#editor")).not.toContainText("more");
      await bench.code.press("ControlOrMeta+y");
      await expect(bench.find("#editor")).toContainText("// header more");
    });
  });
}

test("a file that is deleted, opened over or reset can be had again", async ({ page, bench }) => {
  await page.goto("/play");
  await addTab(bench, "mine.h", "// mine");
  await bench.tab("mine.h").press("Delete");
  await expect(bench.tab(/./)).toHaveText(["main.cu"]);
  await bench.press("Undo");
  await expect.poll(bench.written).toBe("// mine");

  const losses = [() => bench.tab("mine.h").press("Delete"), () => bench.press("Reset")];
  for (const lose of [...losses, () => open(bench, { "mine.h": "// from disk" })]) {
    await lose();
    await expect.poll(bench.written).not.toBe("// mine");
    await page.reload();
    await bench.press("Restore my version");
    await bench.tab("mine.h").click();
    await expect.poll(bench.written).toBe("// mine");
  }
});

test("a name that is taken or is no path is refused, and one is shown as text", async ({ page, bench }) => {
  await page.goto("/play");
  await bench.button("New file").click();
  for (const [name, why] of Object.entries({ "main.cu": "already", "/etc/a.h": "path", "<b>.h": "none of" })) {
    await bench.labelled("Name").fill(name);
    await page.keyboard.press("Enter");
    await expect(bench.labelled("Name")).toHaveAccessibleDescription(new RegExp(why));
  }
  await bench.labelled("Name").fill("&amp;.h");
  await bench.button("Add").click();
  await expect(openTab(bench)).toHaveText("&amp;.h");
});

test("dropped code takes the sample's place, and what cannot be taken is named", async ({ page, bench }) => {
  await page.goto("/play");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    const files = { "add.cu": "int main() {}", "a.bin": "\0", "nul.h": "i\0n\0", "big.bin": "x".repeat(3 << 20) };
    for (const [name, content] of Object.entries(files)) transfer.items.add(new File([content], name));
    return transfer;
  });
  await bench.code.dispatchEvent("drop", { dataTransfer });
  await expect(bench.tab(/./)).toHaveText(["add.cu"]);
  await expect(bench.code).toHaveText("int main() {}");
  await expect(bench.find("#files-notice")).toContainText("nul.h was not opened, as it is not text");
  await expect(bench.labelled("Input")).toContainText("big.bin was not added: it is 3 MiB, and the limit is 2 MiB");
  await expect(bench.labelled("Path of input file 1")).toHaveValue("a.bin");
});

const copier = `#include <stdio.h>
int main(int argc, char **argv) {
  FILE *in = fopen(argv[1], "rb"), *typed = fopen("typed.txt", "r");
  if (!in) return 1;
  int a, b;
  scanf("%d", &a);
  fscanf(typed, "%d", &b);
  fprintf(fopen("said.txt", "w"), "<i>%s</i> %d", argv[2], a + b + N);
  FILE *out = fopen("copy.bin", "wb");
  for (int c; (c = fgetc(in)) != EOF;) fputc(c, out);
}`;

async function giveInput(bench: Workbench): Promise<void> {
  await bench.page.goto("/play");
  await bench.write(copier);
  await addTab(bench, "typed.txt", "20");
  await bench.button("Input").click();
  for (const field of ["data/in.bin 'two words'", "-DN=300", "1"]) {
    await bench.page.keyboard.insertText(field);
    await bench.page.keyboard.press("Tab");
  }
  await bench.press("Run");
  await expect(bench.labelled("Findings")).toContainText('"data/in.bin" cannot be opened');
  await choose(bench, /Add an input file/, { "in.bin": Buffer.from([0, 13, 10, 255, 65]) });
  await bench.labelled("Path of input file 1").fill("data/in.bin");
}

test("arguments, defines, stdin and files reach the program after a reload, and its files come back", async ({
  page,
  bench,
}) => {
  await giveInput(bench);
  await page.reload();
  await bench.press("Run");
  await bench.button("View copy.bin").click();
  await expect(bench.labelled("Contents")).toHaveText("0000 00 0d 0a ff 41 ....A");
  await page.keyboard.press("Escape");
  await bench.button("View said.txt").click();
  await expect(bench.labelled("Contents")).toHaveText("<i>two words</i> 321");
  const [download] = await Promise.all([page.waitForEvent("download"), bench.button("Download").click()]);
  expect([download.suggestedFilename(), await text(await download.createReadStream())]).toEqual([
    "said.txt",
    "<i>two words</i> 321",
  ]);
  await page.keyboard.press("Escape");

  await bench.labelled("Arguments").fill("'open");
  await bench.press("Run");
  await expect(bench.labelled("Arguments")).toBeFocused();
  await expect(bench.labelled("Arguments")).toHaveAccessibleDescription("A ' is never closed.");
});

test("all of it works at 320 px with storage blocked, and axe finds nothing", async ({ page, bench }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await blockStorage(page);
  await giveInput(bench);
  await bench.press("Run");
  await expect(bench.labelled("Input")).toContainText("This browser will not store");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page, "#source");
  await bench.button("View said.txt").click();
  await expect(bench.labelled("Contents")).toContainText("321");
  await expectAccessible(page, "#viewer");
});

test("a program that finds stdin empty leads to that field", async ({ page, bench }) => {
  await bench.play('#include <stdio.h>\nint main() { int n = 0; scanf("%d", &n); printf("%d", 2 * n); }');
  await bench.press("Type its input");
  await page.keyboard.type("21");
  await bench.press("Run");
  await expect(bench.output).toHaveText("42");
  await expect(bench.labelled("Findings")).toBeHidden();
});
