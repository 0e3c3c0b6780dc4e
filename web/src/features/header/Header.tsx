import { isSnapshot, summary } from "../../state/analysis";
import { openDialog, switchTheme } from "../../state/display";
import { EXAMPLES } from "../../state/examples";
import { openExample } from "../../state/open";
import { IconButton } from "../../ui/controls";
import { Icon } from "../../ui/Icon";
import { Menu, MenuItem } from "../../ui/Menu";
import { openCommands } from "../common/commands";
import icon from "./icon.svg";
import { LinkerMenu } from "./LinkerMenu";
import { RootsMenu, RulesMenu, VersionSelect } from "./OptionMenus";
import "./header.css";

export function Header() {
  const hasVersions = summary.value?.capabilities.passes ?? true;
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
          {openCommands().map(({ title, detail, run }) => (
            <MenuItem key={title} title={title} detail={detail} onClick={run} />
          ))}
        </Menu>
      </div>
      <button
        type="button"
        class="search-button"
        title="Search symbols and commands"
        onClick={() => openDialog("palette")}
      >
        <Icon name="search" />
        <span>Search symbols and commands</span> <kbd>Ctrl K</kbd>
      </button>
      <div class="header-group header-settings">
        {isSnapshot.value ? (
          <span class="muted" title="A snapshot keeps the roots and rules that it was saved with">
            Snapshot
          </span>
        ) : (
          <>
            <RootsMenu />
            <RulesMenu />
            <LinkerMenu />
          </>
        )}
        {hasVersions && <VersionSelect />}
        <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
      </div>
      <button type="button" class="button primary" onClick={() => openDialog("share")}>
        Share
      </button>
    </header>
  );
}
