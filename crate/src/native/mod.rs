//! Machine code, and what the linker keeps of it. The judge is lld 22.
//!
//! ```text
//! a format's reader ─▶ Object ─▶ Resolver ─▶ Resolution ─▶ Link ─▶ NativeProgram ─▶ NativeCollection
//! ```
//!
//! A format reads each file as an [`model::Object`], hands those to the [`resolver::Resolver`] in its linker's
//! order, and says in a [`model::Link`] what the roots are. All that follows knows no format.

pub mod debug_info;
pub mod files;
pub mod invocation;
pub mod model;
pub mod options;
pub mod recording;
pub mod resolver;
pub mod script;
mod search;
mod threads;
pub mod wasm;
