// Pan and zoom.
import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { Box, Extent, Point } from "../../ui/geometry";

/** Below this scale labels cannot be read, so an automatic fit shows a part of the graph, at `PART_SCALE`. */
const SMALLEST_READABLE = 0.55;
const PART_SCALE = 0.72;
const LARGEST_FIT = 1.15;
const MARGIN = 14;

/** The point of the layout that is in the middle of the view, and how large it is drawn. */
export interface Position extends Point {
  scale: number;
}

export class Camera {
  readonly #zoom = zoom<SVGSVGElement, unknown>().scaleExtent([0.05, 3]).clickDistance(4);
  /** Whether the user has taken over since the camera last framed the graph by itself. */
  isManual = false;

  /** `onRest` is called after each move. */
  constructor(
    private readonly svg: SVGSVGElement,
    scene: SVGGElement,
    onRest: () => void,
  ) {
    this.#zoom.extent(() => [
      [0, 0],
      [svg.clientWidth, svg.clientHeight],
    ]);
    this.#zoom.on("zoom", ({ transform, sourceEvent }) => {
      scene.setAttribute("transform", transform.toString());
      if (sourceEvent) this.isManual = true;
    });
    this.#zoom.on("end", onRest);
    select(svg).call(this.#zoom).on("dblclick.zoom", null);
  }

  get position(): Position {
    const transform = zoomTransform(this.svg);
    const [x, y] = transform.invert([this.svg.clientWidth / 2, this.svg.clientHeight / 2]);
    return { x, y, scale: transform.k };
  }

  moveTo({ x, y, scale }: Position): void {
    this.isManual = true;
    this.#transform(this.svg.clientWidth / 2 - x * scale, this.svg.clientHeight / 2 - y * scale, scale);
  }

  /** Shows all of the graph, however small that makes it. */
  fit(graph: Extent): void {
    this.moveTo({ x: graph.width / 2, y: graph.height / 2, scale: this.#fittingScale(graph) });
  }

  /** Shows all of the graph if it stays readable, and else the part around `focus`. */
  frame(graph: Extent, focus: Point, smallest = SMALLEST_READABLE): void {
    const fitting = this.#fittingScale(graph);
    const scale = fitting >= smallest ? fitting : Math.max(smallest, PART_SCALE);
    const x = offsetAlongAxis(graph.width * scale, focus.x * scale, this.svg.clientWidth);
    const y = offsetAlongAxis(graph.height * scale, focus.y * scale, this.svg.clientHeight);
    this.isManual = false;
    this.#transform(x, y, scale);
  }

  zoomBy(factor: number): void {
    this.isManual = true;
    select(this.svg).call(this.#zoom.scaleBy, factor);
  }

  /** Moves with a node that a new layout has moved, so that it stays where it was on screen. */
  follow(from: Point, to: Point): void {
    select(this.svg).call(this.#zoom.translateBy, from.x - to.x, from.y - to.y);
  }

  /** Zooms out and pans just far enough to show all of a box. */
  showAll(box: Box): void {
    const { position } = this;
    this.moveTo({ ...position, scale: Math.min(position.scale, this.#fittingScale(box)) });
    this.bringIntoView(box);
  }

  /** Pans just far enough to show a box. */
  bringIntoView({ x, y, width, height }: Box): void {
    if (this.svg.clientWidth === 0) return;
    const transform = zoomTransform(this.svg);
    const dx = shiftIntoView(transform.applyX(x), width * transform.k, this.svg.clientWidth);
    const dy = shiftIntoView(transform.applyY(y), height * transform.k, this.svg.clientHeight);
    select(this.svg).call(this.#zoom.translateBy, dx / transform.k, dy / transform.k);
  }

  #fittingScale({ width, height }: Extent): number {
    const { clientWidth, clientHeight } = this.svg;
    const scale = Math.min((clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height);
    return Math.max(0.01, Math.min(LARGEST_FIT, scale));
  }

  #transform(x: number, y: number, scale: number): void {
    select(this.svg).call(this.#zoom.transform, zoomIdentity.translate(x, y).scale(scale));
  }
}

/** Centres the graph if it fits, and else `focus`, without showing empty space. All are in pixels. */
function offsetAlongAxis(size: number, focus: number, frame: number): number {
  if (size <= frame) return (frame - size) / 2;
  return clamp(frame / 2 - focus, frame - size - MARGIN, MARGIN);
}

function shiftIntoView(centre: number, size: number, frame: number): number {
  const reach = size / 2 + MARGIN;
  return clamp(centre, reach, frame - reach) - centre;
}

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
