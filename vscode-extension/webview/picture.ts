/** The server's SVG is a card with a title and a legend. The page takes the level out of it. */

import { element, svgElement } from "./dom";

export interface Bounds {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Cutout {
  /** Its coordinates are the level's own. */
  svg: SVGSVGElement;
  bounds: Bounds;
}

export function cutOut(picture: string, hidden: ReadonlySet<string> = new Set()): Cutout {
  const card = parse(picture);
  const level = card.querySelector("[data-layer]")?.parentNode;
  const paper = level?.firstElementChild;
  if (!level || !paper) {
    throw new Error("The server's picture has no level in it.");
  }
  const length = (name: string) => Number(paper.getAttribute(name));
  const bounds = { x: length("x"), y: length("y"), width: length("width"), height: length("height") };
  const svg = svgElement("svg", {
    viewBox: Object.values(bounds).join(" "),
    "font-family": card.getAttribute("font-family") ?? "",
  });
  svg.append(...card.querySelectorAll("defs"), ...level.children);
  hideLayers(svg, hidden);
  return { svg, bounds };
}

export function hideLayers(svg: Element, hidden: ReadonlySet<string>): void {
  for (const layer of svg.querySelectorAll<SVGElement>("[data-layer]")) {
    layer.setAttribute("display", hidden.has(layer.dataset.layer ?? "") ? "none" : "inline");
  }
}

/** An image keeps its ids to itself, and costs the page one element. */
export function asImage(svg: Element): HTMLImageElement {
  return element("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(serialize(svg))}` });
}

const LONGEST_SIDE = 8192;

/** The whole card, as SVG and as PNG in base 64. */
export async function exported(
  picture: string,
  hidden: ReadonlySet<string>,
): Promise<{ svg: string; png: string }> {
  const card = parse(picture);
  hideLayers(card, hidden);
  const image = asImage(card);
  await image.decode();
  const density = Math.min(2, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = element("canvas", { width: image.width * density, height: image.height * density });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return { svg: serialize(card), png: canvas.toDataURL().replace(/^.*?,/, "") };
}

function parse(picture: string): Element {
  return new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
}

function serialize(svg: Element): string {
  return new XMLSerializer().serializeToString(svg);
}
