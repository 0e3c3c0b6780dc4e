// The small pieces that name a symbol, a type, a place or a rule, the same way in every view.
import type { Item, Span, Status } from "../../engine/wire";
import { analysis, rules } from "../../state/analysis";
import { select } from "../../state/current";
import { goTo } from "../../state/editor";
import { switchRule } from "../../state/options";
import { SmallButton } from "../../ui/controls";
import { outline } from "./outline";
import "./common.css";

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

/** A name on one line. A qualified name that is too long loses its start, since its last part tells most. */
export function OneLineName({ item }: { item: Item }) {
  return (
    <span class="name one-line" dir={item.label.includes("::") ? "rtl" : "ltr"} title={item.name}>
      <bdi dir="ltr">{item.label}</bdi>
    </span>
  );
}

/** Selects the item. */
export function ItemButton({ item }: { item: Item }) {
  return (
    <button
      type="button"
      class={`item-link is-${item.status}`}
      title={`${item.name}: ${item.status}`}
      onClick={() => select(item.id)}
    >
      <Glyph item={item} />
      <span class="name">
        {item.label.split(/(?<=::)/).map((part, index) => (
          <span key={index}>{part}</span>
        ))}
      </span>
    </button>
  );
}

/** Takes the cursor to a place in the input. */
export function LineButton({ span }: { span: Span }) {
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
    <SmallButton onClick={() => switchRule(rule, !rule.on)}>
      Switch {rule.on ? "off" : "on"} <code>{name}</code>
    </SmallButton>
  );
}
