//! Answers as Markdown, to paste into a pull request.

use wasm_bindgen::prelude::*;

use super::Workspace;
use super::convert::{Answer, from_js};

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
