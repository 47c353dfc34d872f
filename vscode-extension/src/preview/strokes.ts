/**
 * The strokes that were painted on one level, for the panel's Undo, Redo and Save.
 *
 * VS Code's own undo works only in the editor that has the focus, where the next key would type into the level.
 */

import * as vscode from "vscode";
import { openDocument, type TextChange } from "../server/documents";

const MOST_STROKES = 200;

export class Strokes {
  private readonly stacks: Record<"undo" | "redo", TextChange[][]> = { undo: [], redo: [] };
  /** A stroke on a room may change a neighbour of the level. */
  readonly painted = new Set<string>();

  add(changes: TextChange[]): void {
    changes.forEach(({ uri }) => this.painted.add(uri.toString()));
    this.stacks.undo = [...this.stacks.undo, changes].slice(-MOST_STROKES);
    this.stacks.redo = [];
  }

  /** Passes over strokes that the editor has undone, and never overwrites what was typed. */
  async travel(direction: "undo" | "redo"): Promise<void> {
    const stack = this.stacks[direction];
    const index = stack.findLastIndex((changes) => changes.every(isCurrent));
    const changes = stack[index];
    if (!changes) {
      throw new Error(
        stack.length > 0
          ? `The text has been edited since that stroke, so ${direction} it in the editor`
          : `There is no stroke to ${direction}`,
      );
    }
    const edit = new vscode.WorkspaceEdit();
    for (const { uri, before, after } of changes) {
      edit.replace(uri, new vscode.Range(0, 0, after.split("\n").length, 0), before);
    }
    if (!(await vscode.workspace.applyEdit(edit))) {
      throw new Error(
        `The editor did not ${direction} that stroke: the file is read-only, or has just changed`,
      );
    }
    const inverses = stack.splice(index).map((passed) => passed.map(inverse));
    this.stacks[direction === "undo" ? "redo" : "undo"].push(...inverses.reverse());
  }
}

function isCurrent({ uri, after }: TextChange): boolean {
  return openDocument(uri.toString())?.getText() === after;
}

function inverse({ uri, before, after }: TextChange): TextChange {
  return { uri, before: after, after: before };
}
