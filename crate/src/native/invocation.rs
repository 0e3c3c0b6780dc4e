//! From a recording, or loose files and options, to the settings, scripts and ordered inputs of one link.
//! Mirrors lld's `LinkerDriver::createFiles`.

use bytes::Bytes;
use foldhash::HashSet;

use super::files::{File, Files, beside};
use super::options::{Flavor, InputState, Options, Step, unwrap_pasted};
use super::recording::Recording;
use super::script::{self, ScriptReader, Scripts};
use super::search::Search;
use crate::base::Location;
use crate::diagnostic::{Error, InvocationProblem, OptionWarning, OptionWarningKind, Result, Wanted};

pub struct Invocation {
    pub options: Options,
    pub scripts: Scripts,
    /// In the order of the command line. A script in an input's place has given way to the files that it names.
    pub inputs: Vec<LinkInput>,
    pub warnings: Vec<OptionWarning>,
    search: Search,
    /// Whether `-Bstatic` holds at the end of the command line.
    ends_static: bool,
}

#[derive(Debug, Clone)]
pub struct LinkInput {
    pub file: File,
    /// It stands between `--start-lib` and `--end-lib`.
    pub lazy: bool,
    pub whole_archive: bool,
}

impl Invocation {
    /// `extra_arguments` follow the recorded ones.
    pub fn recorded(name: &str, tar: &Bytes, extra_arguments: &[String]) -> Result<Self> {
        let read = || {
            let mut recording = Recording::read(tar)?;
            recording
                .arguments
                .extend(unwrap_pasted(recording.flavor, extra_arguments));
            let loader = Loader::new(recording.flavor, &recording.arguments, recording.files, true)?;
            Ok(loader.finish())
        };
        read().map_err(|error| located_in_tar(error, name))
    }

    /// Collection is on unless the arguments turn it off. The files that they and the scripts do not name follow them.
    pub fn loose(flavor: Flavor, files: Vec<File>, linker_arguments: &[String]) -> Result<Self> {
        let mut arguments = vec!["--gc-sections".to_owned()];
        arguments.extend(unwrap_pasted(flavor, linker_arguments));
        let mut loader = Loader::new(flavor, &arguments, Files::new(files), false)?;
        loader.add_unnamed_files()?;
        Ok(loader.finish())
    }

    /// The file that a member of a thin archive stands for.
    pub fn thin_member(&self, archive: &File, member_name: &str) -> Result<File> {
        let Some(member) = self.search.file(&beside(&archive.name, member_name)) else {
            let wanted = Wanted::MemberOf(archive.name.clone());
            return Err(Error::new(self.search.not_found(member_name, wanted)));
        };
        if member.name == archive.name {
            let archive = archive.name.clone();
            return Err(Error::new(InvocationProblem::ArchiveNamesItself { archive }));
        }
        Ok(member.clone())
    }

    /// The input that a name in an object's `.deplibs` stands for. Among loose files it need not be.
    pub fn dependent_library(&self, name: &str) -> Result<Option<LinkInput>> {
        let file = self.search.dependent_library(name, self.ends_static);
        if file.is_none() && self.search.is_recorded {
            return Err(Error::new(self.search.not_found(name, Wanted::Library)));
        }
        let binary = file.filter(|file| !script::is_text(&file.bytes));
        Ok(binary.map(|file| LinkInput::new(file.clone(), InputState::default())))
    }
}

fn located_in_tar(mut error: Error, name: &str) -> Error {
    let offset = error.offset.unwrap_or(0);
    error.location.get_or_insert(Location {
        file: name.to_owned(),
        offset,
        line: None,
    });
    error
}

/// An invocation while its steps are taken.
struct Loader {
    options: Options,
    reader: ScriptReader,
    warnings: Vec<OptionWarning>,
    last_state: InputState,
}

impl Loader {
    fn new(flavor: Flavor, arguments: &[String], files: Files, is_recorded: bool) -> Result<Self> {
        let line = Options::parse(flavor, arguments)?;
        let search = Search {
            files,
            library_paths: line.library_paths,
            sysroot: line.sysroot,
            is_recorded,
        };
        let mut loader = Self {
            options: line.options,
            reader: ScriptReader::new(search, line.allows_search_dir),
            warnings: line.warnings,
            last_state: line.last_state,
        };
        for (step, state) in &line.steps {
            loader.take(step, *state)?;
        }
        Ok(loader)
    }

    fn take(&mut self, step: &Step, state: InputState) -> Result<()> {
        match step {
            Step::File(path) => {
                let file = self.open(path, Wanted::File, Search::file)?;
                self.add(file, state)
            }
            Step::Library(name) => {
                let file = self.open(name, Wanted::Library, |search, name| {
                    search.library(name, state.is_static)
                })?;
                self.add(file, state)
            }
            Step::Script(path) => {
                let file = self.open(path, Wanted::Script, Search::script)?;
                self.reader.read_script(&file, state)
            }
            Step::VersionScript(path) => {
                let file = self.open(path, Wanted::Script, Search::script)?;
                self.reader.read_version_script(&file)
            }
            Step::DynamicList(path) => {
                let file = self.open(path, Wanted::File, Search::file)?;
                self.reader.read_dynamic_list(&file)
            }
            Step::AllowedUndefined(path) => {
                let file = self.open(path, Wanted::File, Search::file)?;
                self.options.wasm.allow_undefined_in(&file.bytes);
                Ok(())
            }
            Step::Definition(text) => self.reader.read_definition(text),
            Step::ExportedSymbol(pattern) => {
                self.reader.export(pattern);
                Ok(())
            }
        }
    }

    fn open(
        &mut self,
        name: &str,
        wanted: Wanted,
        find: impl for<'a> Fn(&'a Search, &str) -> Option<&'a File>,
    ) -> Result<File> {
        let search = &self.reader.search;
        let file = find(search, name).ok_or_else(|| Error::new(search.not_found(name, wanted)))?;
        self.reader.opened.insert(file.name.clone());
        Ok(file.clone())
    }

    fn add(&mut self, file: File, state: InputState) -> Result<()> {
        if self.options.flavor == Flavor::Elf {
            return self.reader.add_input(file, state);
        }
        // wasm-ld lets a library bring along the names that may stay undefined.
        let imports = file.name.strip_suffix(".a").map(|stem| format!("{stem}.imports"));
        if let Some(imports) = imports.and_then(|path| self.reader.search.files.at(&path)) {
            self.options.wasm.allow_undefined_in(&imports.bytes);
            self.reader.opened.insert(imports.name.clone());
        }
        self.reader.inputs.push(LinkInput::new(file, state));
        Ok(())
    }

    /// Scripts come first, so that a file which one of them names is not read twice.
    fn add_unnamed_files(&mut self) -> Result<()> {
        let files = self.reader.search.files.all().to_vec();
        let included: HashSet<String> = files
            .iter()
            .flat_map(|file| self.reader.included_by(file))
            .collect();
        let (scripts, others): (Vec<File>, Vec<File>) = files
            .into_iter()
            .partition(|file| script::looks_like_script(&file.bytes));
        // A script that is included, but only from within a cycle, is still read and so refused.
        let (inner, outer): (Vec<File>, Vec<File>) = scripts
            .into_iter()
            .partition(|file| included.contains(&file.name));
        for file in outer.iter().chain(&inner) {
            if self.reader.opened.contains(&file.name) {
                continue;
            }
            if script::looks_like_version_script(&file.bytes) {
                self.reader.read_version_script(file)?;
            } else {
                self.reader.read_script(file, self.last_state)?;
            }
        }
        for file in others {
            if !self.reader.opened.contains(&file.name) {
                self.reader.inputs.push(LinkInput::new(file, self.last_state));
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Invocation {
        let (scripts, inputs, search) = self.reader.finish();
        if search.is_recorded {
            let paths: Vec<&str> = inputs.iter().map(|input| input.file.name.as_str()).collect();
            let patterns = scripts.layout.patterns_for_other_spellings(&paths);
            let kind = OptionWarningKind::RewrittenPath;
            self.warnings
                .extend(patterns.into_iter().map(|option| OptionWarning { option, kind }));
        }
        Invocation {
            options: self.options,
            scripts,
            inputs,
            warnings: self.warnings,
            search,
            ends_static: self.last_state.is_static,
        }
    }
}

impl LinkInput {
    pub(super) fn new(file: File, state: InputState) -> Self {
        Self {
            file,
            lazy: state.lazy,
            whole_archive: state.whole_archive,
        }
    }
}
