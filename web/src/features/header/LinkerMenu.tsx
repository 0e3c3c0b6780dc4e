// How the inputs are linked: by whose rules, and with which arguments.
import type { Linker } from "../../engine/wire";
import { summary } from "../../state/analysis";
import { options } from "../../state/current";
import { hasMachineCode } from "../../state/measure";
import { setOptions } from "../../state/options";
import { Segments } from "../../ui/controls";
import { Menu } from "../../ui/Menu";
import { ListOption } from "../common/ListOption";

const MOST_ROWS = 12;

export function LinkerMenu() {
  const isLinkOfIr = summary.value?.capabilities.passes && summary.value.modules.length > 1;
  if (!hasMachineCode.value && !isLinkOfIr) return null;
  const { linker, linkerArgs } = options.value;
  return (
    <Menu label="Linker" badge={linkerArgs.length + (linker === null ? 0 : 1)}>
      {!hasMachineCode.value && <Resolution />}
      {summary.value?.linker === "lld" && (
        <ListOption
          option="linkerArgs"
          label="Argument of the linker"
          placeholder="-z nostart-stop-gc"
          verb="Add"
          removeLabel={(argument) => `Remove the argument ${argument}`}
        >
          Arguments as lld takes them. They follow those of a recorded link, and so can override them.
        </ListOption>
      )}
      <RecordedArguments />
    </Menu>
  );
}

function Resolution() {
  const { linker } = options.value;
  return (
    <div class="menu-form">
      <p>Whose rules pick the definitions and the archive members. By default lld's, once a root is named.</p>
      <Segments<Linker | null>
        label="Resolution"
        value={linker}
        choices={[
          [null, linker === null ? `Auto (${summary.value?.linker})` : "Auto"],
          ["lld", "lld"],
          ["llvm-link", "llvm-link"],
        ]}
        onChange={(linker) => setOptions({ linker })}
      />
    </div>
  );
}

function RecordedArguments() {
  const recorded = summary.value?.linkerArgs ?? [];
  if (recorded.length === 0) return null;
  return (
    <div class="menu-form">
      <h3>As the link was recorded</h3>
      <textarea
        class="recorded-arguments"
        readOnly
        rows={Math.min(recorded.length, MOST_ROWS)}
        aria-label="Recorded arguments"
        value={recorded.join("\n")}
      />
    </div>
  );
}
