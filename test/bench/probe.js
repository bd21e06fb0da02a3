// Runs before each page of a benchmark. Times are the page's own, in milliseconds since the navigation began.
"use strict";

Object.assign(globalThis, {
  probe: {
    /**
     * Resolves to the time at which the first frame that meets a condition has been drawn.
     * @param {() => unknown} condition
     * @returns {Promise<number>}
     */
    drawn: (condition) =>
      new Promise((resolve) => {
        const observer = new MutationObserver(look);
        function look() {
          if (!condition()) return;
          observer.disconnect();
          // Ahead of the page's own tasks: one that follows the frame, such as the program's start, does not hold it back.
          requestAnimationFrame(() => /** @type {any} */ (globalThis).scheduler.postTask(() => resolve(performance.now()), { priority: "user-blocking" }));
        }
        observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
        look();
      }),

    /**
     * Times the next key: in all, up to the frame that changes a preview, and in the page's handlers of its input event.
     * @param {string} preview
     */
    async key(preview) {
      const { probe } = /** @type {any} */ (globalThis);
      const before = probe.text(preview);
      let [pressed, entered, script] = [0, 0, NaN];
      addEventListener("keydown", (event) => (pressed = event.timeStamp), { once: true });
      addEventListener("input", () => (entered = performance.now()), { once: true, capture: true });
      addEventListener("input", () => (script = probe.text(preview) === before ? NaN : performance.now() - entered), { once: true });
      const whole = (await probe.drawn(() => probe.text(preview) !== before)) - pressed;
      if (Number.isNaN(script)) throw new Error("the preview changed after the event, so its script was not all timed");
      return { whole, script };
    },

    /** @param {string} selector */
    text: (selector) => document.querySelector(selector)?.textContent ?? "",

    /** @param {string} label */
    click(label) {
      const controls = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("button, summary")]);
      controls.filter((control) => control.textContent.startsWith(label))[0].click();
    },
  },
});
