// Asks for the part of the graph to show, and has it laid out.
import { useRef } from "preact/hooks";
import type { GraphQuery, GraphView } from "../../engine/wire";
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
    const graph = await engine.ask("graph", query).catch((error) => {
      if (error.failure?.kind !== "name") throw error;
      return engine.ask("graph", { ...query, around: null, open: [] });
    });
    const { nodes, hideTypes, hideRemoved, around } = query;
    const focus = graph.hidden > 0 && around;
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
