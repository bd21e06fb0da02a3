import js from "@eslint/js";
import globals from "globals";

// Paths are relative to the repository's root, where ./build.sh runs eslint.
export default [
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: { eqeqeq: ["error", "smart"], "no-eval": "error", "no-implied-eval": "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["**/*.cjs", "**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["public/**/*.mjs"], languageOptions: { globals: globals.browser } },
];
