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
    pub flags: ForeignFlags,
    /// For an alias, the index of the symbol that it points into.
    pub base: Option<usize>,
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

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct ForeignFlags: u16 {
        const FUNCTION = 1 << 0;
        const CONSTANT = 1 << 1;
        /// A variable that starts as zeros.
        const ZEROED = 1 << 2;
        /// Assembler text has it.
        const LABEL = 1 << 3;
        const HIDDEN = 1 << 4;
        /// The compiler must keep it.
        const USED = 1 << 5;
        /// The linker must keep it too.
        const RETAINED = 1 << 6;
        const CONSTRUCTOR = 1 << 7;
        /// The code generator may call a function of its name.
        const RUNTIME_CALL = 1 << 8;
        /// No other file can tell its own copy from this one, so it need not be exported.
        const OMITTABLE = 1 << 9;
        /// Every group of its group's name is linked.
        const NO_DEDUPLICATE = 1 << 10;
    }
}

impl ForeignSymbol {
    /// A global that is visible, and no function.
    pub fn new(name: &[u8], state: ForeignState) -> Self {
        Self {
            name: name.to_vec(),
            state,
            binding: ForeignBinding::Global,
            flags: ForeignFlags::empty(),
            base: None,
            section: None,
            group: None,
        }
    }

    pub fn is_definition(&self) -> bool {
        self.state != ForeignState::Undefined
    }
}
