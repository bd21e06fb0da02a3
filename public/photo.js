// Redraws a photo for a profile. Go chooses the sizes and formats to try.
"use strict";

(() => {
  /** Phones refuse a much larger canvas. */
  const largest = 2048;

  /** As a data URL, which the content security policy allows and an SVG needs. @param {File} file */
  async function decode(file) {
    const image = new Image();
    image.src = await new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(String(reader.result));
      reader.onerror = reject;
      reader.readAsDataURL(file);
    });
    await image.decode();
    return image;
  }

  /** The middle square of a picture. @param {HTMLImageElement | HTMLCanvasElement} source @param {number} side @param {string} backdrop */
  function square(source, side, backdrop = "transparent") {
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    Object.assign(pen, { fillStyle: backdrop, imageSmoothingQuality: "high" }).fillRect(0, 0, side, side);
    const [width, height] = [source.width || side, source.height || side]; // an SVG may have no size
    const scale = side / Math.min(width, height);
    pen.drawImage(source, (side - width * scale) / 2, (side - height * scale) / 2, width * scale, height * scale);
    return canvas;
  }

  Object.assign(globalThis, {
    thronePhoto: {
      /**
       * Resolves to the chosen file's encoder, or to null if the file has more than limit bytes.
       * @param {string} id @param {number} limit
       */
      async open(id, limit) {
        const input = /** @type {any} */ (document.getElementById(id));
        /** @type {File} */
        const file = input.files[0];
        input.value = "";
        if (file.size > limit) return null;
        const image = await decode(file);
        const whole = file.type === "image/svg+xml" ? largest : Math.min(image.width, image.height, largest);
        let photo = square(image, whole);

        /** Returns a data URL. Ask for the largest side first. @param {number} side @param {string} type @param {number} quality */
        return (side, type, quality) => {
          // Some browsers skip pixels when they shrink by more than half.
          while (photo.width > 2 * side) photo = square(photo, Math.ceil(photo.width / 2));
          return square(photo, Math.min(side, whole), type === "image/jpeg" ? "white" : undefined).toDataURL(type, quality / 100);
        };
      },
    },
  });
})();
