/** What wasm-bindgen makes of `sandtable-wasm`. Declared here, so that checking types needs no build. */
declare module "@engine/sandtable_wasm.js" {
  export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export class Host {
    constructor(testSeed: number | null);
    held(): string;
    load(name: string, version: string, keys: string[], values: string[]): void;
    forget(name: string): void;
    perform(task: string, body: Uint8Array, circumstances: string): string;
  }
}
