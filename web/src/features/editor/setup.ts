// Puts CodeMirror together.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { SourceFile } from "../../state/case";
import { editSource } from "../../state/sources";
import syntaxCss from "../common/syntax.css?inline";
import { languageOfFile } from "../common/tokens";
import editorCss from "./codemirror.css?inline";
import { hoverAndSelection } from "./hover";
import { colours, marks, type Placement, placement } from "./marks";
import { pasting } from "./paste";

/** In a shadow root CodeMirror adopts its styles; in the document it writes a <style>, which the page's policy forbids. */
export function mountEditor(host: HTMLElement, state: EditorState): EditorView {
  const root = host.attachShadow({ mode: "open" });
  const view = new EditorView({ state, root, parent: root });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(syntaxCss + editorCss);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return view;
}

/** `excerpt` makes the text read-only, and says where in its input it sits. */
export function createState(
  source: SourceFile,
  text: string,
  excerpt: Placement | null,
  extra: Extension,
): EditorState {
  const skipped = (excerpt?.firstLine ?? 1) - 1;
  return EditorState.create({
    doc: text,
    extensions: [
      lineNumbers({ formatNumber: (line) => String(line + skipped) }),
      drawSelection({ cursorBlinkRate: matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 1200 }),
      search({ top: true }),
      colours,
      marks,
      hoverAndSelection(),
      keymap.of([...searchKeymap, ...historyKeymap, ...defaultKeymap]),
      EditorView.contentAttributes.of({ "aria-label": `Text of ${source.name}`, tabindex: "0" }),
      // Dropped files are the page's to open; the editor would insert their text.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
      placement.of(excerpt ?? { firstLine: 1, language: languageOfFile(source.name) }),
      excerpt ? EditorState.readOnly.of(true) : [history(), reportEdits(source.id)],
      pasting,
      extra,
    ],
  });
}

function reportEdits(sourceId: string): Extension {
  return EditorView.updateListener.of(({ docChanged, state }) => {
    if (docChanged) editSource(sourceId, state.doc.toString());
  });
}
