// Programs that are no lesson: each view of them is true, and fits.

import { expect } from "@playwright/test";
import { corpus, expectAccessibleInBothThemes, launch, test } from "./workbench";

test("a cell is unwritten until its step, and a wide matrix is filled in from later reads", async ({ page, bench }) => {
  await bench.play(`__global__ void fill(int *in) { in[blockIdx.x * 1024 + threadIdx.x] = blockIdx.x; }
__global__ void copy(const int *in, int *out) {
  int at = threadIdx.y * 4096 + threadIdx.x;
  out[at] = in[at];
}
int main() {
  int *in, *out;
  cudaMalloc(&in, 16 * 4096 * 4), cudaMalloc(&out, 16 * 4096 * 4);
  fill<<<64, 1024>>>(in);
  copy<<<1, dim3(32, 4)>>>(in, out);
  cudaFree(in), cudaFree(out);
}`);
  await bench.labelled("Launch").selectOption({ index: 1 });
  await bench.settled();
  await bench.show("Memory");
  const cells = (name: string) => bench.labelled(`Cells of ${name}`).getByRole("cell");
  await expect(cells("in")).toHaveText([0, 4, 8, 12].flatMap((value) => Array(32).fill(String(value))));
  await expect(cells("out")).toHaveText(Array(128).fill("·"));

  // A question that is half typed outlasts a new drawing, and an empty one asks about the example.
  await bench.show("Why");
  await bench.labelled("Cell or variable").fill("in[");
  await page.setViewportSize({ width: 375, height: 800 });
  await expect(bench.find(".why.side-by-side")).toHaveCount(0);
  await expect(bench.labelled("Cell or variable")).toHaveValue("in[");
  await bench.labelled("Cell or variable").clear();
  await bench.press("Who wrote it?");
  await expect(bench.find(".maker h2")).toContainText("out[12288] is 12");
});

test("a struct that is a kernel's parameter shows each thread's changes, field by field", async ({ page, bench }) => {
  const kernel = "struct Job { int steps[4]; };\n__global__ void k(Job job) {\n  job.steps[threadIdx.x] += 10;\n}";
  await bench.play(`${kernel}\nint main() { k<<<1, 2>>>(Job{{1, 2, 3, 4}}); }`);
  await expect(bench.find('.cell.write[data-lane="1"]').first()).toHaveAttribute("data-tip", "job.steps[1]: 12");
  await expect(bench.narration).not.toContainText("sets");
  await bench.show("Variables");
  const rows = bench.find(".by-lane tbody tr");
  await expect(rows.nth(0).getByRole("cell")).toHaveText(["11", "1"]);
  await expect(rows.nth(1).getByRole("cell")).toHaveText(["2", "12"]);
  await bench.press("Lane 1, thread 1");
  await expectAccessibleInBothThemes(page, "#view");
  await bench.show("Memory");
  await expect(bench.labelled("Cells of job").getByRole("cell")).toHaveText(["1", "12", "3", "4"]);
});

test("a value in the Variables tab can be asked about, and counts over part of a block say so", async ({ bench }) => {
  await bench.play(
    launch(
      "__global__ void k(int *a) {\n  int t = 2 * threadIdx.x;\n  for (int i = 0; i < 2000; i++) a[t / 2] = i;\n}",
    ),
  );
  await expect(bench.find(".notes").first()).toHaveText(/^\s*[\d,]+\+ global writes$/);
  await bench.show("Variables");
  await bench.find('[data-variable="t"][data-lane="7"]').click();
  await expect(bench.find(".maker")).toContainText("t is 14 after step 1Thread 7 set it on line 3");
});

test("swapped pointers name the arrays that they now lead to", async ({ bench }) => {
  await bench.play(corpus("run/algo_game_of_life.cu"));
  await bench.show("Program");
  for (let round = 0; round < 2; round++) {
    await bench.stepTo(/launches generation/);
    await expect(bench.narration).toContainText(/That changes (next|next and d_population)\./);
  }
});

test("structs stand by field, and no picture of them leaves a phone's screen", async ({ page, bench }) => {
  await bench.play(corpus("run/algo_nbody.cu"));
  await bench.stepTo(/cells of tile/);
  await expect(bench.find('.cell.write[data-cell="9"] text')).toHaveText(["2", "2", "1", "0.25"]);
  await page.setViewportSize({ width: 375, height: 800 });
  await bench.show("Program");
  await bench.stepTo(/launches accelerate/);
  const rightmost = () =>
    bench
      .find(".side .cell")
      .evaluateAll((cells) => Math.max(...cells.map((cell) => cell.getBoundingClientRect().right)));
  await expect.poll(rightmost).toBeLessThan(375);
  for (const view of ["Variables", "Memory"]) {
    await bench.show(view);
    await expect.poll(() => bench.find("#view").evaluate((view) => view.scrollWidth - view.clientWidth)).toBe(0);
  }
});

test("the read of a halo that was never loaded is marked, but not a harmless one", async ({ bench }) => {
  const kernel = `__global__ void k(int *a) {
  __shared__ int s[34];
  int t = threadIdx.x;
  s[t + 1] = t;
  __syncthreads();
  int spare = s[t];
  a[t] = s[t] + s[t + 1] + s[t + 2];
}`;
  await bench.play(launch(kernel));
  await bench.press("Show the thread");
  await expect(bench.narration).toHaveText(
    "Warp 0 reads unwritten memory in 2 lanes: thread 0 reads s[0], which nothing has written.",
  );
  await expect(bench.find(".lane.bad")).toHaveText(["0", "31"]);
  await expect(bench.find(".cell.bad")).toHaveCount(2);
  await expect(bench.find(".cell.bad").first()).toHaveAttribute("data-tip", "s[0]: never written");
  await expect(bench.find(".thread .bad")).toHaveText("unwritten");
  await bench.press("Step back");
  await expect(bench.narration).toContainText("spare");
  await expect(bench.find("#view .bad")).toHaveCount(0);
  await bench.press("Step forward");
  expect(await bench.row(31)).toContain("s[33] (never written)");
});
