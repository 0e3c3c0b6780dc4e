// The options of the analysis: roots, rules and the LLVM version.

import { useState } from "preact/hooks";
import type { Pass, Rule } from "../../engine/wire";
import { rules, summary } from "../../state/analysis";
import { options } from "../../state/current";
import { limits } from "../../state/limits";
import { hasMachineCode } from "../../state/measure";
import { isRuleOn, setOptions, switchRule } from "../../state/options";
import { Segments, Select } from "../../ui/controls";
import { Menu } from "../../ui/Menu";
import { Prose } from "../../ui/Prose";
import { ListOption } from "../common/ListOption";

const PASSES = [
  ["globaldce", "GlobalDCE"],
  ["globalopt", "GlobalOpt"],
] as const;

export function RootsMenu() {
  return (
    <Menu label="Roots" badge={options.value.keep.length}>
      <ListOption
        option="keep"
        label="Name or glob to keep"
        placeholder="main, or a glob: api_*"
        verb="Keep"
        removeLabel={(glob) => `Stop keeping ${glob}`}
      >
        {whatRootsMean()}
      </ListOption>
    </Menu>
  );
}

function whatRootsMean(): string {
  if (hasMachineCode.value) {
    return "These stay, besides what the linker's options and scripts keep. Loose objects without any root keep all that they export.";
  }
  if (options.value.keep.length > 0) return "Whole-program view: everything but these is internalized first.";
  return "Whatever other modules can see is a root. For a whole program, name what must stay, and the rest is internalized.";
}

export function RulesMenu() {
  const [filter, setFilter] = useState("");
  const isListed = (rule: Rule) => `${rule.name} ${rule.description}`.toLowerCase().includes(filter.toLowerCase());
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
