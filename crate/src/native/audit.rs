//! Findings about a link: what would make it fail, and what the user probably meant to be otherwise.

use super::collect::Via;
use super::items::Origin;
use super::model::{
    Binding, Definition, FileId, FileSymbol, GlobalFlags, Home, SectionFlags, SectionIndex, Sweep,
    SymbolIndex, SymbolKind,
};
use super::references::read_relocations;
use super::{NativeCollection, NativeProgram};
use crate::base::{Id, is_third_party, spell};
use crate::diagnostic::{InputFinding, InputFindingKind, LinkFinding, LinkFindingKind, NativeFinding};
use crate::liveness::{Collection, ItemId, ItemKind, RelocationKind};

/// The linker rewrites the calls of these, so that they need no definition.
const REWRITTEN_CALLS: [&[u8]; 2] = [b"__tls_get_addr", b"___tls_get_addr"];

pub fn audit(collection: &NativeCollection) -> Vec<InputFinding> {
    let program = &*collection.program;
    let link = &program.link;
    let mut auditor = Auditor {
        program,
        collection,
        findings: Vec::new(),
    };
    for finding in &link.findings {
        auditor.add(finding.kind.clone(), finding.subject.clone(), finding.file);
    }
    if link.reports_duplicates {
        auditor.duplicates();
    }
    if link.reports_undefined {
        auditor.undefined();
    }
    for (id, file) in link
        .resolution
        .files
        .entries()
        .filter(|_| link.sweep != Sweep::Finished)
    {
        let is_own = !is_third_party(&file.input.name);
        if !file.is_loaded() {
            auditor.stranded_overrides(id, is_own);
        }
        for section in file.object().sections.ids().filter(|_| is_own) {
            if file.is_loaded() {
                auditor.shared_section(id, section);
            } else {
                auditor.stranded_constructors(id, section);
            }
        }
    }
    auditor.findings
}

struct Auditor<'a> {
    program: &'a NativeProgram,
    collection: &'a NativeCollection,
    findings: Vec<InputFinding>,
}

impl Auditor<'_> {
    fn add(&mut self, kind: InputFindingKind, subject: String, file: Option<FileId>) {
        let at = file.map(|file| self.program.position(file, None, 0));
        self.findings.push(InputFinding { kind, subject, at });
    }

    fn add_native(&mut self, finding: NativeFinding, subject: String, file: FileId) {
        self.add(InputFindingKind::Native(finding), subject, Some(file));
    }

    fn printed(&self, item: ItemId) -> String {
        spell('@', self.program.name(item))
    }

    fn module(&self, file: FileId) -> String {
        self.program.resolution().files[file].input.name.clone()
    }

    /// The item that has the name of a global symbol.
    fn winner(&self, symbol: FileSymbol) -> Option<ItemId> {
        let global = self.program.resolution().files[symbol.file].global(symbol.symbol)?;
        self.program.items.of_global(global)
    }

    fn duplicates(&mut self) {
        for &loser in &self.program.resolution().duplicates {
            if let Some(winner) = self.winner(loser) {
                let finding = LinkFinding {
                    first_module: self.module(self.program.atom(winner).file),
                    second_module: self.module(loser.file),
                    kind: LinkFindingKind::DuplicateSymbol,
                };
                self.add(
                    InputFindingKind::Link(finding),
                    self.printed(winner),
                    Some(loser.file),
                );
            }
        }
    }

    fn undefined(&mut self) {
        for (id, global) in self.program.resolution().globals.entries() {
            let is_missing = global.definition == Definition::Undefined
                && global.flags.contains(GlobalFlags::NEEDED_BY_OBJECT)
                && !REWRITTEN_CALLS.contains(&&global.name[..]);
            let item = self.program.items.of_global(id).filter(|_| is_missing);
            if let Some(edge) = item.and_then(|item| self.collection.first_edge(item))
                && matches!(Via::of(edge.site), Via::Relocation(kind) if kind != RelocationKind::Marker)
            {
                let file = self.program.atom(edge.from).file;
                let module = self.module(file);
                self.add_native(
                    NativeFinding::UndefinedSymbol { module },
                    self.printed(edge.to),
                    file,
                );
            }
        }
    }

    /// Between two libraries of the toolchain there is nothing for the user to mend.
    fn stranded_overrides(&mut self, file: FileId, is_own: bool) {
        let resolution = self.program.resolution();
        for (index, symbol) in resolution.object(file).symbols.entries() {
            if symbol.binding == Binding::Global
                && symbol.home != Home::Undefined
                && let Some(winner) = self.winner(FileSymbol { file, symbol: index })
                && let Origin::Symbol(weak) = self.program.atom(winner).origin
                && self.program.object_of(winner).symbols[weak].binding == Binding::Weak
                && !self.program.section_flags(winner).contains(SectionFlags::GROUPED)
            {
                let weak_module = self.module(self.program.atom(winner).file);
                if is_own || !is_third_party(&weak_module) {
                    let member = self.module(file);
                    let finding = NativeFinding::StrandedOverride { member, weak_module };
                    self.add_native(finding, self.printed(winner), file);
                }
            }
        }
    }

    fn stranded_constructors(&mut self, file: FileId, section: SectionIndex) {
        let object = self.program.resolution().object(file);
        let flags = object.sections[section].flags;
        if !flags.contains(SectionFlags::CONSTRUCTORS) {
            return;
        }
        let mut relocations = Vec::new();
        // The linker never reads these, so damage in them is no error.
        _ = read_relocations(self.program.resolution(), file, section, &mut relocations);
        let function_at = |section: SectionIndex, offset: u64| {
            let mut symbols = object.symbols.entries();
            let found = symbols.find(|(_, symbol)| {
                symbol.kind == SymbolKind::Function
                    && symbol.home == Home::Section(section)
                    && symbol.value == offset
            });
            found.map(|(index, _)| index)
        };
        // In wasm the flag is on the function itself. One finding is enough for a list.
        let constructor: Option<SymbolIndex> = match relocations.first() {
            _ if flags.contains(SectionFlags::CODE) => function_at(section, 0),
            None => return,
            Some(entry) => match (
                object.symbols[entry.symbol].kind,
                object.symbols[entry.symbol].home,
            ) {
                (SymbolKind::Section, Home::Section(code)) => function_at(code, entry.addend as u64 & !1),
                _ => Some(entry.symbol),
            },
        };
        let subject = match constructor {
            Some(symbol) => match self.program.items.of_symbol(FileSymbol { file, symbol }) {
                Some(item) => self.printed(item),
                None => spell('@', object.symbol_name(symbol)),
            },
            None => String::from_utf8_lossy(object.section_name(section)).into_owned(),
        };
        let member = self.module(file);
        self.add_native(NativeFinding::StrandedConstructor { member }, subject, file);
    }

    fn shared_section(&mut self, file: FileId, section: SectionIndex) {
        let program = self.program;
        let object = program.resolution().object(file);
        let atoms = program.items.in_section(file, section);
        let flags = object.sections[section].flags;
        if atoms.range().len() < 2 || !flags.contains(SectionFlags::CODE | SectionFlags::ALLOCATED) {
            return;
        }
        let is_function = |&item: &ItemId| {
            program.atom(item).owner == item
                && program.kind(item) == ItemKind::Function
                && !program.is_synthetic(item)
        };
        let functions = atoms.ids().filter(is_function).count();
        let name = object.section_name(section);
        // The compiler gathers constructors there whatever it is told, and they all run.
        let is_start_up = name.starts_with(b".text.startup");
        if functions > 1 && !is_start_up && self.collection.is_alive(ItemId::new(atoms.range().start)) {
            let finding = NativeFinding::SharedSection {
                module: self.module(file),
                functions,
            };
            self.add_native(finding, String::from_utf8_lossy(name).into_owned(), file);
        }
    }
}
