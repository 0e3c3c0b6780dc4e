import type { Kind } from "../../engine/wire";

export type NodeKind = Kind | "fold" | "metadata";

/** An SVG path around the origin. Each kind has its own, so that kind never rests on colour. */
export function outline(kind: NodeKind, width: number, height: number): string {
  const x = width / 2;
  const y = height / 2;
  const notch = height * 0.32;
  switch (kind) {
    case "function":
    case "fold":
      return `M${y - x} ${-y}H${x - y}a${y} ${y} 0 0 1 0 ${height}H${y - x}a${y} ${y} 0 0 1 0 ${-height}Z`;
    case "variable":
    case "metadata":
      return polygon([-x, -y], [x, -y], [x, y], [-x, y]);
    case "type":
      return polygon([-x, 0], [notch - x, -y], [x - notch, -y], [x, 0], [x - notch, y], [notch - x, y]);
    case "decl":
      return polygon([-x, -y], [x - notch, -y], [x, notch - y], [x, y], [-x, y]);
    case "alias":
    case "ifunc":
      return polygon([notch - x, -y], [x, -y], [x - notch, y], [-x, y]);
  }
}

function polygon(...corners: [number, number][]): string {
  return `M${corners.flat().join(" ")}Z`;
}
