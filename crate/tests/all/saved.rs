//! Snapshots: they answer as their inputs do, old ones keep opening, and damaged ones are refused.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use serde_json::{Value, json};
use whyalive::{
    Cut, ErrorKind, GraphQuery, GroupBy, Input, LinkState, Options, SharedContents, TopQuery, Workspace,
};

use crate::support::{files_ending_in, fixture, fixture_path, open, refusal};

/// The signature, the line ends and the version.
const HEADER_BYTES: usize = 25;

fn options(json: Value) -> Options {
    serde_json::from_value(json).unwrap()
}

fn workspace(paths: &[&str], options: &Options) -> Workspace {
    let input = |path: &&str| Input::new(format!("/home/ana/{path}"), fixture(path));
    Workspace::open(paths.iter().map(input).collect(), options).unwrap()
}

fn sensor() -> Workspace {
    workspace(
        &["exits/sensor.o", "exits/libc.a"],
        &options(json!({ "keep": ["main"] })),
    )
}

fn saved(original: &Workspace) -> Workspace {
    open(original.snapshot().unwrap())
}

/// Takes out places in the text of an input, and the buttons that change settings.
fn without_input_text(answer: &mut Value) {
    match answer {
        Value::Array(elements) => elements.iter_mut().for_each(without_input_text),
        Value::Object(fields) => {
            if fields.remove("span").is_some() {
                fields.remove("line");
            }
            if fields.remove("action").is_some() {
                fields.remove("rule");
            }
            fields.values_mut().for_each(without_input_text);
        }
        _ => {}
    }
}

/// Each with its question.
fn answers(workspace: &mut Workspace) -> Vec<(String, Value)> {
    let report = workspace.report();
    let mut answers = vec![
        (
            "report".to_owned(),
            json!([
                report.symbols,
                report.types,
                report.findings,
                report.largest_removed
            ]),
        ),
        ("cuts".to_owned(), json!(workspace.best_cuts(0))),
    ];
    for by in [
        GroupBy::Crate,
        GroupBy::File,
        GroupBy::Object,
        GroupBy::Section,
        GroupBy::Generic,
    ] {
        let mut query = TopQuery::default();
        (query.by, query.tree) = (Some(by), true);
        answers.push((format!("top by {by}"), json!(workspace.top_with(&query))));
    }
    let symbols = report.symbols.iter().map(|symbol| &symbol.name);
    for name in symbols.chain(report.types.iter().map(|ty| &ty.name)) {
        answers.push((format!("why {name}"), json!(workspace.why(name))));
        answers.push((format!("cuts {name}"), json!(workspace.cuts(name))));
        answers.push((format!("why all {name}"), json!(workspace.why_all(name, 0, 0))));
    }
    answers
        .iter_mut()
        .for_each(|(_, answer)| without_input_text(answer));
    answers
}

fn assert_same_answers(original: &mut Workspace, snapshot: &mut Workspace) {
    let name = original.inputs()[0].name().to_owned();
    for ((question, expected), (_, given)) in answers(original).into_iter().zip(answers(snapshot)) {
        assert!(given == expected, "{name}: {question}\n{expected}\n{given}");
    }
    let diff = json!(snapshot.diff(original, 0));
    let mut same = Workspace::open(original.inputs().to_vec(), original.options()).unwrap();
    let [mut diff, mut expected] = [diff, json!(same.diff(original, 0))];
    without_input_text(&mut diff);
    without_input_text(&mut expected);
    assert!(diff == expected, "{name}: diff\n{expected}\n{diff}");
}

#[test]
fn a_snapshot_answers_as_its_inputs_do() {
    let mut originals = vec![
        sensor(),
        workspace(&["exits/app.bc"], &options(json!({ "own": ["app::parse"] }))),
        workspace(
            &["exits/app.ll"],
            &options(json!({ "cuts": [{ "from": "app::main", "to": "fold" }] })),
        ),
        workspace(&["bitcode/debug-info.bc"], &Options::default()),
        workspace(
            &["rules/diarglist.ll"],
            &options(json!({ "without": ["diarglist"] })),
        ),
        workspace(
            &["nested-values.json"],
            &options(json!({ "without": ["nested-values"] })),
        ),
    ];
    originals.extend(
        files_ending_in(&fixture_path("field"), ".ll")
            .iter()
            .map(|path| open(std::fs::read(path).unwrap())),
    );
    for first in files_ending_in(&fixture_path("link"), ".a.ll") {
        let first = format!("link/{}", first.file_name().unwrap().to_str().unwrap());
        let inputs =
            [first.clone(), first.replace(".a.ll", ".b.ll")].map(|path| Input::new(&path, fixture(&path)));
        originals.extend(Workspace::open(inputs.into(), &Options::default()));
    }
    assert!(originals.len() > 20);
    for mut original in originals {
        let mut snapshot = saved(&original);
        assert_same_answers(&mut original, &mut snapshot);
    }
    assert_same_answers(&mut sensor(), &mut saved(&saved(&sensor())));
}

#[test]
fn a_snapshot_takes_cuts_and_own_code() {
    let mut original = open(fixture("exits/app.ll"));
    let mut snapshot = saved(&original);
    let changed = options(
        json!({ "cuts": [{ "from": "app::main", "to": "<f64 as Display>::fmt" }], "own": ["app::parse"] }),
    );
    original.set_options(&changed).unwrap();
    snapshot.set_options(&changed).unwrap();
    assert_eq!(snapshot.why("powers").unwrap().item.status.as_str(), "removed");
    assert_same_answers(&mut original, &mut snapshot);
}

#[test]
fn a_setting_that_it_was_saved_without_is_a_caveat() {
    let mut snapshot = saved(&sensor());
    snapshot
        .set_options(&options(json!({ "keep": ["main", "unused"] })))
        .unwrap();
    let caveats = snapshot.caveats();
    assert_eq!((caveats.len(), caveats[0].subject.as_str()), (1, "keep unused"));
}

#[test]
fn what_needs_code_or_other_inputs_is_refused() {
    let mut snapshot = saved(&open(fixture("exits/app.ll")));
    for error in [
        snapshot.prune().unwrap_err(),
        snapshot.reduce("main").unwrap_err(),
    ] {
        assert_eq!(error.kind, ErrorKind::Unsupported);
        assert!(error.message.contains("snapshot"), "{error}");
    }
    let inputs = vec![Input::new("a.ll", ""), snapshot.inputs()[0].clone()];
    let error = Workspace::open(inputs, &Options::default()).err().unwrap();
    assert!(error.message.contains("cannot be linked"), "{error}");
}

/// The samples were saved by the first release that wrote version 1, and are never saved again.
#[test]
fn version_1_keeps_opening_and_pairs_with_new_builds() {
    let mut pinned = open(fixture("exits/sensor.v1.snapshot"));
    let exit = pinned.cuts("powers").unwrap().exits.remove(0);
    assert_eq!(
        (exit.location.as_str(), exit.surroundings.as_str()),
        ("sensor.c:8", "in show")
    );
    assert_eq!((exit.step.kind.as_str(), exit.step.frames.len()), ("call", 2));
    assert_eq!(pinned.why("powers").unwrap().own.unwrap().bytes, 800);
    assert_eq!(pinned.why("unused").unwrap().item.status.as_str(), "removed");

    // Constants without a name are paired by digests, which therefore must not change.
    let mut pinned_ir = open(fixture("exits/app.v1.snapshot"));
    let mut ir = open(fixture("exits/app.ll"));
    for diff in [sensor().diff(&mut pinned, 0), ir.diff(&mut pinned_ir, 0)] {
        assert_eq!(diff.unwrap().total, 0);
    }
}

fn with_content(snapshot: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let (header, compressed) = snapshot.split_at(HEADER_BYTES);
    let mut content = decompress_to_vec_zlib(compressed).unwrap();
    change(&mut content);
    [header, &compress_to_vec_zlib(&content, 1)].concat()
}

#[test]
fn a_column_from_a_later_release_is_skipped() {
    let mut original = sensor();
    let extended = with_content(&original.snapshot().unwrap(), |content| {
        content.extend(b"\x0aitems.mood\x02\xff\xff")
    });
    assert_same_answers(&mut original, &mut open(extended));
}

#[test]
fn a_newer_or_damaged_snapshot_is_refused_by_name() {
    let snapshot = fixture("exits/sensor.v1.snapshot");
    let says = |bytes: &[u8], words: &str| {
        let error = refusal(bytes);
        assert!(error.message.contains(words), "{error}");
    };
    let mut newer = snapshot.clone();
    newer[HEADER_BYTES - 4] = 2;
    says(&newer, "has version 2");
    says(
        &[&snapshot[..18], &snapshot[19..]].concat(),
        "line ends were converted",
    );
    for length in (18..snapshot.len()).step_by(37) {
        says(&snapshot[..length], "its end is missing");
    }
    for at in (HEADER_BYTES..snapshot.len()).step_by(37) {
        let mut changed = snapshot.clone();
        changed[at] ^= 0x10;
        says(&changed, "snapshot is damaged");
    }
}

/// The checksum does not stop a file that was made wrongly.
#[test]
fn no_content_makes_a_question_panic() {
    let mut opened = 0;
    let with_types = open(fixture("rules/diarglist.ll"));
    for snapshot in [sensor().snapshot().unwrap(), with_types.snapshot().unwrap()] {
        let mut length = 0;
        with_content(&snapshot, |content| length = content.len());
        for at in (0..length).step_by(17) {
            let changed = with_content(&snapshot, |content| content[at] ^= 1 << (at % 4));
            let Ok(mut workspace) = crate::support::try_open(changed, &Options::default()) else {
                continue;
            };
            opened += 1;
            let report = workspace.report();
            _ = (
                workspace.top(0),
                workspace.cuts("*"),
                workspace.graph(&GraphQuery::default()),
            );
            let types = report.types.iter().map(|ty| &ty.name);
            for name in report.symbols.iter().map(|symbol| &symbol.name).chain(types) {
                _ = workspace.why(name);
            }
        }
    }
    assert!(opened > 50, "{opened}");
}

#[test]
fn a_permalink_to_machine_code_holds_a_snapshot_without_folders() {
    let mut original = sensor();
    let mut cut = original.options().clone();
    cut.cuts.push(Cut::new("main", "format_float"));
    original.set_options(&cut).unwrap();
    let state = original
        .shared_state(Some("digits"), SharedContents::Auto)
        .unwrap();
    let state = LinkState::from_link(&state.to_link("").unwrap()).unwrap();
    assert!(state.holds_snapshot());
    assert_eq!(state.selection.as_deref(), Some("@digits"));
    with_content(state.inputs[0].bytes(), |content| {
        assert!(!String::from_utf8_lossy(content).contains("ana/"));
    });

    let mut shared = Workspace::open(state.inputs, &state.options).unwrap();
    assert_eq!(json!(shared.report().symbols), json!(original.report().symbols));
    shared.set_options(&Options::default()).unwrap();
    assert_eq!(shared.cuts("powers").unwrap().exits[0].location, "sensor.c:8");

    let small = open(fixture("exits/app.ll"));
    assert!(
        !small
            .shared_state(None, SharedContents::Auto)
            .unwrap()
            .holds_snapshot()
    );
    assert!(
        !original
            .shared_state(None, SharedContents::Inputs)
            .unwrap()
            .holds_snapshot()
    );
}
