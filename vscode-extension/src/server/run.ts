import { execFile } from "node:child_process";
import type * as vscode from "vscode";

interface Options {
  cwd: string;
  log: vscode.LogOutputChannel;
  signal?: AbortSignal;
}

/** Runs a program to its end. The error of one that fails is the last line that it wrote. */
export function run(program: string, args: string[], { cwd, log, signal }: Options): Promise<void> {
  log.info([program, ...args].join(" "));
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, signal, windowsHide: true }, (error, stdout, stderr) => {
      const output = `${stdout}\n${stderr}`.trim();
      if (output) {
        log.info(output);
      }
      if (error) {
        reject(new Error(output ? output.split("\n").at(-1) : error.message.trim()));
      } else {
        resolve();
      }
    });
  });
}
