// How the panes and the toolbar share the window.

import { expect } from "@playwright/test";
import { range } from "../../src/lists";
import { test } from "./workbench";

test("a run with no steps gives its timeline the room of any other picture", async ({ page, bench }) => {
  await page.goto("/lessons/cublas");
  await bench.press("Run");
  await expect(bench.find("#view .chart")).toBeInViewport({ ratio: 1 });
  await expect(bench.narration).toContainClass("unseen");
  await bench.show("Profile");
  await expect(bench.narration).not.toContainClass("unseen");
  await expect(bench.narration).toContainText("Only a library’s kernels ran");
});

test("a printed matrix widens the output and then scrolls, while a sentence wraps", async ({ page, bench }) => {
  const printing = (rows: number, columns: number) => `#include <stdio.h>
int main() {
  puts("${"Here is a sentence that is far too long for the pane, which shows the product of two matrices. ".repeat(2)}");
  for (int i = 1; i <= ${rows * columns}; i++) printf("%5d%s", i, i % ${columns} ? "" : "\\n");
}`;
  const hidden = () => bench.output.evaluate((output) => output.scrollWidth - output.clientWidth);
  const lines = async (selector: string) => ((await bench.find(selector).first().boundingBox())?.height ?? 0) / 17;
  await bench.play(printing(4, 16));
  expect([await lines("#output .rows"), await hidden()]).toEqual([4, 0]);
  expect(await lines("#output div div")).toBeGreaterThan(1);

  await page.setViewportSize({ width: 900, height: 900 });
  expect(await lines("#output .rows")).toBe(4);
  expect(await hidden()).toBeGreaterThan(0);
  expect((await bench.find("#editor").boundingBox())?.width).toBeGreaterThanOrEqual(600);

  await bench.write(printing(400, 16));
  await bench.press("Run");
  const printed = await bench.find("#output .rows").allTextContents();
  expect(printed.length).toBeGreaterThan(2);
  expect(printed.join("").trim().split(/\s+/).map(Number)).toEqual(range(6400, 1));
  await bench.output.evaluate((output) => output.scrollTo(9999, 200));
  const first = bench.find("#output > div").first();
  expect(await first.evaluate((page) => page.scrollWidth - page.clientWidth)).toBe(0);
});

test("the toolbar keeps to one row on a small laptop while a version is set aside", async ({ page, bench }) => {
  await page.goto("/lessons/vector-add");
  await bench.write("// mine");
  await bench.press("Reset");
  await bench.press("Check");
  const top = async (name: string) => (await bench.button(name).boundingBox())?.y;
  for (const width of [1100, 1200, 1310, 1420]) {
    await page.setViewportSize({ width, height: 760 });
    expect(await top("Check"), `at ${width}`).toBe(await top("Restore my version"));
  }
});

test("a table that a recipe prints keeps its rows", async ({ page, bench }) => {
  await page.setViewportSize({ width: 1280, height: 900 });
  await page.goto("/cookbook/index-in-2d");
  const rows = bench.find(".prose .rows").first();
  const [lines, height] = await rows.evaluate((rows): [number, number] => [
    rows.textContent.trimEnd().split("\n").length,
    rows.clientHeight / Number.parseFloat(getComputedStyle(rows).lineHeight),
  ]);
  expect(lines).toBeGreaterThan(1);
  expect(Math.round(height)).toBe(lines);
});
