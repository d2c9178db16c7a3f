import { expect } from "@playwright/test";
import { expectAccessible, launch, reductionSolution, test } from "./workbench";

test("each pane is resized by the keyboard and by dragging", async ({ page, bench }) => {
  await page.goto("/lessons/reduction");
  await bench.press("Run");
  const size = async (pane: string) => (await bench.find(pane).boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  for (const [bar, pane, key, side] of [
    ["Width of the lesson", ".lesson", "ArrowRight", "width"],
    ["Width of the output", ".results", "ArrowLeft", "width"],
    ["Height of the code", "#source", "ArrowDown", "height"],
  ] as const) {
    const before = await size(pane);
    await bench.labelled(bar).press(key);
    expect((await size(pane))[side] - before[side], bar).toBeCloseTo(40, -1);
  }
  const { x, y, width } = await size(".results");
  await page.mouse.move(x, y + 50);
  await page.mouse.down();
  await page.mouse.move(x - 100, y + 50);
  await page.mouse.up();
  expect((await size(".results")).width - width).toBeCloseTo(100, -1);
});

test("large text enlarges the code and the picture, is remembered, and leaves clicks on target", async ({
  page,
  bench,
}) => {
  await bench.play(reductionSolution());
  const heights = () =>
    Promise.all(
      [".cm-line", ".lane text"].map(async (part) => (await bench.find(part).first().boundingBox())?.height ?? 0),
    );
  const usual = await heights();
  await bench.labelled("Large text").check();
  const leastGrowth = async () => Math.min(...(await heights()).map((height, i) => height / (usual[i] || Number.NaN)));
  await expect.poll(leastGrowth).toBeGreaterThan(1.2);
  await page.reload();
  await expect(bench.labelled("Large text")).toBeChecked();
  await bench.find(".cm-lineNumbers").getByText("13", { exact: true }).click();
  await expect(bench.labelled("Line of breakpoint 1")).toHaveValue("13");
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  await expectAccessible(page, "wg-workbench");
});

test("the keyboard alone asks who wrote a cell of the host's, and follows it into the kernel", async ({
  page,
  bench,
}) => {
  await bench.play(`__global__ void k(int *a) {
  for (int i = 0; i < 3000; i++) {}
  a[threadIdx.x] = 7 * threadIdx.x;
}
int main() {
  int *d, got[32];
  cudaMalloc(&d, sizeof got);
  k<<<1, 32>>>(d);
  cudaMemcpy(got, d, sizeof got, cudaMemcpyDeviceToHost);
  cudaFree(d);
}`);
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
    await bench.settled();
  };
  await page.getByRole("tab", { name: "Why" }).press("Enter");
  await keys("Tab", "Tab");
  // The write comes after the steps that the page holds.
  await page.keyboard.type("a[4]");
  await keys("Enter");
  await expect(bench.find(".maker h2")).toContainText("a[4] is 28");
  await keys("ControlOrMeta+a");
  await page.keyboard.type("got[3]");
  await keys("Enter");
  await expect(bench.find(".maker")).toContainText("It was copied into host memory on line 9");
  await keys("Tab", "Tab", "Tab", "Enter");
  await expect(bench.find(".maker")).toContainText("a[3] is 21Thread 3 wrote it");
  await expect(bench.narration).toContainText("writes 32 cells of a");
});

test("each step is read aloud in a voice of the computer's own", async ({ page, bench }) => {
  await page.addInitScript(() => {
    const voices = [false, true].map((localService) => ({ localService, lang: "en-GB" }));
    const speak = ({ text, voice }: SpeechSynthesisUtterance) => {
      document.title = `${voice?.localService} ${text}`;
    };
    Object.defineProperty(window, "speechSynthesis", { value: { getVoices: () => voices, cancel() {}, speak } });
    Object.assign(window, {
      SpeechSynthesisUtterance: class {
        constructor(readonly text: string) {}
      },
    });
  });
  await bench.play(launch("__global__ void k(int *a) { int n = 4; n++; }", "1, 1"));
  await bench.press("More");
  await bench.labelled("Read aloud").check();
  await bench.press("Step forward");
  await expect(page).toHaveTitle("true Warp 0 sets n to 5.");
});

test("nothing moves for someone who asks for less motion", async ({ page, bench }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await bench.play(reductionSolution());
  for (const view of ["Warps", "Program"]) {
    await bench.show(view);
    await bench.press("Step forward");
    expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  }
});

test("with large text, a definition stands at its word, and the bar keeps the lesson's name", async ({
  page,
  bench,
}) => {
  await page.goto("/lessons/reduction");
  const here = bench.find(".bar .here");
  const usual = await here.boundingBox();
  await bench.labelled("Large text").check();
  expect((await here.boundingBox())?.width).toBeCloseTo(usual?.width ?? 0, -1);
  const term = bench.find(".term").first();
  await term.hover();
  const [word, card] = [await term.boundingBox(), await page.getByRole("tooltip").boundingBox()];
  expect(card?.y).toBeCloseTo(word ? word.y + word.height + 4 : 0, -1);
});
