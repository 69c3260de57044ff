import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "dist/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-var": "error",
      "prefer-const": "error",
      // Players' text must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { files: ["web/src/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["web/sw.js"],
    languageOptions: { globals: { ...globals.serviceworker, __FILES__: "readonly" } },
  },
  {
    // Node scripts, parts of which run inside the pages that they drive.
    ignores: ["web/src/**", "web/sw.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
