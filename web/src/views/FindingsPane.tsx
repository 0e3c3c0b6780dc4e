import { useState } from "preact/hooks";
import type { Finding } from "../engine/wire";
import { engine, summary } from "../state/analysis";
import { useAnswer } from "../state/answers";
import { findingsHeight } from "../state/display";
import { pane, selection } from "../state/session";
import { More } from "./common/controls";
import { number } from "./common/format";
import { Icon } from "./common/Icon";
import { LineLink, RuleButton } from "./common/items";
import { Prose } from "./common/Prose";
import { Splitter } from "./common/Splitter";
import { reduceAndShare } from "./share/ShareDialog";

const BATCH = 50;

export function findingCount(): number {
  const counts = summary.value?.counts;
  return counts ? counts.errors + counts.warnings + counts.notes : 0;
}

export function FindingsPane() {
  const [limit, setLimit] = useState(BATCH);
  const { value: page } = useAnswer(() => engine.ask("findings", 0, limit), [limit]);
  const hasAny = Boolean(page?.total);
  return (
    <section class={`pane pane-findings ${hasAny ? "" : "collapsed"}`} aria-label="Findings">
      {hasAny && <Splitter label="Height of the findings" size={findingsHeight} side="bottom" />}
      <div class="pane-header">
        <h2>Findings</h2>
        {page && (hasAny ? <span class="badge">{number(page.total)}</span> : <span class="muted">None</span>)}
      </div>
      {page && hasAny && (
        <ul class="findings">
          {page.rows.map((finding, index) => (
            <li key={index} class={`severity-${finding.severity}`}>
              <Icon name={finding.severity} />
              <FindingText finding={finding} withSubject />
            </li>
          ))}
          {page.total > page.rows.length && (
            <li>
              <More page={page} onClick={() => setLimit(limit * 2)} />
            </li>
          )}
        </ul>
      )}
    </section>
  );
}

/** `withSubject` adds the ways to its subject, which the inspector is showing already. */
export function FindingText({ finding, withSubject }: { finding: Finding; withSubject?: boolean }) {
  const { severity, code, message, advice, span, id, rule } = finding;
  const explain = () => {
    selection.value = id;
    pane.value = "why";
  };
  return (
    <div class="finding">
      <div class="grow">
        <p>
          <b class="finding-code">
            {severity}: {code}
          </b>{" "}
          <Prose text={message} />
          {span && [" · ", <LineLink key="line" span={span} />]}
        </p>
        {advice && withSubject && (
          <p class="muted">
            <Prose text={advice} />
          </p>
        )}
      </div>{" "}
      <div class="actions">
        {rule && <RuleButton rule={rule} />}
        {withSubject && id !== null && (
          <>
            <button type="button" class="button small" onClick={explain}>
              Explain
            </button>
            <button type="button" class="button small" onClick={() => reduceAndShare(id)}>
              Reduce and share
            </button>
          </>
        )}
      </div>
    </div>
  );
}
