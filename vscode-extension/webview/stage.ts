/** The level itself: zoom, the pointer and its keyboard twin, and the marks on top of the picture. */

import type { Point, Scene } from "../src/protocol";
import { byId, svgElement } from "./dom";
import { type Cutout, cutOut, hideLayers } from "./picture";

const ZOOMS = [0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12, 16];
const HEADINGS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Stage {
  private readonly frame = byId("stage");
  private readonly readout = byId("pointer");
  private readonly lit = svgElement("path", { id: "lit" });
  private readonly pin = svgElement("circle", { id: "pin" });
  private readonly cursor = svgElement("rect", { id: "cursor" });
  private shown?: Cutout & Pick<Scene, "kind" | "scale" | "picture">;
  /** A cell, or a whole position where there are no cells. */
  private place?: Point;
  private zoom = 1;

  constructor(private readonly onPick: (point: Point) => void) {
    this.frame.addEventListener("pointermove", (event) => this.moveTo(this.under(event)));
    this.frame.addEventListener("pointerleave", () => this.moveTo(undefined));
    this.frame.addEventListener("blur", () =>
      this.moveTo(this.frame.matches(":hover") ? this.place : undefined),
    );
    this.frame.addEventListener("click", (event) => {
      this.moveTo(this.under(event));
      this.pick();
    });
    this.frame.addEventListener("keydown", (event) => this.press(event));
    this.frame.addEventListener("wheel", (event) => {
      if (event.ctrlKey) {
        event.preventDefault();
        const zoom = this.zoom * Math.exp(-event.deltaY / 300);
        this.zoomTo(Math.min(Math.max(zoom, Math.min(...ZOOMS)), Math.max(...ZOOMS)), event);
      }
    });
  }

  draw({ picture, kind, scale }: Scene, hidden: ReadonlySet<string>): void {
    if (picture === this.shown?.picture) {
      hideLayers(this.shown.svg, hidden);
      return;
    }
    const { svg, bounds } = (this.shown = { ...cutOut(picture, hidden), picture, kind, scale });
    svg.append(this.lit, this.pin, this.cursor);
    this.frame.style.setProperty("--aspect", String(bounds.width / bounds.height));
    this.frame.style.setProperty("--natural", `${bounds.width * scale}px`);
    this.frame.replaceChildren(svg);
    this.moveTo(this.place);
  }

  light(outlines: Point[][]): void {
    this.lit.setAttribute("d", outlines.map((outline) => `M${outline.join("L")}z`).join(""));
  }

  /** Marks the first of two points while the second is awaited. */
  mark(point: Point | undefined): void {
    const [x, y] = point ?? [0, 0];
    const r = point && this.shown ? 7 / this.shown.scale : 0;
    Object.entries({ cx: x, cy: y, r }).forEach(([name, value]) => this.pin.setAttribute(name, `${value}`));
  }

  zoomIn(): void {
    this.zoomTo(ZOOMS.find((each) => each > this.zoom) ?? this.zoom);
  }

  zoomOut(): void {
    this.zoomTo(ZOOMS.findLast((each) => each < this.zoom) ?? this.zoom);
  }

  /** 1 fits the panel. What is under `around`, or else in the middle, stays where it is. */
  zoomTo(zoom: number, around?: { x: number; y: number }): void {
    const view = this.frame.getBoundingClientRect();
    const { x, y } = around ?? { x: view.x + view.width / 2, y: view.y + view.height / 2 };
    const before = this.shown?.svg.getBoundingClientRect();
    this.zoom = zoom;
    this.frame.style.setProperty("--zoom", String(zoom));
    this.frame.classList.toggle("zoomed", zoom > 1);
    byId("zoom-fit").textContent = zoom === 1 ? "Fit" : `${Math.round(zoom * 100)}%`;
    const after = this.shown?.svg.getBoundingClientRect();
    if (before?.width && after) {
      const growth = after.width / before.width;
      this.frame.scrollBy(after.x + (x - before.x) * growth - x, after.y + (y - before.y) * growth - y);
    }
  }

  private under({ clientX, clientY }: MouseEvent): Point | undefined {
    const matrix = this.shown?.svg.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
    const whole = this.shown?.kind === "grid" ? Math.floor : Math.round;
    return this.holds([whole(x), whole(y)]) ? [whole(x), whole(y)] : undefined;
  }

  private holds([x, y]: Point): boolean {
    const { x: left = 0, y: top = 0, width = 0, height = 0 } = this.shown?.bounds ?? {};
    return x >= left && x < left + width && y >= top && y < top + height;
  }

  private moveTo(place: Point | undefined): void {
    this.place = place && this.holds(place) ? place : undefined;
    this.readout.textContent = this.place ? `x ${this.place[0]}, y ${this.place[1]}` : "";
    const [x, y] = this.place ?? [0, 0];
    const isCell = this.shown?.kind === "grid";
    const size = this.place && this.shown ? (isCell ? 1 : 12 / this.shown.scale) : 0;
    const shift = isCell ? 0 : size / 2;
    const box = { x: x - shift, y: y - shift, width: size, height: size, rx: isCell ? 0.15 : shift };
    Object.entries(box).forEach(([name, value]) => this.cursor.setAttribute(name, `${value}`));
  }

  private pick(): void {
    if (this.place) {
      const middle = this.shown?.kind === "grid" ? 0.5 : 0;
      this.onPick([this.place[0] + middle, this.place[1] + middle]);
    }
  }

  private press(event: KeyboardEvent): void {
    const heading = HEADINGS[event.key];
    if (event.key === "Enter" || event.key === " ") {
      this.pick();
    } else if (heading && this.shown) {
      const { kind, scale, bounds } = this.shown;
      const step = (kind === "grid" ? 1 : Math.ceil(8 / scale)) * (event.shiftKey ? 5 : 1);
      const [x, y] = this.place ?? [bounds.x - heading[0] * step, bounds.y - heading[1] * step];
      this.moveTo([
        Math.min(Math.max(x + heading[0] * step, bounds.x), bounds.x + bounds.width - 1),
        Math.min(Math.max(y + heading[1] * step, bounds.y), bounds.y + bounds.height - 1),
      ]);
      this.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else {
      return;
    }
    event.preventDefault();
  }
}
