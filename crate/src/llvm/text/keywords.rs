//! The vocabulary of LLVM 13 to 22. A word outside it is noted, not refused.
//!
//! LLVM lists the keywords in `LLLexer::LexIdentifier` (LLLexer.cpp) and Attributes.td, and the fields of debug
//! nodes in `LLParser::parseDICompileUnit` and its relatives (LLParser.cpp).

use std::sync::LazyLock;

use super::token::Kind;
use super::vocabulary::Vocabulary;
use crate::llvm::ir::{Flags, Linkage, Opcode, PRIMITIVES, Selection, Wrapper};
use crate::rules::Syntax;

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
    (Kind::Flag, "nuw nsw exact volatile atomic nnan ninf nsz arcp contract reassoc afn fast unordered \
        monotonic acquire release acq_rel seq_cst eq ne slt sgt sle sge ult ugt ule uge oeq one olt ogt ole \
        oge ord uno ueq une xchg nand max min umax umin sideeffect inteldialect"),
    // Of values and functions.
    (Kind::Attribute, "noundef nonnull dereferenceable dereferenceable_or_null noalias nocapture signext \
        zeroext inreg immarg nest returned readnone readonly writeonly swiftasync swifterror swiftself \
        allocsize alignstack alwaysinline argmemonly inaccessiblememonly inaccessiblemem_or_argmemonly builtin \
        cold convergent disable_sanitizer_instrumentation hot inlinehint jumptable minsize mustprogress \
        nobuiltin nocallback nocf_check noduplicate nofree noimplicitfloat noinline nomerge nonlazybind \
        noprofile noredzone noreturn nosanitize_coverage nosync nounwind null_pointer_is_valid optforfuzzing \
        optnone optsize returns_twice safestack sanitize_address sanitize_hwaddress sanitize_memory \
        sanitize_memtag sanitize_thread shadowcallstack speculatable speculative_load_hardening ssp sspreq \
        sspstrong strictfp uwtable vscale_range willreturn"),
    // Of globals.
    (Kind::Attribute, "dso_preemptable default dllimport"),
    // Calling conventions.
    (Kind::Attribute, "ccc fastcc coldcc tailcc ghccc anyregcc swiftcc swifttailcc webkit_jscc hhvmcc hhvm_ccc \
        cxx_fast_tlscc cfguard_checkcc intel_ocl_bicc preserve_allcc preserve_mostcc win64cc x86_64_sysvcc \
        x86_fastcallcc x86_intrcc x86_regcallcc x86_stdcallcc x86_thiscallcc x86_vectorcallcc arm_aapcs_vfpcc \
        arm_aapcscc arm_apcscc aarch64_vector_pcs aarch64_sve_vector_pcs avr_intrcc avr_signalcc msp430_intrcc \
        ptx_device ptx_kernel spir_func spir_kernel amdgpu_cs amdgpu_es amdgpu_gfx amdgpu_gs amdgpu_hs \
        amdgpu_kernel amdgpu_ls amdgpu_ps amdgpu_vs"),
];

/// The attributes and flags that LLVM 14 refuses. A token of one has its `Syntax` for a value.
#[rustfmt::skip]
const NEWER_WORDS: &[(Syntax, Kind, &str)] = &[
    (Syntax::Llvm15, Kind::Attribute, "allocalign allocptr allockind fn_ret_thunk_extern nosanitize_bounds \
        presplitcoroutine no_sanitize_address no_sanitize_hwaddress sanitize_address_dyninit"),
    (Syntax::Llvm15, Kind::Flag, "fmax fmin"),
    (Syntax::AfterLlvm15, Kind::Attribute, "captures noext writable initializes range nofpclass dead_on_return \
        dead_on_unwind coro_elide_safe coro_only_destroy_when_complete hybrid_patchable memory \
        nocreateundeforpoison nodivergencesource optdebug sanitize_alloc_token sanitize_numerical_stability \
        sanitize_realtime sanitize_realtime_blocking sanitize_type skipprofile graalcc preserve_nonecc \
        aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x1 aarch64_sme_preservemost_from_x2 \
        m68k_rtdcc riscv_vector_cc riscv_vls_cc amdgpu_cs_chain amdgpu_cs_chain_preserve amdgpu_gfx_whole_wave \
        cheriot_compartmentcallcc cheriot_compartmentcalleecc cheriot_librarycallcc"),
    (Syntax::AfterLlvm15, Kind::Flag, "nusw disjoint nneg samesign fmaximum fminimum uinc_wrap udec_wrap \
        usub_cond usub_sat"),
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
        for word in words.split_whitespace() {
            keywords.add(word, kind, Syntax::Llvm14 as u16);
        }
    }
    for &(syntax, kind, words) in NEWER_WORDS {
        for word in words.split_whitespace() {
            keywords.add(word, kind, syntax as u16);
        }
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
