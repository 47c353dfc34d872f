/** What a click on the level does, and the walls or the two points that the clicks have left. */

import type { Interaction, Point, Query } from "../src/protocol";
import { byId } from "./dom";

export type Tool = "source" | Interaction;

const HINTS: Record<Tool, string> = {
  source: "Click the level to go to the text that made it",
  "place-walls": "Click a cell to build or remove a wall",
  "pick-two-points": "Click where the route starts",
};
export const TOOLS = Object.keys(HINTS) as Tool[];

export class Tools {
  current: Tool = "source";
  private offered: Tool[] = [];
  private walls: Point[] = [];
  private ends: Point[] = [];

  get query(): Query {
    return {
      walls: this.walls.length > 0 ? this.walls : undefined,
      ends: this.ends.length === 2 ? this.ends : undefined,
    };
  }

  get pendingEnd(): Point | undefined {
    return this.ends.length === 1 ? this.ends[0] : undefined;
  }

  offer(interactions: Interaction[]): void {
    this.offered = interactions;
    this.choose(this.current);
  }

  choose(tool: Tool): void {
    this.current = this.offered.includes(tool) ? tool : "source";
    this.draw();
  }

  apply(point: Point): void {
    if (this.current === "place-walls") {
      const [x, y] = [Math.floor(point[0]), Math.floor(point[1])];
      const others = this.walls.filter((wall) => wall[0] !== x || wall[1] !== y);
      this.walls = others.length < this.walls.length ? others : [...others, [x, y]];
    } else {
      this.ends = this.pendingEnd ? [this.pendingEnd, point] : [point];
    }
    this.draw();
  }

  /** Takes back the last part of a query that the server refused. False if it had no part. */
  retract({ walls, ends }: Query): boolean {
    this.walls = this.walls.filter((wall) => wall !== walls?.at(-1));
    this.ends = this.ends === ends ? [] : this.ends;
    this.draw();
    return Boolean(walls ?? ends);
  }

  clear(): void {
    [this.walls, this.ends] = [[], []];
    this.draw();
  }

  private draw(): void {
    for (const tool of TOOLS) {
      byId(tool).hidden = tool !== "source" && !this.offered.includes(tool);
      byId(tool).ariaPressed = String(tool === this.current);
    }
    byId("tools").hidden = this.offered.length === 0;
    byId("clear").hidden = this.walls.length + this.ends.length === 0;
    byId("stage").dataset.tool = this.current;
    const awaitsEnd = this.current === "pick-two-points" && this.pendingEnd;
    byId("hint").textContent = awaitsEnd ? "Click where the route ends" : HINTS[this.current];
  }
}
