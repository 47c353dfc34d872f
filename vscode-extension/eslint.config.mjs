import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist"] },
  js.configs.recommended,
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  {
    // The preview's page lies in the Python package. TypeScript checks its names.
    files: ["server/**/*.js", "tests/**/*.js"],
    rules: {
      "no-undef": "off",
      eqeqeq: "error",
      "no-shadow": "error",
      "prefer-const": "error",
      curly: "error",
    },
  },
);
