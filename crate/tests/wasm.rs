//! The JavaScript face, run in a browser.

#![cfg(target_arch = "wasm32")]

use serde_json::{Value, json};
use wasm_bindgen::JsValue;
use wasm_bindgen::closure::Closure;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::js_sys::{Array, JSON, Reflect, Uint8Array};
use whyalive::wasm::{Workspace, decode_link, encode_link, is_permalink, permalink_limits, rules};

wasm_bindgen_test_configure!(run_in_browser);

const MODULE: &str = "@table = global ptr @_ZN2ns4usedEv
define internal void @_ZN2ns4usedEv() { ret void }
define internal void @spare() { ret void }";

fn js(value: Value) -> JsValue {
    JSON::parse(&value.to_string()).unwrap()
}

fn plain(value: JsValue) -> Value {
    serde_json::from_str(&String::from(JSON::stringify(&value).unwrap())).unwrap()
}

fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap()
}

fn loaded(text: &str) -> Workspace {
    let mut workspace = Workspace::new();
    workspace.set_input(0, "a.ll".into(), text.into()).unwrap();
    workspace.load(JsValue::UNDEFINED, None).unwrap();
    workspace
}

#[wasm_bindgen_test]
fn answers_are_plain_objects() {
    let mut workspace = loaded(MODULE);
    assert_eq!(plain(workspace.summary().unwrap())["counts"]["removed"], 1);
    assert_eq!(
        plain(workspace.why("ns::used", None).unwrap())["paths"][0][0]["from"],
        "@table"
    );
    assert_eq!(
        plain(workspace.symbols(js(json!({ "search": "ns::" }))).unwrap())["total"],
        1
    );
    assert!(workspace.hover(0, 9, 1).unwrap().is_null());
}

#[wasm_bindgen_test]
fn new_options_can_be_compared_with_the_old() {
    let mut workspace = loaded(MODULE);
    workspace
        .load(
            js(json!({ "cuts": [{ "from": "table", "to": "ns::used" }] })),
            None,
        )
        .unwrap();
    let diff = plain(workspace.diff_options(js(json!({})), 0).unwrap());
    assert_eq!(diff["message"], "ns::used is now removed (1 instruction).");
    assert!(
        plain(rules(js(json!({ "without": ["comdat"] }))).unwrap())
            .as_array()
            .unwrap()
            .iter()
            .any(|rule| rule["name"] == "comdat" && rule["on"] == false)
    );
}

#[wasm_bindgen_test]
fn a_failure_is_thrown_with_its_place_and_the_last_analysis_stays() {
    assert_eq!(
        plain(field(&Workspace::new().summary().unwrap_err(), "detail"))["kind"],
        "unsupported"
    );
    let mut workspace = loaded(MODULE);
    workspace
        .set_input(
            0,
            "a.ll".into(),
            "@g = global i8 0\n@h = global i8 ?\n@i = global i8 0\n".into(),
        )
        .unwrap();
    let thrown = workspace.load(js(json!({})), None).unwrap_err();
    assert_eq!(field(&thrown, "name"), "WhyaliveError");
    assert_eq!(plain(field(&thrown, "detail"))["place"]["text"]["line"], 2);
    assert_eq!(plain(workspace.item("spare").unwrap())["status"], "removed");
    assert!(workspace.set_input(5, "b.ll".into(), Vec::new()).is_err());
    assert!(workspace.load(js(json!({ "llvm": "new" })), None).is_err());
}

#[wasm_bindgen_test]
fn progress_is_reported_for_each_phase() {
    let (mut workspace, heard) = (Workspace::new(), Array::new());
    let phases = heard.clone();
    let listener =
        Closure::<dyn Fn(JsValue)>::new(move |progress| _ = phases.push(&field(&progress, "phase")));
    workspace.set_input(0, "a.ll".into(), MODULE.into()).unwrap();
    workspace
        .load(js(json!({})), Some(listener.into_js_value().into()))
        .unwrap();
    assert_eq!([heard.at(0), heard.at(-1)], ["reading", "collecting"]);
}

#[wasm_bindgen_test]
fn a_link_carries_bytes() {
    let state = js(json!({ "inputs": [{ "name": "a.bc" }], "options": { "llvm": 19 }, "selection": "@f" }));
    let first_input = |state: &JsValue| Array::from(&field(state, "inputs")).get(0);
    Reflect::set(
        &first_input(&state),
        &"bytes".into(),
        &Uint8Array::from(&[0xC0, 0xDE][..]),
    )
    .unwrap();
    let opened = decode_link(&encode_link("http://localhost/", state).unwrap()).unwrap();
    assert_eq!(
        Uint8Array::new(&field(&first_input(&opened), "bytes")).to_vec(),
        [0xC0, 0xDE]
    );
    assert_eq!(
        [
            &plain(opened.clone())["options"]["llvm"],
            &plain(opened)["selection"]
        ],
        [&json!(19), &json!("@f")]
    );
    assert!(decode_link("#v1:damaged").is_err());
}

#[wasm_bindgen_test]
fn the_crate_says_what_a_permalink_is() {
    assert!(is_permalink("See <https://example.org/%23v1%3AeNo>".into()));
    assert!(is_permalink(
        Uint8Array::from(&b"\xFF\xFE#\0v\x001\0:\0"[..]).into()
    ));
    assert!(!is_permalink(MODULE.into()));
    assert_eq!(plain(permalink_limits().unwrap())["longest"], 2 << 20);
}

/// The stack is far smaller here than natively.
#[wasm_bindgen_test]
fn the_deepest_mangling_does_not_exhaust_the_stack() {
    let names = [
        format!("_Z1f{}i", "P".repeat(5_000)),
        format!("_RINvC1a1f{}uE", "R".repeat(5_000)),
    ];
    let mut workspace = loaded(&names.map(|name| format!("declare void @{name}()\n")).concat());
    assert_eq!(
        plain(workspace.search("_", 0).unwrap()).as_array().unwrap().len(),
        2
    );
}
