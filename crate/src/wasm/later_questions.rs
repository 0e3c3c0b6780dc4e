//! What the page does not ask until the user does something. It fetches the full module for these.

use wasm_bindgen::prelude::*;

use super::Workspace;
use super::convert::{Answer, from_js, to_js};
use super::permalink::state_to_js;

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
