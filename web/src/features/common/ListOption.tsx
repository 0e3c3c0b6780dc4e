// Edits an option that is a list of words, such as the roots.
import type { ComponentChildren } from "preact";
import { options } from "../../state/current";
import { setOptions } from "../../state/options";
import { Chip } from "../../ui/controls";

interface Props {
  option: "keep" | "own" | "linkerArgs";
  /** The name of the field. */
  label: string;
  placeholder: string;
  /** The word on the button. */
  verb: string;
  removeLabel(entry: string): string;
  /** What the option means. */
  children: ComponentChildren;
}

export function ListOption({ option, label, placeholder, verb, removeLabel, children }: Props) {
  const entries = options.value[option];
  function add(event: SubmitEvent & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    const entry = String(new FormData(event.currentTarget).get("entry")).trim();
    if (entry && !entries.includes(entry)) setOptions({ [option]: [...entries, entry] });
    event.currentTarget.reset();
  }
  return (
    <form class="menu-form" onSubmit={add}>
      <p>{children}</p>
      {entries.length > 0 && (
        <ul class="chips">
          {entries.map((entry) => (
            <Chip
              key={entry}
              text={entry}
              removeLabel={removeLabel(entry)}
              onRemove={() => setOptions({ [option]: entries.filter((other) => other !== entry) })}
            />
          ))}
        </ul>
      )}
      <div class="row">
        <input class="field" name="entry" aria-label={label} placeholder={placeholder} autocomplete="off" />
        <button type="submit" class="button">
          {verb}
        </button>
      </div>
    </form>
  );
}
