import { expect, test } from "@playwright/test";
import { Index, termsOf } from "../../src/lookup/rank";
import { Words } from "../../src/lookup/words";

test("code's words are found, but not in comments, strings, members or variables", () => {
  const entries = (names: string) => [{ names: names.split(" "), text: "" }];
  const words = new Words([
    { kind: "function", entries: entries("y1 min thrust::sort cooperative_groups::reduce") },
    { kind: "operator", entries: entries("-> <<< #include") },
  ]);
  const code = '#include <a.h>\nint y1 = std::min(p->min, "min"); // min\nthrust::sort(); cg::reduce(); k<<<1, 1>>>();';
  const found = words.find(code).map(({ from, to }) => code.slice(from, to));
  expect(found).toEqual(["#include <a.h>", "std::min", "->", "thrust::sort", "cg::reduce", "<<<"]);
  expect(words.at(code, code.indexOf("sort"))?.definition.name).toBe("thrust::sort");
});

test("a query keeps the words and signs that tell", () => {
  const queries = ["How do I time a kernel?", "p->x", "add<<<1, 32>>>()", "threadIdx.x", "for", ";", " "];
  expect(queries.map(termsOf)).toEqual([
    ["time", "kernel"],
    ["p", "->", "x"],
    ["add", "<<<"],
    ["threadidx"],
    ["for"],
    [";"],
    [],
  ]);
});

test("an excerpt ends at a word", () => {
  const gist = (text: string) =>
    new Index([{ kind: "lesson", title: "A", summary: "", url: "", text }], []).search("needle")[0]?.gist;
  expect(gist(`needle${" haystack".repeat(20)}`)).toBe(`needle${" haystack".repeat(10)} …`);
  expect(gist("a needle here")).toBe("a needle here");
});
