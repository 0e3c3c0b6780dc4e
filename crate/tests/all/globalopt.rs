//! GlobalOpt's rewrites remove what LLVM removes, and never what it keeps.

use std::collections::BTreeSet;
use std::fmt::Write;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use whyalive::{Cut, Input, Options, Pass, Report, Status, Workspace};

use crate::judge::{Judge, defined_in};
use crate::support::{fixture, fixture_text, open_with, report_with, status_of};

fn globalopt() -> Options {
    let mut options = Options::default();
    options.pass = Pass::GlobalOpt;
    options
}

fn removed(report: &Report) -> BTreeSet<String> {
    let removed = report.symbols.iter().filter(|it| it.status == Status::Removed);
    removed.map(|symbol| symbol.name.clone()).collect()
}

#[test]
fn text_bitcode_and_a_link_lose_the_same_globals() {
    let text = Input::new("a.ll", fixture("globalopt/rewrites.ll"));
    let bitcode = Input::new("a.bc", fixture("globalopt/rewrites.bc"));
    let other = Input::new("b.ll", "define void @other() { ret void }");
    for inputs in [vec![text], vec![bitcode.clone()], vec![other, bitcode]] {
        let report = Workspace::open(inputs, &globalopt()).unwrap().report();
        let names = report.symbols.iter().map(|symbol| symbol.name.clone());
        let expected: BTreeSet<String> = names.filter(|name| name.starts_with("@gone")).collect();
        assert_eq!(expected.len(), 17);
        assert_eq!(removed(&report), expected);
    }
}

#[test]
fn opt_removes_those_globals_too() {
    let text = fixture_text("globalopt/rewrites.ll");
    let mut expected = defined_in(&text);
    expected.retain(|name| name.starts_with('@') && !name.starts_with("@gone"));
    for judge in Judge::all() {
        let mut kept = defined_in(&judge.run(&text, &["-passes=globalopt"]).unwrap());
        kept.retain(|name| name.starts_with('@'));
        assert_eq!(kept, expected, "LLVM {}", judge.version);
    }
}

#[test]
fn each_rewrite_names_its_rule() {
    let mut workspace = open_with(fixture("globalopt/rewrites.ll"), &globalopt());
    for (name, rule) in [
        ("gone_counter", "globalopt-never-loaded"),
        ("gone_new_hook", "globalopt-never-loaded"),
        ("gone_config", "globalopt-never-stored"),
        ("gone_alias_of_alias", "globalopt-aliases"),
    ] {
        let why = workspace.why(name).unwrap();
        assert_eq!(why.referrers[0].rule.as_deref(), Some(rule), "{name}");
    }
}

#[test]
fn what_takes_a_removed_symbols_place_hangs_from_its_user() {
    for (user, name) in [("@loads", "@handler"), ("@calls", "@aliased")] {
        let mut options = globalopt();
        let mut workspace = open_with(fixture("globalopt/rewrites.ll"), &options);
        let why = workspace.why(name).unwrap();
        let holders: Vec<&str> = why.paths[0].iter().map(|step| step.from.as_str()).collect();
        assert_eq!(holders, [user]);

        options.cuts.push(Cut::new(user, name));
        workspace.set_options(&options).unwrap();
        assert_eq!(workspace.item(name).unwrap().status, Status::Removed);
    }
}

#[test]
fn pruning_refuses_a_rewrite_until_its_rule_is_off() {
    let text = fixture("rules/globalopt-never-loaded.ll");
    let refusal = open_with(&text, &globalopt()).prune().unwrap_err();
    assert!(refusal.to_string().contains("@last_error"), "{refusal}");

    let mut options = globalopt();
    options.without.push("globalopt-never-loaded".to_owned());
    assert_eq!(open_with(&text, &options).prune().unwrap(), text);
}

#[test]
fn a_dead_cycle_is_alive_but_no_root() {
    let text = "
        define internal void @ping() { call void @pong() ret void }
        define internal void @pong() { call void @ping() ret void }
    ";
    let mut workspace = open_with(text, &globalopt());
    for name in ["ping", "pong"] {
        let item = workspace.item(name).unwrap();
        assert_eq!(item.status, Status::Alive);
        assert!(!item.root);
    }
    let reason = workspace.why("ping").unwrap().reason;
    assert!(reason.contains("dead cycle"), "{reason}");
}

#[test]
fn a_store_in_dead_code_can_outlive_its_function() {
    let user = "
        @callback = internal global void ()* null
        define internal void @handler() { ret void }
        define void @main() {
            %callback = load void ()*, void ()** @callback
            call void %callback()
            ret void
        }
    ";
    let install =
        "define internal void @install() { store void ()* @handler, void ()** @callback ret void }\n";
    let unused = "define internal void @unused() { call void @install() ret void }\n";
    // In the first order, `install` is still there when the pass first comes to the variable.
    for (parts, expected) in [
        ([user, install, unused], Status::Alive),
        ([user, unused, install], Status::Removed),
    ] {
        let text = parts.concat();
        assert_eq!(status_of(&report_with(&text, &globalopt()), "@handler"), expected);
        for judge in Judge::all() {
            let kept = defined_in(&judge.run(&text, &["-passes=globalopt"]).unwrap());
            assert_eq!(kept.contains("@handler"), expected == Status::Alive);
        }
    }
}

/// Writes many small programs into one module, with typed pointers, which every LLVM reads.
struct Generator {
    random: TestRng,
    text: String,
    program: usize,
}

impl Generator {
    const FUNCTIONS: usize = 5;

    fn module(seed: u8, programs: usize) -> String {
        let mut generator = Self {
            random: TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]),
            text: "declare void @use(...)\n".to_owned(),
            program: 0,
        };
        for program in 0..programs {
            generator.program = program;
            generator.globals();
            for index in 0..Self::FUNCTIONS {
                generator.function(index);
            }
        }
        generator.text
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.random.random_range(0..choices.len())]
    }

    /// Appends a line, in which `$` stands for the number of the program.
    fn line(&mut self, line: &str) {
        writeln!(self.text, "{}", line.replace('$', &self.program.to_string())).unwrap();
    }

    fn function_address(&mut self) -> &'static str {
        self.pick(&["@f0_$", "@f1_$", "@f2_$", "@f3_$", "@f4_$", "@a0_$", "@a1_$"])
    }

    fn globals(&mut self) {
        let address = self.function_address();
        let record = format!("{{ i32 1, void ()* {} }}", self.function_address());
        let variables = [
            ("number", "i32", vec!["0", "7", "undef"]),
            ("list", "[2 x i32]", vec!["zeroinitializer", "[i32 1, i32 2]"]),
            ("hook", "void ()*", vec!["null", "undef", address]),
            ("pointer", "i32*", vec!["null", "@number$"]),
            ("record", "{ i32, void ()* }", vec!["zeroinitializer", &record]),
        ];
        for (name, ty, values) in variables {
            let kind = self.pick(&[
                "internal global",
                "internal global",
                "internal global",
                "private global",
                "internal thread_local global",
                "internal externally_initialized global",
                "linkonce_odr global",
            ]);
            let value = self.pick(&values);
            self.line(&format!("@{name}$ = {kind} {ty} {value}"));
        }
        for (name, targets) in [("a0", ["@f1_$", "@f2_$"]), ("a1", ["@a0_$", "@f3_$"])] {
            let linkage = self.pick(&["internal", "internal", "private", "linkonce_odr dso_local"]);
            let target = self.pick(&targets);
            self.line(&format!("@{name}_$ = {linkage} alias void (), void ()* {target}"));
        }
    }

    fn function(&mut self, index: usize) {
        let linkage = match index {
            0 => "",
            _ => self.pick(&[
                "internal",
                "internal",
                "internal",
                "linkonce_odr",
                "linkonce_odr hidden",
                "weak",
            ]),
        };
        let attribute = self.pick(&["", "", "norecurse"]);
        self.line(&format!("define {linkage} void @f{index}_$() {attribute} {{"));
        for result in 0..self.random.random_range(0..4) {
            self.instruction(result);
        }
        self.line("ret void\n}");
    }

    fn instruction(&mut self, result: usize) {
        let (ty, pointer) = [
            ("i32", "@number$"),
            (
                "i32",
                "getelementptr ([2 x i32], [2 x i32]* @list$, i32 0, i32 1)",
            ),
            ("i8", "bitcast ([2 x i32]* @list$ to i8*)"),
            ("i32*", "@pointer$"),
            ("void ()*", "@hook$"),
            ("void ()*", "@hook$"),
            (
                "void ()*",
                "getelementptr ({ i32, void ()* }, { i32, void ()* }* @record$, i32 0, i32 1)",
            ),
        ][self.random.random_range(0..7)];
        let value = match ty {
            "i32*" => self.pick(&["null", "@number$"]),
            "void ()*" => self.function_address(),
            _ => self.pick(&["0", "7"]),
        };
        let volatile = if self.random.random_ratio(1, 12) {
            "volatile"
        } else {
            ""
        };
        let load = format!("%r{result} = load {volatile} {ty}, {ty}* {pointer}");
        let lines = match self.random.random_range(0..8) {
            0 | 1 => format!("store {volatile} {ty} {value}, {ty}* {pointer}"),
            2 => format!(
                "%r{result} = call {ty} bitcast (void (...)* @use to {ty} ()*)()\nstore {ty} %r{result}, {ty}* {pointer}"
            ),
            3 if ty == "void ()*" => format!("{load}\ncall void %r{result}()"),
            3 | 4 => format!("{load}\ncall void (...) @use({ty} %r{result})"),
            _ => format!("call void {}()", self.function_address()),
        };
        self.line(&lines);
    }
}

#[test]
fn nothing_that_opt_keeps_is_removed_from_generated_programs() {
    let text = Generator::module(1, 600);
    for judge in Judge::all() {
        let mut options = globalopt();
        options.llvm = Some(judge.version);
        let ours = removed(&report_with(&text, &options));
        let kept = defined_in(&judge.run(&text, &["-passes=globalopt"]).unwrap());
        let wrongly_removed: Vec<_> = ours.intersection(&kept).collect();
        assert!(
            wrongly_removed.is_empty(),
            "LLVM {} keeps {wrongly_removed:?}",
            judge.version
        );

        for rule in ["never-loaded", "never-stored", "aliases"] {
            options.without = vec![format!("globalopt-{rule}")];
            let fewer = removed(&report_with(&text, &options));
            assert!(fewer.len() + 20 < ours.len(), "the programs hardly test {rule}");
        }
    }
}
