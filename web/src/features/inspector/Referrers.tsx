import { useState } from "preact/hooks";
import type { Why } from "../../engine/wire";
import { engine } from "../../state/engine";
import { More } from "../../ui/controls";
import { counted } from "../../ui/format";
import { Prose } from "../../ui/Prose";
import { ItemButton, RuleButton } from "../common/items";
import { CutButton, Place } from "../common/references";
import { useAnswer } from "../common/useAnswer";
import { Section } from "./Section";

/** How many more referrers each request shows. */
const BATCH = 200;

export function Referrers({ why }: { why: Why }) {
  const [limit, setLimit] = useState<number | null>(null);
  const { value: page } = useAnswer(() => (limit === null ? null : engine.ask("referrers", why.id, 0, limit)), [limit]);
  const referrers = page?.rows ?? why.referrers;
  if (referrers.length === 0) return null;
  // The card of a finding has the same button.
  const isOffered = (rule: string) => why.findings.some((finding) => finding.rule === rule);
  return (
    <Section title={counted(why.referrerCount, "referrer")}>
      <ul class="entries" aria-label="Referrers">
        {referrers.map(({ item, step, reason, rule }, index) => (
          <li key={index}>
            <div class="row">
              <ItemButton item={item} />
              {item.status === "alive" && <CutButton step={step} />}
            </div>
            <Place step={step} />
            {reason && (
              <p class="note">
                <Prose text={reason} />
              </p>
            )}
            {rule && !isOffered(rule) && <RuleButton rule={rule} />}
          </li>
        ))}
      </ul>
      <More shown={referrers.length} total={why.referrerCount} onClick={() => setLimit(referrers.length + BATCH)} />
    </Section>
  );
}
