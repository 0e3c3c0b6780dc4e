import { layout as arrange, Graph } from "@dagrejs/dagre";
import type { Box, Direction, Extent, Layout, Shape } from "./types";

/** Roots belong on the left, so top to bottom has to be this much larger on screen to be chosen. */
const TURN_ADVANTAGE = 1.15;
/** Past this many edges a second layout takes long enough to be felt. */
const MOST_EDGES_TO_TRY_BOTH = 160;
const LOOP_HEIGHT = 16;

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
  const spacing = direction === "LR" ? { nodesep: 16, ranksep: 36 } : { nodesep: 20, ranksep: 34 };
  graph.setGraph({ rankdir: direction, edgesep: 14, marginx: 12, marginy: 24, ...spacing });

  const join = (member: string, group: number | null) => {
    if (group === null) return;
    if (!graph.hasNode(`g${group}`)) {
      graph.setNode(`g${group}`, {});
      join(`g${group}`, shape.groups[group]?.parent ?? null);
    }
    graph.setParent(member, `g${group}`);
  };
  shape.nodes.forEach(({ width, height, group }, index) => {
    graph.setNode(`n${index}`, { width, height });
    join(`n${index}`, group);
  });
  for (const { from, to, label, straight } of shape.edges) {
    if (from !== to) graph.setEdge(`n${from}`, `n${to}`, { ...label, labelpos: "c", weight: straight ? 8 : 1 });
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
      if (from === to) return loop(box(`n${from}`));
      const { points, x, y } = graph.edge(`n${from}`, `n${to}`);
      return { points, label: { x, y } };
    }),
  };
}

/** A small arc over the node's right corner; dagre would reserve a whole column for it. */
function loop({ x, y, width, height }: Box): Layout["edges"][number] {
  const [right, top] = [x + width / 2 - 10, y - height / 2];
  const points = [
    { x: right - 18, y: top },
    { x: right - 20, y: top - LOOP_HEIGHT },
    { x: right + 2, y: top - LOOP_HEIGHT },
    { x: right, y: top },
  ];
  return { points, label: { x: right - 9, y: top - LOOP_HEIGHT } };
}
