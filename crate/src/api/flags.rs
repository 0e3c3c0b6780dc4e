//! Options as a command line, for `Suggestion::flags` and for the command. The page shows none of this.

use super::{Options, Pass};

impl Options {
    /// The flags that give the `whyalive` command these options, quoted for a POSIX shell.
    pub fn flags(&self) -> String {
        let mut words: Vec<String> = Vec::new();
        let mut add = |flag: &str, values: &[&str]| {
            words.push(flag.to_owned());
            words.extend(values.iter().map(|value| quoted(value)));
        };
        if let Some(version) = self.llvm {
            add("--llvm", &[&version.to_string()]);
        }
        for glob in &self.keep {
            add("--keep", &[glob]);
        }
        if let Some(linker) = self.linker {
            add("--linker", &[linker.as_str()]);
        }
        if self.pass != Pass::default() {
            add("--pass", &[self.pass.as_str()]);
        }
        for rule in &self.with {
            add("--with", &[rule]);
        }
        for rule in &self.without {
            add("--without", &[rule]);
        }
        for cut in &self.cuts {
            add("--cut", &[&cut.from, &cut.to]);
        }
        if let Some(stage) = self.stage {
            add("--stage", &[&stage.to_string()]);
        }
        for glob in &self.own {
            add("--own", &[glob]);
        }
        for argument in &self.linker_args {
            words.push(format!("--linker-arg={}", quoted(argument)));
        }
        words.join(" ")
    }
}

/// No argument can hold a NUL. In a GLOB, `?` matches it.
fn quoted(value: &str) -> String {
    let value = value.replace('\0', "?");
    shlex::try_quote(&value).unwrap_or_default().into_owned()
}
