//! The vocabulary of LLVM 13 to 22. A word outside it is noted, not refused.
//!
//! LLVM lists the keywords in `LLLexer::LexIdentifier` (LLLexer.cpp) and Attributes.td, and the fields of debug
//! nodes in `LLParser::parseDICompileUnit` and its relatives (LLParser.cpp).

use std::sync::LazyLock;

use super::token::Kind;
use super::vocabulary::Vocabulary;
use crate::llvm::ir::{Flags, Linkage, Opcode, PRIMITIVES, Selection, Wrapper};

pub const LINKAGES: [Linkage; 11] = {
    use Linkage::*;
    [
        External,
        AvailableExternally,
        LinkOnce,
        LinkOnceOdr,
        Weak,
        WeakOdr,
        Appending,
        Internal,
        Private,
        ExternWeak,
        Common,
    ]
};

pub const SELECTIONS: [Selection; 5] = [
    Selection::Any,
    Selection::ExactMatch,
    Selection::Largest,
    Selection::NoDeduplicate,
    Selection::SameSize,
];

pub const WRAPPERS: [(&str, Wrapper); 4] = [
    ("blockaddress", Wrapper::BlockAddress),
    ("dso_local_equivalent", Wrapper::DsoLocalEquivalent),
    ("no_cfi", Wrapper::NoCfi),
    ("ptrauth", Wrapper::PtrAuth),
];

const SYMBOL_FLAGS: [(&str, Flags); 10] = [
    ("dllexport", Flags::DLL_EXPORT),
    ("externally_initialized", Flags::EXTERNALLY_INITIALIZED),
    ("thread_local", Flags::THREAD_LOCAL),
    ("naked", Flags::NAKED),
    ("norecurse", Flags::NO_RECURSE),
    ("dso_local", Flags::DSO_LOCAL),
    ("hidden", Flags::HIDDEN),
    ("protected", Flags::PROTECTED),
    ("unnamed_addr", Flags::UNNAMED_ADDR),
    ("local_unnamed_addr", Flags::LOCAL_UNNAMED_ADDR),
];

#[rustfmt::skip]
const WORDS: &[(Kind, &str)] = &[
    (Kind::Ptr, "ptr"), (Kind::Align, "align"), (Kind::AddrSpace, "addrspace"), (Kind::Alias, "alias"),
    (Kind::Asm, "asm"), (Kind::Attributes, "attributes"), (Kind::C, "c"), (Kind::Catch, "catch"), (Kind::Cc, "cc"),
    (Kind::Cleanup, "cleanup"), (Kind::Comdat, "comdat"), (Kind::Constant, "constant"),
    (Kind::DataLayout, "datalayout"), (Kind::Declare, "declare"), (Kind::Define, "define"),
    (Kind::Distinct, "distinct"), (Kind::Filter, "filter"), (Kind::From, "from"), (Kind::GlobalKeyword, "global"),
    (Kind::Ifunc, "ifunc"), (Kind::InBounds, "inbounds"), (Kind::InRange, "inrange"), (Kind::Module, "module"),
    (Kind::Opaque, "opaque"), (Kind::Personality, "personality"), (Kind::Prefix, "prefix"),
    (Kind::Prologue, "prologue"), (Kind::Section, "section"), (Kind::SourceFilename, "source_filename"),
    (Kind::Splat, "splat"), (Kind::SyncScope, "syncscope"), (Kind::Target, "target"), (Kind::To, "to"),
    (Kind::Caller, "caller"), (Kind::Triple, "triple"), (Kind::Type, "type"), (Kind::Unwind, "unwind"),
    (Kind::UseListOrder, "uselistorder"), (Kind::UseListOrderBlock, "uselistorder_bb"), (Kind::VScale, "vscale"),
    (Kind::Within, "within"), (Kind::X, "x"), (Kind::True, "true"), (Kind::Undef, "undef"), (Kind::Poison, "poison"),
    (Kind::Zero, "null none zeroinitializer false"),
    (Kind::Tail, "tail musttail notail"),
    (Kind::StringProperty, "gc partition code_model"),
    (Kind::TypeAttribute, "byval byref sret inalloca preallocated elementtype"),
    (Kind::Flag, "nuw nsw nusw exact disjoint nneg samesign volatile atomic \
        nnan ninf nsz arcp contract reassoc afn fast unordered monotonic acquire release acq_rel seq_cst \
        eq ne slt sgt sle sge ult ugt ule uge oeq one olt ogt ole oge ord uno ueq une \
        xchg nand max min umax umin fmax fmin fmaximum fminimum uinc_wrap udec_wrap usub_cond usub_sat \
        sideeffect inteldialect"),
    // Of values and functions.
    (Kind::Attribute, "noundef nonnull dereferenceable dereferenceable_or_null noalias nocapture captures signext \
        zeroext noext inreg immarg nest returned readnone readonly writeonly writable initializes range nofpclass \
        dead_on_return dead_on_unwind swiftasync swifterror swiftself allocalign allocptr allockind allocsize \
        alignstack alwaysinline argmemonly inaccessiblememonly inaccessiblemem_or_argmemonly builtin cold convergent \
        coro_elide_safe coro_only_destroy_when_complete disable_sanitizer_instrumentation fn_ret_thunk_extern hot \
        hybrid_patchable inlinehint jumptable memory minsize mustprogress nobuiltin nocallback nocf_check \
        nocreateundeforpoison nodivergencesource noduplicate nofree noimplicitfloat noinline nomerge nonlazybind \
        noprofile noredzone noreturn nosanitize_bounds nosanitize_coverage nosync nounwind \
        null_pointer_is_valid optdebug optforfuzzing optnone optsize presplitcoroutine returns_twice safestack \
        sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag \
        sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type \
        shadowcallstack skipprofile speculatable speculative_load_hardening ssp sspreq sspstrong strictfp uwtable \
        vscale_range willreturn"),
    // Of globals.
    (Kind::Attribute, "dso_preemptable default dllimport no_sanitize_address no_sanitize_hwaddress \
        sanitize_address_dyninit"),
    // Calling conventions.
    (Kind::Attribute, "ccc fastcc coldcc tailcc ghccc graalcc anyregcc swiftcc swifttailcc webkit_jscc hhvmcc \
        hhvm_ccc cxx_fast_tlscc cfguard_checkcc intel_ocl_bicc preserve_allcc preserve_mostcc preserve_nonecc \
        win64cc x86_64_sysvcc x86_fastcallcc x86_intrcc x86_regcallcc x86_stdcallcc x86_thiscallcc x86_vectorcallcc \
        arm_aapcs_vfpcc arm_aapcscc arm_apcscc aarch64_vector_pcs aarch64_sve_vector_pcs \
        aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x1 aarch64_sme_preservemost_from_x2 \
        avr_intrcc avr_signalcc m68k_rtdcc msp430_intrcc ptx_device ptx_kernel riscv_vector_cc riscv_vls_cc \
        spir_func spir_kernel amdgpu_cs amdgpu_cs_chain amdgpu_cs_chain_preserve amdgpu_es amdgpu_gfx \
        amdgpu_gfx_whole_wave amdgpu_gs amdgpu_hs amdgpu_kernel amdgpu_ls amdgpu_ps amdgpu_vs \
        cheriot_compartmentcallcc cheriot_compartmentcalleecc cheriot_librarycallcc"),
];

const DEBUG_NODES: &str = "DILocation DIExpression DIArgList DIAssignID DIBasicType DICommonBlock DICompileUnit \
    DICompositeType DIDerivedType DIEnumerator DIFile DIFixedPointType DIGenericSubrange DIGlobalVariable \
    DIGlobalVariableExpression DIImportedEntity DILabel DILexicalBlock DILexicalBlockFile DILocalVariable DIMacro \
    DIMacroFile DIModule DINamespace DIObjCProperty DIStringType DISubprogram DISubrange DISubrangeType \
    DISubroutineType DITemplateTypeParameter DITemplateValueParameter GenericDINode";

const DEBUG_FIELDS: &str = "line column scope inlinedAt name file type tag size align offset flags baseType \
    allocated annotations apinotes arg associated atomGroup atomRank attributes bias bitStride cc checksum \
    checksumkind configMacros containingType coroSuspendIdx count dataLocation dataSize debugInfoForProfiling \
    declaration defaulted denominator dialect directory discriminator dwarfAddressSpace dwoId elements emissionKind \
    encoding entity enumKind enums exportSymbols expr extraData factor filename getter globals header identifier \
    imports includePath isArtificial isDecl isDefinition isImplicitCode isLocal isOptimized isUnsigned \
    keyInstructions kind language linkageName lowerBound macros nameTableKind nodes num_extra_inhabitants numerator \
    operands producer ptrAuthAuthenticatesNullValues ptrAuthExtraDiscriminator ptrAuthIsAddressDiscriminated \
    ptrAuthIsaPointer ptrAuthKey rangesBaseAddress rank retainedNodes retainedTypes runtimeLang runtimeVersion \
    scopeLine sdk setter source sourceLanguageName sourceLanguageVersion spFlags specification splitDebugFilename \
    splitDebugInlining stride stringLength stringLengthExpression stringLocationExpression sysroot targetFuncName \
    templateParams thisAdjustment thrownTypes types unit upperBound value var virtualIndex virtuality vtableHolder";

pub const DEBUG_RECORDS: [&str; 5] = [
    "dbg_value",
    "dbg_declare",
    "dbg_assign",
    "dbg_label",
    "dbg_declare_value",
];

/// The keyword of a kind that has just one.
pub fn spelling_of(kind: Kind) -> Option<&'static str> {
    let (_, words) = WORDS
        .iter()
        .find(|(other, words)| *other == kind && !words.contains(' '))?;
    Some(words)
}

pub static KEYWORDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    let mut keywords = Vocabulary::default();
    for (name, bits) in [
        ("i1", 1),
        ("i8", 8),
        ("i16", 16),
        ("i32", 32),
        ("i64", 64),
        ("i128", 128),
    ] {
        keywords.add(name, Kind::IntegerType, bits);
    }
    keywords.add_class(Kind::Opcode, Opcode::NAMES.iter().copied());
    keywords.add_class(Kind::Primitive, PRIMITIVES.map(|(name, _)| name));
    for &(kind, words) in WORDS {
        keywords.add_class(kind, words.split_whitespace());
    }
    keywords.add_class(Kind::Linkage, LINKAGES.map(Linkage::name));
    keywords.add_class(Kind::Selection, SELECTIONS.map(Selection::name));
    keywords.add("noduplicates", Kind::Selection, Selection::NoDeduplicate as u16);
    keywords.add_class(Kind::Wrapper, WRAPPERS.map(|(name, _)| name));
    for (name, flag) in SYMBOL_FLAGS {
        keywords.add(name, Kind::SymbolFlag, flag.bits());
    }
    keywords
});

/// The names of debug nodes, as `MetadataName`, and of their fields, as `Label`.
pub static DEBUG_WORDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    let mut words = Vocabulary::default();
    words.add_class(Kind::MetadataName, DEBUG_NODES.split_whitespace());
    words.add_class(Kind::Label, DEBUG_FIELDS.split_whitespace());
    words
});
