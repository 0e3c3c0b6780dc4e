//! Questions that only the playground needs. They may change in any release.

use wasm_bindgen::prelude::*;

use super::Workspace;
use super::convert::{Answer, from_js, to_js};
use crate::unstable;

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

/// The Output view, which waits for the full module.
#[cfg(not(feature = "start-up"))]
#[wasm_bindgen]
impl Workspace {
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
