// What the user is working on: inputs, options, selection and view. Everything else is derived from it.
import { batch, signal } from "@preact/signals";
import type { Source } from "../engine/source";
import type { Cut, Options, Rule, Span } from "../engine/wire";
import { notice } from "./notice";

export const VIEWS = ["graph", "values", "symbols", "types", "size", "cuts", "output"] as const;
export type View = (typeof VIEWS)[number];

export interface Session {
  sources: readonly Source[];
  options: Options;
  selection: string | null;
  view: View;
  /** The id of the example that the sources started as. */
  example: string | null;
}

export const DEFAULT_OPTIONS: Options = {
  llvm: null,
  keep: [],
  pass: "globaldce",
  with: [],
  without: [],
  cuts: [],
  stage: null,
};

/** How many replaced sessions can be brought back. */
const UNDO_DEPTH = 10;

export const sources = signal<readonly Source[]>([]);
export const options = signal(DEFAULT_OPTIONS);
export const selection = signal<string | null>(null);
export const view = signal<View>("graph");
export const example = signal<string | null>(null);
/** The index of the source in the editor. */
export const activeSource = signal(0);
/** Changes when the session is replaced, not when it is edited. */
export const generation = signal(0);
/** Sessions that were replaced, the latest last. */
export const replaced = signal<readonly Session[]>([]);

export function currentSession(): Session {
  return {
    sources: sources.value,
    options: options.value,
    selection: selection.value,
    view: view.value,
    example: example.value,
  };
}

export function restore(session: Session) {
  batch(() => {
    sources.value = session.sources;
    options.value = session.options;
    selection.value = session.selection;
    view.value = session.view;
    example.value = session.example;
    activeSource.value = 0;
    revealed.value = null;
    generation.value++;
  });
}

/** Replaces the session in a way that can be undone; `what` says what happened. */
export function replaceSession(what: string, session: Partial<Session> & Pick<Session, "sources">) {
  batch(() => {
    if (sources.value.length > 0) {
      replaced.value = [...replaced.value, currentSession()].slice(-UNDO_DEPTH);
      notice.value = { text: what, action: { label: "Undo", run: undoReplace } };
    }
    restore({ options: DEFAULT_OPTIONS, selection: null, view: "graph", example: null, ...session });
  });
}

export function undoReplace() {
  const previous = replaced.value.at(-1);
  if (!previous) return;
  const undone = currentSession();
  batch(() => {
    replaced.value = replaced.value.slice(0, -1);
    restore(previous);
    const redo = () => replaceSession(`Back at ${describe(undone.sources)}.`, undone);
    notice.value = { text: `Back at ${describe(previous.sources)}.`, action: { label: "Redo", run: redo } };
  });
}

/** Names a set of sources in a few words. */
export function describe(described: readonly Source[]): string {
  const names = described.map(({ name }) => name);
  return names.length > 2 ? `${names[0]} and ${names.length - 1} more` : names.join(" and ");
}

export function editSource(index: number, text: string) {
  sources.value = sources.value.map((source, at) => (at === index ? { name: source.name, content: text } : source));
}

export function addSources(added: Source[]) {
  batch(() => {
    activeSource.value = sources.value.length;
    sources.value = [...sources.value, ...added];
  });
}

export function closeSource(index: number) {
  const rest = sources.value.filter((_, at) => at !== index);
  replaceSession(`Closed ${sources.value[index]?.name}.`, { ...currentSession(), sources: rest, example: null });
}

export function setOptions(change: Partial<Options>) {
  options.value = { ...options.value, ...change };
}

/** By the present options, which the analysis may not have caught up with. */
export function isRuleOn({ name, default: onByDefault }: Pick<Rule, "name" | "default">): boolean {
  return !options.value.without.includes(name) && (onByDefault || options.value.with.includes(name));
}

/** Switches a rule, recording only what differs from its default. */
export function switchRule({ name, default: onByDefault }: Pick<Rule, "name" | "default">, on: boolean) {
  const list = (names: string[], listed: boolean) => [
    ...names.filter((other) => other !== name),
    ...(listed ? [name] : []),
  ];
  setOptions({
    with: list(options.value.with, on && !onByDefault),
    without: list(options.value.without, !on && onByDefault),
  });
}

const isSameCut = (one: Cut, other: Cut) => one.from === other.from && one.to === other.to;

export function addCuts(added: Cut[]) {
  const { cuts } = options.value;
  setOptions({ cuts: [...cuts, ...added.filter((cut) => !cuts.some((other) => isSameCut(cut, other)))] });
}

export function removeCut(cut: Cut) {
  setOptions({ cuts: options.value.cuts.filter((other) => !isSameCut(cut, other)) });
}

/** The one pane that a narrow screen shows. */
export const pane = signal<"input" | "result" | "why" | "findings">("result");

/** The place that the editor is asked to scroll to. A new object asks again. */
export const revealed = signal<{ span: Span } | null>(null);

export function reveal(span: Span) {
  batch(() => {
    if (span.input < sources.value.length) activeSource.value = span.input;
    revealed.value = { span };
  });
}
