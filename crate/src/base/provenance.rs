//! Whether a path is the toolchain's or a registry's, and so holds nothing that the user would edit.

/// Runs of folders under which toolchains and package managers install.
const INSTALLED_UNDER: [&str; 24] = [
    "/usr/include/",
    "/usr/lib/",
    "/usr/lib32/",
    "/usr/lib64/",
    "/usr/local/include/",
    "/usr/local/lib/",
    "/lib/gcc/",
    "/lib/clang/",
    "/include/c++/",
    "/arm-none-eabi/",
    "/wasi-sysroot/",
    "/sysroot/",
    "/Xcode.app/",
    "/nix/store/",
    "/rustlib/",
    "/rust/deps/",
    "/.rustup/",
    "/.cargo/registry/",
    "/cargo/registry/",
    "/.cargo/git/",
    "/.conan2/",
    "/vcpkg_installed/",
    "/lib/zig/",
    "/.cache/zig/",
];

/// Folders that say as much only at the start of a path. rustc records its library's sources under the first.
const INSTALLED_AT: [&str; 3] = ["/rustc/", "/lib/", "/lib64/"];

/// The libraries of C and C++ toolchains, without `lib` and their ending.
const RUNTIME_LIBRARIES: [&str; 17] = [
    "c",
    "c_nano",
    "c_nonshared",
    "g",
    "g_nano",
    "m",
    "gcc",
    "gcc_eh",
    "gcc_s",
    "nosys",
    "pthread",
    "stdc++",
    "stdc++_nano",
    "supc++",
    "c++",
    "c++abi",
    "unwind",
];

const STARTUP_OBJECTS: [&str; 8] = [
    "crt0", "crt1", "Scrt1", "rcrt1", "crti.", "crtn.", "crtbegin", "crtend",
];

/// `path` is that of a source file or of a module, such as `lib/libc.a(puts.o)`.
pub fn is_third_party(path: &str) -> bool {
    let (file, _) = split_member(path);
    let file = file.replace('\\', "/");
    // A recorded link holds absolute paths without their first slash.
    let rooted = format!("/{file}");
    let name = file_name(&file);
    INSTALLED_UNDER.iter().any(|folders| rooted.contains(folders))
        || INSTALLED_AT.iter().any(|folders| file.starts_with(folders))
        || is_runtime_library(name)
        || is_startup_object(name)
}

/// The end of a path that shows it to be the toolchain's or a registry's, without the folders of anyone's home.
pub fn installed_part(path: &str) -> Option<&str> {
    if INSTALLED_AT.iter().any(|folders| path.starts_with(folders)) {
        return Some(path);
    }
    // Both changes keep the distance of each byte from the end.
    let rooted = format!("/{}", path.replace('\\', "/"));
    let start = INSTALLED_UNDER
        .iter()
        .filter_map(|folders| rooted.find(folders))
        .min()?;
    Some(if start <= 1 { path } else { &path[start..] })
}

/// `lib.a` and `member.o` for `lib.a(member.o)`.
pub fn split_member(module: &str) -> (&str, Option<&str>) {
    match module.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        Some((archive, member)) => (archive, Some(member)),
        None => (module, None),
    }
}

/// A path without its folders, by the rules of any system.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// By the rules of any system, since the path may come from another machine.
pub fn is_absolute(path: &str) -> bool {
    let starts_with_drive = matches!(path.as_bytes(), [_, b':', b'/' | b'\\', ..]);
    starts_with_drive || path.starts_with(['/', '\\'])
}

fn is_runtime_library(name: &str) -> bool {
    let Some((stem, ending)) = name.strip_prefix("lib").and_then(|rest| rest.split_once('.')) else {
        return false;
    };
    let is_library = ending == "a" || ending.starts_with("so");
    stem == "clang_rt" || (is_library && RUNTIME_LIBRARIES.contains(&stem))
}

fn is_startup_object(name: &str) -> bool {
    name.ends_with(".o") && STARTUP_OBJECTS.iter().any(|start| name.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::is_third_party;

    #[test]
    fn what_is_installed_is_not_the_users() {
        for path in [
            "/rustc/59807616e/library/core/src/result.rs",
            "/home/ana/.cargo/registry/src/index/serde-1.0.1/src/lib.rs",
            r"C:\Users\ana\.cargo\registry\src\index\serde-1.0.1\src\lib.rs",
            "/usr/bin/../lib/gcc/x86_64-linux-gnu/14/../../../../include/c++/14/bits/stl_vector.h",
            "usr/lib/x86_64-linux-gnu/libz.a(inflate.o)",
            "lib/x86_64-linux-gnu/libc.so.6",
            "libc.a(puts.o)",
            "tools/crtbeginS.o",
            "libclang_rt.builtins-armv7m.a(udivsi3.o)",
        ] {
            assert!(is_third_party(path), "{path}");
        }
        for path in [
            "src/main.rs",
            "lib/parser.c",
            "src/libc.c",
            "/home/ana/rustc/src/main.rs",
            "build/libdrivers.a(uart.o)",
            "crtio.o",
        ] {
            assert!(!is_third_party(path), "{path}");
        }
    }
}
