// Notes what a visitor types, chooses, opens and taps before the program has started, and does it again to each page
// that replaces the one they saw.
"use strict";

(() => {
  /** A button by its words, and its rank among those whose words start so. @typedef {{label: string, rank: number}} Name */

  const { throneNotice } = /** @type {any} */ (globalThis);
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  const listening = new AbortController();

  /** @type {Map<string, string>} By the field's id. */
  const typed = new Map();
  /** @type {Map<string | null, Name>} By the label of the group. */
  const chosen = new Map();
  /** @type {(() => void) | undefined} Only the last tap on a button that needs the program. */
  let tapped;

  /** @param {string} label @returns {any[]} */
  const controls = (label) => [...app.querySelectorAll("button, summary")].filter((c) => c.textContent.startsWith(label) && !c.closest("[hidden]"));
  /** @param {Element} control @returns {Name} */
  const nameOf = (control) => ({ label: control.textContent, rank: controls(control.textContent).indexOf(control) });
  /** @param {Name} name */
  const find = ({ label, rank }) => controls(label)[rank];
  /** @param {string} id @returns {any} */
  const byID = (id) => document.getElementById(id);

  /** @param {HTMLElement} control @param {() => void} again */
  function defer(control, again) {
    tapped = again;
    app.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
    control.ariaBusy = "true";
    throneNotice.say("That has to wait for the rest of the page, and will happen once it has loaded.");
    throneNotice.show(true);
  }

  /** @param {string} type @param {(target: any, event: Event) => void} note */
  const on = (type, note) => app.addEventListener(type, (event) => note(event.target, event), { capture: true, signal: listening.signal });

  on("input", (field) => typed.set(field.id, field.value));
  on("submit", (form, event) => {
    event.preventDefault();
    const { id } = form.elements[0];
    defer(form, () => byID(id)?.form?.requestSubmit());
  });
  on("click", (target) => {
    const button = target.closest("button[type=button]:not([data-jump])");
    if (!button?.textContent) return;
    const name = nameOf(button);
    if (!button.ariaPressed) return defer(button, () => find(name)?.click());
    for (const option of button.parentElement.children) option.ariaPressed = String(option === button);
    chosen.set(button.parentElement.ariaLabel, name);
  });

  /** Replaces the page. The function returned does to the new one what was done to the old. @param {() => void} replace */
  function swap(replace) {
    const active = /** @type {any} */ (document.activeElement);
    const focused = app.contains(active) && (active.id || (active.matches("button, summary") && nameOf(active)));
    const selection = [active?.selectionStart, active?.selectionEnd];
    const opened = [...app.querySelectorAll("details[open] > summary")].map(nameOf);
    // What only the program can show may take more room than was left for it.
    const inSight = (/** @type {Element} */ e) => e.getClientRects()[0]?.top >= 0 && e.getClientRects()[0].top < innerHeight;
    const anchor = scrollY > 0 ? [...app.querySelectorAll("main input:focus"), ...app.querySelectorAll("main [id]")].find(inSight) : undefined;
    const top = anchor?.getBoundingClientRect().top ?? 0;
    replace();
    return () => {
      // Choices first: one may clear the fields below it.
      for (const name of chosen.values()) find(name)?.click();
      for (const [id, value] of typed) if (byID(id)) Object.assign(byID(id), { value }).dispatchEvent(new Event("input", { bubbles: true }));
      for (const name of opened) find(name)?.parentElement.setAttribute("open", "");
      const heir = typeof focused === "string" ? byID(focused) : focused && find(focused);
      if (heir) heir.focus({ preventScroll: true });
      if (heir && selection[0] != null) heir.setSelectionRange(...selection);
      if (anchor && byID(anchor.id)) scrollBy(0, byID(anchor.id).getBoundingClientRect().top - top);
      tapped?.();
    };
  }

  Object.assign(globalThis, {
    throneGestures: {
      /** @param {() => void} replace */
      across: (replace) => swap(replace)(),

      /** The last replacement, by the program's page. Go hears the events once its own call has returned. @param {() => void} replace */
      finish(replace) {
        listening.abort();
        queueMicrotask(swap(replace));
      },

      /** What was done belongs to the route that has been left. */
      forget() {
        typed.clear();
        chosen.clear();
        tapped = undefined;
      },
    },
  });
})();
