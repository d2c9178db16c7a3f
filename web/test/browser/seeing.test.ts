import { expect } from "@playwright/test";
import { expectAccessibleInBothThemes, launch, test } from "./workbench";

const adding = `__global__ void add(int *a, int *c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    c[i] = a[i] + 100;
}
int main() {
  int n = 10, a[10], c[10], *d_a, *d_c;
  for (int i = 0; i < n; i++) a[i] = i * i;
  cudaMalloc(&d_a, sizeof a);
  cudaMalloc(&d_c, sizeof c);
  cudaMemcpy(d_a, a, sizeof a, cudaMemcpyHostToDevice);
  add<<<3, 4>>>(d_a, d_c, n);
  cudaMemcpy(c, d_c, 8, cudaMemcpyDeviceToHost);
  cudaFree(d_a);
  cudaFree(d_c);
}`;

test("the whole program is stepped through, from the host's lines to each block and back", async ({ page, bench }) => {
  const step = async (narrated: string | RegExp) => {
    await bench.press("Step forward");
    await expect(bench.narration).toHaveText(narrated);
  };
  await bench.play(adding);
  await bench.show("Program");
  await step("The host runs the whole loop on line 8, which writes to a.");
  await expect(bench.find(".badge.running")).toHaveText("host");
  await step("The host makes room for d_a, 40 B in global memory.");
  await expect(bench.find(".leads")).toHaveCount(1);
  await expect(bench.find(".device-side .cell.unwritten")).toHaveCount(10);
  await step(/d_c/);
  await step("The host copies 40 B from a to d_a.");
  await expect(bench.find(".crossing")).toHaveText("40 B");
  await step("The host launches add as 3 blocks of 4 threads.");
  await expect(bench.find(".device-side .lane")).toHaveCount(12);
  await step("In block 0, 4 threads read d_a, then write d_c.");
  await step(/block 1/);
  await step("In block 2, 2 threads read d_a, then write d_c, while 2 have no work: i < n was false.");
  await bench.labelled("Thread").press("ArrowRight");
  await expect(bench.find(".thread")).toContainText(/2blockIdx.x\*4blockDim.x\+1threadIdx.x→9i.*181write c\[9\]/);
  await bench.find('[data-thread="3"]').hover();
  await expect(bench.find(".thread")).toContainText("Sits this step out: i < n was false");
  await expectAccessibleInBothThemes(page, "#visualizer");
  await bench.show("Warps");
  await expect(bench.labelled("blockIdx.x")).toHaveValue("2");

  await bench.show("Program");
  await step("The host copies 8 B from d_c to c, which has 40 B.");
  await bench.press("c");
  await expect(bench.labelled("Cells of c").locator("td")).toHaveText(["100", "101", "·", "·", "·", "·"]);
  await bench.press("Show as tables");
  await expect(page.getByRole("row", { name: /^c host/ })).toContainText("100, 101, unwritten");
});

test("a link to the whole program keeps the thread that is pointed at", async ({ page, bench }) => {
  await bench.play(adding);
  await bench.show("Program");
  await bench.stepTo(/block 0/);
  await bench.labelled("Thread").press("End");
  const link = await bench.share();
  await page.goto("/healthz");
  await page.goto(link);
  await expect(bench.labelled("Thread")).toHaveAttribute("aria-valuetext", "Thread 3");
});

test("a picture that steps have changed in place is the same as one drawn afresh", async ({ bench }) => {
  await bench.play(adding);
  for (const view of ["Warps", "Program"]) {
    await bench.show(view);
    const differing = await bench.find("wg-workbench").evaluate((root) => {
      const click = (selector: string) => root.querySelector<HTMLElement>(selector)?.click();
      const [panel, tab] = [root.querySelector("#view") as Element, root.querySelector("#tabs [aria-selected=true]")];
      return [1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1].filter((way) => {
        click(way > 0 ? "#forward" : "#back");
        const patched = panel.cloneNode(true);
        click("#tabs > :last-child");
        click(`#${tab?.id}`);
        return !panel.isEqualNode(patched);
      });
    });
    expect(differing, view).toEqual([]);
  }
});

test("a large grid is a map that zooms down to any block", async ({ page, bench }) => {
  await bench.play(launch("__global__ void k(int *a) { int b = blockIdx.x; }", "40000, 1"));
  await bench.show("Program");
  await bench.stepTo(/launches k as 40,000 blocks/);
  const last = bench.labelled("Blocks").getByRole("button").last();
  await last.click();
  await expect(bench.find(".device-side")).toContainText(/These are blocks \d+–39999/);
  while ((await last.innerText()).includes("–")) await last.click();
  await last.press("ArrowLeft");
  await page.keyboard.press("Enter");
  await expect(bench.narration).toHaveText("Warp 0 sets b to 39998.");
});

test("an array is a strip, a matrix, a heat map, an image, and a map of who touched it", async ({ page, bench }) => {
  await bench.play(`__device__ float in[12 * 8], out[12 * 8];
__device__ uchar3 pixels[12 * 8];
__global__ void k() {
  int x = blockIdx.x * 4 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y, i = y * 12 + x;
  if (i < 90) out[i] = in[i] + in[i + 1] + i;
  pixels[i] = make_uchar3(x, y, 200);
}
int main() { k<<<dim3(3, 2), dim3(4, 4)>>>(); return cudaDeviceSynchronize(); }`);
  await bench.stepTo(/writes 16 cells of pixels/);
  await bench.show("Memory");
  const cells = (array: string, row: number) =>
    bench
      .labelled(`Cells of ${array}`)
      .locator("tr")
      .nth(row + 1)
      .locator("td");
  await expect(bench.labelled("Width of out")).toHaveValue("12");
  await expect(cells("out", 1).nth(2)).toHaveText("14");
  await bench.labelled("Order of out").selectOption("Column-major");
  await expect(cells("out", 2).nth(1)).toHaveText("14");
  await bench.labelled("Order of out").selectOption("Row-major");
  await bench.labelled("Width of out").fill("6");
  await page.keyboard.press("Enter");
  await expect(cells("out", 2).nth(2)).toHaveText("14");
  await bench.labelled("View of pixels").selectOption("Strip");
  await expect(cells("pixels", 2).first()).toHaveText("200");

  const card = (array: string) => bench.find(".array-card").filter({ has: bench.labelled(`View of ${array}`) });
  await bench.labelled("View of out").selectOption("Heat map");
  await expect(card("out")).toContainText("The faintest is 0 and the strongest 89.");
  await bench.labelled("View of out").selectOption("Block that wrote");
  await expect(card("out")).toContainText(
    "90 of 96 cells are written by k; the rest are hatched. No thread reaches the last 6.",
  );
  await card("out").getByRole("application").press("End");
  await expect(card("out")).toContainText(
    "out[5], in row 0, column 5, is 5. Last written by thread (1, 0) of block (1, 0).",
  );
  await bench.labelled("View of in").selectOption("Block that read");
  await expect(card("in")).toContainText("The 22 strongest are read by more than one block.");
  await bench.labelled("View of pixels").selectOption("Image");
  const corner = (canvas: HTMLCanvasElement) => [
    ...(canvas.getContext("2d")?.getImageData(canvas.width - 4, canvas.height - 4, 1, 1).data ?? []),
  ];
  expect(await card("pixels").locator("canvas").evaluate(corner)).toEqual([11, 7, 200, 255]);
  await expectAccessibleInBothThemes(page, "#view");
});

test("a heat map takes an enumeration's names for their numbers", async ({ bench }) => {
  await bench.play(`enum Ground { Sea = -2, Sand, Rock = 7 };
enum class Sky : char { Rock = 1, Rain = 3 };
struct Place { int height; Sky sky; };
__device__ Ground world[32];
__global__ void k() {
  __shared__ Ground tile[32];
  __shared__ Place places[32];
  int t = threadIdx.x;
  world[t] = tile[t] = t % 2 ? Sea : Rock;
  places[t] = {t, t % 2 ? Sky::Rock : Sky::Rain};
}
int main() { k<<<1, 32>>>(); return cudaDeviceSynchronize(); }`);
  await bench.stepTo(/places/);
  await bench.show("Memory");
  for (const array of ["world", "tile", "places"]) await bench.labelled(`View of ${array}`).selectOption("Heat map");
  await bench.labelled("Field of places").selectOption(".sky");
  await expect(bench.find(".gist").filter({ hasText: "The faintest is -2 and the strongest 7." })).toHaveCount(2);
  await expect(bench.find("#view")).toContainText("The faintest is 1 and the strongest 3.");
  await expect(bench.labelled("Cells of tile").locator("td").first()).toHaveText("Rock");
});

test("shuffles are wires, atomics take turns, lanes part and warps queue", async ({ page, bench }) => {
  const kernel = `__global__ void k(int *a) {
  int v = 10 * threadIdx.x;
  v += __shfl_down_sync(~0u, v, 4);
  atomicAdd(&a[threadIdx.x % 2], 3);
  if (threadIdx.x % 32 < 8) v = 1;
  else v = 2;
  __syncthreads();
}`;
  await bench.play(launch(kernel, "1, 64"));
  await bench.stepTo(/passes values 4 lanes down/);
  await expect.poll(() => bench.wires("registers")).toBe(32);
  await expect(bench.find(".thread")).toContainText("40from lane 4");
  expect(await bench.row(3)).toContain("70 from lane 7");
  await bench.show("Warps");
  await bench.stepTo(/atomically/);
  await expect(bench.find(".turns").first()).toContainText(
    /16 lanes take turns at a\[0\]0lane 0 leaves 3lane 2 leaves 6/,
  );
  await expectAccessibleInBothThemes(page, "#view");
  await bench.stepTo(/reaches the barrier/);
  await expect(bench.find(".queue")).toContainText(/1 of 2 warps at the barrier.*shut/);

  await bench.show("Lanes");
  await expect(bench.find(".moment .hatched")).toHaveCount(2);
  await expectAccessibleInBothThemes(page, "#view");
  await bench.find(".moment").nth(4).click();
  await expect(bench.narration).toHaveText("Warp 0 sets v to 1, with 8 of its 32 lanes active.");
  await bench.press("Show as tables");
  await expect(page.getByRole("row", { name: /v = 2/ })).toContainText("lanes 0–7: threadIdx.x % 32 < 8 was true");
  await expect(page.getByRole("row", { name: /^0 7 steps/ })).toContainText("waits at line 8 for 7 steps");
  await expectAccessibleInBothThemes(page, "#view");
});

test("a framed lesson can open on the whole program, and no view scrolls sideways at 320 px", async ({
  page,
  bench,
}) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await page.goto("/embed/reduction?view=program&panes=code,output,steps,tabs,picture");
  await bench.press("Run");
  await expect(bench.narration).toContainText("The host");
  await bench.stepTo(/launches/);
  for (const view of ["Program", "Lanes", "Memory", "Timeline", "Profile"]) {
    await bench.show(view);
    expect(await bench.find("#view").evaluate((panel) => panel.scrollWidth - panel.clientWidth), view).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(320);
  }
});
