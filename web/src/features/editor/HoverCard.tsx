import type { Hover } from "../../engine/wire";
import { elide } from "../../ui/format";
import { Prose } from "../../ui/Prose";

export function HoverCard({ hover, messages }: { hover: Hover | null; messages: string[] }) {
  return (
    <div class="hover-card">
      {hover && (
        <>
          <code>{elide(hover.demangled ?? hover.item.label, 300)}</code>
          <p>
            <b class={`hover-${hover.item.status}`}>{hover.item.status}</b> <Prose text={hover.reason} />
          </p>
        </>
      )}
      {messages.map((message) => (
        <p key={message}>
          <Prose text={message} />
        </p>
      ))}
      {hover?.definition && <small>Ctrl-click or F12 goes to the definition</small>}
    </div>
  );
}
