//! Reads the bitcode that a linker meets among its files, and keeps the modules for when it has chosen.

use std::sync::{Arc, Mutex};

use bytes::Bytes;
use foldhash::{HashMap, HashSet};

use crate::base::Id;
use crate::diagnostic::Result;
use crate::input::{Embedded, embedded_bitcode};
use crate::llvm::link::{self, Entry, Unit};
use crate::llvm::{ParsedModule, bitcode};
use crate::native::files::File;
use crate::native::foreign::ForeignReader;
use crate::native::model::{InputFile, SymbolIndex};
use crate::native::options::Options;
use crate::resolve::ForeignFile;
use crate::rules::RuleChoice;

/// The modules of one file.
pub struct BitcodeFile {
    pub units: Vec<Unit>,
    /// For each symbol of its table, an index into `units` and what it is there.
    entries: Vec<(usize, Entry)>,
}

impl BitcodeFile {
    pub fn entry(&self, symbol: SymbolIndex) -> (usize, Entry) {
        self.entries[symbol.index()]
    }
}

/// A file is known by its name and by where its bytes are, since an archive can have two members of one name.
type Key = (String, usize);

fn key(name: &str, bytes: &Bytes) -> Key {
    (name.to_owned(), bytes.as_ptr().addr())
}

pub struct BitcodeReader<'a> {
    rules: &'a RuleChoice,
    /// Whether an object that has both is taken as bitcode, not as machine code.
    prefers_embedded: bool,
    /// The user's files of IR, which have been read already.
    given: HashMap<Key, Vec<Unit>>,
    files: Mutex<HashMap<Key, Arc<BitcodeFile>>>,
    /// By triple.
    runtime_calls: Mutex<HashMap<String, Arc<HashSet<Vec<u8>>>>>,
}

impl<'a> BitcodeReader<'a> {
    pub fn new(rules: &'a RuleChoice, prefers_embedded: bool) -> Self {
        Self {
            rules,
            prefers_embedded,
            given: HashMap::default(),
            files: Mutex::default(),
            runtime_calls: Mutex::default(),
        }
    }

    pub fn add_given(&mut self, name: &str, bytes: &Bytes, units: Vec<Unit>) {
        self.given.insert(key(name, bytes), units);
    }

    /// `None` for a file that was not taken as bitcode.
    pub fn file(&self, input: &InputFile) -> Option<Arc<BitcodeFile>> {
        let files = self.files.lock().expect("no reader panics");
        files.get(&key(&input.name, &input.object.bytes)).cloned()
    }

    /// Every module that has been read, in no order.
    pub fn units(&self) -> Vec<Unit> {
        let files = self.files.lock().expect("no reader panics");
        files.values().flat_map(|file| file.units.clone()).collect()
    }

    fn units_of(&self, file: &File, takes_fat_objects: bool) -> Result<Vec<Unit>> {
        if let Some(units) = self.given.get(&key(&file.name, &file.bytes)) {
            return Ok(units.clone());
        }
        // Looking for embedded bitcode reads every section's name.
        let may_take_embedded = takes_fat_objects || self.prefers_embedded;
        let content = match may_take_embedded.then(|| embedded_bitcode(&file.bytes)).flatten() {
            _ if bitcode::is_bitcode(&file.bytes) => &file.bytes[..],
            Some((Embedded::FatObject, content)) if takes_fat_objects => content,
            Some((_, content)) if self.prefers_embedded => content,
            _ => return Ok(Vec::new()),
        };
        let modules = bitcode::read(&file.name, file.bytes.slice_ref(content), self.rules)?;
        Ok(modules
            .into_iter()
            .map(ParsedModule::from)
            .map(Unit::from)
            .collect())
    }

    fn runtime_calls_of(&self, triple: &str) -> Arc<HashSet<Vec<u8>>> {
        let mut by_triple = self.runtime_calls.lock().expect("no reader panics");
        let names = by_triple.entry(triple.to_owned());
        Arc::clone(names.or_insert_with(|| Arc::new(link::runtime_calls(triple))))
    }
}

impl ForeignReader for BitcodeReader<'_> {
    fn read(&self, file: &File, options: &Options) -> Result<Option<ForeignFile>> {
        let units = self.units_of(file, options.fat_lto_objects)?;
        if units.is_empty() {
            return Ok(None);
        }
        let mut table = ForeignFile::default();
        let mut entries = Vec::new();
        for (index, unit) in units.iter().enumerate() {
            let runtime_calls = self.runtime_calls_of(&unit.module().triple);
            let added = link::add_symbols(unit.module(), &runtime_calls, &mut table);
            entries.extend(added.into_iter().map(|entry| (index, entry)));
        }
        let mut files = self.files.lock().expect("no reader panics");
        files.insert(
            key(&file.name, &file.bytes),
            Arc::new(BitcodeFile { units, entries }),
        );
        Ok(Some(table))
    }

    fn is_for_wasm(&self, file: &File) -> bool {
        // An error comes again when the file is read for the link.
        let units = self.units_of(file, false).unwrap_or_default();
        units.iter().any(|unit| unit.module().triple.starts_with("wasm"))
    }

    fn generated_calls(&self, input: &InputFile) -> Result<Vec<Vec<u8>>> {
        let mut names = Vec::new();
        for unit in self.file(input).iter().flat_map(|file| &file.units) {
            let calls = link::generated_calls(unit.module().read_all_bodies()?.module());
            names.extend(calls.into_iter().map(|call| call.name));
            names.extend(link::ambient_calls(unit.module()));
        }
        Ok(names)
    }
}
