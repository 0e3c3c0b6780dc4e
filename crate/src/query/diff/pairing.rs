//! Finds the same symbol or type in another build, although its name may have changed.

use foldhash::HashMap;

use super::Pair;
use crate::base::{Id, digest};
use crate::liveness::{ItemId, ItemKind, Leaf, Name, Program};
use crate::query::Analysis;
use crate::query::names::demangle::{demangle_bare, is_rust, split_mangled};

/// How many symbols deep the content of an anonymous constant is compared.
const CONTENT_DEPTH: u32 = 3;

/// What comes before a number that LLVM or Zig adds to a name.
const NUMBER_MARKS: [&[u8]; 6] = [b".llvm.", b".", b"__anon_", b"__struct_", b"__union_", b"__enum_"];

/// What two items must share besides their key. Several items can have one key, so the surest rounds come first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Round {
    NameAndSize,
    NameAndStatus,
    Name,
    Size,
    Status,
    KeyAlone,
}

const ROUNDS: [Round; 6] = [
    Round::NameAndSize,
    Round::NameAndStatus,
    Round::Name,
    Round::Size,
    Round::Status,
    Round::KeyAlone,
];

impl Round {
    fn digest(self, analysis: &Analysis, item: ItemId) -> u64 {
        let name = analysis.names.text(item);
        let status = analysis.liveness.status(item);
        // Of several symbols with one name, those that did not change must not seem to.
        let size = || {
            let is_symbol = analysis.counts().is_symbol(item);
            is_symbol.then(|| analysis.retention().own(item))
        };
        match self {
            Self::NameAndSize => digest((name, status, size())),
            Self::Size => digest((status, size())),
            Self::NameAndStatus => digest((name, status)),
            Self::Name => digest(name),
            Self::Status => digest(status),
            Self::KeyAlone => 0,
        }
    }
}

pub fn pair_up(old: &Analysis, new: &Analysis) -> Vec<Pair> {
    let mut unpaired_old = keyed_items(old.program());
    let mut unpaired_new = keyed_items(new.program());
    let mut is_paired = vec![false; unpaired_old.len()];
    let mut pairs = Vec::new();
    for round in ROUNDS {
        let mut waiting = HashMap::<(u64, u64), Vec<ItemId>>::default();
        for &(item, key) in unpaired_old.iter().rev() {
            if round == Round::Name && is_renumbered(old.program(), item) {
                continue;
            }
            waiting
                .entry((key, round.digest(old, item)))
                .or_default()
                .push(item);
        }
        let mut still_unpaired = Vec::new();
        for (item, key) in unpaired_new {
            match waiting
                .get_mut(&(key, round.digest(new, item)))
                .and_then(Vec::pop)
            {
                Some(partner) => {
                    is_paired[partner.index()] = true;
                    pairs.push(Pair::Both {
                        old: partner,
                        new: item,
                    });
                }
                None => still_unpaired.push((item, key)),
            }
        }
        unpaired_new = still_unpaired;
        unpaired_old.retain(|(item, _)| !is_paired[item.index()]);
    }
    pairs.extend(unpaired_old.into_iter().map(|(item, _)| Pair::Old(item)));
    pairs.extend(unpaired_new.into_iter().map(|(item, _)| Pair::New(item)));
    pairs
}

/// Whether an equal name in another build may be mere chance.
fn is_renumbered(program: &dyn Program, id: ItemId) -> bool {
    let item = program.item(id);
    let name = item.name.text();
    name.is_empty() || without_numbers(name) != name || item.has_generated_name()
}

fn keyed_items(program: &dyn Program) -> Vec<(ItemId, u64)> {
    let mut keys = Keys {
        program,
        contents: HashMap::default(),
    };
    program
        .counts()
        .reported()
        .map(|item| (item, keys.of(item, CONTENT_DEPTH)))
        .collect()
}

/// Digests of what stays the same from build to build.
struct Keys<'a> {
    program: &'a dyn Program,
    /// By symbol and depth.
    contents: HashMap<(ItemId, u32), u64>,
}

impl Keys<'_> {
    fn of(&mut self, id: ItemId, depth: u32) -> u64 {
        let item = self.program.item(id);
        match (item.kind, item.name) {
            (ItemKind::Type, Name::Text(name)) => digest(("type", without_numbers(name))),
            (ItemKind::Type, Name::Number(_)) => digest(("type", self.program.details(id).field_count)),
            _ if item.has_generated_name() => self.of_content(id, depth).unwrap_or_else(|| digest(item.kind)),
            _ => self.of_name(item.name.text()),
        }
    }

    fn of_name(&self, name: &[u8]) -> u64 {
        // A Rust name ends in a hash, which its path does not have.
        if let Some((mangling, _)) = split_mangled(name)
            && is_rust(mangling)
            && let Some(demangled) = demangle_bare(mangling)
        {
            return digest(demangled.path);
        }
        if self.program.capabilities().renumbers_names {
            digest(without_numbers(name))
        } else {
            digest(name)
        }
    }

    fn of_content(&mut self, symbol: ItemId, depth: u32) -> Option<u64> {
        if depth == 0 {
            return None;
        }
        if let Some(&known) = self.contents.get(&(symbol, depth)) {
            return Some(known);
        }
        let mut key = 0;
        for leaf in self.program.lasting_leaves(symbol)? {
            let leaf = match leaf {
                Leaf::Pointer(target) => self.of(target, depth - 1),
                Leaf::Data(data) => data,
            };
            key = digest((key, leaf));
        }
        self.contents.insert((symbol, depth), key);
        Some(key)
    }
}

/// A name without the `.12`, `.llvm.345` and `.rel` that LLVM adds, or the `__anon_67` of a Zig instance.
fn without_numbers(mut name: &[u8]) -> &[u8] {
    // A lookup table gets this when its entries are made relative, after any number.
    name = name.strip_suffix(b".rel").unwrap_or(name);
    loop {
        let digits = name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let stem = &name[..name.len() - digits];
        match NUMBER_MARKS.iter().find_map(|mark| stem.strip_suffix(*mark)) {
            Some(shorter) if digits > 0 && !shorter.is_empty() => name = shorter,
            _ => return name,
        }
    }
}
