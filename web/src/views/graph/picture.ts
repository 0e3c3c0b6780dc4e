// The drawn graph as a file that stands alone.
import { refusal } from "../../engine/failure";

const STYLE_PROPERTIES = [
  "display",
  "dominant-baseline",
  "fill",
  "font-family",
  "font-size",
  "font-style",
  "font-weight",
  "opacity",
  "stroke",
  "stroke-dasharray",
  "stroke-linejoin",
  "stroke-width",
  "text-anchor",
  "text-decoration",
];
const MARGIN = 16;
/** What every browser's canvas can hold. */
const LONGEST_SIDE = 8192;

/** The whole drawing, whatever the camera shows, with its styles written into it. */
export function toSvg(canvas: SVGSVGElement): { text: string; width: number; height: number } {
  const drawing = canvas.querySelector<SVGGElement>(".drawing");
  const bounds = drawing?.getBBox();
  if (!drawing || !bounds?.width) throw refusal("There is no graph on show to save.");
  const copy = drawing.cloneNode(true) as SVGGElement;
  const copies = copy.querySelectorAll("*");
  drawing.querySelectorAll("*").forEach((element, index) => {
    const style = getComputedStyle(element);
    for (const name of ["class", "role", "tabindex"]) copies[index]?.removeAttribute(name);
    if (!element.matches("path, rect, text")) return;
    for (const name of STYLE_PROPERTIES) {
      copies[index]?.setAttribute(
        name,
        name === "text-decoration" ? style.textDecorationLine : style.getPropertyValue(name),
      );
    }
  });

  const [x, y] = [bounds.x - MARGIN, bounds.y - MARGIN];
  const [width, height] = [Math.ceil(bounds.width + 2 * MARGIN), Math.ceil(bounds.height + 2 * MARGIN)];
  const svg = create("svg", { viewBox: `${x} ${y} ${width} ${height}`, width, height });
  svg.append(create("rect", { x, y, width, height, fill: getComputedStyle(canvas).backgroundColor }), copy);
  // XML has no way to write these, not even escaped.
  const text = new XMLSerializer()
    .serializeToString(svg)
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd");
  return { text, width, height };
}

export async function toPng(canvas: SVGSVGElement): Promise<Blob> {
  const { text, width, height } = toSvg(canvas);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(2, LONGEST_SIDE / Math.max(width, height));
  const bitmap = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  bitmap.getContext("2d")?.drawImage(image, 0, 0, bitmap.width, bitmap.height);
  return bitmap.convertToBlob();
}

function create(tag: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}
