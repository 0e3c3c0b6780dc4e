//! The one table of rules. No other code knows what differs between LLVM versions.

use std::ops::RangeInclusive;

use super::{NEWEST, OLDEST};

/// Which part of the analysis a rule belongs to, and so from where a change must run again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    /// Changes what a reader builds.
    Reading,
    Linking,
    /// What LLVM's reader rewrites once it has the whole module.
    Upgrades,
    Globals,
    VirtualFunctions,
    Types,
    ValueTrees,
    /// How lld marks machine code.
    Linker,
}

#[derive(Debug)]
pub struct RuleInfo {
    pub name: &'static str,
    pub group: Group,
    /// The LLVM versions in which it is on; `None` if there is none.
    pub versions: Option<RangeInclusive<u8>>,
    pub summary: &'static str,
}

const ALWAYS: Option<RangeInclusive<u8>> = Some(OLDEST..=NEWEST);
const NEVER: Option<RangeInclusive<u8>> = None;

const fn from(version: u8) -> Option<RangeInclusive<u8>> {
    Some(version..=NEWEST)
}

const fn up_to(version: u8) -> Option<RangeInclusive<u8>> {
    Some(OLDEST..=version)
}

macro_rules! rules {
    ($($group:ident { $($variant:ident $name:literal, $versions:expr, $summary:literal;)* })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule {
            $($($variant,)*)*
        }

        impl Rule {
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];
        }

        pub(super) const TABLE: &[RuleInfo] = &[
            $($(RuleInfo { name: $name, group: Group::$group, versions: $versions, summary: $summary },)*)*
        ];
    };
}

rules! {
    Reading {
        TypedPointers "typed-pointers", up_to(15), "`T*` keeps its pointee, instead of being read as `ptr`";
        ConstantFolding "constant-folding", ALWAYS, "Constant expressions are folded, which can erase a reference or a type";
        ImpliedIntrinsics "implied-intrinsics", from(18), "An intrinsic may be called without being declared";
    }
    Linking {
        ReaderTypes "reader-types", ALWAYS, "The linker asks the reader for the types in unread function bodies";
        TypesBySymbol "types-by-symbol", ALWAYS, "The types of two modules' copies of a symbol are paired: with opaque pointers, only those of appending arrays";
        TypesByName "types-by-name", ALWAYS, "A type is paired with the linked type of the same name";
        TypesByStructure "types-by-structure", ALWAYS, "A type merges into any linked type with the same fields";
        PairOpaqueTypes "pair-opaque-types", up_to(20), "An opaque type pairs with any struct, and takes its partner's fields";
        MetadataPulls "metadata-pulls", ALWAYS, "The metadata of linked code pulls in the definitions that it mentions";
        ComdatSiblings "comdat-siblings", ALWAYS, "A linked member of a comdat brings its `linkonce` siblings along";
        AliasTargetCopies "alias-target-copies", ALWAYS, "An alias whose target loses gets an internal copy of that target";
        NoDeduplicateCopies "nodeduplicate-copies", from(14), "A variable that loses in a `nodeduplicate` comdat stays as a private copy";
        LosingComdatPrivates "losing-comdat-privates", from(18), "A private member of a losing comdat leaves it, as `available_externally`";
        CtorKeys "ctor-keys", ALWAYS, "A constructor or destructor is dropped if its key is not linked from its module";
    }
    Upgrades {
        DebugIntrinsicUpgrade "debug-intrinsic-upgrade", from(19), "Calls of `llvm.dbg.*` become debug records, so their declarations go";
        LifetimeUpgrade "lifetime-upgrade", from(22), "A two-argument `llvm.lifetime.*` call on a global is deleted";
        RetiredIntrinsics "retired-intrinsics", ALWAYS, "A call of `llvm.stackprotectorcheck` is deleted";
        StripUnversionedDebugInfo "strip-unversioned-debug-info", ALWAYS, "Debug information without the `Debug Info Version` flag is dropped";
        LayoutFromTriple "layout-from-triple", from(18), "A module without a data layout takes its target's";
    }
    Globals {
        Initializers "initializers", ALWAYS, "A variable keeps what its initializer mentions";
        Bodies "bodies", ALWAYS, "A function keeps every operand of its instructions, reachable or not";
        Aliases "aliases", ALWAYS, "An alias keeps its aliasee";
        Ifuncs "ifuncs", ALWAYS, "An ifunc keeps its resolver";
        FunctionHeaders "function-headers", ALWAYS, "A function keeps its personality, prefix and prologue";
        OperandBundles "operand-bundles", ALWAYS, "A call keeps the inputs of its operand bundles";
        BlockAddress "blockaddress", up_to(20), "`blockaddress` keeps its function";
        PtrAuth "ptrauth", ALWAYS, "`ptrauth` keeps its pointer and its discriminators";
        Comdat "comdat", ALWAYS, "One live member keeps its whole comdat";
        ComdatAliases "comdat-aliases", ALWAYS, "An alias is a member of its base object's comdat";
        EmptyCtors "empty-ctors", ALWAYS, "Constructors that start with `ret void` leave `llvm.global_ctors`";
        CtorAnyPriority "ctor-any-priority", from(15), "Empty constructors go even if some priority is not 65535";
        CtorPseudoProbes "ctor-pseudoprobes", from(14), "`llvm.pseudoprobe` does not count as a constructor's work";
        PreserveUsed "preserve-used", ALWAYS, "Internalize leaves the members of `llvm.used` visible";
        PreserveStackGuard "preserve-stack-guard", ALWAYS, "Internalize leaves `__stack_chk_guard` (on AIX, `__ssp_canary_word`) visible";
        PreserveStackCheckFail "preserve-stack-chk-fail", from(14), "Internalize leaves the function `__stack_chk_fail` visible";
        PreserveRpcClient "preserve-rpc-client", from(20), "Internalize leaves `__llvm_rpc_client` visible on NVPTX";
        GlobalOptIfuncs "globalopt-ifuncs", from(19), "GlobalOpt deletes unused ifuncs";
        GlobalOptNeverLoaded "globalopt-never-loaded", ALWAYS, "GlobalOpt deletes a local variable that is only stored to, with its stores";
        GlobalOptNeverStored "globalopt-never-stored", ALWAYS, "GlobalOpt folds the loads of a local variable that is never stored to, and deletes it";
        GlobalOptAliases "globalopt-aliases", ALWAYS, "GlobalOpt replaces a local alias by its target, unless the target can be interposed";
    }
    VirtualFunctions {
        Vfe "vfe", ALWAYS, "With the `Virtual Function Elim` flag, a vtable keeps only the slots that live code loads";
        VfeLinkageUnit "vfe-linkage-unit", NEVER, "Vtables of visibility 1 qualify too, as in `globaldce<vfe-linkage-unit-visibility>`";
        VfePostLinkFlag "vfe-post-link-flag", up_to(16), "The `LTOPostLink` flag makes vtables of visibility 1 qualify";
        VfeRelativeSlots "vfe-relative-slots", from(14), "A slot may hold an offset from its vtable";
        VfeRelativeLoads "vfe-relative-loads", from(17), "`llvm.type.checked.load.relative` is a virtual call";
        VfeDsoLocalEquivalent "vfe-dso-local-equivalent", from(19), "A slot may wrap its function in `dso_local_equivalent`";
    }
    Types {
        DiArgList "diarglist", ALWAYS, "Types are found in the values of a `DIArgList`";
        AttributeTypes "attribute-types", ALWAYS, "Types are found in `byval`, `sret` and other attributes of functions and calls";
        OpaquePointerTypes "opaque-pointer-types", from(14), "Types are found in signatures, aliases, attributes, `alloca` and GEPs even without typed pointers";
        IfuncTypes "ifunc-types", from(14), "An ifunc's own type is found";
        TargetTypeParameters "target-type-parameters", ALWAYS, "Types are found in the parameters of a target extension type";
        InstructionAttachments "instruction-attachments", ALWAYS, "Types are found in an instruction's metadata, other than `!dbg`";
        MetadataArguments "metadata-arguments", ALWAYS, "Types are found in the `metadata` arguments of calls";
        NamedMetadata "named-metadata", ALWAYS, "Types are found under named metadata";
        DebugRecords "debug-records", ALWAYS, "Types are found in the values and addresses of debug records";
        DebugRecordVariables "debug-record-variables", NEVER, "Types are found under the variable of a debug record";
        DebugLocations "debug-locations", NEVER, "Types are found under an instruction's `!dbg`";
        GlobalAttachments "global-attachments", NEVER, "Types are found in the metadata of variables, functions and ifuncs";
        ResolverTypes "resolver-types", NEVER, "Types are found in an ifunc's resolver expression";
        VariableAttributes "variable-attributes", NEVER, "Types are found in the attributes of a variable";
        SweepMetadataConstants "sweep-metadata-constants", ALWAYS, "A sweep destroys constants that only metadata uses, if they hold a global or were a removed variable's initializer";
        SalvageEverywhere "salvage-everywhere", up_to(13), "A destroyed constant leaves `undef` of its type wherever metadata had it";
        SalvageDebugFields "salvage-debug-fields", from(15), "A destroyed constant leaves its type in the field of a debug node";
        SalvageDebugValues "salvage-debug-values", from(19), "A destroyed constant leaves its type in a debug value";
        SalvageMetadataArguments "salvage-metadata-arguments", from(20), "A destroyed constant leaves its type in a `metadata` argument";
    }
    ValueTrees {
        NestedValues "nested-values", ALWAYS, "Marking an anonymous Decl looks ahead into nested values";
        Repeated "repeated", ALWAYS, "The look-ahead enters `repeated`";
        EmptyArraySentinel "empty_array_sentinel", ALWAYS, "The look-ahead enters `empty_array_sentinel`";
        EuPayload "eu_payload", ALWAYS, "The look-ahead enters `eu_payload`";
        EuPayloadPtr "eu_payload_ptr", ALWAYS, "The look-ahead enters `eu_payload_ptr`";
        OptPayload "opt_payload", ALWAYS, "The look-ahead enters `opt_payload`";
        OptPayloadPtr "opt_payload_ptr", ALWAYS, "The look-ahead enters `opt_payload_ptr`";
        Array "array", ALWAYS, "The look-ahead enters `array`";
        Aggregate "aggregate", ALWAYS, "The look-ahead enters `aggregate`";
        Struct "struct", ALWAYS, "The look-ahead enters `struct`";
        Slice "slice", ALWAYS, "The look-ahead enters `slice`";
        Union "union", ALWAYS, "The look-ahead enters `union`";
        ElemPtr "elem_ptr", ALWAYS, "The look-ahead enters `elem_ptr`";
        FieldPtr "field_ptr", ALWAYS, "The look-ahead enters `field_ptr`";
        VariableInit "variable-init", NEVER, "The look-ahead enters the `init` of a `variable`, which Zig's does not";
        AnonymousBodies "anonymous-bodies", NEVER, "The look-ahead enters the `body` of an anonymous Decl, which Zig's does not";
    }
    Linker {
        NamedRoots "named-roots", ALWAYS, "The entry, `_init`, `_fini`, and the names that options and scripts ask for are roots";
        ExportedRoots "exported-roots", ALWAYS, "What the output exports is a root";
        ReservedSections "reserved-sections", ALWAYS, "Init and fini arrays, notes, `.init`, `.fini`, `.ctors` and `.dtors` are roots";
        RetainedSections "retained-sections", ALWAYS, "What an object flags as retained is a root";
        ScriptKeep "script-keep", ALWAYS, "What a script's `KEEP` matches is a root";
        Personalities "personalities", ALWAYS, "The personality routine that a CIE names is a root";
        ExceptionTables "exception-tables", ALWAYS, "The exception table that an FDE names stays, even if its function goes";
        InitFunctions "init-functions", ALWAYS, "A wasm object's init functions stay, in an archive member once any of its definitions does";
        Relocations "relocations", ALWAYS, "A section keeps the targets of its relocations";
        MarkerRelocations "none-relocations", ALWAYS, "`R_*_NONE` keeps its target, although it changes no byte";
        SectionGroups "section-groups", ALWAYS, "One live section keeps its whole group";
        LinkOrder "link-order", ALWAYS, "A section keeps the `SHF_LINK_ORDER` sections that link to it, such as `.ARM.exidx`";
        StartStop "start-stop", ALWAYS, "With `-z nostart-stop-gc`, `__start_X` and `__stop_X` keep every section named X";
        RuntimeCalls "runtime-calls", ALWAYS, "With bitcode in the link, the runtime library's functions that code generation may call are roots";
        MergePieces "merge-pieces", ALWAYS, "The strings and constants of a `SHF_MERGE` section live one by one";
    }
}
