// What the Symbols and Types views share: search, filters, sortable columns and a virtual list.

import { batch } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Item, Kind, Measure, Page, SortKey, Status, TableQuery } from "../../engine/wire";
import { analysis, changes, summary } from "../../state/analysis";
import { select, selection, setViewSettings, viewSettings } from "../../state/current";
import { engine } from "../../state/engine";
import { chooseMeasure, measure } from "../../state/measure";
import type { TableSettings } from "../../state/views";
import { Select } from "../../ui/controls";
import { counted, KIND_NAMES, withoutFolders } from "../../ui/format";
import { PagedList } from "../../ui/PagedList";
import { Glyph, OneLineName, StatusLabel } from "../common/items";
import "./tables.css";

export interface Column<T> {
  title: string;
  class: string;
  sort?: SortKey;
  /** What it shows, if it is one of several columns of sizes. Sorting by it chooses that measure. */
  measure?: Measure;
  cell(row: T): ComponentChildren;
}

interface Props<T> {
  noun: "symbol" | "type";
  statuses: Status[];
  kinds: Kind[];
  /** The columns after name and status. */
  columns: Column<T>[];
  rowHeight: number;
  /** Further controls of the toolbar. */
  children?: ComponentChildren;
  fetch(query: TableQuery): Promise<Page<T>>;
}

const LARGEST_FIRST: SortKey[] = ["size", "retained"];

export function ItemTable<T extends Item>({ noun, statuses, kinds, rowHeight, fetch, ...props }: Props<T>) {
  const table = `${noun}s` as const;
  const settings = viewSettings.value[table];
  const change = (changed: Partial<TableSettings>) => setViewSettings(table, changed);
  const [total, setTotal] = useState(0);
  const modules = summary.value?.modules ?? [];

  // A filter that no control shows, since the input has changed under it, does not apply.
  const status = statuses.find((known) => known === settings.status) ?? null;
  const kind = kinds.find((known) => known === settings.kind) ?? null;
  const hasModule = modules.length > 1 && settings.module !== null && settings.module < modules.length;
  const module = hasModule ? settings.module : null;
  const { search, sort, descending } = settings;
  const query = {
    search,
    statuses: status ? [status] : [],
    kinds: kind ? [kind] : [],
    module,
    sort,
    measure: measure.value,
    descending,
  };

  const columns: Column<T>[] = [
    { title: "Name", class: "cell-name", sort: "name", cell: (row) => <Name item={row} /> },
    { title: "Status", class: "cell-status", sort: "status", cell: ({ status }) => <StatusLabel status={status} /> },
    ...props.columns,
  ];
  if (modules.length > 1) {
    columns.splice(2, 0, {
      title: "Module",
      class: "cell-module",
      sort: "module",
      cell: (row) => <ModuleName name={modules[row.module]?.name ?? ""} />,
    });
  }

  async function indexOf(id: string): Promise<number | null> {
    // The crate answers for whichever table has the item.
    const item = await engine.ask("item", id);
    return (item.kind === "type") === (noun === "type") ? engine.ask("rowOf", query, id) : null;
  }

  function isSortedBy(column: Column<T>): boolean {
    return column.sort === sort && (column.measure ?? measure.value) === measure.value;
  }

  function sortBy(column: Column<T>, key: SortKey) {
    batch(() => {
      change({ sort: key, descending: isSortedBy(column) ? !descending : LARGEST_FIRST.includes(key) });
      if (column.measure) chooseMeasure(column.measure);
    });
  }

  function heading(column: Column<T>) {
    const { title, sort: key } = column;
    if (!key) return title;
    const isSorted = isSortedBy(column);
    return (
      <button type="button" aria-pressed={isSorted} title={`Sort by ${title}`} onClick={() => sortBy(column, key)}>
        {title}
        {isSorted && (descending ? " ↓" : " ↑")}
      </button>
    );
  }

  return (
    <div class={`table table-${noun}s`}>
      <div class="toolbar">
        <input
          type="search"
          class="field"
          placeholder={noun === "symbol" ? "Search names, mangled or not" : "Search names"}
          aria-label={`Search ${noun}s`}
          value={search}
          onInput={({ currentTarget }) => change({ search: currentTarget.value })}
        />
        <Select<Status | null>
          label="Status"
          value={status}
          choices={[[null, "Any status"], ...statuses.map((status) => [status, status] as const)]}
          onChange={(status) => change({ status })}
        />
        {kinds.length > 1 && (
          <Select<Kind | null>
            label="Kind"
            value={kind}
            choices={[[null, "Any kind"], ...kinds.map((kind) => [kind, KIND_NAMES[kind]] as const)]}
            onChange={(kind) => change({ kind })}
          />
        )}
        {modules.length > 1 && (
          <Select<number | null>
            label="Module"
            value={module}
            choices={[
              [null, "Any module"],
              ...modules.map(({ name }, index) => [index, withoutFolders(name)] as const),
            ]}
            onChange={(module) => change({ module })}
          />
        )}
        {props.children}
        <output class="muted">{counted(total, noun)}</output>
      </div>
      <div class="table-header">
        {columns.map((column) => (
          <span key={column.title} class={column.class}>
            {heading(column)}
          </span>
        ))}
      </div>
      <PagedList
        label={`List of ${noun}s`}
        rowHeight={rowHeight}
        fetch={(offset, limit) => fetch({ ...query, offset, limit })}
        inputs={[JSON.stringify(query)]}
        revision={analysis.value}
        empty={`No ${noun} matches.`}
        onTotal={setTotal}
        row={(row) =>
          columns.map(({ title, cell, class: look }) => (
            <span key={title} class={look}>
              {cell(row)}
            </span>
          ))
        }
        choice={{
          chosen: selection.value,
          idOf: ({ id }) => id,
          indexOf,
          choose: select,
        }}
      />
    </div>
  );
}

/** There is room for an archive's member, but not for the archive too. */
function ModuleName({ name }: { name: string }) {
  const member = /\(([^()]+)\)$/.exec(name)?.[1];
  return <span title={name}>{withoutFolders(member ?? name)}</span>;
}

function Name({ item }: { item: Item }) {
  const change = changes.value.get(item.id);
  return (
    <>
      <Glyph item={item} />
      <OneLineName item={item} />
      {item.root && <span class="tag">root</span>}
      {change && <span class="tag tag-changed">{change.old ? `was ${change.old}` : "new"}</span>}
    </>
  );
}
