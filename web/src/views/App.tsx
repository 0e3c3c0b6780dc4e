import { useEffect, useState } from "preact/hooks";
import { dialog, findingsHeight, inputWidth, inspectorWidth } from "../state/display";
import { explanation } from "../state/explanation";
import { openFiles, openPasted } from "../state/open";
import { pane } from "../state/session";
import { Splitter } from "./common/Splitter";
import { InputPane } from "./editor/InputPane";
import { FindingsPane, findingCount } from "./FindingsPane";
import { ExampleBar } from "./header/ExampleBar";
import { GetIrDialog } from "./header/GetIrDialog";
import { Header } from "./header/Header";
import { Palette } from "./header/Palette";
import { Inspector } from "./inspector/Inspector";
import { ResultPane } from "./ResultPane";
import { Status } from "./Status";
import { ShareDialog } from "./share/ShareDialog";

const DIALOGS = { share: ShareDialog, palette: Palette, "get-ir": GetIrDialog };

export function App() {
  const isDragging = useWindowEvents();
  const OpenDialog = dialog.value && DIALOGS[dialog.value];
  const sizes = {
    "--input-width": `${inputWidth.value}vw`,
    "--inspector-width": `${inspectorWidth.value}vw`,
    "--findings-height": `${findingsHeight.value}vh`,
  };
  return (
    <div class="app">
      <Header />
      <ExampleBar />
      <main class={`panes showing-${pane.value}`} style={sizes}>
        <InputPane />
        <Splitter label="Width of the input" size={inputWidth} side="left" />
        <ResultPane />
        <Splitter label="Width of the inspector" size={inspectorWidth} side="right" />
        <Inspector />
        <FindingsPane />
      </main>
      <PaneSwitch />
      {/* A modal dialog covers the page, so the one that reports progress and errors shows them itself. */}
      {dialog.value !== "share" && <Status />}
      {OpenDialog && <OpenDialog />}
      {isDragging && <div class="drop-target">Drop to open. Several files are linked, in order.</div>}
    </div>
  );
}

/** On a narrow screen, chooses the one pane that there is room for. */
function PaneSwitch() {
  const why = explanation.value?.why;
  const panes = [
    ["input", "Input"],
    ["result", "Result"],
    ["why", why ? `Why ${why.label}` : "Overview"],
    ["findings", findingCount() > 0 ? `Findings (${findingCount()})` : "Findings"],
  ] as const;
  return (
    <nav class="pane-switch" aria-label="Panes">
      {panes.map(([name, title]) => (
        <button
          type="button"
          key={name}
          aria-pressed={pane.value === name}
          onClick={() => {
            pane.value = name;
          }}
        >
          {title}
        </button>
      ))}
    </nav>
  );
}

/** Dropping, pasting and shortcuts work anywhere on the page. Returns whether files are being dragged over it. */
function useWindowEvents(): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = <K extends keyof WindowEventMap>(type: K, listener: (event: WindowEventMap[K]) => void) =>
      addEventListener(type, listener, { signal: listening.signal });
    const isTyping = (event: Event) =>
      event.composedPath().some((target) => target instanceof Element && target.matches("input, .cm-editor"));

    on("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(true);
    });
    on("dragleave", ({ relatedTarget }) => relatedTarget || setDragging(false));
    on("drop", (event) => {
      setDragging(false);
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      openFiles([...event.dataTransfer.files]);
    });
    on("paste", (event) => {
      if (isTyping(event) || !event.clipboardData) return;
      const text = event.clipboardData.getData("text/plain");
      if (event.clipboardData.files.length > 0) openFiles([...event.clipboardData.files]);
      else if (text) openPasted(text);
    });
    on("keydown", (event) => {
      const opensPalette = event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !isTyping(event);
      if (!opensPalette) return;
      event.preventDefault();
      dialog.value = "palette";
    });
    return () => listening.abort();
  }, []);
  return isDragging;
}
