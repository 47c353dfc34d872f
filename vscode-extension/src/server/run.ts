import { execFile } from "node:child_process";
import type * as vscode from "vscode";

interface Options {
  cwd: string;
  log: vscode.LogOutputChannel;
  signal?: AbortSignal;
}

/** Runs a program to its end, and returns what it wrote. The error of one that fails is its last line. */
export function run(program: string, args: string[], { cwd, log, signal }: Options): Promise<string> {
  log.info([program, ...args].join(" "));
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, { cwd, signal, windowsHide: true }, (error, stdout, stderr) => {
      const output = `${stdout}\n${stderr}`.trim();
      if (output) {
        log.info(output);
      }
      if (error) {
        reject(new Error(output ? output.split("\n").at(-1) : error.message.trim()));
      } else {
        resolve(output);
      }
    });
    child.stdin?.end(); // A program that asks a question must not wait for ever.
  });
}
