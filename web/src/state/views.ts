// The views of a result, what the user has set in each, and how a permalink holds that.
import type { GroupBy, Kind, Measure, PruneStyle, SortKey, Status } from "../engine/wire";

export const VIEWS = ["graph", "values", "symbols", "types", "size", "cuts", "output", "compare"] as const;
export type View = (typeof VIEWS)[number];

/** Left to right, or top to bottom. */
export type Direction = "LR" | "TB";

/** The point of a layout that is in the middle of the view, and how large it is drawn. */
export interface CameraPosition {
  direction: Direction;
  x: number;
  y: number;
  scale: number;
}

export interface GraphSettings {
  showTypes: boolean;
  showRemoved: boolean;
  /** Whether a large program with nothing selected is shown as a map of its groups. */
  showMap: boolean;
  /** The most nodes before folding. */
  nodes: number;
  /** Null for the one that suits the pane. */
  direction: Direction | null;
  /** The folds that were opened around the selection or the step, in order. */
  openFolds: string[];
  /** Null until the user pans or zooms. */
  camera: CameraPosition | null;
  /** The index of the step of the collection that is shown. */
  step: number | null;
}

export interface TableSettings {
  search: string;
  status: Status | null;
  kind: Kind | null;
  module: number | null;
  sort: SortKey;
  descending: boolean;
}

/** By what keeps a symbol alive, or by what it belongs to. */
export type SizeGrouping = "dominators" | Exclude<GroupBy, "symbol">;

export interface SizeSettings {
  grouping: SizeGrouping;
  /** The id of the cell that is zoomed into. */
  zoom: string | null;
}

export interface ViewSettings {
  /** What holds in every view. A null measure is the one that suits the input. */
  all: { measure: Measure | null };
  graph: GraphSettings;
  symbols: TableSettings;
  types: TableSettings;
  size: SizeSettings;
  cuts: { glob: string };
  output: { style: PruneStyle };
}

export const NODE_LIMITS = [48, 100, 150] as const;

const DEFAULT_TABLE: TableSettings = {
  search: "",
  status: null,
  kind: null,
  module: null,
  sort: "position",
  descending: false,
};

export const DEFAULT_VIEW_SETTINGS: ViewSettings = {
  all: { measure: null },
  graph: {
    showTypes: true,
    showRemoved: true,
    showMap: true,
    nodes: NODE_LIMITS[0],
    direction: null,
    openFolds: [],
    camera: null,
    step: null,
  },
  symbols: DEFAULT_TABLE,
  types: DEFAULT_TABLE,
  size: { grouping: "dominators", zoom: null },
  cuts: { glob: "" },
  output: { style: "mended" },
};

/** A permalink's `view`: the view's name, then a space and the settings that are not the defaults, if any, as JSON. */
export function encodeView(view: View, settings: ViewSettings): string {
  const changed: Record<string, Record<string, unknown>> = {};
  for (const [name, fields] of Object.entries(settings)) {
    for (const [field, value] of Object.entries(fields)) {
      const initial = fieldOf(fieldOf(DEFAULT_VIEW_SETTINGS, name), field);
      if (JSON.stringify(value) !== JSON.stringify(initial)) changed[name] = { ...changed[name], [field]: value };
    }
  }
  return Object.keys(changed).length === 0 ? view : `${view} ${JSON.stringify(changed)}`;
}

/** What is unknown or damaged gets its default, since the inputs of a permalink are worth opening all the same. */
export function decodeView(text: string | null): { view: View; viewSettings: ViewSettings } {
  const [name, ...rest] = (text ?? "").split(" ");
  const view = VIEWS.find((known) => known === name) ?? "graph";
  try {
    return { view, viewSettings: readViewSettings(JSON.parse(rest.join(" "))) };
  } catch {
    return { view, viewSettings: DEFAULT_VIEW_SETTINGS };
  }
}

/** The valid settings among `untrusted`, and the defaults for the rest. */
export function readViewSettings(untrusted: unknown): ViewSettings {
  const settings = structuredClone(DEFAULT_VIEW_SETTINGS);
  for (const name of Object.keys(CHECKS) as (keyof ViewSettings)[]) {
    for (const [field, isValid] of Object.entries<Check>(CHECKS[name])) {
      const value = fieldOf(fieldOf(untrusted, name), field);
      if (isValid(value)) Object.assign(settings, { [name]: { ...settings[name], [field]: value } });
    }
  }
  return settings;
}

function fieldOf(object: unknown, name: string): unknown {
  return typeof object === "object" && object !== null ? Reflect.get(object, name) : undefined;
}

type Check = (value: unknown) => boolean;

const isString: Check = (value) => typeof value === "string";
const isBoolean: Check = (value) => typeof value === "boolean";
const isIndex: Check = (value) => Number.isInteger(value) && Number(value) >= 0 && Number(value) < 2 ** 31;
const isDirection = oneOf<Direction>("LR", "TB");

function oneOf<T>(...choices: T[]): Check {
  return (value) => choices.includes(value as T);
}

function isCameraPosition(value: unknown): boolean {
  const hasNumbers = ["x", "y", "scale"].every((name) => Number.isFinite(fieldOf(value, name)));
  return hasNumbers && Number(fieldOf(value, "scale")) > 0 && isDirection(fieldOf(value, "direction"));
}

const TABLE_CHECKS: Record<keyof TableSettings, Check> = {
  search: isString,
  status: oneOf<Status>("alive", "removed", "retained", "dropped", "lost", "merged"),
  kind: oneOf<Kind>("function", "variable", "alias", "ifunc"),
  module: isIndex,
  sort: oneOf<SortKey>("position", "name", "kind", "status", "module", "size", "retained"),
  descending: isBoolean,
};

const CHECKS: { [V in keyof ViewSettings]: Record<keyof ViewSettings[V], Check> } = {
  all: { measure: oneOf<Measure>("file", "ram", "instructions", "bytes", "symbols") },
  graph: {
    showTypes: isBoolean,
    showRemoved: isBoolean,
    showMap: isBoolean,
    nodes: oneOf(...NODE_LIMITS),
    direction: isDirection,
    openFolds: (value) => Array.isArray(value) && value.every(isString),
    camera: isCameraPosition,
    step: isIndex,
  },
  symbols: TABLE_CHECKS,
  types: TABLE_CHECKS,
  size: {
    grouping: oneOf<SizeGrouping>("dominators", "crate", "file", "object", "section", "generic"),
    zoom: isString,
  },
  cuts: { glob: isString },
  output: { style: oneOf<PruneStyle>("mended", "as-printed") },
};
