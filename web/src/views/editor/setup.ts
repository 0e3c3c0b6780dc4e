// Puts CodeMirror together.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { openPasted } from "../../state/open";
import { activeSource, editSource, example } from "../../state/session";
import { isLink, LARGEST_EDITABLE } from "../../state/sources";
import editorCss from "../../styles/editor.css?inline";
import syntaxCss from "../../styles/syntax.css?inline";
import { analysisLinks } from "./links";
import { colours, marks, type Placement, placement } from "./marks";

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
export function createState(text: string, name: string, excerpt: Placement | null, extra: Extension): EditorState {
  const skipped = (excerpt?.firstLine ?? 1) - 1;
  return EditorState.create({
    doc: text,
    extensions: [
      lineNumbers({ formatNumber: (line) => String(line + skipped) }),
      drawSelection({ cursorBlinkRate: matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 1200 }),
      search({ top: true }),
      colours,
      marks,
      analysisLinks(),
      keymap.of([...searchKeymap, ...historyKeymap, ...defaultKeymap]),
      EditorView.contentAttributes.of({ "aria-label": `Text of ${name}`, tabindex: "0" }),
      // Dropped files are the page's to open; the editor would insert their text.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
      excerpt ? [placement.of(excerpt), EditorState.readOnly.of(true)] : [history(), reportEdits],
      EditorView.domEventHandlers({ paste: openIfWhole }),
      extra,
    ],
  });
}

const reportEdits = EditorView.updateListener.of(({ docChanged, state }) => {
  if (docChanged) editSource(activeSource.value, state.doc.toString());
});

/** A link, a huge text, or a paste over an example is a new case, to which the old options do not apply. */
function openIfWhole({ clipboardData }: ClipboardEvent, { state }: EditorView): boolean {
  const text = clipboardData?.getData("text/plain") ?? "";
  const { from, to } = state.selection.main;
  const replacesExample = example.value !== null && to - from === state.doc.length;
  const isNewCase = text !== "" && (replacesExample || isLink(text) || text.length > LARGEST_EDITABLE);
  if (isNewCase) openPasted(text);
  return isNewCase;
}
