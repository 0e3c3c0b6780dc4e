// A zoomable treemap of retained size.
import { type HierarchyRectangularNode, hierarchy, treemap } from "d3-hierarchy";
import { useRef } from "preact/hooks";
import type { Cell, Measure, Treemap, TreemapQuery } from "../../engine/wire";
import { summary } from "../../state/analysis";
import { select, selection, setViewSettings, viewSettings } from "../../state/current";
import { engine } from "../../state/engine";
import { measure as chosenMeasure, hasMachineCode } from "../../state/measure";
import type { SizeGrouping } from "../../state/views";
import { Select } from "../../ui/controls";
import { FailureText } from "../../ui/FailureText";
import { amountOf, classes, elide, measured, shorten, sizeInWords } from "../../ui/format";
import type { Extent } from "../../ui/geometry";
import { useExtent } from "../../ui/useExtent";
import { MeasureSelect } from "../common/MeasureSelect";
import { useAnswer } from "../common/useAnswer";
import { TooSmall } from "./TooSmall";
import "./size.css";

const HEADER_HEIGHT = 19;
const LABEL_CHARACTER = 6.7;
const HUES = [170, 255, 80, 305, 130, 215, 30];
/** A box with this share of the whole is worth looking into. */
const LARGE_SHARE = 0.015;
/** Bounds on looking into boxes: a chain of holders can be as long as the input. */
const DEEPEST = 14;
const MOST_QUESTIONS = 40;

/** Those that tell something about the input. The first is the default. */
function groupings(): [SizeGrouping, string][] {
  const list: [SizeGrouping, string][] = [];
  if (summary.value?.references !== "none") list.push(["dominators", "By what keeps it"]);
  list.push(["crate", "By crate or namespace"]);
  if (summary.value?.capabilities.values) return list;
  list.push(["file", "By source file"], ["generic", "By generic or template"]);
  if ((summary.value?.modules.length ?? 0) > 1) list.push(["object", "By library and object"]);
  if (hasMachineCode.value) list.push(["section", "By output section"]);
  return list;
}

export function SizePanel() {
  const stage = useRef<HTMLDivElement>(null);
  const extent = useExtent(stage);
  const { grouping: wanted, zoom } = viewSettings.value.size;
  const choices = groupings();
  const [grouping = "crate"] = choices.find(([name]) => name === wanted) ?? choices[0] ?? [];
  const by = grouping === "dominators" ? null : grouping;
  const measure = chosenMeasure.value;
  const { value: map, failure } = useAnswer(
    () => treemapOrWhole({ parent: zoom, grouping: "dominators", by, measure }),
    [zoom, by, measure],
  );
  const boxes = map ? arrange(map.parent, measure, extent) : [];
  const undrawn = map?.parent.children.filter((cell) => !boxes.some((box) => box.data === cell)) ?? [];

  return (
    <>
      <div class="toolbar">
        <Select<SizeGrouping>
          label="Grouping"
          value={grouping}
          choices={choices}
          onChange={(grouping) => setViewSettings("size", { grouping, zoom: null })}
        />
        <MeasureSelect />
      </div>
      {map && (
        <nav class="trail" aria-label="Zoom">
          {map.trail.map((cell, index) => (
            <button type="button" class="link" key={index} onClick={() => zoomTo(index === 0 ? null : cell.id)}>
              {elide(cell.label, 28)}
            </button>
          ))}
          <b>{elide(map.parent.label, 60)}</b>
          <span class="muted">{measured(map.parent.size, measure)}</span>
        </nav>
      )}
      <div class="treemap" ref={stage}>
        {failure && <FailureText failure={failure} />}
        {map && amountOf(map.parent.size, measure) === 0 && (
          <p class="empty">Nothing here has a size by this measure.</p>
        )}
        {boxes.map((box, index) => (
          <Tile key={index} box={box} measure={measure} onOpen={openCell} />
        ))}
      </div>
      <TooSmall cells={undrawn} onOpen={openCell} />
      <p class="footer">
        {!hasMachineCode.value && "Sizes are of IR, not of machine code. "}
        Click a box to zoom in.
      </p>
    </>
  );
}

function zoomTo(zoom: string | null): void {
  setViewSettings("size", { zoom });
}

function openCell(cell: Cell): void {
  if (cell.item) select(cell.item.id);
  if (cell.id !== null) zoomTo(cell.id);
}

/** A cut or an edit may have removed what was zoomed into. */
async function treemapOrWhole(query: TreemapQuery): Promise<Treemap> {
  try {
    return await deepTreemap(query);
  } catch (error) {
    if (query.parent === null) throw error;
    return deepTreemap({ ...query, parent: null });
  }
}

/** An answer has two levels, but size usually sits at the end of a chain, so large boxes are asked about in turn. */
async function deepTreemap(query: TreemapQuery): Promise<Treemap> {
  const map = await engine.ask("treemap", query);
  const whole = amountOf(map.parent.size, query.measure);
  const isLarge = ({ size }: Cell) => amountOf(size, query.measure) > LARGE_SHARE * whole;
  const waiting = map.parent.children.filter(isLarge).map((cell) => ({ cell, depth: 1 }));
  let questions = 0;
  for (const { cell, depth } of waiting) {
    if (cell.id !== null && cell.children.length === 0 && questions < MOST_QUESTIONS) {
      questions++;
      cell.children = (await engine.ask("treemap", { ...query, parent: cell.id })).parent.children;
    }
    if (depth + 2 >= DEEPEST) continue;
    for (const child of cell.children.filter(isLarge)) waiting.push({ cell: child, depth: depth + 1 });
  }
  return map;
}

type Box = HierarchyRectangularNode<Cell>;

const hasRoomInside = ({ x0, x1, y0, y1 }: Box) => x1 - x0 > 60 && y1 - y0 > 2.2 * HEADER_HEIGHT;

/** The boxes that are large enough to see, parents first. */
function arrange(parent: Cell, measure: Measure, { width, height }: Extent): Box[] {
  const own = ({ size, children }: Cell) =>
    Math.max(0, amountOf(size, measure) - children.reduce((sum, child) => sum + amountOf(child.size, measure), 0));
  const layOut = treemap<Cell>()
    .size([width, height])
    .paddingInner(2)
    .paddingOuter(2)
    .paddingTop(({ depth }) => (depth === 0 ? 3 : HEADER_HEIGHT))
    .round(true);
  return layOut(hierarchy(parent).sum(own))
    .descendants()
    .filter((box) => box.parent && (box.depth === 1 || hasRoomInside(box.parent)))
    .filter(({ x0, x1, y0, y1 }) => x1 - x0 >= 6 && y1 - y0 >= 6);
}

/** The largest child keeps its parent's colour, so that a chain reads as one thing and its branches stand out. */
function hueIndex(box: Box): number {
  const rank = box.parent?.children?.indexOf(box) ?? 0;
  const isSmallLeaf = box.depth > 1 && !(box.children && hasRoomInside(box));
  return box.parent ? (hueIndex(box.parent) + (isSmallLeaf ? 0 : rank)) % HUES.length : 0;
}

function Tile({ box, measure, onOpen }: { box: Box; measure: Measure; onOpen(cell: Cell): void }) {
  const { data: cell, x0, y0, x1, y1, depth } = box;
  const isFrame = box.children && hasRoomInside(box);
  return (
    <button
      type="button"
      class={classes(
        "tile",
        depth % 2 === 0 && "pale",
        isFrame && "frame",
        cell.item?.id === selection.value && "selected",
      )}
      style={{
        "--hue": `${HUES[hueIndex(box)]}`,
        left: `${x0}px`,
        top: `${y0}px`,
        width: `${x1 - x0}px`,
        height: `${y1 - y0}px`,
      }}
      title={`${cell.label}\n${sizeInWords(cell.size)}`}
      onClick={() => onOpen(cell)}
    >
      {x1 - x0 > 56 && y1 - y0 > 18 && (
        <>
          <span class="name">{shorten(cell.label, Math.floor((x1 - x0 - 12) / LABEL_CHARACTER))}</span>
          {(isFrame ? x1 - x0 > 130 + cell.label.length * LABEL_CHARACTER : y1 - y0 > 38) && (
            <small> {measured(cell.size, measure)}</small>
          )}
        </>
      )}
    </button>
  );
}
