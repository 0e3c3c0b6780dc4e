//! What can go wrong in reading WebAssembly.

use super::Problem;

#[derive(Debug, Clone)]
pub enum WasmProblem {
    /// `cause` is from `wasmparser`.
    Malformed {
        cause: String,
    },
    Version(u32),
    /// It wraps core modules, in a layer of its own.
    Component,
    CutOffSection,
    UnknownSection {
        id: u8,
    },
    RepeatedSection {
        id: u8,
    },
    BodyCount {
        functions: usize,
        bodies: usize,
    },
    /// The file has nothing with this index.
    Index {
        of: WasmIndex,
        index: u32,
    },
    RelocationOutside,
    /// A finished program is among the inputs of a link.
    NotAnObject,
}

/// The things that a WebAssembly file numbers, each from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WasmIndex {
    Function,
    Global,
    Table,
    Tag,
    Element,
    Segment,
    Type,
    Section,
    Symbol,
}

impl From<WasmProblem> for Problem {
    fn from(problem: WasmProblem) -> Self {
        Self::Wasm(problem)
    }
}
