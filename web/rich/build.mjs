// Bundles CodeMirror and the fonts into static/built, with the licences of each package that esbuild read.
// Those then go wherever the bundle does: into the binary, an export and a release's notices.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const outdir = "static/built";

const { metafile } = await build({
  entryPoints: ["web/rich/codemirror.ts", "web/rich/fonts.css"],
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  loader: { ".woff2": "file" },
  metafile: true,
  outdir,
});

const roots = Object.keys(metafile.inputs).flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
const rule = "=".repeat(80);
let names = "";
let licences = "";
for (const root of [...new Set(roots)].sort()) {
  const { name, version } = JSON.parse(readFileSync(`${root}/package.json`, "utf8"));
  const files = readdirSync(root).filter((file) => /licen[cs]e|^copying|^notice/i.test(file));
  if (files.length === 0) throw new Error(`${name} has no licence file, so it may not be ours to hand on`);
  names += `  ${name} ${version}\n`;
  for (const file of files) {
    licences += `\n${rule}\n${name} ${version}: ${file}\n${rule}\n\n${readFileSync(`${root}/${file}`, "utf8")}\n`;
  }
}
writeFileSync(
  `${outdir}/THIRD-PARTY-NOTICES.txt`,
  `The page's editor and fonts are the following work of others, under these licences.\n\n${names}${licences}`,
);
