//! The operations of instructions and constant expressions. See LLVM's Instruction.def.

macro_rules! opcodes {
    ($($variant:ident $name:literal)*) => {
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub enum Opcode {
            /// Outside any instruction.
            #[default]
            None,
            /// `#dbg_value` and its kin.
            DebugRecord,
            /// From a newer LLVM or a fork.
            Unknown,
            $($variant,)*
        }

        impl Opcode {
            pub const NAMES: &[&str] = &[$($name),*];

            /// As written in IR.
            pub fn name(self) -> &'static str {
                match self {
                    Self::None => "",
                    Self::DebugRecord => "debug record",
                    Self::Unknown => "unknown instruction",
                    $(Self::$variant => $name,)*
                }
            }

            /// Every opcode that has a keyword.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}

opcodes! {
    Ret "ret" Br "br" Switch "switch" IndirectBr "indirectbr" Invoke "invoke" Resume "resume"
    Unreachable "unreachable" CleanupRet "cleanupret" CatchRet "catchret" CatchSwitch "catchswitch" CallBr "callbr"
    FNeg "fneg" Add "add" FAdd "fadd" Sub "sub" FSub "fsub" Mul "mul" FMul "fmul" UDiv "udiv" SDiv "sdiv" FDiv "fdiv"
    URem "urem" SRem "srem" FRem "frem" Shl "shl" LShr "lshr" AShr "ashr" And "and" Or "or" Xor "xor"
    Alloca "alloca" Load "load" Store "store" GetElementPtr "getelementptr" Fence "fence" CmpXchg "cmpxchg"
    AtomicRmw "atomicrmw"
    Trunc "trunc" ZExt "zext" SExt "sext" FpToUi "fptoui" FpToSi "fptosi" UiToFp "uitofp" SiToFp "sitofp"
    FpTrunc "fptrunc" FpExt "fpext" PtrToInt "ptrtoint" PtrToAddr "ptrtoaddr" IntToPtr "inttoptr" BitCast "bitcast"
    AddrSpaceCast "addrspacecast"
    CleanupPad "cleanuppad" CatchPad "catchpad" ICmp "icmp" FCmp "fcmp" Phi "phi" Call "call" Select "select"
    VaArg "va_arg" ExtractElement "extractelement" InsertElement "insertelement" ShuffleVector "shufflevector"
    ExtractValue "extractvalue" InsertValue "insertvalue" LandingPad "landingpad" Freeze "freeze"
}

impl Opcode {
    pub fn is_cast(self) -> bool {
        (Self::Trunc as u8..=Self::AddrSpaceCast as u8).contains(&(self as u8))
    }

    pub fn is_binary(self) -> bool {
        (Self::Add as u8..=Self::Xor as u8).contains(&(self as u8))
    }

    /// Whether an instruction defines a value. A call does unless its type is `void`.
    #[inline]
    pub fn has_result(self) -> bool {
        match self {
            Self::Store | Self::Fence => false,
            Self::Invoke | Self::CallBr | Self::CatchSwitch => true,
            _ => !self.is_terminator(),
        }
    }

    pub fn is_terminator(self) -> bool {
        (Self::Ret as u8..=Self::CallBr as u8).contains(&(self as u8))
    }
}
