// Gets a Go program, inflated, from the host or from the page that carries it.
"use strict";

(() => {
  /**
   * Goes by the first byte and not by headers: a host may have inflated the file, or sent an error page.
   * @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream
   * @param {(bytes: number) => void} [onReceived] Hears how many compressed bytes have come.
   */
  async function inflate(stream, onReceived) {
    const reader = stream.getReader();
    let chunk = await reader.read();
    const gzipped = chunk.value?.[0] === 0x1f;
    if (!gzipped && chunk.value?.[0] !== 0) throw new Error("the host sent something else in its place");
    let received = 0;
    const bytes = new ReadableStream({
      async pull(controller) {
        if (chunk.done) return controller.close();
        controller.enqueue(chunk.value);
        received += chunk.value.length;
        if (gzipped) onReceived?.(received);
        chunk = await reader.read();
      },
    });
    const program = gzipped ? bytes.pipeThrough(new DecompressionStream("gzip")) : bytes;
    return new Response(program, { headers: { "Content-Type": "application/wasm" } });
  }

  Object.assign(globalThis, {
    throneProgram: {
      /** @param {string} file @param {(bytes: number) => void} [onReceived] */
      async download(file, onReceived) {
        const response = await fetch(file);
        if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
        return response.headers.has("Throne-Inflated") ? response : inflate(response.body, onReceived); // see sw.js
      },

      /** @param {string} base64 */
      unpack(base64) {
        const text = atob(base64);
        const bytes = new Uint8Array(text.length);
        for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
        return inflate(new Blob([bytes]).stream());
      },
    },
  });
})();
