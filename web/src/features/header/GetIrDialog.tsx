import { useState } from "preact/hooks";
import { closeDialog } from "../../state/display";
import { Tabs } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { CopyButton } from "../common/CopyButton";

const RECIPES = {
  clang: [
    {
      what: "One file, as text. Add -g to see source lines in chains.",
      command: "clang++ -S -emit-llvm main.cpp -o main.ll",
    },
    {
      what: "A whole program. With -flto each object file is bitcode: drop them all here, then keep main under Roots.",
      command: "clang++ -O1 -flto -c main.cpp util.cpp",
    },
  ],
  rustc: [
    {
      what: "A whole program with its share of std. Without “,link” rustc skips LTO, and you get your own crate only.",
      command: "rustc -O -C lto --emit=llvm-ir,link main.rs",
    },
    {
      what: "A Cargo project. The .ll file appears in target/release/deps.",
      command: "CARGO_PROFILE_RELEASE_LTO=true cargo rustc --release -- --emit=llvm-ir",
    },
  ],
  Zig: [
    { what: "As text, in main.ll.", command: "zig build-obj -O ReleaseSmall -femit-llvm-ir main.zig" },
    { what: "As bitcode, in main.bc.", command: "zig build-obj -O ReleaseSmall -femit-llvm-bc main.zig" },
  ],
};

type Compiler = keyof typeof RECIPES;

export function GetIrDialog() {
  const [compiler, setCompiler] = useState<Compiler>("clang");
  const choices = (Object.keys(RECIPES) as Compiler[]).map((name) => [name, name] as const);
  return (
    <Dialog title="Get IR from…" onClose={closeDialog}>
      <Tabs label="Compiler" value={compiler} choices={choices} onChange={setCompiler} />
      <div class="dialog-body" role="tabpanel" aria-label={compiler}>
        {RECIPES[compiler].map(({ what, command }) => (
          <section key={command}>
            <p>{what}</p>
            <div class="row">
              <code class="command">{command}</code>
              <CopyButton label="Copy" text={() => command} />
            </div>
          </section>
        ))}
        <p class="muted">Then drop the file anywhere on this page. It is read in this tab and sent nowhere.</p>
      </div>
    </Dialog>
  );
}
