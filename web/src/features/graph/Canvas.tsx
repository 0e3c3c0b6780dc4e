// The graph's SVG element, and where its camera points.
import type { Ref } from "preact";
import { useImperativeHandle, useLayoutEffect, useRef } from "preact/hooks";
import type { GraphEdge, GraphNode } from "../../engine/wire";
import { changes } from "../../state/analysis";
import { selection, setViewSettings, viewSettings } from "../../state/current";
import { type Box, boxAround, type Extent, type Point } from "../../ui/geometry";
import { Camera } from "./camera";
import { Drawing, type Moment } from "./Drawing";
import { pictureOnShow } from "./picture";
import type { Opening } from "./RegionDrawer";
import type { Scene } from "./scene";

/** A map is there to be read, so it is rather shown in part than smaller than this. */
const SMALLEST_MAP_SCALE = 0.8;

interface Props {
  scene: Scene;
  frame: Extent;
  moment: Moment | null;
  cameraRef: Ref<Camera | null>;
  opening: Opening | null;
  onActivate(node: GraphNode): void;
  onOpenJoin(join: GraphEdge): void;
}

export function Canvas({ scene, frame, moment, cameraRef, opening, onActivate, onOpenJoin }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const group = useRef<SVGGElement>(null);
  const camera = useRef<Camera | null>(null);
  const shown = useRef<Scene | null>(null);
  const focus = moment?.step.item.id ?? opening?.id ?? selection.value;
  const followedFocus = useRef(focus);

  function storePosition() {
    // A hidden canvas has no middle, and one that has gone may have been another case's.
    if (!camera.current || !shown.current || !svg.current?.clientWidth) return;
    const position = camera.current.isManual
      ? { ...camera.current.position, direction: shown.current.layout.direction }
      : null;
    if (position || viewSettings.peek().graph.camera) setViewSettings("graph", { camera: position });
  }

  useLayoutEffect(() => {
    if (svg.current && group.current) camera.current = new Camera(svg.current, group.current, storePosition);
  }, []);
  useImperativeHandle(cameraRef, () => camera.current, []);

  useLayoutEffect(() => {
    pictureOnShow.value = { scene, moment };
    return () => {
      pictureOnShow.value = null;
    };
  }, [scene, moment?.step]);

  useLayoutEffect(() => {
    const previous = shown.current;
    shown.current = scene;
    if (!camera.current || previous?.layout === scene.layout) return;
    const stored = viewSettings.peek().graph.camera;
    if (previous) moveBetween(camera.current, previous, scene, focus);
    else if (stored?.direction === scene.layout.direction) camera.current.moveTo(stored);
    else frameScene(camera.current, scene, focus);
  }, [scene]);

  useLayoutEffect(() => {
    if (camera.current && !camera.current.isManual) frameScene(camera.current, scene, focus);
  }, [frame]);

  useLayoutEffect(() => {
    if (focus === followedFocus.current) return;
    followedFocus.current = focus;
    const box = boxOf(scene, focus);
    if (box) camera.current?.bringIntoView(box);
  }, [focus]);

  function showIfByKeyboard(box: Box) {
    if (document.activeElement?.matches(":focus-visible")) camera.current?.bringIntoView(box);
  }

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
          opening={opening}
          onActivate={onActivate}
          onOpenJoin={onOpenJoin}
          onFocus={showIfByKeyboard}
        />
      </g>
    </svg>
  );
}

function boxOf({ graph, layout }: Scene, id: string | null | undefined): Box | undefined {
  return layout.nodes[graph.nodes.findIndex((node) => node.id === id)];
}

function frameScene(camera: Camera, scene: Scene, focus: string | null): void {
  const { map, nodes } = scene.graph;
  const start = map ? nodes[0] : nodes.find(({ item }) => item?.root);
  const centre = boxOf(scene, focus) ?? boxOf(scene, start?.id) ?? { x: 0, y: 0 };
  camera.frame(scene.layout, centre, map ? SMALLEST_MAP_SCALE : undefined);
}

function moveBetween(camera: Camera, before: Scene, after: Scene, focus: string | null): void {
  const isSameSubject = before.subject === after.subject;
  const hasOpenedFold = isSameSubject && after.query.open.length > before.query.open.length;
  const added = hasOpenedFold ? addedBoxes(before, after) : [];
  if (added.length > 0) {
    camera.showAll(boxAround(added));
    return;
  }
  const wasEdited = before.analysis.sources !== after.analysis.sources;
  const anchor = anchorBetween(before, after, focus);
  if (anchor && isSameSubject && (wasEdited || camera.isManual)) camera.follow(anchor.from, anchor.to);
  else frameScene(camera, after, focus);
}

function addedBoxes(before: Scene, after: Scene): Box[] {
  const added = after.graph.nodes.filter(({ id }) => !boxOf(before, id));
  return added.flatMap(({ id }) => boxOf(after, id) ?? []);
}

/** Where a node was and is: the focused one if both scenes have it, else the first that they share. */
function anchorBetween(before: Scene, after: Scene, focus: string | null): { from: Box; to: Box } | null {
  const shared = after.graph.nodes.filter(({ id }) => boxOf(before, id));
  // A few shared names do not make it the same graph: a paste may have replaced the rest.
  if (shared.length * 2 < after.graph.nodes.length) return null;
  const anchor = shared.find(({ id }) => id === focus) ?? shared[0];
  const from = boxOf(before, anchor?.id);
  const to = boxOf(after, anchor?.id);
  return from && to ? { from, to } : null;
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Moves the keyboard focus to the nearest node in the arrow's direction. */
function moveFocus(event: KeyboardEvent): void {
  const arrow = ARROWS[event.key];
  if (!arrow || !(event.target instanceof SVGGElement)) return;
  event.preventDefault();
  const origin = centreOf(event.target);
  let nearest: SVGGElement | null = null;
  let leastCost = Number.POSITIVE_INFINITY;
  for (const node of event.target.parentElement?.querySelectorAll<SVGGElement>("[role=button]") ?? []) {
    const centre = centreOf(node);
    const dx = centre.x - origin.x;
    const dy = centre.y - origin.y;
    const ahead = dx * arrow.x + dy * arrow.y;
    const aside = Math.abs(dx * arrow.y + dy * arrow.x);
    const cost = ahead + 2 * aside;
    if (ahead > 4 && cost < leastCost) {
      nearest = node;
      leastCost = cost;
    }
  }
  nearest?.focus();
}

function centreOf(element: Element): Point {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
