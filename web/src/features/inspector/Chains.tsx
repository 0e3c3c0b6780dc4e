import { useState } from "preact/hooks";
import type { Root, Step } from "../../engine/wire";
import { showMoreChainSteps } from "../../state/explanation";
import { Segments } from "../../ui/controls";
import { classes, counted } from "../../ui/format";
import { ItemButton } from "../common/items";
import { CutButton, Place } from "../common/references";

/** The ways from a root to the selection, one at a time. Each path has the root of the same index. */
export function Chains({ paths, roots }: { paths: Step[][]; roots: Root[] }) {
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
            {root.item ? <ItemButton item={root.item} /> : <span class="name">{root.name}</span>}
            <p class="place root-reason">A root: {root.reason}.</p>
          </li>
        )}
        {paths[index]?.map((step, at) => (
          <li key={at}>
            {step.skipped > 0 && (
              <p class="place skipped">
                <button type="button" class="link" onClick={showMoreChainSteps}>
                  {counted(step.skipped, "step")} left out
                </button>
              </p>
            )}
            <div class={classes("chain-edge", !step.followed && "unfollowed")}>
              <div>
                <Place step={step} />
                {!step.followed && <p class="note">The collector does not follow this reference.</p>}
                {step.note && <p class="note">{step.note}</p>}
              </div>
              <CutButton step={step} />
            </div>
            <ItemButton item={step.target} />
          </li>
        ))}
      </ol>
    </>
  );
}
