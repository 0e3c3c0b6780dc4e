import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { number } from "./format";
import { Icon, type IconName } from "./Icon";

interface IconButtonProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick(): void;
}

/** It uses `aria-disabled`, since a button that becomes `disabled` drops the focus. */
export function IconButton({ icon, label, disabled, onClick }: IconButtonProps) {
  return (
    <button
      type="button"
      class="button quiet square"
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={disabled ? undefined : () => onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}

export function SmallButton({ onClick, children }: { onClick(): void; children: ComponentChildren }) {
  return (
    <button type="button" class="button small" onClick={() => onClick()}>
      {children}
    </button>
  );
}

/** Asks for more of a list that is only partly shown. */
export function More({ shown, total, onClick }: { shown: number; total: number; onClick(): void }) {
  if (shown >= total) return null;
  return <SmallButton onClick={onClick}>Show more of the {number(total)}</SmallButton>;
}

/** An entry of a list with the class `chips`. */
export function Chip({ text, removeLabel, onRemove }: { text: string; removeLabel: string; onRemove(): void }) {
  return (
    <li>
      <span class="name">{text}</span>
      <IconButton icon="close" label={removeLabel} onClick={onRemove} />
    </li>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  choices: readonly (readonly [T, string])[];
  onChange(value: T): void;
}

/** A few exclusive choices, all in view. */
export function Segments<T>({ label, value, choices, onChange }: ChoiceProps<T>) {
  return (
    <fieldset class="segments" aria-label={label}>
      {choices.map(([choice, text]) => (
        <button type="button" key={text} aria-pressed={choice === value} onClick={() => onChange(choice)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export function Select<T>({ label, value, choices, onChange }: ChoiceProps<T>) {
  return (
    <select
      class="select"
      aria-label={label}
      title={label}
      value={choices.findIndex(([choice]) => choice === value)}
      onChange={({ currentTarget }) => {
        const chosen = choices[currentTarget.selectedIndex];
        if (chosen) onChange(chosen[0]);
      }}
    >
      {choices.map(([, text], index) => (
        <option key={index} value={index}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Checkbox(props: { label: string; checked: boolean; onChange(checked: boolean): void }) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** Tabs that arrow keys move through. */
export function Tabs<T>({ label, value, choices, onChange }: ChoiceProps<T>) {
  const list = useRef<HTMLDivElement>(null);
  const selected = choices.findIndex(([choice]) => choice === value);
  const tabAt = (index: number) => list.current?.querySelectorAll("button")[index];

  useLayoutEffect(() => {
    tabAt(selected)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [selected, choices.length]);

  function move({ key }: KeyboardEvent, from: number) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const to = (from + step + choices.length) % choices.length;
    const chosen = choices[to];
    if (!chosen) return;
    onChange(chosen[0]);
    tabAt(to)?.focus();
  }

  return (
    <div class="tabs" role="tablist" aria-label={label} ref={list}>
      {choices.map(([choice, text], index) => (
        <button
          type="button"
          role="tab"
          key={index}
          aria-selected={choice === value}
          tabIndex={choice === value ? 0 : -1}
          onClick={() => onChange(choice)}
          onKeyDown={(event) => move(event, index)}
        >
          {text}
        </button>
      ))}
    </div>
  );
}
