// What the worker uses of the bindings that wasm-bindgen makes from src/page.

declare namespace wasm_bindgen {
  function initSync(options: { module: WebAssembly.Module }): void;

  class OfflineTracker {
    static refuse(target: string, bytes: number): string | undefined;
    hear(changes: string): void;
    read(fight: string | null, changes: string): void;
    answer(isPost: boolean, target: string, body: Uint8Array, isFirst: boolean): string;
    finish(): string;
    free(): void;
  }
}

declare namespace unpacker {
  function initSync(options: { module: WebAssembly.Module }): void;
  function unpack(text: Uint8Array): Uint8Array<ArrayBuffer>;
}
