import type { Language } from "../../engine/wire";
import { tokenize } from "./tokens";
import "./syntax.css";

/** One line, coloured as in the editor. */
export function Code({ text, language }: { text: string; language: Language }) {
  const tokens = tokenize(text, language);
  return (
    <code class="code">
      {tokens.map(({ from, to, kind }, index) => [
        text.slice(tokens[index - 1]?.to ?? 0, from),
        <span key={from} class={`token-${kind}`}>
          {text.slice(from, to)}
        </span>,
      ])}
      {text.slice(tokens.at(-1)?.to ?? 0)}
    </code>
  );
}
