// The page before the program: draws what public/stencil.js works out, keeps its countdowns going, and gives way to
// the program's page once that has as much to show.
"use strict";

(() => {
  /** @typedef {string | {tag: string, attributes: Record<string, string>, children: Tree[]}} Tree */

  const { throneGestures, throneNotice } = /** @type {any} */ (globalThis);
  /** How long figures count as live, and how long they outstay a program that has none. In milliseconds. */
  const [lifetime, patience] = [90_000, 5000];

  let [onShow, over, waiting] = [false, false, false];
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let ticking;

  /** @param {Tree} tree @param {boolean} [inSVG] @returns {Node} */
  function draw(tree, inSVG) {
    if (typeof tree === "string") return new Text(tree);
    const svg = inSVG || tree.tag === "svg";
    const element = svg ? document.createElementNS("http://www.w3.org/2000/svg", tree.tag) : document.createElement(tree.tag);
    for (const name in tree.attributes) element.setAttribute(name, tree.attributes[name]);
    element.append(...tree.children.map((child) => draw(child, svg)));
    return element;
  }

  /** Changes only what differs, which as a rule is a countdown. @param {ChildNode} node @param {Tree} was @param {Tree} is */
  function redraw(node, was, is) {
    const outline = (/** @type {Tree} */ tree) => (typeof tree === "string" ? tree : JSON.stringify([tree.tag, tree.attributes, tree.children.length]));
    if (outline(was) !== outline(is)) node.replaceWith(draw(is, node.parentNode instanceof SVGElement));
    else if (typeof was !== "string" && typeof is !== "string") is.children.forEach((child, i) => redraw(node.childNodes[i], was.children[i], child));
  }

  /** Stops the figures, which stay where they are until something replaces them. */
  function stop() {
    clearInterval(ticking);
    onShow = false;
  }

  Object.assign(globalThis, {
    throneEarly: {
      stop,

      /** Resolves after the frame that shows them. @param {(elapsed: number) => Tree | null} fill */
      async show(fill) {
        let tree = over ? null : fill(0);
        if (!tree) return;
        const [main, readAt] = [/** @type {HTMLElement} */ (draw(tree)), Date.now()];
        main.translate = false; // a translator would move the nodes that redraw counts on; the program's page is open to it
        throneGestures.across(() => document.getElementById("main")?.replaceWith(main));
        stop();
        onShow = true;
        const warning = Object.assign(document.createElement("p"), { className: "notice warn" });
        ticking = setInterval(() => {
          const elapsed = Math.max(Date.now() - readAt, 0);
          redraw(main, /** @type {Tree} */ (tree), (tree = /** @type {Tree} */ (fill(Math.floor(elapsed / 1000)))));
          if (elapsed < lifetime) return;
          main.querySelector(".feed")?.setAttribute("data-state", "stale");
          warning.textContent = `These figures are stale: they were read ${Math.floor(elapsed / 60_000)} min ago.`;
          if (!warning.isConnected) document.querySelector(".banners")?.append(warning);
        }, 1000);
        throneNotice.say("Previews and buttons are still loading. What you type is kept.");
        await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
      },

      /**
       * Calls takeOver now, unless the program's page would put a blank or an old snapshot in place of live figures.
       * @param {Element} page @param {() => void} takeOver
       */
      giveWay(page, takeOver) {
        function finish() {
          if (over) return;
          over = true;
          stop();
          throneNotice.show(false);
          throneGestures.finish(takeOver);
        }
        const reading = !page.querySelector(".feed[data-state=live]") && page.querySelector("main .skeleton, .updating");
        if (!onShow || !reading) finish();
        else if (!waiting) setTimeout(finish, patience);
        waiting = true;
      },
    },
  });
})();
