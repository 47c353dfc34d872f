// Bundles the extension and its preview into dist/, with the licences of the packages that went in.
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";

await rm("dist", { recursive: true, force: true });

const common = { bundle: true, minify: true, metafile: true, outdir: "dist", target: "es2022" };
const bundles = await Promise.all([
  build({ ...common, entryPoints: ["src/extension.ts"], platform: "node", external: ["vscode"] }),
  build({
    ...common,
    entryPoints: ["webview/preview.ts", "webview/preview.css", "webview/preview.html"],
    loader: { ".ttf": "file", ".html": "copy" },
  }),
]);

const inputs = bundles.flatMap((bundle) => Object.keys(bundle.metafile.inputs));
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
