import { defineConfig } from "vite";

export default defineConfig({
  // Preact needs no pre-bundling, and the scan for it does not follow our JSX settings.
  optimizeDeps: { noDiscovery: true },
});
