// Draws a laid-out graph as SVG. Names only ever become text nodes.
import { curveBasis, line } from "d3-shape";
import type { Change, CollectionStep, GraphEdge, GraphGroup, GraphNode, GraphView } from "../../engine/wire";
import { classes, counted, elide, KIND_NAMES, sizeInWords } from "../../ui/format";
import type { Box, Point } from "../../ui/geometry";
import { outline } from "../common/outline";
import { asButton } from "./asButton";
import type { Layout } from "./layout/types";
import type { Opening } from "./RegionDrawer";
import { RegionNode } from "./RegionNode";
import { cells, EDGE_CHARACTER, edgeText, kindOf, nodeText } from "./shapes";

/** A moment of the collection: the graph is drawn as it was after this step. */
export interface Moment {
  index: number;
  step: CollectionStep;
}

interface Props {
  graph: GraphView;
  layout: Layout;
  selection: string | null;
  changes: Map<string, Change>;
  moment: Moment | null;
  /** What is open of a map. */
  opening?: Opening | null;
  onActivate?(node: GraphNode): void;
  onOpenJoin?(join: GraphEdge): void;
  onFocus?(box: Box): void;
}

export function Drawing(props: Props) {
  const { graph, layout, selection, changes, moment, opening, onActivate, onOpenJoin, onFocus } = props;
  const statuses = new Map(graph.nodes.map((node) => [node.id, statusAt(node, moment)]));
  const dangling = new Set(graph.edges.filter((edge) => stateAt(edge) === "dangling").map(({ to }) => to));

  function isCurrent({ from, to }: GraphEdge) {
    return moment?.step.by?.id === from && moment.step.item.id === to;
  }

  function stateAt(edge: GraphEdge): string {
    if (!moment || edge.state === "cut") return edge.state;
    if (edge.state === "dangling" && statuses.get(edge.to) === "removed") return edge.state;
    if (statuses.get(edge.from) === "removed") return "dead";
    return [edge.from, edge.to].some((id) => statuses.get(id) === "pending") ? "pending" : edge.state;
  }

  function isLit(edge: GraphEdge) {
    if (opening) return edge.to === opening.id && edge.from === opening.from;
    return moment ? isCurrent(edge) : edge.onChain;
  }

  function joinOf(edge: GraphEdge): Join | null {
    if (edge.kind !== "join") return null;
    const [from, to] = [edge.from, edge.to].map((end) => graph.nodes.find(({ id }) => id === end)?.label);
    const share = edge.label && `, which bring in ${edge.label} of it`;
    const title = `${counted(edge.count, "reference")} from ${from} to ${to}${share}`;
    return { title, onOpen: () => onOpenJoin?.(edge) };
  }

  const edges = graph.edges.map((edge, index) => ({ edge, lit: isLit(edge), index }));
  const focusable = graph.nodes.find(({ id }) => id === selection) ?? graph.nodes[0];
  return (
    <g class="drawing">
      {graph.groups.map((group, index) => {
        const box = layout.groups[index];
        return box && <Group key={group.id} group={group} box={box} />;
      })}
      {edges
        .toSorted((one, other) => Number(one.lit) - Number(other.lit))
        .map(({ edge, lit, index }) => {
          const route = layout.edges[index];
          return (
            route && <Edge key={index} edge={edge} state={stateAt(edge)} lit={lit} join={joinOf(edge)} {...route} />
          );
        })}
      {graph.nodes.map((node, index) => {
        const box = layout.nodes[index];
        if (!box) return null;
        const control = {
          box,
          focusable: node === focusable,
          onActivate: () => onActivate?.(node),
          onFocus: () => onFocus?.(box),
        };
        if (node.region) {
          const isOpen = opening?.id === node.id && opening.from === null;
          return <RegionNode key={node.id} node={node} region={node.region} isOpen={isOpen} {...control} />;
        }
        const change = moment ? undefined : changes.get(node.id);
        const look = classes(
          `is-${statuses.get(node.id)}`,
          (moment ? moment.step.item.id === node.id : node.id === selection) && "selected",
          !moment && node.onChain && "lit",
          dangling.has(node.id) && "dangling",
          change && "changed",
        );
        return (
          <Node
            key={node.id}
            node={node}
            look={look}
            tag={tagOf(node, statuses.get(node.id), change, dangling.has(node.id))}
            text={nodeText(node, graph)}
            {...control}
          />
        );
      })}
    </g>
  );
}

function statusAt({ item, decidedAt }: GraphNode, moment: Moment | null): string {
  if (!item) return "plain";
  if (!moment) return item.status;
  return decidedAt !== null && decidedAt <= moment.index ? item.status : "pending";
}

/** The word on a node's shoulder, for what a user should not have to work out from its look. */
function tagOf(node: GraphNode, status: string | undefined, change: Change | undefined, dangling: boolean) {
  if (status === "pending") return null;
  if (dangling && status === "removed") return "freed, still used";
  if (change) return change.old ? `now ${status}` : "new";
  if (status === "lost" || status === "merged") return status;
  return node.item?.root ? "root" : null;
}

function Group({ group, box }: { group: GraphGroup; box: Box }) {
  const left = box.x - box.width / 2;
  const top = box.y - box.height / 2;
  return (
    <g class={`group group-${group.kind}`}>
      <rect x={left} y={top} width={box.width} height={box.height} rx={8} />
      <text x={left + 6} y={top - 4}>
        {elide(group.label, Math.floor(box.width / EDGE_CHARACTER) - 1)}
      </text>
    </g>
  );
}

const curve = line<Point>(
  ({ x }) => x,
  ({ y }) => y,
).curve(curveBasis);

/** An edge of a map, which opens into its references. */
interface Join {
  title: string;
  onOpen(): void;
}

interface EdgeProps {
  edge: GraphEdge;
  state: string;
  lit: boolean;
  join: Join | null;
  points: Point[];
  label: Point;
}

function Edge(props: EdgeProps) {
  const { edge, join, points, label } = props;
  const [before, tip] = points.slice(-2);
  const text = edgeText(edge, props.state);
  const width = cells(text) * EDGE_CHARACTER + 6;
  if (!before || !tip) return null;
  const angle = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  return (
    <g
      class={classes(
        "edge",
        `edge-${props.state}`,
        edge.kind === "fold" && "edge-fold",
        join && "edge-join",
        props.lit && "lit",
      )}
      {...(join && asButton(join.onOpen, false))}
    >
      {join && <title>{join.title}</title>}
      {join && <path class="edge-target" d={curve(points) ?? ""} />}
      <path class="edge-line" d={curve(points) ?? ""} />
      <path class="edge-head" d="M1 0-7-3.6-7 3.6Z" transform={`translate(${tip.x} ${tip.y}) rotate(${angle})`} />
      {text && (
        <g transform={`translate(${label.x} ${label.y})`}>
          <rect x={-width / 2} y={-7} width={width} height={14} rx={3} />
          <text>{text}</text>
        </g>
      )}
    </g>
  );
}

const tagWidth = (tag: string) => tag.length * 5.45 + 8;

interface NodeProps {
  node: GraphNode;
  box: Box;
  text: string;
  look: string;
  tag: string | null;
  focusable: boolean;
  onActivate(): void;
  onFocus(): void;
}

function Node({ node, box, text, look, tag, focusable, onActivate, onFocus }: NodeProps) {
  const { item, retained } = node;
  const kind = kindOf(node);
  const path = outline(kind, box.width, box.height);
  const name = item ? `${node.label}, ${KIND_NAMES[item.kind]}, ${item.status}` : node.label;
  const details = [name, item?.name !== node.label && item?.name, retained && `Alone keeps ${sizeInWords(retained)}`];
  const control = kind !== "metadata" && { ...asButton(onActivate, focusable), onFocus };
  return (
    <g
      class={classes("node", `node-${kind}`, look, item?.declaration && "declaration")}
      transform={`translate(${box.x} ${box.y})`}
      {...control}
    >
      <title>{details.filter(Boolean).join("\n")}</title>
      <path class="node-halo" d={path} />
      {kind === "fold" && <path class="node-body" d={path} transform="translate(3 3)" />}
      <path class="node-body" d={path} />
      <text>{text}</text>
      {tag && (
        <g class="node-tag" transform={`translate(${-tagWidth(tag) / 2} ${-box.height / 2 - 2})`}>
          <rect y={-6.5} width={tagWidth(tag)} height={12} rx={3} />
          <text x={4}>{tag}</text>
        </g>
      )}
    </g>
  );
}
