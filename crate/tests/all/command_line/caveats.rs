//! No answer hides its doubt, and advice is given as flags.

use super::process::{command, feed, run};

/// Their text is for people.
const ANSWERS: [&str; 8] = [
    "report",
    "report --cut table first",
    "why helper",
    "top",
    "cuts",
    "cuts helper",
    "check",
    "diff small.ll",
];

/// Their text is for another program.
const DOCUMENTS: [&str; 5] = [
    "prune",
    "reduce helper",
    "reduce --share helper",
    "graph",
    "share",
];

const WARNING: &str = "[unmatched-option]: `mian` matches no symbol";

#[test]
fn every_answer_gives_its_caveats_once() {
    for question in ANSWERS {
        let out = run(&format!("{question} --keep mian small.ll")).out;
        assert_eq!(out.matches(WARNING).count(), 1, "{question}: {out}");
    }
}

#[test]
fn a_document_has_its_caveats_on_standard_error() {
    for question in DOCUMENTS {
        let doubtful = run(&format!("{question} --keep main --keep mian small.ll"));
        assert!(doubtful.err.contains(WARNING), "{question}: {}", doubtful.err);
        assert!(!doubtful.out.contains(WARNING), "{question}");
        assert_eq!(
            run(&format!("{question} --keep main small.ll")).err,
            "",
            "{question}"
        );
    }
}

#[test]
fn all_json_has_caveats() {
    for question in ANSWERS.iter().chain(&DOCUMENTS) {
        let doubtful = run(&format!("{question} --json --keep mian small.ll")).json();
        assert_eq!(doubtful["caveats"][0]["code"], "unmatched-option", "{question}");
        let certain = run(&format!("{question} --json --keep main small.ll")).json();
        assert_eq!(certain["caveats"], serde_json::json!([]), "{question}");
    }
}

#[test]
fn a_brief_report_shows_a_caveat_that_is_past_its_findings() {
    let mut module = String::new();
    for index in 0..25 {
        module += &format!("module asm \"call gone{index}\"\n@gone{index} = internal global i8 0\n");
    }
    let out = feed(&mut command("report --keep mian -"), &module).out;
    assert!(out.contains("more findings") && out.contains(WARNING), "{out}");
}

#[test]
fn advice_is_given_as_flags() {
    for (arguments, advice) in [
        ("top --keep mian small.ll", "try: `--keep main` in its place"),
        (
            "top --keep 'no such*' small.ll",
            "try: leaving out `--keep 'no such*'`",
        ),
        ("report --without slice nested-values.json", "try: `--with slice`"),
        (
            "report --cut main helper small.ll",
            "try: leaving out that `--cut`",
        ),
        (
            "report pastes/print-after-all.txt",
            "try: `--stage N` for another",
        ),
        ("report --stage 2 small.ll", "try leaving out `--stage`"),
        ("report --with nothing small.ll", "try `whyalive rules`"),
        (
            "report nested-values.json every-tag.json",
            "try `whyalive diff OLD NEW`",
        ),
    ] {
        let run = run(arguments);
        let said = run.out + &run.err;
        assert!(said.contains(advice), "{arguments}: {said}");
    }
}
