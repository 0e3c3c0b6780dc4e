//! A file that takes part in a link through its symbol table alone, as bitcode does before it is compiled. See
//! `irsymtab::Symbol` in LLVM's IRSymtab.h.

#[derive(Debug, Clone, Default)]
pub struct ForeignFile {
    pub symbols: Vec<ForeignSymbol>,
    /// The libraries that it asks for, as `#pragma comment(lib, …)` does.
    pub dependent_libraries: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ForeignSymbol {
    pub name: Vec<u8>,
    pub state: ForeignState,
    pub binding: ForeignBinding,
    pub is_function: bool,
    pub is_hidden: bool,
    /// The section that its source code names, if any.
    pub section: Option<Vec<u8>>,
    /// Of the groups with this name, only the first is linked.
    pub group: Option<Vec<u8>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ForeignState {
    Undefined,
    /// A tentative definition, of this many bytes.
    Common {
        size: u64,
    },
    Defined,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ForeignBinding {
    Local,
    Weak,
    Global,
}

impl ForeignSymbol {
    /// A global that is visible, and no function.
    pub fn new(name: &[u8], state: ForeignState) -> Self {
        Self {
            name: name.to_vec(),
            state,
            binding: ForeignBinding::Global,
            is_function: false,
            is_hidden: false,
            section: None,
            group: None,
        }
    }

    pub fn is_definition(&self) -> bool {
        self.state != ForeignState::Undefined
    }
}
