//! `cargo whyalive`, on copies of the workspace in `fixtures/cargo`. They expect rustc to link with lld.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt as _;
use std::os::unix::process::{CommandExt as _, ExitStatusExt as _};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use serde_json::Value;
use tempfile::TempDir;

use super::process::{Run, feed, run_in};
use crate::support::fixture_path;

const WASM: &str = "wasm32-unknown-unknown";
const CORTEX_M: &str = "thumbv7em-none-eabihf";

/// What would make a build here differ from one on another machine.
const OUTER_SETTINGS: [&str; 6] = [
    "CARGO_TARGET_DIR",
    "CARGO_BUILD_BUILD_DIR",
    "CARGO_TERM_COLOR",
    "CLICOLOR_FORCE",
    "RUSTC_WRAPPER",
    "RUSTFLAGS",
];

struct Project {
    folder: TempDir,
}

impl Project {
    fn new() -> Self {
        // The name has what a GLOB and `-Wl,` would trip over.
        let folder = TempDir::with_prefix("a [b], c").unwrap();
        for file in files_in(&fixture_path("cargo")) {
            let copy = folder
                .path()
                .join(file.strip_prefix(fixture_path("cargo")).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(file, copy).unwrap();
        }
        Self { folder }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, content: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn edit(&self, name: &str, old: &str, new: &str) {
        let content = fs::read_to_string(self.path(name)).unwrap();
        assert!(content.contains(old));
        self.write(name, &content.replace(old, new));
    }

    /// Makes Cargo's configuration name a shell script as the wrapper of rustc.
    fn wrap_rustc(&self, script: &str) {
        self.write("tools/wrapper", &format!("#!/bin/sh\n{script}\nexec \"$@\"\n"));
        fs::set_permissions(self.path("tools/wrapper"), fs::Permissions::from_mode(0o755)).unwrap();
        self.write(".cargo/config.toml", "build.rustc-wrapper = 'tools/wrapper'");
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(&self.folder);
        for variable in OUTER_SETTINGS {
            command.env_remove(variable);
        }
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Gives the names of the packages that it compiled.
    #[track_caller]
    fn cargo_build(&self, arguments: &str) -> Vec<String> {
        let run = feed(
            &mut self.command(env!("CARGO"), &format!("build {arguments}")),
            "",
        );
        assert_eq!(run.status, 0, "{}", run.err);
        compiled(&run)
    }

    fn ask_command(&self, arguments: &str) -> Command {
        self.command(
            env!("CARGO_BIN_EXE_cargo-whyalive"),
            &format!("whyalive {arguments}"),
        )
    }

    fn ask(&self, arguments: &str) -> Run {
        feed(&mut self.ask_command(arguments), "")
    }

    /// The exact total of a finished file.
    fn bytes_of(&self, name: &str) -> f64 {
        total(&run_in(self.folder.path(), &format!("top --json {name}")))
    }

    /// The content and the time of every file that is not `cargo whyalive`'s own, nor one of Cargo's notes.
    fn build_output(&self) -> BTreeMap<PathBuf, (Vec<u8>, SystemTime)> {
        let mut files = files_in(&self.path("target"));
        files.retain(|file| !file.starts_with(self.path("target/whyalive")));
        files.retain(|file| !file.ends_with("invoked.timestamp") && !file.ends_with(".rustc_info.json"));
        let state = |file: &Path| {
            (
                fs::read(file).unwrap(),
                file.metadata().unwrap().modified().unwrap(),
            )
        };
        files
            .into_iter()
            .map(|file| (file.clone(), state(&file)))
            .collect()
    }

    #[track_caller]
    fn assert_output_is(&self, before: &BTreeMap<PathBuf, (Vec<u8>, SystemTime)>) {
        let after = self.build_output();
        let paths = before.keys().chain(after.keys());
        let changed: Vec<_> = paths
            .filter(|path| before.get(*path) != after.get(*path))
            .collect();
        assert!(changed.is_empty(), "{changed:#?}");
    }
}

fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| files_in(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn compiled(run: &Run) -> Vec<String> {
    let lines = run
        .err
        .lines()
        .filter_map(|line| line.trim().strip_prefix("Compiling "));
    lines
        .map(|line| line.split(' ').next().unwrap().to_owned())
        .collect()
}

#[track_caller]
fn total(run: &Run) -> f64 {
    let bytes = run.json()["total"]["fileBytes"].as_f64();
    bytes.unwrap_or_else(|| panic!("{}{}", run.out, run.err))
}

#[track_caller]
fn assert_close(answered: f64, real: f64) {
    assert!((answered - real).abs() < real / 100.0, "{answered} for {real}");
}

fn own_lines(cuts: &Run) -> Vec<String> {
    let answer = cuts.json();
    let exits = answer["exits"].as_array().unwrap().iter();
    let lines = exits.filter_map(|exit| exit["ownLine"]["text"].as_str());
    lines.map(str::to_owned).collect()
}

#[track_caller]
fn assert_has_line(cuts: &Run, place: &str) {
    let lines = own_lines(cuts);
    assert!(lines.iter().any(|line| line.starts_with(place)), "{lines:?}");
}

fn has_target(triple: &str) -> bool {
    let mut rustc = Command::new("rustc");
    let printed = rustc
        .args(["--print", "target-libdir", "--target", triple])
        .output()
        .unwrap();
    let is_there = Path::new(String::from_utf8(printed.stdout).unwrap().trim()).exists();
    if !is_there {
        eprintln!("Rust has no target {triple}, so `cargo whyalive` is not tried on it.");
    }
    is_there
}

/// What holds for every kind of project. `shipped` is the file that `cargo build --release` writes.
fn answers_and_leaves_all_as_it_was(options: &str, package: &str, shipped: &str, line: &str) {
    let project = Project::new();
    project.cargo_build(&format!("--release {options}"));
    let before = project.build_output();

    let top = project.ask(&format!("top --json {options}"));
    assert_close(total(&top), project.bytes_of(shipped));
    assert_eq!(compiled(&top), [package]);
    assert!(top.err.contains("lld's recording"), "{}", top.err);

    let cuts = project.ask(&format!("cuts --json core::fmt::* {options}"));
    assert_has_line(&cuts, line);
    assert!(compiled(&cuts).is_empty(), "{}", cuts.err);

    project.assert_output_is(&before);
    assert!(project.cargo_build(&format!("--release {options}")).is_empty());
}

#[test]
fn a_program_is_answered_for() {
    let shipped = "target/release/weather-app";
    answers_and_leaves_all_as_it_was("--bin weather-app", "weather-app", shipped, "app/src/main.rs:9");
}

#[test]
fn an_example_is_answered_for() {
    let (shipped, line) = ("target/release/examples/greeting", "app/examples/greeting.rs:2");
    answers_and_leaves_all_as_it_was("--example greeting", "weather-app", shipped, line);
}

#[test]
fn a_webassembly_library_is_answered_for() {
    if has_target(WASM) {
        let options = format!("-p plugin --target {WASM}");
        let shipped = format!("target/{WASM}/release/plugin.wasm");
        answers_and_leaves_all_as_it_was(&options, "plugin", &shipped, "plugin/src/lib.rs:3");
    }
}

#[test]
fn firmware_is_answered_for() {
    if has_target(CORTEX_M) {
        let options = format!("-p firmware --target {CORTEX_M}");
        let shipped = format!("target/{CORTEX_M}/release/firmware");
        answers_and_leaves_all_as_it_was(&options, "firmware", &shipped, "firmware/src/main.rs:28");
    }
}

#[test]
fn firmware_that_overflows_its_flash_is_answered_for_and_fails() {
    if has_target(CORTEX_M) {
        let project = Project::new();
        project.write(
            "firmware/.cargo/config.toml",
            &format!("build.target = '{CORTEX_M}'"),
        );
        let mut top = project.ask_command("top --features picture");
        let run = feed(top.current_dir(project.path("firmware")), "");
        run.assert_refused("will not fit in region");
        assert!(run.out.contains("firmware::PICTURE"), "{}", run.out);
    }
}

#[test]
fn features_are_unified_as_in_the_users_build() {
    let project = Project::new();
    // Only `plugin` turns that table on.
    let in_workspace = project.ask("check --alive units::CALIBRATION --bin weather-app");
    assert_eq!(in_workspace.status, 0, "{}", in_workspace.out);
    let alone = project.ask("check --alive units::CALIBRATION -p weather-app");
    assert_eq!(alone.status, 1, "{}", alone.out);
    // The first recording is still there, and what was built for it serves the user's build too.
    assert!(compiled(&project.ask("top --bin weather-app")).is_empty());
    assert_eq!(
        project.cargo_build("--release --bin weather-app"),
        ["weather-app"]
    );
}

#[test]
fn the_workspace_is_own_code_and_its_lines_can_be_had() {
    let project = Project::new();
    let question = "cuts --json core::fmt::* -p weather-app";
    let plain = project.ask(question);
    assert!(plain.out.contains("in units::describe"), "{}", plain.out);
    assert!(plain.err.contains("`units`. `--all-lines`"), "{}", plain.err);

    let with_lines = project.ask(&format!("{question} --all-lines"));
    assert_has_line(&with_lines, "units/src/lib.rs:15");
    assert!(!with_lines.err.contains("--all-lines"));

    project.ask("save -p weather-app --all-lines -o app.snapshot");
    let saved = run_in(project.folder.path(), "cuts --json core::fmt::* app.snapshot");
    assert_eq!(own_lines(&saved), own_lines(&with_lines));
}

#[test]
fn the_map_shows_a_crate_of_one_function_among_its_tables() {
    let project = Project::new();
    let main = r#"fn main() {
        let words: Vec<String> = std::env::args().collect();
        let start = std::time::Instant::now();
        println!("{} {}", words.len() as f32 * 0.3, start.elapsed().as_secs_f64() * 1.7);
    }"#;
    project.write("app/src/main.rs", main);
    let map = project.ask("graph --map -p weather-app");
    assert!(map.out.contains("label=\"weather_app"), "{}{}", map.out, map.err);
}

#[test]
fn growth_is_compared_with_a_snapshot_or_another_build() {
    let project = Project::new();
    assert_eq!(project.ask("save -p weather-app -o base.snapshot").status, 0);
    let gate = "diff base.snapshot --max-growth 2kB -p weather-app";
    assert_eq!(project.ask(gate).status, 0);

    let two_builds = project.ask("diff -p weather-app --vs --features table --max-growth 2kB");
    project.edit("app/Cargo.toml", "[features]", "[features]\ndefault = ['table']");
    for run in [two_builds, project.ask(gate)] {
        assert!(run.out.contains("weather_app::TABLE"), "{}{}", run.out, run.err);
        assert_eq!(run.status, 1);
    }
}

#[test]
fn an_edit_is_seen_whoever_builds_first() {
    let project = Project::new();
    let has_floats = || {
        let check = project.ask("check --dead core::fmt::float::* -p weather-app");
        assert_ne!(check.status, 2, "{}", check.err);
        check.status == 1
    };
    assert!(has_floats());
    project.edit("app/src/main.rs", "count as f64))", "count as f64) as u8)");
    assert_eq!(project.cargo_build("--release -p weather-app"), ["weather-app"]);
    assert!(!has_floats());
    project.edit("app/src/main.rs", " as u8)", ")");
    assert!(has_floats());
    assert_eq!(project.cargo_build("--release -p weather-app"), ["weather-app"]);
}

#[test]
fn the_recording_can_be_taken_out() {
    let project = Project::new();
    let options = "-p weather-app --profile dev --target-dir elsewhere";
    let path = project.ask(&format!("record {options}")).out;
    assert!(
        Path::new(path.trim_end()).starts_with(project.path("elsewhere")),
        "{path}"
    );
    let described = project.ask(&format!("record --json {options}")).json();
    assert_eq!(described["file"], path.trim_end());
    assert_eq!(described["route"], "recorded-link");
    assert!(described["own"].as_array().unwrap().contains(&"units::*".into()));
    project.ask(&format!("record {options} -o app.tar"));
    assert!(fs::read(path.trim_end()).unwrap() == fs::read(project.path("app.tar")).unwrap());
    project.cargo_build(options);
    assert_close(
        project.bytes_of("app.tar"),
        project.bytes_of("elsewhere/debug/weather-app"),
    );

    // A recording that is gone is made again.
    fs::remove_file(path.trim_end()).unwrap();
    assert_eq!(
        compiled(&project.ask(&format!("record {options}"))),
        ["weather-app"]
    );
}

#[test]
fn another_linker_gives_the_finished_program() {
    let project = Project::new();
    let flags = "build.rustflags = ['-Clinker-features=-lld', '-C', 'link-arg=-s']";
    project.write(".cargo/config.toml", flags);
    project.cargo_build("--release -p weather-app");
    let top = project.ask("top --json -p weather-app");
    assert!(top.err.contains("the linker is not lld"), "{}", top.err);
    assert_close(total(&top), project.bytes_of("target/release/weather-app"));
    assert_has_line(
        &project.ask("cuts --json core::fmt::* -p weather-app"),
        "app/src/main.rs:9",
    );
}

#[test]
fn a_library_that_is_not_linked_gives_its_object() {
    let project = Project::new();
    project.cargo_build("--release");
    let top = project.ask("top -p units");
    assert!(top.err.contains("is not linked"), "{}", top.err);
    assert!(top.out.contains("units::describe"), "{}", top.out);
    assert!(project.cargo_build("--release").is_empty());
}

#[test]
fn the_users_wrapper_still_wraps_the_dependencies() {
    let project = Project::new();
    project.wrap_rustc(r#"echo "$CARGO_CRATE_NAME" >> wrapped"#);
    assert_eq!(project.ask("top -p weather-app").status, 0);
    assert!(
        fs::read_to_string(project.path("wrapped"))
            .unwrap()
            .contains("units")
    );
}

#[test]
fn ctrl_c_leaves_the_users_build_in_place() {
    let project = Project::new();
    project.cargo_build("--release -p weather-app");
    // As a terminal does, it signals the whole group of processes.
    project.wrap_rustc(r#"[ "$CARGO_CRATE_NAME" = units ] && kill -INT 0"#);
    let mut top = project.ask_command("top -p weather-app --all-lines");
    let ended = top.process_group(0).output().unwrap();
    assert_eq!(ended.status.signal(), Some(2), "{ended:?}");
    fs::remove_file(project.path(".cargo/config.toml")).unwrap();
    assert!(project.cargo_build("--release -p weather-app").is_empty());
}

#[test]
fn what_cannot_be_built_or_chosen_is_refused_with_its_cause() {
    let project = Project::new();
    for (arguments, cause) in [
        ("top", "-p plugin --lib"),
        ("top --bin wether", "-p weather-app --bin weather-app"),
        ("top -p nowhere", "no package `nowhere`"),
        ("top --manifest-path nowhere/Cargo.toml", "does not exist"),
        ("top -p weather-app --features nothing", "nothing"),
        ("top -p weather-app --features broken", "this feature is broken"),
        ("top app.tar", "unexpected argument `app.tar`"),
        ("diff", "cargo whyalive save"),
        ("diff missing.snapshot", "cannot read `missing.snapshot`"),
    ] {
        let run = project.ask(arguments);
        run.assert_refused(cause);
        assert_eq!(run.out, "", "{arguments}");
    }
    let failure: Value = project.ask("top --json -p weather-app --features broken").json();
    assert_eq!(
        failure["error"]["message"],
        "Cargo could not build the bin `weather-app`"
    );
}
