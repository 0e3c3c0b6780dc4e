// A region of the map: its name, its size, and a bar for its share of the program.
import type { GraphNode, Region } from "../../engine/wire";
import { classes } from "../../ui/format";
import type { Box } from "../../ui/geometry";
import { asButton } from "./asButton";
import { regionLines } from "./shapes";

const BAR_HEIGHT = 4;
const LINE_HEIGHT = 15;

interface Props {
  node: GraphNode;
  region: Region;
  box: Box;
  isOpen: boolean;
  focusable: boolean;
  onActivate(): void;
  onFocus(): void;
}

export function RegionNode({ node, region, box, isOpen, focusable, onActivate, onFocus }: Props) {
  const { width, height } = box;
  const outline = { x: -width / 2, y: -height / 2, width, height, rx: 5 };
  const [name, ...figures] = regionLines(node, region);
  const top = -(figures.length * LINE_HEIGHT + BAR_HEIGHT) / 2;
  const control = { ...asButton(onActivate, focusable), onFocus };
  return (
    <g
      class={classes("node node-region", region.own && "own", isOpen && "selected")}
      transform={`translate(${box.x} ${box.y})`}
      {...control}
    >
      <title>{`${node.label}, ${region.own ? "your code" : "group"}, ${region.text}`}</title>
      <rect class="node-halo" {...outline} />
      <rect class="node-body" {...outline} />
      <rect
        class="region-share"
        x={2 - width / 2}
        y={height / 2 - BAR_HEIGHT - 2}
        width={(width - 4) * region.share}
        height={BAR_HEIGHT}
        rx={2}
      />
      <text y={top}>{name}</text>
      {figures.map((line, index) => (
        <text key={index} class="region-figures" y={top + (index + 1) * LINE_HEIGHT}>
          {line}
        </text>
      ))}
    </g>
  );
}
