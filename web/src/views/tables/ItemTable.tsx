// What the Symbols and Types views share: search, filters, sortable columns and a virtual list.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Item, Kind, Page, SortKey, Status, TableQuery } from "../../engine/wire";
import { changes, summary } from "../../state/analysis";
import { statusFilter } from "../../state/display";
import { selection } from "../../state/session";
import { Select } from "../common/controls";
import { counted, KIND_NAMES } from "../common/format";
import { Glyph, StatusLabel } from "../common/items";
import { PagedList } from "../common/PagedList";

export interface Column<T> {
  title: string;
  class: string;
  sort?: SortKey;
  cell(row: T): ComponentChildren;
}

interface Props<T> {
  noun: "symbol" | "type";
  statuses: Status[];
  kinds: Kind[];
  /** The columns after name and status. */
  columns: Column<T>[];
  rowHeight: number;
  fetch(query: TableQuery): Promise<Page<T>>;
}

const LARGEST_FIRST: SortKey[] = ["size", "retained"];

export function ItemTable<T extends Item>({ noun, statuses, kinds, rowHeight, fetch, ...props }: Props<T>) {
  const [search, setSearch] = useState("");
  const [kind, setKind] = useState<Kind | null>(null);
  const [wantedModule, setModule] = useState<number | null>(null);
  const [order, setOrder] = useState({ sort: "position" as SortKey, descending: false });
  const [total, setTotal] = useState(0);
  const modules = summary.value?.modules ?? [];
  const module = wantedModule !== null && wantedModule < modules.length ? wantedModule : null;
  const status = statuses.find((status) => status === statusFilter.value) ?? null;
  const query = { search, statuses: status ? [status] : [], kinds: kind ? [kind] : [], module, ...order };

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
      cell: (row) => modules[row.module]?.name,
    });
  }

  const sortBy = (sort: SortKey) =>
    setOrder({ sort, descending: sort === order.sort ? !order.descending : LARGEST_FIRST.includes(sort) });

  return (
    <div class={`table table-${noun}s`}>
      <div class="toolbar">
        <input
          type="search"
          class="field"
          placeholder={noun === "symbol" ? "Search names, mangled or not" : "Search names"}
          aria-label={`Search ${noun}s`}
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
        <Select<Status | null>
          label="Status"
          value={status}
          choices={[[null, "Any status"], ...statuses.map((status) => [status, status] as const)]}
          onChange={(status) => {
            statusFilter.value = status;
          }}
        />
        {kinds.length > 1 && (
          <Select<Kind | null>
            label="Kind"
            value={kind}
            choices={[[null, "Any kind"], ...kinds.map((kind) => [kind, KIND_NAMES[kind]] as const)]}
            onChange={setKind}
          />
        )}
        {modules.length > 1 && (
          <Select<number | null>
            label="Module"
            value={module}
            choices={[[null, "Any module"], ...modules.map(({ name }, index) => [index, name] as const)]}
            onChange={setModule}
          />
        )}
        <output class="muted">{counted(total, noun)}</output>
      </div>
      <div class="table-header">
        {columns.map(({ title, sort, class: look }) => (
          <span key={title} class={look}>
            {sort ? (
              <button
                type="button"
                aria-pressed={sort === order.sort}
                title={`Sort by ${title}`}
                onClick={() => sortBy(sort)}
              >
                {title}
                {sort === order.sort && (order.descending ? " ↓" : " ↑")}
              </button>
            ) : (
              title
            )}
          </span>
        ))}
      </div>
      <PagedList
        label={`List of ${noun}s`}
        rowHeight={rowHeight}
        fetch={(offset, limit) => fetch({ ...query, offset, limit })}
        inputs={[JSON.stringify(query)]}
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
          isChosen: ({ id }) => id === selection.value,
          choose({ id }) {
            selection.value = id;
          },
        }}
      />
    </div>
  );
}

function Name({ item }: { item: Item }) {
  const change = changes.value.get(item.id);
  return (
    <>
      <Glyph item={item} />
      <span class="name" title={item.name}>
        {item.label}
      </span>
      {item.root && <span class="tag">root</span>}
      {change && <span class="tag tag-changed">{change.old ? `was ${change.old}` : "new"}</span>}
    </>
  );
}
