import { useEffect, useState } from "preact/hooks";
import type { CollectionStep, Page } from "../../engine/wire";
import { reveal } from "../../state/editor";
import { IconButton } from "../../ui/controls";
import { number } from "../../ui/format";
import { Prose } from "../../ui/Prose";

const MILLISECONDS_PER_STEP = 1100;

interface Props {
  index: number;
  /** The step on show, and how many there are. */
  steps: Page<CollectionStep>;
  /** Null ends the stepping. */
  onChange(index: number | null): void;
}

/** Walks through the collection, forwards and back. */
export function Stepper({ index, steps, onChange }: Props) {
  const [playing, setPlaying] = useState(false);
  const last = Math.max(0, steps.total - 1);
  const step = steps.rows[0];

  // An edit or a rule can shorten the collection under the slider.
  useEffect(() => {
    if (index > last) onChange(last);
    if (index >= last) setPlaying(false);
  }, [index, last]);

  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => onChange(index + 1), MILLISECONDS_PER_STEP);
    return () => clearTimeout(timer);
  }, [playing, index]);

  useEffect(() => {
    if (step?.span) reveal(step.span);
  }, [steps.offset]);

  function play() {
    if (index >= last) onChange(0);
    setPlaying(!playing);
  }

  return (
    <section class="stepper" aria-label="Steps of the collection">
      <div class="stepper-controls">
        <IconButton icon="back" label="Previous step" disabled={index <= 0} onClick={() => onChange(index - 1)} />
        <IconButton icon={playing ? "pause" : "play"} label={playing ? "Pause" : "Play"} onClick={play} />
        <IconButton icon="forward" label="Next step" disabled={index >= last} onClick={() => onChange(index + 1)} />
        <input
          type="range"
          aria-label="Step"
          max={last}
          value={index}
          onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
        />
        <span class="muted">
          {number(Math.min(steps.offset + 1, steps.total))} of {number(steps.total)}
        </span>
        <IconButton icon="close" label="Stop stepping" onClick={() => onChange(null)} />
      </div>
      <p aria-live="polite">
        {step && <span class={`action action-${step.action}`}>{step.action.replace("-", " ")}</span>}{" "}
        <Prose text={step?.text ?? ""} />
      </p>
    </section>
  );
}
