// The small pieces that name a symbol, a type, a place or a failure, the same way in every view.

import type { Failure, Item, Span, Status } from "../../engine/wire";
import { analysis, rules } from "../../state/analysis";
import { sentence } from "../../state/notice";
import { pane, reveal, selection, switchRule } from "../../state/session";
import { outline } from "../graph/shapes";
import { Prose } from "./Prose";

/** An item's shape in the graph, in small: filled while it stays, hollow when it goes. */
export function Glyph({ item }: { item: Pick<Item, "kind" | "status"> }) {
  return (
    <svg class={`glyph is-${item.status}`} viewBox="-9 -7 18 14" aria-hidden="true">
      <path d={outline(item.kind, 16, 11)} />
    </svg>
  );
}

export function StatusLabel({ status }: { status: Status }) {
  return <span class={`status is-${status}`}>{status}</span>;
}

export function ItemLink({ item }: { item: Item }) {
  const select = () => {
    selection.value = item.id;
  };
  return (
    <button type="button" class={`item-link is-${item.status}`} title={`${item.name}: ${item.status}`} onClick={select}>
      <Glyph item={item} />
      <span class="name">
        {item.label.split(/(?<=::)/).map((part, index) => (
          <span key={index}>{part}</span>
        ))}
      </span>
    </button>
  );
}

export function goTo(span: Span) {
  reveal(span);
  pane.value = "input";
}

export function LineLink({ span }: { span: Span }) {
  const sources = analysis.value?.sources ?? [];
  return (
    <button type="button" class="link" onClick={() => goTo(span)}>
      {sources.length > 1 ? `${sources[span.input]?.name}:${span.line}` : `line ${span.line}`}
    </button>
  );
}

/** Flips the rule that a finding or an explanation blames. */
export function RuleButton({ rule: name }: { rule: string }) {
  const rule = rules.value.find((rule) => rule.name === name);
  if (!rule) return null;
  return (
    <button type="button" class="button small" onClick={() => switchRule(rule, !rule.on)}>
      Switch {rule.on ? "off" : "on"} <code>{name}</code>
    </button>
  );
}

export function FailureText({ failure }: { failure: Failure }) {
  const { message, help, suggestions } = failure;
  return (
    <div class="failure-text">
      <p>
        <Prose text={sentence(message)} />
      </p>
      {help && (
        <p class="muted">
          <Prose text={sentence(help)} />
        </p>
      )}
      {suggestions.length > 0 && <p class="muted">Did you mean {suggestions.join(", ")}?</p>}
    </div>
  );
}
