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
  "A linker": [
    {
      what: "Machine code, exactly as lld keeps it: app.tar records the link. Compile with -g to see source lines.",
      command: "clang -ffunction-sections -fdata-sections -fuse-ld=lld -Wl,--gc-sections,--reproduce=app.tar main.c",
    },
    {
      what: "The same from Cargo, on x86-64 Linux. For bare metal and wasm, leave out “-Wl,”.",
      command: "cargo rustc --release -- -C link-arg=-Wl,--reproduce=app.tar",
    },
    {
      what: "With GNU ld, keep the relocations in the finished program. A .wasm file opens as it is.",
      command: "gcc -ffunction-sections -fdata-sections -Wl,--gc-sections,--emit-relocs main.c -o app",
    },
  ],
};

type Compiler = keyof typeof RECIPES;

export function GetIrDialog() {
  return <Recipes first="clang" />;
}

export function RecordLinkDialog() {
  return <Recipes first="A linker" />;
}

function Recipes({ first }: { first: Compiler }) {
  const [compiler, setCompiler] = useState(first);
  const choices = (Object.keys(RECIPES) as Compiler[]).map((name) => [name, name] as const);
  return (
    <Dialog title={compiler === "A linker" ? "Get machine code from…" : "Get IR from…"} onClose={closeDialog}>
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
