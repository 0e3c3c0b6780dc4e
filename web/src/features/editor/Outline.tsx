// Bitcode has no text, so the input pane lists its symbols.
import { type Source, sizeOf } from "../../engine/source";
import { analysis } from "../../state/analysis";
import { select, selection } from "../../state/current";
import { engine } from "../../state/engine";
import { bytes } from "../../ui/format";
import { PagedList } from "../../ui/PagedList";
import { Code } from "../common/Code";
import { Glyph } from "../common/items";

export function Outline({ input, source }: { input: number; source: Source }) {
  return (
    <>
      <PagedList
        label={`Outline of ${source.name}`}
        class="outline"
        rowHeight={22}
        fetch={(offset, limit) => engine.ask("outline", input, offset, limit)}
        inputs={[input]}
        revision={analysis.value}
        empty="This file has no symbols."
        row={({ item, text }) => (
          <>
            {item && <Glyph item={item} />}
            <span class={item?.status === "alive" ? "" : "mark-removed"}>
              <Code text={text} language="llvm" />
            </span>
          </>
        )}
        choice={{
          chosen: selection.value,
          idOf: ({ item }) => item?.id ?? null,
          indexOf: (id) => engine.ask("outlineRowOf", input, id),
          choose: select,
        }}
      />
      <div class="footer">
        <span>An outline of {bytes(sizeOf(source))} of bitcode</span>
      </div>
    </>
  );
}
