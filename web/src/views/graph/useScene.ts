// Asks for the part of the graph to show, and has it laid out.
import { useRef } from "preact/hooks";
import type { GraphEdge, GraphQuery, GraphView } from "../../engine/wire";
import { requestLayout } from "../../layout/client";
import type { Direction, Extent, Layout } from "../../layout/types";
import { type Analysis, analysis, engine } from "../../state/analysis";
import { type Answer, useAnswer } from "../../state/answers";
import { shapeOf } from "./shapes";

export interface Scene {
  graph: GraphView;
  layout: Layout;
  query: GraphQuery;
  /** What the scene is about. While this stays the same, the camera keeps still. */
  subject: string;
  analysis: Analysis;
}

/** `direction` is the user's choice, if any. */
export function useScene(query: GraphQuery, direction: Direction | null, frame: Extent): Answer<Scene> {
  const last = useRef<{ scene: Scene; shape: string } | null>(null);
  const current = analysis.value;

  async function build(analysis: Analysis): Promise<Scene> {
    // An edit may have renamed the selection, which is no reason to show nothing.
    const answer = await engine.ask("graph", query).catch((error) => {
      if (error.failure?.kind !== "name") throw error;
      return engine.ask("graph", { ...query, around: null, open: [] });
    });
    const { nodes, hideTypes, hideRemoved, around } = query;
    const focus = answer.hidden > 0 && around;
    const graph = focus ? withoutCrossTalk(answer, focus) : answer;
    const subject = JSON.stringify([direction, nodes, hideTypes, hideRemoved, focus]);
    const shape = shapeOf(graph);
    const shapeText = JSON.stringify(shape);

    const previous = last.current?.scene.subject === subject ? last.current : null;
    const layout =
      previous?.shape === shapeText
        ? previous.scene.layout
        : await requestLayout(shape, direction ?? previous?.scene.layout.direction ?? null, frame);
    last.current = { scene: { graph, layout, query, subject, analysis }, shape: shapeText };
    return last.current.scene;
  }

  const isVisible = frame.width > 0;
  return useAnswer(() => (current && isVisible ? build(current) : null), [JSON.stringify(query), direction, isVisible]);
}

/** Drops the references among the selection's chains and neighbours: they explain nothing, and sprawl the layout. */
function withoutCrossTalk(graph: GraphView, selected: string): GraphView {
  const explains = ({ from, to, onChain, state }: GraphEdge) =>
    onChain || from === selected || to === selected || state === "dangling" || state === "cut";
  const placed = new Set(graph.edges.filter(explains).flatMap(({ from, to }) => [from, to]));
  const edges = graph.edges.filter((edge) => explains(edge) || !placed.has(edge.from) || !placed.has(edge.to));
  return { ...graph, edges };
}
