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
          const afterFrame = new MessageChannel();
          afterFrame.port1.onmessage = () => resolve(performance.now());
          requestAnimationFrame(() => afterFrame.port2.postMessage(null));
        }
        observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
        look();
      }),

    /** @param {string} selector */
    text: (selector) => document.querySelector(selector)?.textContent ?? "",

    /** @param {string} label */
    click(label) {
      const controls = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("button, summary")]);
      controls.filter((control) => control.textContent.startsWith(label))[0].click();
    },
  },
});
