//! No answer hides its doubt, and what to do about it is data.

use whyalive::{Finding, GraphQuery, Input, RemedyKind, Status, Workspace};

use super::{calls, open_with, options};
use crate::support;

fn codes(findings: &[Finding]) -> Vec<&str> {
    findings.iter().map(|finding| finding.code.as_str()).collect()
}

#[test]
fn every_answer_says_that_a_root_matches_nothing() {
    let module = calls(&["main: f", "f"]);
    let mut workspace = open_with(&module, r#"{"keep": ["mian"]}"#);
    let of_each_answer = [
        workspace.summary().caveats,
        workspace.report().summary.caveats,
        workspace.why("f").unwrap().caveats,
        workspace.top(0).unwrap().caveats,
        workspace.cuts("f").unwrap().caveats,
        workspace.best_cuts(0).unwrap().caveats,
        workspace.check(&[], &[]).unwrap().caveats,
        workspace.graph(&GraphQuery::default()).unwrap().caveats,
        workspace.reduce("f").unwrap().caveats,
        workspace.diff_options(&options("{}"), 0).unwrap().caveats,
        open_with(&module, "{}").diff(&mut workspace, 0).unwrap().caveats,
    ];
    for caveats in &of_each_answer {
        assert_eq!(codes(caveats), ["unmatched-option"]);
    }

    let remedy = of_each_answer[0][0].action.clone().unwrap();
    assert_eq!(
        (remedy.kind, remedy.argument.as_deref()),
        (RemedyKind::Keep, Some("main"))
    );
    workspace.set_options(&remedy.options.unwrap()).unwrap();
    let why = workspace.why("f").unwrap();
    assert_eq!((why.item.status, why.caveats), (Status::Alive, vec![]));
}

#[test]
fn a_finding_about_the_output_is_no_caveat() {
    let workspace = open_with(&calls(&["main: f", "f"]), r#"{"without": ["bodies"]}"#);
    assert_eq!(workspace.caveats(), []);
    let finding = &workspace.findings(0, 0).rows[0];
    assert_eq!(finding.code, "dangling-reference");
    assert_eq!(finding.action.as_ref().unwrap().options, Some(options("{}")));
}

#[test]
fn keeping_a_discardable_symbol_says_that_it_keeps_nothing() {
    let module = "define linkonce_odr void @inline() { ret void }";
    let workspace = open_with(module, r#"{"keep": ["inline"]}"#);
    assert_eq!(workspace.item("inline").unwrap().status, Status::Removed);
    let [caveat] = &workspace.caveats()[..] else {
        panic!("{:?}", workspace.caveats());
    };
    assert_eq!(
        (caveat.code.as_str(), caveat.subject.as_str()),
        ("unmatched-option", "@inline")
    );
    assert!(caveat.message.contains("linkonce_odr"), "{}", caveat.message);

    let used = format!("{module}\ndefine void @main() {{ call void @inline() ret void }}");
    assert_eq!(open_with(&used, r#"{"keep": ["inline", "main"]}"#).caveats(), []);
}

#[test]
fn nothing_is_shown_dead_while_references_are_unseen() {
    let inputs = vec![
        Input::new("app.ll", calls(&["main", "inflate"])),
        Input::new(
            "native.o",
            std::fs::read(support::fixture_path("containers/native.o")).unwrap(),
        ),
    ];
    let mut workspace = Workspace::open(inputs, &options(r#"{"linker": "llvm-link"}"#)).unwrap();
    let check = workspace.check(&["inflate*".to_owned()], &[]).unwrap();
    assert!(!check.passed);
    assert_eq!(codes(&check.findings), ["no-bitcode"]);

    let check = workspace.check(&[], &["main".to_owned()]).unwrap();
    assert!(check.passed);
    assert_eq!(codes(&check.caveats), ["no-bitcode"]);
}

#[test]
fn an_error_in_one_option_offers_to_drop_only_that() {
    let module = calls(&["main: f", "f"]);
    let open = |json: &str| Workspace::open(vec![Input::new("a.ll", module.clone())], &options(json));
    let wrong_cut =
        r#"{"keep": ["main"], "cuts": [{"from": "main", "to": "f"}, {"from": "main", "to": "renamed"}]}"#;
    let remedy = open(wrong_cut).err().unwrap().action.unwrap();
    assert_eq!(
        remedy.options,
        Some(options(
            r#"{"keep": ["main"], "cuts": [{"from": "main", "to": "f"}]}"#
        ))
    );

    let remedy = open(r#"{"keep": ["main"], "stage": 165}"#)
        .err()
        .unwrap()
        .action
        .unwrap();
    assert_eq!(remedy.options, Some(options(r#"{"keep": ["main"]}"#)));
}
