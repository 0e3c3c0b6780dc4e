// What a link, a file or a web page will hold, for the user to look over before it leaves.
import type { SharedCase } from "../../engine/service";
import { type Side, sizeOf } from "../../engine/source";
import { optionsInWords } from "../../state/options";
import type { Contents } from "../../state/permalink";
import { bytes, elide } from "../../ui/format";

const MOST_FILES = 6;

const WHAT_FILES_HOLD: Record<Contents, string> = {
  inputs: "The files go as they are, with any paths that are written in them.",
  snapshot:
    "A snapshot has names, sizes, references, source lines and the start of each string, but no code, and no folders from outside the project. Cuts can be tried in it; roots and rules are fixed.",
};

export function Held({ shared, contents }: { shared: SharedCase; contents: Contents }) {
  const { baseline, selection } = shared;
  return (
    <section aria-label="What is shared">
      <dl class="held">
        {baseline && <HeldSide title="Old side" side={baseline} />}
        <HeldSide title={baseline ? "New side" : "Files"} side={shared} />
        <dt>And</dt>
        <dd>
          {selection !== null && [
            <span key="name" class="name">
              {elide(selection, 80)}
            </span>,
            " as the selection, and ",
          ]}
          what is set in each view
        </dd>
      </dl>
      <p class="muted">{WHAT_FILES_HOLD[contents]} Nothing is sent to a server.</p>
    </section>
  );
}

function HeldSide({ title, side: { sources, options } }: { title: string; side: Side }) {
  const inForce = optionsInWords(options);
  return (
    <>
      <dt>{title}</dt>
      <dd>
        {sources.slice(0, MOST_FILES).map((source, index) => (
          <p key={index}>
            <span class="name">{source.name}</span> <span class="muted">{bytes(sizeOf(source))}</span>
          </p>
        ))}
        {sources.length > MOST_FILES && <p>and {sources.length - MOST_FILES} more</p>}
        {inForce.length > 0 && <p class="muted">With {inForce.join(", ")}</p>}
      </dd>
    </>
  );
}
