//! Making, recognising and opening permalinks.

use wasm_bindgen::prelude::*;
use web_sys::js_sys::{self, Array, Reflect, Uint8Array};

use super::convert::{Answer, from_js, invalid_argument, object, to_js};
use crate::{Input, LinkState};

/// A permalink to the playground at `base` that holds all of `state`.
#[wasm_bindgen(js_name = encodeLink)]
pub fn encode_link(
    base: &str,
    #[wasm_bindgen(unchecked_param_type = "PartialLinkState")] state: JsValue,
) -> Answer<String> {
    let baseline = field(&state, "baseline")?;
    let mut state = side_from_js(&state)?;
    if baseline.is_object() {
        state.baseline = Some(Box::new(side_from_js(&baseline)?));
    }
    Ok(state.to_link(base)?)
}

/// A state without its baseline.
fn side_from_js(state: &JsValue) -> Answer<LinkState> {
    let mut inputs = Vec::new();
    for input in Array::from(&field(state, "inputs")?) {
        let Ok(bytes) = field(&input, "bytes")?.dyn_into::<Uint8Array>() else {
            return Err(invalid_argument("an input's `bytes` must be a Uint8Array").into());
        };
        let name: String = from_js(&field(&input, "name")?)?;
        inputs.push(Input::new(name, bytes.to_vec()));
    }
    Ok(LinkState {
        inputs,
        options: from_js(&field(state, "options")?)?,
        selection: field(state, "selection")?.as_string(),
        view: field(state, "view")?.as_string(),
        baseline: None,
    })
}

fn field(object: &JsValue, name: &str) -> Answer {
    Reflect::get(object, &name.into())
}

/// What a permalink holds, whatever its base.
#[wasm_bindgen(js_name = decodeLink, unchecked_return_type = "wire.LinkState")]
pub fn decode_link(text: &str) -> Answer {
    decode_link_bytes(text.as_bytes())
}

/// Like `decodeLink`, for the content of a file, which may be UTF-16.
#[wasm_bindgen(js_name = decodeLinkBytes, unchecked_return_type = "wire.LinkState")]
pub fn decode_link_bytes(bytes: &[u8]) -> Answer {
    state_to_js(&LinkState::from_link_bytes(bytes)?)
}

pub(super) fn state_to_js(state: &LinkState) -> Answer {
    let inputs = Array::new();
    for input in &state.inputs {
        let bytes = Uint8Array::from(input.bytes());
        inputs.push(&object([("name", input.name().into()), ("bytes", bytes.into())])?);
    }
    let converted = object([
        ("inputs", inputs.into()),
        ("options", to_js(&state.options)?),
        ("selection", to_js(&state.selection)?),
        ("view", to_js(&state.view)?),
    ])?;
    if let Some(baseline) = &state.baseline {
        Reflect::set(&converted, &"baseline".into(), &state_to_js(baseline)?)?;
    }
    Ok(converted)
}

/// Whether a paste, an address or the content of a file is meant as a permalink. The first 16 KiB decide.
#[wasm_bindgen(js_name = isPermalink)]
pub fn is_permalink(#[wasm_bindgen(unchecked_param_type = "string | Uint8Array")] text: JsValue) -> bool {
    // Only the start is copied, since the text may be a module of 256 MiB.
    let end = crate::api::permalink::DECIDING_BYTES as u32;
    if let Some(bytes) = text.dyn_ref::<Uint8Array>() {
        return LinkState::is_link(&bytes.subarray(0, end).to_vec());
    }
    match text.dyn_ref::<js_sys::JsString>() {
        Some(text) => LinkState::is_link(String::from(text.slice(0, end)).as_bytes()),
        None => false,
    }
}

/// The most characters of a permalink that an issue tracker takes, and that a browser opens.
#[wasm_bindgen(js_name = permalinkLimits, unchecked_return_type = "{ comfortable: number; longest: number }")]
pub fn permalink_limits() -> Answer {
    object([
        ("comfortable", crate::COMFORTABLE_PERMALINK_LENGTH.into()),
        ("longest", crate::LONGEST_PERMALINK_LENGTH.into()),
    ])
}
