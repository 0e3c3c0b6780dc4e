// A window on text that cannot be edited, because it is large or is not UTF-8.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Language, Span } from "../../engine/wire";
import type { SourceFile } from "../../state/case";
import { editorRequest, reveal } from "../../state/editor";
import { engine } from "../../state/engine";
import { IconButton } from "../../ui/controls";
import { FailureText } from "../../ui/FailureText";
import { number } from "../../ui/format";
import { useLatest } from "../../ui/useLatest";
import { Editor } from "./Editor";

const LINES = 400;
/** How many lines come before the one that was asked for. */
const LEAD = 100;
/** A line this near the end of the excerpt counts as outside it. */
const TAIL = 20;

interface Props {
  input: number;
  source: SourceFile;
  /** Null if the source has no analysis. */
  language: Language | null;
  /** Where the error is that leaves it without one. */
  error: Span | null;
}

export function Excerpt({ input, source, language, error }: Props) {
  const [first, setFirst] = useState(Math.max(1, (error?.line ?? 1) - LEAD));
  useLayoutEffect(() => {
    if (error) reveal(error);
  }, [error?.line]);

  const request = editorRequest.value;
  useLayoutEffect(() => {
    const line = request?.span?.line ?? first;
    if (line < first || line >= first + LINES - TAIL) setFirst(Math.max(1, line - LEAD));
  }, [request]);

  const { value: excerpt, failure } = useLatest(
    () => (language ? engine.ask("excerpt", input, first, LINES) : engine.excerptOf(source, first, LINES)),
    [input, first, language],
  );
  if (!excerpt) return failure && <FailureText failure={failure} />;
  const { firstLine, totalLines, text } = excerpt;
  const lastLine = Math.min(totalLines, firstLine + LINES - 1);
  return (
    <>
      <Editor input={input} source={source} text={text} excerpt={{ firstLine, language }} />
      <div class="footer">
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
