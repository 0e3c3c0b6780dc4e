import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./controls";

interface Props {
  title: string;
  /** Leaves out the title bar. */
  bare?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, bare, onClose, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    return () => queueMicrotask(() => returnFocus(opener));
  }, []);

  function closeOnBackdrop({ target }: PointerEvent) {
    if (target === element.current) onClose();
  }

  return (
    <dialog
      class="dialog"
      ref={element}
      tabIndex={-1}
      aria-label={title}
      onClose={onClose}
      onPointerDown={closeOnBackdrop}
    >
      {!bare && (
        <header>
          <h2>{title}</h2>
          <IconButton icon="close" label="Close" onClick={onClose} />
        </header>
      )}
      {children}
    </dialog>
  );
}

/** The command that closed the dialog may have put the focus somewhere, and then it stays there. */
function returnFocus(opener: Element | null): void {
  if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
}
