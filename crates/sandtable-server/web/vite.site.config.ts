/** The static site, for `scripts/site`, which builds the WebAssembly into `SANDTABLE_ENGINE` first. */

import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import config from "./vite.config.ts";

const TABLE = "#23261f";
/** What the server sends as a header. A static host sends none. */
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; " +
  "style-src 'self' 'unsafe-inline'";

const page: Plugin = {
  name: "site-page",
  transformIndexHtml: {
    order: "pre",
    handler: () => [
      { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } },
      { tag: "link", attrs: { rel: "apple-touch-icon", href: "./icon-192.png" }, injectTo: "head" },
      { tag: "script", attrs: { type: "module", src: "/src/site/main.ts" }, injectTo: "head" },
    ],
  },
};

const icon = (size: number) => ({
  src: `icon-${size}.png`,
  sizes: `${size}x${size}`,
  type: "image/png",
  purpose: "any maskable",
});

export default defineConfig({
  ...config,
  base: "./",
  publicDir: "site",
  resolve: { alias: { "@engine": process.env.SANDTABLE_ENGINE ?? "" } },
  plugins: [
    page,
    VitePWA({
      injectRegister: false,
      manifest: {
        name: "Sandtable",
        short_name: "Sandtable",
        description: "Play, study and change two WW2 tabletop wargames",
        display: "standalone",
        theme_color: TABLE,
        background_color: TABLE,
        icons: [icon(192), icon(512)],
      },
      workbox: {
        globPatterns: ["index.html", "assets/*"],
        maximumFileSizeToCacheInBytes: 8 << 20,
        // The page has one address, and others in its folder are not ours.
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
        clientsClaim: true,
        inlineWorkboxRuntime: true,
      },
    }),
  ],
});
