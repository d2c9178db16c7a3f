import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "@playwright/test";
import { expectAccessible, test } from "./workbench";

const vectorAdd = readFileSync(new URL("../../../lessons/course/108-vector-add/solution.cu", import.meta.url), "utf8");

test("a failed Check shows the input and the wrong element, and opens at the thread that wrote it", async ({
  page,
  bench,
}) => {
  await page.goto("/lessons/vector-add");
  await bench.write(vectorAdd.replace("a[i] + b[i]", "a[i] + b[i] + (i == 6)"));
  await bench.press("Check");
  const failed = bench.find("#criteria .failed");
  await expect(failed).toContainText(/c\[6\] should be \d+, but is \d+\. Thread 2 of block 1 wrote it, on line 6\./);
  const [a = 0, b = 0, expected, got] = (await failed.locator("tr:not(.muted) .marked").allInnerTexts()).map(Number);
  expect([expected, got]).toEqual([a + b, a + b + 1]);
  await expectAccessible(page, "#task");
  expect(await bench.find(".evidence").evaluate((table) => table.scrollWidth - table.clientWidth)).toBe(0);

  await bench.press("Open this run");
  await expect(bench.find("#stale")).toHaveText("Check’s run, with 12 elements in blocks of 4");
  await expect(bench.labelled("blockIdx.x")).toHaveValue("1");
  await expect(bench.labelled("Thread")).toHaveAttribute("aria-valuetext", "Thread 2");
  await expect(bench.find("#view")).toContainText(String(got));
  await expect(bench.output).toContainText("given a =");
  await bench.press("Run");
  await expect(bench.find("#stale")).toBeHidden();
});

test("a lesson's question, snippet and live figure work", async ({ page, bench }) => {
  await page.goto("/lessons/hello-world");
  const question = page.getByRole("group", { name: "Predict" });
  await expect(question.getByText("Each of the four")).toBeHidden();
  await question.getByRole("button", { name: "One" }).click();
  await expect(question.locator(".reason")).toContainText("Not quite. Each of the four");
  await expect(question.getByRole("button", { name: "Right: Four" })).toBeVisible();
  await bench.button("Try it").click();
  await expect(bench.labelled("What it printed")).toHaveText("I am 3\n");
  await expectAccessible(page, ".lesson");
  await page.goto((await page.getByRole("link", { name: "Change it in the playground" }).getAttribute("href")) ?? "");
  await expect(bench.output).toHaveText("I am 3\n");

  await page.goto("/lessons/reduction");
  const figure = bench.find("wg-figure");
  await figure.scrollIntoViewIfNeeded();
  await expect(figure).toContainText("Lanes 8–31 sit out");
  const sentence = await figure.getByRole("status").innerText();
  await bench.button("Later").click();
  await expect(figure.getByRole("status")).not.toHaveText(sentence);
  await expectAccessible(page, ".lesson");
});

test("a figure has no links to an editor or to other views", async ({ page, bench }) => {
  await page.goto("/lessons/reduction");
  const figure = bench.find("wg-figure");
  await figure.evaluate((own) => {
    const plan = { ...JSON.parse(own.dataset.figure ?? ""), view: "Timeline" };
    const timeline = own.cloneNode() as HTMLElement;
    timeline.dataset.figure = JSON.stringify(plan);
    own.outerHTML = timeline.outerHTML;
  });
  await figure.scrollIntoViewIfNeeded();
  await figure.getByRole("application").press("End");
  await expect(figure.locator(".details")).toContainText(/line \d+/);
  await expect(figure.locator(".link")).toHaveCount(0);
});

test("terms and code are defined on hover, and terms on focus", async ({ page, bench }) => {
  await page.goto("/lessons/hello-world");
  const card = page.getByRole("tooltip");
  await bench.find(".term[data-term=kernel]").hover();
  await expect(card).toContainText("A function that runs on the GPU");
  await bench.find('.lesson pre [data-word="<<<"]').first().hover();
  await expect(card).toContainText("Launches a kernel");
  await page.keyboard.press("Escape");
  await expect(card).toBeHidden();
  await bench.find(".term").first().focus();
  await page.keyboard.press("Tab");
  await expect(card).toContainText("thousands of simple things");
  await page.keyboard.press("Enter");
  await expect(bench.find(":target")).toContainText("Lesson 1");
});

test("the search is worked from the keyboard, and finds signs", async ({ page, bench }) => {
  await page.goto("/cookbook");
  const first = page.getByRole("option").first();
  await page.keyboard.press("/");
  for (const [query, found] of [
    ["<<<", "Launches a kernel"],
    ["Warps", "Up to 32 threads"],
    ["shared mem", /^shared memoryterm/],
    ["cudaMallocManaged()", "both the host and the GPU"],
    ["how do I check every call", "One macro"],
    ["->", "that a pointer leads to"],
  ] as const) {
    await bench.labelled("Search for").fill(query);
    await expect(first).toContainText(found);
  }
  await expectAccessible(page, "#search");
  await page.keyboard.press("Enter");
  await expect(bench.find(":target")).toContainText("(*p).x");

  await page.goto("/play");
  await bench.code.press("/");
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("<b>zzqx");
  await page.keyboard.press("Escape");
  await expect(bench.code).toBeFocused();
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the contents, a recipe and the glossary are accessible and fit a phone, in ${colorScheme}`, async ({
    page,
    bench,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 320, height: 700 });
    // Of a long list of like entries, the first are enough.
    const shorten = () => {
      for (const extra of document.querySelectorAll(":is(.definitions, .entries) > :nth-child(n + 4)")) extra.remove();
    };
    for (const path of ["/lessons", "/cookbook", "/glossary", "/reference", "/cookbook/check-every-call"]) {
      await page.goto(path);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(320);
      await page.evaluate(shorten);
      await expectAccessible(page);
    }
    await bench.press("Run");
    await expect(bench.output).toContainText("Every call worked");
  });
}

test("progress is exported, and imported without losing newer code", async ({ page, bench }, { outputDir }) => {
  await page.goto("/lessons/vector-add");
  await bench.write(vectorAdd);
  await bench.press("Check");
  await page.goto("/lessons");
  const [saved] = await Promise.all([page.waitForEvent("download"), bench.button("Export").click()]);
  await saved.saveAs(join(outputDir, "progress.json"));
  await page.evaluate(() => localStorage.clear());
  await page.goto("/lessons/vector-add");
  await bench.write("// newer");

  await page.goto("/lessons");
  const bringIn = async (file: string | { name: string; mimeType: string; buffer: Buffer }) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), bench.button("Import").click()]);
    await chooser.setFiles(file);
  };
  const damaged = '{"warpglass":"progress","version":1,"passed":["a"],"code":{"reduction":"\\u0000[7]"}}';
  await bringIn({ name: "odd.json", mimeType: "text/plain", buffer: Buffer.from(damaged) });
  await expect(bench.find("#progress-notice")).toHaveText(/^Nothing has changed: odd.json/);
  await bringIn(join(outputDir, "progress.json"));
  await expect(bench.find("#progress-notice")).toHaveText(/^Brought in 1 passed lesson and your code for 1\./);
  await expect(bench.find('a[data-lesson="vector-add"]').getByText("done")).toBeVisible();
  await expect(page.getByRole("link", { name: /^Carry on/ })).toBeVisible();

  await page.goto("/lessons/vector-add");
  await expect(bench.code).toContainText("blockIdx.x * blockDim.x");
  await bench.button("Restore my version").click();
  await expect.poll(() => page.evaluate(() => localStorage["warpglass/draft/lessons/vector-add"])).toBe("// newer");
});

test("an author's course has locked files, keeps its secrets and reloads", async ({ page, bench }, { outputDir }) => {
  const save = (name: string, text: string) => {
    mkdirSync(dirname(join(outputDir, "twice", name)), { recursive: true });
    writeFileSync(join(outputDir, "twice", name), text);
  };
  const lesson = (text: string) =>
    `---\ntitle: Twice\nsummary: s\nsolution: withheld\ninput: {args: [21]}\n---\n${text}\n\n## Task\n\nDouble it.\n`;
  save("lesson.md", lesson("First draft."));
  save("start/twice.cu", "int twice(int n) { return n; }");
  save("solution/twice.cu", "int twice(int secret) { return 2 * secret; }");
  save("locked/main.cu", 'int twice(int);\nint main(int, char **v) { printf("%d", twice(atoi(v[1]))); }');
  save("answers.yaml", "- {name: starter, fails: Doubles}");
  save(
    "check.yaml",
    "- {title: Doubles, runs: [{name: a, args: [4]}]}\n- {title: secret, hidden: true, runs: [{name: b, args: [5]}]}",
  );
  const server = spawn(
    "go",
    ["run", "./cmd/warpglass", "serve", "--addr=127.0.0.1:0", "--workers=2", "--data=", "--course", outputDir],
    {
      cwd: new URL("../../..", import.meta.url),
      detached: true,
    },
  );
  try {
    const site = /http:\S+/.exec(String(await once(server.stdout, "data")))?.[0];
    let received = "";
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        received += payload;
      }),
    );
    await page.goto(`${site}/lessons/twice`);
    await expect(bench.button("Solution")).toBeHidden();
    await bench.tab(/main.cu/).click();
    await bench.code.press("x");
    await expect(bench.code).toHaveText(/^int twice\(int\);/);
    await bench.press("Check");
    await expect(bench.find("#criteria")).toContainText("Expected “8” but got “4”");
    await bench.tab("twice.cu").click();
    await bench.write("int twice(int n) { return n + n; }");
    await bench.press("Run");
    await expect(bench.output).toHaveText("42");
    await bench.press("Check");
    await expect(bench.summary).toHaveText("Task passed");
    for (const path of ["lessons/twice", "embed/twice", "search.json"])
      received += await (await page.request.get(`${site}/${path}`)).text();
    expect(received).not.toContain("secret");

    save("lesson.md", lesson("A <b>mistake</b>."));
    await expect(bench.labelled("Mistakes in the course")).toContainText(
      "twice/lesson.md:7: a lesson cannot hold HTML",
    );
    await expect(page.getByText("First draft.")).toBeVisible();
    save("lesson.md", lesson("Second draft."));
    await expect(page.getByText("Second draft.")).toBeVisible();
    await expect(bench.code).toContainText("n + n");
  } finally {
    if (server.pid) process.kill(-server.pid);
  }
});
