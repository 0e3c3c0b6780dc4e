//! Bitcode: lazy bodies, the kinds of file, source lines, and what is refused.

use whyalive::{Error, Options, Report, Status};

use crate::bitstream::{Block, CONSTANTS, FUNCTION, METADATA, TYPES, file};
use crate::support::{fixture, open, refusal, report, report_with, status_of, try_open};

fn block() -> Block {
    Block::default()
}

/// The start of a module whose types are `void`, `void ()`, `ptr` and then `more`.
fn module_with_types(more: impl FnOnce(Block) -> Block) -> Block {
    let types = block().record(2, &[]).record(21, &[0, 0]).record(25, &[0]);
    block().record(1, &[2]).block(TYPES, more(types))
}

fn module() -> Block {
    module_with_types(|types| types)
}

/// A module with the function `@f`, and these records in its one basic block.
fn with_body(linkage: u64, body: impl FnOnce(Block) -> Block) -> Vec<u8> {
    let function = module().record(8, &[0, 1, 1, 0, 0, linkage]);
    file(
        "LLVM99.0",
        function.block(FUNCTION, body(block().record(1, &[1]))),
        "f",
    )
}

/// A module with the variable `@v`, initialized by the first of these constants.
fn with_constants(constants: impl FnOnce(Block) -> Block) -> Vec<u8> {
    let variable = module().record(7, &[0, 1, 2, 2, 2, 0]);
    file(
        "LLVM99.0",
        variable.block(CONSTANTS, constants(block().record(1, &[2]))),
        "v",
    )
}

fn offset_of(error: &Error) -> u64 {
    error
        .place
        .as_ref()
        .and_then(|place| place.offset)
        .unwrap_or_else(|| panic!("no byte offset: {error}"))
}

#[track_caller]
fn assert_refused(input: Vec<u8>, reason: &str) {
    let error = refusal(&input);
    assert!(error.message.contains(reason), "{error}");
    assert!(offset_of(&error) <= input.len() as u64);
}

#[test]
fn only_the_bodies_that_marking_reaches_are_read() {
    let mut workspace = open(fixture("bitcode/lazy.bc"));
    let report = workspace.report();
    assert_eq!(workspace.summary().counts.bodies_read, 2);
    assert_eq!(status_of(&report, "@unused"), Status::Removed);
    assert_eq!(status_of(&report, "%OnlyInDeadBody"), Status::Dropped);

    workspace.why("unused").unwrap();
    assert_eq!(workspace.summary().counts.bodies_read, 3);
}

#[test]
fn a_corrupt_body_is_an_error_when_it_is_needed() {
    const INTERNAL: u64 = 3;
    let mut workspace = open(with_body(INTERNAL, |body| body.record(10, &[1000, 2])));
    let error = workspace.why("f").unwrap_err();
    assert!(error.message.contains("a value that does not exist"), "{error}");
    assert!(offset_of(&error) > 0);
    assert_eq!(status_of(&workspace.report(), "@f"), Status::Removed);
}

#[test]
fn a_removed_variable_is_as_long_as_its_records() {
    const INTERNAL: u64 = 3;
    const STRING: u64 = 8;
    const AGGREGATE: u64 = 7;
    // `@s` is a string, and `@p` holds that string twice.
    let constants = block()
        .record(1, &[2])
        .text(STRING, &"x".repeat(20))
        .record(AGGREGATE, &[2, 2]);
    let variables = module()
        .record(7, &[0, 1, 2, 2, 3, INTERNAL])
        .record(7, &[1, 1, 2, 2, 4, INTERNAL]);
    let report = report(file("LLVM22.1.0", variables.block(CONSTANTS, constants), "sp"));

    // A record here has 15 bits before its fields. A small field takes 6 bits, and a letter 12.
    let variable_bytes = (15_u64 + 6 * 6).div_ceil(8);
    let string_bits: u64 = 15 + 20 * 12;
    let pair_bits = 15 + 2 * 6 + 2 * string_bits;
    let removed = &report.largest_removed;
    assert_eq!(removed[0].item.name, "@p");
    assert_eq!(removed[0].encoded_length, variable_bytes + pair_bits.div_ceil(8));
    assert_eq!(removed[1].item.name, "@s");
    assert_eq!(
        removed[1].encoded_length,
        variable_bytes + string_bits.div_ceil(8)
    );
}

#[test]
fn every_module_of_a_file_is_read() {
    let lazy = fixture("bitcode/lazy.bc");
    let debug_info = fixture("bitcode/debug-info.bc");
    let joined_by_a_linker = [lazy, vec![0; 12], debug_info].concat();
    for input in [fixture("bitcode/two-modules.bc"), joined_by_a_linker] {
        let workspace = open(input);
        assert_eq!(workspace.summary().modules.len(), 2);
        assert_eq!(status_of(&workspace.report(), "@used"), Status::Alive);
        assert_eq!(
            status_of(&workspace.report(), "@only_in_debug_info"),
            Status::Removed
        );
    }
}

#[test]
fn zigs_own_writer_is_read_with_its_source_lines() {
    let why = open(fixture("bitcode/shapes.bc")).why("shapes.area").unwrap();
    let source = why.paths[0].last().unwrap().source.as_ref().unwrap();
    assert_eq!((source.file.as_str(), source.line), ("shapes.zig", 10));
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused_with_an_offset() {
    for name in ["lazy", "operands"] {
        let whole = fixture(&format!("bitcode/{name}.bc"));
        // The wrapper is followed by padding, which nothing needs.
        let needed = whole.len() - if name == "operands" { 16 } else { 0 };
        for length in 4..needed {
            assert_refused(whole[..length].to_vec(), "cut off or corrupt");
        }
    }
}

#[test]
fn old_bitcode_names_its_producer_and_suggests_llvm_dis() {
    let error = refusal(file("LLVM3.9.1", block().record(1, &[1]), ""));
    assert!(error.message.contains("LLVM3.9.1"), "{error}");
    assert!(error.help.unwrap().contains("llvm-dis"));
}

#[test]
fn an_unknown_record_that_could_hide_a_symbol_is_refused() {
    assert_refused(
        with_body(0, |body| body.record(200, &[1])),
        "written by LLVM99.0, has an instruction",
    );
    assert_refused(
        with_constants(|constants| constants.record(200, &[0])),
        "has a constant",
    );
}

#[test]
fn an_unknown_type_or_node_gets_a_note() {
    let module =
        module_with_types(|types| types.record(200, &[8])).block(METADATA, block().record(200, &[0]));
    let findings = report(file("LLVM99.0", module, "")).findings;
    assert_eq!(
        findings
            .iter()
            .map(|finding| finding.code.as_str())
            .collect::<Vec<_>>(),
        ["unknown-syntax"; 2]
    );
}

#[test]
fn an_unknown_node_in_a_live_body_gets_a_note() {
    const INTERNAL: u64 = 3;
    let body = |body: Block| body.block(METADATA, block().record(200, &[0])).record(10, &[]);
    let has_note = |report: Report| {
        report
            .findings
            .iter()
            .any(|finding| finding.code == "unknown-syntax")
    };
    assert!(has_note(report(with_body(0, body))));

    // A question about a removed function reads its body, which must not change later answers.
    let mut workspace = open(with_body(INTERNAL, body));
    workspace.why("f").unwrap();
    let mut options = Options::default();
    options.keep.push(String::new());
    workspace.set_options(&options).unwrap();
    assert!(!has_note(workspace.report()));
}

#[test]
fn no_length_is_trusted() {
    let endless = |block: Block| block.record_header(7, u64::MAX >> 8);
    assert_refused(with_constants(endless), "runs past the end of its block");
    let strings = module().block(METADATA, block().record(35, &[u64::MAX, 0]));
    assert_refused(file("", strings, ""), "metadata strings");
    assert_refused(
        file("", module().record(8, &[0, u64::MAX, 1, 0, 1, 0]), "f"),
        "outside the string table",
    );
    // The number of types that a table announces is only a hint.
    open(file(
        "",
        module_with_types(|types| types.record(1, &[u64::MAX])),
        "",
    ));
}

#[test]
fn ids_that_lead_nowhere_are_refused() {
    assert_refused(
        with_constants(|constants| constants.record(7, &[9])),
        "a constant that does not exist",
    );
    assert_refused(
        with_constants(|constants| constants.record(7, &[2]).record(7, &[1])),
        "contains itself",
    );
    assert_refused(
        with_body(0, |body| body.record(19, &[9, 0, 0, 0])),
        "a type that does not exist",
    );
    assert_refused(with_body(0, |body| body), "its stated number of blocks");
    assert_refused(
        file("", module().record(8, &[0, 1, 1, 0, 0, 0]), "f"),
        "body is missing",
    );
    assert_refused(
        file("", module_with_types(|types| types.record(11, &[1, 9])), ""),
        "does not define",
    );
    assert_refused(
        file("", module().block(METADATA, block().record(3, &[9])), ""),
        "metadata that does not exist",
    );
}

#[test]
fn types_and_constants_nest_up_to_the_limit() {
    let arrays = |depth: u64| {
        file(
            "",
            module_with_types(|types| {
                (0..depth).fold(types, |types, level| types.record(11, &[1, 2 + level]))
            }),
            "",
        )
    };
    // The innermost element is `@v`.
    let aggregates = |depth: u64| {
        with_constants(|constants| {
            (1..=depth).fold(constants, |all, level| {
                all.record(7, &[(level + 1) % (depth + 1)])
            })
        })
    };
    for nested in [&arrays as &dyn Fn(u64) -> Vec<u8>, &aggregates] {
        assert!(try_open(nested(1000), &Options::default()).is_ok());
        assert_refused(nested(1001), "limit of 1000 levels");
    }
}

#[test]
fn old_objective_c_runtime_calls_become_intrinsics() {
    let status = |has_marker: bool| {
        let functions = module()
            .record(8, &[0, 1, 1, 0, 0, 0])
            .record(8, &[1, 12, 1, 0, 1, 0]);
        let name = if has_marker {
            "clang.arc.retainAutoreleasedReturnValueMarker"
        } else {
            "other"
        };
        let marker = block().text(4, name).record(10, &[]);
        let body = block()
            .record(1, &[1])
            .record(34, &[0, 1 << 15, 1, 1])
            .record(10, &[]);
        let input = file(
            "LLVM7.0.0",
            functions.block(METADATA, marker).block(FUNCTION, body),
            "fobjc_release",
        );
        status_of(&report(input), "@objc_release")
    };
    assert_eq!(status(true), Status::Removed);
    assert_eq!(status(false), Status::Alive);
}

#[test]
fn a_byval_without_a_type_keeps_the_pointee_when_pointers_turn_opaque() {
    const GROUPS: u64 = 10;
    const LISTS: u64 = 9;
    const BYVAL: u64 = 3;
    const NONNULL: u64 = 39;
    let status = |attribute: u64| {
        let types = block()
            .record(2, &[])
            .text(19, "S")
            .record(20, &[0])
            .record(8, &[1, 0])
            .record(21, &[0, 0, 2]);
        let module = block()
            .record(1, &[2])
            .block(GROUPS, block().record(3, &[1, 1, 0, attribute]))
            .block(LISTS, block().record(2, &[1]))
            .block(TYPES, types)
            .record(8, &[0, 1, 3, 0, 0, 0, 1])
            .block(FUNCTION, block().record(1, &[1]).record(10, &[]));
        let mut options = Options::default();
        options.llvm = Some(22);
        status_of(&report_with(file("LLVM8.0.0", module, "f"), &options), "%S")
    };
    assert_eq!(status(BYVAL), Status::Retained);
    assert_eq!(status(NONNULL), Status::Dropped);
}
