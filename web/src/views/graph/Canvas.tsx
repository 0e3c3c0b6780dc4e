// The graph's SVG element, and where its camera points.
import type { Ref } from "preact";
import { useImperativeHandle, useLayoutEffect, useRef } from "preact/hooks";
import type { GraphNode } from "../../engine/wire";
import type { Box, Extent } from "../../layout/types";
import { changes } from "../../state/analysis";
import { drawnGraph } from "../../state/display";
import { selection } from "../../state/session";
import { Camera } from "./camera";
import { Drawing, type Moment } from "./Drawing";
import type { Scene } from "./useScene";

interface Props {
  scene: Scene;
  frame: Extent;
  moment: Moment | null;
  cameraRef: Ref<Camera | null>;
  onActivate(node: GraphNode): void;
}

export function Canvas({ scene, frame, moment, cameraRef, onActivate }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const group = useRef<SVGGElement>(null);
  const camera = useRef<Camera | null>(null);
  const shown = useRef<Scene | null>(null);
  const focus = moment?.step.item.id ?? selection.value;

  useLayoutEffect(() => {
    if (svg.current && group.current) camera.current = new Camera(svg.current, group.current);
    return () => {
      drawnGraph.value = null;
    };
  }, []);
  useImperativeHandle(cameraRef, () => camera.current, []);

  function reframe() {
    const root = scene.graph.nodes.find(({ item }) => item?.root);
    camera.current?.frame(scene.layout, boxOf(scene, focus) ?? boxOf(scene, root?.id) ?? { x: 0, y: 0 });
  }

  useLayoutEffect(() => {
    const previous = shown.current;
    shown.current = scene;
    if (svg.current) drawnGraph.value = { query: scene.query, svg: svg.current };
    if (previous?.layout === scene.layout) return;
    const wasEdited = previous?.analysis.sources !== scene.analysis.sources;
    const anchor = previous && anchorBetween(previous, scene, focus);
    const keepStill = previous?.subject === scene.subject && (wasEdited || camera.current?.moved);
    if (anchor && keepStill) camera.current?.follow(anchor.from, anchor.to);
    else reframe();
  }, [scene]);

  useLayoutEffect(() => {
    if (!camera.current?.moved) reframe();
  }, [frame]);

  useLayoutEffect(() => {
    const box = boxOf(scene, focus);
    if (box) camera.current?.bringIntoView(box);
  }, [focus]);

  const label = "Graph of references. Arrow keys move between nodes, and Enter selects one.";
  const roles = { role: "group", onKeyDown: moveFocus } as const;
  return (
    <svg class="canvas" ref={svg} aria-label={label} {...roles}>
      <g ref={group}>
        <Drawing
          graph={scene.graph}
          layout={scene.layout}
          selection={selection.value}
          changes={changes.value}
          moment={moment}
          onActivate={onActivate}
          onFocus={(box) => document.activeElement?.matches(":focus-visible") && camera.current?.bringIntoView(box)}
        />
      </g>
    </svg>
  );
}

function boxOf({ graph, layout }: Scene, id: string | null | undefined): Box | undefined {
  return layout.nodes[graph.nodes.findIndex((node) => node.id === id)];
}

/** Where a node was and is: the focused one if both scenes have it, else the first that they share. */
function anchorBetween(before: Scene, after: Scene, focus: string | null) {
  const shared = [focus, ...after.graph.nodes.map(({ id }) => id)].map((id) => [boxOf(before, id), boxOf(after, id)]);
  const [from, to] = shared.find(([from, to]) => from && to) ?? [];
  // Shared names alone do not make it the same graph: a paste may have replaced the rest.
  const kept = shared.filter(([from, to]) => from && to).length;
  return from && to && kept * 2 >= after.graph.nodes.length ? { from, to } : null;
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Moves the keyboard focus to the nearest node in the arrow's direction. */
function moveFocus(event: KeyboardEvent) {
  const arrow = ARROWS[event.key];
  if (!arrow || !(event.target instanceof SVGGElement)) return;
  event.preventDefault();
  const centre = (element: Element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const origin = centre(event.target);
  const candidates = [...(event.target.parentElement?.querySelectorAll<SVGGElement>("[role=button]") ?? [])]
    .map((node) => {
      const [dx, dy] = [centre(node).x - origin.x, centre(node).y - origin.y];
      const ahead = dx * arrow[0] + dy * arrow[1];
      return { node, ahead, cost: ahead + 2 * Math.abs(dx * arrow[1] + dy * arrow[0]) };
    })
    .filter(({ ahead }) => ahead > 4);
  candidates.sort((one, other) => one.cost - other.cost)[0]?.node.focus();
}
