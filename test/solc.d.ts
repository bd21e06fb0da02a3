// The raw Emscripten module ships no types.
declare module "solc/soljson.js";
