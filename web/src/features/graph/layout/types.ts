import type { Direction } from "../../../state/views";
import type { Box, Extent, Point } from "../../../ui/geometry";

/** A graph reduced to what decides positions. Edges and groups refer to nodes and groups by index. */
export interface Shape {
  nodes: (Extent & { group: number | null })[];
  edges: { from: number; to: number; label: Extent; straight: boolean }[];
  /** Mostly chains with a fold beside each link, which balanced placement would spread along a diagonal. */
  isOverview: boolean;
  groups: { parent: number | null }[];
}

/** Positions, in the order of the `Shape`. A group without members has no box. */
export interface Layout extends Extent {
  direction: Direction;
  nodes: Box[];
  edges: { points: Point[]; label: Point }[];
  groups: (Box | null)[];
}
