// Prints what Uniswap's schema finds wrong with the token list on standard input.
const { readFileSync } = require("node:fs");
const schema = require("@uniswap/token-lists/src/tokenlist.schema.json");
const { Ajv } = require("ajv");
const { default: addFormats } = require("ajv-formats");

const ajv = addFormats(new Ajv());
if (!ajv.validate(schema, JSON.parse(readFileSync(0, "utf8")))) console.log(ajv.errorsText());
