//! Symbol resolution as every linker does it: which archive members are extracted, and which of two definitions
//! wins. It knows names and strengths, and no file format.

mod archives;
mod foreign;
mod strength;

pub use archives::{Extractor, Inclusion, Request, SymbolTable};
pub use foreign::{ForeignBinding, ForeignFile, ForeignFlags, ForeignState, ForeignSymbol};
pub use strength::{Loss, Resolution, Strength, resolve};
