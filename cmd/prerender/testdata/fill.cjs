// Reads {stencil, visits} and prints what public/stencil.js makes of each visit: a tree, or null for nothing.
"use strict";

const fs = require("node:fs");

globalThis.throneKeccak = require(process.argv[2]);
require("../../../public/stencil.js");

const { stencil, visits } = JSON.parse(fs.readFileSync(0, "utf8"));
const trees = visits.map(({ reply, chainId, elapsed }) => {
  try {
    return globalThis.throneStencil.fill(stencil, reply, chainId, elapsed);
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
});
console.log(JSON.stringify(trees, (key, value) => (key === "children" ? value.map((child) => (child.tag ? child : { text: child })) : value)));
