import { layout as arrange, Graph } from "@dagrejs/dagre";
import type { Direction } from "../../../state/views";
import type { Box, Extent } from "../../../ui/geometry";
import type { Layout, Shape } from "./types";

/** Roots belong on the left, so top to bottom has to be this much larger on screen to be chosen. */
const TURN_ADVANTAGE = 1.15;
/** Past this many edges a second layout takes long enough to be felt. */
const MOST_EDGES_TO_TRY_BOTH = 160;

/** Lays out in whichever direction shows the graph larger in `frame`. */
export function layOutToFit(shape: Shape, frame: Extent): Layout {
  const scale = ({ width, height }: Extent) => Math.min(1, frame.width / width, frame.height / height);
  const across = layOut(shape, "LR");
  if (scale(across) * TURN_ADVANTAGE >= 1 || shape.edges.length > MOST_EDGES_TO_TRY_BOTH) return across;
  const down = layOut(shape, "TB");
  return scale(down) > scale(across) * TURN_ADVANTAGE ? down : across;
}

export function layOut(shape: Shape, direction: Direction): Layout {
  const graph = new Graph({ compound: shape.groups.length > 0 });
  const spacing = direction === "LR" ? { nodesep: 16, ranksep: 36 } : { nodesep: 16, ranksep: 28 };
  graph.setGraph({
    rankdir: direction,
    align: shape.isOverview ? "UR" : undefined,
    edgesep: 14,
    marginx: 12,
    marginy: 24,
    ...spacing,
  });

  const join = (member: string, group: number | null) => {
    if (group === null) return;
    if (!graph.hasNode(`g${group}`)) {
      graph.setNode(`g${group}`, {});
      join(`g${group}`, shape.groups[group]?.parent ?? null);
    }
    graph.setParent(member, `g${group}`);
  };
  for (const [index, { width, height, group }] of shape.nodes.entries()) {
    graph.setNode(`n${index}`, { width, height });
    join(`n${index}`, group);
  }
  for (const { from, to, label, straight } of shape.edges) {
    graph.setEdge(`n${from}`, `n${to}`, { ...label, labelpos: "c", weight: straight ? 8 : 1 });
  }
  arrange(graph);

  const box = (name: string): Box => {
    const { x, y, width, height } = graph.node(name);
    return { x, y, width, height };
  };
  return {
    direction,
    width: Math.max(1, graph.graph().width),
    height: Math.max(1, graph.graph().height),
    nodes: shape.nodes.map((_, index) => box(`n${index}`)),
    groups: shape.groups.map((_, index) => (graph.hasNode(`g${index}`) ? box(`g${index}`) : null)),
    edges: shape.edges.map(({ from, to }) => {
      const { points, x, y } = graph.edge(`n${from}`, `n${to}`);
      return { points, label: { x, y } };
    }),
  };
}
