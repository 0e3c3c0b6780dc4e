//! WebAssembly: what wasm-ld keeps of objects, and what can be told of a finished program.

mod finished;
mod generated;
mod linking;
mod objects;

use std::collections::BTreeSet;
use std::process::Command;
use std::sync::LazyLock;

use whyalive::{Input, Options, Workspace};

/// `None` if lld 22 is not installed. `WHYALIVE_REQUIRE_LLVM=1` makes that a failure.
fn wasm_ld() -> Option<&'static str> {
    static FOUND: LazyLock<Option<&str>> = LazyLock::new(|| {
        let is_22 = |name: &&str| {
            let about = Command::new(name).arg("--version").output();
            about.is_ok_and(|about| String::from_utf8_lossy(&about.stdout).contains("LLD 22."))
        };
        let found = ["wasm-ld-22", "wasm-ld"].into_iter().find(is_22);
        assert!(found.is_some() || std::env::var_os("WHYALIVE_REQUIRE_LLVM").is_none());
        found
    });
    *FOUND
}

/// The inputs and the arguments of one link.
#[derive(Default)]
struct Case {
    files: Vec<(String, Vec<u8>)>,
    arguments: Vec<String>,
    /// For a failure's message.
    sources: String,
}

impl Case {
    /// Each object is in the notation of `objects`. One that starts with `lazy` stands for an archive's member.
    fn new(objects: &[&str], arguments: &str) -> Self {
        let mut case = Self::default();
        for text in objects {
            let lazy = text.strip_prefix("lazy");
            case.add_object(lazy.unwrap_or(text), lazy.is_some());
        }
        case.arguments
            .extend(arguments.split_whitespace().map(str::to_owned));
        case
    }

    /// The objects are called `0.o`, `1.o` and so on.
    fn add_object(&mut self, text: &str, is_lazy: bool) {
        let name = format!("{}.o", self.files.len());
        self.sources += &format!("--- {name}\n{text}\n");
        self.arguments.extend(is_lazy.then(|| "--start-lib".to_owned()));
        self.add_file(&name, objects::object(text));
        self.arguments.extend(is_lazy.then(|| "--end-lib".to_owned()));
    }

    fn add_file(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.files.push((name.to_owned(), bytes.into()));
        self.arguments.push(name.to_owned());
    }

    fn open_with(&self, mut options: Options) -> Workspace {
        let inputs = self
            .files
            .iter()
            .map(|(name, bytes)| Input::new(name, bytes.clone()));
        options.linker_args.clone_from(&self.arguments);
        Workspace::open(inputs.collect(), &options)
            .unwrap_or_else(|error| panic!("{error}\n{}", self.sources))
    }

    fn open(&self) -> Workspace {
        self.open_with(Options::default())
    }

    /// Runs the linker in a folder of its own, and gives what it printed and the file `output`. `None` if it fails.
    fn link(&self, linker: &str, arguments: &[&str], output: &str) -> Option<(String, Vec<u8>)> {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in &self.files {
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        let mut command = Command::new(linker);
        command.current_dir(&folder).args(&self.arguments).args(arguments);
        let done = command.args(["-o", "out.wasm"]).output().unwrap();
        let output = std::fs::read(folder.path().join(output)).ok();
        Some(String::from_utf8(done.stdout).unwrap()).zip(output.filter(|_| done.status.success()))
    }

    /// Compares the objects that are loaded and the sections that are removed, for the recording of this link.
    fn compare(&self, linker: &str) -> Outcome {
        let arguments = ["--trace", "--print-gc-sections", "--reproduce=link.tar"];
        let Some((printed, recording)) = self.link(linker, &arguments, "link.tar") else {
            return Outcome::Refused;
        };
        let file_name = |path: &str| path.rsplit('/').next().unwrap().to_owned();
        let expected = printed.lines().filter(|line| line.contains(".o"));
        let expected: BTreeSet<String> = expected
            .map(|line| line.replace("removing unused section ", ""))
            .collect();

        let workspace = Workspace::open(vec![Input::new("link.tar", recording)], &Options::default());
        let report = serde_json::to_value(workspace.unwrap().report()).unwrap();
        let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
        let modules = report["modules"].as_array().unwrap();
        let loaded = modules
            .iter()
            .filter(|module| module["linked"] == true && module["format"] == "wasm");
        let mut found: BTreeSet<String> = loaded.map(|module| file_name(&text(&module["name"]))).collect();
        for section in report["sections"].as_array().unwrap() {
            if section["status"] == "removed" {
                let module = &modules[section["module"].as_u64().unwrap() as usize];
                found.insert(format!(
                    "{}:({})",
                    file_name(&text(&module["name"])),
                    text(&section["name"])
                ));
            }
        }
        if expected == found {
            return Outcome::Agrees;
        }
        let by_lld: Vec<_> = expected.difference(&found).collect();
        let by_us: Vec<_> = found.difference(&expected).collect();
        let arguments = self.arguments.join(" ");
        Outcome::Differs(format!(
            "by wasm-ld alone {by_lld:?}, by whyalive alone {by_us:?}\n{arguments}\n{}",
            self.sources
        ))
    }
}

#[derive(Debug, PartialEq)]
enum Outcome {
    Agrees,
    Differs(String),
    /// The linker gives an error.
    Refused,
}
