// The right-hand pane: why the selection has its status.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Why } from "../../engine/wire";
import { summary } from "../../state/analysis";
import { select, selection } from "../../state/current";
import { explanation } from "../../state/explanation";
import { reduceAndShare } from "../../state/open";
import { IconButton, SmallButton } from "../../ui/controls";
import { FailureText } from "../../ui/FailureText";
import { counted, elide, KIND_NAMES, number, sizeInWords } from "../../ui/format";
import { Prose } from "../../ui/Prose";
import { ItemButton, LineButton, RuleButton, StatusLabel } from "../common/items";
import { CutButton, Place } from "../common/references";
import { FindingText } from "../findings/FindingsPane";
import { ValueTree } from "../values/ValuesPanel";
import { Chains } from "./Chains";
import { Overview } from "./Overview";
import { Section } from "./Section";
import "./inspector.css";

export function Inspector() {
  const { why, failure } = explanation.value ?? {};
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => body.current?.scrollTo(0, 0), [why?.id]);
  return (
    <aside class="pane pane-why" aria-label="Why" tabIndex={-1}>
      <div class="pane-header">
        <h2>{selection.value === null ? "Overview" : "Why"}</h2>
        <span class="spacer" />
        {why && <SmallButton onClick={() => reduceAndShare(why.id)}> Reduce and share</SmallButton>}
        {selection.value !== null && (
          <IconButton icon="close" label="Clear the selection" onClick={() => select(null)} />
        )}
      </div>
      <div class="inspector" ref={body}>
        {selection.value === null && <Overview />}
        {failure && <FailureText failure={failure} />}
        {why && <Explanation why={why} />}
      </div>
    </aside>
  );
}

function Explanation({ why }: { why: Why }) {
  const isKept = why.status === "alive" || why.status === "retained";
  return (
    <>
      <header class="subject">
        <h3 class="name">{elide(why.label, 200)}</h3>
        <p class="muted">
          <StatusLabel status={why.status} /> {why.linkage} {KIND_NAMES[why.kind]}
          {why.declaration && (why.kind === "type" ? ", opaque" : ", only declared")}
          {why.span && [" · ", <LineButton key="line" span={why.span} />]}
        </p>
        <p class="reason">
          <Prose text={why.reason} />
        </p>
        {why.mergedInto && <ItemButton item={why.mergedInto} />}
      </header>
      {why.findings.map((finding, index) => (
        <div key={index} class={`finding-card severity-${finding.severity}`}>
          <FindingText finding={finding} />
        </div>
      ))}
      {why.paths.some((path) => path.length > 0) && (
        <Section title={isKept ? `Why it is ${why.status}` : "Who still needs it"}>
          <Chains key={why.id} why={why} />
        </Section>
      )}
      {why.retained && (
        <Section title="It alone keeps alive">
          <p>{sizeInWords(why.retained)}, counting itself.</p>
        </Section>
      )}
      {why.kind === "decl" && (
        <Section title="Value">
          <ValueTree key={why.id} id={why.id} />
        </Section>
      )}
      {why.cycle.length > 0 && (
        <Section title="In a dead cycle">
          <ul class="entries">
            {why.cycle.map((item) => (
              <li key={item.id}>
                <ItemButton item={item} />
              </li>
            ))}
          </ul>
        </Section>
      )}
      {why.linking.length > 0 && (
        <Section title="Linking">
          {why.linking.map((text) => (
            <p key={text}>{text}</p>
          ))}
        </Section>
      )}
      <Referrers why={why} />
      <Details why={why} />
    </>
  );
}

function Referrers({ why: { referrers, referrerCount, mentions, findings } }: { why: Why }) {
  return (
    <>
      {referrers.length > 0 && (
        <Section title={counted(referrerCount, "referrer")}>
          <ul class="entries">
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
                {rule && findings.every((finding) => finding.rule !== rule) && <RuleButton rule={rule} />}
              </li>
            ))}
          </ul>
          {referrerCount > referrers.length && <p class="muted">and {number(referrerCount - referrers.length)} more</p>}
        </Section>
      )}
      {mentions.length > 0 && (
        <Section title="Metadata that mentions it">
          <ul class="entries">
            {mentions.map((step, index) => (
              <li key={index}>
                <span class="name">{step.fromLabel}</span>
                <Place step={step} />
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function Details({ why }: { why: Why }) {
  const modules = summary.value?.modules ?? [];
  const rows: { term: string; text: string }[] = [];
  function add(term: string, text: string | null | undefined) {
    if (text) rows.push({ term, text });
  }
  if (why.name !== why.label) add("Name", why.name);
  if (why.demangled !== why.label) add("Demangled", why.demangled);
  add("Definition", why.shape);
  add("Comdat", why.comdat);
  if (modules.length > 1) add("Module", modules[why.module]?.name);
  if (why.source) add("Source", `${why.source.file}:${why.source.line}`);
  if (why.own) add("Own size", sizeInWords({ ...why.own, functions: 0, symbols: 0 }));
  if (rows.length === 0) return null;
  return (
    <Section title="Details">
      <dl>
        {rows.map(({ term, text }) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{elide(text, 2000)}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
