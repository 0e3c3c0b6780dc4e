// Pan and zoom.
import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { Box, Extent, Point } from "../../layout/types";

/** Below this scale labels cannot be read, so an automatic fit shows a part of the graph, at `PART_SCALE`. */
const SMALLEST_READABLE = 0.55;
const PART_SCALE = 0.72;
const LARGEST_FIT = 1.15;
const MARGIN = 14;

export class Camera {
  readonly #zoom = zoom<SVGSVGElement, unknown>().scaleExtent([0.05, 3]).clickDistance(4);
  /** Whether the user has panned or zoomed since the last fit. */
  moved = false;

  constructor(
    private readonly svg: SVGSVGElement,
    scene: SVGGElement,
  ) {
    this.#zoom.extent(() => [
      [0, 0],
      [svg.clientWidth, svg.clientHeight],
    ]);
    this.#zoom.on("zoom", ({ transform, sourceEvent }) => {
      scene.setAttribute("transform", transform.toString());
      if (sourceEvent) this.moved = true;
    });
    select(svg).call(this.#zoom).on("dblclick.zoom", null);
  }

  /** Shows all of the graph, however small that makes it. */
  fit(graph: Extent) {
    this.#place(graph, this.#fittingScale(graph), { x: 0, y: 0 });
  }

  /** Shows all of the graph if it stays readable, and else the part around `focus`. */
  frame(graph: Extent, focus: Point) {
    const scale = this.#fittingScale(graph);
    this.#place(graph, scale >= SMALLEST_READABLE ? scale : PART_SCALE, focus);
  }

  zoomBy(factor: number) {
    this.moved = true;
    select(this.svg).call(this.#zoom.scaleBy, factor);
  }

  /** Moves with a node that a new layout has moved, so that it stays where it was on screen. */
  follow(from: Point, to: Point) {
    select(this.svg).call(this.#zoom.translateBy, from.x - to.x, from.y - to.y);
  }

  /** Pans just far enough to show a box. */
  bringIntoView({ x, y, width, height }: Box) {
    const transform = zoomTransform(this.svg);
    const shift = (centre: number, size: number, frame: number) => {
      const reach = (size * transform.k) / 2 + MARGIN;
      return (Math.max(reach, Math.min(frame - reach, centre)) - centre) / transform.k;
    };
    const dx = shift(transform.applyX(x), width, this.svg.clientWidth);
    const dy = shift(transform.applyY(y), height, this.svg.clientHeight);
    if (this.svg.clientWidth > 0) select(this.svg).call(this.#zoom.translateBy, dx, dy);
  }

  #fittingScale({ width, height }: Extent): number {
    const { clientWidth, clientHeight } = this.svg;
    const scale = Math.min((clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height);
    return Math.max(0.01, Math.min(LARGEST_FIT, scale));
  }

  /** Centres the graph along an axis where it fits, and `focus` where it does not, without showing empty space. */
  #place(graph: Extent, scale: number, focus: Point) {
    const offset = (size: number, at: number, frame: number) =>
      size * scale <= frame
        ? (frame - size * scale) / 2
        : Math.min(MARGIN, Math.max(frame - size * scale - MARGIN, frame / 2 - at * scale));
    const x = offset(graph.width, focus.x, this.svg.clientWidth);
    const y = offset(graph.height, focus.y, this.svg.clientHeight);
    select(this.svg).call(this.#zoom.transform, zoomIdentity.translate(x, y).scale(scale));
    this.moved = false;
  }
}
