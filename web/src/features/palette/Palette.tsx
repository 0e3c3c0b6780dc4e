// One box that reaches every symbol, type and command from the keyboard.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Item } from "../../engine/wire";
import { isSettled, rules, summary } from "../../state/analysis";
import { select, selection, showView } from "../../state/current";
import { closeDialog, openDialog, showPane, switchTheme } from "../../state/display";
import { engine } from "../../state/engine";
import { EXAMPLES } from "../../state/examples";
import { canReduce, openExample, reduceAndShare } from "../../state/open";
import { switchRule } from "../../state/options";
import type { View } from "../../state/views";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { availableViews, type Command, openCommands, reopenCommands, VIEW_TITLES } from "../common/commands";
import { Glyph, OneLineName, StatusLabel } from "../common/items";
import { useAnswer } from "../common/useAnswer";
import "./palette.css";

const MOST_ITEMS = 40;

interface Entry extends Command {
  item?: Item;
}

function allCommands(): Command[] {
  const commands: Command[] = [];
  for (const view of availableViews())
    commands.push({ title: `Show ${VIEW_TITLES[view]}`, run: () => showResult(view) });
  commands.push(...openCommands(), ...reopenCommands());
  commands.push({ title: "Share or export…", run: () => openDialog("share") });
  const selected = selection.value;
  if (selected !== null && canReduce.value)
    commands.push({ title: "Reduce and share the selection", run: () => reduceAndShare(selected) });
  commands.push({ title: "Switch between light and dark", run: switchTheme });
  for (const example of EXAMPLES)
    commands.push({ title: `Example: ${example.title}`, run: () => openExample(example) });
  for (const rule of rules.value) {
    commands.push({
      title: `Switch ${rule.on ? "off" : "on"} rule ${rule.name}`,
      run: () => switchRule(rule, !rule.on),
    });
  }
  return commands;
}

function showResult(view: View): void {
  showView(view);
  showPane("result");
}

function commandsMatching(text: string): Command[] {
  const words = text.toLowerCase().split(/\s+/);
  return allCommands().filter(({ title }) => words.every((word) => title.toLowerCase().includes(word)));
}

/** For `core::fmt::*`, or the `core::fmt::` that is typed on the way there. */
function globCommands(text: string): Command[] {
  const glob = text.endsWith("::") ? `${text}*` : text;
  if (!summary.value || !glob.includes("*")) return [];
  function run() {
    select(glob);
    showPane("why");
  }
  return [{ title: `Why is ${glob} alive?`, run }];
}

function entryOf(item: Item): Entry {
  return { title: item.label, item, run: () => select(item.id) };
}

export function Palette() {
  const [text, setText] = useState("");
  const [active, setActive] = useState(0);
  /** Enter was pressed for this text. It waits for a match, since the worker may still be analysing or searching. */
  const [confirmed, setConfirmed] = useState(false);
  const list = useRef<HTMLDivElement>(null);
  const { value: found } = useAnswer(
    async () => ({ text, items: text.trim() ? await engine.ask("search", text, MOST_ITEMS) : [] }),
    [text],
  );

  const items = found?.items ?? [];
  const entries: Entry[] = [...items.map(entryOf), ...globCommands(text.trim()), ...commandsMatching(text)];
  const index = Math.min(active, entries.length - 1);

  function choose(entry: Entry | undefined) {
    if (!entry) return;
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
    <Dialog title="Search" bare onClose={closeDialog}>
      <div class="palette-field">
        <Icon name="search" />
        <input
          type="text"
          role="combobox"
          aria-label="Search symbols, types and commands"
          aria-expanded={entries.length > 0}
          aria-controls="palette-list"
          aria-activedescendant={index < 0 ? undefined : `palette-${index}`}
          placeholder="A symbol, a type, a glob or a command"
          autocomplete="off"
          spellcheck={false}
          value={text}
          onKeyDown={onKeyDown}
          onInput={({ currentTarget }) => {
            setText(currentTarget.value);
            setActive(0);
            setConfirmed(false);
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
            {entry.item ? <OneLineName item={entry.item} /> : <span>{entry.title}</span>}
            {entry.item && <StatusLabel status={entry.item.status} />}
          </button>
        ))}
      </div>
      {index < 0 && <p class="empty">{isSettled.value ? "Nothing matches." : "Waiting for the analysis…"}</p>}
    </Dialog>
  );
}
