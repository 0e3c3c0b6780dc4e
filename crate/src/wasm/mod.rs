//! The JavaScript face of the workspace: its inputs and their analysis. Each kind of question has a file beside this.

mod convert;
mod first_questions;
#[cfg(not(feature = "start-up"))]
mod input_buffer;
#[cfg(not(feature = "start-up"))]
mod later_questions;
#[cfg(not(feature = "start-up"))]
mod markdown;
mod page;
mod permalink;

use wasm_bindgen::prelude::*;
use web_sys::Performance;
use web_sys::js_sys::{self, Function, Reflect};

use crate::diagnostic::QuestionProblem;
use crate::{Error, Input, Progress};
use convert::{Answer, from_js, to_js};
pub use first_questions::rules;
pub use page::{excerpt_of, limits};
pub use permalink::{decode_link, decode_link_bytes, encode_link, is_permalink, permalink_limits};

/// Each report of progress is a message between threads, and nobody reads more than a few a second.
const MILLISECONDS_BETWEEN_REPORTS: f64 = 40.0;

#[wasm_bindgen(typescript_custom_section)]
const WIRE_TYPES: &str = r#"import type * as wire from "./wire.js";
export type * from "./wire.js";
/** Options may be left out, so that a new one breaks no caller. */
type PartialLinkState = Omit<wire.LinkState, "options" | "baseline"> & {
    options: Partial<wire.Options>;
    baseline?: PartialLinkState;
};"#;

#[wasm_bindgen(start, private)]
fn start() {
    console_error_panic_hook::set_once();
}

/// Inputs, and the last good analysis of them. A failure throws a `WhyaliveError` whose `detail` is a `Failure`.
#[wasm_bindgen]
#[derive(Default)]
pub struct Workspace {
    draft: Vec<Input>,
    loaded: Option<crate::Workspace>,
}

#[wasm_bindgen]
impl Workspace {
    /// A workspace without inputs.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces an input for the next `load`, or appends one if `index` is the number of inputs.
    #[wasm_bindgen(js_name = setInput)]
    pub fn set_input(&mut self, index: usize, name: String, bytes: Vec<u8>) -> Answer<()> {
        self.put(index, Input::new(name, bytes))
    }

    /// Leaves an input out of the next `load`.
    #[wasm_bindgen(js_name = removeInput)]
    pub fn remove_input(&mut self, index: usize) -> Answer<()> {
        self.draft.get(index).ok_or_else(|| no_such_input(index))?;
        self.draft.remove(index);
        Ok(())
    }

    /// Leaves all inputs out of the next `load`.
    #[wasm_bindgen(js_name = clearInputs)]
    pub fn clear_inputs(&mut self) {
        self.draft.clear();
    }

    /// Analyses the inputs, redoing only what has changed. If it throws, the last analysis stays.
    #[wasm_bindgen(unchecked_return_type = "wire.Summary")]
    pub fn load(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.Options>")] options: JsValue,
        #[wasm_bindgen(js_name = onProgress, unchecked_optional_param_type = "(progress: wire.Progress) => void")]
        on_progress: Option<Function>,
    ) -> Answer {
        let (inputs, options) = (self.draft.clone(), from_js(&options)?);
        let progress = &mut throttled(on_progress);
        match &mut self.loaded {
            Some(loaded) => loaded.load(inputs, &options, progress)?,
            None => self.loaded = Some(crate::Workspace::open_with_progress(inputs, &options, progress)?),
        }
        self.summary()
    }

    /// Computes now what search and selection would compute on first use.
    pub fn prepare(&mut self) -> Answer<()> {
        Ok(self.loaded()?.prepare()?)
    }
}

impl Workspace {
    fn put(&mut self, index: usize, input: Input) -> Answer<()> {
        if index == self.draft.len() {
            self.draft.push(input);
        } else {
            *self.draft.get_mut(index).ok_or_else(|| no_such_input(index))? = input;
        }
        Ok(())
    }

    fn loaded(&mut self) -> Result<&mut crate::Workspace, Error> {
        self.loaded
            .as_mut()
            .ok_or_else(|| QuestionProblem::NothingLoaded.into())
    }
}

fn throttled(listener: Option<Function>) -> impl FnMut(Progress) {
    let clock = Reflect::get(&js_sys::global(), &"performance".into())
        .ok()
        .filter(JsValue::is_object);
    let clock = clock.map(Performance::unchecked_from_js);
    let mut last = None;
    move |progress| {
        let Some(listener) = &listener else { return };
        let now = clock.as_ref().map_or(0.0, Performance::now);
        if last
            .is_none_or(|(phase, time)| phase != progress.phase || now - time >= MILLISECONDS_BETWEEN_REPORTS)
        {
            last = Some((progress.phase, now));
            // A listener's fault is no reason to give up the analysis.
            if let Err(thrown) =
                to_js(&progress).and_then(|progress| listener.call1(&JsValue::NULL, &progress))
            {
                web_sys::console::error_1(&thrown);
            }
        }
    }
}

fn no_such_input(index: usize) -> Error {
    QuestionProblem::NoSuchInput(index).into()
}
