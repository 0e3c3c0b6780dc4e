// A list of any length: only the rows in view are asked for, and only they are in the document.
import type { ComponentChildren } from "preact";
import { type Inputs, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Page } from "../engine/wire";
import { FailureText } from "./FailureText";
import { classes } from "./format";
import { useExtent } from "./useExtent";
import { useLatest } from "./useLatest";

/** Rows are asked for in steps of this many, with one step to spare on each side. */
const STEP = 30;
/** Browsers cap the height of an element, so a longer list scrolls faster than its rows move. */
const TALLEST = 8_000_000;

/** Keeps a row in view. */
export interface Following {
  /** The id of what is chosen. The list scrolls to it when it changes. */
  chosen: string | null;
  /** The index of a row in the whole list, if it is there. */
  indexOf(id: string): Promise<number | null>;
}

/** Also lets rows be chosen by pointer and by arrow keys. */
export interface Choice<T> extends Following {
  idOf(row: T): string | null;
  choose(id: string): void;
}

interface Props<T> {
  label: string;
  class?: string;
  rowHeight: number;
  fetch(offset: number, limit: number): Promise<Page<T>>;
  /** What makes this the list that it is. A change scrolls back to the top. */
  inputs: Inputs;
  /** When this changes, the rows are fetched again and the list stays where it is. */
  revision: unknown;
  row(row: T): ComponentChildren;
  empty: string;
  choice?: Choice<T>;
  /** In place of `choice`, where the rows have controls of their own. */
  following?: Following;
  onTotal?(total: number): void;
}

export function PagedList<T>({ label, rowHeight, fetch, inputs, revision, choice, onTotal, ...props }: Props<T>) {
  const scroller = useRef<HTMLDivElement>(null);
  const { height } = useExtent(scroller);
  const [scrollTop, setScrollTop] = useState(0);
  const total = useRef(0);

  const fullHeight = total.current * rowHeight;
  const speed = fullHeight > TALLEST ? (fullHeight - height) / (TALLEST - height) : 1;
  const top = scrollTop * speed;
  const offset = Math.max(0, Math.floor(top / rowHeight / STEP) - 1) * STEP;
  const limit = (Math.ceil(height / rowHeight / STEP) + 3) * STEP;
  const { value: page, failure } = useLatest(() => fetch(offset, limit), [offset, limit, revision, ...inputs]);
  total.current = page?.total ?? 0;

  useLayoutEffect(() => scroller.current?.scrollTo(0, 0), inputs);
  useLayoutEffect(() => onTotal?.(total.current), [total.current]);

  const following = choice ?? props.following;
  const chosen = following?.chosen ?? null;
  const isChosen = (row: T) => chosen !== null && choice?.idOf(row) === chosen;
  const isDrawn = page !== null && height > 0;
  const located = useLatest(async () => {
    if (!following || chosen === null || !isDrawn) return null;
    return { index: await following.indexOf(chosen) };
  }, [chosen, isDrawn]).value;

  const reached = useRef<typeof located>(null);
  useLayoutEffect(() => {
    if (!located || located.index === null || !scroller.current) return;
    // Finding a row may have unfolded it, and then the longer list is still on its way.
    if (located === reached.current || located.index >= total.current) return;
    reached.current = located;
    const rowTop = located.index * rowHeight;
    const isInView = rowTop + rowHeight > top && rowTop < top + height;
    if (!isInView) scroller.current.scrollTop = (rowTop - height / 2) / speed;
  }, [located, total.current]);

  function choose(row: T) {
    const id = choice?.idOf(row) ?? null;
    if (id !== null) choice?.choose(id);
  }

  const chosenInPage = page?.rows.findIndex(isChosen) ?? -1;

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !choice || !page || !scroller.current) return;
    event.preventDefault();
    const index = chosenInPage < 0 ? Math.ceil(top / rowHeight) : page.offset + chosenInPage + step;
    const row = page.rows[index - page.offset];
    if (!row) return;
    choose(row);
    const inView = Math.min(index * rowHeight, Math.max(top, (index + 1) * rowHeight - height));
    scroller.current.scrollTop = inView / speed;
  }

  const rowId = (index: number) => `${label.replaceAll(" ", "-")}-${index}`;

  function listAttributes() {
    const common = {
      "aria-label": label,
      tabIndex: 0,
      onKeyDown,
      onScroll: () => setScrollTop(scroller.current?.scrollTop ?? 0),
    };
    if (!choice || !page?.rows.length) return { ...common, role: "group" as const };
    const active = chosenInPage < 0 ? undefined : rowId(page.offset + chosenInPage);
    return { ...common, role: "listbox" as const, "aria-activedescendant": active };
  }

  function rowAttributes(row: T, index: number) {
    if (!choice) return {};
    return {
      id: rowId(index),
      role: "option" as const,
      "aria-selected": isChosen(row),
      "aria-posinset": index + 1,
      "aria-setsize": total.current,
      onClick: () => choose(row),
    };
  }

  return (
    <div class={classes("paged-list", props.class)} ref={scroller} {...listAttributes()}>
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
                {...rowAttributes(row, page.offset + index)}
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
