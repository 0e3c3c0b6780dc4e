// The options of the analysis: roots, rules and the LLVM version.

import { useState } from "preact/hooks";
import type { Pass, Rule } from "../../engine/wire";
import { rules, summary } from "../../state/analysis";
import { options } from "../../state/current";
import { limits } from "../../state/limits";
import { isRuleOn, setOptions, switchRule } from "../../state/options";
import { Chip, Segments, Select } from "../../ui/controls";
import { Menu } from "../../ui/Menu";
import { Prose } from "../../ui/Prose";

const PASSES = [
  ["globaldce", "GlobalDCE"],
  ["globalopt", "GlobalOpt"],
] as const;

export function RootsMenu() {
  const { keep } = options.value;
  function add(event: SubmitEvent & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    const glob = String(new FormData(event.currentTarget).get("glob")).trim();
    if (glob && !keep.includes(glob)) setOptions({ keep: [...keep, glob] });
    event.currentTarget.reset();
  }
  return (
    <Menu label="Roots" badge={keep.length}>
      <form class="menu-form" onSubmit={add}>
        <p>
          {keep.length === 0
            ? "Whatever other modules can see is a root. For a whole program, name what must stay, and the rest is internalized."
            : "Whole-program view: everything but these is internalized first."}
        </p>
        {keep.length > 0 && (
          <ul class="chips">
            {keep.map((glob) => (
              <Chip
                key={glob}
                text={glob}
                removeLabel={`Stop keeping ${glob}`}
                onRemove={() => setOptions({ keep: keep.filter((other) => other !== glob) })}
              />
            ))}
          </ul>
        )}
        <div class="row">
          <input
            class="field"
            name="glob"
            aria-label="Name or glob to keep"
            placeholder="main, or a glob: api_*"
            autocomplete="off"
          />
          <button type="submit" class="button">
            Keep
          </button>
        </div>
      </form>
    </Menu>
  );
}

export function RulesMenu() {
  const language = summary.value?.language ?? "llvm";
  const [filter, setFilter] = useState("");
  const isListed = (rule: Rule) =>
    rule.language === language && `${rule.name} ${rule.description}`.toLowerCase().includes(filter.toLowerCase());
  const switched = options.value.with.length + options.value.without.length;
  return (
    <Menu label="Rules" badge={switched}>
      <div class="menu-form rules">
        <div class="row">
          {summary.value?.capabilities.passes && (
            <Segments<Pass>
              label="Pass"
              value={options.value.pass}
              choices={PASSES}
              onChange={(pass) => setOptions({ pass })}
            />
          )}
          <span class="spacer" />
          <button
            type="button"
            class="button small"
            aria-disabled={switched === 0}
            onClick={() => setOptions({ with: [], without: [] })}
          >
            Reset the rules
          </button>
        </div>
        <input
          type="search"
          class="field"
          aria-label="Find a rule"
          placeholder="Find a rule"
          value={filter}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
        {rules.value.map((rule) => isListed(rule) && <RuleSwitch key={rule.name} rule={rule} />)}
      </div>
    </Menu>
  );
}

function RuleSwitch({ rule }: { rule: Rule }) {
  const { name, description, versions, language } = rule;
  const on = isRuleOn(rule);
  return (
    <label class="rule">
      <input type="checkbox" class="switch" checked={on} onChange={() => switchRule(rule, !on)} />
      <span>
        <code>{name}</code>
        {language === "llvm" && versions.length < llvmVersions().length && (
          <span class="tag">{describeVersions(versions)}</span>
        )}
        {on !== rule.default && <span class="tag tag-changed">switched {on ? "on" : "off"}</span>}
        <small>
          <Prose text={description} />
        </small>
      </span>
    </label>
  );
}

function llvmVersions(): number[] {
  return limits.value?.llvmVersions ?? [];
}

function describeVersions(versions: number[]): string {
  if (versions.length === 0) return "in no LLVM";
  return versions.length === 1 ? `LLVM ${versions[0]}` : `LLVM ${versions[0]} to ${versions.at(-1)}`;
}

export function VersionSelect() {
  const inferred = summary.value?.llvmInferred ? `LLVM ${summary.value.llvm} (auto)` : "LLVM (auto)";
  return (
    <Select<number | null>
      label="LLVM version"
      value={options.value.llvm}
      choices={[
        [null, inferred],
        ...llvmVersions()
          .toReversed()
          .map((version) => [version, `LLVM ${version}`] as const),
      ]}
      onChange={(llvm) => setOptions({ llvm })}
    />
  );
}
