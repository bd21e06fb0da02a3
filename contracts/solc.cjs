#!/usr/bin/env node
// Presents solc-js to forge as a native compiler, so that npm alone supplies the toolchain.
// The process must end by itself: process.exit() would cut a large output short.
"use strict";

const fs = require("node:fs");

/**
 * solc.compile() passes its input on the 5 MB wasm stack at four bytes a character, and crashes above 1.3 MB.
 * @param {string} input
 * @returns {string}
 */
function compile(input) {
  const soljson = require("solc/soljson.js");
  const size = soljson.lengthBytesUTF8(input) + 1;
  const onHeap = soljson._malloc(size);
  soljson.stringToUTF8(input, onHeap, size);
  return soljson.UTF8ToString(soljson._solidity_compile(onHeap, 0, 0));
}

if (process.argv.includes("--version")) {
  console.log(`solc, the solidity compiler\nVersion: ${require("solc").version()}`);
} else if (process.argv.includes("--standard-json")) {
  process.stdout.write(compile(fs.readFileSync(0, "utf8")));
} else {
  console.error("usage: solc.cjs --version | --standard-json");
  process.exitCode = 2;
}
