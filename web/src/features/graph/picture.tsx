// The graph as a file that stands alone.
import { signal } from "@preact/signals";
import { render } from "preact";
import { pageError } from "../../engine/failure";
import type { GraphQuery } from "../../engine/wire";
import { type Analysis, changes } from "../../state/analysis";
import { selection, viewSettings } from "../../state/current";
import type { Extent } from "../../ui/geometry";
import { Drawing, type Moment } from "./Drawing";
import { buildScene, queryAround, type Scene } from "./scene";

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
];
const MARGIN = 16;
/** What every browser's canvas can hold. */
const LONGEST_SIDE = 8192;
/** XML has no way to write these characters, not even escaped. */
const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

interface Picture {
  scene: Scene;
  moment: Moment | null;
}

interface Svg extends Extent {
  text: string;
}

/** What the Graph view has drawn, while it is the open view. */
export const pictureOnShow = signal<Picture | null>(null);

/** The part of the graph that the Graph view shows, or would show. */
export function pictureQuery(): GraphQuery {
  return pictureOnShow.value?.scene.query ?? queryAround(selection.value, viewSettings.value.graph);
}

async function currentPicture(analysis: Analysis): Promise<Picture> {
  if (pictureOnShow.value?.scene.analysis === analysis) return pictureOnShow.value;
  const frame = { width: innerWidth, height: innerHeight };
  const request = { analysis, query: pictureQuery(), settings: viewSettings.value.graph, frame };
  return { scene: await buildScene(request, null), moment: null };
}

/** The whole drawing, with its styles written into it. It is drawn anew, since a hidden one cannot be measured. */
export async function toSvg(analysis: Analysis): Promise<Svg> {
  const { scene, moment } = await currentPicture(analysis);
  if (scene.graph.nodes.length === 0) throw pageError("There is no symbol or type to draw.");
  const canvas = createSvgElement("svg", { class: "canvas off-screen" });
  document.body.append(canvas);
  try {
    const { graph, layout } = scene;
    render(
      <Drawing graph={graph} layout={layout} selection={selection.value} changes={changes.value} moment={moment} />,
      canvas,
    );
    return serialize(canvas);
  } finally {
    render(null, canvas);
    canvas.remove();
  }
}

function serialize(canvas: SVGSVGElement): Svg {
  const bounds = canvas.getBBox();
  const x = bounds.x - MARGIN;
  const y = bounds.y - MARGIN;
  const width = Math.ceil(bounds.width + 2 * MARGIN);
  const height = Math.ceil(bounds.height + 2 * MARGIN);
  const svg = createSvgElement("svg", { viewBox: `${x} ${y} ${width} ${height}`, width, height });
  svg.append(createSvgElement("rect", { x, y, width, height, fill: getComputedStyle(canvas).backgroundColor }));
  for (const child of canvas.children) svg.append(copyWithStyles(child));
  const text = new XMLSerializer().serializeToString(svg).replace(NOT_XML, "\ufffd");
  return { text, width, height };
}

/** The depth of this recursion is that of `Drawing`, whatever the input. */
function copyWithStyles(element: Element): Element {
  const copy = element.cloneNode(false) as Element;
  for (const name of ["class", "role", "tabindex"]) copy.removeAttribute(name);
  if (element.matches("path, rect, text")) {
    const style = getComputedStyle(element);
    for (const name of STYLE_PROPERTIES) copy.setAttribute(name, style.getPropertyValue(name));
    copy.setAttribute("text-decoration", style.textDecorationLine);
  }
  for (const child of element.childNodes) {
    copy.append(child instanceof Element ? copyWithStyles(child) : child.cloneNode());
  }
  return copy;
}

export async function toPng(analysis: Analysis): Promise<Blob> {
  const { text, width, height } = await toSvg(analysis);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(2, LONGEST_SIDE / Math.max(width, height));
  const bitmap = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  bitmap.getContext("2d")?.drawImage(image, 0, 0, bitmap.width, bitmap.height);
  return bitmap.convertToBlob();
}

function createSvgElement<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number>,
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}
