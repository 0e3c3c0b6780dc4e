//! Loads files in the linker's order, and picks each name's definition. See `Symbol::resolve` in lld's
//! ELF/Symbols.cpp, and `ObjFile::initializeSymbols` and `ObjFile::parseLazy` in ELF/InputFiles.cpp.
//!
//! lld loads a member at the moment that it is needed, in the middle of the file that needs it. That order decides
//! which weak definition and which group wins, so it is kept here, with a stack in place of lld's recursion.

use std::sync::Arc;

use bytes::Bytes;
use foldhash::HashMap;
use hashbrown::HashTable;

use super::model::{
    Asker, Binding, Definition, File, FileId, FileSymbol, Global, GlobalFlags, GlobalId, Home, InputFile,
    Loading, NO_GLOBAL, Object, Resolution, SectionFlags, SectionGroup, Symbol, SymbolFlags, SymbolIndex,
    SymbolKind, Text, Visibility, hash_name, widen,
};
use crate::base::{Format, Id, threads};
use crate::resolve::{self, Loss, Strength};

/// How many files have their names looked up at a time. Each batch finds only what the earlier ones have brought.
const BATCH: usize = 32;
const MANY_GROUPS: usize = 32;

/// Give it the files with `add`, and before or after them the names that options `need`.
#[derive(Default)]
pub struct Resolver {
    resolution: Resolution,
    /// The first group of each name, with a part of the name's hash.
    comdats: HashTable<(FileId, Text, u32)>,
    /// The files whose symbols are being gone through, innermost last.
    visits: Vec<Visit>,
    trail: Vec<Taken>,
    /// Whether a common symbol loads a member that defines it properly: `--fortran-common`.
    pub extracts_for_common: bool,
}

/// A symbol of a loaded wasm object, as resolution came to it.
#[derive(Clone, Copy)]
pub struct Taken {
    pub symbol: FileSymbol,
    pub global: GlobalId,
    /// Whether its name was then on offer from a lazy file.
    pub was_lazy: bool,
}

#[derive(Clone, Copy)]
struct Visit {
    file: FileId,
    /// The index of the symbol whose turn it is.
    next: usize,
    pass: Pass,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// The definitions of a lazy file.
    Offer,
    Definitions,
    References,
    /// Both in the order of the symbol table, as for wasm and for a shared library.
    Everything,
}

impl Resolver {
    /// What is decided so far.
    pub fn resolution(&self) -> &Resolution {
        &self.resolution
    }

    /// The symbols of wasm objects, in the order in which they were taken.
    pub fn trail(&self) -> &[Taken] {
        &self.trail
    }

    /// Takes the next file of the command line, and loads all that is needed by then.
    pub fn add(&mut self, input: InputFile) -> FileId {
        let globals = vec![NO_GLOBAL; input.object.symbols.len()];
        self.add_with_globals(input, globals)
    }

    /// Like `add` for each. Looking names up takes most of the time, and threads can share that.
    pub fn add_all(&mut self, inputs: &[InputFile]) {
        for batch in inputs.chunks(BATCH) {
            // With few groups, most names of a file are new.
            if batch.iter().all(|input| input.object.groups.len() < MANY_GROUPS) {
                batch.iter().for_each(|input| _ = self.add(input.clone()));
                continue;
            }
            let known = threads::map(batch, |input| self.known_globals(&input.object));
            for (input, globals) in batch.iter().zip(known) {
                self.add_with_globals(input.clone(), globals);
            }
        }
    }

    /// For each symbol, the global of its name if there is one already.
    fn known_globals(&self, object: &Object) -> Vec<GlobalId> {
        let known = |(index, symbol): (SymbolIndex, &Symbol)| {
            if symbol.binding == Binding::Local || object.format != Format::Elf {
                return NO_GLOBAL;
            }
            let name = without_default_version(object.symbol_name(index));
            self.resolution.find(name).unwrap_or(NO_GLOBAL)
        };
        object.symbols.entries().map(known).collect()
    }

    fn add_with_globals(&mut self, input: InputFile, globals: Vec<GlobalId>) -> FileId {
        let is_lazy = input.is_lazy;
        let file = self.resolution.files.push(File {
            globals,
            discarded: Vec::new(),
            loading: Loading::NotExtracted,
            input,
        });
        if is_lazy {
            self.start_visit(file, Pass::Offer);
        } else {
            self.load(file, Loading::Always);
        }
        self.run();
        file
    }

    /// Makes a name undefined, as `-u` does, which loads a member that defines it, now or later.
    pub fn need(&mut self, name: &[u8], asker: Asker) -> GlobalId {
        let global = self.intern(name, Bytes::copy_from_slice);
        self.refer(global, asker);
        self.run();
        global
    }

    /// The global of a name, which is made if there is none. It loads nothing.
    pub fn mention(&mut self, name: &[u8]) -> GlobalId {
        self.intern(name, Bytes::copy_from_slice)
    }

    /// Lets a script or the linker define a name, in place of any definition that it has.
    pub fn assign(&mut self, global: GlobalId, visibility: Visibility) {
        let global = &mut self.resolution.globals[global];
        global.definition = Definition::Assigned;
        global.visibility = global.visibility.max(visibility);
    }

    /// Makes every reference to one global bind to another. Redirections do not chain.
    pub fn redirect(&mut self, from: GlobalId, to: GlobalId) {
        let uses =
            self.resolution.globals[from].flags & (GlobalFlags::IN_OBJECT | GlobalFlags::NEEDED_BY_OBJECT);
        self.resolution.globals[to].flags |= uses;
        self.resolution.globals[from].redirect = to;
    }

    /// Gives a name another of its definitions.
    pub fn choose(&mut self, global: GlobalId, definition: FileSymbol) {
        self.resolution.globals[global].definition = Definition::Object(definition);
    }

    /// Makes one file's symbol stand for another global than that of its name.
    pub fn rebind(&mut self, symbol: FileSymbol, global: GlobalId) {
        self.resolution.files[symbol.file].globals[symbol.symbol.index()] = global;
    }

    /// Makes the first global of each pair another name for the second, which takes the stronger definition.
    pub fn join(&mut self, pairs: &HashMap<GlobalId, GlobalId>) {
        if pairs.is_empty() {
            return;
        }
        for from in self.resolution.globals.ids() {
            if let Some(&to) = pairs.get(&from) {
                self.join_one(from, to);
            }
        }
        for global in self
            .resolution
            .files
            .iter_mut()
            .flat_map(|file| &mut file.globals)
        {
            *global = pairs.get(global).copied().unwrap_or(*global);
        }
    }

    fn join_one(&mut self, from: GlobalId, to: GlobalId) {
        let Global {
            definition,
            flags,
            visibility,
            ..
        } = self.resolution.globals[from];
        if let Definition::Object(symbol) = definition {
            self.take_definition(to, symbol);
        }
        let joined = &mut self.resolution.globals[to];
        joined.flags |= flags;
        joined.visibility = joined.visibility.max(visibility);
        let target = joined.redirect;
        let gone = &mut self.resolution.globals[from];
        (gone.definition, gone.flags, gone.redirect) = (Definition::Undefined, GlobalFlags::empty(), target);
    }

    /// `--wrap`: sends `f` to `__wrap_f` and `__real_f` to `f`, and loads what that needs.
    /// See `addWrappedSymbols` in lld's ELF/Driver.cpp.
    pub fn wrap(&mut self, name: &[u8]) {
        let Some(original) = self.resolution.find(name) else {
            return;
        };
        let wrapper_name = [b"__wrap_", name].concat();
        let real_name = [b"__real_", name].concat();
        let wrapper = if self.is_weak(original) {
            self.mention(&wrapper_name)
        } else {
            self.need(&wrapper_name, Asker::User)
        };
        if let Some(real) = self.resolution.find(&real_name) {
            if !self.is_weak(real) {
                let asker = self.resolution.globals[real].asker;
                self.need(name, asker.unwrap_or(Asker::User));
            }
            self.redirect(real, original);
        }
        self.redirect(original, wrapper);
    }

    pub fn finish(mut self) -> Resolution {
        // A definition in a discarded section takes part in resolution, but defines nothing.
        for id in self.resolution.globals.ids() {
            if let Definition::Object(symbol) = self.resolution.globals[id].definition
                && self.is_discarded(symbol)
            {
                self.resolution.globals[id].definition = Definition::Undefined;
            }
        }
        self.resolution
    }

    fn is_weak(&self, global: GlobalId) -> bool {
        let global = &self.resolution.globals[global];
        match global.definition {
            Definition::Object(symbol) => self.resolution.symbol(symbol).binding == Binding::Weak,
            _ => global.asker.is_some() && !global.flags.contains(GlobalFlags::NEEDED),
        }
    }

    fn is_discarded(&self, symbol: FileSymbol) -> bool {
        let file = &self.resolution.files[symbol.file];
        matches!(self.resolution.symbol(symbol).home, Home::Section(section) if file.is_discarded(section))
    }

    fn start_visit(&mut self, file: FileId, pass: Pass) {
        self.visits.push(Visit { file, next: 0, pass });
    }

    fn load(&mut self, file: FileId, loading: Loading) {
        self.resolution.files[file].loading = loading;
        self.resolution.load_order.push(file);
        self.resolution.files[file].discarded = self.discarded_sections(file);
        if matches!(
            self.resolution.object(file).format,
            Format::Wasm | Format::SharedLibrary
        ) {
            self.start_visit(file, Pass::Everything);
        } else {
            self.start_visit(file, Pass::References);
            self.start_visit(file, Pass::Definitions);
        }
    }

    /// Also claims the names of the file's groups.
    fn discarded_sections(&mut self, file: FileId) -> Vec<bool> {
        let object = Arc::clone(&self.resolution.files[file].input.object);
        let sections = object.sections.iter();
        let mut discarded: Vec<bool> = sections
            .map(|section| section.flags.contains(SectionFlags::EXCLUDED))
            .collect();
        for group in object.groups.iter().filter(|group| group.is_comdat) {
            if !self.claim(&object, file, group) {
                for member in &group.members {
                    discarded[member.index()] = true;
                }
            }
        }
        for (index, section) in object.sections.entries() {
            if section.depends_on.is_some_and(|other| discarded[other.index()]) {
                discarded[index.index()] = true;
            }
        }
        discarded
    }

    /// Returns whether a group is the first of its name.
    fn claim(&mut self, object: &Object, file: FileId, group: &SectionGroup) -> bool {
        let name = object.text(group.name);
        let global = group
            .signature
            .and_then(|symbol| self.resolution.files[file].global(symbol));
        if let Some(global) = global.map(|global| &mut self.resolution.globals[global]) {
            // The group's name is longer if it has a version.
            if global.name.len() == name.len() {
                if global.flags.contains(GlobalFlags::NAMES_A_GROUP) {
                    return false;
                }
                global.flags |= GlobalFlags::NAMES_A_GROUP;
            }
        }
        let hash = hash_name(name);
        let is_it = |&(owner, text, other): &(FileId, Text, u32)| {
            other == hash && self.resolution.object(owner).text(text) == name
        };
        let is_first = self.comdats.find(widen(hash), is_it).is_none();
        if is_first {
            self.comdats
                .insert_unique(widen(hash), (file, group.name, hash), |entry| widen(entry.2));
        }
        is_first
    }

    /// Goes on until no visit is left. A visit is put aside as soon as it starts another.
    fn run(&mut self) {
        while let Some(&Visit { file, next, pass }) = self.visits.last() {
            let depth = self.visits.len();
            let object = Arc::clone(&self.resolution.files[file].input.object);
            let is_over = pass == Pass::Offer && self.resolution.files[file].is_loaded();
            let mut index = if is_over { object.symbols.len() } else { next };
            while index < object.symbols.len() && self.visits.len() == depth {
                self.take_symbol(&object, file, SymbolIndex::new(index), pass);
                index += 1;
            }
            if self.visits.len() == depth {
                self.visits.pop();
            } else {
                self.visits[depth - 1].next = index;
            }
        }
    }

    fn take_symbol(&mut self, object: &Object, file: FileId, index: SymbolIndex, pass: Pass) {
        let symbol = &object.symbols[index];
        let is_defined = symbol.home != Home::Undefined;
        let is_its_turn = match pass {
            Pass::Offer | Pass::Definitions => is_defined,
            Pass::References => !is_defined,
            Pass::Everything => true,
        };
        if symbol.binding == Binding::Local || !is_its_turn {
            return;
        }
        let this = FileSymbol { file, symbol: index };
        let global = self.global_of(object, this);
        if pass == Pass::Offer {
            return self.offer(global, this);
        }
        self.note_use(global, object.format, symbol);
        if object.format == Format::Wasm {
            let definition = self.resolution.globals[global].definition;
            self.trail.push(Taken {
                symbol: this,
                global,
                was_lazy: matches!(definition, Definition::Lazy(_)),
            });
        }
        let has_lost_its_group =
            matches!(object.format, Format::Wasm | Format::Bitcode) && self.is_discarded(this);
        if !is_defined || has_lost_its_group {
            self.take_reference(global, file, symbol);
        } else if object.format == Format::SharedLibrary {
            self.take_shared_definition(global, this);
        } else {
            self.take_definition(global, this);
        }
    }

    fn global_of(&mut self, object: &Object, symbol: FileSymbol) -> GlobalId {
        if let Some(global) = self.resolution.files[symbol.file].global(symbol.symbol) {
            return global;
        }
        let mut name = object.symbol_name(symbol.symbol);
        if object.format != Format::Wasm && object.format != Format::Coff {
            name = without_default_version(name);
        }
        let global = self.intern(name, |name| {
            if object.bytes.as_ptr_range().contains(&name.as_ptr()) {
                object.bytes.slice_ref(name)
            } else {
                object.made_names.slice_ref(name)
            }
        });
        self.resolution.files[symbol.file].globals[symbol.symbol.index()] = global;
        global
    }

    fn intern(&mut self, name: &[u8], own: impl FnOnce(&[u8]) -> Bytes) -> GlobalId {
        let Resolution { globals, by_name, .. } = &mut self.resolution;
        let hash = hash_name(name);
        let is_it = |&(global, other): &(GlobalId, u32)| other == hash && globals[global].name == name;
        if let Some(&(global, _)) = by_name.find(widen(hash), is_it) {
            return global;
        }
        let global = GlobalId::new(globals.len());
        globals.push(Global {
            name: own(name),
            definition: Definition::Undefined,
            visibility: Visibility::Default,
            asker: None,
            flags: GlobalFlags::empty(),
            used_as: SymbolKind::Untyped,
            redirect: global,
        });
        by_name.insert_unique(widen(hash), (global, hash), |entry| widen(entry.1));
        global
    }

    fn note_use(&mut self, global: GlobalId, format: Format, symbol: &Symbol) {
        let global = &mut self.resolution.globals[global];
        if format == Format::SharedLibrary {
            global.flags |= GlobalFlags::SEEN_BY_LIBRARY;
            return;
        }
        global.visibility = global.visibility.max(symbol.visibility);
        global.flags |= GlobalFlags::IN_OBJECT;
        if symbol.home == Home::Undefined {
            if symbol.binding != Binding::Weak && !symbol.flags.contains(SymbolFlags::IMPORTED) {
                global.flags |= GlobalFlags::NEEDED_BY_OBJECT;
            }
            if symbol.kind != SymbolKind::Untyped {
                global.used_as = symbol.kind;
            }
        }
        if symbol.home != Home::Undefined && !symbol.flags.contains(SymbolFlags::OMITTABLE) {
            global.flags |= GlobalFlags::NOT_OMITTABLE;
        }
        if format != Format::Bitcode {
            global.flags |= GlobalFlags::IN_MACHINE_CODE;
        }
    }

    fn offer(&mut self, id: GlobalId, offered: FileSymbol) {
        let global = &self.resolution.globals[id];
        match global.definition {
            Definition::Undefined if global.flags.contains(GlobalFlags::NEEDED) => {
                self.extract(offered.file, id)
            }
            Definition::Undefined => self.resolution.globals[id].definition = Definition::Lazy(offered),
            Definition::Object(present) if self.extracts_for_common => {
                let is_common = self.resolution.symbol(present).binding == Binding::Common;
                if is_common && self.resolution.symbol(offered).binding == Binding::Global {
                    self.extract(offered.file, id);
                }
            }
            _ => {}
        }
    }

    fn take_reference(&mut self, id: GlobalId, file: FileId, symbol: &Symbol) {
        let global = &mut self.resolution.globals[id];
        // A shared library cannot satisfy a reference that is not of default visibility.
        if global.visibility != Visibility::Default && matches!(global.definition, Definition::Shared(_)) {
            global.definition = Definition::Undefined;
        }
        if symbol.binding == Binding::Weak {
            global.asker.get_or_insert(Asker::File(file));
        } else {
            self.refer(id, Asker::File(file));
        }
    }

    fn refer(&mut self, id: GlobalId, asker: Asker) {
        let global = &mut self.resolution.globals[id];
        if !global.flags.contains(GlobalFlags::NEEDED) {
            global.flags |= GlobalFlags::NEEDED;
            global.asker = Some(asker);
        }
        if let Definition::Lazy(offered) = global.definition {
            self.extract(offered.file, id);
        }
    }

    fn extract(&mut self, file: FileId, global: GlobalId) {
        if !self.resolution.files[file].is_loaded() {
            let by = self.resolution.globals[global].asker.unwrap_or(Asker::User);
            self.load(file, Loading::Extracted { global, by });
        }
    }

    fn take_shared_definition(&mut self, id: GlobalId, new: FileSymbol) {
        let global = &mut self.resolution.globals[id];
        let is_open = matches!(global.definition, Definition::Undefined | Definition::Lazy(_));
        if is_open && global.visibility == Visibility::Default {
            global.definition = Definition::Shared(new);
        }
    }

    fn take_definition(&mut self, id: GlobalId, new: FileSymbol) {
        let old = match self.resolution.globals[id].definition {
            Definition::Object(old) => old,
            Definition::Assigned => return,
            _ => {
                self.resolution.globals[id].definition = Definition::Object(new);
                return;
            }
        };
        let (first, second) = (self.resolution.symbol(old), self.resolution.symbol(new));
        let is_same_constant =
            first.home == Home::Absolute && second.home == Home::Absolute && first.value == second.value;
        match resolve::resolve(strength(first), strength(second)) {
            resolve::Resolution::Replace(_) => {
                self.resolution.globals[id].definition = Definition::Object(new)
            }
            resolve::Resolution::Keep(Loss::Duplicate) if !is_same_constant && !self.is_discarded(new) => {
                self.resolution.duplicates.push(new);
            }
            resolve::Resolution::Keep(_) => {}
        }
    }
}

/// Of a definition.
pub fn strength(symbol: &Symbol) -> Strength {
    match symbol.binding {
        Binding::Weak => Strength::Weak,
        Binding::Common => Strength::Common { size: symbol.size },
        Binding::Global | Binding::Local => Strength::Strong,
    }
}

/// `f@@V1` defines `f`.
#[inline]
fn without_default_version(name: &[u8]) -> &[u8] {
    match memchr::memchr(b'@', name) {
        Some(at) if name.get(at + 1) == Some(&b'@') => &name[..at],
        _ => name,
    }
}
