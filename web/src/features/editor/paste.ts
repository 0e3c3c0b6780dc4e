// What a paste into the editor does, when it is more than an edit.
import { isolateHistory, undo, undoDepth } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { example, leaveExample, sources } from "../../state/current";
import { LARGEST_EDITABLE } from "../../state/files";
import { showError } from "../../state/notice";
import { openPasted, openPermalink } from "../../state/open";
import { isPermalink } from "../../state/permalink";

export const pasting = [
  EditorView.domEventHandlers({ paste: onPaste }),
  // A paste is an undo step of its own, so that taking back a pasted permalink takes back nothing else.
  EditorState.transactionExtender.of((transaction) =>
    transaction.isUserEvent("input.paste") ? { annotations: isolateHistory.of("full") } : null,
  ),
];

/** Returns whether the paste was dealt with, so that the editor must not insert it. */
function onPaste({ clipboardData }: ClipboardEvent, view: EditorView): boolean {
  const text = clipboardData?.getData("text/plain") ?? "";
  if (text === "") return false;
  const { from, to } = view.state.selection.main;
  const replacesExample = example.value !== null && to - from === view.state.doc.length;
  // The options of an example do not suit other text. But a new case would leave the other files behind.
  if (text.length > LARGEST_EDITABLE || (replacesExample && sources.value.length === 1)) {
    openPasted(text);
    return true;
  }
  if (replacesExample) leaveExample();
  openIfPermalink(text, view).catch(showError);
  return false;
}

/** Only the worker can tell a permalink, and typing must not wait for it. So the text goes in, and is taken back. */
async function openIfPermalink(text: string, view: EditorView): Promise<void> {
  const depthBefore = undoDepth(view.state);
  if (!(await isPermalink(text))) return;
  const isLastEdit = undoDepth(view.state) === depthBefore + 1;
  if (isLastEdit) undo(view);
  await openPermalink(text);
}
