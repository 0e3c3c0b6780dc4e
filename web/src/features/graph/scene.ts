// Asks for the part of the graph to show, and has it laid out.
import { useRef } from "preact/hooks";
import { failureOf } from "../../engine/failure";
import type { GraphEdge, GraphQuery, GraphView } from "../../engine/wire";
import { type Analysis, analysis } from "../../state/analysis";
import { engine } from "../../state/engine";
import { measure as chosenMeasure } from "../../state/measure";
import { type GraphSettings, NODE_LIMITS } from "../../state/views";
import type { Extent } from "../../ui/geometry";
import type { Answer } from "../../ui/useLatest";
import { useAnswer } from "../common/useAnswer";
import { requestLayout } from "./layout/client";
import type { Layout } from "./layout/types";
import { shapeOf } from "./shapes";

export interface Scene {
  graph: GraphView;
  layout: Layout;
  query: GraphQuery;
  /** What the scene is about. While this stays the same, the camera keeps still. */
  subject: string;
  /** What was laid out. While this stays the same, so does the layout. */
  shape: string;
  analysis: Analysis;
}

export function queryAround(around: string | null, settings: GraphSettings): GraphQuery {
  const { openFolds, nodes, showTypes, showRemoved } = settings;
  // Who raises the limit wants to see more, and not only what explains most.
  const fill = nodes > NODE_LIMITS[0];
  const map = settings.showMap && !fill;
  const measure = chosenMeasure.value;
  return { around, open: openFolds, nodes, fill, map, measure, hideTypes: !showTypes, hideRemoved: !showRemoved };
}

/** There is no scene while `query` is null. */
export function useScene(query: GraphQuery | null, settings: GraphSettings, frame: Extent): Answer<Scene> {
  const last = useRef<Scene | null>(null);
  const current = analysis.value;
  return useAnswer(async () => {
    if (!current || !query) return last.current;
    last.current = await buildScene({ analysis: current, query, settings, frame }, last.current);
    return last.current;
  }, [JSON.stringify(query), settings.direction]);
}

interface SceneRequest {
  analysis: Analysis;
  query: GraphQuery;
  settings: GraphSettings;
  frame: Extent;
}

export async function buildScene(
  { analysis, query, settings, frame }: SceneRequest,
  last: Scene | null,
): Promise<Scene> {
  const answer = await askForGraph(query);
  const focus = answer.hidden > 0 && !answer.map ? query.around : null;
  const graph = focus === null ? answer : withoutCrossTalk(answer, focus);
  const { nodes, hideTypes, hideRemoved } = query;
  const subject = JSON.stringify([settings.direction, nodes, hideTypes, hideRemoved, focus, answer.map?.measure]);
  const shape = shapeOf(graph);
  const scene = { graph, query, subject, shape: JSON.stringify(shape), analysis };

  const previous = last?.subject === subject ? last : null;
  if (previous?.shape === scene.shape) return { ...scene, layout: previous.layout };
  // A stored camera position is only right for the direction that it was taken in.
  const storedDirection = last ? undefined : settings.camera?.direction;
  const direction = settings.direction ?? previous?.layout.direction ?? storedDirection ?? null;
  return { ...scene, layout: await requestLayout(shape, direction, frame) };
}

/** An edit may have renamed the selection, which is no reason to show nothing. */
async function askForGraph(query: GraphQuery): Promise<GraphView> {
  try {
    return await engine.ask("graph", query);
  } catch (error) {
    if (failureOf(error).kind !== "name") throw error;
    return engine.ask("graph", { ...query, around: null, open: [] });
  }
}

/** Drops the references among the selection's chains and neighbours: they explain nothing, and sprawl the layout. */
function withoutCrossTalk(graph: GraphView, selected: string): GraphView {
  const explains = ({ from, to, onChain, state }: GraphEdge) =>
    onChain || from === selected || to === selected || state === "dangling" || state === "cut";
  const placed = new Set(graph.edges.filter(explains).flatMap(({ from, to }) => [from, to]));
  const edges = graph.edges.filter((edge) => explains(edge) || !placed.has(edge.from) || !placed.has(edge.to));
  return { ...graph, edges };
}
