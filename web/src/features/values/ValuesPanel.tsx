// Value trees as trees: each Decl opens to show its value's tags, and where the look-ahead stopped.
import { useState } from "preact/hooks";
import type { Item, ValueNode } from "../../engine/wire";
import { goTo } from "../../state/editor";
import { engine } from "../../state/engine";
import { More } from "../../ui/controls";
import { FailureText } from "../../ui/FailureText";
import { classes } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { ItemButton, RuleButton, StatusLabel } from "../common/items";
import { useAnswer } from "../common/useAnswer";
import "./values.css";

const BATCH = 100;
/** So few Decls start out open. */
const FEW = 8;
/** Deeper values are not indented further. */
const DEEPEST_INDENT = 16;

export function ValuesPanel() {
  const [limit, setLimit] = useState(BATCH);
  const { value: page } = useAnswer(() => engine.ask("symbols", { limit }), [limit]);
  if (!page) return null;
  return (
    <div class="scrolling values">
      <p class="muted">
        Decls in the order of the file. Marking an anonymous one looks ahead into its value, and marks what it sees.
      </p>
      {page.rows.map((decl) => (
        <Decl key={decl.id} decl={decl} startsOpen={page.total <= FEW} />
      ))}
      <More shown={page.rows.length} total={page.total} onClick={() => setLimit(limit * 2)} />
    </div>
  );
}

function Decl({ decl, startsOpen }: { decl: Item; startsOpen: boolean }) {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <div class="decl">
      <div class="row">
        <button
          type="button"
          class="button quiet square"
          aria-expanded={isOpen}
          aria-label={`Value of ${decl.label}`}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon name={isOpen ? "down" : "forward"} />
        </button>
        <ItemButton item={decl} />
        <StatusLabel status={decl.status} />
        {decl.root && <span class="tag">root</span>}
      </div>
      {isOpen && <ValueTree id={decl.id} />}
    </div>
  );
}

export function ValueTree({ id }: { id: string }) {
  const [limit, setLimit] = useState(BATCH);
  const { value: page, failure } = useAnswer(() => engine.ask("value", id, 0, limit), [id, limit]);
  if (!page) return failure && <FailureText failure={failure} />;
  if (page.total === 0) return <p class="muted value-tree">It has no value.</p>;
  return (
    <>
      <ul class="value-tree">
        {page.rows.map((node, index) => (
          <Value key={index} node={node} />
        ))}
      </ul>
      <More shown={page.rows.length} total={page.total} onClick={() => setLimit(limit * 2)} />
    </>
  );
}

function Value({ node: { depth, field, tag, text, target, lookAhead, rule, span } }: { node: ValueNode }) {
  return (
    <li class={classes(lookAhead)} style={{ "--depth": Math.min(depth, DEEPEST_INDENT) }}>
      <span class="muted">{field}</span>
      <button type="button" class="value-tag" title="Show in the input" onClick={() => span && goTo(span)}>
        {tag}
      </button>
      {text !== null && <code>{text}</code>}
      {target && <ItemButton item={target} />}
      {lookAhead === "stopped" && <span class="tag tag-stopped">look-ahead stops here</span>}
      {lookAhead === "unseen" && target && <span class="tag">not seen</span>}
      {lookAhead === "stopped" && rule && <RuleButton rule={rule} />}
    </li>
  );
}
