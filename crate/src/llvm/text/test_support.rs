//! For tests that read one text in two ways, and expect the same module.

use std::fmt::Write;
use std::path::Path;

use super::Settings;
use crate::base::{Format, Id, Run, Source};
use crate::diagnostic::Result;
use crate::llvm::ir::{Body, Code, Module, ModuleBuilder, Name, Symbol, TypeId};
use crate::rules::RuleChoice;

/// Each function and node after the first has something that joining the parts of a text could get wrong.
pub const SPLITTABLE: &str = r#"%pair = type { i32, ptr }
$shared = comdat any
$unused = comdat any

$spare = comdat any
module asm "call last"
@table = global ptr @last, !note !3
declare void @early(%pair) #0
define void @first(i64 %a) #1 !kind !2 {
  call void @last(), !dbg !1
  store [2 x i8] c"hi", ptr @table
  ret void
}
define void @second(target("tex", i16, 2) %t) section "own" comdat($shared) {
  store [3 x i8] c"bye", ptr getelementptr ({ i8, i8 }, ptr @table, i32 1), !other !{ptr @first, !"text"}
  call void asm "call first", ""() #2
  %v = load i32, ptr @table
  ret void
}
define void @last() #1 {
  call { ptr, i1 } @llvm.type.checked.load(ptr %nowhere, i32 8, metadata !"id")
  call void @never(ptr captures(none) null)
  ret void
}
declare { ptr, i1 } @llvm.type.checked.load(ptr, i32, metadata)
attributes #0 = { nounwind }
attributes #1 = { naked }
!list = !{!3, !1}
!1 = !DILocation(line: 1, scope: !2)
!2 = distinct !DISubprogram(name: "first", unit: !900000)
!3 = !{%pair { i32 1, ptr @second }, !2}
"#;

/// Each is a reason for a part not to count, or a trap for a guess.
pub const INSERTIONS: &[&str] = &[
    "%late = type i32\n",
    "%pair2 = type { i8 }\n",
    "@weak = extern_weak global i8\n",
    "$late = comdat any\n",
    "declare void @first()\n",
    "declare extern_weak void @never()\n",
    "declare void @\"\"()\n",
    "declare void @novel() novel\n",
    "declare void @typed(i8*)\n",
    "declare void @uses(%late, %pair2) comdat($late)\n",
    "attributes #2 = { byval(%pair) }\n",
    "!1 = !{}\n",
    "!7 = !{i1 icmp eq (ptr @never, ptr null), i1 icmp eq (ptr @weak, ptr null)}\n",
    "!8 = !{!\"\ndefine void @quoted() {\n  ret void\n}\n!9 = !{}\n\"}\n",
    "!10 = !{\n!1\n}\n",
    "define\n",
];

/// The path and the text of each `.ll` file among the fixtures.
pub fn fixtures() -> Vec<(String, Vec<u8>)> {
    let mut found = Vec::new();
    let mut paths = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "ll") {
            found.push((path.display().to_string(), std::fs::read(&path).unwrap()));
        }
    }
    found
}

/// All that `read` makes of a text, with its ids and positions, or else `error` and the error.
pub fn dump(text: &[u8], read: impl FnOnce(&Source, Settings) -> Result<ModuleBuilder>) -> String {
    let settings = Settings {
        rules: &RuleChoice::default(),
        merge_repeated: false,
    };
    match read(&Source::new("test.ll", Format::Text, text.to_vec()), settings) {
        Ok(module) => dump_module(&module),
        Err(error) => format!("error {error:?}"),
    }
}

#[track_caller]
pub fn assert_same(one: &str, other: &str, name: &str) {
    let difference = one.lines().zip(other.lines()).find(|(one, other)| one != other);
    assert!(one == other, "{difference:#?} in {name}");
}

/// It leaves out where references and operands are stored, which nothing may depend on.
fn dump_module(module: &Module) -> String {
    let mut lines = format!(
        "{:?} {:?} {:#?}\n",
        module.syntax, module.pointers, module.findings
    );
    for name in (0..module.names.count()).map(Name::new) {
        writeln!(lines, "{}", module.names.get(name).escape_ascii()).unwrap();
    }
    for (id, symbol) in module.symbols.entries() {
        writeln!(
            lines,
            "{:?} {}",
            without_runs(symbol),
            symbol.header.range().len()
        )
        .unwrap();
        for (_, reference) in module.references_of(id) {
            writeln!(lines, "  {reference:?}").unwrap();
        }
    }
    for ty in (0..module.types.count()).map(TypeId::new) {
        writeln!(lines, "{:?} {:?}", module.types[ty], module.types.children(ty)).unwrap();
    }
    for (id, constant) in module.constants.entries() {
        writeln!(lines, "{constant:?} {:?}", module.constants.operands(id)).unwrap();
    }
    for (id, node) in module.metadata.entries() {
        let operands = module.metadata.operands(id);
        writeln!(
            lines,
            "{:?} {} {:?} {operands:?}",
            node.class, node.distinct, node.at
        )
        .unwrap();
    }
    for list in &module.metadata.named {
        let references = module.references.slice(list.references);
        writeln!(lines, "{:?} {:?} {references:?}", list.name, list.at).unwrap();
    }
    writeln!(lines, "{:?} {:?}", module.types.structs, module.comdats).unwrap();
    writeln!(lines, "{:?} {:?}", module.checked_loads_read(), module.assembly()).unwrap();
    writeln!(
        lines,
        "{} {}",
        module.metadata.holds_struct(),
        module.metadata.holds_global()
    )
    .unwrap();
    lines
}

fn without_runs(symbol: &Symbol) -> Symbol {
    let body = match symbol.code() {
        Some(&code) => Body::Read(Code {
            references: Run::default(),
            ..code
        }),
        None => Body::None,
    };
    Symbol {
        header: Run::default(),
        body,
        ..symbol.clone()
    }
}
