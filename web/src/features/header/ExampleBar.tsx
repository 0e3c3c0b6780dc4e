import { example, leaveExample } from "../../state/current";
import { EXAMPLES } from "../../state/examples";
import { isRuleOn, switchRule } from "../../state/options";
import { IconButton, Segments } from "../../ui/controls";

const STATES = [
  [false, "Before the fix"],
  [true, "After the fix"],
] as const;

/** Says what to look at in an example, and switches a compiler bug's fix. */
export function ExampleBar() {
  const current = EXAMPLES.find(({ id }) => id === example.value);
  if (!current) return null;
  const { title, hint, fix } = current;
  const rule = fix && { name: fix.rule, default: true };
  const isFixed = !rule || isRuleOn(rule);
  return (
    <section class="example-bar" aria-label="About this example">
      <p>
        <b>{title}.</b> {isFixed ? hint : fix?.hint}
      </p>
      {rule && (
        <Segments<boolean> label="The fix" value={isFixed} choices={STATES} onChange={(on) => switchRule(rule, on)} />
      )}
      <IconButton icon="close" label="Hide this hint" onClick={leaveExample} />
    </section>
  );
}
