import { expect } from "@playwright/test";
import { corpus, expectAccessibleInBothThemes, launch, test, type Workbench } from "./workbench";

const transpose = (body: string) => `const int N = 512;
__global__ void transpose(const float *in, float *out) {
  int tx = threadIdx.x, x0 = blockIdx.x * 32, y0 = blockIdx.y * 32;
${body}
}
int main() {
  float *in, *out;
  cudaMalloc(&in, N * N * sizeof(float));
  cudaMalloc(&out, N * N * sizeof(float));
  cudaMemset(in, 0, N * N * sizeof(float));
  transpose<<<dim3(N / 32, N / 32), dim3(32, 8)>>>(in, out);
  cudaFree(in);
  cudaFree(out);
}`;

const rows = "  for (int ty = threadIdx.y; ty < 32; ty += 8)\n   ";
const naive = transpose(`${rows} out[(x0 + tx) * N + y0 + ty] = in[(y0 + ty) * N + x0 + tx];`);
const tiled = (width: number) =>
  transpose(`  __shared__ float tile[32][${width}];
${rows} tile[ty][tx] = in[(y0 + ty) * N + x0 + tx];
  __syncthreads();
${rows} out[(x0 + ty) * N + y0 + tx] = tile[tx][ty];`);

async function microseconds(bench: Workbench): Promise<number> {
  const [, time] =
    (await bench.find(".headline").innerText()).match(/would take about ([\d.]+)\sµs in simulated time/) ?? [];
  return Number(time);
}

test("three transposes have three pictures, and get faster in turn", async ({ page, bench }) => {
  const titles = bench.find("[data-part=requests] h2");
  await bench.play(naive);
  await bench.show("Profile");
  await expect(titles).toHaveText([/32 lanes fetch 4 sectors of in/, /32 lanes write to 32 sectors of out/]);
  await expect(bench.find("#view")).toContainText("Only 128 of the 1,024 bytes sent are used.");
  await expect(bench.find(".sector")).toHaveCount(36);
  await expect(bench.find(".notes")).toContainText([/4 sectors.*32 sectors.*costliest/]);
  const times = [await microseconds(bench)];

  await bench.write(tiled(32));
  await bench.press("Run");
  await expect(titles).toHaveText([/32 lanes queue at 1 bank for tile/, /32 lanes write to 4 sectors of out/]);
  await expect(bench.labelled("Sectors per request")).toContainText(/better\s*Previous run\s*18\s*This run\s*4/);
  await expect(bench.find(".padding")).toContainText("32-way bank conflict");
  times.push(await microseconds(bench));
  await page.getByRole("slider", { name: "Try padding" }).press("ArrowRight");
  await expect(bench.find(".padding")).toContainText("No conflict. That is with float tile[32][33].");
  await expect(bench.find(".bank.busy")).toHaveCount(32);
  await page.keyboard.press("ArrowRight");
  await expect(bench.find(".padding")).toContainText("2-way bank conflict");
  await expectAccessibleInBothThemes(page, "#view");

  await bench.write(tiled(33));
  await bench.press("Run");
  await bench.press("line 9");
  await expect(titles).toHaveText([/32 lanes use 32 banks for tile/, /4 sectors of out/]);
  await expect(bench.labelled("Wavefronts per request")).toContainText(/better\s*Previous run\s*16.5\s*This run\s*1/);
  await expect(bench.labelled("Estimated time")).toContainText("better");
  times.push(await microseconds(bench));
  expect(times).toEqual([...new Set(times)].sort((a, b) => b - a));

  await bench.press("Show as tables");
  await expect(bench.find("#view .drawing")).toHaveCount(0);
  await expect(bench.find("#view .data")).toHaveCount(6);
  await expect(page.getByRole("row", { name: /^Global / })).toContainText(/1\sMiB1\sMiB/);
  await expect(page.getByRole("row", { name: /This launch/ })).toContainText("25664100%");
  await page.getByText("All counters").click();
  await expect(page.getByRole("row", { name: /^Bank conflicts/ })).toContainText("0253,952");
  await expectAccessibleInBothThemes(page, "#view");
});

test("a kernel with arithmetic has a point under the roofline", async ({ bench }) => {
  await bench.play(corpus("run/core_matmul_tiled.cu"));
  await bench.show("Profile");
  await expect(bench.find(".point.mine")).toHaveCount(1);
  await expect(bench.find(".sm.busy")).toHaveCount(25);
  await expect(bench.find("#view")).toContainText("Times are simulated");
});

test("two streams are seen to overlap", async ({ page, bench }) => {
  await bench.play(`__global__ void work(float *a) { for (int i = 0; i < 300; i++) a[threadIdx.x] += i; }
int main() {
  float *host, *a, *b;
  cudaStream_t copying, computing;
  cudaMallocHost(&host, 1 << 21);
  memset(host, 0, 1 << 21);
  cudaMalloc(&a, 1 << 21);
  cudaMalloc(&b, 128);
  cudaMemset(b, 0, 128);
  cudaStreamCreate(&copying);
  cudaStreamCreate(&computing);
  cudaMemcpyAsync(a, host, 1 << 21, cudaMemcpyHostToDevice, copying);
  work<<<1, 32, 0, computing>>>(b);
  cudaDeviceSynchronize();
}`);
  await bench.show("Timeline");
  await expect(bench.find(".headline")).toContainText("They overlap for about");
  await expect(bench.narration).toHaveClass(/unseen/);
  await expect(bench.find(".gantt")).toContainText(/stream 1 \(copying\).*stream 2 \(computing\).*overlap/);
  await expect(bench.find("rect.overlap")).toHaveCount(1);
  await expectAccessibleInBothThemes(page, "#view");
  await bench.press("Show as tables");
  await expect(page.getByRole("row", { name: /^work kernel stream 2/ })).toBeVisible();
});

test("the timeline says where an error arose and where it surfaced", async ({ bench }) => {
  await bench.play(launch("__global__ void k(int *a) { a[1 << 28] = 1; }"));
  await expect(bench.find(".simulated")).toBeHidden();
  await bench.show("Timeline");
  await expect(bench.find(".error-story")).toHaveText(
    /cudaErrorIllegalAddress arose in the kernel k at line 7, and surfaced later, in cudaDeviceSynchronize at line 8\./,
  );
});

test("a program that reads a clock is told that it is simulated", async ({ bench }) => {
  await bench.play('#include <stdio.h>\n#include <time.h>\nint main() { printf("%ld", (long)clock()); }');
  await expect(bench.find(".simulated")).toBeVisible();
});
