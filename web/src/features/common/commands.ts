// The commands that both the Open menu and the palette offer.
import { summary } from "../../state/analysis";
import { describeSources } from "../../state/case";
import { closedSources } from "../../state/current";
import { openDialog } from "../../state/display";
import { goBack, goForward, nextCase, previousCase } from "../../state/history";
import { openFiles, openNew } from "../../state/open";
import { reopenSource } from "../../state/sources";
import { VIEWS, type View } from "../../state/views";
import { chooseFiles } from "../../ui/files";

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
      detail: "IR, bitcode, archives or a value tree. Dropping and pasting work too",
      run: () => chooseFiles(openFiles),
    },
    { title: "Get IR from…", detail: "Commands for clang, rustc and Zig", run: () => openDialog("get-ir") },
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
};

/** The views that suit the input. */
export function availableViews(): View[] {
  const hasValues = summary.value?.capabilities.values;
  return VIEWS.filter((name) => name !== "values" || hasValues);
}
