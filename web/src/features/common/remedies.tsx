// The crate's advice as buttons, and its doubts about an answer.
import type { Finding, Remedy } from "../../engine/wire";
import { analysis } from "../../state/analysis";
import { options } from "../../state/current";
import { setOptions } from "../../state/options";
import { SmallButton } from "../../ui/controls";
import { Icon } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";
import { RuleButton } from "./items";

/** Only a change of options becomes a button. Other advice points at controls that are always in view. */
export function RemedyButton({ remedy }: { remedy: Remedy | null }) {
  if (!remedy?.options) return null;
  const { label, options } = remedy;
  return (
    <SmallButton onClick={() => setOptions(options)}>
      <Prose text={label} />
    </SmallButton>
  );
}

export function FindingRemedy({ finding }: { finding: Finding }) {
  if (finding.rule) return <RuleButton rule={finding.rule} />;
  // A remedy holds all the options of its analysis, so a stale one would undo later changes.
  return analysis.value?.options === options.value ? <RemedyButton remedy={finding.action} /> : null;
}

export function Caveats({ caveats }: { caveats: Finding[] }) {
  if (caveats.length === 0) return null;
  return (
    <ul class="caveats" aria-label="Caveats">
      {caveats.map((caveat, index) => (
        <li key={index}>
          <Icon name="warning" />
          <p class="grow">
            {index === 0 && <b>This answer may be wrong. </b>}
            <Prose text={caveat.message} />
          </p>
          <FindingRemedy finding={caveat} />
        </li>
      ))}
    </ul>
  );
}
