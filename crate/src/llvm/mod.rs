//! LLVM IR: its representation, its two readers, `llvm-link`, and the passes that remove globals.

pub mod assembler;
pub mod audit;
pub mod bitcode;
pub mod collect;
pub mod edges;
mod fold;
pub mod ir;
pub mod link;
pub mod neutral;
pub mod prune;
pub mod reduce;
pub mod text;

/// One module of an input.
pub struct ParsedModule {
    /// Its one source has the module's name and format, and the way back to the text as the user gave it.
    pub builder: ir::ModuleBuilder,
    /// Whether it is a member of an archive, which is linked only if something needs it.
    pub on_demand: bool,
}

impl From<ir::ModuleBuilder> for ParsedModule {
    fn from(builder: ir::ModuleBuilder) -> Self {
        Self {
            builder,
            on_demand: false,
        }
    }
}
