#!/usr/bin/env node
// Presents solc-js to forge as a native compiler, so that npm alone supplies the toolchain.
// The process must end by itself: process.exit() would cut a large output short.
"use strict";

const fs = require("node:fs");
const v8 = require("node:v8");

// A run is too short to repay optimising all but the hottest of the compiler's code. This saves a third of its work.
v8.setFlagsFromString("--wasm-tiering-budget=100000000");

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
  // forge asks on every run, and loading the compiler takes a second.
  console.log(`solc, the solidity compiler\nVersion: ${require("solc/package.json").version}`);
} else if (process.argv.includes("--standard-json")) {
  process.stdout.write(compile(fs.readFileSync(0, "utf8")));
} else {
  console.error("usage: solc.cjs --version | --standard-json");
  process.exitCode = 2;
}
