import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "crates/*/web/vendor/"] },
  js.configs.recommended,
  {
    files: ["crates/*/web/**/*.js"],
    languageOptions: { globals: { ...globals.browser, ...globals.worker } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    // These run in Node, and hand functions to the browser.
    files: ["crates/*/e2e/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
