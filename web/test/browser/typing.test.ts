import { expect } from "@playwright/test";
import { expectAccessible, launch, test } from "./workbench";

for (const form of ["rich", "plain"]) {
  test(`the ${form} editor shows a mistake with no Run, and its help at the mark`, async ({ page, bench }) => {
    await page.goto("/lessons/hello-world");
    await expect(bench.find(".cm-editor")).toBeVisible();
    await page.getByRole("checkbox", { name: "Plain text" }).setChecked(form === "plain");
    await bench.write("int main() {\n  int total = 0;\n  return totl;\n}");
    await expect(bench.find(".squiggle")).toHaveText("totl");
    await expect(bench.summary).toHaveText("1 error");
    await expect(bench.code).toBeFocused();

    const tip = bench.find("#tip");
    await bench.find(".squiggle").hover({ force: true });
    await expect(tip).toContainText("total");
    await page.keyboard.press("Escape");
    await expect(tip).toBeEmpty();
    await page.keyboard.press("F8");
    await expect(tip).toContainText("total");
    await expectAccessible(page, "#source");

    await page.keyboard.type("total; // ");
    await expect(tip).toBeEmpty();
    await expect(bench.summary).toHaveText("It compiles");
    await expect(bench.labelled("Findings")).toBeHidden();
  });
}

test("typing leaves a run going, and keeps what it found", async ({ page, bench }) => {
  const program = launch("__global__ void k(int *a) { a[64] = 1; }").replace("cudaFree(a);", "for (;;) getchar();");
  await page.goto("/play");
  await bench.write(program);
  await bench.button("Run").click();
  const errors = bench.find(".squiggle:not(.mild)");
  await expect(errors).toHaveText("a[64]");
  await bench.write(`int wrong = missing;\n${program}`);
  await expect(errors).toHaveText(["missing", "a[64]"]);
  await expect(bench.labelled("Findings").getByRole("button", { name: "Line 3" })).toBeVisible();
  await expect(bench.summary).not.toHaveText("Stopped");
});

test("a run that did not compile is forgotten once the code does", async ({ bench }) => {
  await bench.play("int main() { return missing; }");
  await expect(bench.narration).toContainText("does not compile");
  await bench.write("int main() { return 0; }");
  await expect(bench.narration).toContainText("Press Run");
  await expect(bench.summary).toHaveText("It compiles");
  await expect(bench.output).toHaveAttribute("data-empty", "What the program prints appears here.");
  await expect(bench.find("#stale")).toBeHidden();
});
