import { sizeOf } from "../../engine/source";
import { analysis, failure } from "../../state/analysis";
import type { SourceFile } from "../../state/case";
import { activeSource, sources } from "../../state/current";
import { spanOfError } from "../../state/editor";
import { addFiles } from "../../state/open";
import { addEmptyModule, closeSources, showSource } from "../../state/sources";
import { IconButton, Tabs } from "../../ui/controls";
import { bytes } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Menu, MenuItem } from "../../ui/Menu";
import { reopenCommands } from "../common/commands";
import { FailureReport } from "../common/FailureReport";
import { pickFiles } from "../common/pickFiles";
import { Editor } from "./Editor";
import { Excerpt } from "./Excerpt";
import { ObjectOutline } from "./ObjectOutline";
import { Outline } from "./Outline";
import "./editor.css";

export function InputPane() {
  const input = activeSource.value;
  const source = sources.value[input];
  return (
    <section class="pane pane-input" aria-label="Input" tabIndex={-1}>
      <div class="pane-header">
        {source && (
          <Tabs
            label="Files"
            value={input}
            choices={sources.value.map(({ name }, index) => [index, name])}
            onChange={showSource}
          />
        )}
        <Menu label={<Icon name="plus" />} name="Add a module">
          <MenuItem title="Add files…" detail="Linked after the open ones" onClick={() => pickFiles(addFiles)} />
          <MenuItem title="Add an empty module" onClick={addEmptyModule} />
          {reopenCommands().map(({ title, run }, index) => (
            <MenuItem key={index} title={title} onClick={run} />
          ))}
        </Menu>
        <span class="spacer" />
        {source && sources.value.length > 1 && (
          <IconButton icon="close" label={`Close ${source.name}`} onClick={() => closeSources([source])} />
        )}
      </div>
      {source && <Content key={source.id} input={input} source={source} />}
      {/* A wide screen has the error in view above the result. */}
      {failure.value?.place && (
        <div class="input-error narrow-only">
          <FailureReport failure={failure.value} />
        </div>
      )}
    </section>
  );
}

function Content({ input, source }: { input: number; source: SourceFile }) {
  if (typeof source.content === "string") {
    return <Editor input={input} source={source} text={source.content} excerpt={null} />;
  }
  const current = analysis.value;
  if (current?.sources[input] === source) {
    const { modules, language } = current.summary;
    const formats = modules.filter((module) => module.input === input).map(({ format }) => format);
    if (formats.some((format) => format === "text" || format === "value-tree")) {
      return <Excerpt input={input} source={source} language={language} error={null} />;
    }
    const isBitcode = formats.length > 0 && formats.every((format) => format === "bitcode");
    return isBitcode ? <Outline input={input} source={source} /> : <ObjectOutline input={input} source={source} />;
  }
  const error = failure.value?.place && spanOfError(failure.value.place);
  // An error in a script or a member of a recorded link has a line, but not one of this file.
  const isInOwnText = error?.input === input && failure.value?.place?.file === source.name;
  if (error && isInOwnText) return <Excerpt input={input} source={source} language={null} error={error} />;
  return (
    <p class="empty">
      {source.name}, {bytes(sizeOf(source))}. It is shown here once it has been read.
    </p>
  );
}
