// The general styles come first, so that those of the features override them.
import "../ui/theme.css";
import "../ui/controls.css";
import "./app.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { startAnalysing } from "../state/analysis";
import { sources } from "../state/current";
import { theme } from "../state/display";
import { startDraft } from "../state/draft/draft";
import { FIRST_EXAMPLE } from "../state/examples";
import { startExplaining } from "../state/explanation";
import { openAddress, startNavigation } from "../state/navigation";
import { openExample } from "../state/open";
import { openSavedCase } from "../state/savedPage";
import { keepFocusWithin } from "../ui/keepFocus";
import { App } from "./App";

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
render(<App />, document.body);
keepFocusWithin(document.body);
start();

/** With an `await` at the top level, the bundler would split what is fetched at start-up into more files. */
async function start(): Promise<void> {
  // The draft comes first, so that opening a permalink over it can be undone.
  await startDraft();
  await openSavedCase();
  await openAddress();
  if (sources.value.length === 0) await openExample(FIRST_EXAMPLE);
  startAnalysing();
  startExplaining();
  startNavigation();
}
