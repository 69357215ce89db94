import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const inBuild = (name) => fileURLToPath(new URL(`../build-web/${name}`, import.meta.url));

/** A page that is opened from disk may load no module, so its one file holds everything. */
const singleFile = {
  name: "single-file",
  enforce: "post",
  generateBundle(_, bundle) {
    const take = (ending) => {
      const name = Object.keys(bundle).find((file) => file.endsWith(ending));
      const { code, source } = bundle[name];
      delete bundle[name];
      return code ?? source;
    };
    const script = take(".js").replace(/<(?=\/script|!--)/gi, "\\x3C");
    const hash = createHash("sha256").update(script).digest("base64");
    const page = bundle["index.html"];
    page.source = page.source
      .replace("SCRIPT-HASH", `'sha256-${hash}'`)
      .replace(/<link rel="stylesheet".*>/, () => `<style>${take(".css")}</style>`)
      .replace(/<script.*<\/script>/, () => `<script type="module">${script}</script>`);
  },
};

export default defineConfig({
  plugins: [singleFile],
  resolve: { alias: { "metabenefit-core": inBuild("core.js") } },
  build: {
    outDir: inBuild("site"),
    emptyOutDir: true,
    chunkSizeWarningLimit: 20000,
    modulePreload: false,
    reportCompressedSize: false,
  },
  preview: { host: "127.0.0.1" },
});
