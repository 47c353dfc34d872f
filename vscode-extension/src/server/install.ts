/**
 * The extension keeps its own copy of the server: the wheel that it carries, in an environment of its own.
 *
 * An environment cannot be moved, since its scripts hold their own paths. So each install is made in a new
 * folder, and takes over from the working copy only by getting its receipt, which is written last.
 */

import { createHash } from "node:crypto";
import * as fs from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";
import { describe } from "../errors";
import { findPrograms, inEnvironment } from "./locate";
import { run } from "./run";
import { GET_PYTHON, RETRY_INSTALL, SetupError, SHOW_LOG } from "./setup-error";

const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const IS_NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))";
const PIP_INSTALL = ["-m", "pip", "install", "--no-input", "--no-compile", "--disable-pip-version-check"];
const PREFIX = "server";
/** The receipt holds the hash of the wheel that was installed. */
const RECEIPT = "installed";
/** For this long, another window may still be running a copy that has been replaced, or building one. */
const GRACE_MS = 24 * 60 * 60 * 1000;

export interface Copy {
  program: string;
  /** An update of the extension brings another wheel, and so outdates the copy. */
  isCurrent: boolean;
}

export class PrivateCopy {
  private readonly home: string;
  private installing?: Promise<Copy>;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.home = context.globalStorageUri.fsPath;
  }

  /** Returns the copy that was finished last, if any, and clears away those that it has long replaced. */
  async find(): Promise<Copy | undefined> {
    const names = (await fs.readdir(this.home)).filter((name) => name.startsWith(PREFIX));
    const folders = await Promise.all(names.map((name) => inspect(path.join(this.home, name))));
    const [newest] = folders.filter((each) => each.hash).sort((a, b) => b.changed - a.changed);
    if (!newest) {
      return undefined;
    }
    for (const other of folders) {
      if (other !== newest && Date.now() - Math.max(newest.changed, other.changed) > GRACE_MS) {
        void this.remove(other.folder);
      }
    }
    const isCurrent = newest.hash === (await this.wheel()).hash;
    return { program: inEnvironment(newest.folder, "levelsmith"), isCurrent };
  }

  /** Makes a new copy. If that fails, it rejects with a `SetupError` and the working copy is untouched. */
  install(): Promise<Copy> {
    const location = vscode.ProgressLocation.Notification;
    const options = { location, title: "Installing the Levelsmith server", cancellable: true };
    return (this.installing ??= Promise.resolve(
      vscode.window.withProgress(options, (progress, token) => this.build(progress, token)),
    ).finally(() => (this.installing = undefined)));
  }

  private async build(
    progress: vscode.Progress<{ message: string }>,
    token: vscode.CancellationToken,
  ): Promise<Copy> {
    const abort = new AbortController();
    token.onCancellationRequested(() => abort.abort());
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
    await fs.mkdir(this.home, { recursive: true });
    const [wheel, python] = [await this.wheel(), await this.findPython(abort.signal)];
    const folder = await fs.mkdtemp(path.join(this.home, `${PREFIX}-`));
    const program = inEnvironment(folder, "levelsmith");
    try {
      await step(
        "making a place for it",
        python,
        ["-I", "-m", "venv", folder],
        `${python} could not make an environment for the Levelsmith server. On Debian and Ubuntu, install python3-venv.`,
      );
      await step(
        "downloading its libraries",
        inEnvironment(folder, "python"),
        ["-I", ...PIP_INSTALL, wheel.file],
        "The Levelsmith server's libraries could not be installed. Check the internet connection.",
      );
      await step("trying it", program, ["--version"], "The new Levelsmith server does not start.");
      await fs.writeFile(path.join(folder, RECEIPT), wheel.hash);
    } catch (error) {
      await this.remove(folder);
      throw error;
    }
    return { program, isCurrent: true };
  }

  /** Tries every candidate: the first `python` may be too old, or only a link to the Microsoft Store. */
  private async findPython(signal: AbortSignal): Promise<string> {
    for await (const python of findPrograms(PYTHONS)) {
      const test = run(python, ["-I", "-c", IS_NEW_ENOUGH], { cwd: this.home, log: this.log, signal });
      // After a cancel, the next step says so.
      if (await test.then(() => true).catch(() => signal.aborted)) {
        return python;
      }
    }
    throw new SetupError("Levelsmith needs Python 3.11 or later. Install it, then restart VS Code.", [
      GET_PYTHON,
      RETRY_INSTALL,
    ]);
  }

  /** Windows keeps a folder that is in use. It is tried again at the next start. */
  private async remove(folder: string): Promise<void> {
    await fs.rm(folder, { recursive: true, force: true }).catch((error: unknown) => {
      this.log.warn(describe(error));
    });
  }

  private async wheel(): Promise<{ file: string; hash: string }> {
    const folder = this.context.asAbsolutePath("wheel");
    const [name = ""] = await fs.readdir(folder);
    const file = path.join(folder, name);
    const bytes = await fs.readFile(file);
    return { file, hash: createHash("sha256").update(bytes).digest("hex") };
  }
}

/** Reads a folder's receipt, which an unfinished install lacks, and when it last changed. */
async function inspect(folder: string): Promise<{ folder: string; hash?: string; changed: number }> {
  const receipt = path.join(folder, RECEIPT);
  const hash = await fs.readFile(receipt, "utf8").catch(() => undefined);
  const status = await fs.stat(hash ? receipt : folder).catch(() => undefined);
  return { folder, hash, changed: status?.mtimeMs ?? Date.now() };
}
