// Bundles the extension into dist/, with the licences of the packages that went in, and copies the preview's page.
import { cp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";

await rm("dist", { recursive: true, force: true });
await cp("../server/levelsmith/preview/page", "dist/page", {
  recursive: true,
  filter: (file) => !/\.(ts|json)$/.test(file),
});

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  platform: "node",
  target: "es2022",
  external: ["vscode"],
  bundle: true,
  minify: true,
  metafile: true,
});

const inputs = Object.keys(metafile.inputs);
const packages = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
const notices = [];
for (const folder of [...packages].sort()) {
  for (const file of (await readdir(folder)).filter((name) => /^licen[cs]e/i.test(name))) {
    notices.push(
      `== ${folder.split("node_modules/").at(-1)} ==`,
      await readFile(`${folder}/${file}`, "utf8"),
    );
  }
}
await writeFile("dist/third-party-notices.txt", notices.join("\n\n"));
