import { useState } from "preact/hooks";
import type { Step, Why } from "../../engine/wire";
import { addCuts } from "../../state/session";
import { Segments } from "../common/controls";
import { classes, counted } from "../common/format";
import { Icon } from "../common/Icon";
import { ItemLink, LineLink } from "../common/items";

/** The ways from a root to the selection, one at a time. */
export function Chains({ why: { paths, roots } }: { why: Why }) {
  const [wanted, setWanted] = useState(0);
  const index = Math.min(wanted, paths.length - 1);
  const root = roots[index];
  return (
    <>
      {paths.length > 1 && (
        <Segments
          label="Chain"
          value={index}
          choices={paths.map((_, at) => [at, at === 0 ? "Shortest" : `Way ${at + 1}`])}
          onChange={setWanted}
        />
      )}
      <ol class="chain">
        {root && (
          <li>
            {root.item ? <ItemLink item={root.item} /> : <span class="name">{root.name}</span>}
            <p class="place root-reason">A root: {root.reason}.</p>
          </li>
        )}
        {paths[index]?.map((step, at) => (
          <li key={at}>
            {step.skipped > 0 && <p class="place skipped">… {counted(step.skipped, "step")} left out …</p>}
            <div class={classes("chain-edge", !step.followed && "unfollowed")}>
              <div>
                <Place step={step} />
                {!step.followed && <p class="note">The collector does not follow this reference.</p>}
                {step.note && <p class="note">{step.note}</p>}
              </div>
              <CutButton step={step} />
            </div>
            <ItemLink item={step.target} />
          </li>
        ))}
      </ol>
    </>
  );
}

/** Where a reference is: in words, in the input, and in the source code. Its holder is named beside it. */
export function Place({ step: { text, from, fromLabel, span, source } }: { step: Step }) {
  const holder = [` in ${from}`, ` in ${fromLabel}`].find((ending) => text.endsWith(ending));
  return (
    <p class="place">
      {holder ? text.slice(0, -holder.length) : text}
      {span && [" · ", <LineLink key="line" span={span} />]}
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
