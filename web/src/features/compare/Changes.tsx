// The symbols and types that differ between two sides, the largest change first.
import { type ComponentChildren, Fragment } from "preact";
import { useState } from "preact/hooks";
import type { Change, Diff, Measure, Resized } from "../../engine/wire";
import { More } from "../../ui/controls";
import { amountOf, counted, number } from "../../ui/format";
import { Glyph, ItemButton } from "../common/items";
import { MEASURE_TITLES } from "../common/MeasureSelect";
import { Place } from "../common/references";
import { Amounts, Columns, signed } from "./columns";

const FIRST_ROWS = 10;

const isAdded = (change: Change) => change.new === "alive" && change.old !== "alive";
const isRemoved = (change: Change) => change.old === "alive" && change.new !== "alive";

/** `onMore` asks for a longer `diff`. */
export function Changes({ diff, onMore }: { diff: Diff; onMore(): void }) {
  const { changes, measure, gained, freed } = diff;
  const others = changes.filter((change) => !isAdded(change) && !isRemoved(change));
  const addedAmount = amountOf(gained, measure);
  const removedAmount = amountOf(freed, measure);
  const growth = amountOf(diff.totalSize.new, measure) - amountOf(diff.totalSize.old, measure);
  const added = statusRows(changes.filter(isAdded), measure);
  const removed = statusRows(changes.filter(isRemoved), measure);
  const lists = [
    { title: "Added", total: gained.symbols, sum: addedAmount, rows: added },
    { title: "Removed", total: freed.symbols, sum: -removedAmount, rows: removed },
    {
      title: "Resized",
      total: diff.resizedCount,
      sum: growth - addedAmount + removedAmount,
      rows: diff.resized.map((resized) => <ResizedRow key={resized.id} resized={resized} measure={measure} />),
    },
  ];
  lists.sort((one, other) => Math.abs(other.sum) - Math.abs(one.sum));
  return (
    <>
      {lists.map(({ title, total, sum, rows }) => (
        <List key={title} title={title} total={total} rows={rows} onMore={onMore}>
          <Columns
            title={
              <>
                <b>{title}:</b> {counted(total, "symbol")}, {signed(sum)}
              </>
            }
          />
        </List>
      ))}
      <List
        title="Types and dead symbols"
        total={diff.total - gained.symbols - freed.symbols}
        rows={others.map((change, index) => <OtherRow key={index} change={change} />)}
        onMore={onMore}
      >
        <thead>
          <tr>
            <th scope="col">
              <b>Types and dead symbols</b>
            </th>
            <th scope="col">Old</th>
            <th scope="col">New</th>
          </tr>
        </thead>
      </List>
    </>
  );
}

interface ListProps {
  title: string;
  total: number;
  /** Those that have been fetched. */
  rows: ComponentChildren[];
  onMore(): void;
  /** The head of the table. */
  children: ComponentChildren;
}

function List({ title, total, rows, onMore, children }: ListProps) {
  const [wanted, setWanted] = useState(FIRST_ROWS);
  if (total <= 0) return null;

  function showMore() {
    setWanted(wanted * 4);
    if (rows.length < Math.min(wanted * 4, total)) onMore();
  }

  return (
    <div>
      <table aria-label={title}>
        {children}
        <tbody>{rows.slice(0, wanted)}</tbody>
      </table>
      <More shown={Math.min(wanted, rows.length)} total={total} onClick={showMore} />
    </div>
  );
}

/** The causes, which add up to the list's sum, and then what only follows from them. */
function statusRows(changes: Change[], measure: Measure): ComponentChildren[] {
  const firstFollower = changes.findIndex(({ cause }) => !cause);
  return changes.map((change, index) => (
    <Fragment key={index}>
      {index === firstFollower && (
        <tr class="subheading">
          <td colSpan={4}>Counted in those above</td>
        </tr>
      )}
      <StatusRow change={change} measure={measure} />
    </Fragment>
  ));
}

function StatusRow({ change, measure }: { change: Change; measure: Measure }) {
  const isNew = isAdded(change);
  const own = amountOf(change.own, measure);
  const inAll = amountOf(change.withFollowers, measure);
  const followers = change.withFollowers.symbols - change.own.symbols;
  return (
    <tr>
      <th scope="row">
        <Name change={change} />
        <Blame change={change} isNew={isNew} />
        {followers > 0 && (
          <p class="followers">
            {number(own)} by itself, and {number(inAll - own)} in {counted(followers, "more symbol")}
          </p>
        )}
      </th>
      <Amounts before={isNew ? null : inAll} after={isNew ? inAll : null} />
    </tr>
  );
}

/** The reference that keeps a new symbol, or that kept an old one. */
function Blame({ change: { blame }, isNew }: { change: Change; isNew: boolean }) {
  if (!blame) return null;
  return (
    <div class="blame">
      <p class="place">
        {isNew ? "Kept by" : "Was kept by"} <span class="name">{blame.fromLabel}</span>:
      </p>
      {/* The editor has only the new side, so a line of the old one leads nowhere. */}
      <Place step={isNew ? blame : { ...blame, span: null }} />
    </div>
  );
}

function ResizedRow({ resized, measure }: { resized: Resized; measure: Measure }) {
  const changeIn = (part: Measure) => amountOf(resized.new, part) - amountOf(resized.old, part);
  const other = (["file", "ram", "instructions", "bytes"] as const).find((part) => changeIn(part) !== 0);
  return (
    <tr>
      <th scope="row">
        <ItemButton item={resized} />
        {other && changeIn(measure) === 0 && (
          <p class="followers">
            {MEASURE_TITLES[other]}: {signed(changeIn(other))}
          </p>
        )}
      </th>
      <Amounts before={amountOf(resized.old, measure)} after={amountOf(resized.new, measure)} />
    </tr>
  );
}

function OtherRow({ change }: { change: Change }) {
  return (
    <tr>
      <th scope="row">
        <Name change={change} />
      </th>
      <td>{change.old ?? "absent"}</td>
      <td>{change.new ?? "absent"}</td>
    </tr>
  );
}

/** What only the old side has cannot be selected. */
function Name({ change }: { change: Change }) {
  if (change.new !== null) return <ItemButton item={change} />;
  return (
    <span class="item-link is-gone" title={change.name}>
      <Glyph item={{ kind: change.kind, status: "removed" }} />
      <span class="name">{change.label}</span>
    </span>
  );
}
