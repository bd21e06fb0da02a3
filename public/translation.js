// Keeps a page true while the browser translates it. A translator swaps text nodes for elements of its own, and would
// turn 1.234 ETH into 1,234 ETH and $GOLD into $ORO. Nothing here costs anything until a text has been tampered with.
"use strict";

(() => {
  const address = /0x[\da-fA-F…]+/;
  const number = /[<+−]?\b\d+(?:[.,]\d+)*(?:[₀-₉]+\d+)?(?:e\d+|[MBT]\b|%)?(?: g?wei\b| [A-Z]\b)?/;
  const symbol = /\$[A-Z\d]+|\b[a-z]{0,2}[A-Z\d]*[A-Z][A-Z\d]+\b|\b\d+[A-Z]\b/;
  const part = `(?:${address.source}|${symbol.source}|${number.source})`;
  /** An amount with its unit, a symbol or an address. */
  const figure = new RegExp(`(${part}(?:\\s${part})*)`);

  /** @param {MutationRecord} record */
  const changedText = (record) => record.type === "characterData" || [...record.removedNodes].some((node) => node instanceof Text);

  Object.assign(globalThis, {
    throneTranslation: {
      /**
       * Calls back once, when something else changes a text under root. The function returned makes changes unwatched.
       * @param {Node} root @param {() => void} onTampering @returns {(change: () => void) => void}
       */
      watch(root, onTampering) {
        let tampered = false;
        /** @param {MutationRecord[]} records */
        function inspect(records) {
          if (tampered || !records.some(changedText)) return;
          tampered = true;
          observer.disconnect();
          onTampering();
        }
        const observer = new MutationObserver(inspect);
        return (change) => {
          inspect(observer.takeRecords());
          observer.disconnect();
          change();
          if (!tampered) observer.observe(root, { subtree: true, childList: true, characterData: true });
        };
      },

      /** One node that shows text with its figures closed to translators. @param {string} text @param {Element} parent @returns {Node} */
      shield(text, parent) {
        const pieces = text.split(figure);
        if (pieces.length === 1 || parent instanceof HTMLTextAreaElement) return new Text(text);
        if (!(parent instanceof HTMLElement) || parent instanceof HTMLOptionElement) {
          // No element can go in there, so it is closed whole.
          parent.setAttribute("translate", "no");
          return new Text(text);
        }
        // <data> is an inline element that no style of ours selects. The outer one keeps the text one item of a flex box.
        const closed = (/** @type {string} */ textContent) => Object.assign(document.createElement("data"), { textContent, translate: false });
        const whole = document.createElement("data");
        whole.append(...pieces.flatMap((piece, i) => (piece ? [i % 2 ? closed(piece) : piece] : [])));
        return whole;
      },
    },
  });
})();
