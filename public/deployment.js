// Reads deployment.json, which every request to the chain waits for.
"use strict";

(() => {
  /** @typedef {{deployment: string, failure?: string}} Read The file's text, or why there is none. */

  /** Unlike a response's text(), this reads the UTF-16 that PowerShell saves. @param {Blob} file @returns {Promise<string>} */
  function textOf(file) {
    return new Promise((resolve, reject) => {
      const reader = Object.assign(new FileReader(), { onload: () => resolve(String(reader.result)), onerror: reject });
      reader.readAsText(file, "utf-8"); // unless a byte order mark says otherwise
    });
  }

  /** @returns {Promise<Read>} */
  async function fromHost() {
    try {
      const response = await fetch("deployment.json", { cache: "no-cache", signal: AbortSignal.timeout(15_000) });
      if (!response.ok) return { deployment: "", failure: `the host answered ${response.status}` };
      return { deployment: await textOf(await response.blob()), failure: "" };
    } catch {
      return { deployment: "", failure: "the host did not answer" };
    }
  }

  /** The copy that sw.js kept. On a shared origin another site may have put it there. @returns {Promise<Read | undefined>} */
  async function fromLastVisit() {
    const kept = sharedOrigin ? undefined : await caches.match("deployment.json");
    return kept && { deployment: await textOf(await kept.blob()) };
  }

  const sharedOrigin = /^\/ip[fn]s\//.test(location.pathname);
  const standalone = document.getElementById("program");
  const current = standalone ? Promise.resolve({ deployment: "", standalone: "true", site: standalone.dataset.site ?? "" }) : fromHost();

  Object.assign(globalThis, {
    throneDeployment: {
      sharedOrigin,
      current,
      /** The sooner of the current file and the last visit's, which the operator may have edited since. */
      likely: Promise.race([current, fromLastVisit().then((kept) => kept ?? current, () => current)]),
    },
  });
})();
