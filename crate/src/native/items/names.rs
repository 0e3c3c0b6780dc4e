//! Gives every atom a name of its own. A global keeps its name, and a later local one gets a number: `helper.1`.

use std::io::Write;

use foldhash::HashMap;

use super::{Atom, Items, Origin};
use crate::base::{Run, Table};
use crate::liveness::ItemId;
use crate::native::model::{Definition, FileId, Resolution, SectionFlags, SymbolKind};

pub struct ItemNames {
    /// For each atom, a range of `made`. It is empty if the atom is called what its file calls it.
    ranges: Table<ItemId, Run>,
    made: Vec<u8>,
    /// The atoms whose own file has their name more than once, in order.
    repeated: Vec<ItemId>,
}

impl ItemNames {
    pub fn new(resolution: &Resolution, items: &Items) -> Self {
        let mut namer = Namer {
            resolution,
            items,
            uses: HashMap::default(),
            names: Self {
                ranges: Table::filled(Run::default(), items.atoms.len()),
                made: Vec::new(),
                repeated: Vec::new(),
            },
        };
        // What is in the program has the first choice.
        let is_stranded = |atom: &Atom| matches!(atom.origin, Origin::Stranded(_));
        let loaded = items.atoms.entries().filter(|(_, atom)| !is_stranded(atom));
        let stranded = items.atoms.entries().filter(|(_, atom)| is_stranded(atom));
        let mut latecomers = Vec::new();
        for (item, atom) in loaded.chain(stranded) {
            if !namer.claim(item, atom) {
                latecomers.push(item);
            }
        }
        // Numbers come last, since a later file may have a `helper.1` of its own.
        for item in latecomers {
            namer.number(item);
        }
        namer.names.repeated.sort_unstable();
        namer.names
    }

    #[inline]
    pub fn get<'a>(&'a self, resolution: &'a Resolution, items: &Items, item: ItemId) -> &'a [u8] {
        match &self.made[self.ranges[item].range()] {
            [] => plain_name(resolution, items, item),
            made => made,
        }
    }

    pub fn is_repeated_in_its_file(&self, item: ItemId) -> bool {
        self.repeated.binary_search(&item).is_ok()
    }
}

/// Before it is told from others of that name.
pub fn plain_name<'a>(resolution: &'a Resolution, items: &Items, item: ItemId) -> &'a [u8] {
    let atom = &items.atoms[item];
    let file = &resolution.files[atom.file];
    let object = file.object();
    let section_name = || {
        atom.section()
            .map_or(&[][..], |section| object.section_name(section))
    };
    match atom.origin {
        Origin::Declared(global) => &resolution.globals[global].name,
        Origin::Symbol(symbol) | Origin::Loser(symbol) | Origin::Stranded(symbol) => {
            match file.global(symbol) {
                Some(global) => &resolution.globals[global].name,
                None => {
                    let name = object.symbol_name(symbol);
                    // The section's name says whose table it is.
                    let is_table = object.symbols[symbol].kind == SymbolKind::Untyped
                        && name.starts_with(b"GCC_except_table");
                    if is_table && section_name().starts_with(b".gcc_except_table.") {
                        section_name()
                    } else {
                        name
                    }
                }
            }
        }
        Origin::Linker => b"(linker)",
        Origin::Piece => {
            let flags = atom.section().map(|section| object.sections[section].flags);
            if flags.is_some_and(|flags| flags.contains(SectionFlags::STRINGS)) {
                b".str"
            } else {
                b".cst"
            }
        }
        // A private constant has no symbol, but its section may be named after it: `.rodata..Lanon.1`.
        Origin::Unnamed => match start_of_label(section_name()) {
            Some(at) if at + "..L".len() < section_name().len() => &section_name()[at + "..L".len()..],
            _ if section_name().is_empty() => b".bytes",
            _ => section_name(),
        },
    }
}

fn start_of_label(section_name: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'.', section_name).find(|&at| section_name[at..].starts_with(b"..L"))
}

struct Namer<'a> {
    resolution: &'a Resolution,
    items: &'a Items,
    /// For each name that a local has or had: the last number given to it, and the last file that had it.
    uses: HashMap<&'a [u8], (u32, FileId)>,
    names: ItemNames,
}

impl Namer<'_> {
    /// False if the atom's name is taken.
    fn claim(&mut self, item: ItemId, atom: &Atom) -> bool {
        let is_global = match atom.origin {
            Origin::Symbol(symbol) => self.resolution.files[atom.file].global(symbol).is_some(),
            origin => matches!(origin, Origin::Declared(_)),
        };
        if is_global {
            return true;
        }
        let name = plain_name(self.resolution, self.items, item);
        let earlier = self.uses.insert(name, (0, atom.file));
        let last_file = earlier
            .map(|(_, file)| file)
            .or_else(|| self.file_of_global(name));
        if last_file == Some(atom.file) {
            self.names.repeated.push(item);
        }
        last_file.is_none()
    }

    fn number(&mut self, item: ItemId) {
        let name = plain_name(self.resolution, self.items, item);
        let (mut number, file) = self.uses[name];
        let start = self.names.made.len();
        loop {
            number += 1;
            self.names.made.truncate(start);
            self.names.made.extend_from_slice(name);
            _ = write!(self.names.made, ".{number}");
            if !self.is_written(&self.names.made[start..]) {
                break;
            }
        }
        self.uses.insert(name, (number, file));
        self.names.ranges[item] = Run {
            start: start as u32,
            end: self.names.made.len() as u32,
        };
    }

    /// The file of the global in the program that has a name.
    fn file_of_global(&self, name: &[u8]) -> Option<FileId> {
        let global = self.resolution.find(name)?;
        let atom = &self.items.atoms[self.items.of_global(global)?];
        let is_in_program = !matches!(atom.origin, Origin::Stranded(_));
        let is_defined = matches!(self.resolution.globals[global].definition, Definition::Object(_));
        is_in_program.then_some(if is_defined { atom.file } else { FileId(u32::MAX) })
    }

    fn is_written(&self, name: &[u8]) -> bool {
        self.uses.contains_key(name) || self.resolution.find(name).is_some()
    }
}
