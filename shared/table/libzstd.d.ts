/** Zstandard's reference decoder, compiled to wasm. */
export default function libzstd(): WebAssembly.Module;
