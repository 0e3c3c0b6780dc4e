// The size and outline of nodes.
import type { GraphEdge, GraphNode, GraphView, Region } from "../../engine/wire";
import { elide, shorten } from "../../ui/format";
import type { Extent } from "../../ui/geometry";
import type { NodeKind } from "../common/outline";
import type { Shape } from "./layout/types";

const NODE_HEIGHT = 30;
const LONGEST_NODE_LABEL = 32;
const LONGEST_NEIGHBOUR_LABEL = 20;
const LONGEST_REGION_LABEL = 24;
const LONGEST_FIGURES = 20;
const LONGEST_EDGE_LABEL = 22;
/** Advance widths of the graph's monospaced fonts, at 12, 11 and 10 pixels. */
const NODE_CHARACTER = 7.25;
const FIGURES_CHARACTER = 6.65;
export const EDGE_CHARACTER = 6.05;

export function kindOf(node: GraphNode): NodeKind {
  return node.item?.kind ?? (node.folded === null ? "metadata" : "fold");
}

/** Around a selection, neighbours sit side by side and so get shorter labels than the chains. */
export function nodeText({ label, onChain }: GraphNode, { hidden, edges }: GraphView): string {
  const isNeighbour = hidden > 0 && !onChain && edges.some((edge) => edge.onChain);
  return shorten(label, isNeighbour ? LONGEST_NEIGHBOUR_LABEL : LONGEST_NODE_LABEL);
}

/** A region's name, then its figures. */
export function regionLines({ label }: GraphNode, { text }: Region): string[] {
  const figures = text.split("; ").flatMap((line) => (line.length > LONGEST_FIGURES ? line.split(", ") : line));
  return [shorten(label, LONGEST_REGION_LABEL), ...figures];
}

function extentOf(node: GraphNode, graph: GraphView): Extent {
  if (!node.region) {
    return { width: Math.max(56, Math.ceil(cells(nodeText(node, graph)) * NODE_CHARACTER) + 26), height: NODE_HEIGHT };
  }
  const lines = regionLines(node, node.region);
  const widths = lines.map((line, index) => cells(line) * (index === 0 ? NODE_CHARACTER : FIGURES_CHARACTER));
  return { width: Math.ceil(Math.max(...widths)) + 14, height: 15 * lines.length + 14 };
}

export function edgeText({ kind, label, count }: GraphEdge, state: string): string {
  if (kind === "fold") return "";
  if (kind === "join") return label;
  const text = elide(label, LONGEST_EDGE_LABEL) + (count > 1 ? ` ×${count}` : "");
  return state === "dangling" || state === "cut" ? `${state}: ${text}` : text;
}

/** Width in character cells; East Asian scripts and emoji take about two. */
export const cells = (text: string) =>
  text.length + (text.match(/[\u1100-\u11ff\u2e80-\ud7ff\uf900-\uffef]/g)?.length ?? 0);

/** What the layout needs to know. It leaves out status and selection, so that these never move a node. */
export function shapeOf(graph: GraphView): Shape {
  const { nodes, edges, groups, hidden } = graph;
  const nodeIndex = new Map(nodes.map(({ id }, index) => [id, index]));
  const groupIndex = new Map<string | null, number>(groups.map(({ id }, index) => [id, index]));
  return {
    nodes: nodes.map((node) => ({
      ...extentOf(node, graph),
      group: groupIndex.get(node.group) ?? null,
    })),
    edges: edges.map((edge) => ({
      from: nodeIndex.get(edge.from) ?? 0,
      to: nodeIndex.get(edge.to) ?? 0,
      label: { width: Math.ceil(cells(edgeText(edge, edge.state)) * EDGE_CHARACTER) + 4, height: 14 },
      // A partial graph is laid out anew for each selection anyway, so its chain may as well be straight.
      straight: hidden > 0 && edge.onChain,
    })),
    isOverview: hidden > 0 && !graph.map && !edges.some(({ onChain }) => onChain),
    groups: groups.map(({ parent }) => ({ parent: groupIndex.get(parent) ?? null })),
  };
}
