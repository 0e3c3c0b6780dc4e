//! Which code is the user's: what their GLOBs name or, without any, what is not the toolchain's or a registry's.

mod by_default;
mod by_globs;
mod lines;
pub mod rust;

use std::sync::OnceLock;

use super::Analysis;
use crate::base::Id;
use crate::liveness::{Frame, Item, ItemFlags, ItemId};
use by_default::DefaultOwnership;
use by_globs::OwnGlobs;
use lines::MacrosOfFunctions;
pub use lines::{OwnLine, Through};

/// The sections in which a compiler leaves tables without a symbol, such as a function's jump tables.
const TABLE_SECTIONS: [&[u8]; 3] = [b".rodata", b".data.rel.ro", b".gcc_except_table"];

/// Decides when it is asked, since that can mean reading debug information.
pub(super) struct OwnCode {
    by_default: DefaultOwnership,
    globs: Option<OwnGlobs>,
    symbols: Vec<OnceLock<bool>>,
    macros: MacrosOfFunctions,
}

impl OwnCode {
    pub fn new(analysis: &Analysis) -> Self {
        let globs = analysis.own_globs();
        Self {
            by_default: DefaultOwnership::new(analysis),
            globs: (!globs.is_empty()).then(|| OwnGlobs::new(analysis, globs)),
            symbols: vec![OnceLock::new(); analysis.counts().symbols],
            macros: MacrosOfFunctions::default(),
        }
    }
}

impl Analysis {
    /// Whether the user wrote a symbol. A declaration is nobody's, and so is a constant that the compiler named.
    pub fn is_own(&self, symbol: ItemId) -> bool {
        let own = self.own_code();
        let Some(decision) = own.symbols.get(symbol.index()) else {
            return false;
        };
        *decision.get_or_init(|| {
            let item = self.program().item(symbol);
            if item.is_declaration() || item.has_generated_name() || is_compilers_table(item) {
                return false;
            }
            match &own.globs {
                Some(globs) => globs.owns_symbol(self, &own.by_default, symbol),
                None => own.by_default.owns_symbol(self, symbol),
            }
        })
    }

    /// Whether a module may hold code of the user's, if only inlined. `module` is an index into the sources.
    pub fn is_own_module(&self, module: usize) -> bool {
        let own = self.own_code();
        let is_named = own.globs.as_ref().is_some_and(|globs| globs.names_module(module));
        is_named || own.by_default.owns_module(module)
    }

    /// Whether the user wrote the line of a frame in `holder`.
    pub fn is_own_frame(&self, frame: &Frame, holder: ItemId) -> bool {
        let own = self.own_code();
        let module = self.names.module_of(holder);
        match &own.globs {
            Some(globs) => globs.owns_frame(frame, module),
            None => own.by_default.owns_module(module) && by_default::owns_source(frame),
        }
    }
}

/// Bytes under no symbol are named after their section.
fn is_compilers_table(item: Item) -> bool {
    let is_in = |section: &&[u8]| item.name.text().starts_with(section);
    item.flags.contains(ItemFlags::SYNTHETIC) && TABLE_SECTIONS.iter().any(is_in)
}
