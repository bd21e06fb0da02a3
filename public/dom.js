// The document as Go sees it: applies the patches that ui/render computes, and hands back events and files.
"use strict";

(() => {
  /** @typedef {(node: number, type: string, key: string, value: string, checked: boolean) => boolean} Dispatch */

  /** @type {Map<number, any>} */
  const nodes = new Map();
  /** @type {WeakMap<object, number>} */
  const ids = new WeakMap();
  /** @type {HTMLElement[]} Elements to open or focus once they are in the document. */
  let arrivals = [];
  /** @type {Dispatch} */
  let dispatch = () => false;

  /** @param {number} id @param {Node} node */
  function remember(id, node) {
    nodes.set(id, node);
    ids.set(node, id);
  }

  /** @param {Node} node */
  function forget(node) {
    nodes.delete(ids.get(node) ?? -1);
    if (node instanceof HTMLDialogElement) node.close(); // gives focus back to whatever opened it
    node.childNodes.forEach(forget);
  }

  /** @param {any} event */
  function forward(event) {
    if (event.detail > 1 && event.currentTarget.hasAttribute("data-once")) return; // a double click
    const { value, checked } = event.target;
    const id = ids.get(event.currentTarget) ?? -1;
    const prevented = dispatch(id, event.type, event.key ?? "", String(value ?? ""), checked === true);
    if (prevented || event.type === "submit") event.preventDefault();
  }

  /** @type {Record<string, (id: number, a: any, b: any) => unknown>} */
  const operations = {
    create: (id, tag) => remember(id, document.createElement(tag)),
    createSVG: (id, tag) => remember(id, document.createElementNS("http://www.w3.org/2000/svg", tag)),
    createText: (id) => remember(id, document.createTextNode("")),
    insert(id, parent, previous) {
      if (previous) nodes.get(previous).after(nodes.get(id));
      else nodes.get(parent).prepend(nodes.get(id));
    },
    remove(id) {
      const node = nodes.get(id);
      forget(node);
      node.remove();
    },
    setText: (id, text) => (nodes.get(id).data = text),
    // Most of it is plain text, which needs no parser.
    setHTML: (id, html) => (nodes.get(id)[/[<&]/.test(html) ? "innerHTML" : "textContent"] = html),
    setAttribute(id, name, value) {
      nodes.get(id).setAttribute(name, value);
      if (name === "data-modal" || name === "autofocus") arrivals.push(nodes.get(id));
    },
    removeAttribute: (id, name) => nodes.get(id).removeAttribute(name),
    setProperty(id, name, value) {
      // Writing an equal value would still move the caret.
      if (nodes.get(id)[name] !== value) nodes.get(id)[name] = value;
    },
    listen: (id, type) => nodes.get(id).addEventListener(type, forward),
  };

  Object.assign(globalThis, {
    throneDOM: {
      /** @param {Dispatch} handler */
      listen(handler) {
        dispatch = handler;
      },

      /** @param {string} patch */
      apply(patch) {
        if (nodes.size === 0) {
          const root = /** @type {HTMLElement} */ (document.getElementById("app"));
          root.replaceChildren(); // the prerendered page, replaced within this frame
          remember(0, root);
        }
        for (const [name, id, a, b] of JSON.parse(patch)) operations[name](id, a, b);
        const arrived = arrivals;
        arrivals = [];
        for (const element of arrived) {
          if (element instanceof HTMLDialogElement) element.showModal();
          else element.focus();
        }
      },

      /** @param {string} name @param {string} type @param {Uint8Array<ArrayBuffer>} bytes */
      download(name, type, bytes) {
        const href = URL.createObjectURL(new Blob([bytes], { type }));
        Object.assign(document.createElement("a"), { href, download: name }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
      },

      /** @param {string} id @param {number} limit */
      async takeFile(id, limit) {
        const input = /** @type {any} */ (document.getElementById(id));
        /** @type {File} */
        const file = input.files[0];
        input.value = "";
        return { name: file.name, bytes: file.size > limit ? null : new Uint8Array(await file.arrayBuffer()) };
      },

      /** How many nodes are held, for leak checks. */
      size: () => nodes.size,
    },
  });
})();
