//! The data layout that `opt` gives to a module without one, as far as it decides sizes. See
//! `Triple::computeDataLayout` in LLVM's TargetDataLayout.cpp.

const POINTERS_32: &str = "p:32:32-i64:64";
const POINTERS_32_WITH_I128: &str = "p:32:32-i64:64-i128:128";
const POINTERS_64: &str = "i64:64-i128:128";

/// The parts of `architecture-vendor-system-environment`. Like `opt`, this takes them by their places.
struct Triple<'a> {
    architecture: &'a str,
    system: &'a str,
    environment: &'a str,
}

impl<'a> Triple<'a> {
    fn parse(triple: &'a str) -> Self {
        let mut parts = triple.splitn(4, '-');
        let architecture = parts.next().unwrap_or_default();
        let _vendor = parts.next();
        let system = parts.next().unwrap_or_default();
        let environment = parts.next().unwrap_or_default();
        Self {
            architecture,
            system,
            environment,
        }
    }

    /// A system can have a version after its name.
    fn system_is(&self, names: &[&str]) -> bool {
        starts_with_any(self.system, names)
    }

    fn is_darwin(&self) -> bool {
        self.system_is(&[
            "darwin",
            "macos",
            "ios",
            "tvos",
            "watchos",
            "xros",
            "visionos",
            "bridgeos",
            "driverkit",
        ])
    }
}

/// Empty for an unknown architecture.
pub fn data_layout(triple: &str) -> &'static str {
    let triple = Triple::parse(triple);
    let is = |families: &[&str]| starts_with_any(triple.architecture, families);
    match triple.architecture {
        "i386" | "i486" | "i586" | "i686" | "i786" | "i886" | "i986" => x86(&triple),
        "x86_64" | "x86_64h" | "amd64" if triple.environment.ends_with("x32") => {
            "p:32:32-p272:64:64-i64:64-i128:128"
        }
        "x86_64" | "x86_64h" | "amd64" => "p270:32:32-p271:32:32-i64:64-i128:128",

        "arm64_32" | "aarch64_32" => "p:32:32-p272:64:64-i64:64-i128:128",
        _ if is(&["arm64", "aarch64"]) && triple.environment == "gnu_ilp32" => {
            "p:32:32-p272:64:64-i64:64-i128:128"
        }
        _ if is(&["arm64", "aarch64"]) => "p270:32:32-p271:32:32-i64:64-i128:128",
        _ if is(&["arm", "thumb", "xscale"]) => arm(&triple),

        "wasm32" if triple.system_is(&["emscripten"]) => "p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-f128:64",
        "wasm64" if triple.system_is(&["emscripten"]) => "p10:8:8-p20:8:8-i64:64-i128:128-f128:64",
        "wasm32" => "p:32:32-p10:8:8-p20:8:8-i64:64-i128:128",
        "wasm64" => "p10:8:8-p20:8:8-i64:64-i128:128",

        _ if is(&["powerpc64", "ppc64", "ppu"]) => match triple.system {
            "lv2" => POINTERS_32_WITH_I128,
            _ if triple.system_is(&["aix"]) => "i64:64-i128:128-f64:32",
            _ => POINTERS_64,
        },
        _ if is(&["powerpc", "ppc"]) && triple.system_is(&["aix"]) => "p:32:32-i64:64-f64:32",
        _ if is(&["powerpc", "ppc"]) => POINTERS_32,

        _ if is(&["mipsn32"]) => POINTERS_32_WITH_I128,
        _ if is(&["mips64", "mipsisa64"]) && triple.environment.ends_with("abin32") => POINTERS_32_WITH_I128,
        _ if is(&[
            "mips64",
            "mipsisa64",
            "riscv64",
            "loongarch64",
            "bpf",
            "sparcv9",
            "sparc64",
        ]) =>
        {
            POINTERS_64
        }
        _ if is(&["mips", "riscv32", "loongarch32", "hexagon", "lanai", "xtensa"]) => POINTERS_32,
        "sparc" | "sparcel" => "p:32:32-i64:64-i128:128-f128:64",
        "s390x" | "systemz" if triple.system_is(&["zos"]) => "p1:32:32-i64:64-f128:64-v128:64",
        "s390x" | "systemz" => "i64:64-f128:64-v128:64",
        "ve" => "i64:64-v128:64-v256:64-v512:64-v1024:64-v2048:64-v4096:64-v8192:64-v16384:64",

        "avr" => "p:16:8-i16:8-i32:8-i64:8-f32:8-f64:8",
        "msp430" => "p:16:16-i32:16-i64:16-f32:16-f64:16",
        "m68k" => "p:32:16-i32:16",
        "arc" | "xcore" => "p:32:32-f64:32",
        "csky" => "p:32:32-f64:32-v64:32-v128:32",

        "nvptx" => "p:32:32-i64:64-i128:128-i256:256",
        "nvptx64" => "p6:32:32-i64:64-i128:128-i256:256",
        "amdgcn" => "p2:32:32-p3:32:32-p5:32:32-p6:32:32-p7:160:256-p8:128:128-p9:192:256-i64:64",
        _ if is(&["r600", "spirv32"]) => POINTERS_32,
        _ if is(&["spir"]) => "i64:64",
        _ if is(&["dxil"]) => "p:32:32-i1:32-i64:64-v48:16-v96:32-v192:64",
        _ => "",
    }
}

/// The 32-bit x86.
fn x86(triple: &Triple) -> &'static str {
    if triple.system_is(&["windows", "win32"]) {
        if starts_with_any(triple.environment, &["gnu", "cygnus", "itanium"]) {
            "p:32:32-p272:64:64-i64:64-i128:128-f80:32"
        } else {
            "p:32:32-p272:64:64-i64:64-i128:128"
        }
    } else if triple.system_is(&["elfiamcu"]) {
        "p:32:32-p272:64:64-f64:32-f128:32"
    } else if triple.is_darwin() {
        "p:32:32-p272:64:64-i128:128-f64:32"
    } else {
        "p:32:32-p272:64:64-i128:128-f64:32-f80:32"
    }
}

/// The 32-bit ARM, whose layout follows its calling convention: see `computeDefaultTargetABI` in
/// ARMTargetParser.cpp.
fn arm(triple: &Triple) -> &'static str {
    const AAPCS: &str = "p:32:32-i64:64-v128:64";
    const AAPCS16: &str = "p:32:32-i64:64";
    const APCS: &str = "p:32:32-f64:32-v64:32-v128:32";
    const M_PROFILE: [&str; 5] = ["v6m", "v7m", "v7em", "v8m", "v8.1m"];
    let architecture = triple.architecture;
    let is_eabi = triple.environment.contains("eabi");
    let is_microcontroller = M_PROFILE.iter().any(|version| architecture.contains(version));
    if triple.is_darwin() && !is_eabi && !is_microcontroller {
        if architecture.ends_with("v7k") {
            AAPCS16
        } else {
            APCS
        }
    } else if triple.system_is(&["netbsd"]) && !is_eabi {
        APCS
    } else {
        AAPCS
    }
}

fn starts_with_any(text: &str, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| text.starts_with(prefix))
}
