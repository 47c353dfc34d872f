import * as vscode from "vscode";
import { withoutLinks } from "../errors";

/** A remedy is a button on a message, with the command behind it. */
export interface Remedy {
  title: string;
  command: [string, ...unknown[]];
}

export const INSTALL: Remedy = { title: "Install", command: ["levelsmith.installServer"] };
export const RETRY_INSTALL: Remedy = { ...INSTALL, title: "Try Again" };
export const RESTART: Remedy = { title: "Restart", command: ["levelsmith.restartServer"] };
export const SHOW_LOG: Remedy = { title: "Show Log", command: ["levelsmith.showLog"] };
export const TRUST: Remedy = { title: "Manage Trust", command: ["workbench.trust.manage"] };
export const SET_PATH: Remedy = {
  title: "Open Setting",
  command: ["workbench.action.openSettings", "levelsmith.path"],
};
export const GET_PYTHON: Remedy = {
  title: "Get Python",
  command: ["vscode.open", vscode.Uri.parse("https://www.python.org/downloads/")],
};

/** A setup error says why there is no server, and offers the ways out. */
export class SetupError extends Error {
  constructor(
    message: string,
    private readonly remedies: Remedy[],
    private readonly severity: "error" | "offer" = "error",
  ) {
    super(withoutLinks(message));
  }

  async show(): Promise<void> {
    const chosen = await (this.severity === "offer"
      ? vscode.window.showWarningMessage(this.message, ...this.remedies)
      : vscode.window.showErrorMessage(this.message, ...this.remedies));
    if (chosen) {
      await vscode.commands.executeCommand(...chosen.command);
    }
  }
}
