import { wrap } from "comlink";
import type { Direction } from "../../../state/views";
import type { Extent } from "../../../ui/geometry";
import type { Layout, Shape } from "./types";
import type { LayoutApi } from "./worker";
import LayoutWorker from "./worker?worker";

// Started with the page, so that it is fetched while the WebAssembly is.
const remote = wrap<LayoutApi>(new LayoutWorker());

/** Lays out off the main thread: in the given direction, or else in the one that suits `frame`. */
export function requestLayout(shape: Shape, direction: Direction | null, frame: Extent): Promise<Layout> {
  return direction ? remote.layOut(shape, direction) : remote.layOutToFit(shape, frame);
}
