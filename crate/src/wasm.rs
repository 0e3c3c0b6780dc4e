//! The JavaScript face of the workspace. Arguments and results are plain objects.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::Performance;
use web_sys::js_sys::{self, Array, Function, JSON, Object, Reflect, Uint8Array};

use crate::diagnostic::QuestionProblem;
use crate::{Error, Input, LinkState, Progress, unstable};

/// Either a result or what to throw.
type Answer<T = JsValue> = Result<T, JsValue>;

/// Each report of progress is a message between threads, and nobody reads more than a few a second.
const MILLISECONDS_BETWEEN_REPORTS: f64 = 40.0;

#[wasm_bindgen(typescript_custom_section)]
const WIRE_TYPES: &str = r#"import type * as wire from "./wire.js";
export type * from "./wire.js";
/** Options may be left out, so that a new one breaks no caller. */
type PartialLinkState = Omit<wire.LinkState, "options"> & { options: Partial<wire.Options> };"#;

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
        let input = Input::new(name, bytes);
        if index == self.draft.len() {
            self.draft.push(input);
        } else {
            *self.draft.get_mut(index).ok_or_else(|| no_such_input(index))? = input;
        }
        Ok(())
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

    /// The verdict in numbers.
    #[wasm_bindgen(unchecked_return_type = "wire.Summary")]
    pub fn summary(&mut self) -> Answer {
        to_js(&self.loaded()?.summary())
    }

    /// The findings, errors first.
    #[wasm_bindgen(unchecked_return_type = "wire.Page<wire.Finding>")]
    pub fn findings(&mut self, offset: usize, limit: usize) -> Answer {
        to_js(&self.loaded()?.findings(offset, limit))
    }

    /// The symbol or type that a NAME means.
    #[wasm_bindgen(unchecked_return_type = "wire.Item")]
    pub fn item(&mut self, name: &str) -> Answer {
        to_js(&self.loaded()?.item(name)?)
    }

    /// Why a symbol or type has its status. Chains longer than `steps` lose their middle.
    #[wasm_bindgen(unchecked_return_type = "wire.Why")]
    pub fn why(&mut self, name: &str, steps: Option<usize>) -> Answer {
        to_js(&self.loaded()?.why_within(name, steps.unwrap_or(0))?)
    }

    /// Like `top`, in a chosen measure, as a tree, or by groups that add up.
    #[wasm_bindgen(js_name = topWith, unchecked_return_type = "wire.Top")]
    pub fn top_with(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.TopQuery>")] query: JsValue,
    ) -> Answer {
        to_js(&self.loaded()?.top_with(&from_js(&query)?)?)
    }

    /// Like `cuts` or, without a GLOB, `bestCuts`, in a chosen measure.
    #[wasm_bindgen(js_name = cutsWith, unchecked_return_type = "wire.Cuts")]
    pub fn cuts_with(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.CutsQuery>")] query: JsValue,
    ) -> Answer {
        to_js(&self.loaded()?.cuts_with(&from_js(&query)?)?)
    }

    /// What changed from other options to the present ones.
    #[wasm_bindgen(js_name = diffOptions, unchecked_return_type = "wire.Diff")]
    pub fn diff_options(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.Options>")] old: JsValue,
        limit: usize,
    ) -> Answer {
        to_js(&self.loaded()?.diff_options(&from_js(&old)?, limit)?)
    }

    /// A window of the table of symbols.
    #[wasm_bindgen(unchecked_return_type = "wire.Page<wire.SymbolRow>")]
    pub fn symbols(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.TableQuery>")] query: JsValue,
    ) -> Answer {
        to_js(&self.loaded()?.symbols(&from_js(&query)?)?)
    }

    /// A window of the table of types.
    #[wasm_bindgen(unchecked_return_type = "wire.Page<wire.TypeRow>")]
    pub fn types(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.TableQuery>")] query: JsValue,
    ) -> Answer {
        to_js(&self.loaded()?.types(&from_js(&query)?)?)
    }

    /// The symbols and types whose names contain some words, best first.
    #[wasm_bindgen(unchecked_return_type = "wire.Item[]")]
    pub fn search(&mut self, text: &str, limit: usize) -> Answer {
        to_js(&self.loaded()?.search(text, limit))
    }

    /// The part of the graph that is worth drawing.
    #[wasm_bindgen(unchecked_return_type = "wire.GraphView")]
    pub fn graph(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.GraphQuery>")] query: JsValue,
    ) -> Answer {
        to_js(&self.loaded()?.graph(&from_js(&query)?)?)
    }

    /// The symbols in a region of a map, and the references into it.
    #[wasm_bindgen(unchecked_return_type = "wire.RegionContents")]
    pub fn region(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.RegionQuery>")] query: JsValue,
    ) -> Answer {
        to_js(&self.loaded()?.region(&from_js(&query)?)?)
    }

    /// Two levels of nested sizes.
    #[wasm_bindgen(unchecked_return_type = "wire.Treemap")]
    pub fn treemap(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.TreemapQuery>")] query: JsValue,
    ) -> Answer {
        to_js(&self.loaded()?.treemap(&from_js(&query)?)?)
    }

    /// A Decl's values, in pre-order.
    #[wasm_bindgen(unchecked_return_type = "wire.Page<wire.ValueNode>")]
    pub fn value(&mut self, name: &str, offset: usize, limit: usize) -> Answer {
        to_js(&self.loaded()?.value(name, offset, limit)?)
    }

    /// The events of the collection, in order.
    #[wasm_bindgen(unchecked_return_type = "wire.Page<wire.CollectionStep>")]
    pub fn steps(&mut self, offset: usize, limit: usize) -> Answer {
        to_js(&self.loaded()?.steps(offset, limit))
    }

    /// What to dim and underline in some lines of an input.
    #[wasm_bindgen(unchecked_return_type = "wire.Decoration[]")]
    pub fn decorations(&mut self, input: u32, first: u32, last: u32) -> Answer {
        to_js(&self.loaded()?.decorations(input, first, last))
    }

    /// The symbol or type at a position.
    #[wasm_bindgen(unchecked_return_type = "wire.Hover | null")]
    pub fn hover(&mut self, input: u32, line: u32, column: u32) -> Answer {
        to_js(&self.loaded()?.hover(input, line, column)?)
    }

    /// Some lines of a text input.
    #[wasm_bindgen(unchecked_return_type = "wire.Excerpt")]
    pub fn excerpt(&mut self, input: u32, first: u32, lines: u32) -> Answer {
        to_js(&self.loaded()?.excerpt(input, first, lines)?)
    }

    /// The symbols of an input, one a line.
    #[wasm_bindgen(unchecked_return_type = "wire.Page<wire.OutlineRow>")]
    pub fn outline(&mut self, input: u32, offset: usize, limit: usize) -> Answer {
        to_js(&self.loaded()?.outline(input, offset, limit))
    }
}

/// What the page does not ask until the user does something. It fetches the full module for these.
#[cfg(not(feature = "start-up"))]
#[wasm_bindgen]
impl Workspace {
    /// The verdict on every symbol and type, with the options and what their cuts change.
    #[wasm_bindgen(unchecked_return_type = "wire.Report")]
    pub fn report(&mut self) -> Answer {
        let workspace = self.loaded()?;
        let mut report = workspace.report();
        report.effect_of_cuts = workspace.effect_of_cuts(0)?;
        to_js(&report)
    }

    /// Whether a text that is not the NAME of one item is a GLOB or a namespace, and so one for `whyAll`.
    #[wasm_bindgen(js_name = meansMany)]
    pub fn means_many(&mut self, text: &str) -> Answer<bool> {
        Ok(self.loaded()?.means_many(text))
    }

    /// Why the symbols of a GLOB or a namespace are alive, grouped by where their chains leave the user's code.
    #[wasm_bindgen(js_name = whyAll, unchecked_return_type = "wire.WhyAll")]
    pub fn why_all(&mut self, glob: &str, limit: usize, steps: Option<usize>) -> Answer {
        to_js(&self.loaded()?.why_all(glob, limit, steps.unwrap_or(0))?)
    }

    /// What each symbol alone keeps alive, largest first.
    #[wasm_bindgen(unchecked_return_type = "wire.Top")]
    pub fn top(&mut self, limit: usize) -> Answer {
        to_js(&self.loaded()?.top(limit)?)
    }

    /// The fewest references whose removal frees everything that matches.
    #[wasm_bindgen(unchecked_return_type = "wire.Cuts")]
    pub fn cuts(&mut self, glob: &str) -> Answer {
        to_js(&self.loaded()?.cuts(glob)?)
    }

    /// The single cuts that free most.
    #[wasm_bindgen(js_name = bestCuts, unchecked_return_type = "wire.Cuts")]
    pub fn best_cuts(&mut self, limit: usize) -> Answer {
        to_js(&self.loaded()?.best_cuts(limit)?)
    }

    /// Whether there is no error, and the GLOBs match only what is dead and alive.
    #[wasm_bindgen(unchecked_return_type = "wire.Check")]
    pub fn check(&mut self, dead: Vec<String>, alive: Vec<String>) -> Answer {
        to_js(&self.loaded()?.check(&dead, &alive)?)
    }

    /// Like `check`, and whether no more is alive than a budget allows.
    #[wasm_bindgen(js_name = checkWith, unchecked_return_type = "wire.Check")]
    pub fn check_with(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.CheckQuery>")] query: JsValue,
    ) -> Answer {
        to_js(&self.loaded()?.check_with(&from_js(&query)?)?)
    }

    /// What changed from another workspace to this one.
    #[wasm_bindgen(unchecked_return_type = "wire.Diff")]
    pub fn diff(&mut self, old: &mut Workspace, limit: usize) -> Answer {
        to_js(&self.loaded()?.diff(old.loaded()?, limit)?)
    }

    /// Like `diff`, in a chosen measure and with a limit on growth.
    #[wasm_bindgen(js_name = diffWith, unchecked_return_type = "wire.Diff")]
    pub fn diff_with(
        &mut self,
        old: &mut Workspace,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.DiffQuery>")] query: JsValue,
    ) -> Answer {
        to_js(&self.loaded()?.diff_with(old.loaded()?, &from_js(&query)?)?)
    }

    /// The same part as DOT or Mermaid.
    pub fn diagram(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "wire.DiagramFormat")] format: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.GraphQuery>")] query: JsValue,
    ) -> Answer<String> {
        Ok(self.loaded()?.diagram(from_js(&format)?, &from_js(&query)?)?)
    }

    /// The input without what was removed.
    pub fn prune(&mut self) -> Answer<Vec<u8>> {
        Ok(self.loaded()?.prune()?)
    }

    /// The lines that pruning changes, with some around them.
    #[wasm_bindgen(js_name = pruneDiff, unchecked_return_type = "wire.Page<wire.DiffLine>")]
    pub fn prune_diff(&mut self, offset: usize, limit: usize) -> Answer {
        to_js(&self.loaded()?.prune_diff(offset, limit)?)
    }

    /// A small input that gives a NAME the same status for the same reason.
    #[wasm_bindgen(unchecked_return_type = "wire.Reduced")]
    pub fn reduce(&mut self, name: &str) -> Answer {
        to_js(&self.loaded()?.reduce(name)?)
    }

    /// Unstable: whether `prune` removes anything, and what it mends.
    #[wasm_bindgen(js_name = pruneSummary, unchecked_return_type = "wire.PruneSummary")]
    pub fn prune_summary(&mut self) -> Answer {
        to_js(&unstable::prune_summary(self.loaded()?)?)
    }

    /// Unstable: `prune` in a chosen style.
    #[wasm_bindgen(js_name = pruneAs)]
    pub fn prune_as(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "wire.PruneStyle")] style: JsValue,
    ) -> Answer<Vec<u8>> {
        Ok(unstable::prune_as(self.loaded()?, from_js(&style)?)?)
    }

    /// Unstable: `pruneDiff` in a chosen style.
    #[wasm_bindgen(js_name = pruneDiffAs, unchecked_return_type = "wire.Page<wire.DiffLine>")]
    pub fn prune_diff_as(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "wire.PruneStyle")] style: JsValue,
        offset: usize,
        limit: usize,
    ) -> Answer {
        to_js(&unstable::prune_diff_as(
            self.loaded()?,
            from_js(&style)?,
            offset,
            limit,
        )?)
    }

    /// The symbols, sizes, references, reasons and source lines as a file, which opens as any other input does.
    pub fn snapshot(&mut self) -> Answer<Vec<u8>> {
        Ok(self.loaded()?.snapshot()?)
    }

    /// What to give `encodeLink` so that others can open this analysis: the inputs, or a snapshot of them.
    #[wasm_bindgen(js_name = sharedState, unchecked_return_type = "wire.LinkState")]
    pub fn shared_state(
        &mut self,
        selection: Option<String>,
        #[wasm_bindgen(unchecked_param_type = "wire.SharedContents")] contents: JsValue,
    ) -> Answer {
        state_to_js(
            &self
                .loaded()?
                .shared_state(selection.as_deref(), from_js(&contents)?)?,
        )
    }

    /// Unstable: a permalink that holds a snapshot in place of the inputs. The selection need not exist any more.
    #[wasm_bindgen(js_name = snapshotLink)]
    pub fn snapshot_link(&mut self, base: &str, selection: Option<String>, view: String) -> Answer<String> {
        let workspace = self.loaded()?;
        let selection = selection.filter(|name| workspace.item(name).is_ok());
        let mut state = workspace.shared_state(selection.as_deref(), crate::SharedContents::Snapshot)?;
        state.view = Some(view);
        Ok(state.to_link(base)?)
    }
}

/// The same answers as Markdown, to paste into a pull request.
#[cfg(not(feature = "start-up"))]
#[wasm_bindgen]
impl Workspace {
    /// The counts, the findings, the largest removed symbols and what the cuts change.
    #[wasm_bindgen(js_name = reportMarkdown)]
    pub fn report_markdown(&mut self, limit: usize) -> Answer<String> {
        let workspace = self.loaded()?;
        let mut report = workspace.brief_report();
        report.findings = workspace.findings(0, limit).rows;
        report.effect_of_cuts = workspace.effect_of_cuts(limit)?;
        Ok(report.to_markdown())
    }

    /// As `why`.
    #[wasm_bindgen(js_name = whyMarkdown)]
    pub fn why_markdown(&mut self, name: &str, steps: Option<usize>) -> Answer<String> {
        let workspace = self.loaded()?;
        let why = workspace.why_within(name, steps.unwrap_or(0))?;
        Ok(why.to_markdown(&workspace.summary()))
    }

    /// As `cutsWith`.
    #[wasm_bindgen(js_name = cutsMarkdown)]
    pub fn cuts_markdown(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.CutsQuery>")] query: JsValue,
    ) -> Answer<String> {
        let workspace = self.loaded()?;
        let cuts = workspace.cuts_with(&from_js(&query)?)?;
        Ok(cuts.to_markdown(&workspace.summary()))
    }

    /// As `whyAll`.
    #[wasm_bindgen(js_name = whyAllMarkdown)]
    pub fn why_all_markdown(&mut self, glob: &str, limit: usize, steps: Option<usize>) -> Answer<String> {
        let workspace = self.loaded()?;
        let why = workspace.why_all(glob, limit, steps.unwrap_or(0))?;
        Ok(why.to_markdown(&workspace.summary()))
    }

    /// As `topWith`.
    #[wasm_bindgen(js_name = topMarkdown)]
    pub fn top_markdown(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.TopQuery>")] query: JsValue,
    ) -> Answer<String> {
        let workspace = self.loaded()?;
        let top = workspace.top_with(&from_js(&query)?)?;
        Ok(top.to_markdown(&workspace.summary()))
    }

    /// As `diffWith`.
    #[wasm_bindgen(js_name = diffMarkdown)]
    pub fn diff_markdown(
        &mut self,
        old: &mut Workspace,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.DiffQuery>")] query: JsValue,
    ) -> Answer<String> {
        let (old, new) = (old.loaded()?, self.loaded()?);
        let diff = new.diff_with(old, &from_js(&query)?)?;
        Ok(diff.to_markdown(&old.summary(), &new.summary()))
    }

    /// As `checkWith`.
    #[wasm_bindgen(js_name = checkMarkdown)]
    pub fn check_markdown(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.CheckQuery>")] query: JsValue,
    ) -> Answer<String> {
        let workspace = self.loaded()?;
        let check = workspace.check_with(&from_js(&query)?)?;
        Ok(check.to_markdown(&workspace.summary()))
    }
}

/// Questions that only the playground needs. They may change in any release.
#[wasm_bindgen]
impl Workspace {
    /// Unstable: a window of the list that `Why.referrers` is the start of.
    #[wasm_bindgen(unchecked_return_type = "wire.Page<wire.Referrer>")]
    pub fn referrers(&mut self, name: &str, offset: usize, limit: usize) -> Answer {
        to_js(&unstable::referrers(self.loaded()?, name, offset, limit)?)
    }

    /// Unstable: the index of a NAME's row in the table of symbols or of types, whichever has it.
    #[wasm_bindgen(js_name = rowOf, unchecked_return_type = "number | null")]
    pub fn row_of(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Partial<wire.TableQuery>")] query: JsValue,
        name: &str,
    ) -> Answer {
        to_js(&unstable::row_of(self.loaded()?, &from_js(&query)?, name)?)
    }

    /// Unstable: the index of a NAME's row in the outline of an input.
    #[wasm_bindgen(js_name = outlineRowOf, unchecked_return_type = "number | null")]
    pub fn outline_row_of(&mut self, input: u32, name: &str) -> Answer {
        to_js(&unstable::outline_row_of(self.loaded()?, input, name)?)
    }

    /// Unstable: a window of the tree of an input's objects. `toggled` lists the branches that are not as they start.
    #[wasm_bindgen(unchecked_return_type = "wire.Page<wire.ObjectRow>")]
    pub fn objects(&mut self, input: u32, toggled: Vec<String>, offset: usize, limit: usize) -> Answer {
        to_js(&unstable::objects(self.loaded()?, input, &toggled, offset, limit))
    }

    /// Unstable: opens the branches of that tree around a NAME, if the input defines it.
    #[wasm_bindgen(js_name = placeInObjects, unchecked_return_type = "wire.ObjectPlace | null")]
    pub fn place_in_objects(&mut self, input: u32, toggled: Vec<String>, name: &str) -> Answer {
        to_js(&unstable::place_in_objects(
            self.loaded()?,
            input,
            &toggled,
            name,
        )?)
    }
}

/// Unstable: the LLVM versions and the size of input that this build accepts.
#[wasm_bindgen(unchecked_return_type = "wire.Limits")]
pub fn limits() -> Answer {
    to_js(&unstable::limits())
}

/// Unstable: some lines of a text that need not be valid input, to show an error in its place.
#[wasm_bindgen(js_name = excerptOf, unchecked_return_type = "wire.Excerpt")]
pub fn excerpt_of(bytes: Vec<u8>, first: u32, lines: u32) -> Answer {
    to_js(&unstable::excerpt_of(bytes, first, lines))
}

impl Workspace {
    fn loaded(&mut self) -> Result<&mut crate::Workspace, Error> {
        self.loaded
            .as_mut()
            .ok_or_else(|| QuestionProblem::NothingLoaded.into())
    }
}

/// Every rule, and whether it is on under `options`.
#[wasm_bindgen(unchecked_return_type = "wire.Rule[]")]
pub fn rules(#[wasm_bindgen(unchecked_param_type = "Partial<wire.Options>")] options: JsValue) -> Answer {
    to_js(&crate::rules(&from_js(&options)?)?)
}

/// A permalink to the playground at `base` that holds all of `state`.
#[wasm_bindgen(js_name = encodeLink)]
pub fn encode_link(
    base: &str,
    #[wasm_bindgen(unchecked_param_type = "PartialLinkState")] state: JsValue,
) -> Answer<String> {
    let field = |object: &JsValue, name: &str| Reflect::get(object, &name.into());
    let mut inputs = Vec::new();
    for input in Array::from(&field(&state, "inputs")?) {
        let Ok(bytes) = field(&input, "bytes")?.dyn_into::<Uint8Array>() else {
            return Err(invalid_argument("an input's `bytes` must be a Uint8Array").into());
        };
        let name: String = from_js(&field(&input, "name")?)?;
        inputs.push(Input::new(name, bytes.to_vec()));
    }
    let state = LinkState {
        inputs,
        options: from_js(&field(&state, "options")?)?,
        selection: field(&state, "selection")?.as_string(),
        view: field(&state, "view")?.as_string(),
    };
    Ok(state.to_link(base)?)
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

fn state_to_js(state: &LinkState) -> Answer {
    let inputs = Array::new();
    for input in &state.inputs {
        let bytes = Uint8Array::from(input.bytes());
        inputs.push(&object([("name", input.name().into()), ("bytes", bytes.into())])?);
    }
    object([
        ("inputs", inputs.into()),
        ("options", to_js(&state.options)?),
        ("selection", to_js(&state.selection)?),
        ("view", to_js(&state.view)?),
    ])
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

fn object<const N: usize>(fields: [(&str, JsValue); N]) -> Answer {
    let object = Object::new();
    for (name, value) in fields {
        Reflect::set(&object, &name.into(), &value)?;
    }
    Ok(object.into())
}

fn to_js(value: &impl Serialize) -> Answer {
    JSON::parse(&serde_json::to_string(value).map_err(JsError::from)?)
}

/// A missing argument is an object without fields.
fn from_js<T: DeserializeOwned>(value: &JsValue) -> Answer<T> {
    let json = JSON::stringify(value)?;
    let json = JsValue::from(json).as_string().unwrap_or_else(|| "{}".to_owned());
    Ok(serde_json::from_str(&json).map_err(invalid_argument)?)
}

fn invalid_argument(cause: impl ToString) -> Error {
    QuestionProblem::InvalidArgument(cause.to_string()).into()
}

fn no_such_input(index: usize) -> Error {
    QuestionProblem::NoSuchInput(index).into()
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        thrown.set_name("WhyaliveError");
        let with_detail = to_js(&error).and_then(|detail| Reflect::set(&thrown, &"detail".into(), &detail));
        with_detail.err().unwrap_or_else(|| thrown.into())
    }
}
