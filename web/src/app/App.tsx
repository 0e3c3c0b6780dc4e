import { InputPane } from "../features/editor/InputPane";
import { FindingsPane, findingCount } from "../features/findings/FindingsPane";
import { ExampleBar } from "../features/header/ExampleBar";
import { GetIrDialog, RecordLinkDialog } from "../features/header/GetIrDialog";
import { Header } from "../features/header/Header";
import { Inspector } from "../features/inspector/Inspector";
import { Palette } from "../features/palette/Palette";
import { ShareDialog } from "../features/share/ShareDialog";
import { Status } from "../features/status/Status";
import { failure } from "../state/analysis";
import { isChoosingBaseline } from "../state/baseline";
import { caseId } from "../state/current";
import { dialog, findingsHeight, inputWidth, inspectorWidth, type Pane, pane, showPane } from "../state/display";
import { explanation } from "../state/explanation";
import { classes } from "../ui/format";
import { Splitter } from "../ui/Splitter";
import { ResultPane } from "./ResultPane";
import { useWindowEvents } from "./useWindowEvents";

const DIALOGS = { share: ShareDialog, palette: Palette, "get-ir": GetIrDialog, "record-link": RecordLinkDialog };

export function App() {
  const isDragging = useWindowEvents();
  const OpenDialog = dialog.value && DIALOGS[dialog.value];
  const sizes = {
    "--input-width": `${inputWidth.value}vw`,
    "--inspector-width": `${inspectorWidth.value}vw`,
    "--findings-height": `${findingsHeight.value}vh`,
  };
  return (
    <div class="app" tabIndex={-1}>
      <Header />
      <ExampleBar />
      <main class={`panes showing-${pane.value}`} style={sizes} tabIndex={-1}>
        {/* The key gives each case panes of its own, so that no answer to one is left on show for another. */}
        <Panes key={caseId.value} />
      </main>
      {/* A modal dialog covers the page, so the one that reports progress and errors shows them itself. */}
      {dialog.value !== "share" && <Status />}
      <PaneSwitch />
      {OpenDialog && <OpenDialog />}
      {isDragging && (
        <div class="drop-target">
          {isChoosingBaseline.value ? "Drop the old side." : "Drop to open."} Several files are linked, in order.
        </div>
      )}
    </div>
  );
}

function Panes() {
  return (
    <>
      <InputPane />
      <Splitter label="Width of the input" size={inputWidth} side="left" />
      <ResultPane />
      <Splitter label="Width of the inspector" size={inspectorWidth} side="right" />
      <Inspector />
      <FindingsPane />
    </>
  );
}

/** On a narrow screen, chooses the one pane that there is room for. */
function PaneSwitch() {
  const why = explanation.value?.why;
  const findings = findingCount();
  const hasError = Boolean(failure.value?.place);
  const panes: [Pane, string][] = [
    ["input", hasError ? "Input (error)" : "Input"],
    ["result", "Result"],
    ["why", why ? `Why ${why.label}` : "Overview"],
    ["findings", findings > 0 ? `Findings (${findings})` : "Findings"],
  ];
  return (
    <nav class="pane-switch" aria-label="Panes">
      {panes.map(([name, title]) => (
        <button
          type="button"
          key={name}
          class={classes(name === "input" && hasError && "has-error")}
          aria-pressed={pane.value === name}
          onClick={() => showPane(name)}
        >
          {title}
        </button>
      ))}
    </nav>
  );
}
