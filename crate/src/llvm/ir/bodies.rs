//! Function bodies, and decoding them on demand. See `Module::materialize` and `GVMaterializer` in LLVM.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use foldhash::HashSet;

use super::append_only::AppendOnly;
use super::{Module, Name, Opcode, Operand, SymbolId};
use crate::base::{Lock, Position, Run};
use crate::diagnostic::{InputFinding, Result};
use crate::liveness::Frame;

#[derive(Debug, Clone)]
pub enum Body {
    None,
    Read(Code),
    /// Left encoded in the input until `Module::read_body` asks for it.
    Lazy(OnceLock<Code>),
}

impl Body {
    pub fn lazy() -> Self {
        Self::Lazy(OnceLock::new())
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn is_unread(&self) -> bool {
        matches!(self, Self::Lazy(cell) if cell.get().is_none())
    }
}

/// What is kept of a function body.
#[derive(Debug, Clone, Copy)]
pub struct Code {
    pub references: Run,
    /// Without debug records and debug intrinsics.
    pub instructions: u32,
    pub start: BodyStart,
    pub arithmetic: Arithmetic,
}

bitflags::bitflags! {
    /// The operations in a body that a processor may have no instruction for. Bitcode does not tell those on
    /// floating-point numbers from the signed ones.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Arithmetic: u8 {
        const MULTIPLICATION = 1 << 0;
        const SIGNED_DIVISION = 1 << 1;
        const UNSIGNED_DIVISION = 1 << 2;
        /// `srem` or `frem`.
        const REMAINDER = 1 << 3;
        const SHIFT = 1 << 4;
    }
}

impl Arithmetic {
    #[inline]
    pub fn of(opcode: Opcode) -> Self {
        match opcode {
            Opcode::Mul | Opcode::FMul => Self::MULTIPLICATION,
            Opcode::SDiv | Opcode::FDiv => Self::SIGNED_DIVISION,
            Opcode::SRem | Opcode::FRem => Self::SIGNED_DIVISION.union(Self::REMAINDER),
            Opcode::UDiv | Opcode::URem => Self::UNSIGNED_DIVISION,
            Opcode::Shl | Opcode::LShr | Opcode::AShr => Self::SHIFT,
            _ => Self::empty(),
        }
    }
}

/// The first instruction of a function that is not debug information. GlobalDCE drops a constructor that starts
/// with `ret void`: see `isEmptyFunction` in LLVM's GlobalDCE.cpp.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BodyStart {
    RetVoid,
    /// Calls of `llvm.pseudoprobe`, then `ret void`.
    PseudoProbesThenRetVoid,
    Other,
}

/// A call of `llvm.type.checked.load`: a virtual call.
#[derive(Debug, Clone, Copy)]
pub struct CheckedLoad {
    pub caller: SymbolId,
    pub type_id: Operand,
    /// Zero-extended; `None` if it is no constant.
    pub offset: Option<u64>,
    pub relative: bool,
    pub at: Position,
}

/// Inline assembler, or a line of `module asm`.
#[derive(Debug, Clone, Copy)]
pub struct Assembly {
    /// `None` for `module asm`.
    pub owner: Option<SymbolId>,
    pub text: Name,
    pub at: Position,
}

/// The way back to the input, for what a module does not hold. The readers and the linker implement it.
///
/// The module asks one question at a time, so an origin must not call `read_body` or `frames` on it.
pub trait Origin: Send {
    /// Decodes a `Body::Lazy`, and appends what it holds to `module`.
    fn read_body(&mut self, module: &Module, function: SymbolId) -> Result<Code>;

    /// May decode the lazy bodies of any of these symbols, and give them to `Module::set_body`.
    fn read_ahead(&mut self, _module: &Module, _symbols: &[SymbolId]) {}

    /// The frames of the instruction of `symbol` that holds `at` or, failing that, the one of its definition.
    fn frames(&mut self, module: &Module, symbol: SymbolId, at: Option<Position>) -> Vec<Frame>;
}

/// What a module knows of its bodies, beside their references.
#[derive(Default)]
pub(super) struct Bodies {
    pub origin: Lock<Option<Box<dyn Origin>>>,
    checked_loads: AppendOnly<CheckedLoad>,
    assembly: AppendOnly<Assembly>,
    findings: Lock<Vec<(SymbolId, InputFinding)>>,
    pub all_are_read: AtomicBool,
}

/// A module whose every body has been read, so that it no longer grows.
#[derive(Clone, Copy)]
pub struct AllBodies<'a>(&'a Module);

/// The lengths of a module's growing tables at one moment. What is below them refers to nothing above them.
#[derive(Debug, Clone, Copy)]
pub struct TableLengths {
    pub types: usize,
    pub constants: usize,
    pub nodes: usize,
}

impl Module {
    /// A function's body, which is decoded unless that has been done. `None` for a symbol without one.
    #[inline]
    pub fn read_body(&self, symbol: SymbolId) -> Result<Option<&Code>> {
        match &self.symbols[symbol].body {
            Body::None => Ok(None),
            Body::Read(code) => Ok(Some(code)),
            Body::Lazy(cell) => match cell.get() {
                Some(code) => Ok(Some(code)),
                None => self.decode_body(symbol, cell).map(Some),
            },
        }
    }

    fn decode_body<'a>(&self, function: SymbolId, cell: &'a OnceLock<Code>) -> Result<&'a Code> {
        let mut origin = self.bodies.origin.lock();
        // Another thread may have decoded the body while this one waited.
        if let Some(code) = cell.get() {
            return Ok(code);
        }
        let origin = origin.as_mut().expect("whoever adds a lazy body sets an origin");
        let code = origin.read_body(self, function)?;
        Ok(cell.get_or_init(|| code))
    }

    /// Says that `read_body` is about to be called for each of these symbols, so that threads can share the work.
    pub fn read_ahead(&self, symbols: &[SymbolId]) {
        if let Some(origin) = self.bodies.origin.lock().as_mut() {
            origin.read_ahead(self, symbols);
        }
    }

    /// For `Origin::read_ahead`.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn set_body(&self, function: SymbolId, code: Code) {
        if let Body::Lazy(cell) = &self.symbols[function].body {
            cell.get_or_init(|| code);
        }
    }

    pub fn read_all_bodies(&self) -> Result<AllBodies<'_>> {
        if let Some(all_bodies) = self.all_bodies() {
            return Ok(all_bodies);
        }
        let symbols: Vec<SymbolId> = self.symbols.ids().collect();
        self.read_ahead(&symbols);
        for symbol in symbols {
            self.read_body(symbol)?;
        }
        self.bodies.all_are_read.store(true, Ordering::Release);
        Ok(AllBodies(self))
    }

    /// The proof that `read_all_bodies` gives, if it is known that there is nothing left to read.
    pub fn all_bodies(&self) -> Option<AllBodies<'_>> {
        if self.bodies.all_are_read.load(Ordering::Acquire) {
            Some(AllBodies(self))
        } else {
            None
        }
    }

    /// Waits for a body that another thread is decoding.
    pub fn table_lengths(&self) -> TableLengths {
        let _no_decoding = self.bodies.origin.lock();
        TableLengths {
            types: self.types.count(),
            constants: self.constants.count(),
            nodes: self.metadata.count(),
        }
    }

    /// Module assembler, and the inline assembler of the bodies that have been read, by position.
    pub fn assembly(&self) -> Vec<Assembly> {
        let mut assembly: Vec<Assembly> = self.bodies.assembly.iter().copied().collect();
        assembly.sort_by_key(|assembly| assembly.at);
        assembly
    }

    /// The virtual calls in the bodies that have been read, by position.
    pub fn checked_loads_read(&self) -> Vec<CheckedLoad> {
        let mut loads: Vec<CheckedLoad> = self.bodies.checked_loads.iter().copied().collect();
        loads.sort_by_key(|load| load.at);
        loads
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn take_assembly(&mut self) -> Vec<Assembly> {
        std::mem::take(self.bodies.assembly.as_vec())
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn take_checked_loads(&mut self) -> Vec<CheckedLoad> {
        std::mem::take(self.bodies.checked_loads.as_vec())
    }

    pub fn add_assembly(&self, assembly: Assembly) {
        self.bodies.assembly.push(assembly);
    }

    pub fn add_checked_load(&self, load: CheckedLoad) {
        self.bodies.checked_loads.push(load);
    }

    /// For an origin that notices something while it decodes a body.
    pub fn add_body_finding(&self, function: SymbolId, finding: InputFinding) {
        self.bodies.findings.lock().push((function, finding));
    }

    /// The findings in the chosen functions, whose bodies have been read: the first of each code and subject.
    pub fn body_findings(&self, is_chosen: impl Fn(SymbolId) -> bool) -> Vec<InputFinding> {
        let mut findings = Vec::new();
        for (function, finding) in self.bodies.findings.lock().iter() {
            if is_chosen(*function) {
                findings.push(finding.clone());
            }
        }
        findings.sort_by_key(|finding| finding.at);
        let mut seen = HashSet::default();
        findings.retain(|finding| seen.insert((finding.code(), finding.subject.clone())));
        findings
    }

    /// The frames of the instruction of `symbol` that holds `at` or, failing that, the one of its definition.
    pub fn frames(&self, symbol: SymbolId, at: Option<Position>) -> Vec<Frame> {
        match self.bodies.origin.lock().as_mut() {
            Some(origin) => origin.frames(self, symbol, at),
            None => Vec::new(),
        }
    }
}

impl<'a> AllBodies<'a> {
    pub fn module(self) -> &'a Module {
        self.0
    }

    /// Every virtual call, by position.
    pub fn checked_loads(self) -> Vec<CheckedLoad> {
        self.0.checked_loads_read()
    }
}

impl std::ops::Deref for AllBodies<'_> {
    type Target = Module;

    fn deref(&self) -> &Module {
        self.module()
    }
}
