import js from "@eslint/js";
import typescript from "typescript-eslint";

const globals = { URL: "readonly", Buffer: "readonly", process: "readonly", document: "readonly" };

export default [
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals } },
];
