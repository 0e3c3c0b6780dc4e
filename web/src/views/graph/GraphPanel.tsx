import { useRef, useState } from "preact/hooks";
import type { Counts, GraphNode, GraphQuery, GraphView } from "../../engine/wire";
import type { Direction } from "../../layout/types";
import { engine, summary } from "../../state/analysis";
import { useAnswer } from "../../state/answers";
import { selection } from "../../state/session";
import { Checkbox, IconButton, Menu, Segments } from "../common/controls";
import { counted } from "../common/format";
import { Icon } from "../common/Icon";
import { FailureText } from "../common/items";
import { useExtent } from "../common/useExtent";
import { Canvas } from "./Canvas";
import type { Camera } from "./camera";
import { Legend } from "./Legend";
import { Stepper } from "./Stepper";
import { useScene } from "./useScene";

/** A module with up to this many symbols and types is shown whole. */
const WHOLE = 48;
const ZOOM_STEP = 1.3;

const DETAILS = [
  [WHOLE, `${WHOLE}`],
  [100, "100"],
  [150, "150"],
] as const;

function itemCount({ alive, removed, retained, dropped, lost, merged }: Counts): number {
  return alive + removed + retained + dropped + lost + merged;
}

function leftOut({ hidden, hiddenEdges }: GraphView): string | null {
  if (hidden > 0) return `${counted(hidden, "node")} not shown`;
  return hiddenEdges > 0 ? `${counted(hiddenEdges, "edge")} not shown` : null;
}

export function GraphPanel() {
  const stage = useRef<HTMLDivElement>(null);
  const camera = useRef<Camera | null>(null);
  const frame = useExtent(stage);
  const [shown, setShown] = useState({ types: true, removed: true, nodes: WHOLE });
  const [direction, setDirection] = useState<Direction | null>(null);
  const [opened, setOpened] = useState({ around: null as string | null, folds: [] as string[] });
  const [stepIndex, setStepIndex] = useState<number | null>(null);

  const steps = useAnswer(() => (stepIndex === null ? null : engine.ask("steps", stepIndex, 1)), [stepIndex]).value;
  const step = stepIndex === null ? undefined : steps?.rows[0];
  const moment = steps && step ? { index: steps.offset, step } : null;

  const isSmall = !summary.value || itemCount(summary.value.counts) <= shown.nodes;
  const around = moment && !isSmall ? moment.step.item.id : selection.value;
  const query: GraphQuery = {
    around,
    open: opened.around === around ? opened.folds : [],
    nodes: shown.nodes,
    hideTypes: !shown.types,
    hideRemoved: !shown.removed,
  };
  const { value: scene, failure } = useScene(query, direction, frame);

  function activate(node: GraphNode) {
    if (node.item) selection.value = node.id;
    else setOpened({ around, folds: [...query.open, node.id] });
  }

  return (
    <div class="graph-panel">
      <div class="toolbar">
        <button
          type="button"
          class="button"
          aria-pressed={stepIndex !== null}
          onClick={() => setStepIndex(stepIndex === null ? 0 : null)}
        >
          <Icon name="play" />
          Step through
        </button>
        <Menu label="Show">
          <div class="menu-form">
            <Checkbox label="Types" checked={shown.types} onChange={(types) => setShown({ ...shown, types })} />
            <Checkbox
              label="What is removed or dropped"
              checked={shown.removed}
              onChange={(removed) => setShown({ ...shown, removed })}
            />
            <h3>Most nodes before folding</h3>
            <Segments<number>
              label="Most nodes before folding"
              value={shown.nodes}
              choices={DETAILS}
              onChange={(nodes) => setShown({ ...shown, nodes })}
            />
          </div>
        </Menu>
        <Menu label="Legend">
          <Legend />
        </Menu>
        <span class="spacer" />
        {scene && <span class="muted wide-only">{leftOut(scene.graph)}</span>}
        {scene && scene.graph.hidden > 0 && selection.value && (
          <button
            type="button"
            class="button quiet"
            onClick={() => {
              selection.value = null;
            }}
          >
            Overview
          </button>
        )}
      </div>
      <div class="graph-stage" ref={stage} aria-busy={!failure && scene?.query.around !== around}>
        {failure && <FailureText failure={failure} />}
        {scene?.graph.nodes.length === 0 && <p class="empty">There is no symbol or type to show.</p>}
        {scene && <Canvas scene={scene} frame={frame} moment={moment} cameraRef={camera} onActivate={activate} />}
        {scene && (
          <div class="camera-controls">
            <IconButton icon="plus" label="Zoom in" onClick={() => camera.current?.zoomBy(ZOOM_STEP)} />
            <IconButton icon="minus" label="Zoom out" onClick={() => camera.current?.zoomBy(1 / ZOOM_STEP)} />
            <IconButton icon="fit" label="Fit to view" onClick={() => camera.current?.fit(scene.layout)} />
            <IconButton
              icon="turn"
              label={scene.layout.direction === "LR" ? "Lay out top to bottom" : "Lay out left to right"}
              onClick={() => setDirection(scene.layout.direction === "LR" ? "TB" : "LR")}
            />
          </div>
        )}
      </div>
      {stepIndex !== null && steps && <Stepper index={stepIndex} steps={steps} onChange={setStepIndex} />}
    </div>
  );
}
