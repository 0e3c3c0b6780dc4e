use whyalive::{ErrorKind, Phase, Progress};

use super::*;

fn phases(workspace: &mut Workspace, text: &str, json: &str) -> Vec<Phase> {
    let mut phases = Vec::new();
    let inputs = vec![Input::new("input", text.to_owned())];
    workspace
        .load(inputs, &options(json), &mut |progress| {
            phases.push(progress.phase)
        })
        .unwrap();
    phases.dedup();
    phases
}

#[test]
fn a_change_runs_again_from_the_first_stage_that_it_affects() {
    let text = "%T = type { i8 }\n@g = global %T* null";
    let mut workspace = open(text);
    assert_eq!(phases(&mut workspace, text, "{}"), []);
    assert_eq!(
        phases(&mut workspace, text, r#"{"llvm": 13, "keep": ["g"]}"#),
        [Phase::Collecting]
    );
    assert_eq!(
        phases(&mut workspace, text, r#"{"llvm": 22}"#),
        [Phase::Reading, Phase::Collecting]
    );
    assert_eq!(
        phases(&mut workspace, "@g = global i8 0", r#"{"llvm": 22}"#),
        [Phase::Reading, Phase::Collecting]
    );
}

#[test]
fn only_the_module_that_changed_is_read_again() {
    let (user, old, new) = (
        calls(&["main: api"]) + "declare void @api()",
        calls(&["api"]),
        calls(&["api: f", "f"]),
    );
    let inputs = |second: &str| {
        vec![
            Input::new("a.ll", user.clone()),
            Input::new("b.ll", second.to_owned()),
        ]
    };
    let mut workspace = Workspace::open(inputs(&old), &Options::default()).unwrap();
    for (json, bytes_to_read) in [("{}", new.len()), (r#"{"without": ["reader-types"]}"#, 0)] {
        let mut read = 0;
        let listener = &mut |it: Progress| {
            read = if it.phase == Phase::Reading {
                it.total
            } else {
                read
            }
        };
        workspace.load(inputs(&new), &options(json), listener).unwrap();
        assert_eq!(read, bytes_to_read as u64);
        assert_eq!(
            workspace.report(),
            Workspace::open(inputs(&new), &options(json)).unwrap().report()
        );
    }
    workspace
        .load(inputs(&new).split_off(1), &Options::default(), &mut |_| {})
        .unwrap();
    assert_eq!(workspace.summary().counts.alive, 2);
}

#[test]
fn typed_and_opaque_pointers_together_are_read_once_as_opaque() {
    let inputs = vec![
        Input::new("a.ll", "@a = global i8* null"),
        Input::new("b.ll", "@b = global ptr null"),
    ];
    let mut workspace = Workspace::open(inputs.clone(), &Options::default()).unwrap();
    let listener = &mut |progress: Progress| assert_eq!(progress.phase, Phase::Collecting);
    workspace
        .load(
            inputs,
            &options(r#"{"keep": ["a"], "linker": "llvm-link"}"#),
            listener,
        )
        .unwrap();
    assert_eq!(
        (workspace.summary().llvm, workspace.summary().counts.removed),
        (22, 1)
    );
}

#[test]
fn a_failure_leaves_the_last_analysis_in_place() {
    let mut workspace = open(calls(&["main: f", "f"]));
    let before = workspace.report();
    let broken = vec![Input::new("broken.ll", "\n@\"😀\" = global\ti8 ?")];
    let error = workspace
        .load(broken, &Options::default(), &mut |_| {})
        .unwrap_err();
    let text = error.place.unwrap().text.unwrap();
    assert_eq!(
        (text.line, text.column, &text.excerpt[text.excerpt_offset..]),
        (2, 19, "?")
    );

    for (json, kind) in [
        (r#"{"llvm": 12}"#, ErrorKind::Option),
        (r#"{"without": ["comdta"]}"#, ErrorKind::Option),
        (r#"{"with": ["vfe"], "without": ["vfe"]}"#, ErrorKind::Option),
        (r#"{"stage": 1}"#, ErrorKind::Option),
        (r#"{"cuts": [{"from": "main", "to": "g"}]}"#, ErrorKind::Name),
    ] {
        assert_eq!(
            workspace.set_options(&options(json)).unwrap_err().kind,
            kind,
            "{json}"
        );
    }
    assert_eq!(
        (workspace.report(), workspace.options()),
        (before, &Options::default())
    );
}

#[test]
fn the_whole_program_view_is_offered_when_most_definitions_are_roots() {
    let offer = |lines: &[&str]| open(calls(lines)).summary().suggestions.pop();
    assert_eq!(
        offer(&["main", "api1", "api2", "f"]).unwrap().options.keep,
        ["main"]
    );
    assert_eq!(offer(&["api1", "api2"]), None);
    assert_eq!(offer(&["main", "api", "f", "g", "h"]), None);
}

#[test]
fn a_link_has_the_version_that_was_inferred() {
    let state = open("@g = global i8* null").link_state(Some("g")).unwrap();
    assert_eq!(
        (state.options.llvm, state.selection.as_deref()),
        (Some(14), Some("@g"))
    );
}

#[test]
fn the_json_has_the_promised_fields() {
    let mut workspace = open(field_case("type-in-attachment"));
    let answers = serde_json::json!({
        "report": workspace.report(),
        "why": workspace.why("g").unwrap(),
        "type": workspace.why("OnInst").unwrap(),
        "top": workspace.top(1).unwrap(),
        "cuts": open(calls(&["main: f", "f"])).cuts("f").unwrap(),
    });
    for (pointer, expected) in [
        ("/report/version", "1"),
        ("/report/llvm", "22"),
        ("/report/symbols/0/name", "\"@g\""),
        ("/report/symbols/0/kind", "\"variable\""),
        ("/report/symbols/0/status", "\"alive\""),
        ("/report/types/0/status", "\"lost\""),
        ("/report/findings/0/code", "\"lost-type\""),
        ("/report/findings/0/severity", "\"error\""),
        ("/report/findings/0/subject", "\"%OnGlobal\""),
        ("/report/findings/0/line", "12"),
        ("/why/name", "\"@g\""),
        ("/why/status", "\"alive\""),
        ("/type/paths/0/0/from", "\"@main\""),
        ("/type/paths/0/0/to", "\"%OnInst\""),
        ("/type/paths/0/0/kind", "\"attachment\""),
        ("/type/paths/0/0/where", "\"node under !note\""),
        ("/type/paths/0/0/line", "14"),
        ("/top/symbols/0/name", "\"@main\""),
        ("/top/symbols/0/retained/symbols", "1"),
        ("/top/symbols/0/retained/instructions", "1"),
        ("/top/symbols/0/retained/bytes", "0"),
        ("/cuts/cuts/0/from", "\"@main\""),
        ("/cuts/cuts/0/to", "\"@f\""),
    ] {
        assert_eq!(
            answers.pointer(pointer).map(ToString::to_string).as_deref(),
            Some(expected),
            "{pointer}"
        );
    }
}

#[test]
fn a_workspace_can_move_between_threads() {
    let workspace = open(calls(&["main"]));
    assert_eq!(
        std::thread::spawn(move || workspace.summary().counts.alive)
            .join()
            .unwrap(),
        1
    );
}
