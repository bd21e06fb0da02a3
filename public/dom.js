// The document as Go sees it: applies the patches that ui/render computes, and hands back events and files.
"use strict";

(() => {
  /** @typedef {(node: number, type: string, key: string, value: string, checked: boolean) => boolean} Dispatch */

  /**
   * What Go believes of a node. Once a translator has been at work, the document may say otherwise.
   * @typedef {object} Entry
   * @property {number} id
   * @property {any} node
   * @property {Entry} [parent]
   * @property {Entry[]} children
   * @property {string} [text]
   * @property {string} [html]
   */

  const { throneEarly, throneTranslation } = /** @type {any} */ (globalThis);
  /** @type {Map<number, Entry>} */
  const entries = new Map();
  /** @type {WeakMap<object, number>} */
  const ids = new WeakMap();
  /** @type {HTMLElement[]} Elements to open or focus once they are in the document. */
  let arrivals = [];
  /** @type {Dispatch} */
  let dispatch = () => false;
  let translated = false;

  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  /** The program's page is built out of sight, until it takes the place of the early one. @type {Entry} */
  const root = { id: 0, node: document.createElement("div"), children: [] };
  entries.set(0, root);
  const unwatched = throneTranslation.watch(app, () => {
    translated = true;
    entries.forEach(rewrite);
  });

  /** @param {number} id */
  const entryOf = (id) => /** @type {Entry} */ (entries.get(id));

  /** @param {number} id @param {Node} node */
  function remember(id, node) {
    entries.set(id, { id, node, children: [] });
    ids.set(node, id);
  }

  /** @param {Entry} entry */
  function forget({ id, node, children }) {
    entries.delete(id);
    if (node instanceof HTMLDialogElement) node.close(); // gives focus back to whatever opened it
    children.forEach(forget);
  }

  /** Writes a node's content afresh, for the translator to take up again. @param {Entry} entry */
  function rewrite({ node, children, text, html }) {
    if (html) {
      node.innerHTML = html;
      for (const parent of [node, ...node.querySelectorAll("*")]) {
        for (const child of [...parent.childNodes]) if (child instanceof Text) child.replaceWith(throneTranslation.shield(child.data, parent));
      }
      return;
    }
    if (text !== undefined || !(node instanceof Element)) return; // a text is its parent's content
    for (const child of children) if (child.text !== undefined) child.node = throneTranslation.shield(child.text, node);
    const ours = new Set(children.map((child) => child.node));
    for (const other of [...node.childNodes]) if (!ours.has(other)) other.remove();
    // Only what is out of place moves, since moving an element costs it the focus.
    let next = node.firstChild;
    for (const child of ours) {
      if (child === next) next = child.nextSibling;
      else node.insertBefore(child, next);
    }
  }

  /** @param {Entry} entry */
  const inPlace = ({ node, parent }) => node.parentNode === parent?.node;

  /** Undoes what a translator did to the path from the root to a node. @param {Entry} entry */
  function recover(entry) {
    for (; entry.parent; entry = entry.parent) if (!inPlace(entry)) rewrite(entry.parent);
  }

  /** @param {any} event */
  function forward(event) {
    if (event.detail > 1 && event.currentTarget.hasAttribute("data-once")) return; // a double click
    const { value, checked } = event.target;
    const id = ids.get(event.currentTarget) ?? -1;
    const prevented = dispatch(id, event.type, event.key ?? "", String(value ?? ""), checked === true);
    if (prevented || event.type === "submit") event.preventDefault();
  }

  /** @type {Record<string, (tag: string) => Node>} */
  const creations = {
    create: (tag) => document.createElement(tag),
    createSVG: (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag),
    createText: () => new Text(),
  };

  /** Each returns the node whose content it changed, if it did. @type {Record<string, (entry: Entry, a: any, b: any) => Entry | void>} */
  const operations = {
    insert(entry, parentID, previousID) {
      const parent = (entry.parent = entryOf(parentID));
      const previous = previousID ? entryOf(previousID) : undefined;
      parent.children.splice(previous ? parent.children.lastIndexOf(previous) + 1 : 0, 0, entry);
      if (previous) previous.node.after(entry.node);
      else parent.node.prepend(entry.node);
      return parent;
    },
    remove(entry) {
      forget(entry);
      entry.node.remove();
      entry.parent?.children.splice(entry.parent.children.indexOf(entry), 1);
      return entry.parent;
    },
    setText(entry, text) {
      entry.text = text;
      if (!translated) entry.node.data = text;
      return entry.parent;
    },
    setHTML(entry, html) {
      // Most of it is plain text, which needs no parser.
      entry.node[/[<&]/.test(html) ? "innerHTML" : "textContent"] = entry.html = html;
      return entry;
    },
    setAttribute({ node }, name, value) {
      node.setAttribute(name, value);
      if (name === "data-modal" || name === "autofocus") arrivals.push(node);
    },
    removeAttribute: ({ node }, name) => node.removeAttribute(name),
    setProperty({ node }, name, value) {
      // Writing an equal value would still move the caret.
      if (node[name] !== value) node[name] = value;
    },
    listen: ({ node }, type) => node.addEventListener(type, forward),
  };

  /** @param {[string, number, any, any][]} patch */
  function change(patch) {
    /** @type {Set<Entry>} */
    const changed = new Set();
    for (const [name, id, a, b] of patch) {
      if (name in creations) {
        remember(id, creations[name](a));
        continue;
      }
      if (translated) recover(entryOf(id));
      const entry = operations[name](entryOf(id), a, b);
      if (translated && entry) changed.add(entry);
    }
    changed.forEach(rewrite);
  }

  /** @param {() => void} work */
  function show(work) {
    unwatched(work);
    const arrived = arrivals;
    arrivals = [];
    for (const element of arrived) {
      if (element instanceof HTMLDialogElement) element.showModal();
      else element.focus();
    }
  }

  function takeOver() {
    app.replaceChildren(...root.node.childNodes);
    root.node = app;
  }

  Object.assign(globalThis, {
    throneDOM: {
      /** @param {Dispatch} handler */
      listen(handler) {
        dispatch = handler;
      },

      /** @param {string} patch */
      apply(patch) {
        if (root.node === app) return show(() => change(JSON.parse(patch)));
        change(JSON.parse(patch));
        throneEarly.giveWay(root.node, () => show(takeOver));
      },

      /** @param {string} name @param {string} type @param {BlobPart} content */
      download(name, type, content) {
        const href = URL.createObjectURL(new Blob([content], { type }));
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

      /** How many nodes the program has on screen: none until it has taken over. */
      size: () => (root.node === app ? entries.size : 0),
    },
  });
})();
