#!/usr/bin/env node
// Presents solc-js to forge as a native compiler, so that npm alone supplies the toolchain.
// The process must end by itself: process.exit() would cut a large output short.
"use strict";

const fs = require("node:fs");

if (process.argv.includes("--version")) {
  console.log(`solc, the solidity compiler\nVersion: ${require("solc").version()}`);
} else if (process.argv.includes("--standard-json")) {
  process.stdout.write(require("solc").compile(fs.readFileSync(0, "utf8")));
} else {
  console.error("usage: solc.cjs --version | --standard-json");
  process.exitCode = 2;
}
