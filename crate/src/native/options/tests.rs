//! Command lines, and what is read from them.

use super::{CommandLine, Flavor, Options, Step, unwrap_pasted};
use crate::diagnostic::OptionWarningKind;

fn parse(flavor: Flavor, line: &str) -> CommandLine {
    let words: Vec<String> = line.split(' ').map(str::to_owned).collect();
    Options::parse(flavor, &words).unwrap()
}

#[test]
fn every_spelling_gives_the_value() {
    for line in [
        "-e go",
        "-ego",
        "--entry go",
        "--entry=go",
        "-entry go",
        "-entry=go",
        "-e no -e go",
    ] {
        let line = parse(Flavor::Elf, line);
        assert_eq!(line.options.entry.as_deref(), Some("go"));
        assert!(line.steps.is_empty() && line.warnings.is_empty());
    }
}

#[test]
fn a_long_name_wins_over_a_letter() {
    let line = parse(
        Flavor::Elf,
        "-eh-frame-hdr -export-dynamic -Ttext=0 -omagic -lto-util -L=/lib -Tlink.x",
    );
    assert_eq!(line.options.entry, None);
    assert!(line.options.export_dynamic && !line.last_state.is_static);
    assert_eq!(line.library_paths, ["=/lib"]);
    let steps: Vec<Step> = line.steps.into_iter().map(|(step, _)| step).collect();
    assert_eq!(
        steps,
        [Step::Library("to-util".into()), Step::Script("link.x".into())]
    );
}

#[test]
fn inputs_have_the_state_at_their_place() {
    let line = parse(
        Flavor::Elf,
        "a --push-state --whole-archive -static b --pop-state --start-lib c --end-lib d",
    );
    let states: Vec<_> = line
        .steps
        .iter()
        .map(|(_, s)| (s.whole_archive, s.is_static, s.lazy))
        .collect();
    assert_eq!(
        states,
        [
            (false, false, false),
            (true, true, false),
            (false, false, true),
            (false, false, false)
        ]
    );
}

#[test]
fn only_what_may_matter_is_warned_of() {
    let line = parse(
        Flavor::Elf,
        "-z relro --build-id --icf=all --icf=none -z bogus --bogus -r -b binary logo.png",
    );
    let warnings: Vec<_> = line
        .warnings
        .iter()
        .map(|warning| (warning.option.as_str(), warning.kind))
        .collect();
    let expected = [
        ("-z bogus", OptionWarningKind::Unknown),
        ("--bogus", OptionWarningKind::Unknown),
        ("-r", OptionWarningKind::Relocatable),
        ("-b binary", OptionWarningKind::BinaryInput),
    ];
    assert_eq!(warnings, expected);
    assert!(line.steps.is_empty());
}

#[test]
fn the_two_linkers_have_their_own_defaults() {
    let elf = parse(Flavor::Elf, "-shared").options;
    assert!(!elf.gc_sections && !elf.export_dynamic);
    let wasm = parse(
        Flavor::Wasm,
        "-flavor wasm -shared --export f --export=g --import-memory=env,m",
    )
    .options;
    assert!(wasm.gc_sections && wasm.export_dynamic && wasm.wasm.import_memory);
    assert_eq!(wasm.wasm.exports, ["f", "g"]);
}

#[test]
fn pasted_arguments_become_the_linkers() {
    let cases: [(&str, &[&str]); 7] = [
        ("-Wl,-z,now,--wrap=f", &["-z", "now", "--wrap=f"]),
        ("-z nostart-stop-gc", &["-z", "nostart-stop-gc"]),
        (
            "-Wl,-u,f -Xlinker -E -rdynamic",
            &["-u", "f", "-E", "--export-dynamic"],
        ),
        ("-C link-arg=-Tlink.x", &["-Tlink.x"]),
        ("--wrap=f --wrap=g", &["--wrap=f", "--wrap=g"]),
        ("--defsym=a = b", &["--defsym=a = b"]),
        ("-Lmy libs", &["-Lmy libs"]),
    ];
    for (pasted, words) in cases {
        assert_eq!(unwrap_pasted(Flavor::Elf, &[pasted.to_owned()]), words);
    }
}
