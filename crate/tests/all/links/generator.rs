//! Writes random links: objects in assembly that share a few names, with archives, a library, scripts and options.

use std::collections::HashSet;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::toolchain::{PROCESSORS, Processor};

const OBJECTS: usize = 6;
const NAMES: usize = 24;
const GROUPS: usize = 3;
const TABLES: [&str; 2] = ["table", "__libc_table"];

pub struct Link {
    pub processor: Processor,
    /// The sources of `0.o`, `1.o` and so on. The last three are also in `lib.a`.
    pub objects: Vec<String>,
    /// The source of `libshared.so`.
    pub library: String,
    /// Names and texts.
    pub scripts: Vec<(&'static str, String)>,
    pub arguments: String,
}

pub fn generate(seed: u32) -> Link {
    let processor = PROCESSORS[seed as usize % PROCESSORS.len()];
    let mut generator = Generator {
        random: TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(8)),
        processor,
        strong_names: HashSet::new(),
    };
    Link {
        processor,
        objects: (0..OBJECTS).map(|index| generator.object(index)).collect(),
        library: generator.library(),
        scripts: vec![
            ("link.ld", generator.linker_script()),
            ("versions.map", generator.version_script()),
            ("dynamic.list", format!("{{ {}; n1?; }};", generator.name())),
        ],
        arguments: generator.arguments(),
    }
}

struct Generator {
    random: TestRng,
    processor: Processor,
    /// A second strong definition would be an error.
    strong_names: HashSet<String>,
}

impl Generator {
    fn one_in(&mut self, count: usize) -> bool {
        self.random.random_range(0..count) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())]
    }

    fn name(&mut self) -> String {
        format!("n{}", self.random.random_range(0..NAMES))
    }

    fn object(&mut self, index: usize) -> String {
        let mut text = String::new();
        let mut defined = HashSet::new();
        if index == 0 {
            text += &self.function("_start", ".globl", ".text._start,\"ax\"");
        }
        for number in 0..self.random.random_range(3..9) {
            let name = if self.one_in(12) {
                "__wrap_n0".to_owned()
            } else {
                self.name()
            };
            if defined.insert(name.clone()) {
                text += &self.definition(&name, &format!("{index}_{number}"));
            }
        }
        let name = self.name();
        if !defined.contains(&name) {
            text += &match self.random.random_range(0..4) {
                0 => format!(".comm {name}, {}\n", 4 + index),
                1 => format!(".weak {name}\n"),
                _ => String::new(),
            };
        }
        text
    }

    /// `tag` makes the names of its sections unique.
    fn definition(&mut self, name: &str, tag: &str) -> String {
        let is_strong = self.one_in(2) && self.strong_names.insert(name.to_owned());
        let binding = if is_strong {
            ".globl"
        } else {
            self.pick(&[".weak", ".weak", ".weak", ".local"])
        };
        let table = self.pick(&TABLES);
        let group = self.random.random_range(0..GROUPS);
        let mut text = match self.random.random_range(0..16) {
            0 => self.function(name, binding, ".text,\"ax\""),
            1 => self.function(name, binding, &format!(".text.{tag},\"axR\"")),
            2 | 3 if binding == ".weak" => self.function(
                name,
                binding,
                &format!(".text.{tag},\"axG\",%progbits,group{group},comdat"),
            ),
            4 => self.variable(name, binding, &format!("{table},\"aw\"")),
            5 => self.variable(name, binding, ".init_array,\"aw\",%init_array"),
            6 => self.variable(name, binding, &format!(".kept.{tag},\"aw\"")),
            7 | 8 => self.variable(name, binding, &format!(".data.{tag},\"aw\"")),
            _ => self.function(name, binding, &format!(".text.{tag},\"ax\"")),
        };
        if binding != ".local" && self.one_in(8) {
            text += &format!(".hidden {name}\n");
        }
        let pointer = self.processor.pointer;
        if self.one_in(8) {
            text += &format!(
                ".section .about.{tag},\"awo\",%progbits,{name}\n{pointer} {}\n",
                self.target()
            );
        }
        if self.one_in(8) {
            text += &format!(".section .remark.{tag},\"\"\n{pointer} {}\n", self.name());
        }
        text
    }

    fn function(&mut self, name: &str, binding: &str, section: &str) -> String {
        let Processor { call, marker, .. } = self.processor;
        let mut body = "nop\n".to_owned();
        for _ in 0..self.random.random_range(0..3) + usize::from(name == "_start") {
            let suffix = if self.processor.triple.starts_with("i386") {
                "@PLT"
            } else {
                ""
            };
            body += &format!("{call} {}{suffix}\n", self.name());
        }
        if self.one_in(5) {
            body += &format!(".reloc {name}, {marker}, {}\n", self.target());
        }
        if self.one_in(4) {
            let personality = if self.one_in(3) {
                self.unwind_entry("personality")
            } else {
                String::new()
            };
            let table = if self.one_in(2) {
                self.unwind_entry("lsda")
            } else {
                String::new()
            };
            body = format!(".cfi_startproc\n{personality}{table}{body}.cfi_endproc\n");
        }
        symbol(name, binding, section, "function", &body)
    }

    /// The encoding is that of a four-byte offset from the entry.
    fn unwind_entry(&mut self, kind: &str) -> String {
        format!(".cfi_{kind} 0x1b, {}\n", self.name())
    }

    fn variable(&mut self, name: &str, binding: &str, section: &str) -> String {
        let pointer = self.processor.pointer;
        let body = format!("{pointer} {}\n", self.target());
        symbol(name, binding, section, "object", &body)
    }

    fn target(&mut self) -> String {
        match self.random.random_range(0..10) {
            0 => format!("__start_{}", self.pick(&TABLES)),
            1 => "__real_n0".to_owned(),
            2 => "provided".to_owned(),
            _ => self.name(),
        }
    }

    fn library(&mut self) -> String {
        let name = self.name();
        let pointer = self.processor.pointer;
        let body = format!("{pointer} {}\n", self.name());
        symbol(&name, ".globl", ".data,\"aw\"", "function", &body)
    }

    fn linker_script(&mut self) -> String {
        let commands = [
            format!("EXTERN({})", self.name()),
            format!("PROVIDE(provided = DEFINED({0}) ? {0} : 0);", self.name()),
            format!("PROVIDE({} = 0);", self.name()),
            format!("alias = DEFINED({0}) ? {0} : 0;", self.name()),
            "SECTIONS { .kept : { KEEP(*(.kept.[0-2]_*)) } } INSERT AFTER .text".to_owned(),
            "SECTIONS { .lazy : { KEEP(*lib.a:*(EXCLUDE_FILE(*5.o) .data.*)) } } INSERT AFTER .text"
                .to_owned(),
            "SECTIONS { /DISCARD/ : { *(EXCLUDE_FILE(*0.o) .about.*) } } INSERT AFTER .text".to_owned(),
        ];
        let chosen: Vec<String> = commands.into_iter().filter(|_| self.one_in(2)).collect();
        chosen.join("\n")
    }

    fn version_script(&mut self) -> String {
        let [first, second] = [(); 2].map(|()| self.pick(&["*", "n1*", "n?", "n2", "n1?", "n[0-4]"]));
        if self.one_in(2) {
            return format!("{{ global: {first}; {}; local: {second}; }};", self.name());
        }
        format!(
            "V1 {{ global: {first}; local: {}; }}; V2 {{ local: {second}; }} V1;",
            self.name()
        )
    }

    fn arguments(&mut self) -> String {
        let mut words = vec![
            self.pick(&["", "", "-pie", "-shared"]).to_owned(),
            self.pick(&[
                "--gc-sections",
                "--gc-sections",
                "--gc-sections",
                "--gc-sections",
                "",
            ])
            .to_owned(),
        ];
        let options = [
            "--export-dynamic".to_owned(),
            "-z nostart-stop-gc".to_owned(),
            "--wrap=n0".to_owned(),
            "--exclude-libs=lib.a".to_owned(),
            "--version-script=versions.map".to_owned(),
            "--dynamic-list=dynamic.list".to_owned(),
            "-T link.ld".to_owned(),
            "--undefined-glob=n2?".to_owned(),
            format!("-u {}", self.name()),
            format!("--export-dynamic-symbol={}", self.name()),
            format!("--init={}", self.name()),
        ];
        words.extend(options.into_iter().filter(|_| self.one_in(4)));

        let mut inputs = vec![
            "0.o",
            "1.o",
            self.pick(&["2.o", "--start-lib 2.o --end-lib"]),
            self.pick(&[
                "lib.a",
                "lib.a",
                "-L . -l:lib.a",
                "--whole-archive lib.a --no-whole-archive",
            ]),
            self.pick(&["", "", "-L . -lshared", "--as-needed libshared.so --no-as-needed"]),
        ];
        while !inputs.is_empty() {
            let input = inputs.remove(self.random.random_range(0..inputs.len()));
            words.push(input.to_owned());
        }
        words.join(" ")
    }
}

fn symbol(name: &str, binding: &str, section: &str, kind: &str, body: &str) -> String {
    format!(
        ".section {section}\n.p2align 2\n{binding} {name}\n.type {name}, %{kind}\n{name}:\n{body}.size {name}, . - {name}\n"
    )
}
