//! The number of threads changes no answer about machine code.

use super::process::run_on_one_thread_and_eight;
use crate::links::toolchain::{LLD, Toolchain, is_installed};

const FILES: usize = 4;
/// Enough for the symbols and the bodies to be dealt out in several batches.
const FUNCTIONS: usize = 700;

const QUESTIONS: [&str; 7] = [
    "report --json",
    "why --json part3::f600",
    "why --json part2::unused",
    "why part2::*",
    "top --json --by generic --limit 0",
    "top",
    "cuts --json part3::f1*",
];

/// Each function calls two of the next file. All files have the same template, strings and name of a static.
fn source(file: usize) -> String {
    let next = (file + 1) % FILES;
    let mut text = format!(
        "template <int N> const char *shared() {{ return N % 2 ? \"odd\" : \"even\"; }}
        static int count;
        namespace part{file} {{ void unused() {{ count--; }} }}\n"
    );
    for index in 0..FUNCTIONS {
        let (near, far) = ((index + 1) % FUNCTIONS, index * 7 % FUNCTIONS);
        text += &format!(
            "namespace part{next} {{ void f{near}(), f{far}(); }}
            namespace part{file} {{ void f{index}() {{ count++; shared<{}>(); part{next}::f{near}(); part{next}::f{far}(); }} }}\n",
            index % 9
        );
    }
    if file == 0 {
        text += "extern \"C\" void _start() { part0::f0(); part0::f1(); }\n";
    }
    text
}

/// Leaves `0.o`, and the rest in `parts.a`.
fn compile(toolchain: &Toolchain, target: &str) {
    for file in 0..FILES {
        toolchain.write(&format!("{file}.cpp"), &source(file));
        let flags = "-gline-tables-only -ffunction-sections -fno-exceptions";
        toolchain.run(&format!("clang-22 --target={target} {flags} -c {file}.cpp"));
    }
    toolchain.run("llvm-ar-22 rc parts.a 1.o 2.o 3.o");
}

fn assert_same_answers(toolchain: &Toolchain, inputs: &str) {
    for question in QUESTIONS {
        let run = run_on_one_thread_and_eight(toolchain.folder(), &format!("{question} {inputs}"));
        assert_eq!(run.status, 0, "{question} {inputs}: {}", run.err);
    }
}

#[test]
fn one_thread_and_eight_agree_on_elf() {
    let Some(toolchain) = Toolchain::find().filter(|_| is_installed("clang-22")) else {
        return;
    };
    compile(&toolchain, "x86_64-none-elf");
    toolchain.run(&format!("{LLD} 0.o parts.a --gc-sections --reproduce=link.tar"));
    toolchain.run(&format!("{LLD} 0.o parts.a --emit-relocs -o finished"));
    for inputs in ["link.tar", "--keep _start 0.o parts.a", "finished"] {
        assert_same_answers(&toolchain, inputs);
    }
}

#[test]
fn one_thread_and_eight_agree_on_webassembly() {
    let Some(toolchain) = Toolchain::find().filter(|_| is_installed("clang-22")) else {
        return;
    };
    compile(&toolchain, "wasm32");
    toolchain.run("wasm-ld-22 0.o parts.a --reproduce=link.tar -o linked.wasm");
    toolchain.run("wasm-ld-22 0.o parts.a --no-gc-sections -o finished.wasm");
    for inputs in ["link.tar", "finished.wasm"] {
        assert_same_answers(&toolchain, inputs);
    }
}
