import { sentence } from "../engine/failure";
import type { Failure } from "../engine/wire";
import { Prose } from "./Prose";

export function FailureText({ failure }: { failure: Failure }) {
  const { message, help, suggestions } = failure;
  return (
    <div class="failure-text">
      <p>
        <Prose text={sentence(message)} />
      </p>
      {help && (
        <p class="muted">
          <Prose text={sentence(help)} />
        </p>
      )}
      {suggestions.length > 0 && <p class="muted">Did you mean {suggestions.join(", ")}?</p>}
    </div>
  );
}
