//! What resolution decided about a symbol or a file, and why.

use foldhash::HashMap;

use super::program::linkage;
use crate::base::{Format, Id, Span, threads};
use crate::liveness::{
    Extraction, ItemId, LinkReason, LosingCopy, LosingReferrer, LossReason, ModuleLinking, NeededBy,
    SymbolLinking,
};
use crate::native::NativeProgram;
use crate::native::items::Origin;
use crate::native::model::{
    Asker, Definition, FileId, FileSymbol, GlobalId, Home, Loading, SectionFlags, SectionIndex, Sweep,
};
use crate::native::references::read_relocations;
use crate::native::resolver::strength;
use crate::resolve::{self, Loss};

impl NativeProgram {
    pub(super) fn linking_of_symbol(&self, item: ItemId) -> Option<SymbolLinking> {
        if self.link.sweep == Sweep::Finished {
            return None;
        }
        let atom = self.atom(item);
        let reason = match atom.origin {
            Origin::Linker => return None,
            Origin::Stranded(_) => LinkReason::NotExtracted,
            Origin::Declared(global) => {
                let reason = match self.resolution().globals[global].definition {
                    Definition::Shared(_) => LinkReason::Shared,
                    Definition::Assigned => LinkReason::Assigned(self.link.assignments.get(&global).cloned()),
                    _ => LinkReason::Always,
                };
                return Some(SymbolLinking {
                    reason,
                    extraction: None,
                });
            }
            _ if atom.owner != item => self.wrapping(item).unwrap_or(LinkReason::SharesBytes(atom.owner)),
            _ => self.wrapping(item).unwrap_or(LinkReason::Always),
        };
        let holder = |user, global| {
            *self.first_holders[atom.file.index()].get_or_init(|| self.first_holder(user, global))
        };
        let extraction = self.extraction(atom.file, holder);
        Some(SymbolLinking { reason, extraction })
    }

    /// For either side of a `--wrap`.
    fn wrapping(&self, item: ItemId) -> Option<LinkReason> {
        let resolution = self.resolution();
        let symbol = self.atom(item).symbol()?;
        let id = resolution.files[symbol.file].global(symbol.symbol)?;
        let global = &resolution.globals[id];
        if global.redirect != id {
            return self.items.of_global(global.redirect).map(LinkReason::WrappedBy);
        }
        let original = resolution.find(global.name.strip_prefix(b"__wrap_")?)?;
        let is_wrapper = resolution.globals[original].redirect == id;
        self.items
            .of_global(original)
            .filter(|_| is_wrapper)
            .map(LinkReason::Wraps)
    }

    /// It does not look for the symbol that needs a member, which takes the references of a whole file.
    pub(super) fn linking_of_file(&self, file: FileId) -> ModuleLinking {
        if !self.resolution().files[file].is_loaded() {
            return ModuleLinking::NotExtracted;
        }
        self.extraction(file, |_, _| None)
            .map_or(ModuleLinking::Always, ModuleLinking::Extracted)
    }

    fn extraction(
        &self,
        file: FileId,
        holder: impl Fn(FileId, GlobalId) -> Option<ItemId>,
    ) -> Option<Extraction> {
        let Loading::Extracted { global, by } = self.resolution().files[file].loading else {
            return None;
        };
        Some(Extraction {
            symbol: self.items.of_global(global)?,
            module: Some(file.index()),
            needed_by: match by {
                Asker::File(user) => {
                    holder(user, global).map_or(NeededBy::Module(user.index()), NeededBy::Symbol)
                }
                Asker::User => NeededBy::Option,
                Asker::Runtime => NeededBy::CodeGeneration,
                Asker::Rustc => NeededBy::Rustc,
            },
        })
    }

    /// The first atom of a file that refers to a name.
    fn first_holder(&self, file: FileId, global: GlobalId) -> Option<ItemId> {
        let target = self.items.of_global(self.resolution().globals[global].redirect)?;
        self.items.in_file(file).ids().find(|&holder| {
            let mut references = self.references_of(holder).iter();
            references.any(|reference| reference.to == target)
        })
    }

    pub(super) fn find_losing_copies(&self, is_wanted: impl Fn(ItemId) -> bool) -> Vec<LosingCopy> {
        let mut copies = Vec::new();
        for (file, data) in self.resolution().files.entries() {
            if data.object().format != Format::SharedLibrary {
                let winner_of = |symbol| self.items.of_global(data.global(symbol)?);
                let symbols = data.object().symbols.ids();
                let symbols = symbols.filter(|&symbol| winner_of(symbol).is_some_and(&is_wanted));
                copies.extend(symbols.filter_map(|symbol| self.losing_copy(FileSymbol { file, symbol })));
            }
        }
        copies.sort_by_key(|copy| copy.winner);
        copies
    }

    fn losing_copy(&self, loser: FileSymbol) -> Option<LosingCopy> {
        let resolution = self.resolution();
        let file = &resolution.files[loser.file];
        let global = file.global(loser.symbol)?;
        let symbol = resolution.symbol(loser);
        let winner = self.items.of_global(global)?;
        if symbol.home == Home::Undefined || self.atom(winner).symbol() == Some(loser) {
            return None;
        }
        let section = match symbol.home {
            Home::Section(section) => Some(section),
            _ => None,
        };
        let reason = if !file.is_loaded() {
            LossReason::NotExtracted
        } else if let Some(section) = section.filter(|&section| file.is_discarded(section)) {
            let group = self.ties.group(resolution, loser.file, section);
            let name = group.map_or(file.object().symbol_name(loser.symbol), |group| {
                file.object().text(group.name)
            });
            LossReason::Comdat(name.to_vec())
        } else if let Definition::Object(best) = resolution.globals[global].definition {
            let (resolve::Resolution::Keep(loss) | resolve::Resolution::Replace(loss)) =
                resolve::resolve(strength(resolution.symbol(best)), strength(symbol));
            match loss {
                Loss::Weaker => LossReason::Weaker,
                Loss::Later => LossReason::Later,
                Loss::Smaller => LossReason::Smaller,
                Loss::Duplicate => LossReason::Duplicate,
            }
        } else {
            LossReason::Overridden
        };
        let start = self.position(loser.file, section, symbol.value);
        Some(LosingCopy {
            winner,
            span: Span { start, end: start },
            linkage: linkage(symbol),
            reason,
        })
    }

    /// A losing definition whose section is not discarded is an item, and has edges of its own.
    pub(super) fn find_losing_referrers(&self) -> HashMap<ItemId, LosingReferrer> {
        let by_file = threads::map_each(&self.resolution().load_order, |&file| {
            self.losing_references(file)
        });
        let mut referrers = HashMap::default();
        for (target, referrer) in by_file.into_iter().flatten() {
            referrers.entry(target).or_insert(referrer);
        }
        referrers
    }

    /// The references from a file's discarded definitions, each with its target.
    fn losing_references(&self, file: FileId) -> Vec<(ItemId, LosingReferrer)> {
        let mut references = Vec::new();
        let mut relocations = Vec::new();
        for (section, winner) in self.discarded_definitions(file) {
            // The linker never reads these, so damage in them is no error.
            _ = read_relocations(self.resolution(), file, section, &mut relocations);
            for relocation in &relocations {
                let target = self.items.reach(self.resolution(), file, relocation).item();
                if let Some(target) = target.filter(|&target| target != winner) {
                    let at = self.position(file, Some(section), relocation.offset);
                    references.push((target, LosingReferrer { winner, at }));
                }
            }
        }
        references
    }

    /// Each discarded section of a file that defines a name, with the item that took its place.
    fn discarded_definitions(&self, id: FileId) -> Vec<(SectionIndex, ItemId)> {
        let file = &self.resolution().files[id];
        let mut found = Vec::new();
        for (index, symbol) in file.object().symbols.entries() {
            if let Home::Section(section) = symbol.home
                && file.is_discarded(section)
                && file.object().sections[section]
                    .flags
                    .contains(SectionFlags::MARKED)
                && let Some(winner) = file.global(index).and_then(|global| self.items.of_global(global))
            {
                found.push((section, winner));
            }
        }
        found.sort_by_key(|&(section, _)| section);
        found.dedup_by_key(|&mut (section, _)| section);
        found
    }
}
