//! Every option of `ld.lld` and `wasm-ld` 22, by what it means for what is kept. Mirrors their `Options.td`.

use super::Flavor;
use crate::diagnostic::OptionWarningKind;

/// What an option without a value does.
#[derive(Debug, Clone, Copy)]
pub enum Flag {
    Harmless,
    Unfollowed(OptionWarningKind),
    AllowMultipleDefinition(bool),
    AllowUndefined(bool),
    CompressRelocations,
    DependentLibraries(bool),
    EhFrameHdr(bool),
    EmitRelocs,
    ExportAll,
    ExportDynamic(bool),
    FatLtoObjects(bool),
    FortranCommon(bool),
    GcSections(bool),
    GnuUnique(bool),
    ImportMemory,
    ImportUndefined,
    Lazy(bool),
    NoEntry,
    NoStandardPaths,
    Pie(bool),
    PopState,
    PushState,
    Relocatable,
    Shared,
    SharedMemory,
    StartStopGc(bool),
    Static(bool),
    WholeArchive(bool),
    WholeProgramVisibility(bool),
}

/// What the value of an option is.
#[derive(Debug, Clone, Copy)]
pub enum Value {
    Harmless,
    Unfollowed(OptionWarningKind),
    AllowedUndefinedFile,
    DefaultScript,
    Definition,
    DynamicList,
    Emulation,
    Entry,
    ExcludedLibraries,
    Export,
    ExportDynamicSymbol,
    ExportIfDefined,
    Fini,
    Format,
    Icf,
    Init,
    Keyword,
    Library,
    LibraryPath,
    Optimization,
    Script,
    Sysroot,
    Undefined,
    UndefinedGlob,
    UnresolvedSymbols,
    VersionScript,
    Wrap,
}

/// The option of this name, without its dashes, that takes no value.
pub fn flag(flavor: Flavor, name: &str) -> Option<Flag> {
    let flag = match (flavor, name) {
        (_, "allow-multiple-definition") => Flag::AllowMultipleDefinition(true),
        (_, "no-allow-multiple-definition") => Flag::AllowMultipleDefinition(false),
        (_, "Bstatic" | "static" | "dn" | "non_shared") => Flag::Static(true),
        (_, "Bdynamic" | "dy" | "call_shared") => Flag::Static(false),
        (Flavor::Elf, "eh-frame-hdr") => Flag::EhFrameHdr(true),
        (Flavor::Elf, "no-eh-frame-hdr") => Flag::EhFrameHdr(false),
        (_, "emit-relocs" | "q") => Flag::EmitRelocs,
        (_, "export-dynamic" | "E") => Flag::ExportDynamic(true),
        (_, "no-export-dynamic") => Flag::ExportDynamic(false),
        (_, "gc-sections") => Flag::GcSections(true),
        (_, "no-gc-sections") => Flag::GcSections(false),
        (_, "pie" | "pic-executable") => Flag::Pie(true),
        (_, "no-pie") => Flag::Pie(false),
        (_, "relocatable" | "r" | "i") => Flag::Relocatable,
        (_, "shared" | "Bshareable") => Flag::Shared,
        (_, "start-lib") => Flag::Lazy(true),
        (_, "end-lib") => Flag::Lazy(false),
        (_, "whole-archive") => Flag::WholeArchive(true),
        (_, "no-whole-archive") => Flag::WholeArchive(false),

        (Flavor::Elf, "cmse-implib") => Flag::Unfollowed(OptionWarningKind::SecureGateways),
        (Flavor::Elf, "dependent-libraries") => Flag::DependentLibraries(true),
        (Flavor::Elf, "no-dependent-libraries") => Flag::DependentLibraries(false),
        (Flavor::Elf, "fat-lto-objects") => Flag::FatLtoObjects(true),
        (Flavor::Elf, "no-fat-lto-objects") => Flag::FatLtoObjects(false),
        (Flavor::Elf, "fortran-common") => Flag::FortranCommon(true),
        (Flavor::Elf, "no-fortran-common") => Flag::FortranCommon(false),
        (Flavor::Elf, "gnu-unique") => Flag::GnuUnique(true),
        (Flavor::Elf, "no-gnu-unique") => Flag::GnuUnique(false),
        (Flavor::Elf, "lto-whole-program-visibility") => Flag::WholeProgramVisibility(true),
        (Flavor::Elf, "no-lto-whole-program-visibility") => Flag::WholeProgramVisibility(false),
        (Flavor::Elf, "nmagic" | "n" | "omagic" | "N") => Flag::Static(true),
        (Flavor::Elf, "no-call-graph-profile-sort" | "no-copy-dt-needed-entries" | "no-dynamic-linker") => {
            Flag::Harmless
        }
        (Flavor::Elf, "no-undefined") => Flag::AllowUndefined(false),
        (Flavor::Elf, "nostdlib") => Flag::NoStandardPaths,
        (Flavor::Elf, "push-state") => Flag::PushState,
        (Flavor::Elf, "pop-state") => Flag::PopState,

        (Flavor::Wasm, "allow-undefined" | "import-undefined") => Flag::ImportUndefined,
        (Flavor::Wasm, "compress-relocations") => Flag::CompressRelocations,
        (Flavor::Wasm, "export-all") => Flag::ExportAll,
        (Flavor::Wasm, "import-memory") => Flag::ImportMemory,
        (Flavor::Wasm, "no-entry") => Flag::NoEntry,
        (Flavor::Wasm, "shared-memory") => Flag::SharedMemory,

        _ if is_harmless_flag(flavor, name) => Flag::Harmless,
        _ => return None,
    };
    Some(flag)
}

/// The option of this name that takes a value: after `=`, in the next argument, or straight after a single letter.
pub fn value(flavor: Flavor, name: &str) -> Option<Value> {
    let value = match (flavor, name) {
        (_, "entry" | "e") => Value::Entry,
        (_, "library" | "l") => Value::Library,
        (_, "library-path" | "L") => Value::LibraryPath,
        (_, "m") => Value::Emulation,
        (_, "O") => Value::Optimization,
        (_, "undefined" | "u") => Value::Undefined,
        (_, "unresolved-symbols") => Value::UnresolvedSymbols,
        (_, "wrap") => Value::Wrap,
        (_, "z") => Value::Keyword,

        (Flavor::Elf, "default-script" | "dT") => Value::DefaultScript,
        (Flavor::Elf, "defsym") => Value::Definition,
        (Flavor::Elf, "dynamic-list" | "export-dynamic-symbol-list") => Value::DynamicList,
        (Flavor::Elf, "exclude-libs") => Value::ExcludedLibraries,
        (Flavor::Elf, "export-dynamic-symbol") => Value::ExportDynamicSymbol,
        (Flavor::Elf, "fini") => Value::Fini,
        (Flavor::Elf, "format" | "b") => Value::Format,
        (Flavor::Elf, "icf") => Value::Icf,
        (Flavor::Elf, "in-implib") => Value::Unfollowed(OptionWarningKind::SecureGateways),
        (Flavor::Elf, "init") => Value::Init,
        (Flavor::Elf, "just-symbols") => Value::Unfollowed(OptionWarningKind::JustSymbols),
        (Flavor::Elf, "remap-inputs" | "remap-inputs-file") => {
            Value::Unfollowed(OptionWarningKind::RemapsInputs)
        }
        (Flavor::Elf, "script" | "T") => Value::Script,
        (Flavor::Elf, "sysroot") => Value::Sysroot,
        (Flavor::Elf, "undefined-glob") => Value::UndefinedGlob,
        (Flavor::Elf, "version-script") => Value::VersionScript,

        (Flavor::Wasm, "allow-undefined-file") => Value::AllowedUndefinedFile,
        (Flavor::Wasm, "export") => Value::Export,
        (Flavor::Wasm, "export-if-defined") => Value::ExportIfDefined,

        _ if is_harmless_value(flavor, name) => Value::Harmless,
        _ => return None,
    };
    Some(value)
}

/// What `-z KEYWORD` does.
pub fn keyword(keyword: &str) -> Option<Flag> {
    let name = keyword.split_once('=').map_or(keyword, |(name, _)| name);
    let flag = match name {
        "defs" => Flag::AllowUndefined(false),
        "undefs" => Flag::AllowUndefined(true),
        "muldefs" => Flag::AllowMultipleDefinition(true),
        "start-stop-gc" => Flag::StartStopGc(true),
        "nostart-stop-gc" => Flag::StartStopGc(false),
        _ if is_listed(HARMLESS_KEYWORDS, name) => Flag::Harmless,
        _ => return None,
    };
    Some(flag)
}

/// Whether a flag may also be written with `=VALUE`, which changes nothing that is kept.
pub fn has_optional_value(name: &str) -> bool {
    is_listed(OPTIONAL_VALUES, name)
}

fn is_harmless_flag(flavor: Flavor, name: &str) -> bool {
    let own = match flavor {
        Flavor::Elf => ELF_FLAGS,
        Flavor::Wasm => WASM_FLAGS,
    };
    let has_level = name.starts_with("lto-O") || name.starts_with("lto-CGO");
    let positive = name.strip_prefix("no-").unwrap_or(name);
    has_level
        || [COMMON_FLAGS, OPTIONAL_VALUES, own]
            .iter()
            .any(|list| is_listed(list, positive))
}

fn is_harmless_value(flavor: Flavor, name: &str) -> bool {
    let own = match flavor {
        Flavor::Elf => ELF_VALUES,
        Flavor::Wasm => WASM_VALUES,
    };
    is_listed(COMMON_VALUES, name) || is_listed(own, name)
}

fn is_listed(list: &str, name: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == name)
}

// The rest cannot change what is kept. Each flag stands for its form with `no-` too.

const OPTIONAL_VALUES: &str = "
    build-id color-diagnostics export-memory import-memory power10-stubs print-gc-sections save-temps sort-common
    thinlto-index-only time-trace";

const COMMON_FLAGS: &str = "
    Bsymbolic demangle disable-verify error-unresolved-symbols fatal-warnings help lto-debug-pass-manager M
    noinhibit-exec print-map S s strip-all strip-debug t thinlto-emit-imports-files thinlto-emit-index-files trace
    V v verbose version warn-unresolved-symbols";

const COMMON_VALUES: &str = "
    error-limit flavor lto-obj-path lto-partitions Map mllvm o reproduce rpath rsp-quoting soname thinlto-cache-dir
    thinlto-cache-policy thinlto-jobs thinlto-object-suffix-replace thinlto-prefix-replace threads trace-symbol
    why-extract y";

const ELF_FLAGS: &str = "
    ( ) add-needed allow-shlib-undefined android-memtag-heap android-memtag-stack apply-dynamic-relocs
    as-needed no-as-needed be8
    Bno-symbolic bp-compression-sort-startup-functions branch-to-branch Bsymbolic-functions Bsymbolic-non-weak
    Bsymbolic-non-weak-functions check-dynamic-relocations check-sections cref ctors-in-init-array d debug-names
    disable-new-dtags discard-all discard-locals discard-none EB EL enable-new-dtags
    enable-non-contiguous-regions end-group execute-only fix-cortex-a53-843419 fix-cortex-a8 force-group-allocation g
    gdb-index ignore-data-address-equality ignore-function-address-equality keep-memory long-plt
    lto-basic-block-address-map lto-cs-profile-generate lto-emit-asm lto-emit-llvm lto-pgo-warn-mismatch
    lto-unique-basic-block-section-names lto-validate-all-vtables-have-type-infos merge-exidx-entries
    mmap-output-file nmagic omagic opt-remarks-with-hotness optimize-bb-jumps pcrel-optimize pic-veneer
    print-icf-sections print-memory-usage Qy relax relax-gp rosegment secure-plt start-group stats target1-abs
    target1-rel toc-optimize undefined-version unique use-android-relr-tags verbose-bp-section-orderer
    vs-diagnostics w warn-backrefs warn-common warn-execstack warn-ifunc-textrel warn-mismatch warn-once
    warn-rwx-segments warn-shared-textrel warn-symbol-ordering warnings X x xosegment";

const ELF_VALUES: &str = "
    android-memtag-mode auxiliary bp-compression-sort bp-startup-sort call-graph-ordering-file
    call-graph-profile-sort chroot compress-debug-sections compress-sections dependency-file dynamic-linker
    error-handling-script F f filter G h hash-style image-base irpgo-profile keep-unique load-pass-plugin lto
    lto-aa-pipeline lto-basic-block-sections lto-cs-profile-file lto-known-safe-vtables lto-newpm-passes
    lto-sample-profile mips-got-size oformat opt-remarks-filename opt-remarks-format opt-remarks-hotness-threshold
    opt-remarks-passes orphan-handling out-implib output pack-dyn-relocs package-metadata plugin plugin-opt
    print-archive-stats print-symbol-order R randomize-section-padding retain-symbols-file rpath-link section-start
    shuffle-sections sort-section split-stack-adjust-size symbol-ordering-file target2 Tbss Tdata
    thinlto-distributor thinlto-distributor-arg thinlto-remote-compiler thinlto-remote-compiler-arg
    thinlto-remote-compiler-prepend-arg thinlto-single-module time-trace-granularity Ttext Ttext-segment
    warn-backrefs-exclude why-live";

const WASM_FLAGS: &str = "
    check-features experimental-pic export-table growable-memory growable-table import-table merge-data-segments
    shlib-sigcheck stack-first";

const WASM_VALUES: &str = "
    extra-features features global-base initial-heap initial-memory keep-section max-memory page-size table-base";

const HARMLESS_KEYWORDS: &str = "
    bti-report cet-report combreloc common-page-size copyreloc dead-reloc-in-nonalloc dynamic-undefined-weak
    execstack execute-only-report force-bti force-ibt gcs gcs-report gcs-report-dynamic global hazardplt ifunc-noplt
    initfirst interpose keep-text-section-prefix lazy lrodata-after-bss max-page-size nobtcfi nocombreloc
    nocopyreloc nodefaultlib nodelete nodlopen nodynamic-undefined-weak noexecstack nognustack
    nokeep-text-section-prefix nolrodata-after-bss nopack-relative-relocs norelro nosectionheader noseparate-code
    notext now origin pac-plt pack-relative-relocs pauth-report rel rela relro retpolineplt rodynamic sectionheader
    separate-code separate-loadable-segments shstk stack-size start-stop-visibility text wxneeded zicfilp
    zicfilp-func-sig-report zicfilp-unlabeled-report zicfiss zicfiss-report";
