//! Applies the options of a command line in order. Mirrors `readConfigs` in lld's two drivers.

use super::table::{self, Flag, Value};
use super::words::{Word, classify};
use super::{CommandLine, Flavor, InputState, Options, Step};
use crate::base::glob::Glob;
use crate::diagnostic::{Error, InvocationProblem, OptionWarning, OptionWarningKind, Result};

impl Options {
    pub fn parse(flavor: Flavor, arguments: &[String]) -> Result<CommandLine> {
        let mut parser = Parser::new(flavor);
        let mut words = arguments.iter();
        while let Some(word) = words.next() {
            match classify(flavor, word) {
                Word::Input if word.is_empty() || parser.inputs_are_data => {}
                Word::Input => parser.step(Step::File(word.clone())),
                Word::Flag(flag) => parser.flag(flag, word)?,
                Word::Value(kind, Some(value)) => parser.value(kind, value, word)?,
                Word::Value(kind, None) => {
                    let missing = || Error::new(InvocationProblem::MissingValue { option: word.clone() });
                    let value = words.next().ok_or_else(missing)?;
                    parser.value(kind, value, &format!("{word} {value}"))?;
                }
                Word::Unknown => parser.warn(word, OptionWarningKind::Unknown),
            }
        }
        Ok(parser.finish())
    }
}

#[derive(Default)]
struct Parser {
    line: CommandLine,
    state: InputState,
    pushed_states: Vec<InputState>,
    /// After `-b binary`.
    inputs_are_data: bool,
    default_script: Option<String>,
    /// The last `--icf`, unless that turned folding off.
    folding: Option<String>,
    // These three have defaults that depend on other options.
    gc_sections: Option<bool>,
    export_dynamic: Option<bool>,
    allow_undefined: Option<bool>,
}

impl Parser {
    fn new(flavor: Flavor) -> Self {
        let mut parser = Self::default();
        parser.state.is_static = flavor == Flavor::Wasm;
        parser.line.allows_search_dir = true;
        parser.line.options = Options {
            flavor,
            start_stop_gc: true,
            dependent_libraries: true,
            gnu_unique: true,
            init: "_init".to_owned(),
            fini: "_fini".to_owned(),
            optimize: 1,
            ..Options::default()
        };
        parser
    }

    fn flag(&mut self, flag: Flag, written: &str) -> Result<()> {
        let options = &mut self.line.options;
        options.written.push(written.to_owned());
        match flag {
            Flag::Harmless => {}
            Flag::Unfollowed(kind) => self.warn(written, kind),
            Flag::AllowMultipleDefinition(on) => options.allow_multiple_definition = on,
            Flag::AllowUndefined(on) => self.allow_undefined = Some(on),
            Flag::CompressRelocations => options.wasm.compress_relocations = true,
            Flag::DependentLibraries(on) => options.dependent_libraries = on,
            Flag::EhFrameHdr(on) => options.eh_frame_hdr = on,
            Flag::EmitRelocs => options.emit_relocs = true,
            Flag::ExportAll => options.wasm.export_all = true,
            Flag::ExportDynamic(on) => self.export_dynamic = Some(on),
            Flag::FatLtoObjects(on) => options.fat_lto_objects = on,
            Flag::FortranCommon(on) => options.fortran_common = on,
            Flag::GcSections(on) => self.gc_sections = Some(on),
            Flag::GnuUnique(on) => options.gnu_unique = on,
            Flag::ImportMemory => options.wasm.import_memory = true,
            Flag::ImportUndefined => {
                options.wasm.import_undefined = true;
                self.allow_undefined = Some(true);
            }
            Flag::Lazy(on) => self.state.lazy = on,
            Flag::NoEntry => {
                options.no_entry = true;
                options.entry = None;
            }
            Flag::NoStandardPaths => self.line.allows_search_dir = false,
            Flag::Pie(on) => options.pie = on,
            Flag::PopState => {
                let pushed = self.pushed_states.pop();
                let pushed = pushed.ok_or_else(|| Error::new(InvocationProblem::UnbalancedPopState))?;
                self.state = InputState {
                    lazy: self.state.lazy,
                    ..pushed
                };
            }
            Flag::PushState => self.pushed_states.push(self.state),
            Flag::Relocatable => {
                options.relocatable = true;
                self.warn(written, OptionWarningKind::Relocatable);
            }
            Flag::Shared => options.shared = true,
            Flag::SharedMemory => options.wasm.shared_memory = true,
            Flag::StartStopGc(on) => options.start_stop_gc = on,
            Flag::Static(on) => self.state.is_static = on,
            Flag::WholeArchive(on) => self.state.whole_archive = on,
            Flag::WholeProgramVisibility(on) => options.whole_program_visibility = on,
        }
        Ok(())
    }

    fn value(&mut self, kind: Value, value: &str, written: &str) -> Result<()> {
        let options = &mut self.line.options;
        options.written.push(written.to_owned());
        let value = value.to_owned();
        match kind {
            Value::Harmless => {}
            Value::Unfollowed(kind) => self.warn(written, kind),
            Value::AllowedUndefinedFile => self.step(Step::AllowedUndefined(value)),
            Value::DefaultScript => self.default_script = Some(value),
            Value::Definition => self.step(Step::Definition(value)),
            Value::DynamicList => self.step(Step::DynamicList(value)),
            Value::Emulation => options.emulation = Some(value),
            Value::Entry => {
                options.entry = Some(value);
                options.no_entry = false;
            }
            Value::ExcludedLibraries => options
                .exclude_libs
                .extend(value.split([',', ':']).map(str::to_owned)),
            Value::Export => options.wasm.exports.push(value),
            Value::ExportDynamicSymbol => self.step(Step::ExportedSymbol(value)),
            Value::ExportIfDefined => options.wasm.exports_if_defined.push(value),
            Value::Fini => options.fini = value,
            Value::Format => {
                self.inputs_are_data = value == "binary";
                if self.inputs_are_data {
                    self.warn(written, OptionWarningKind::BinaryInput);
                }
            }
            Value::Icf => self.folding = (value != "none").then(|| written.to_owned()),
            Value::Init => options.init = value,
            Value::Keyword => match table::keyword(&value) {
                Some(flag) => self.flag(flag, written)?,
                None => self.warn(written, OptionWarningKind::Unknown),
            },
            Value::Library => self.step(Step::Library(value)),
            Value::LibraryPath => self.line.library_paths.push(value),
            Value::Optimization => match value.parse() {
                Ok(level) => options.optimize = level,
                Err(_) => self.warn(written, OptionWarningKind::Unknown),
            },
            Value::Script => self.step(Step::Script(value)),
            Value::Sysroot => self.line.sysroot = value,
            Value::Undefined => options.undefined.push(value),
            Value::UndefinedGlob => options.undefined_globs.push(Glob::new(value.as_bytes())),
            Value::UnresolvedSymbols => {
                let allowed = matches!(
                    value.as_str(),
                    "ignore-all" | "ignore-in-object-files" | "import-dynamic"
                );
                self.allow_undefined = Some(allowed);
            }
            Value::VersionScript => self.step(Step::VersionScript(value)),
            Value::Wrap if options.wrap.contains(&value) => {}
            Value::Wrap => options.wrap.push(value),
        }
        Ok(())
    }

    fn step(&mut self, step: Step) {
        self.line.steps.push((step, self.state));
    }

    fn warn(&mut self, written: &str, kind: OptionWarningKind) {
        self.line.warnings.push(OptionWarning {
            option: written.to_owned(),
            kind,
        });
    }

    fn finish(mut self) -> CommandLine {
        let has_script = self
            .line
            .steps
            .iter()
            .any(|(step, _)| matches!(step, Step::Script(_)));
        if let Some(path) = self.default_script.take().filter(|_| !has_script) {
            self.step(Step::Script(path));
        }
        if let Some(written) = self.folding.take() {
            self.warn(&written, OptionWarningKind::FoldsCode);
        }
        // lld reads version scripts before all else, and the order of versions decides between patterns.
        self.line
            .steps
            .sort_by_key(|(step, _)| !matches!(step, Step::VersionScript(_)));

        let options = &mut self.line.options;
        let is_wasm = options.flavor == Flavor::Wasm;
        options.gc_sections = self.gc_sections.unwrap_or(is_wasm && !options.relocatable);
        options.export_dynamic = self.export_dynamic.unwrap_or(is_wasm && options.shared);
        options.allow_undefined = self
            .allow_undefined
            .unwrap_or(options.shared || options.relocatable);
        self.line.last_state = self.state;
        self.line
    }
}
