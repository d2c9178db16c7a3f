// How the panes and the toolbar share the window.

import { expect } from "@playwright/test";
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
