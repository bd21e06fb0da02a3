// The card in which the scripts speak for themselves: while the program loads, and when it or they have failed.
"use strict";

(() => {
  /** @param {string} id @returns {any} */
  const element = (id) => document.getElementById(id);

  /** @param {string} message @param {string} label @param {() => void} action */
  function failure(message, label, action) {
    element("boot").hidden = false;
    element("boot").classList.add("failed");
    element("boot-message").textContent = message;
    element("boot-progress").hidden = true;
    Object.assign(element("boot-button"), { hidden: false, textContent: label, onclick: action });
  }

  const throneNotice = {
    /** @param {boolean} shown */
    show: (shown) => (element("boot").hidden = !shown),

    /** Says what the wait means, unless it has ended in failure. @param {string} message */
    say(message) {
      if (!element("boot").classList.contains("failed")) element("boot-message").textContent = message;
    },

    /** @param {number} share Of the download, from 0 to 1. */
    progress: (share) => (element("boot-progress").value = share),

    /** Something failed, and the page goes on. @param {string} message */
    complain: (message) => failure(message, "Close", () => throneNotice.show(false)),

    /** The page is dead. @param {string} message */
    fail(message) {
      failure(message, "Reload", () => location.reload());
      // What is left on screen no longer updates, so it must not take clicks.
      document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
      element("app").querySelectorAll("button, input").forEach((/** @type {any} */ control) => (control.disabled = true));
    },
  };
  Object.assign(globalThis, { throneNotice });
})();
