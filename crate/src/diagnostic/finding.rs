//! Findings: what a reader, the linker or the audit has to tell the user without stopping.

use super::{BitcodeFinding, FrontDoorFinding, LinkFinding, NativeFinding, TextFinding, ValueTreeFinding};
use crate::base::Position;

/// A finding of a reader or the linker. It holds whatever the options are.
#[derive(Debug, Clone)]
pub struct InputFinding {
    pub kind: InputFindingKind,
    /// The name that it is about, as the toolchain prints it, or the input's name.
    pub subject: String,
    pub at: Option<Position>,
}

#[derive(Debug, Clone)]
pub enum InputFindingKind {
    FrontDoor(FrontDoorFinding),
    Text(TextFinding),
    Bitcode(BitcodeFinding),
    ValueTree(ValueTreeFinding),
    Link(LinkFinding),
    Native(NativeFinding),
    #[cfg(feature = "native")]
    LinkerOption(super::OptionWarning),
}

impl InputFinding {
    pub fn code(&self) -> FindingCode {
        match &self.kind {
            InputFindingKind::FrontDoor(kind) => kind.code(),
            InputFindingKind::Text(kind) => kind.code(),
            InputFindingKind::Bitcode(kind) => kind.code(),
            InputFindingKind::ValueTree(kind) => kind.code(),
            InputFindingKind::Link(kind) => kind.code(),
            InputFindingKind::Native(kind) => kind.code(),
            #[cfg(feature = "native")]
            InputFindingKind::LinkerOption(_) => FindingCode::LinkerOption,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

macro_rules! finding_codes {
    ($($variant:ident $name:literal $severity:ident,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum FindingCode {
            $($variant,)*
        }

        impl FindingCode {
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub fn named(name: &str) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|code| code.name() == name)
            }

            pub fn severity(self) -> Severity {
                match self {
                    $(Self::$variant => Severity::$severity,)*
                }
            }
        }
    };
}

finding_codes! {
    LostType "lost-type" Error,
    DanglingReference "dangling-reference" Error,
    UndefinedType "undefined-type" Error,
    DuplicateSymbol "duplicate-symbol" Error,
    LinkConflict "link-conflict" Error,

    DuplicateType "duplicate-type" Warning,
    NamedInAsm "named-in-asm" Warning,
    NeededByCodegen "needed-by-codegen" Warning,
    NeededByLinker "needed-by-linker" Warning,
    LinkerMayDrop "linker-may-drop" Warning,
    EmptiedSlotIsLoaded "emptied-slot-is-loaded" Warning,
    IncompleteModule "incomplete-module" Warning,
    NoBitcode "no-bitcode" Warning,
    AmbiguousName "ambiguous-name" Warning,
    SignatureMismatch "signature-mismatch" Warning,
    UnmatchedOption "unmatched-option" Warning,
    UndefinedSymbol "undefined-symbol" Warning,
    StrandedInArchive "stranded-in-archive" Warning,
    LinkerOption "linker-option" Warning,

    DebugValueLost "debug-value-lost" Note,
    RepairedInput "repaired-input" Note,
    CustomSections "custom-sections" Note,
    NoRoots "no-roots" Note,
    UnknownSyntax "unknown-syntax" Note,
    UndefinedAttributes "undefined-attributes" Note,
    SharedSection "shared-section" Note,
}

impl FindingCode {
    /// Whether any answer may be wrong, or not be what was asked for, while there is such a finding.
    pub fn undermines_answers(self) -> bool {
        matches!(
            self,
            Self::IncompleteModule
                | Self::NoBitcode
                | Self::NeededByLinker
                | Self::AmbiguousName
                | Self::UnmatchedOption
                | Self::LinkerOption
                | Self::UnknownSyntax
        )
    }
}
