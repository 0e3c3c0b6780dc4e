import { useRef, useState } from "preact/hooks";
import type { Counts, GraphNode, GraphView } from "../../engine/wire";
import { summary } from "../../state/analysis";
import { select, selection, setViewSettings, viewSettings } from "../../state/current";
import { engine } from "../../state/engine";
import { type GraphSettings, NODE_LIMITS } from "../../state/views";
import { Checkbox, IconButton, Segments } from "../../ui/controls";
import { FailureText } from "../../ui/FailureText";
import { counted } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Menu } from "../../ui/Menu";
import { useExtent } from "../../ui/useExtent";
import { MeasureSelect } from "../common/MeasureSelect";
import { useAnswer } from "../common/useAnswer";
import { Canvas } from "./Canvas";
import type { Camera } from "./camera";
import { Legend } from "./Legend";
import { type Opening, RegionDrawer } from "./RegionDrawer";
import { Stepper } from "./Stepper";
import { queryAround, type Scene, useScene } from "./scene";
import "./graph.css";
import "./map.css";

const ZOOM_STEP = 1.3;

export function GraphPanel() {
  const stage = useRef<HTMLDivElement>(null);
  const camera = useRef<Camera | null>(null);
  const frame = useExtent(stage);
  const settings = viewSettings.value.graph;
  const stepIndex = settings.step;
  const isStepping = stepIndex !== null;

  const { value: steps } = useAnswer(() => (isStepping ? engine.ask("steps", stepIndex, 1) : null), [stepIndex]);
  const step = isStepping ? steps?.rows[0] : undefined;
  const moment = steps && step ? { index: steps.offset, step } : null;

  const isWhole = !summary.value || itemCount(summary.value.counts) <= settings.nodes;
  const around = moment && !isWhole ? moment.step.item.id : selection.value;
  const isReady = frame.width > 0 && (!isStepping || steps !== null);
  const { value: scene, failure } = useScene(isReady ? queryAround(around, settings) : null, settings, frame);

  const [opened, open] = useState<Opening | null>(null);
  const map = scene?.graph.map;
  // A cut may have emptied a region, and another measure may have chosen other regions.
  const isOnMap = (id: string | null) => id === null || scene?.graph.nodes.some((node) => node.id === id);
  const opening = map && opened && isOnMap(opened.id) && isOnMap(opened.from) ? opened : null;

  function activate(node: GraphNode) {
    if (node.item) select(node.id);
    else if (node.region) open({ id: node.id, list: "symbols", from: null });
    else setViewSettings("graph", { openFolds: [...settings.openFolds, node.id] });
  }

  return (
    <div class="graph-panel">
      <div class="toolbar">
        <button type="button" class="button" aria-pressed={isStepping} onClick={() => showStep(isStepping ? null : 0)}>
          <Icon name="play" />
          Step through
        </button>
        <ShowMenu settings={settings} />
        <Menu label="Legend">
          <Legend />
        </Menu>
        {map && <MeasureSelect />}
        <span class="spacer" />
        {scene && <span class="muted wide-only">{leftOut(scene.graph)}</span>}
        {scene && scene.graph.hidden > 0 && selection.value && (
          <button type="button" class="button quiet" onClick={() => select(null)}>
            Overview
          </button>
        )}
      </div>
      {map && <p class="map-headline">{map.headline}</p>}
      <div class="graph-stage" ref={stage} aria-busy={!failure && scene?.query.around !== around}>
        {failure && <FailureText failure={failure} />}
        {scene?.graph.nodes.length === 0 && <p class="empty">There is no symbol or type to show.</p>}
        {scene && (
          <Canvas
            scene={scene}
            frame={frame}
            moment={moment}
            cameraRef={camera}
            opening={opening}
            onActivate={activate}
            onOpenJoin={({ from, to }) => open({ id: to, list: "references", from })}
          />
        )}
        {scene && <CameraControls scene={scene} camera={camera} />}
      </div>
      {scene && map && opening && (
        <RegionDrawer graph={scene.graph} measure={map.measure} opening={opening} onChange={open} />
      )}
      {isStepping && steps && <Stepper index={stepIndex} steps={steps} onChange={showStep} />}
    </div>
  );
}

/** Folds belong to the graph around one step. */
function showStep(step: number | null): void {
  setViewSettings("graph", { step, openFolds: [] });
}

function itemCount({ alive, removed, retained, dropped, lost, merged }: Counts): number {
  return alive + removed + retained + dropped + lost + merged;
}

function leftOut({ hidden, hiddenEdges, map }: GraphView): string | null {
  if (map) return "Click a group or an arrow";
  if (hidden > 0) return `${counted(hidden, "node")} not shown`;
  return hiddenEdges > 0 ? `${counted(hiddenEdges, "edge")} not shown` : null;
}

function ShowMenu({ settings }: { settings: GraphSettings }) {
  return (
    <Menu label="Show">
      <div class="menu-form">
        <Checkbox
          label="Types"
          checked={settings.showTypes}
          onChange={(showTypes) => setViewSettings("graph", { showTypes })}
        />
        <Checkbox
          label="What is removed or dropped"
          checked={settings.showRemoved}
          onChange={(showRemoved) => setViewSettings("graph", { showRemoved })}
        />
        <Checkbox
          label="A large program as a map of its groups"
          checked={settings.showMap}
          onChange={(showMap) => setViewSettings("graph", { showMap, openFolds: [], camera: null })}
        />
        <h3>Most nodes before folding</h3>
        <Segments<number>
          label="Most nodes before folding"
          value={settings.nodes}
          choices={NODE_LIMITS.map((limit) => [limit, String(limit)])}
          onChange={(nodes) => setViewSettings("graph", { nodes })}
        />
      </div>
    </Menu>
  );
}

function CameraControls({ scene: { layout }, camera }: { scene: Scene; camera: { current: Camera | null } }) {
  const isAcross = layout.direction === "LR";
  return (
    <div class="camera-controls">
      <IconButton icon="plus" label="Zoom in" onClick={() => camera.current?.zoomBy(ZOOM_STEP)} />
      <IconButton icon="minus" label="Zoom out" onClick={() => camera.current?.zoomBy(1 / ZOOM_STEP)} />
      <IconButton icon="fit" label="Fit to view" onClick={() => camera.current?.fit(layout)} />
      <IconButton
        icon="turn"
        label={isAcross ? "Lay out top to bottom" : "Lay out left to right"}
        onClick={() => setViewSettings("graph", { direction: isAcross ? "TB" : "LR", camera: null })}
      />
    </div>
  );
}
