// Ties the text to the analysis: hover for the verdict, the cursor selects, and a name leads to its definition.
import type { Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { render } from "preact";
import type { Hover } from "../../engine/wire";
import { analysis, engine } from "../../state/analysis";
import { selectInPlace } from "../../state/explanation";
import { activeSource, reveal, selection, sources } from "../../state/session";
import { HoverCard } from "./HoverCard";
import { messagesAt, positionOf } from "./marks";

/** Holding an arrow key should not select every symbol on the way. */
const CURSOR_REST_MILLISECONDS = 120;

/** What is at an offset, unless the analysis is of other text than the editor shows. */
async function hoverAt(view: EditorView, offset: number): Promise<Hover | null> {
  const input = activeSource.value;
  if (analysis.value?.sources[input] !== sources.value[input]) return null;
  const { line, column } = positionOf(view.state, offset);
  return (await engine.ask("hover", input, line, column).catch(() => null)) ?? null;
}

async function tooltipAt(view: EditorView, offset: number): Promise<Tooltip | null> {
  const messages = messagesAt(view.state, offset);
  const found = await hoverAt(view, offset);
  const hover = found?.nameSpan ? found : null;
  if (!hover && messages.length === 0) return null;
  const dom = document.createElement("div");
  render(HoverCard({ hover, messages }), dom);
  return { pos: offset, above: true, create: () => ({ dom }) };
}

function goToDefinition(view: EditorView, offset: number): true {
  hoverAt(view, offset).then((hover) => {
    if (!hover) return;
    selection.value = hover.item.id;
    if (hover.definition) reveal(hover.definition);
  });
  return true;
}

export function analysisLinks(): Extension {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const selectAtCursor = async (view: EditorView) => {
    const hover = await hoverAt(view, view.state.selection.main.head);
    if (hover) selectInPlace(hover.item.id);
  };
  return [
    hoverTooltip(tooltipAt, { hideOnChange: true }),
    keymap.of(
      ["F12", "Mod-Enter"].map((key) => ({ key, run: (view) => goToDefinition(view, view.state.selection.main.head) })),
    ),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        return offset !== null && goToDefinition(view, offset);
      },
    }),
    EditorView.updateListener.of(({ view, state, transactions, docChanged }) => {
      const moved = transactions.some((transaction) => transaction.isUserEvent("select"));
      if (moved || docChanged) clearTimeout(timer);
      if (moved && state.selection.main.empty) timer = setTimeout(selectAtCursor, CURSOR_REST_MILLISECONDS, view);
    }),
  ];
}
