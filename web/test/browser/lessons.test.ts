import { expect } from "@playwright/test";
import { lessons, test } from "./workbench";

for (const lesson of lessons) {
  test(`${lesson} runs, steps both ways, fails Check as it starts and passes with its solution`, async ({
    page,
    bench,
  }) => {
    await page.goto(`/lessons/${lesson}`);
    await bench.press("Run");
    await expect(bench.summary).toHaveText(/^Ran /);
    await expect(bench.output).toHaveText(/\w/);
    await expect(bench.output).toBeInViewport();

    await expect(bench.button("Step back")).toBeDisabled();
    const first = await bench.narration.innerText();
    expect(first).toMatch(/^Warp 0 /);
    await bench.press("Step forward");
    await expect(bench.narration).not.toHaveText(first);
    await bench.press("Step back");
    await expect(bench.narration).toHaveText(first);

    await bench.press("Check");
    await expect(bench.summary).toHaveText("Task not passed yet");
    await expect(bench.find("#criteria .failed").first()).toBeInViewport();

    await bench.press("Solution");
    await expect(page.getByRole("dialog").locator(".added").first()).toBeVisible();
    await expect(bench.button("Close")).toBeFocused();
    await bench.press("Use this solution");
    await bench.press("Check");
    await expect(bench.summary).toHaveText("Task passed");
    await expect(bench.find("#criteria li:not(.passed)")).toHaveCount(0);
    await expect(bench.find("#criteria .figure")).toHaveCount(0);
    await page.reload();
    await expect(page.getByText(/^1 of \d+ done$/).first()).toBeVisible();
  });
}

test("the front page leads to the first lesson, whose hints unfold one at a time", async ({ page, bench }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Start the first lesson" }).click();
  await expect(page).toHaveURL(/lessons\/hello-world$/);
  await expect(page.getByRole("note")).toHaveCount(0);
  await bench.press("Show a hint");
  await expect(page.getByRole("note")).toBeFocused();
  await bench.press("Another hint");
  await expect(page.getByRole("note")).toHaveCount(2);
  await page.getByRole("link", { name: "Next lesson" }).click();
  await expect(page.getByText(/^Lesson 2 of/)).toBeVisible();
});

test("a wrong address lists the lessons", async ({ page, bench }) => {
  expect((await page.goto("/lessons/no/such"))?.status()).toBe(404);
  await bench.find("main a").first().click();
  await expect(page).toHaveURL(/lessons\/hello-world$/);
});

test("a chosen theme outlasts a reload", async ({ page, bench }) => {
  await page.goto("/");
  await bench.button("Dark theme").click();
  await page.reload();
  await expect(bench.find("body")).toHaveCSS("background-color", "rgb(18, 21, 28)");
});
