//! Between Rust's values and JavaScript's. Arguments and results are plain objects.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::{self, JSON, Object, Reflect};

use crate::Error;
use crate::diagnostic::QuestionProblem;

/// Either a result or what to throw.
pub type Answer<T = JsValue> = Result<T, JsValue>;

pub fn object<const N: usize>(fields: [(&str, JsValue); N]) -> Answer {
    let object = Object::new();
    for (name, value) in fields {
        Reflect::set(&object, &name.into(), &value)?;
    }
    Ok(object.into())
}

pub fn to_js(value: &impl Serialize) -> Answer {
    JSON::parse(&serde_json::to_string(value).map_err(JsError::from)?)
}

/// A missing argument is an object without fields.
pub fn from_js<T: DeserializeOwned>(value: &JsValue) -> Answer<T> {
    let json = JSON::stringify(value)?;
    let json = JsValue::from(json).as_string().unwrap_or_else(|| "{}".to_owned());
    Ok(serde_json::from_str(&json).map_err(invalid_argument)?)
}

pub fn invalid_argument(cause: impl ToString) -> Error {
    QuestionProblem::InvalidArgument(cause.to_string()).into()
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        thrown.set_name("WhyaliveError");
        let with_detail = to_js(&error).and_then(|detail| Reflect::set(&thrown, &"detail".into(), &detail));
        with_detail.err().unwrap_or_else(|| thrown.into())
    }
}
