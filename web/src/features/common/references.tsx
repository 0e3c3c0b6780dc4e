// How every view shows a reference.
import type { Step } from "../../engine/wire";
import { addCuts } from "../../state/options";
import { Icon } from "../../ui/Icon";
import { LineButton } from "./items";

/** Where a reference is: in words, in the input, and in the source code. Its holder is named beside it. */
export function Place({ step: { text, from, fromLabel, span, source } }: { step: Step }) {
  const holder = [` in ${from}`, ` in ${fromLabel}`].find((ending) => text.endsWith(ending));
  return (
    <p class="place">
      {holder ? text.slice(0, -holder.length) : text}
      {span && [" · ", <LineButton key="line" span={span} />]}
      {source && (
        <span title={source.file}>
          {" · "}
          {source.file.split(/[\\/]/).at(-1)}:{source.line}
        </span>
      )}
    </p>
  );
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
