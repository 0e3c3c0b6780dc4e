// Every option in force, each with its own way out. It needs no analysis, since an option may be what blocks one.
import type { Cut } from "../../engine/wire";
import { options } from "../../state/current";
import { engine } from "../../state/engine";
import { optionsInForce, removeCut, setOptions } from "../../state/options";
import { Chip, SmallButton } from "../../ui/controls";
import { elide } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { useAnswer } from "../common/useAnswer";

const LONGEST_OPTION = 60;
const LONGEST_NAME = 30;

export function OptionsBanner() {
  const inForce = optionsInForce(options.value);
  const { cuts } = options.value;
  if (inForce.length === 0 && cuts.length === 0) return null;
  return (
    <div class="banner banner-options">
      {inForce.length > 0 && (
        <ul class="chips" aria-label="Options">
          {inForce.map(({ text, removal }) => (
            <Chip
              key={text}
              text={elide(text, LONGEST_OPTION)}
              removeLabel={`Remove the option: ${text}`}
              onRemove={() => setOptions(removal)}
            />
          ))}
        </ul>
      )}
      {cuts.length > 0 && <Cuts cuts={cuts} />}
    </div>
  );
}

function Cuts({ cuts }: { cuts: Cut[] }) {
  const { value: labels } = useAnswer(() => labelsOf(cuts), []);
  const label = (name: string) => elide(labels?.get(name) ?? name, LONGEST_NAME);
  return (
    <>
      <Icon name="cut" />
      <ul class="chips grow" aria-label="Cuts">
        {cuts.map((cut) => (
          <Chip
            key={`${cut.from} ${cut.to}`}
            text={`${label(cut.from)} → ${label(cut.to)}`}
            removeLabel={`Undo the cut to ${label(cut.to)}`}
            onRemove={() => removeCut(cut)}
          />
        ))}
      </ul>
      {cuts.length > 1 && <SmallButton onClick={() => setOptions({ cuts: [] })}>Undo all</SmallButton>}
    </>
  );
}

async function labelsOf(cuts: Cut[]): Promise<Map<string, string>> {
  const labels = new Map<string, string>();
  for (const name of new Set(cuts.flatMap(({ from, to }) => [from, to]))) {
    // An edit may have renamed it.
    const item = await engine.ask("item", name).catch(() => null);
    if (item) labels.set(name, item.label);
  }
  return labels;
}
