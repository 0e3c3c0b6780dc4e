//! Every rule of the ELF linker decides something. Its case is the assembly file of its name, whose first line says what.
//!
//! The object beside each is what `llvm-mc` makes of it, so that only the comparison with lld needs LLVM.

use object::{Object, ObjectSymbol};
use whyalive::{Input, Language, Options, Status, Workspace};

use super::toolchain::{LLD, Toolchain};
use crate::support::{fixture, fixture_path, fixture_text, is_blessing, status_of};

/// Their cases are among those of WebAssembly and of bitcode in a link.
const OTHER_RULES: [&str; 2] = ["init-functions", "runtime-calls"];

struct Case {
    rule: String,
    source: String,
    subject: String,
    /// Without the rule, the subject has the other status.
    with_rule: Status,
    arguments: String,
    script: String,
}

fn cases() -> Vec<Case> {
    let rules = whyalive::rules(&Options::default()).unwrap().into_iter();
    let rules =
        rules.filter(|rule| rule.language == Language::Native && !OTHER_RULES.contains(&rule.name.as_str()));
    let cases: Vec<Case> = rules.map(|rule| case(rule.name)).collect();
    assert!(!cases.is_empty());
    cases
}

fn case(rule: String) -> Case {
    let source = fixture_text(&format!("linker-rules/{rule}.s"));
    let setting = |name| {
        source
            .lines()
            .find_map(|line| line.strip_prefix(name))
            .unwrap_or("")
            .to_owned()
    };
    let (subject, with_rule) = match setting("# @").split_once(' ') {
        Some((subject, "is alive with the rule and removed without")) => (subject.to_owned(), Status::Alive),
        Some((subject, "is removed with the rule and alive without")) => {
            (subject.to_owned(), Status::Removed)
        }
        _ => panic!("{rule}.s does not start by saying what the rule decides"),
    };
    let arguments = format!("--gc-sections -e _start -T link.ld {}", setting("# link: "));
    Case {
        rule,
        subject,
        with_rule,
        arguments,
        script: setting("# script: "),
        source,
    }
}

fn status(case: &Case, without: &[String]) -> Status {
    let inputs = vec![
        Input::new("main.o", fixture(&format!("linker-rules/{}.o", case.rule))),
        Input::new("link.ld", format!("ENTRY(_start) {}", case.script)),
    ];
    let mut options = Options::default();
    options.linker_args = case.arguments.split_whitespace().map(str::to_owned).collect();
    options.without = without.to_vec();
    status_of(
        &Workspace::open(inputs, &options).unwrap().report(),
        &format!("@{}", case.subject),
    )
}

#[test]
fn switching_a_rule_changes_its_case() {
    for case in cases() {
        assert_eq!(status(&case, &[]), case.with_rule, "with {}", case.rule);
        assert_ne!(
            status(&case, std::slice::from_ref(&case.rule)),
            case.with_rule,
            "without {}",
            case.rule
        );
    }
}

#[test]
fn every_form_of_script_that_lld_takes_is_read() {
    let Some(toolchain) = Toolchain::find() else {
        return;
    };
    toolchain.assemble("x86_64", &fixture_text("linker-rules/named-roots.s"), "main.o");
    for (option, name) in [("-T", "grammar.ld"), ("--version-script", "versions.map")] {
        toolchain.write(name, &fixture_text(&format!("scripts/{name}")));
        toolchain.run(&format!(
            "{LLD} --gc-sections --undefined-version {option} {name} main.o --reproduce=link.tar"
        ));
        let expected = if option == "-T" {
            Status::Alive
        } else {
            Status::Removed
        };
        assert_eq!(
            status_of(&toolchain.open("link.tar").report(), "@required"),
            expected
        );
    }
}

#[test]
fn lld_follows_each_rule() {
    let Some(toolchain) = Toolchain::find() else {
        return;
    };
    for case in cases() {
        toolchain.assemble("x86_64", &case.source, "main.o");
        let path = format!("linker-rules/{}.o", case.rule);
        if is_blessing() {
            std::fs::write(fixture_path(&path), toolchain.read("main.o")).unwrap();
        }
        assert!(
            fixture(&path) == toolchain.read("main.o"),
            "run the tests with BLESS=1 to rewrite {path}"
        );

        toolchain.write("link.ld", &case.script);
        toolchain.run(&format!("{LLD} {} main.o -o program", case.arguments));
        let program = toolchain.read("program");
        let program = object::File::parse(&program[..]).unwrap();
        let is_kept = program.symbols().any(|symbol| symbol.name() == Ok(&case.subject));
        assert_eq!(is_kept, case.with_rule == Status::Alive, "{}", case.rule);
    }
}
