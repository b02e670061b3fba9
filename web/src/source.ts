import { wrong } from "./values.js";

/** Hands the module a text or a file, a piece at a time. */
export class Source {
  #rest: Uint8Array;

  constructor(input: string | Uint8Array | ArrayBuffer) {
    if (typeof input === "string") {
      this.#rest = new TextEncoder().encode(input);
    } else if (ArrayBuffer.isView(input)) {
      this.#rest = new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
    } else if (input instanceof ArrayBuffer) {
      this.#rest = new Uint8Array(input);
    } else {
      throw wrong("a pattern", "a string or bytes", input);
    }
  }

  read(buffer: Uint8Array): number {
    const piece = this.#rest.subarray(0, buffer.length);
    buffer.set(piece);
    this.#rest = this.#rest.subarray(piece.length);
    return piece.length;
  }
}
