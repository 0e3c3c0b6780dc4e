import type { EditorState, StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { analysis, failure } from "../../state/analysis";
import type { SourceFile } from "../../state/case";
import { pane } from "../../state/display";
import { type EditorRequest, editorRequest, spanOfError } from "../../state/editor";
import { engine } from "../../state/engine";
import { explanation } from "../../state/explanation";
import { useExtent } from "../../ui/useExtent";
import { useAnswer } from "../common/useAnswer";
import { type Mark, type Placement, positionOf, rangeOf, setMarks } from "./marks";
import { createState, mountEditor } from "./setup";

/** Marks are asked for in blocks of this many lines around the viewport. */
const BLOCK = 500;
/** A line closer than this many pixels to an edge of the editor counts as out of view. */
const EDGE = 80;

const visibleBlock = signal(0);
const followViewport = EditorView.updateListener.of(({ state, view }) => {
  visibleBlock.value = Math.floor(positionOf(state, view.viewport.from).line / BLOCK);
});

/** The state, with its undo history, and the scroll position of sources that are not on show. */
const parked = new WeakMap<SourceFile, { state: EditorState; scroll: StateEffect<unknown> }>();

/** Each request is carried out once, so that coming back to a file does not move its cursor again. */
const carriedOut = new WeakSet<EditorRequest>();

interface Props {
  input: number;
  source: SourceFile;
  text: string;
  /** Set for a read-only part of a large input. */
  excerpt: Placement | null;
}

/** Shows one source, so it needs the source's id as its key. */
export function Editor({ input, source, text, excerpt }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | null>(null);
  const [loads, setLoads] = useState(0);
  const latestSource = useRef(source);
  latestSource.current = source;

  // The editor's own edits come back as `text`, so only an excerpt is ever loaded again.
  useLayoutEffect(() => {
    const left = parked.get(source);
    const state = left?.state ?? createState(source, text, excerpt, followViewport);
    if (editor.current) editor.current.setState(state);
    else if (host.current) editor.current = mountEditor(host.current, state);
    editor.current?.dispatch({ effects: left?.scroll ?? EditorView.scrollIntoView(0) });
    setLoads(loads + 1);
  }, [excerpt?.firstLine, excerpt && text]);

  useLayoutEffect(() => {
    return () => {
      const view = editor.current;
      if (view && !excerpt) parked.set(latestSource.current, { state: view.state, scroll: view.scrollSnapshot() });
      view?.destroy();
    };
  }, []);

  const marks = useMarks(input, source);
  useLayoutEffect(() => {
    if (marks) editor.current?.dispatch({ effects: setMarks.of(marks) });
  }, [marks, loads]);

  const request = editorRequest.value;
  const { width } = useExtent(host);
  useLayoutEffect(() => {
    // On a narrow screen the pane may be hidden. The request then waits until it is shown.
    if (!request || carriedOut.has(request) || !editor.current || !host.current?.clientWidth) return;
    if (carryOut(request, editor.current)) carriedOut.add(request);
  }, [request, loads, width, pane.value]);

  return <div class="editor" ref={host} />;
}

/** Null between an edit and its analysis, while the old marks move with the text. */
function useMarks(input: number, source: SourceFile): Mark[] | null {
  const block = visibleBlock.value;
  const analysed = analysis.value?.sources[input];
  const { value: found } = useAnswer(async () => {
    const firstLine = Math.max(1, (block - 1) * BLOCK);
    const decorations = await engine.ask("decorations", input, firstLine, (block + 2) * BLOCK);
    return { decorations, source: analysed };
  }, [input, block]);

  const isCurrent = found?.source === source;
  const selected = explanation.value?.why?.span;
  const error = failure.value;
  return useMemo(() => {
    if (!isCurrent && !error) return null;
    const marks: Mark[] = isCurrent ? [...found.decorations] : [];
    if (isCurrent && selected?.input === input) marks.push({ span: selected, kind: "selected", message: null });
    const errorSpan = error?.place && spanOfError(error.place);
    if (error && errorSpan?.input === input) marks.push({ span: errorSpan, kind: "error", message: error.message });
    return marks;
  }, [found, isCurrent, selected, error]);
}

/** False if the place is outside the excerpt on show. */
function carryOut({ span, takesFocus }: EditorRequest, view: EditorView): boolean {
  if (span) {
    const range = rangeOf(view.state, span);
    if (!range) return false;
    const { top } = view.lineBlockAt(range.from);
    const { scrollTop, clientHeight } = view.scrollDOM;
    const isInView = top >= scrollTop && top < scrollTop + clientHeight - EDGE;
    view.dispatch({
      selection: takesFocus ? { anchor: range.from } : undefined,
      effects: EditorView.scrollIntoView(range.from, { y: isInView ? "nearest" : "center", xMargin: EDGE }),
    });
  }
  if (takesFocus) view.focus();
  return true;
}
