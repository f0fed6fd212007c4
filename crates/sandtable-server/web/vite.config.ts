import { defineConfig } from "vite";

export default defineConfig({
  // Preact needs no pre-bundling, and the scan for it does not follow our JSX settings.
  optimizeDeps: { noDiscovery: true },
  // `npm run dev` serves these sources live, against a `sandtable serve` that is already running.
  server: {
    proxy: { "/api": { target: process.env.SANDTABLE_URL ?? "http://127.0.0.1:1944" } },
  },
});
