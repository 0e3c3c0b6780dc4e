// Ties the text to the analysis: hover for the verdict, the cursor selects, and a name leads to its definition.
import type { Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { render } from "preact";
import type { Hover } from "../../engine/wire";
import { analysis } from "../../state/analysis";
import { activeSource, select, sources } from "../../state/current";
import { goTo } from "../../state/editor";
import { engine } from "../../state/engine";
import { selectInPlace } from "../../state/explanation";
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
    select(hover.item.id);
    if (hover.definition) goTo(hover.definition);
  });
  return true;
}

function goToDefinitionAtCursor(view: EditorView): true {
  return goToDefinition(view, view.state.selection.main.head);
}

export function hoverAndSelection(): Extension {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const selectAtCursor = async (view: EditorView) => {
    const hover = await hoverAt(view, view.state.selection.main.head);
    // The user may have gone on to another file or case meanwhile.
    if (hover && view.dom.isConnected) selectInPlace(hover.item.id);
  };
  return [
    hoverTooltip(tooltipAt, { hideOnChange: true }),
    keymap.of([
      { key: "F12", run: goToDefinitionAtCursor },
      { key: "Mod-Enter", run: goToDefinitionAtCursor },
    ]),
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
