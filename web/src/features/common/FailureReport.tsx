import type { ErrorPlace, Failure, TextPlace } from "../../engine/wire";
import { goTo, spanOfError } from "../../state/editor";
import { FailureText } from "../../ui/FailureText";
import { number } from "../../ui/format";

/** Why an input has no analysis: where, what, and the line at fault. */
export function FailureReport({ failure }: { failure: Failure }) {
  const { place } = failure;
  return (
    <>
      {place && <Position place={place} />}
      <FailureText failure={failure} />
      {place?.text?.excerpt && <FaultyLine text={place.text} />}
    </>
  );
}

function Position({ place }: { place: ErrorPlace }) {
  const span = spanOfError(place);
  if (!span) return <b>{place.offset === null ? place.file : `${place.file}, at byte ${number(place.offset)}`}</b>;
  return (
    <button type="button" class="link" onClick={() => goTo(span)}>
      {place.file}:{span.line}:{span.column}
    </button>
  );
}

function FaultyLine({ text: { excerpt, excerptOffset } }: { text: TextPlace }) {
  // The offset counts bytes of UTF-8.
  const before = new TextDecoder().decode(new TextEncoder().encode(excerpt).slice(0, excerptOffset));
  const rest = excerpt.slice(before.length);
  const word = rest.match(/^\S*/)?.[0] ?? "";
  return (
    <pre class="faulty-line">
      {before}
      <mark>{word || " "}</mark>
      {rest.slice(word.length)}
    </pre>
  );
}
