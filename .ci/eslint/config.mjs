import js from "@eslint/js";
import globals from "globals";

// The files of a js/ folder are joined into one function scope, so they share top-level names.
// Each says what it takes with a `global` comment and what it gives with an `exported` one.
export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script", globals: globals.browser },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      // That one scope is a function's, where a name may hide one of the window's.
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Trusted Types block it; build nodes instead.",
        })),
      ],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
