// What the Compare view shows until there is an old side.
import { compareOpenFiles, compareWithPresent, compareWithSide } from "../../state/baseline";
import { describeSources } from "../../state/case";
import { baseline, sources } from "../../state/current";
import { previousCase } from "../../state/history";
import { compareWithFiles } from "../../state/open";
import { MenuItem } from "../../ui/Menu";
import { pickFiles } from "../common/pickFiles";

export function ChooseBaseline() {
  const missing = baseline.value?.missingSources ?? [];
  const previous = previousCase.value;
  const [first, second, third] = sources.value;
  return (
    <section class="scrolling choose-baseline" aria-label="Choose the old side">
      <h3>What is the old side?</h3>
      <p class="muted">The new side is the open input, {describeSources(sources.value)}.</p>
      {missing.length > 0 && <p class="note">This browser did not keep {missing.join(", ")} across a reload.</p>}
      <MenuItem
        title="Choose files…"
        detail="An older build, or a snapshot or saved page of it. Dropping works too"
        onClick={() => pickFiles(compareWithFiles)}
      />
      {previous && (
        <MenuItem
          title="The previous input"
          detail={describeSources(previous.sources)}
          onClick={() => compareWithSide(previous)}
        />
      )}
      <MenuItem
        title="The input as it is now"
        detail="Then edit it, cut references or change options, and see all that it comes to"
        onClick={compareWithPresent}
      />
      {first && second && !third && (
        <MenuItem
          title="The first of the two open files"
          detail={`${first.name} against ${second.name}, in place of linking them`}
          onClick={compareOpenFiles}
        />
      )}
    </section>
  );
}
