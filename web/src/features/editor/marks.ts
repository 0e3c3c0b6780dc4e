// What the editor draws over its text: colours, removed code, findings and the selected definition.
import { type EditorState, Facet, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import type { DecorationKind, Language, Span } from "../../engine/wire";
import { guessLanguage, tokenize } from "../common/tokens";

/** Where an editor's text sits in its input: an excerpt starts further down and knows its language. */
export interface Placement {
  firstLine: number;
  language: Language | null;
}

export const placement = Facet.define<Placement, Placement>({
  combine: (values) => values[0] ?? { firstLine: 1, language: null },
});

export interface Mark {
  span: Span;
  kind: DecorationKind | "selected";
  message: string | null;
}

/** The part of `span` that is in the editor, as offsets. */
export function rangeOf(state: EditorState, span: Span): { from: number; to: number } | null {
  const skipped = state.facet(placement).firstLine - 1;
  const { doc } = state;
  if (span.endLine <= skipped || span.line - skipped > doc.lines) return null;
  const offset = (line: number, column: number) => {
    if (line < 1) return 0;
    if (line > doc.lines) return doc.length;
    const { from, to } = doc.line(line);
    return Math.min(from + column - 1, to);
  };
  return { from: offset(span.line - skipped, span.column), to: offset(span.endLine - skipped, span.endColumn) };
}

/** The line and column in the input of an offset in the editor. */
export function positionOf(state: EditorState, offset: number): { line: number; column: number } {
  const line = state.doc.lineAt(offset);
  return { line: line.number + state.facet(placement).firstLine - 1, column: offset - line.from + 1 };
}

export const setMarks = StateEffect.define<Mark[]>();

/** Marks move with edits until the next analysis replaces them. */
export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(current, transaction) {
    const effect = transaction.effects.find((effect) => effect.is(setMarks));
    if (!effect) return current.map(transaction.changes);
    const ranges = effect.value.flatMap((mark: Mark) => decorate(transaction.state, mark));
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function decorate(state: EditorState, mark: Mark): Range<Decoration>[] {
  const range = rangeOf(state, mark.span);
  if (!range) return [];
  const line = state.doc.lineAt(range.from);
  const ranges = [];
  if (mark.kind === "selected" || mark.kind === "error") {
    ranges.push(Decoration.line({ class: `line-${mark.kind}` }).range(line.from));
  }
  if (mark.kind !== "selected" && range.from < range.to) {
    ranges.push(Decoration.mark({ class: `mark-${mark.kind}`, message: mark.message }).range(range.from, range.to));
  }
  return ranges;
}

/** The messages of the findings that cover an offset. */
export function messagesAt(state: EditorState, offset: number): string[] {
  const messages: string[] = [];
  state.field(marks).between(offset, offset, (_from, _to, { spec }) => {
    if (spec.message) messages.push(spec.message);
  });
  return messages;
}

export const colours = ViewPlugin.define(
  (view) => ({
    decorations: colour(view),
    update({ docChanged, viewportChanged }) {
      if (docChanged || viewportChanged) this.decorations = colour(view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

function colour({ state, viewport }: EditorView): DecorationSet {
  const language = state.facet(placement).language ?? guessLanguage(state.sliceDoc(0, 200));
  const ranges = [];
  for (let offset = viewport.from; offset < viewport.to; ) {
    const line = state.doc.lineAt(offset);
    for (const { from, to, kind } of tokenize(line.text, language)) {
      ranges.push(Decoration.mark({ class: `token-${kind}` }).range(line.from + from, line.from + to));
    }
    offset = line.to + 1;
  }
  return Decoration.set(ranges);
}
