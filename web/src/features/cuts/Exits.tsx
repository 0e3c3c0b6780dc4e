// The places in the user's own code where an edit frees something, and what no such edit frees.
import type { Cuts, Exit, KeptAnyway, SharedTarget } from "../../engine/wire";
import { addCuts } from "../../state/options";
import { More } from "../../ui/controls";
import { counted, sizeInWords } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";
import { ItemButton } from "../common/items";
import { describeFrames } from "../common/references";

export function Exits({ answer, onMore }: { answer: Cuts; onMore(): void }) {
  const { exits, exitCount, exitMessage, sharedTargets, keptAnyway } = answer;
  return (
    <section aria-label="In your code">
      <h3>In your code</h3>
      <p>
        <Prose text={exitMessage} />.
      </p>
      <ul>
        {exits.map((exit, index) => (
          <ExitRow key={index} exit={exit} />
        ))}
        {sharedTargets.map((shared) => (
          <Shared key={shared.item.id} shared={shared} />
        ))}
        {keptAnyway && <Unavoidable kept={keptAnyway} />}
      </ul>
      <More shown={exits.length} total={exitCount} onClick={onMore} />
    </section>
  );
}

function ExitRow({ exit }: { exit: Exit }) {
  const { location, surroundings, frames, target, otherTargets, frees, cuts } = exit;
  const label = `Try the edit at ${location}`;
  return (
    <li>
      <div>
        <p title={describeFrames(frames)}>
          <b class="own-line name">{location}</b> <span class="muted">{surroundings}</span>
        </p>
        <div class="pair">
          <span class="muted">→</span>
          {[target, ...otherTargets].map((item) => (
            <ItemButton key={item.id} item={item} />
          ))}
        </div>
        <p class="frees">{frees.symbols > 0 ? `Frees ${sizeInWords(frees)}` : "Frees nothing without the others"}</p>
      </div>
      {cuts.length > 0 && (
        <button type="button" class="button small cut" aria-label={label} title={label} onClick={() => addCuts(cuts)}>
          <Icon name="cut" />
          Cut
        </button>
      )}
    </li>
  );
}

function Shared({ shared: { item, exits, locations, frees } }: { shared: SharedTarget }) {
  return (
    <li>
      <div>
        <ItemButton item={item} />
        <p class="place">
          Kept from {counted(exits, "place")}: {locations.join(", ")}
          {exits > locations.length && ", …"}
        </p>
        <p class="frees">All of them together free {sizeInWords(frees)}</p>
      </div>
    </li>
  );
}

function Unavoidable({ kept: { message, items } }: { kept: KeptAnyway }) {
  return (
    <li>
      <div>
        <p>
          <Prose text={message} />.
        </p>
        <div class="pair">
          {items.map((item) => (
            <ItemButton key={item.id} item={item} />
          ))}
        </div>
      </div>
    </li>
  );
}
