// Turns a drawing on the page into a picture, and hands it to the device's share sheet or saves it.
"use strict";

(() => {
  const { throneDOM } = /** @type {any} */ (globalThis);

  /** @param {string} id Of an <svg> that needs no style sheet. @param {string} name @returns {Promise<File>} */
  async function picture(id, name) {
    const drawing = /** @type {SVGSVGElement} */ (document.querySelector(`svg#${id}`));
    const { width, height } = drawing.viewBox.baseVal;
    const sized = /** @type {Element} */ (drawing.cloneNode(true));
    sized.setAttribute("width", String(width));
    sized.setAttribute("height", String(height));
    const image = new Image();
    image.src = "data:image/svg+xml," + encodeURIComponent(new XMLSerializer().serializeToString(sized));
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d")?.drawImage(image, 0, 0);
    /** @type {Blob} */
    const png = await new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("no picture")))));
    return new File([png], name, { type: "image/png" });
  }

  Object.assign(globalThis, {
    throneShare: {
      /** @param {string} text @param {string} url @param {string} id @param {string} name */
      async send(text, url, id, name) {
        // Apps that take a file often drop the url, and keep the text.
        const withCard = { text: `${text} ${url}`, files: [await picture(id, name)] };
        try {
          await navigator.share(navigator.canShare?.(withCard) ? withCard : { text, url });
        } catch (error) {
          if (/** @type {Error} */ (error).name !== "AbortError") throw error; // the visitor closed the sheet
        }
      },

      /** @param {string} id @param {string} name */
      save: async (id, name) => throneDOM.download(name, "image/png", await picture(id, name)),
    },
  });
})();
