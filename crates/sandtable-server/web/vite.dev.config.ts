/** `npm run dev`: the sources served live, in front of the last build of the binary. */

import { join } from "node:path";
import { defineConfig } from "vite";
import { Server, TARGET } from "./tests/server.ts";
import config from "./vite.config.ts";

const api = new Server(join(TARGET, "dev-data"));
await api.start();
process.on("exit", () => api.kill());
const signIn = new URL(api.hostLink).hash;

export default defineConfig({
  ...config,
  server: { proxy: { "/api": { target: api.url } }, open: `/${signIn}` },
  plugins: [
    {
      name: "print-host-link",
      configureServer(vite) {
        vite.printUrls = () => console.log(`  ${vite.resolvedUrls?.local[0]}${signIn}`);
      },
    },
  ],
});
