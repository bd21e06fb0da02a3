// Saves the calculator as one file. It is put together from what the service worker keeps, so this works offline,
// and it is told which site it came from, so that its links lead there.
"use strict";

(() => {
  const { throneDOM, throneNotice, throneProgram } = /** @type {any} */ (globalThis);

  /** @param {Blob} blob @returns {Promise<string>} */
  const base64 = (blob) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(String(reader.result).split(",")[1]);
      reader.onerror = reject;
      reader.readAsDataURL(blob);
    });

  async function assemble() {
    const files = /** @type {any} */ (document.getElementById("app")).dataset;
    const [frame, program] = await Promise.all([fetch(files.calculator), throneProgram.download(files.program)]);
    const page = new DOMParser().parseFromString(await frame.text(), "text/html");
    const holder = /** @type {HTMLTemplateElement} */ (page.querySelector("template#program"));
    holder.dataset.site = location.href.split("#")[0];
    holder.content.append(await base64(await new Response(program.body.pipeThrough(new CompressionStream("gzip"))).blob()));
    return "<!doctype html>\n" + page.documentElement.outerHTML;
  }

  addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href="throne-offline.html"]');
    if (!link) return;
    event.preventDefault();
    if (link.ariaBusy) return;
    link.ariaBusy = "true";
    try {
      throneDOM.download(link.getAttribute("href"), "text/html", await assemble());
    } catch {
      throneNotice.complain("The calculator could not be saved: the host did not send its parts. Try again when you are online.");
    }
    link.ariaBusy = null;
  });
})();
