// A list of any length: only the rows in view are asked for, and only they are in the document.
import type { ComponentChildren } from "preact";
import { type Inputs, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Page } from "../../engine/wire";
import { useAnswer } from "../../state/answers";
import { classes } from "./format";
import { FailureText } from "./items";
import { useExtent } from "./useExtent";

/** Rows are asked for in steps of this many, with one step to spare on each side. */
const STEP = 30;
/** Browsers cap the height of an element, so a longer list scrolls faster than its rows move. */
const TALLEST = 8_000_000;

interface Props<T> {
  label: string;
  class?: string;
  rowHeight: number;
  fetch(offset: number, limit: number): Promise<Page<T>>;
  /** What `fetch` depends on. A change scrolls back to the top. */
  inputs: Inputs;
  row(row: T): ComponentChildren;
  empty: string;
  /** With these, rows can be chosen by pointer and by arrow keys. */
  choice?: { isChosen(row: T): boolean; choose(row: T): void };
  onTotal?(total: number): void;
}

export function PagedList<T>({ label, rowHeight, fetch, inputs, choice, onTotal, ...props }: Props<T>) {
  const scroller = useRef<HTMLDivElement>(null);
  const { height } = useExtent(scroller);
  const [scrollTop, setScrollTop] = useState(0);
  const total = useRef(0);

  const fullHeight = total.current * rowHeight;
  const speed = fullHeight > TALLEST ? (fullHeight - height) / (TALLEST - height) : 1;
  const top = scrollTop * speed;
  const offset = Math.max(0, Math.floor(top / rowHeight / STEP) - 1) * STEP;
  const limit = (Math.ceil(height / rowHeight / STEP) + 3) * STEP;
  const { value: page, failure } = useAnswer(() => fetch(offset, limit), [offset, limit, ...inputs]);
  total.current = page?.total ?? 0;

  useLayoutEffect(() => scroller.current?.scrollTo(0, 0), inputs);
  useLayoutEffect(() => onTotal?.(total.current), [total.current]);

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !choice || !page || !scroller.current) return;
    event.preventDefault();
    const chosen = page.rows.findIndex(choice.isChosen);
    const index = chosen < 0 ? Math.ceil(top / rowHeight) : page.offset + chosen + step;
    const row = page.rows[index - page.offset];
    if (!row) return;
    choice.choose(row);
    const inView = Math.min(index * rowHeight, Math.max(top, (index + 1) * rowHeight - height));
    scroller.current.scrollTop = inView / speed;
  }

  const listbox = choice && page?.rows.length;
  const rowId = (index: number) => `${label.replaceAll(" ", "-")}-${index}`;
  const chosen = (choice && page?.rows.findIndex(choice.isChosen)) ?? -1;
  const roles = listbox
    ? ({ role: "listbox", "aria-activedescendant": chosen < 0 ? undefined : rowId(page.offset + chosen) } as const)
    : ({ role: "group" } as const);
  const rowRoles = (row: T, index: number) =>
    choice && {
      id: rowId(index),
      role: "option" as const,
      "aria-selected": choice.isChosen(row),
      "aria-posinset": index + 1,
      "aria-setsize": total.current,
      onClick: () => choice.choose(row),
    };
  const region = {
    ...roles,
    "aria-label": label,
    tabIndex: 0,
    onKeyDown,
    onScroll: () => setScrollTop(scroller.current?.scrollTop ?? 0),
  };

  return (
    <div class={classes("paged-list", props.class)} ref={scroller} {...region}>
      {failure && <FailureText failure={failure} />}
      {page?.total === 0 && <p class="empty">{props.empty}</p>}
      {page && (
        <div class="paged-track" style={{ height: `${Math.min(page.total * rowHeight, TALLEST)}px` }}>
          <div style={{ transform: `translateY(${scrollTop - top + page.offset * rowHeight}px)` }}>
            {page.rows.map((row, index) => (
              <div
                class="paged-row"
                key={page.offset + index}
                style={{ height: `${rowHeight}px` }}
                {...rowRoles(row, page.offset + index)}
              >
                {props.row(row)}
              </div>
            ))}
          </div>
        </div>
      )}
    </div>
  );
}
