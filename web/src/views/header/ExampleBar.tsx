import { EXAMPLES } from "../../state/examples";
import { example, isRuleOn, switchRule } from "../../state/session";
import { IconButton, Segments } from "../common/controls";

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
  const dismiss = () => {
    example.value = null;
  };
  return (
    <section class="example-bar" aria-label="About this example">
      <p>
        <b>{title}.</b> {isFixed ? hint : fix?.hint}
      </p>
      {rule && (
        <Segments<boolean> label="The fix" value={isFixed} choices={STATES} onChange={(on) => switchRule(rule, on)} />
      )}
      <IconButton icon="close" label="Hide this hint" onClick={dismiss} />
    </section>
  );
}
