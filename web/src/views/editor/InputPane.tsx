import { type Source, sizeOf } from "../../engine/source";
import { analysis } from "../../state/analysis";
import { addEmptyModule, addFiles } from "../../state/open";
import { activeSource, closeSource, generation, sources } from "../../state/session";
import { IconButton, Menu, MenuItem, Tabs } from "../common/controls";
import { chooseFiles } from "../common/files";
import { bytes } from "../common/format";
import { Icon } from "../common/Icon";
import { Editor } from "./Editor";
import { Excerpt, Outline } from "./Excerpt";

export function InputPane() {
  const input = activeSource.value;
  const source = sources.value[input];
  return (
    <section class="pane pane-input" aria-label="Input">
      <div class="pane-header">
        {source && (
          <Tabs
            label="Files"
            value={input}
            choices={sources.value.map(({ name }, index) => [index, name])}
            onChange={(index) => {
              activeSource.value = index;
            }}
          />
        )}
        <Menu label={<Icon name="plus" />} name="Add a module">
          <MenuItem title="Add files…" detail="Linked after the open ones" onClick={() => chooseFiles(addFiles)} />
          <MenuItem title="Add an empty module" onClick={addEmptyModule} />
        </Menu>
        <span class="spacer" />
        {source && sources.value.length > 1 && (
          <IconButton icon="close" label={`Close ${source.name}`} onClick={() => closeSource(input)} />
        )}
      </div>
      {source && <Content input={input} source={source} />}
    </section>
  );
}

function Content({ input, source }: { input: number; source: Source }) {
  if (typeof source.content === "string") {
    return <Editor input={input} source={source} text={source.content} excerpt={null} />;
  }
  const current = analysis.value;
  if (current?.sources[input] !== source) {
    return (
      <p class="empty">
        {source.name}, {bytes(sizeOf([source]))}. It is shown here once it has been read.
      </p>
    );
  }
  const { modules, language } = current.summary;
  const isText = modules.some((module) => module.input === input && module.format !== "bitcode");
  const key = `${generation.value} ${input}`;
  return isText ? <Excerpt key={key} {...{ input, source, language }} /> : <Outline key={key} {...{ input, source }} />;
}
