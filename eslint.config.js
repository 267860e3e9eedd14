import js from "@eslint/js";
import globals from "globals";

const asMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...asMarkup.map((property) => ({ property, message: "Names are users' text: use textContent." })),
      ],
    },
  },
];
