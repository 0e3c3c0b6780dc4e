//! What resolution decided: which files are loaded, and which definition each global name has.

use std::hash::BuildHasher;
use std::sync::Arc;

use bytes::Bytes;
use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::{Binding, Object, SectionIndex, Symbol, SymbolIndex, SymbolKind, Visibility};
use crate::base::{Id, Location, Table, define_ids, split_member};
use crate::diagnostic::Error;

define_ids! {
    /// An index into `Resolution::files`, which is also that of the file's module.
    FileId,
    /// A name that all files share.
    GlobalId,
}

/// An object, an archive member or a shared library, as the linker is given it.
#[derive(Clone)]
pub struct InputFile {
    /// As the linker prints it: `lib/libc.a(puts.o)`.
    pub name: String,
    /// Which of the user's inputs holds it.
    pub input: usize,
    pub object: Arc<Object>,
    /// Whether it is loaded only if it defines a name that is needed.
    pub is_lazy: bool,
}

impl InputFile {
    /// The path of its archive, if it is a member of one.
    pub fn archive(&self) -> Option<&str> {
        let (archive, member) = split_member(&self.name);
        member.map(|_| archive)
    }

    /// Says that an error is in this file.
    pub fn locate(&self, error: Error) -> Error {
        located_in(error, &self.name)
    }
}

/// Says which file an error is in, unless it says so already.
pub fn located_in(mut error: Error, file: &str) -> Error {
    let offset = error.offset.unwrap_or(0);
    error.location.get_or_insert(Location {
        file: file.to_owned(),
        offset,
        line: None,
    });
    error
}

/// A file, with what resolution made of it.
pub struct File {
    pub input: InputFile,
    pub loading: Loading,
    /// For each symbol, its name among the globals, before `Global::redirect`.
    pub(in crate::native) globals: Vec<GlobalId>,
    /// For each section, whether it is excluded, or its group lost. Empty unless the file is loaded.
    pub(in crate::native) discarded: Vec<bool>,
}

/// In `File::globals`: a local symbol, or perhaps an undefined one of a file that is not loaded.
pub(in crate::native) const NO_GLOBAL: GlobalId = GlobalId(u32::MAX);

impl File {
    #[inline]
    pub fn object(&self) -> &Object {
        &self.input.object
    }

    #[inline]
    pub fn is_loaded(&self) -> bool {
        !matches!(self.loading, Loading::NotExtracted)
    }

    /// The global that a symbol is written as, before any wrapping.
    #[inline]
    pub fn global(&self, symbol: SymbolIndex) -> Option<GlobalId> {
        Some(self.globals[symbol.index()]).filter(|&global| global != NO_GLOBAL)
    }

    #[inline]
    pub fn is_discarded(&self, section: SectionIndex) -> bool {
        self.discarded.get(section.index()) == Some(&true)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Loading {
    Always,
    Extracted { global: GlobalId, by: Asker },
    NotExtracted,
}

/// Who needs a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Asker {
    File(FileId),
    /// An option or a script.
    User,
    /// Code generation may call it.
    Runtime,
    /// An object that rustc writes for the link would.
    Rustc,
}

#[derive(Debug, Clone)]
pub struct Global {
    /// Without a default version: `f` for `f@@V1`.
    pub name: Bytes,
    pub definition: Definition,
    /// The strictest that any object gives it.
    pub visibility: Visibility,
    /// The first to need it or, if all references are weak, to mention it.
    pub asker: Option<Asker>,
    pub flags: GlobalFlags,
    /// What the objects that use it take it for, if they say.
    pub used_as: SymbolKind,
    /// What references to it bind to: itself, unless it is wrapped or names a version of another.
    pub redirect: GlobalId,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Definition {
    Undefined,
    /// A file that is not loaded has one.
    Lazy(FileSymbol),
    Shared(FileSymbol),
    Object(FileSymbol),
    /// A script or the linker itself gives it a value.
    Assigned,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FileSymbol {
    pub file: FileId,
    pub symbol: SymbolIndex,
}

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct GlobalFlags: u8 {
        /// Some reference to it is not weak.
        const NEEDED = 1 << 0;
        /// A shared library uses it or defines it too.
        const SEEN_BY_LIBRARY = 1 << 1;
        /// A loaded file that is not bitcode uses or defines it.
        const IN_MACHINE_CODE = 1 << 2;
        /// A loaded file that is no shared library uses or defines it.
        const IN_OBJECT = 1 << 3;
        /// Such a file has a reference to it that is neither weak nor an import.
        const NEEDED_BY_OBJECT = 1 << 4;
        /// Some definition of it is not `SymbolFlags::OMITTABLE`.
        const NOT_OMITTABLE = 1 << 5;
        /// A group of its name is known to be linked, which saves looking that up.
        const NAMES_A_GROUP = 1 << 6;
    }
}

#[derive(Default)]
pub struct Resolution {
    pub files: Table<FileId, File>,
    /// The loaded files, in the order in which the linker loads them.
    pub load_order: Vec<FileId>,
    pub globals: Table<GlobalId, Global>,
    /// Strong definitions that lost to an earlier strong one.
    pub duplicates: Vec<FileSymbol>,
    /// Each global with a part of its hash, so that growing the table reads no name.
    pub(in crate::native) by_name: HashTable<(GlobalId, u32)>,
}

impl Resolution {
    #[inline]
    pub fn object(&self, file: FileId) -> &Object {
        self.files[file].object()
    }

    #[inline]
    pub fn symbol(&self, symbol: FileSymbol) -> &Symbol {
        &self.object(symbol.file).symbols[symbol.symbol]
    }

    /// The global of this name, before any wrapping.
    pub fn find(&self, name: &[u8]) -> Option<GlobalId> {
        let hash = hash_name(name);
        let is_it = |&(global, other): &(GlobalId, u32)| other == hash && self.globals[global].name == name;
        self.by_name.find(widen(hash), is_it).map(|&(global, _)| global)
    }

    /// The global that a reference to this name binds to.
    pub fn bound(&self, name: &[u8]) -> Option<GlobalId> {
        Some(self.globals[self.find(name)?].redirect)
    }

    /// The file that a name without a definition is shown in. There must be a file.
    pub fn first_user(&self, global: GlobalId) -> FileId {
        match self.globals[global].asker {
            Some(Asker::File(file)) => file,
            _ => self.load_order.first().copied().unwrap_or(FileId(0)),
        }
    }

    /// Whether a symbol of a loaded file is a definition that is in the program.
    pub fn is_winner(&self, symbol: FileSymbol) -> bool {
        match self.files[symbol.file].global(symbol.symbol) {
            Some(global) => self.globals[global].definition == Definition::Object(symbol),
            None => self.symbol(symbol).binding == Binding::Local,
        }
    }
}

#[inline]
pub(in crate::native) fn hash_name(name: &[u8]) -> u32 {
    FixedState::default().hash_one(name) as u32
}

/// The table takes its bucket from the low bits of a hash, and its tag from the high ones.
#[inline]
pub(in crate::native) fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
