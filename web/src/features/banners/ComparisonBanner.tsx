// What the last change of options did.
import type { Diff, Options, Summary } from "../../engine/wire";
import { comparison, dismissComparison, summary } from "../../state/analysis";
import { setOptions } from "../../state/options";
import { IconButton, SmallButton } from "../../ui/controls";
import { counted, number } from "../../ui/format";
import { Menu } from "../../ui/Menu";
import { ItemButton, StatusLabel } from "../common/items";

const MOST_CHANGES_LISTED = 100;

export function ComparisonBanner() {
  if (!comparison.value || !summary.value) return null;
  const { diff, before, after } = comparison.value;
  return (
    <div class="banner banner-change">
      <output class="grow">
        <b>{describeSwitch(before, after, summary.value)}:</b> {diff.message}
      </output>
      {diff.total > 0 && <Changes diff={diff} />}
      <SmallButton onClick={() => setOptions(before)}>Switch back</SmallButton>
      <IconButton icon="close" label="Stop highlighting the changes" onClick={dismissComparison} />
    </div>
  );
}

function Changes({ diff: { changes, total } }: { diff: Diff }) {
  return (
    <Menu label={counted(total, "change")}>
      <ul class="entries menu-form">
        {changes.slice(0, MOST_CHANGES_LISTED).map((change, index) => (
          <li key={index}>
            <ItemButton item={change} />
            <p class="place">
              {change.old ?? "absent"} → {change.new ? <StatusLabel status={change.new} /> : "absent"}{" "}
              {change.blame?.text}
            </p>
          </li>
        ))}
        {total > MOST_CHANGES_LISTED && <li class="muted">and {number(total - MOST_CHANGES_LISTED)} more</li>}
      </ul>
    </Menu>
  );
}

/** What was switched, in a few words. */
function describeSwitch(before: Options, after: Options, { llvm, linker, stage }: Summary): string {
  const parts = new Set<string>();
  for (const rule of onlyIn(after.without, before.without)) parts.add(`${rule} off`);
  for (const rule of onlyIn(before.with, after.with)) parts.add(`${rule} off`);
  for (const rule of onlyIn(after.with, before.with)) parts.add(`${rule} on`);
  for (const rule of onlyIn(before.without, after.without)) parts.add(`${rule} on`);
  for (const glob of onlyIn(after.keep, before.keep)) parts.add(`${glob} kept`);
  for (const glob of onlyIn(before.keep, after.keep)) parts.add(`${glob} no longer kept`);
  for (const argument of onlyIn(after.linkerArgs, before.linkerArgs)) parts.add(argument);
  for (const argument of onlyIn(before.linkerArgs, after.linkerArgs)) parts.add(`no ${argument}`);
  if (after.linker !== before.linker) parts.add(`the resolution of ${linker}`);
  if (after.llvm !== before.llvm) parts.add(`LLVM ${llvm}`);
  if (after.pass !== before.pass) parts.add(after.pass);
  if (after.stage !== before.stage && stage !== null) parts.add(`stage ${stage}`);
  const addedCuts = after.cuts.length - before.cuts.length;
  if (addedCuts > 0) parts.add(counted(addedCuts, "new cut"));
  if (addedCuts < 0) parts.add(`${counted(-addedCuts, "cut")} undone`);
  return `With ${[...parts].join(", ") || "these options"}`;
}

function onlyIn(these: string[], those: string[]): string[] {
  return these.filter((name) => !those.includes(name));
}
