// How every view shows a reference.
import type { Frame, Step } from "../../engine/wire";
import { addCuts } from "../../state/options";
import { withoutFolders } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { LineButton } from "./items";

/** Where a reference is: in words, in the input, and in the source code. Its holder is named beside it. */
export function Place({ step }: { step: Step }) {
  const { text, from, fromLabel, span } = step;
  const holder = [` in ${from}`, ` in ${fromLabel}`].find((ending) => text.endsWith(ending));
  return (
    <p class="place">
      {holder ? text.slice(0, -holder.length) : text}
      {span && [" · ", <LineButton key="line" span={span} />]}
      <SourcePlace step={step} />
    </p>
  );
}

/** The user's own line if inlining went through one, and else the innermost. */
function SourcePlace({ step: { source, ownLine, frames } }: { step: Step }) {
  if (ownLine)
    return (
      <span title={describeFrames(frames)}>
        {" "}
        · <b class="own-line">{ownLine.text}</b>
      </span>
    );
  if (!source) return null;
  return (
    <span title={describeFrames(frames) || source.file}>
      {" · "}
      {withoutFolders(source.file)}:{source.line}
    </span>
  );
}

/** One to a line, innermost first. */
export function describeFrames(frames: Frame[]): string {
  return frames.map(({ function: name, file, line }) => `${file}:${line}${name && `, in ${name}`}`).join("\n");
}

export function CutButton({ step: { cuttable, followed, fromId, fromLabel, target } }: { step: Step }) {
  if (!cuttable || !followed || fromId === null) return null;
  const label = `Cut the reference from ${fromLabel} to ${target.label}`;
  const cut = () => addCuts([{ from: fromId, to: target.id }]);
  return (
    <button type="button" class="button small cut" aria-label={label} title={label} onClick={cut}>
      <Icon name="cut" />
      Cut
    </button>
  );
}
