/** The extension's own copy of the server: the wheel that it carries, in an environment of its own. */

import { createHash } from "node:crypto";
import * as fs from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";
import { describe } from "../errors";
import { findProgram, inEnvironment } from "./locate";
import { run } from "./run";
import { GET_PYTHON, RETRY_INSTALL, SetupError, SHOW_LOG } from "./setup-error";

const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const IS_NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))";

export class PrivateCopy {
  private readonly home: string;
  private readonly environment: string;
  /** Holds the wheel's hash. It is written last, so an install that was cut short counts as none. */
  private readonly receipt: string;
  readonly program: string;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.home = context.globalStorageUri.fsPath;
    this.environment = path.join(this.home, "server");
    this.receipt = path.join(this.environment, "installed");
    this.program = inEnvironment(this.environment, "levelsmith");
  }

  async state(): Promise<"absent" | "outdated" | "current"> {
    const installed = await fs.readFile(this.receipt, "utf8").catch(() => undefined);
    if (installed === undefined) {
      return "absent";
    }
    return installed === (await this.wheel()).hash ? "current" : "outdated";
  }

  async install(): Promise<void> {
    const location = vscode.ProgressLocation.Notification;
    const title = "Installing the Levelsmith server";
    await vscode.window.withProgress({ location, title, cancellable: true }, async (progress, token) => {
      const abort = new AbortController();
      token.onCancellationRequested(() => abort.abort());
      const [wheel, python] = [await this.wheel(), await this.findPython()];
      const step = async (message: string, program: string, args: string[], advice: string) => {
        progress.report({ message });
        await run(program, args, { cwd: this.home, log: this.log, signal: abort.signal }).catch(
          (error: unknown) => {
            throw abort.signal.aborted
              ? new SetupError("The Levelsmith server's install was cancelled.", [RETRY_INSTALL], "offer")
              : new SetupError(`${advice} (${describe(error)})`, [RETRY_INSTALL, SHOW_LOG]);
          },
        );
      };
      await step(
        "making a place for it",
        python,
        ["-I", "-m", "venv", "--clear", this.environment],
        `${python} could not make an environment for the Levelsmith server. On Debian and Ubuntu, install python3-venv.`,
      );
      await step(
        "downloading its libraries",
        inEnvironment(this.environment, "python"),
        [
          "-I",
          "-m",
          "pip",
          "install",
          "--no-input",
          "--no-compile",
          "--disable-pip-version-check",
          wheel.file,
        ],
        "The Levelsmith server's libraries could not be installed. Check the internet connection.",
      );
      await fs.writeFile(this.receipt, wheel.hash);
    });
  }

  private async findPython(): Promise<string> {
    for (const name of PYTHONS) {
      const python = await findProgram([name]);
      if (python && (await this.isNewEnough(python))) {
        return python;
      }
    }
    throw new SetupError("Levelsmith needs Python 3.11 or later. Install it, then restart VS Code.", [
      GET_PYTHON,
      RETRY_INSTALL,
    ]);
  }

  private isNewEnough(python: string): Promise<boolean> {
    return run(python, ["-I", "-c", IS_NEW_ENOUGH], { cwd: this.home, log: this.log }).then(
      () => true,
      () => false,
    );
  }

  private async wheel(): Promise<{ file: string; hash: string }> {
    const folder = this.context.asAbsolutePath("wheel");
    const [name = ""] = await fs.readdir(folder);
    const file = path.join(folder, name);
    const bytes = await fs.readFile(file);
    return { file, hash: createHash("sha256").update(bytes).digest("hex") };
  }
}
