import type { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Source } from "../../engine/source";
import { analysis, engine, failure } from "../../state/analysis";
import { useAnswer } from "../../state/answers";
import { explanation } from "../../state/explanation";
import { generation, revealed, sources } from "../../state/session";
import { useExtent } from "../common/useExtent";
import { type Mark, type Placement, positionOf, rangeOf, setMarks } from "./marks";
import { createState, mountEditor } from "./setup";

/** Marks are asked for in blocks of this many lines around the viewport. */
const BLOCK = 500;

const visibleBlock = signal(0);
const followViewport = EditorView.updateListener.of(({ state, view }) => {
  visibleBlock.value = Math.floor(positionOf(state, view.viewport.from).line / BLOCK);
});

/** The state, with its undo history, of sources whose tabs are not in front. */
const parked = new WeakMap<Source, EditorState>();

interface Props {
  input: number;
  source: Source;
  text: string;
  /** Set for a read-only part of a large input. */
  excerpt: Placement | null;
}

export function Editor({ input, source, text, excerpt }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | null>(null);
  const latest = useRef(source);
  const block = visibleBlock.value;
  const isVisible = useExtent(host).width > 0;
  // The editor's own edits come back as `text`; it is loaded only when something else is to be shown.
  const shown = [generation.value, input, excerpt?.firstLine, excerpt && text];

  useLayoutEffect(() => {
    const state = (!excerpt && parked.get(source)) || createState(text, source.name, excerpt, followViewport);
    if (editor.current) editor.current.setState(state);
    else if (host.current) editor.current = mountEditor(host.current, state);
    editor.current?.dispatch({ effects: EditorView.scrollIntoView(state.selection.main.head, { y: "center" }) });
    return () => {
      if (editor.current && !excerpt) parked.set(latest.current, editor.current.state);
    };
  }, shown);
  useLayoutEffect(() => {
    latest.current = source;
  });
  useLayoutEffect(() => () => editor.current?.destroy(), []);

  const analysed = analysis.value?.sources[input];
  const { value: found } = useAnswer(async () => {
    const decorations = await engine.ask("decorations", input, Math.max(1, (block - 1) * BLOCK), (block + 2) * BLOCK);
    return { decorations, source: analysed };
  }, [input, block]);

  const selected = explanation.value?.why?.span;
  const error = failure.value;
  useLayoutEffect(() => {
    const isCurrent = found?.source === sources.value[input];
    // Between an edit and its analysis, the old marks move with the text.
    if (!isCurrent && !error) return;
    const marks: Mark[] = isCurrent && found ? [...found.decorations] : [];
    if (isCurrent && selected?.input === input) marks.push({ span: selected, kind: "selected", message: null });
    if (error?.place?.text && error.place.input === input) {
      const { line, column } = error.place.text;
      const span = { input, line, column, endLine: line, endColumn: column + 1 };
      marks.push({ span, kind: "error", message: error.message });
    }
    editor.current?.dispatch({ effects: setMarks.of(marks) });
  }, [found, selected, error, ...shown]);

  const request = revealed.value;
  useLayoutEffect(() => {
    const view = editor.current;
    const range = view && isVisible && request?.span.input === input && rangeOf(view.state, request.span);
    if (!range) return;
    const { top } = view.lineBlockAt(range.from);
    const { scrollTop, clientHeight } = view.scrollDOM;
    const y = top >= scrollTop && top < scrollTop + clientHeight - 80 ? "nearest" : "center";
    // An answer can come late, and must not take away text that the user has selected meanwhile.
    const isSelecting = view.hasFocus && !view.state.selection.main.empty;
    view.dispatch({
      selection: isSelecting ? view.state.selection : { anchor: range.from },
      effects: EditorView.scrollIntoView(range.from, { y, xMargin: 80 }),
    });
  }, [request, isVisible, excerpt?.firstLine]);

  return <div class="editor" ref={host} />;
}
