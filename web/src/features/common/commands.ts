// The commands that both the Open menu and the palette offer.
import { isSnapshot, summary } from "../../state/analysis";
import { showComparison } from "../../state/baseline";
import { describeSources } from "../../state/case";
import { baseline, closedSources, view } from "../../state/current";
import { openDialog } from "../../state/display";
import { goBack, goForward, nextCase, previousCase } from "../../state/history";
import { hasMachineCode } from "../../state/measure";
import { openFiles, openNew } from "../../state/open";
import { reopenSource } from "../../state/sources";
import { VIEWS, type View } from "../../state/views";
import { pickFiles } from "./pickFiles";

export interface Command {
  title: string;
  detail?: string;
  run(): void;
}

export function openCommands(): Command[] {
  const commands: Command[] = [
    { title: "New LLVM IR", run: () => openNew("llvm") },
    { title: "New value tree", run: () => openNew("value-tree") },
    {
      title: "Open files…",
      detail: "IR, a value tree, a recorded link, objects, a program or a snapshot. Dropping and pasting work too",
      run: () => pickFiles(openFiles),
    },
    { title: "Compare with…", detail: "What has changed since an older build", run: showComparison },
    { title: "Get IR from…", detail: "Commands for clang, rustc, Zig and linkers", run: () => openDialog("get-ir") },
  ];
  if (previousCase.value) {
    const detail = describeSources(previousCase.value.sources);
    commands.push({ title: "Go back to the previous input", detail, run: goBack });
  }
  if (nextCase.value) {
    const detail = describeSources(nextCase.value.sources);
    commands.push({ title: "Go forward to the next input", detail, run: goForward });
  }
  return commands;
}

/** The file that was closed last comes first. */
export function reopenCommands(): Command[] {
  return closedSources.value.toReversed().map(({ source }) => ({
    title: `Reopen ${source.name}`,
    run: () => reopenSource(source.id),
  }));
}

export const VIEW_TITLES: Record<View, string> = {
  graph: "Graph",
  values: "Values",
  symbols: "Symbols",
  types: "Types",
  size: "Size",
  cuts: "Cuts",
  output: "Output",
  compare: "Compare",
};

/** The views that suit the input. */
export function availableViews(): View[] {
  const current = summary.value;
  const hasReferences = current?.references !== "none";
  const suits: Record<View, boolean> = {
    graph: hasReferences,
    values: current?.capabilities.values === true,
    symbols: true,
    types: !hasMachineCode.value || (current?.counts.typesBeforeLinking ?? 0) > 0,
    size: true,
    cuts: hasReferences,
    // For bitcode and for several modules the view says how to get one text.
    output: !hasMachineCode.value && !isSnapshot.value,
    compare: baseline.value !== null || view.value === "compare",
  };
  return VIEWS.filter((name) => suits[name]);
}
