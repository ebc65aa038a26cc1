import js from "@eslint/js";
import globals from "globals";

// Defined by Django's translation catalogue.
const translation = Object.fromEntries(
  ["gettext", "ngettext", "pgettext", "npgettext", "interpolate"].map((name) => [name, "readonly"]),
);

export default [
  { ignores: [".venv/", "build/", "**/node_modules/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "prefer-const": "error", "no-var": "error" } },
  { files: ["**/static/**"], languageOptions: { globals: { ...globals.browser, ...translation } } },
  { files: ["harness/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/too_old.js", "**/recovery.js", "**/early_taps.js"],
    languageOptions: { ecmaVersion: 3, sourceType: "script" },
    rules: { "no-var": "off" },
  },
  { files: ["benchmarks/**"], languageOptions: { globals: globals.node } },
];
