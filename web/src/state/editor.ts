// What the rest of the page asks of the editor. Only the user's own click or key moves the cursor.
import { batch, computed, signal } from "@preact/signals";
import type { ErrorPlace, Span } from "../engine/wire";
import { activeSource, caseId, selection, sources } from "./current";
import { pane } from "./display";
import { updateCase } from "./history";

/** A new object asks again. */
export interface EditorRequest {
  /** The id of the source that it is meant for. */
  source: string;
  /** Where to scroll to. */
  span: Span | null;
  /** Whether the editor takes the keyboard, with its cursor at `span`. */
  takesFocus: boolean;
}

const lastRequest = signal<EditorRequest | null>(null);

/** The last request, if it is for the source in the editor. */
export const editorRequest = computed(() => {
  const shown = sources.value[activeSource.value];
  return lastRequest.value?.source === shown?.id ? lastRequest.value : null;
});

/** Scrolls to a place, and leaves the cursor and the focus where they are. */
export function reveal(span: Span): void {
  request(span.input, span, false);
}

/** Takes the user to a place, ready to type there. */
export function goTo(span: Span): void {
  keepEditorInPlace();
  request(span.input, span, true);
}

export function startOfLine(input: number, line: number): Span {
  return { input, line, column: 1, endLine: line, endColumn: 1 };
}

/** The character at which an error is, if its input is text. */
export function spanOfError({ input, text }: ErrorPlace): Span | null {
  if (!text) return null;
  return { input, line: text.line, column: text.column, endLine: text.line, endColumn: text.column + 1 };
}

export function focusEditor(): void {
  request(activeSource.value, null, true);
}

function request(input: number, span: Span | null, takesFocus: boolean): void {
  const source = sources.peek()[input];
  if (!source) return;
  batch(() => {
    if (input !== activeSource.peek()) updateCase({ activeSource: input });
    if (takesFocus) pane.value = "input";
    lastRequest.value = { source: source.id, span, takesFocus };
  });
}

/** The selection that the editor has followed, or must not follow any more. */
let followed = "";

function selectionKey(): string {
  return `${caseId.peek()} ${selection.peek()}`;
}

/** Scrolls to the definition of the selection, the first time that it is known. */
export function followSelection(definition: Span | null): void {
  if (followed === selectionKey()) return;
  followed = selectionKey();
  if (definition) reveal(definition);
}

/** The user is at work in the editor, so an explanation that is still on its way must not scroll it. */
export function keepEditorInPlace(): void {
  followed = selectionKey();
}
