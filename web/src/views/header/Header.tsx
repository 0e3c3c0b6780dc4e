import icon from "../../icon.svg";
import { summary } from "../../state/analysis";
import { dialog, switchTheme } from "../../state/display";
import { EXAMPLES } from "../../state/examples";
import { openExample, openFiles } from "../../state/open";
import { describe, replaced, undoReplace } from "../../state/session";
import { IconButton, Menu, MenuItem } from "../common/controls";
import { chooseFiles } from "../common/files";
import { Icon } from "../common/Icon";
import { RootsMenu, RulesMenu, VersionSelect } from "./Settings";

const show = (name: typeof dialog.value) => () => {
  dialog.value = name;
};

export function Header() {
  const previous = replaced.value.at(-1);
  const isLlvm = summary.value?.language !== "value-tree";
  return (
    <header class="header">
      <h1>
        <img src={icon} alt="" width={22} height={22} />
        <span>whyalive</span>
      </h1>
      <div class="header-group header-inputs">
        <Menu label="Examples">
          {EXAMPLES.map((example) => (
            <MenuItem
              key={example.id}
              title={example.title}
              detail={example.origin}
              onClick={() => openExample(example)}
            />
          ))}
        </Menu>
        <Menu label="Open">
          <MenuItem
            title="Open files…"
            detail="IR, bitcode, archives or a value tree. Dropping and pasting work too"
            onClick={() => chooseFiles(openFiles)}
          />
          <MenuItem title="Get IR from…" detail="Commands for clang, rustc and Zig" onClick={show("get-ir")} />
          {previous && (
            <MenuItem title="Go back to the previous input" detail={describe(previous.sources)} onClick={undoReplace} />
          )}
        </Menu>
      </div>
      <button type="button" class="search-button" title="Search symbols and commands" onClick={show("palette")}>
        <Icon name="search" />
        <span>Search symbols and commands</span> <kbd>Ctrl K</kbd>
      </button>
      <div class="header-group header-settings">
        {isLlvm && <RootsMenu />}
        <RulesMenu />
        {isLlvm && <VersionSelect />}
        <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
      </div>
      <button type="button" class="button primary" onClick={show("share")}>
        Share
      </button>
    </header>
  );
}
