import { effect } from "@preact/signals";
import { render } from "preact";
import { startAnalysing } from "./state/analysis";
import { theme } from "./state/display";
import { restoreDraft, startSavingDraft } from "./state/draft";
import { FIRST_EXAMPLE } from "./state/examples";
import { startExplaining } from "./state/explanation";
import { openLinkInAddress, startNavigation } from "./state/navigation";
import { openExample } from "./state/open";
import { sources } from "./state/session";
import { App } from "./views/App";
import "./styles/index.css";

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
render(<App />, document.body);

// The draft comes first, so that opening a link over it can be undone.
await restoreDraft();
startSavingDraft();
await openLinkInAddress();
if (sources.value.length === 0) await openExample(FIRST_EXAMPLE);
startAnalysing();
startExplaining();
startNavigation();
