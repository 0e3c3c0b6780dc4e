//! Properties of the collector and of `prune`, on generated modules.

use std::collections::BTreeSet;
use std::fmt::Write;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use whyalive::{Options, Status};

use crate::judge::{Judge, defined_in, kept_in};
use crate::support::{open_with, status_of};

const TYPES: usize = 8;
const VARIABLES: usize = 7;
const FUNCTIONS: usize = 7;
const COMDATS: usize = 3;
const LINKAGES: [&str; 7] = [
    "",
    "weak",
    "internal",
    "internal",
    "private",
    "linkonce_odr",
    "linkonce_odr",
];

/// Writes a module with typed pointers, which every LLVM reads.
struct Generator {
    random: TestRng,
    text: String,
    /// The name and value type of each variable.
    variables: Vec<(String, String)>,
    /// The definition being written, and the references that keep their target alive.
    owner: Option<String>,
    references: Vec<(String, String)>,
}

impl Generator {
    fn module(seed: u32) -> Self {
        let random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(8));
        let mut module = Self {
            random,
            text: String::new(),
            variables: Vec::new(),
            owner: None,
            references: Vec::new(),
        };
        module.declarations();
        (0..VARIABLES).for_each(|index| module.variable(index));
        module.aliases_and_lists();
        (0..FUNCTIONS).for_each(|index| module.function(index));
        module.owner = None;
        let notes = [module.node(), module.node()];
        let parameter = module.metadata_value();
        writeln!(
            module.text,
            "!notes = !{{!10, !11, !12}}\n!10 = {}\n!11 = {}",
            notes[0], notes[1]
        )
        .unwrap();
        writeln!(
            module.text,
            "!12 = !DITemplateValueParameter(name: \"p\", value: {parameter})"
        )
        .unwrap();
        module.text += DEBUG_INFO;
        module
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random.random_range(0..bound)
    }

    fn declarations(&mut self) {
        for index in 0..TYPES {
            let field = match self.below(3) {
                0 if index > 0 => format!("%T{}", self.below(index)),
                1 => format!("%T{}*", self.below(TYPES)),
                _ => "i16".to_owned(),
            };
            writeln!(self.text, "%T{index} = type {{ i8*, [0 x {field}] }}").unwrap();
        }
        (0..COMDATS).for_each(|index| writeln!(self.text, "$c{index} = comdat any").unwrap());
        for index in 0..VARIABLES {
            let name = if index < 3 {
                format!("@{index}")
            } else {
                format!("@v{index}")
            };
            let ty = format!("%T{}", self.below(TYPES));
            self.variables.push((name, ty));
        }
    }

    fn struct_constant(&mut self, ty: &str) -> String {
        let definition = self
            .text
            .lines()
            .find(|line| line.starts_with(&format!("{ty} = ")))
            .unwrap();
        let field = definition[definition.find('[').unwrap()..definition.len() - 2].to_owned();
        format!("{ty} {{ {}, {field} zeroinitializer }}", self.pointer())
    }

    fn pointer(&mut self) -> String {
        let (name, ty) = match self.below(5) {
            0 => return "i8* null".to_owned(),
            1 | 2 => (format!("@f{}", self.below(FUNCTIONS)), "void ()".to_owned()),
            _ => {
                let index = self.below(VARIABLES);
                self.variables[index].clone()
            }
        };
        self.references
            .extend(self.owner.clone().map(|owner| (owner, name.clone())));
        if self.below(3) > 0 {
            return format!("i8* bitcast ({ty}* {name} to i8*)");
        }
        let (step, index) = (format!("%T{}", self.below(TYPES)), self.below(2));
        format!(
            "i8* bitcast ({step}* getelementptr ({step}, {step}* bitcast ({ty}* {name} to {step}*), i32 {index}) to i8*)"
        )
    }

    fn metadata_value(&mut self) -> String {
        let owner = self.owner.take();
        let index = self.below(VARIABLES);
        let (name, ty) = self.variables[index].clone();
        let value = match self.below(4) {
            0 => format!("{ty}* {name}"),
            1 => format!("{ty} undef"),
            2 => self.struct_constant(&ty),
            _ => self.pointer(),
        };
        self.owner = owner;
        value
    }

    fn node(&mut self) -> String {
        format!("distinct !{{{}}}", self.metadata_value())
    }

    fn linkage_and_comdat(&mut self) -> (&'static str, Option<String>) {
        let linkage = LINKAGES[self.below(LINKAGES.len())];
        (
            linkage,
            (self.below(4) == 0).then(|| format!("comdat($c{})", self.below(COMDATS))),
        )
    }

    fn variable(&mut self, index: usize) {
        let (name, ty) = self.variables[index].clone();
        self.owner = Some(name.clone());
        let (linkage, comdat) = self.linkage_and_comdat();
        let initializer = self.struct_constant(&ty);
        let comdat = comdat.map(|comdat| format!(", {comdat}")).unwrap_or_default();
        let note = if self.below(4) == 0 {
            format!(", !note !{{{}}}", self.metadata_value())
        } else {
            String::new()
        };
        writeln!(self.text, "{name} = {linkage} global {initializer}{comdat}{note}").unwrap();
    }

    fn aliases_and_lists(&mut self) {
        let (linkage, target) = (
            ["", "internal"][self.below(2)],
            format!("@f{}", self.below(FUNCTIONS)),
        );
        writeln!(self.text, "@alias = {linkage} alias void (), void ()* {target}").unwrap();
        self.references.push(("@alias".to_owned(), target));

        self.owner = None;
        const ENTRY: &str = "{ i32, void ()*, i8* }";
        let entries = [0, 1, 2].map(|_| {
            let (priority, function) = ([65_535, 65_535, 65_535, 1][self.below(4)], self.below(FUNCTIONS));
            format!(
                "{ENTRY} {{ i32 {priority}, void ()* @f{function}, {} }}",
                self.pointer()
            )
        });
        if self.below(2) == 0 {
            writeln!(
                self.text,
                "@llvm.global_ctors = appending global [3 x {ENTRY}] [{}]",
                entries.join(", ")
            )
            .unwrap();
        }
    }

    fn function(&mut self, index: usize) {
        self.owner = Some(format!("@f{index}"));
        let (linkage, comdat) = self.linkage_and_comdat();
        let scope = format!("!2{index}");
        writeln!(
            self.text,
            "define {linkage} void @f{index}() {} !dbg {scope} {{",
            comdat.unwrap_or_default()
        )
        .unwrap();
        for _ in 0..self.below(3) {
            let debug_value = |value: String| {
                let rest = format!(
                    "metadata !3{index}, metadata !DIExpression()), !dbg !DILocation(scope: {scope})"
                );
                format!("call void @llvm.dbg.value(metadata {value}, {rest}")
            };
            let instruction = match self.below(6) {
                0 => format!("alloca %T{}", self.below(TYPES)),
                1 => format!("fence seq_cst, !note !{{{}}}", self.metadata_value()),
                2 => debug_value(self.metadata_value()),
                3 => debug_value(format!("!DIArgList({})", self.metadata_value())),
                _ => format!("store i8 0, {}", self.pointer()),
            };
            writeln!(self.text, "  {instruction}").unwrap();
        }
        writeln!(self.text, "  ret void\n}}").unwrap();
        writeln!(
            self.text,
            "{scope} = distinct !DISubprogram(type: !3, spFlags: DISPFlagDefinition, unit: !0)"
        )
        .unwrap();
        writeln!(self.text, "!3{index} = !DILocalVariable(scope: {scope})").unwrap();
    }
}

const DEBUG_INFO: &str = r#"declare void @llvm.dbg.value(metadata, metadata, metadata)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
"#;

fn options(llvm: u32, seed: u32) -> Options {
    let mut options = Options::default();
    options.llvm = Some(llvm);
    if seed.is_multiple_of(2) {
        options.keep.push("f0".to_owned());
    }
    options
}

fn prune(text: &str, options: &Options) -> String {
    String::from_utf8(open_with(text, options).prune().unwrap()).unwrap()
}

#[test]
fn nothing_alive_refers_to_something_removed() {
    let mut removed = 0;
    for seed in 0..300 {
        let module = Generator::module(seed);
        let report = open_with(&module.text, &options(13 + seed % 10, seed / 10)).report();
        for (from, to) in &module.references {
            let statuses = (status_of(&report, from), status_of(&report, to));
            assert_ne!(
                statuses,
                (Status::Alive, Status::Removed),
                "{from} uses {to} in\n{}",
                module.text
            );
        }
        removed += report.summary.counts.removed;
    }
    assert!(
        removed > 1_000,
        "the modules should give the sweep work, not {removed} symbols"
    );
}

#[test]
fn pruning_twice_changes_nothing() {
    for seed in 0..300 {
        let mut options = options(13 + seed % 10, seed / 10);
        let once = prune(&Generator::module(seed).text, &options);
        // A GLOB must match something, and a discardable `@f0` may be gone.
        if !options.keep.is_empty() && !once.contains("@f0(") {
            options.keep = vec!["*".to_owned()];
        }
        assert_eq!(prune(&once, &options), once, "seed {seed}");
    }
}

#[test]
fn verdicts_and_pruned_modules_agree_with_opt() {
    let globals = |printed: &str| {
        defined_in(printed)
            .into_iter()
            .filter(|name| name.starts_with('@'))
            .collect::<BTreeSet<_>>()
    };
    let seeds = std::env::var("WHYALIVE_SEEDS").map_or(40, |count| count.parse().unwrap());
    for judge in Judge::all() {
        for seed in 0..seeds {
            let (text, options) = (Generator::module(seed).text, options(judge.version, seed));
            let context = format!("seed {seed}, LLVM {}:\n{text}", judge.version);
            let passes = if options.keep.is_empty() {
                "-passes=globaldce"
            } else {
                "-passes=internalize,globaldce"
            };
            let swept = judge
                .run(&text, &[passes, "-internalize-public-api-list=f0"])
                .expect(&context);
            assert_eq!(
                kept_in(&open_with(&text, &options).report()),
                defined_in(&swept),
                "{context}"
            );
            let reprinted = judge.run(&prune(&text, &options), &[]).expect(&context);
            assert_eq!(globals(&reprinted), globals(&swept), "{context}");
        }
    }
}
