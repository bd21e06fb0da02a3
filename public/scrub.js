// Lets a pointer move the slider that lies over a chart. A slider alone follows no hovering mouse, and on iOS only a
// finger that starts on its thumb. Its last position stands for no point at all.
"use strict";

(() => {
  /** @param {PointerEvent} event */
  function scrub(event) {
    const area = /** @type {Element} */ (event.target).closest?.("[data-scrub]");
    const slider = area?.querySelector("input");
    if (!area || !slider) return;
    // A finger that lifts leaves its point on show; one that turns to scrolling does not.
    if (event.type === "pointerleave" && (event.target !== area || event.pointerType !== "mouse")) return;
    const points = Number(slider.max);
    const { left, width } = area.getBoundingClientRect();
    const under = Math.min(Math.max(Math.floor(((event.clientX - left) / width) * points), 0), points - 1);
    const value = String(event.type === "pointerleave" || event.type === "pointercancel" ? points : under);
    if (slider.value === value) return;
    slider.value = value;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerleave", "pointercancel"])) {
    document.addEventListener(type, scrub, { capture: true, passive: true });
  }
})();
