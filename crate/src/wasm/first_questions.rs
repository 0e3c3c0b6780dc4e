//! The questions that the module with which the page starts can answer.

use wasm_bindgen::prelude::*;

use super::Workspace;
use super::convert::{Answer, from_js, to_js};

#[wasm_bindgen]
impl Workspace {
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

/// Every rule, and whether it is on under `options`.
#[wasm_bindgen(unchecked_return_type = "wire.Rule[]")]
pub fn rules(#[wasm_bindgen(unchecked_param_type = "Partial<wire.Options>")] options: JsValue) -> Answer {
    to_js(&crate::rules(&from_js(&options)?)?)
}
