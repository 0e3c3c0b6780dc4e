import { useState } from "preact/hooks";
import type { Finding } from "../../engine/wire";
import { summary } from "../../state/analysis";
import { select } from "../../state/current";
import { findingsHeight, showPane } from "../../state/display";
import { engine } from "../../state/engine";
import { canReduce, reduceAndShare } from "../../state/open";
import { More, SmallButton } from "../../ui/controls";
import { number } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";
import { Splitter } from "../../ui/Splitter";
import { LineButton } from "../common/items";
import { FindingRemedy } from "../common/remedies";
import { useAnswer } from "../common/useAnswer";
import "./findings.css";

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
    <section class={`pane pane-findings ${hasAny ? "" : "collapsed"}`} aria-label="Findings" tabIndex={-1}>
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
              <More shown={page.rows.length} total={page.total} onClick={() => setLimit(limit * 2)} />
            </li>
          )}
        </ul>
      )}
    </section>
  );
}

/** `withSubject` adds the ways to its subject, which the inspector is showing already. */
export function FindingText({ finding, withSubject }: { finding: Finding; withSubject?: boolean }) {
  const { severity, code, message, advice, span, id } = finding;
  const explain = () => {
    select(id);
    showPane("why");
  };
  return (
    <div class="finding">
      <div class="grow">
        <p>
          <b class="finding-code">
            {severity}: {code}
          </b>{" "}
          <Prose text={message} />
          {span && [" · ", <LineButton key="line" span={span} />]}
        </p>
        {advice && withSubject && (
          <p class="muted">
            <Prose text={advice} />
          </p>
        )}
      </div>
      <div class="actions">
        <FindingRemedy finding={finding} />
        {withSubject && id !== null && (
          <>
            <SmallButton onClick={explain}>Explain</SmallButton>
            {canReduce.value && <SmallButton onClick={() => reduceAndShare(id)}>Reduce and share</SmallButton>}
          </>
        )}
      </div>
    </div>
  );
}
