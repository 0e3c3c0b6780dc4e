//! The JSON of the commands is a contract: fields are only ever added.
//!
//! Each file in `tests/json` is a test. It has the `arguments` of a command, its exit `status`, and an `answer` that
//! the command must still give. In an answer, the string `"…"` stands for any prose. At the end of a list, it lets
//! the list gain elements.
//!
//! To add a test, write a file with `arguments` alone and run `BLESS=1 cargo test json`.
//! That never changes an answer that is there.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use whyalive::LinkState;

use super::process::run;
use crate::support::{files_ending_in, is_blessing};

const ANYTHING: &str = "…";

/// Text for people, which is no part of the contract.
const PROSE_FIELDS: [&str; 10] = [
    "advice",
    "description",
    "fromLabel",
    "help",
    "label",
    "message",
    "note",
    "reason",
    "text",
    "where",
];

#[test]
fn every_pinned_answer_is_still_given() {
    let mut commands = Vec::new();
    for path in files_ending_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/json"), ".json") {
        let mut pinned: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        let arguments = pinned["arguments"].as_str().unwrap().to_owned();
        let given = run(&format!("--json {arguments}"));
        if pinned["answer"].is_null() && is_blessing() {
            pinned["status"] = json!(given.status);
            pinned["answer"] = given.json();
            blank_prose(&mut pinned["answer"]);
            fs::write(&path, format!("{pinned:#}\n")).unwrap();
        }
        if let Err(difference) = compare(&pinned["answer"], &given.json()) {
            panic!("{}: answer{difference}", path.display());
        }
        assert_eq!(pinned["status"], given.status, "{}", path.display());
        commands.push(arguments.split(' ').next().unwrap().to_owned());
    }
    for command in command_names() {
        assert!(commands.contains(&command), "no answer of `{command}` is pinned");
    }
}

#[test]
fn only_additions_pass() {
    let pinned = json!({ "a": [1, { "b": "…" }], "rules": ["x", "z", "…"] });
    let passes = |given: Value| compare(&pinned, &given).is_ok();
    assert!(passes(
        json!({ "a": [1, { "b": "words", "c": 2 }], "rules": ["x", "y", "z"] })
    ));
    assert!(!passes(
        json!({ "a": [2, { "b": "words" }], "rules": ["x", "z"] })
    ));
    assert!(!passes(json!({ "a": [1, { "b": null }], "rules": ["x", "z"] })));
    assert!(!passes(
        json!({ "a": [1, { "b": "words" }, 3], "rules": ["x", "z"] })
    ));
    assert!(!passes(
        json!({ "a": [1, { "b": "words" }], "rules": ["x", "y"] })
    ));
    assert!(compare(&json!({ "a": null }), &json!({})).is_err());
}

/// As `--help` lists them.
fn command_names() -> Vec<String> {
    let help = run("--help").out;
    let (_, list) = help.split_once("Commands:\n").unwrap();
    let mut names = Vec::new();
    for line in list.lines().take_while(|line| !line.is_empty()) {
        names.push(line.split_whitespace().next().unwrap().to_owned());
    }
    names.retain(|name| name != "help");
    names
}

/// The error is the path to the first difference, and what it is.
fn compare(pinned: &Value, given: &Value) -> Result<(), String> {
    match (pinned, given) {
        (Value::Object(pinned), Value::Object(given)) => {
            for (key, pinned) in pinned {
                let given = given.get(key).ok_or(format!(".{key} is gone"))?;
                compare(pinned, given).map_err(|difference| format!(".{key}{difference}"))?;
            }
            Ok(())
        }
        (Value::Array(pinned), Value::Array(given)) => compare_lists(pinned, given),
        (Value::String(pinned), Value::String(given)) if is_same_text(pinned, given) => Ok(()),
        _ if pinned == given => Ok(()),
        _ => Err(format!(" was {pinned}, and is now {given}")),
    }
}

fn compare_lists(pinned: &[Value], given: &[Value]) -> Result<(), String> {
    if let [required @ .., last] = pinned
        && last == ANYTHING
    {
        let mut rest = given.iter();
        for element in required {
            if !rest.any(|given| compare(element, given).is_ok()) {
                return Err(format!(" no longer has {element}"));
            }
        }
        return Ok(());
    }
    if pinned.len() != given.len() {
        return Err(format!(
            " had {} elements, and now has {}",
            pinned.len(),
            given.len()
        ));
    }
    for (index, (pinned, given)) in pinned.iter().zip(given).enumerate() {
        compare(pinned, given).map_err(|difference| format!("[{index}]{difference}"))?;
    }
    Ok(())
}

/// A permalink is judged by what it holds, since a newer compressor may spell that differently.
fn is_same_text(pinned: &str, given: &str) -> bool {
    match LinkState::from_link(pinned) {
        Ok(state) => LinkState::from_link(given) == Ok(state),
        Err(_) => pinned == ANYTHING,
    }
}

fn blank_prose(value: &mut Value) {
    match value {
        Value::Array(elements) => {
            for element in elements {
                blank_prose(element);
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                if field.is_string() && PROSE_FIELDS.contains(&key.as_str()) {
                    *field = json!(ANYTHING);
                }
                blank_prose(field);
            }
        }
        _ => {}
    }
}
