import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

const read = (sheet: string) => readFileSync(new URL(`../../../static/${sheet}.css`, import.meta.url), "utf8");

// These share a page, and each is one feature's. The views' and the charts' classes are for all to build on.
const features = ["ask", "files", "lesson", "lookup", "pictures", "program", "race"];

test("a class that one feature styles wherever it is means nothing else to another", () => {
  const bare = features.flatMap((owner) =>
    Array.from(read(owner).matchAll(/^\.([\w-]+)(?: \{|,)$/gm), ([, name]) => ({ owner, name })),
  );
  expect(bare).toContainEqual({ owner: "race", name: "sequence" });
  const clashes = [...features, "views", "charts"].flatMap((sheet) => {
    const named = new Set(Array.from(read(sheet).matchAll(/\.([a-z][\w-]*)/g), ([, name]) => name));
    return bare.filter(({ owner, name }) => owner !== sheet && named.has(name)).map((clash) => ({ ...clash, sheet }));
  });
  expect(clashes).toEqual([]);
});

test("no line's style or colour is in the shorthand, which WebKit then drops whole", () => {
  const sheets = readdirSync(new URL("../../../static", import.meta.url)).filter((name) => name.endsWith(".css"));
  const values = sheets.flatMap((name) => read(name.replace(".css", "")).match(/text-decoration: [^;]*/g) ?? []);
  expect(new Set(values)).toEqual(new Set(["text-decoration: none", "text-decoration: underline"]));
});
