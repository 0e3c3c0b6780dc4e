//! Machine code, and what the linker keeps of it. The judge is lld 22.
//!
//! ```text
//! a format's reader ─▶ Object ─▶ Resolver ─▶ Resolution ─▶ Link ─▶ NativeProgram ─▶ NativeCollection
//! ```
//!
//! A format reads each file as an [`model::Object`], hands those to the [`resolver::Resolver`] in its linker's
//! order, and says in a [`model::Link`] what the roots are. All that follows knows no format.

mod audit;
mod collect;
pub mod debug_info;
pub mod elf;
pub mod files;
pub mod foreign;
pub mod invocation;
mod items;
mod load;
pub mod members;
pub mod model;
mod neutral;
pub mod options;
mod program;
pub mod recording;
mod references;
pub mod resolver;
pub mod script;
mod search;
mod ties;
pub mod wasm;

pub use audit::audit;
pub use collect::{Companion, NativeCollection, Settings};
pub use load::{Wishes, in_its_input, load};
pub use program::NativeProgram;
