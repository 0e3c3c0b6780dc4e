//! The initializers of a skeleton: each reference at the index that it had, and `null` around it.

use super::skeleton::{LAST_INDEX, Skeleton, Typed};
use crate::llvm::edges::{Hop, Slots};
use crate::llvm::ir::{ConstantId, Linkage, Module, RefKind, SymbolId};

/// A slot keeps this many of the innermost indexes that lead to it.
pub const DEEPEST: usize = 4;

/// Writes the target of a hop as a pointer to a type.
pub type Mention<'a> = &'a dyn Fn(Hop, &str) -> String;

/// A reference in an initializer.
struct Slot {
    /// The indexes that lead to it.
    path: Vec<u32>,
    hop: Hop,
}

/// An initializer of nothing but pointers.
pub enum Tree {
    Null,
    Pointer(Hop),
    Aggregate(Vec<Tree>),
}

impl Tree {
    /// `slots` are in order, and share the first `depth` indexes of their paths.
    fn new(slots: &[Slot], depth: usize) -> Self {
        match slots.first() {
            None => return Self::Null,
            Some(slot) if slot.path.len() == depth => return Self::Pointer(slot.hop),
            Some(_) => {}
        }
        let mut elements = Vec::new();
        for group in slots.chunk_by(|a, b| a.path[depth] == b.path[depth]) {
            elements.resize_with(group[0].path[depth] as usize, || Self::Null);
            elements.push(Self::new(group, depth + 1));
        }
        Self::Aggregate(elements)
    }

    /// Each pointer, in order of address. `None` for a `null`.
    pub fn pointers(&self) -> Vec<Option<Hop>> {
        match self {
            Self::Null => vec![None],
            Self::Pointer(hop) => vec![Some(*hop)],
            Self::Aggregate(elements) => elements.iter().flat_map(Self::pointers).collect(),
        }
    }
}

impl Skeleton<'_> {
    pub fn initializer(&self, id: SymbolId, mention: Mention) -> Typed {
        if self.module.symbols[id].linkage == Linkage::Appending {
            return self.list_initializer(id, mention);
        }
        if let Some(contents) = self.contents(id, mention) {
            return contents;
        }
        match (self.tree(id), self.held_value_type(id)) {
            (Tree::Null, None) => Typed::new("i8", "0"),
            (Tree::Null, Some(ty)) => Typed::zero(ty),
            (tree, None) => self.write_tree(&tree, mention),
            (tree, Some(ty)) => Typed::literal_struct(&[self.write_tree(&tree, mention), Typed::zero(ty)]),
        }
    }

    pub fn tree(&self, id: SymbolId) -> Tree {
        Tree::new(&self.slots(id), 0)
    }

    fn write_tree(&self, tree: &Tree, mention: Mention) -> Typed {
        let elements = match tree {
            Tree::Null => return Typed::new(self.ptr, "null"),
            Tree::Pointer(hop) => return Typed::new(self.ptr, mention(*hop, "i8")),
            Tree::Aggregate(elements) => elements,
        };
        let elements: Vec<Typed> = elements
            .iter()
            .map(|element| self.write_tree(element, mention))
            .collect();
        if elements.iter().all(|element| element.ty == self.ptr) {
            Typed::array(self.ptr, &elements)
        } else {
            Typed::literal_struct(&elements)
        }
    }

    /// In order. Each is where it was, unless they cannot all be.
    fn slots(&self, id: SymbolId) -> Vec<Slot> {
        let hops = self.held_as(id, RefKind::Initializer);
        let (Some(initializer), false) = (self.module.symbols[id].value, hops.is_empty()) else {
            return Vec::new();
        };
        let places = Slots::new(self.module, initializer);
        let mut slots = Vec::new();
        for hop in hops {
            let whole_path = hop
                .to
                .symbol()
                .map(|target| places.path_to(target))
                .unwrap_or_default();
            let innermost = &whole_path[whole_path.len().saturating_sub(DEEPEST)..];
            let path = innermost.iter().map(|&index| index.min(LAST_INDEX)).collect();
            slots.push(Slot { path, hop });
        }
        slots.sort_by(|a, b| a.path.cmp(&b.path));

        let overlap = slots
            .windows(2)
            .any(|pair| pair[1].path.starts_with(&pair[0].path));
        if overlap {
            for (index, slot) in slots.iter_mut().enumerate() {
                slot.path = vec![index as u32];
            }
        }
        slots
    }

    /// For a variable with appending linkage, which must be one flat array.
    fn list_initializer(&self, id: SymbolId, mention: Mention) -> Typed {
        if let Some(ty) = self.held_value_type(id) {
            return Typed::zero(format!("[0 x {}]", ty.trim_end_matches('*')));
        }
        let is_constructors = is_constructor_list(self.module, id);
        let entry_type = if is_constructors {
            self.constructor_type()
        } else {
            self.ptr.to_owned()
        };
        let mut entries = Vec::new();
        for Slot { path, hop } in self.slots(id) {
            let entry = if !is_constructors {
                Typed::new(self.ptr, mention(hop, "i8"))
            } else if let Some(entry) = constructor_entry(self.module, hop) {
                self.write_constructor(entry)
            } else {
                continue;
            };
            while entries.len() < path.first().map_or(0, |&index| index as usize) {
                entries.push(self.list_padding(is_constructors));
            }
            entries.push(entry);
        }
        Typed::array(&entry_type, &entries)
    }

    fn list_padding(&self, is_constructors: bool) -> Typed {
        if is_constructors {
            self.write_constructor(ConstructorEntry::default())
        } else {
            Typed::new(self.ptr, LIST_PADDING)
        }
    }

    pub fn constructor_type(&self) -> String {
        format!("{{ i32, {}, {} }}", self.pointer_to("void ()"), self.ptr)
    }

    fn write_constructor(&self, entry: ConstructorEntry) -> Typed {
        let pointer = |symbol: Option<SymbolId>, pointee: &str| {
            let value = symbol.map_or("null".to_owned(), |symbol| self.address(symbol, pointee));
            Typed::new(self.pointer_to(pointee), value)
        };
        let priority = Typed::new("i32", "65535");
        Typed::literal_struct(&[
            priority,
            pointer(entry.function, "void ()"),
            pointer(entry.key, "i8"),
        ])
    }
}

/// The global that stands for the entries of a list that are not in the slice. `llvm.used` takes no `null`.
pub const LIST_PADDING: &str = "@some.entry";

/// An entry of `llvm.global_ctors` or `llvm.global_dtors`.
#[derive(Clone, Copy, Default)]
pub struct ConstructorEntry {
    pub function: Option<SymbolId>,
    key: Option<SymbolId>,
}

/// For a hop out of the list of constructors or destructors: its entry, with a key only if the hop is to that.
pub fn constructor_entry(module: &Module, hop: Hop) -> Option<ConstructorEntry> {
    let list = hop.from.symbol()?;
    let target = Some(hop.to.symbol()?);
    if !is_constructor_list(module, list) {
        return None;
    }
    let entries = module.constants.operands(module.symbols[list].value?);
    let entries = entries.iter().map(|&entry| ConstructorEntry {
        function: global_in_field(module, entry, 1),
        key: global_in_field(module, entry, 2),
    });
    let is_function = entries.clone().any(|entry| entry.function == target);
    match entries.clone().find(|entry| entry.key == target) {
        Some(entry) if !is_function => Some(entry),
        _ => Some(ConstructorEntry {
            function: target,
            key: None,
        }),
    }
}

fn is_constructor_list(module: &Module, id: SymbolId) -> bool {
    let name = module.names.of(module.symbols[id].label);
    matches!(name, b"llvm.global_ctors" | b"llvm.global_dtors")
}

pub fn global_in_field(module: &Module, aggregate: ConstantId, index: usize) -> Option<SymbolId> {
    let constants = &module.constants;
    let &field = constants.operands(aggregate).get(index)?;
    constants.as_global(constants.strip_pointer_casts(field))
}
