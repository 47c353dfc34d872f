import * as vscode from "vscode";
import { describe, withoutLinks } from "./errors";
import { SetupError } from "./server/setup-error";

export function showError(error: unknown): void {
  void (error instanceof SetupError
    ? error.show()
    : vscode.window.showErrorMessage(withoutLinks(describe(error))));
}
