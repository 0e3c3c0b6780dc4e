import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import { Icon } from "./Icon";

const MARGIN = 8;

interface MenuProps {
  label: ComponentChildren;
  /** The accessible name, if `label` is an icon. */
  name?: string;
  badge?: number;
  children: ComponentChildren;
}

/** A button that opens a panel under itself. A `MenuItem` in the panel closes it. */
export function Menu({ label, name, badge, children }: MenuProps) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);

  function placePanel() {
    if (!button.current || !panel.current) return;
    const { left, bottom } = button.current.getBoundingClientRect();
    panel.current.style.setProperty("--left", `${Math.max(MARGIN, left)}px`);
    panel.current.style.setProperty("--top", `${bottom + 4}px`);
  }

  return (
    <>
      <button type="button" class="button quiet" popovertarget={id} ref={button} aria-label={name} onClick={placePanel}>
        {label}
        {badge ? <span class="badge">{badge}</span> : null}
        {!name && <Icon name="down" />}
      </button>
      <div class="menu" id={id} popover="auto" ref={panel}>
        {children}
      </div>
    </>
  );
}

export function MenuItem({ title, detail, onClick }: { title: string; detail?: string; onClick(): void }) {
  return (
    <button
      type="button"
      class="menu-item"
      onClick={({ currentTarget }) => {
        currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        onClick();
      }}
    >
      {title}
      {detail && <small>{detail}</small>}
    </button>
  );
}
