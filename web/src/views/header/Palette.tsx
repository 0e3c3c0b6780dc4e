// One box that reaches every symbol, type and command from the keyboard.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Item } from "../../engine/wire";
import { engine, rules, summary } from "../../state/analysis";
import { useAnswer } from "../../state/answers";
import { dialog, switchTheme } from "../../state/display";
import { EXAMPLES } from "../../state/examples";
import { openExample, openFiles } from "../../state/open";
import { pane, replaced, selection, switchRule, undoReplace } from "../../state/session";
import { closeDialog, Dialog } from "../common/controls";
import { chooseFiles } from "../common/files";
import { Icon } from "../common/Icon";
import { Glyph, StatusLabel } from "../common/items";
import { availableViews, showView } from "../ResultPane";
import { reduceAndShare } from "../share/ShareDialog";

const MOST_ITEMS = 40;

interface Entry {
  title: string;
  item?: Item;
  run(): void;
}

function commands(): Entry[] {
  const selected = selection.value;
  const show = (name: typeof dialog.value) => () => {
    dialog.value = name;
  };
  return [
    ...availableViews().map(([name, title]) => ({
      title: `Show ${title}`,
      run() {
        showView(name);
        pane.value = "result";
      },
    })),
    { title: "Open files…", run: () => chooseFiles(openFiles) },
    { title: "Get IR from…", run: show("get-ir") },
    { title: "Share or export…", run: show("share") },
    ...(selected === null ? [] : [{ title: "Reduce and share the selection", run: () => reduceAndShare(selected) }]),
    ...(replaced.value.length > 0 ? [{ title: "Go back to the previous input", run: undoReplace }] : []),
    { title: "Switch between light and dark", run: switchTheme },
    ...EXAMPLES.map((example) => ({ title: `Example: ${example.title}`, run: () => openExample(example) })),
    ...rules.value
      .filter(({ language }) => language === summary.value?.language)
      .map((rule) => ({
        title: `Switch ${rule.on ? "off" : "on"} rule ${rule.name}`,
        run: () => switchRule(rule, !rule.on),
      })),
  ];
}

export function Palette() {
  const [text, setText] = useState("");
  const [active, setActive] = useState(0);
  /** Enter was pressed, perhaps before the worker had answered for the whole text. */
  const [confirmed, setConfirmed] = useState(false);
  const list = useRef<HTMLDivElement>(null);
  const { value: found } = useAnswer(
    async () => ({ text, items: text.trim() ? await engine.ask("search", text, MOST_ITEMS) : [] }),
    [text],
  );

  const words = text.toLowerCase().split(/\s+/);
  const entries: Entry[] = [
    ...(found?.items ?? []).map((item) => ({
      title: item.label,
      item,
      run() {
        selection.value = item.id;
      },
    })),
    ...commands().filter(({ title }) => words.every((word) => title.toLowerCase().includes(word))),
  ];
  const index = Math.min(active, entries.length - 1);

  function choose(entry: Entry | undefined) {
    if (!entry) return setConfirmed(false);
    closeDialog();
    entry.run();
  }

  useLayoutEffect(() => {
    if (confirmed && (!summary.value || found?.text === text)) choose(entries[index]);
  }, [confirmed, found]);
  useLayoutEffect(() => {
    list.current?.children[index]?.scrollIntoView({ block: "nearest" });
  }, [index]);

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setActive((index + step + entries.length) % Math.max(1, entries.length));
    else if (event.key === "Enter") setConfirmed(true);
    else return;
    event.preventDefault();
  }

  return (
    <Dialog title="Search" bare>
      <div class="palette-field">
        <Icon name="search" />
        <input
          type="text"
          role="combobox"
          aria-label="Search symbols, types and commands"
          aria-expanded={entries.length > 0}
          aria-controls="palette-list"
          aria-activedescendant={index < 0 ? undefined : `palette-${index}`}
          placeholder="A symbol, a type or a command"
          autocomplete="off"
          spellcheck={false}
          value={text}
          onKeyDown={onKeyDown}
          onInput={({ currentTarget }) => {
            setText(currentTarget.value);
            setActive(0);
          }}
        />
      </div>
      <div class="palette-list" id="palette-list" role="listbox" aria-label="Matches" ref={list} hidden={index < 0}>
        {entries.map((entry, at) => (
          <button
            type="button"
            role="option"
            tabIndex={-1}
            key={at}
            id={`palette-${at}`}
            aria-selected={at === index}
            onClick={() => choose(entry)}
          >
            {entry.item && <Glyph item={entry.item} />}
            <span class={entry.item ? "name" : ""} title={entry.item?.name}>
              {entry.title}
            </span>
            {entry.item && <StatusLabel status={entry.item.status} />}
          </button>
        ))}
      </div>
      {index < 0 && <p class="empty">Nothing matches.</p>}
    </Dialog>
  );
}
