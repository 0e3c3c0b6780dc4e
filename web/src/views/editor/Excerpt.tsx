// Inputs that cannot be edited: a window on large text, and an outline of bitcode.
import { useLayoutEffect, useState } from "preact/hooks";
import { type Source, sizeOf } from "../../engine/source";
import type { Language } from "../../engine/wire";
import { engine } from "../../state/analysis";
import { useAnswer } from "../../state/answers";
import { revealed, selection } from "../../state/session";
import { IconButton } from "../common/controls";
import { bytes, number } from "../common/format";
import { FailureText, Glyph } from "../common/items";
import { PagedList } from "../common/PagedList";
import { Code } from "./Code";
import { Editor } from "./Editor";

const LINES = 400;
/** How many lines come before the one that was asked for. */
const LEAD = 100;

export function Excerpt({ input, source, language }: { input: number; source: Source; language: Language }) {
  const [first, setFirst] = useState(1);
  const request = revealed.value;
  useLayoutEffect(() => {
    const line = request?.span.input === input ? request.span.line : first;
    if (line < first || line >= first + LINES - 20) setFirst(Math.max(1, line - LEAD));
  }, [request]);

  const { value: excerpt, failure } = useAnswer(() => engine.ask("excerpt", input, first, LINES), [input, first]);
  if (!excerpt) return failure && <FailureText failure={failure} />;
  const { firstLine, totalLines, text } = excerpt;
  const lastLine = Math.min(totalLines, firstLine + LINES - 1);
  return (
    <>
      <Editor input={input} source={source} text={text} excerpt={{ firstLine, language }} />
      <div class="input-footer">
        <span>
          Read-only: lines {number(firstLine)} to {number(lastLine)} of {number(totalLines)}
        </span>
        <IconButton
          icon="back"
          label="Earlier lines"
          disabled={firstLine === 1}
          onClick={() => setFirst(Math.max(1, firstLine - LINES))}
        />
        <IconButton
          icon="forward"
          label="Later lines"
          disabled={lastLine === totalLines}
          onClick={() => setFirst(lastLine + 1)}
        />
      </div>
    </>
  );
}

export function Outline({ input, source }: { input: number; source: Source }) {
  return (
    <>
      <PagedList
        label={`Outline of ${source.name}`}
        class="outline"
        rowHeight={22}
        fetch={(offset, limit) => engine.ask("outline", input, offset, limit)}
        inputs={[input]}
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
          isChosen: ({ item }) => item?.id === selection.value,
          choose({ item }) {
            if (item) selection.value = item.id;
          },
        }}
      />
      <div class="input-footer">
        <span>An outline of {bytes(sizeOf([source]))} of bitcode</span>
      </div>
    </>
  );
}
