// Gzips standard input to standard output with Zopfli.
"use strict";

const { buffer } = require("node:stream/consumers");
const { gzipAsync } = require("@gfx/zopfli");

buffer(process.stdin)
  .then((content) => gzipAsync(content, { numiterations: 1, blocksplittingmax: 0 }))
  .then((packed) => process.stdout.write(packed));
