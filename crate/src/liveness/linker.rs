//! What only a linker of machine code has to say: its roots, its ties and its kinds of relocation.

use std::sync::Arc;

use crate::base::Run;

/// How many of a program's references are known.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum References {
    #[default]
    Complete,
    Partial,
    None,
}

/// Why a linker keeps something that nothing refers to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LinkerRoot {
    Entry,
    /// `_init` or `_fini`.
    InitOrFini,
    /// `-u` or `EXTERN`.
    Required,
    /// A script's expression has its name.
    UsedByScript,
    /// The output exports every definition that is not hidden.
    ExportedWithAll,
    /// wasm-ld's `--export-all`.
    ExportedEvenHidden,
    /// A finished wasm program exports it.
    ExportedToHost,
    /// An option or a list of exports has its name.
    ExportedByName,
    /// Its object flags it as exported.
    ExportedByObject,
    /// A shared library uses it or defines it too.
    ExportedToLibrary,
    /// No roots are given, and it is not hidden.
    Visible,
    /// No roots are given, and every definition is hidden or local.
    NotLocal,
    /// Its section is one that the runtime reads, such as `.init_array`.
    Reserved,
    /// `SHF_GNU_RETAIN`, or wasm's no-strip and retain flags.
    Retained,
    /// A script's `KEEP`.
    Keep,
    /// A CIE names it.
    Personality,
    /// The FDE of a removed function names it.
    ExceptionTable,
    /// A retained wasm segment refers to it, although that lost with its comdat.
    KeptByLosingCopy,
    /// A wasm object lists it as an init function.
    Constructor,
    /// Code that the linker writes calls it, such as `__wasm_call_dtors`.
    CalledByLinker,
    /// A file whose references are not known leaves it undefined, or defines it.
    Opaque,
    /// A data segment of a finished wasm program.
    DataSegment,
    /// An element segment of a finished wasm program, for a table that is imported.
    FillsHostTable,
    /// Bytes that the format of a finished program needs, and that belong to no symbol.
    FileStructure,
    /// Its section is not loaded with the program, and the linker removes no such section.
    NotAllocated,
    /// It stands for the padding and the tables that belong to no symbol.
    MadeByLinker,
    /// Only a section that a script discards keeps it.
    KeptByDiscarded,
    /// The code that is generated from bitcode may call it.
    RuntimeCall,
    /// A module's assembler text has its name.
    NamedInAssembler,
    /// A `#[used]` static of a Rust library.
    UsedStatic,
    /// rustc's allocator shim calls it.
    Allocator,
    /// Nothing reaches it, but collection is off.
    NotCollected,
    /// It is in a finished program, but no reference to it was found.
    Unexplained,
}

/// Where a linker script says something.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ScriptLine {
    pub file: Arc<str>,
    /// From 1.
    pub line: u32,
}

/// How a symbol keeps another without a relocation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TieKind {
    /// `__start_X` or `__stop_X` keeps the sections named X.
    StartStop,
    /// The same where the linker does not follow it, which is its default.
    IgnoredStartStop,
    /// A script gives the holder a value in which the target's name occurs.
    Assignment,
    /// A lazy wasm object's init functions and retained segments stay once any of its definitions does.
    SameObject,
    /// The target's section has `SHF_LINK_ORDER`, and links to the holder's.
    Dependent,
    /// The holder's FDE names the target.
    Unwinding,
    /// The holder's entry in `.ARM.exidx` names the target.
    UnwindIndex,
    /// A piece keeps the group that its section is in.
    Group,
    /// Two pieces are equal, and the target is charged for the bytes of both.
    EqualBytes,
    /// The code that is generated for the holder may call the target.
    GeneratedCall,
}

/// What a relocation does with its target, as far as its type tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RelocationKind {
    /// A call or a jump.
    Call,
    /// A whole address, which position-independent output must relocate when it is loaded.
    Pointer,
    /// The address of a slot in the global offset table.
    Got,
    /// A call through such a slot.
    GotCall,
    /// Any other use of an address.
    Address,
    /// A wasm function gets a slot in the table.
    TableSlot,
    /// A finished wasm program calls through a table.
    IndirectCall,
    /// In a finished wasm program: from a table to an element segment, and from that to a function.
    TableContents,
    /// It changes no byte, and is there only to keep its target: `R_*_NONE`.
    Marker,
}

/// What an object file says about a symbol.
#[derive(Debug, Clone, Copy)]
pub struct MachineSymbol<'a> {
    /// The name of its input section.
    pub section: Option<&'a [u8]>,
    /// `None` for a declaration.
    pub size: Option<u64>,
}

/// An allocated input section of a file that is loaded.
#[derive(Debug, Clone, Copy)]
pub struct SectionVerdict<'a> {
    pub module: usize,
    pub name: &'a [u8],
    pub size: u64,
    pub status: SectionStatus,
    /// The ids of the symbols in it.
    pub symbols: Run,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SectionStatus {
    Alive,
    Removed,
    /// Its group lost, or its object or a script has the linker drop it.
    Discarded,
}
