//! Finished programs, with relocations and without.

use whyalive::{GroupBy, TopQuery, Workspace};

use super::objects::{custom_section, list, module, number, section, sized};
use super::{Case, wasm_ld};
use crate::support::{open, refusal};

/// The import 0 is called by 1, which is exported and calls through the table. That holds 2. Then come the start
/// function, a function that a global holds, and one that nothing uses.
fn program(names: &[&str]) -> Vec<u8> {
    let body = |code: &[u8]| sized([&[0], code, &[0x0b]].concat());
    let vector_constant = [&[0xfd, 0x0c][..], &[0x10; 16], &[0x1a]].concat();
    let exported = [&vector_constant[..], &[0x10, 0, 0x41, 0, 0x11, 0, 0]].concat();
    let named = names
        .iter()
        .enumerate()
        .map(|(index, name)| [number(index), sized(name)].concat());
    let mut sections = vec![
        section(1, list([vec![0x60, 0, 0]])),
        section(2, list([[sized("host"), sized("log"), vec![0, 0]].concat()])),
        section(3, list(vec![vec![0]; 5])),
        section(4, list([vec![0x70, 0, 1]])),
        section(5, list([vec![0, 1]])),
        section(6, list([vec![0x70, 0, 0xd2, 4, 0x0b]])),
        section(7, list([[sized("run"), vec![0, 1]].concat()])),
        section(8, [3]),
        section(9, list([vec![0, 0x41, 0, 0x0b, 1, 2]])),
        section(
            10,
            list([&exported[..], &[], &[0x23, 0, 0x1a], &[], &[]].map(body)),
        ),
        section(11, list([[vec![0, 0x41, 0, 0x0b], sized("hello")].concat()])),
    ];
    if !names.is_empty() {
        sections.push(custom_section("name", section(1, list(named))));
    }
    module(&sections)
}

/// The labels along the shortest chain.
fn chain(workspace: &mut Workspace, name: &str) -> Vec<String> {
    let why = workspace.why(name).unwrap();
    let steps = &why.paths[0];
    let targets = steps.iter().map(|step| step.target.label.clone());
    [steps[0].from_label.clone()].into_iter().chain(targets).collect()
}

fn total(workspace: &mut Workspace) -> usize {
    workspace.top(1).unwrap().total.file_bytes.unwrap() as usize
}

#[test]
fn the_code_gives_chains_without_names_or_relocations() {
    let mut workspace = open(program(&[]));
    assert_eq!(chain(&mut workspace, "log"), ["run", "log"]);
    assert_eq!(
        chain(&mut workspace, "func[2]"),
        ["run", "table[0]", "elem[0]", "func[2]"]
    );
    assert_eq!(
        chain(&mut workspace, "func[4]"),
        ["func[3]", "global[0]", "func[4]"]
    );
    assert!(
        workspace
            .why("func[5]")
            .unwrap()
            .reason
            .contains("no reference was found")
    );
    assert!(workspace.item("data[0]").unwrap().root);
    let report = workspace.report();
    assert_eq!(report.summary.counts.removed, 0);
    assert_eq!(serde_json::to_value(report).unwrap()["references"], "partial");
}

#[test]
fn the_total_is_the_file_without_its_custom_sections() {
    let stripped = program(&[]);
    assert_eq!(total(&mut open(&stripped)), stripped.len());
    let mut named = open(program(&["log", "run", "in_table"]));
    assert_eq!(total(&mut named), stripped.len());
    assert_eq!(named.report().findings[0].code, "custom-sections");
}

#[test]
fn names_that_are_demangled_already_have_namespaces() {
    let names = [
        "log",
        "app::Shape::area(int) const",
        "core::fmt::write::h0123456789abcdef",
    ];
    let mut workspace = open(program(&names));
    assert_eq!(chain(&mut workspace, "core::fmt::write")[0], "app::Shape::area");
    assert!(workspace.item("run").is_ok());
    let exits = workspace.cuts("core::fmt::*").unwrap().exits;
    assert_eq!(
        exits.len(),
        1,
        "the table is nobody's code, so the one exit is the indirect call"
    );
    assert!(
        serde_json::to_string(&exits)
            .unwrap()
            .contains("app::Shape::area")
    );
    let mut query = TopQuery::default();
    query.by = Some(GroupBy::Crate);
    let groups = workspace.top_with(&query).unwrap().groups;
    for name in ["app", "core"] {
        assert!(groups.iter().any(|group| group.name.starts_with(name)), "{name}");
    }
}

#[test]
fn relocations_tell_who_uses_data_and_who_takes_an_address() {
    let Some(linker) = wasm_ld() else { return };
    let text = "fn _start: user() \n fn user: *handlers \n data handlers local: &handler \n fn handler \n \
                fn setup init: *state \n data state \n fn dead";
    let (_, program) = Case::new(&[text], "--emit-relocs")
        .link(linker, &[], "out.wasm")
        .unwrap();
    let mut workspace = open(program);
    assert_eq!(
        chain(&mut workspace, "handler")[1..],
        ["_start", "user", "handlers", "handler"]
    );
    assert_eq!(
        chain(&mut workspace, "state")[1..],
        ["__wasm_call_ctors", "setup", "state"]
    );
    assert!(workspace.item("dead").is_err());
}

#[test]
fn damage_is_refused_unless_it_is_in_the_names() {
    let whole = program(&[]);
    let call = whole.windows(3).position(|code| code == [0x1a, 0x10, 0]).unwrap() + 1;
    let mut bytes = whole.clone();
    bytes[call + 1] = 99;
    let error = refusal(bytes);
    assert!(error.message.contains("function 99"), "{error}");
    assert_eq!(error.place.unwrap().offset, Some(call as _));
    assert!(refusal(b"\0asm\x0d\0\x01\0").message.contains("component"));

    let bad_names = [whole.clone(), custom_section("name", vec![1, 9, 1, 0xff])].concat();
    assert_eq!(chain(&mut open(bad_names), "log"), ["run", "log"]);
    for at in 8..whole.len() {
        for byte in [0, 1, 9, 0x7f, 0xff] {
            let mut bytes = whole.clone();
            bytes[at] = byte;
            if let Ok(mut workspace) = crate::support::try_open(bytes, &Default::default()) {
                assert!(total(&mut workspace) <= whole.len());
            }
        }
    }
}
