// The columns that every table of a comparison has: old, new, and the change.
import type { ComponentChildren } from "preact";
import { classes, number } from "../../ui/format";

export function Columns({ title }: { title: ComponentChildren }) {
  return (
    <thead>
      <tr>
        <th scope="col">{title}</th>
        <th scope="col">Old</th>
        <th scope="col">New</th>
        <th scope="col">Change</th>
      </tr>
    </thead>
  );
}

/** An amount is null on a side where the symbol is not alive. */
export function Amounts({ before, after }: { before: number | null; after: number | null }) {
  const change = (after ?? 0) - (before ?? 0);
  return (
    <>
      <td>{before === null ? "–" : number(before)}</td>
      <td>{after === null ? "–" : number(after)}</td>
      <td class={classes(change > 0 && "grows", change < 0 && "shrinks")}>{signed(change)}</td>
    </>
  );
}

export function signed(change: number): string {
  if (change === 0) return "0";
  return `${change > 0 ? "+" : "−"}${number(Math.abs(change))}`;
}
