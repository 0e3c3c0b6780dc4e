//! The functions that LLVM 22 tells a linker its code generator may call: `LTO::getRuntimeLibcallSymbols`. The
//! linker extracts the bitcode that defines them, and they stay visible.

use foldhash::HashSet;

/// Every name that is a stem followed by an ending. Both are lists of words, and `-` is the empty ending.
type Family = (&'static str, &'static str);

/// Those that also have a version for `_Float128`.
const MATH: &str = "acos asin atan atan2 cbrt ceil copysign cos cosh exp exp10 exp2 floor fma fmax fmaximum \
    fmaximum_num fmin fminimum fminimum_num fmod frexp ldexp llrint llround log log10 log2 lrint lround modf \
    nearbyint pow rint round roundeven sin sinh sqrt tan tanh trunc";
const FINITE_MATH: &str = "__exp __exp2 __log __log10 __log2 __pow";
const FLOATING_POINT: &str = "__add __sub __mul __div";
const TO_INTEGER: &str = "__fix __fixuns";
const FROM_INTEGER: &str = "__floatsi __floatdi __floatti __floatunsi __floatundi __floatunti";
const SHIFTS: &str = "__ashl __ashr __lshr";
const DIVISIONS: &str = "__div __udiv __mod __umod";
const ATOMIC_ACCESSES: &str = "__atomic_load __atomic_store __atomic_exchange __atomic_compare_exchange";
const ATOMIC_SIZES: &str = "_1 _2 _4 _8 _16";

#[rustfmt::skip]
const EVERYWHERE: &[Family] = &[
    ("memcpy memmove memset __memcpy_chk __memmove_chk __memset_chk malloc calloc free", "-"),
    ("__stack_chk_fail __stack_chk_guard __safestack_pointer_address __clear_cache __llvm_deoptimize", "-"),
    ("fegetenv fesetenv fegetmode fesetmode", "-"),
    (MATH, "- f l"),
    ("fdim nan nexttoward remainder remquo scalbln scalbn tgamma", "- f l"),
    (FINITE_MATH, "_finite f_finite l_finite"),
    (FLOATING_POINT, "sf3 df3 tf3"),
    ("__eq __ne __ge __gt __le __lt __unord __powi", "sf2 df2 tf2"),
    (TO_INTEGER, "hfsi hfdi hfti sfsi sfdi sfti dfsi dfdi dfti tfsi tfdi tfti"),
    (FROM_INTEGER, "hf sf df tf"),
    ("__floatdi __floatundi", "bf"),
    ("__extend", "bfsf2 hfdf2 hftf2 sfdf2 sftf2 dftf2"),
    ("__trunc", "sfbf2 dfbf2 dfhf2 dfsf2 tfbf2 tfhf2 tfsf2 tfdf2"),
    (SHIFTS, "hi3 si3 di3"),
    (DIVISIONS, "qi3 hi3 si3 ti3"),
    ("__mul", "qi3 hi3 si3 osi4"),
    ("__neg", "si2 di2"),
    ("__clz __popcount", "si2 di2 ti2"),
    (ATOMIC_ACCESSES, "-"),
    (ATOMIC_ACCESSES, ATOMIC_SIZES),
    ("__atomic_fetch_add __atomic_fetch_sub __atomic_fetch_and __atomic_fetch_nand __atomic_fetch_or \
      __atomic_fetch_xor __sync_lock_test_and_set __sync_val_compare_and_swap __sync_fetch_and_add \
      __sync_fetch_and_sub __sync_fetch_and_and __sync_fetch_and_nand __sync_fetch_and_or __sync_fetch_and_xor \
      __sync_fetch_and_max __sync_fetch_and_min __sync_fetch_and_umax __sync_fetch_and_umin \
      __llvm_memcpy_element_unordered_atomic __llvm_memmove_element_unordered_atomic \
      __llvm_memset_element_unordered_atomic", ATOMIC_SIZES),
];

const UNWINDING: &[Family] = &[("_Unwind_Resume __cxa_end_cleanup", "-")];
const HALF_FLOATS: &[Family] = &[("__extendhfsf2 __truncsfhf2", "-")];
const ARITHMETIC_OF_64_BITS: &[Family] = &[(DIVISIONS, "di3"), ("__mul", "di3")];
const ARITHMETIC_OF_128_BITS: &[Family] = &[(SHIFTS, "ti3"), ("__mul", "ti3")];
const ARM: &[Family] = &[("__gnu_f2h_ieee __gnu_h2f_ieee", "-")];
const RISCV: &[Family] = &[("__riscv_flush_icache", "-")];
const WASM: &[Family] = &[(
    "__mulodi4 __muloti4 _Unwind_CallPersonality emscripten_return_address",
    "-",
)];

const X86: &[Family] = &[
    (FLOATING_POINT, "xf3"),
    (TO_INTEGER, "xfsi xfdi xfti"),
    (FROM_INTEGER, "xf"),
    ("__extendhfxf2 __extendxftf2 __trunctfxf2 __powixf2", "-"),
    ("__truncxf", "bf2 hf2 sf2 df2"),
];

const X86_WITH_GLIBC: &[Family] = &[
    (MATH, "f128"),
    (FINITE_MATH, "f128_finite"),
    ("__exp10", "f128_finite"),
    ("sincos", "- f l f128"),
];

#[rustfmt::skip]
const AARCH64: &[Family] = &[
    ("__aarch64_cas1 __aarch64_cas2 __aarch64_cas4 __aarch64_cas8 __aarch64_cas16", "_relax _acq _rel _acq_rel"),
    ("__aarch64_swp __aarch64_ldadd __aarch64_ldclr __aarch64_ldeor __aarch64_ldset",
     "1_relax 1_acq 1_rel 1_acq_rel 2_relax 2_acq 2_rel 2_acq_rel 4_relax 4_acq 4_rel 4_acq_rel \
      8_relax 8_acq 8_rel 8_acq_rel"),
    ("__arm_", "get_current_vg sc_memchr sc_memcpy sc_memmove sc_memset sme_restore sme_save sme_state \
                sme_state_size tpidr2_restore tpidr2_save za_disable"),
];

/// For a triple such as `x86_64-pc-linux-gnu`.
pub fn runtime_calls(triple: &str) -> HashSet<Vec<u8>> {
    let mut names = HashSet::default();
    for &(stems, endings) in families(triple).into_iter().flatten() {
        for stem in stems.split_whitespace() {
            for ending in endings.split_whitespace() {
                names.insert([stem, ending.trim_start_matches('-')].concat().into_bytes());
            }
        }
    }
    names
}

fn families(triple: &str) -> Vec<&'static [Family]> {
    let architecture = triple.split('-').next().unwrap_or_default();
    let is = |prefix| architecture.starts_with(prefix);
    let is_aarch64 = is("aarch64") || is("arm64");
    let is_arm = !is_aarch64 && (is("arm") || is("thumb"));
    let is_x86 = is("x86_64") || architecture.ends_with("86");
    let choices = [
        (EVERYWHERE, true),
        (UNWINDING, !is("wasm")),
        (HALF_FLOATS, !is_arm),
        (ARITHMETIC_OF_64_BITS, !is("x86_64")),
        (ARITHMETIC_OF_128_BITS, architecture.contains("64") || is("wasm")),
        (ARM, is_arm),
        (AARCH64, is_aarch64),
        (RISCV, is("riscv")),
        (WASM, is("wasm")),
        (X86, is_x86),
        (X86_WITH_GLIBC, is_x86 && triple.contains("-gnu")),
    ];
    let chosen = choices.into_iter().filter(|&(_, applies)| applies);
    chosen.map(|(families, _)| families).collect()
}
