// Works out a page from the reply to its first read. The stencil, which cmd/prerender cuts from the real components,
// says where each word lies and where it goes; this only indexes and formats. It throws on a reply of the wrong shape.
"use strict";

(() => {
  /**
   * @typedef {{path: (number | "follow" | "bytes" | [number | null, number])[], limit: number}} Place
   * @typedef {{reply: string, chainId: number, now: bigint, row: number}} Scene The reply is in hex, with its 0x.
   */

  /** Reads at a place: undefined if a list lacks the item. @param {Scene} scene @param {Place} place @param {boolean} [asText] */
  function read({ reply, row }, { path, limit }, asText) {
    let [base, at, end] = [0, 0, (reply.length - 2) / 2];
    const hex = (/** @type {number} */ size) => (at + size <= end ? reply.slice(2 + 2 * at, 2 + 2 * (at + size)) : refuse());
    const word = () => BigInt("0x" + hex(32));
    for (const step of path) {
      if (typeof step === "number") at += step;
      else if (step === "follow") base = at = base + Number(word());
      else {
        const length = Number(word());
        base = at += 32;
        if (step === "bytes") end = at + hex(length).length / 2;
        else if ((step[0] ?? row) < length) at += (step[0] ?? row) * step[1];
        else return undefined;
      }
    }
    if (!asText) return word() >> BigInt(limit) ? refuse() : word();
    // Go makes the rest safe to show: anything but single spaces between printable ASCII.
    const text = end - at > limit ? "\0" : hex(end - at).replace(/../g, (byte) => String.fromCharCode(parseInt(byte, 16)));
    return /^([!-~]+( [!-~]+)*)?$/.test(text) ? text : undefined;
  }

  /** @returns {never} */
  function refuse() {
    throw new RangeError("the reply has another shape");
  }

  /** @param {bigint} n @param {bigint} decimals */
  function split(n, decimals) {
    const digits = String(n).padStart(Number(decimals) + 1, "0");
    const point = digits.length - Number(decimals);
    return [digits.slice(0, point), digits.slice(point)];
  }

  /** @param {string} whole @param {string} fraction */
  const decimal = (whole, fraction) => `${whole}.${fraction}`.replace(/\.?0*$/, "");
  /** @param {bigint | string} whole */
  const count = (whole) => String(whole).replace(/\B(?=(\d{3})+$)/g, ",");

  /** @param {bigint} n @param {bigint} decimals */
  function short(n, decimals) {
    const [whole, fraction] = split(n, decimals);
    const [digits, lead] = [whole.length, ((whole.length - 1) % 3) + 1];
    if (digits > 15) return `${decimal(whole[0], whole.slice(1, 3))}e${digits - 1}`;
    if (digits > 6) return decimal(whole.slice(0, lead), whole.slice(lead, lead + 2)) + "MBT"[(digits - lead) / 3 - 2];
    if (digits > 3) return decimal(count(whole), fraction.slice(0, 2)).replace(/^[^.]*$/, "$&.00");
    if (whole !== "0" || n === 0n) return decimal(whole, fraction.slice(0, 4));
    const zeros = fraction.search(/[^0]/);
    return zeros >= 8 ? "<0.00000001" : decimal(whole, fraction.slice(0, Math.min(zeros + 4, 8)));
  }

  /** @param {bigint} n @param {bigint} decimals */
  function price(n, decimals) {
    const [whole, fraction] = split(n, decimals);
    if (whole !== "0" || n === 0n) return short(n, decimals);
    const zeros = fraction.search(/[^0]/);
    const counted = "0" + String(zeros).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);
    return decimal(whole, (zeros < 5 ? "0".repeat(zeros) : counted) + fraction.slice(zeros, zeros + 4));
  }

  /** @param {bigint} seconds */
  function duration(seconds) {
    const parts = [`${seconds / 86400n} d`, `${(seconds / 3600n) % 24n} h`, `${(seconds / 60n) % 60n} min`, `${seconds % 60n} s`];
    const isSet = (/** @type {string} */ part) => part[0] !== "0";
    return seconds ? parts.slice(parts.findIndex(isSet)).slice(0, 2).filter(isSet).join(" ") : "0 s";
  }

  /** @param {bigint} unix @param {string} layout */
  const utc = (unix, layout) => (unix < 253402300800n ? new Date(Number(unix) * 1000).toUTCString().replace(/^.{5}0?(.*) (.{5}).{7}$/, layout) : undefined);

  /** A checksum costs a hash, and the page is worked out again each second. @type {Map<bigint, string>} */
  const addresses = new Map();

  /** @param {bigint} n */
  function address(n) {
    if (!addresses.has(n)) {
      const digits = n.toString(16).padStart(40, "0");
      const hash = /** @type {any} */ (globalThis).throneKeccak.keccak_256(new TextEncoder().encode(digits));
      addresses.set(n, "0x" + digits.replace(/[a-f]/g, (digit, i) => (hash[i >> 1] & (i % 2 ? 8 : 128) ? digit.toUpperCase() : digit)));
    }
    return String(addresses.get(n));
  }

  /** Each is undefined if an argument is. @type {Record<string, (...args: any[]) => unknown>} */
  const functions = {
    short, price, count, duration, address,
    exact: (n, decimals) => decimal(split(n, decimals)[0], split(n, decimals)[1]),
    date: (unix) => utc(unix, "$1"),
    dateTime: (unix) => utc(unix, "$1, $2 UTC"),
    hash: (n) => "0x" + n.toString(16).padStart(64, "0"),
    shortAddress: (n) => `${address(n).slice(0, 6)}…${address(n).slice(-4)}`,
    join: (...texts) => texts.join(""),
    number: BigInt,
    less: (a, b) => a < b,
    equal: (a, b) => a === b,
    add: (a, b) => a + b,
    sub: (a, b) => (a > b ? a - b : 0n),
    mulDiv: (a, b, c) => (c && (a * b) / c < 2n ** 256n ? (a * b) / c : undefined),
    pow: (a, b) => a ** b,
  };

  /** These need the scene, or choose what to work out. @type {Record<string, (scene: Scene, ...args: any[]) => unknown>} */
  const forms = {
    now: (scene) => scene.now,
    chainId: (scene) => BigInt(scene.chainId),
    word: (scene, place) => read(scene, place),
    flag: (scene, place) => read(scene, place) === 1n,
    text: (scene, place) => read(scene, place, true),
    if: (scene, condition, yes, no) => evaluate(evaluate(condition, scene) ? yes : no, scene),
    each(scene, length, ...body) {
      const rows = Number(evaluate(length, scene));
      if (64 * rows > scene.reply.length) refuse();
      return Array.from({ length: rows }, (_, row) => body.map((child) => evaluate(child, { ...scene, row }))).flat();
    },
    element: (scene, tag, attributes, ...children) => ({
      tag,
      attributes: Object.fromEntries(Object.keys(attributes).map((name) => [name, evaluate(attributes[name], scene)]).filter(([, value]) => value != null)),
      children: children.flatMap((child) => evaluate(child, scene)).filter((child) => child !== null && child !== "").map((child) => child ?? waiting),
    }),
  };
  const waiting = { tag: "span", attributes: { class: "waiting", "data-like": "00000000" }, children: [] };

  /** @param {unknown} code @param {Scene} scene @returns {any} */
  function evaluate(code, scene) {
    if (!Array.isArray(code)) return code;
    const [name, ...args] = code;
    if (name in forms) return forms[name](scene, ...args);
    const values = args.map((arg) => evaluate(arg, scene));
    return values.includes(undefined) ? undefined : functions[name](...values);
  }

  /**
   * Returns the tree of <main>, or null if the reply is not one that the stencil is for.
   * @param {{requires: unknown, time: unknown, main: unknown}} stencil @param {string} reply @param {number} chainId
   * @param {number} elapsed Whole seconds since the reply.
   */
  function fill(stencil, reply, chainId, elapsed) {
    const scene = { reply, chainId, now: 0n, row: 0 };
    if (!/^0x[\da-f]*$/i.test(reply) || reply.length % 2) refuse();
    scene.now = evaluate(stencil.time, scene) + BigInt(elapsed);
    return evaluate(stencil.requires, scene) ? evaluate(stencil.main, scene) : null;
  }

  Object.assign(globalThis, { throneStencil: { fill } });
})();
