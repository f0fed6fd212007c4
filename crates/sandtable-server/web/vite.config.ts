import { defineConfig } from "vite";

export default defineConfig({
  // `npm run dev` serves these sources live, against a `sandtable serve` that is already running.
  server: {
    proxy: { "/api": { target: process.env.SANDTABLE_URL ?? "http://127.0.0.1:1944" } },
  },
});
