// Machine code has no text, so the input pane shows a tree of its archives, objects, sections and symbols.
import { useMemo, useState } from "preact/hooks";
import { type Source, sizeOf } from "../../engine/source";
import type { ObjectRow } from "../../engine/wire";
import { analysis } from "../../state/analysis";
import { select, selection } from "../../state/current";
import { engine } from "../../state/engine";
import { bytes, classes } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { PagedList } from "../../ui/PagedList";
import { Glyph } from "../common/items";

export function ObjectOutline({ input, source }: { input: number; source: Source }) {
  /** The branches that are not as they start, open or closed. */
  const [toggled, setToggled] = useState<string[]>([]);
  function toggle(branch: string) {
    setToggled(toggled.includes(branch) ? toggled.filter((other) => other !== branch) : [...toggled, branch]);
  }
  async function unfoldTo(id: string): Promise<number | null> {
    const place = await engine.ask("placeInObjects", input, toggled, id);
    if (place) setToggled(place.toggled);
    return place?.index ?? null;
  }
  const revision = useMemo(() => ({}), [analysis.value, toggled]);
  return (
    <>
      <PagedList
        label={`Outline of ${source.name}`}
        class="objects"
        rowHeight={24}
        fetch={(offset, limit) => engine.ask("objects", input, toggled, offset, limit)}
        inputs={[input]}
        revision={revision}
        empty="Nothing in this file takes part in the link."
        row={(row) => <Row row={row} onToggle={toggle} />}
        following={{ chosen: selection.value, indexOf: unfoldTo }}
      />
      <div class="footer">
        <span>An outline of {bytes(sizeOf(source))}. An object counts its sections that stay.</span>
      </div>
    </>
  );
}

function Row({ row, onToggle }: { row: ObjectRow; onToggle(branch: string): void }) {
  const { depth, branch, open, item, text, detail, title, kept, size } = row;
  const look = {
    class: classes("object-row", !kept && "gone"),
    style: { "--depth": `${depth}` },
    title,
  };
  const content = (
    <>
      <span class="name">{text}</span>
      <span class="detail">{detail}</span>
      {size > 0 && <span class="size">{bytes(size)}</span>}
    </>
  );
  if (branch !== null) {
    return (
      <button type="button" {...look} aria-expanded={open} onClick={() => onToggle(branch)}>
        <Icon name={open ? "down" : "forward"} />
        {content}
      </button>
    );
  }
  if (!item) return <span {...look}>{content}</span>;
  return (
    <button type="button" {...look} aria-current={item.id === selection.value} onClick={() => select(item.id)}>
      <Glyph item={item} />
      {content}
    </button>
  );
}
