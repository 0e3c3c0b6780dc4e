//! Resolves an ELF link in lld's order. See `LinkerDriver::link` in lld's ELF/Driver.cpp.

use bytes::Bytes;
use foldhash::{HashMap, HashSet};

use super::roots::{self, Named};
use super::{Reading, is_elf, output, sections};
use crate::base::{Format, threads};
use crate::diagnostic::{Error, InputFindingKind, NativeProblem, OptionWarning, OptionWarningKind, Result};
use crate::liveness::{LinkerRoot, ScriptLine, TieKind};
use crate::native::invocation::{Invocation, LinkInput};
use crate::native::members::{self, ReadObject};
use crate::native::model::{
    Asker, Definition, FileId, GlobalId, Holder, Link, LinkFinding, Object, Resolution, Sweep, Target, Tie,
    Visibility,
};
use crate::native::resolver::Resolver;
use crate::native::script::{Assignment, Mention};
use crate::native::{Wishes, foreign};

/// The names that lld defines if they are used. See `addReservedSymbols` in its ELF/Writer.cpp.
const RESERVED_NAMES: &str = "_GLOBAL_OFFSET_TABLE_ _DYNAMIC _TLS_MODULE_BASE_ __ehdr_start __executable_start \
    __dso_handle __bss_start end _end etext _etext edata _edata __preinit_array_start __preinit_array_end \
    __init_array_start __init_array_end __fini_array_start __fini_array_end __exidx_start __exidx_end \
    __rel_iplt_start __rel_iplt_end __rela_iplt_start __rela_iplt_end __global_pointer$ .TOC. _gp _gp_disp \
    __gnu_local_gp _SDA_BASE_";

pub fn link(invocation: &Invocation, wishes: &Wishes) -> Result<Link> {
    let reading = Reading {
        merges: invocation.options.optimize > 0,
    };
    let read = |bytes: Bytes| -> Result<Option<Object>> {
        if is_elf(&bytes) {
            return super::read(bytes, reading).map(Some);
        }
        Ok(None)
    };
    let mut linker = Linker {
        invocation,
        resolver: Resolver::default(),
        named: Vec::new(),
        link: Link::default(),
    };
    linker.resolver.extracts_for_common = invocation.options.fortran_common;
    linker.resolve(&read, wishes)?;
    Ok(linker.finish(wishes))
}

struct Linker<'a> {
    invocation: &'a Invocation,
    resolver: Resolver,
    /// The names that options and scripts make roots.
    named: Vec<Named>,
    link: Link,
}

impl<'a> Linker<'a> {
    fn resolve(&mut self, read: ReadObject, wishes: &Wishes) -> Result<()> {
        let Invocation { options, scripts, .. } = self.invocation;
        let entry = self.entry();
        self.named.extend(entry.clone());
        for name in &options.undefined {
            self.require(name, LinkerRoot::Required, None);
        }
        for Mention { name, origin } in &scripts.externs {
            self.require(name, LinkerRoot::Required, Some(origin));
        }
        self.add_files(read, wishes)?;

        let assignments = self.add_script_names();
        if let Some(entry) = entry.filter(|entry| self.resolver.resolution().find(&entry.name).is_some()) {
            self.resolver.need(&entry.name, Asker::User);
        }
        self.add_matching_names(wishes);
        for name in [&options.init, &options.fini] {
            self.named
                .push(Named::new(name.as_bytes(), LinkerRoot::InitOrFini, None));
        }
        let for_rustc = foreign::extract_for_rustc(&mut self.resolver, wishes);
        self.link.roots.extend(for_rustc);
        foreign::extract_runtime_calls(&mut self.resolver);
        let mut wrapped = HashSet::default();
        for name in options.wrap.iter().filter(|&name| wrapped.insert(name)) {
            self.resolver.wrap(name.as_bytes());
        }
        foreign::extract_generated_calls(&mut self.resolver, wishes)?;
        for assignment in assignments {
            self.assign(assignment);
        }
        self.define_reserved_names();
        self.join_versions();
        Ok(())
    }

    fn entry(&self) -> Option<Named> {
        let Invocation { options, scripts, .. } = self.invocation;
        let (name, line) = match (&options.entry, &scripts.entry) {
            (Some(name), _) => (name.as_str(), None),
            (None, Some(entry)) => (entry.name.as_str(), Some(&entry.origin)),
            (None, None) if options.relocatable => return None,
            (None, None) => ("_start", None),
        };
        Some(Named::new(name.as_bytes(), LinkerRoot::Entry, line))
    }

    fn require(&mut self, name: &str, reason: LinkerRoot, line: Option<&ScriptLine>) {
        self.resolver.need(name.as_bytes(), Asker::User);
        self.named.push(Named::new(name.as_bytes(), reason, line));
    }

    /// The libraries that objects ask for come after all other files.
    fn add_files(&mut self, read: ReadObject, wishes: &Wishes) -> Result<()> {
        let mut files = members::expand(self.invocation, &self.invocation.inputs, read, wishes)?;
        if !roots::are_given(self.invocation, wishes) && files.iter().all(|file| file.is_lazy) {
            files.iter_mut().for_each(|file| file.is_lazy = false);
        }
        let mut libraries = HashSet::default();
        let mut asked = HashSet::default();
        let mut searched = 0;
        while !files.is_empty() {
            files.retain_mut(|file| {
                let is_library = file.object.format == Format::SharedLibrary;
                file.is_lazy &= !is_library;
                !is_library || libraries.insert(file.name.clone())
            });
            self.resolver.add_all(&files);
            let loaded = &self.resolver.resolution().load_order[searched..];
            searched += loaded.len();
            let inputs = self.dependent_libraries(loaded, &mut asked)?;
            files = members::expand(self.invocation, &inputs, read, wishes)?;
        }
        if self.resolver.resolution().files.is_empty() {
            return Err(Error::new(NativeProblem::NoObjects));
        }
        Ok(())
    }

    fn dependent_libraries(&self, loaded: &[FileId], asked: &mut HashSet<String>) -> Result<Vec<LinkInput>> {
        let mut inputs = Vec::new();
        if !self.invocation.options.dependent_libraries || self.invocation.options.relocatable {
            return Ok(inputs);
        }
        for &file in loaded {
            let user = &self.resolver.resolution().files[file].input;
            for name in library_names(&user.object).filter(|name| asked.insert(name.clone())) {
                inputs.extend(
                    self.invocation
                        .dependent_library(&name)
                        .map_err(|error| user.locate(error))?,
                );
            }
        }
        Ok(inputs)
    }

    /// Returns the assignments that count. See `LinkerScript::addScriptReferencedSymbolsToSymTable` in lld.
    fn add_script_names(&mut self) -> Vec<&'a Assignment> {
        let scripts = &self.invocation.scripts;
        for Mention { name, origin } in &scripts.referenced {
            self.require(name, LinkerRoot::UsedByScript, Some(origin));
        }
        let (provisions, mut counting): (Vec<&Assignment>, Vec<&Assignment>) = scripts
            .assignments
            .iter()
            .partition(|assignment| assignment.provide);
        let mut by_name = HashMap::<&str, Vec<&Assignment>>::default();
        for &provision in &provisions {
            by_name.entry(&provision.name).or_default().push(provision);
        }
        let names = provisions.iter().map(|provision| provision.name.as_str());
        let mut pending: Vec<&str> = names.filter(|name| self.is_open(name)).collect();
        while let Some(name) = pending.pop() {
            for provision in by_name.remove(name).unwrap_or_default() {
                counting.push(provision);
                for Mention { name, origin } in &provision.uses {
                    self.require(name, LinkerRoot::UsedByScript, Some(origin));
                    pending.extend(Some(name.as_str()).filter(|name| self.is_open(name)));
                }
            }
        }
        counting
    }

    /// Whether the link knows a name, and no object or script defines it.
    fn is_open(&self, name: &str) -> bool {
        let resolution = self.resolver.resolution();
        let definition = resolution
            .find(name.as_bytes())
            .map(|global| resolution.globals[global].definition);
        matches!(
            definition,
            Some(Definition::Undefined | Definition::Lazy(_) | Definition::Shared(_))
        )
    }

    /// For the symbols that the user wants kept, and for `--undefined-glob`, which unlike `-u` makes no root.
    fn add_matching_names(&mut self, wishes: &Wishes) {
        let globs = &self.invocation.options.undefined_globs;
        let mut needed = Vec::new();
        for global in self.resolver.resolution().globals.iter() {
            let is_kept = matches!(global.definition, Definition::Lazy(_)) && wishes.keeps(&global.name);
            if is_kept || globs.iter().any(|glob| glob.matches(&global.name)) {
                needed.push(global.name.clone());
            }
        }
        for name in needed {
            self.resolver.need(&name, Asker::User);
        }
    }

    fn assign(&mut self, assignment: &Assignment) {
        if assignment.provide && !self.is_open(&assignment.name) {
            return;
        }
        let global = self.resolver.mention(assignment.name.as_bytes());
        let visibility = if assignment.hidden {
            Visibility::Hidden
        } else {
            Visibility::Default
        };
        self.resolver.assign(global, visibility);
        self.link.assignments.insert(global, assignment.origin.clone());
        for used in &assignment.uses {
            self.link.ties.extend(
                self.resolver
                    .resolution()
                    .bound(used.name.as_bytes())
                    .map(|target| Tie {
                        holder: Holder::Global(global),
                        target: Target::Global(target),
                        kind: TieKind::Assignment,
                    }),
            );
        }
    }

    fn define_reserved_names(&mut self) {
        for name in RESERVED_NAMES.split_whitespace() {
            let resolution = self.resolver.resolution();
            let global = resolution.find(name.as_bytes());
            if let Some(global) =
                global.filter(|&global| resolution.globals[global].definition == Definition::Undefined)
            {
                self.resolver.assign(global, Visibility::Hidden);
            }
        }
    }

    /// `f@V` means the definition `f@@V`. See `combineVersionedSymbol` in lld's ELF/Driver.cpp.
    fn join_versions(&mut self) {
        let resolution = self.resolver.resolution();
        let default_version_of = |name: &[u8]| -> Option<GlobalId> {
            let (stem, version) = name.split_at(memchr::memchr(b'@', name)?);
            let plain = resolution.find(stem)?;
            let Definition::Object(symbol) = resolution.globals[plain].definition else {
                return None;
            };
            let written = resolution.object(symbol.file).symbol_name(symbol.symbol);
            (written.strip_prefix(stem)?.strip_prefix(b"@")? == version).then_some(plain)
        };
        let defaults = threads::map_many(&resolution.globals, |global| default_version_of(&global.name));
        let pairs = resolution
            .globals
            .ids()
            .zip(defaults)
            .filter_map(|(id, default)| Some((id, default?)));
        self.resolver.join(&pairs.collect());
    }

    fn finish(self, wishes: &Wishes) -> Link {
        let Self {
            invocation,
            resolver,
            named,
            mut link,
        } = self;
        let options = &invocation.options;
        link.resolution = resolver.finish();
        link.sweep = if options.gc_sections {
            Sweep::Removes
        } else {
            Sweep::Off
        };
        link.reports_undefined = !options.allow_undefined && roots::are_given(invocation, wishes);
        link.reports_duplicates = !options.allow_multiple_definition;
        link.output = output::describe(options, &link.resolution);
        link.findings.extend(partition(&link.resolution));
        roots::add_named(&mut link, &named, invocation);
        sections::place(&mut link, invocation);
        roots::add_exported(&mut link, invocation, wishes);
        link
    }
}

/// The warning for the first object that puts a symbol into a partition.
fn partition(resolution: &Resolution) -> Option<LinkFinding> {
    const SECTION: &str = ".llvm_sympart";
    let has_one = |&file: &FileId| {
        let object = resolution.object(file);
        object
            .sections
            .iter()
            .any(|section| object.text(section.name) == SECTION.as_bytes())
    };
    let file = resolution.load_order.iter().copied().find(has_one)?;
    let warning = OptionWarning {
        option: SECTION.to_owned(),
        kind: OptionWarningKind::Partitions,
    };
    Some(LinkFinding {
        kind: InputFindingKind::LinkerOption(warning),
        subject: SECTION.to_owned(),
        file: Some(file),
    })
}

/// The names in `.deplibs`.
fn library_names(object: &Object) -> impl Iterator<Item = String> {
    let lists = object
        .sections
        .ids()
        .filter(|&section| object.section_name(section) == b".deplibs");
    let names = lists.flat_map(|section| object.contents(section).split(|&byte| byte == 0));
    names
        .filter(|name| !name.is_empty())
        .map(|name| String::from_utf8_lossy(name).into_owned())
        .chain(object.decoder.dependent_libraries().iter().cloned())
}
