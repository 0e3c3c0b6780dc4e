import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Page } from "../../engine/wire";
import { dialog } from "../../state/display";
import { copy } from "./files";
import { classes, number } from "./format";
import { Icon, type IconName } from "./Icon";

export function IconButton(props: { icon: IconName; label: string; disabled?: boolean; onClick(): void }) {
  const { icon, label, ...rest } = props;
  return (
    <button type="button" class="button quiet square" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

export function CopyButton(props: { label: string; text(): string | Promise<string>; primary?: boolean }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(false), 2000) : undefined;
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <button
      type="button"
      class={classes("button", props.primary && "primary")}
      onClick={async () => setCopied(await copy(props.text()))}
    >
      <Icon name={copied ? "check" : "copy"} />
      {props.label}
      <span class="visually-hidden" aria-live="polite">
        {copied && " (copied)"}
      </span>
    </button>
  );
}

/** Asks for more of a list that is only partly shown. */
export function More({ page, onClick }: { page: Page<unknown>; onClick(): void }) {
  if (page.rows.length >= page.total) return null;
  return (
    <button type="button" class="button small" onClick={onClick}>
      Show more of the {number(page.total)}
    </button>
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
  const move = (event: KeyboardEvent, from: number) => {
    const to = (from + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0) + choices.length) % choices.length;
    const chosen = choices[to];
    if (to === from || !chosen) return;
    onChange(chosen[0]);
    ((event.target as Element).parentElement?.children[to] as HTMLElement | undefined)?.focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label}>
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

const MENU_MARGIN = 8;

/** A button that opens a panel under itself. A `MenuItem` in the panel closes it. */
export function Menu(props: { label: ComponentChildren; name?: string; badge?: number; children: ComponentChildren }) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const place = () => {
    if (!button.current || !panel.current) return;
    const { left, bottom } = button.current.getBoundingClientRect();
    panel.current.style.setProperty("--left", `${Math.max(MENU_MARGIN, left)}px`);
    panel.current.style.setProperty("--top", `${bottom + 4}px`);
  };
  return (
    <>
      <button
        type="button"
        class="button quiet"
        popovertarget={id}
        ref={button}
        aria-label={props.name}
        onClick={place}
      >
        {props.label}
        {props.badge ? <span class="badge">{props.badge}</span> : null}
        {!props.name && <Icon name="down" />}
      </button>
      <div class="menu" id={id} popover="auto" ref={panel}>
        {props.children}
      </div>
    </>
  );
}

export function MenuItem(props: { title: string; detail?: string; onClick(): void }) {
  return (
    <button
      type="button"
      class="menu-item"
      onClick={({ currentTarget }) => {
        currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        props.onClick();
      }}
    >
      {props.title}
      {props.detail && <small>{props.detail}</small>}
    </button>
  );
}

export function closeDialog() {
  dialog.value = null;
}

export function Dialog(props: { title: string; bare?: boolean; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog
      class="dialog"
      ref={element}
      aria-label={props.title}
      onClose={closeDialog}
      onPointerDown={({ target }) => target === element.current && closeDialog()}
    >
      {!props.bare && (
        <header>
          <h2>{props.title}</h2>
          <IconButton icon="close" label="Close" onClick={closeDialog} />
        </header>
      )}
      {props.children}
    </dialog>
  );
}
