//! What the instructions of a function mean, said once for both readers. A reader only decodes, and tells a
//! `BodyBuilder` what it finds.

use super::{
    Arithmetic, Assembly, BodyStart, CheckedLoad, Code, ConstantId, Module, Name, Opcode, Operand, RefKind,
    Site, SymbolId,
};
use crate::base::{Position, Run};

/// The intrinsics whose calls matter to liveness. See Intrinsics.td in LLVM.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Intrinsic {
    /// `llvm.dbg.*`.
    Debug,
    Lifetime,
    PseudoProbe,
    /// One that no longer exists: `UpgradeIntrinsicCall` in AutoUpgrade.cpp deletes its calls.
    Retired,
    CheckedLoad,
    CheckedLoadRelative,
    Other,
}

impl Intrinsic {
    pub fn named(name: &[u8]) -> Option<Self> {
        Some(match name.strip_prefix(b"llvm.")? {
            b"dbg.value" | b"dbg.declare" | b"dbg.assign" | b"dbg.addr" | b"dbg.label" => Self::Debug,
            b"stackprotectorcheck" => Self::Retired,
            b"pseudoprobe" => Self::PseudoProbe,
            b"type.checked.load" => Self::CheckedLoad,
            b"type.checked.load.relative" => Self::CheckedLoadRelative,
            rest if rest.starts_with(b"lifetime.") => Self::Lifetime,
            _ => Self::Other,
        })
    }
}

/// A `call`, `invoke` or `callbr` whose callee is known. It gives the site of each of its parts.
#[derive(Clone, Copy)]
pub struct Call {
    pub opcode: Opcode,
    pub at: Position,
    /// Of a direct callee.
    pub intrinsic: Option<Intrinsic>,
}

impl Call {
    /// The arguments of `llvm.type.checked.load` are the vtable pointer, this offset, and the type id.
    pub const CHECKED_LOAD_OFFSET: u32 = 1;
    pub const CHECKED_LOAD_TYPE_ID: u32 = 2;

    #[inline]
    pub fn site(self, kind: RefKind) -> Site {
        Site::in_instruction(kind, self.opcode, self.at)
    }

    #[inline]
    pub fn callee(self) -> Site {
        match self.intrinsic {
            Some(Intrinsic::Debug) => self.site(RefKind::DebugIntrinsic),
            _ => self.site(RefKind::Callee),
        }
    }

    /// An argument that is a value.
    #[inline]
    pub fn argument(self, index: u32) -> Site {
        let kind = match (self.intrinsic, index) {
            (Some(Intrinsic::Lifetime), 1) => RefKind::LifetimeMarker,
            (Some(Intrinsic::Retired), _) => RefKind::RetiredArgument,
            _ => RefKind::Argument,
        };
        self.site(kind).with_index(index)
    }

    /// An argument of type `metadata`.
    #[inline]
    pub fn metadata_argument(self, index: u32) -> Site {
        let kind = match self.intrinsic {
            Some(Intrinsic::Debug) => RefKind::DebugValue,
            _ => RefKind::MetadataArgument,
        };
        self.site(kind).with_index(index)
    }

    /// An input of an operand bundle. `index` counts the values before it in its bundle.
    pub fn bundle_input(self, index: u32, is_metadata: bool) -> Site {
        let kind = if is_metadata {
            RefKind::MetadataArgument
        } else {
            RefKind::Bundle
        };
        self.site(kind).with_index(index)
    }

    #[inline]
    pub fn is_checked_load(self) -> bool {
        matches!(
            self.intrinsic,
            Some(Intrinsic::CheckedLoad | Intrinsic::CheckedLoadRelative)
        )
    }
}

/// Sums up one body at a time. Nothing reaches the module before `finish`, so a corrupt body leaves no trace.
#[derive(Default)]
pub struct BodyBuilder {
    instructions: u32,
    /// `None` while there have been only debug intrinsics and pseudo probes.
    start: Option<BodyStart>,
    has_pseudo_probes: bool,
    arithmetic: Arithmetic,
    checked_loads: Vec<CheckedLoadCall>,
    assembly: Vec<(Name, Position)>,
}

struct CheckedLoadCall {
    call: Call,
    offset: Option<ConstantId>,
    type_id: Operand,
}

impl BodyBuilder {
    pub fn begin(&mut self) {
        self.instructions = 0;
        self.start = None;
        self.has_pseudo_probes = false;
        self.arithmetic = Arithmetic::empty();
        self.checked_loads.clear();
        self.assembly.clear();
    }

    /// Any instruction but a call or `ret void`.
    #[inline]
    pub fn add_instruction(&mut self) {
        self.instructions += 1;
        self.start.get_or_insert(BodyStart::Other);
    }

    /// Beside `add_instruction`.
    #[inline]
    pub fn add_arithmetic(&mut self, opcode: Opcode) {
        self.arithmetic |= Arithmetic::of(opcode);
    }

    #[inline]
    pub fn add_ret_void(&mut self) {
        let start = if self.has_pseudo_probes {
            BodyStart::PseudoProbesThenRetVoid
        } else {
            BodyStart::RetVoid
        };
        self.instructions += 1;
        self.start.get_or_insert(start);
    }

    #[inline]
    pub fn add_call(&mut self, call: Call) {
        match call.intrinsic {
            Some(Intrinsic::Debug) => {}
            Some(Intrinsic::PseudoProbe) => {
                self.instructions += 1;
                self.has_pseudo_probes = true;
            }
            _ => self.add_instruction(),
        }
    }

    /// The arguments of a call that `is_checked_load`. `offset` is `None` if that argument is no constant.
    pub fn add_checked_load(&mut self, call: Call, offset: Option<ConstantId>, type_id: Operand) {
        self.checked_loads.push(CheckedLoadCall {
            call,
            offset,
            type_id,
        });
    }

    pub fn add_inline_assembly(&mut self, text: Name, at: Position) {
        self.assembly.push((text, at));
    }

    /// Whether `finish` adds a virtual call or inline assembler to the module.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn has_special_calls(&self) -> bool {
        !self.checked_loads.is_empty() || !self.assembly.is_empty()
    }

    /// Ends the body of `function`.
    pub fn finish(&self, module: &Module, function: SymbolId, references: Run) -> Code {
        for load in &self.checked_loads {
            let offset = load
                .offset
                .and_then(|offset| module.constants.unsigned(&module.types, offset));
            module.add_checked_load(CheckedLoad {
                caller: function,
                type_id: load.type_id,
                offset,
                relative: load.call.intrinsic == Some(Intrinsic::CheckedLoadRelative),
                at: load.call.at,
            });
        }
        for &(text, at) in &self.assembly {
            module.add_assembly(Assembly {
                owner: Some(function),
                text,
                at,
            });
        }
        Code {
            references,
            instructions: self.instructions,
            start: self.start.unwrap_or(BodyStart::Other),
            arithmetic: self.arithmetic,
        }
    }
}
