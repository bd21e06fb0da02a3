// A button with data-jump scrolls to the element with that id, with or without the program. A link cannot: "#" is the route.
"use strict";

addEventListener("click", (event) => {
  const id = /** @type {Element} */ (event.target).closest?.("[data-jump]")?.getAttribute("data-jump");
  const target = id ? document.getElementById(id) : null;
  target?.scrollIntoView();
  target?.focus({ preventScroll: true });
});
