//! Every rule decides something. The case for a rule is the file of its name, whose first line says what.

use std::fmt::Write;

use whyalive::{Language, Options, Pass, Report, Rule};

use crate::support::{fixture_text, report_with, status_of};

/// These need two modules.
pub const LINKING_RULES: &[&str] = &[
    "reader-types",
    "types-by-symbol",
    "types-by-name",
    "types-by-structure",
    "pair-opaque-types",
    "metadata-pulls",
    "comdat-siblings",
    "alias-target-copies",
    "nodeduplicate-copies",
    "losing-comdat-privates",
    "ctor-keys",
];

struct Case {
    text: String,
    subject: String,
    with_rule: String,
    without_rule: String,
    options: Options,
}

/// `None` for the rules of linking and value trees, which have their tests with those.
fn case(rule: &Rule) -> Option<Case> {
    if rule.language != Language::Llvm || LINKING_RULES.contains(&rule.name.as_str()) {
        return None;
    }
    let text = fixture_text(&format!("rules/{}.ll", rule.name));
    let words: Vec<&str> = text.lines().next().unwrap().split(' ').collect();
    let [
        ";",
        subject,
        "is",
        with_rule,
        "with",
        "the",
        "rule",
        "and",
        without_rule,
        "without",
    ] = words[..]
    else {
        panic!("{} does not start by saying what the rule decides", rule.name);
    };
    let mut options = Options::default();
    let flags: Vec<&str> = text
        .lines()
        .find_map(|line| line.strip_prefix("; options: "))
        .unwrap_or("")
        .split(' ')
        .collect();
    for flag in flags.chunks_exact(2) {
        match *flag {
            ["--keep", name] => options.keep.push(name.to_owned()),
            ["--without", other] => options.without.push(other.to_owned()),
            ["--pass", "globalopt"] => options.pass = Pass::GlobalOpt,
            _ => panic!("unknown option {flag:?}"),
        }
    }
    let [subject, with_rule, without_rule] = [subject, with_rule, without_rule].map(str::to_owned);
    Some(Case {
        text,
        subject,
        with_rule,
        without_rule,
        options,
    })
}

fn all_rules() -> Vec<Rule> {
    whyalive::rules(&Options::default()).unwrap()
}

fn verdict(report: &Report, subject: &str) -> String {
    if subject.starts_with(['@', '%']) {
        return status_of(report, subject).to_string();
    }
    let is_present = report.findings.iter().any(|finding| finding.code == subject);
    if is_present { "present" } else { "absent" }.to_owned()
}

#[test]
fn switching_a_rule_changes_its_case() {
    for rule in all_rules() {
        let Some(case) = case(&rule) else { continue };
        let mut on = case.options.clone();
        on.llvm = Some(22);
        let mut off = on.clone();
        on.with.push(rule.name.clone());
        off.without.push(rule.name.clone());
        assert_ne!(case.with_rule, case.without_rule);
        assert_eq!(
            verdict(&report_with(&case.text, &on), &case.subject),
            case.with_rule,
            "with {}",
            rule.name
        );
        assert_eq!(
            verdict(&report_with(&case.text, &off), &case.subject),
            case.without_rule,
            "without {}",
            rule.name
        );
    }
}

#[test]
fn the_manual_lists_every_rule() {
    let mut table = String::from("| Rule | On in LLVM | When it is on |\n|---|---|---|\n");
    for rule in all_rules().iter().filter(|rule| rule.language == Language::Llvm) {
        let versions = match rule.versions[..] {
            [] => "none".to_owned(),
            [13, .., 22] => "all".to_owned(),
            [only] => format!("**{only}**"),
            [first, .., last] => format!("**{first} to {last}**"),
        };
        writeln!(table, "| `{}` | {versions} | {} |", rule.name, rule.description).unwrap();
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/rules.md");
    let manual = std::fs::read_to_string(path).unwrap();
    let start = manual.find("| Rule | On in LLVM").unwrap();
    let end = start + manual[start..].find("\n\n").unwrap() + 1;
    if std::env::var_os("BLESS").is_some() {
        return std::fs::write(path, [&manual[..start], &table, &manual[end..]].concat()).unwrap();
    }
    assert_eq!(
        &manual[start..end],
        table,
        "run the tests with BLESS=1 to rewrite docs/rules.md"
    );
}
