//! The symbols that stand and fall together: those of one section or group, and those at one address.

use super::{NativeCollection, Via};
use crate::base::Run;
use crate::liveness::{Group, GroupKind, ItemId, TieKind};
use crate::native::model::{FileId, SectionIndex};
use crate::rules::Rule;

impl NativeCollection {
    /// The atoms that stay if a section does. In a group, a section that lives piece by piece keeps its first.
    pub(super) fn kept_with_section(&self, file: FileId, section: SectionIndex, is_grouped: bool) -> Run {
        let atoms = self.program.items.in_section(file, section);
        if !self.is_split(self.program.resolution().object(file).sections[section].flags) {
            return atoms;
        }
        let first = atoms.ids().next().filter(|_| is_grouped);
        first.map_or(Run::default(), |first| self.program.items.cluster(first))
    }

    pub fn all_groups(&self) -> Vec<Group> {
        let mut groups = Vec::new();
        for &file in &self.program.resolution().load_order {
            self.add_groups_of_file(file, &mut groups);
        }
        groups
    }

    fn add_groups_of_file(&self, file: FileId, groups: &mut Vec<Group>) {
        let program = &*self.program;
        let object = program.resolution().object(file);
        let mut add = |kind, name: &[u8], runs: &mut dyn Iterator<Item = Run>| {
            let members: Vec<ItemId> = runs.flat_map(Run::ids::<ItemId>).collect();
            if members.len() > 1 {
                groups.push(Group {
                    kind,
                    name: name.to_vec(),
                    holders: members
                        .iter()
                        .map(|&member| (member, Via::Sharing.site(0)))
                        .collect(),
                    members,
                });
            }
        };
        for (index, section) in object.sections.entries() {
            let first = program.items.in_section(file, index).ids().next();
            if first.is_some_and(|first| program.atom(first).is_alone) {
                continue;
            }
            let group = program.ties.group(program.resolution(), file, index);
            let group = group.filter(|_| self.has(Rule::SectionGroups));
            let kept = self.kept_with_section(file, index, group.is_some());
            match group {
                None => add(
                    GroupKind::Section,
                    object.text(section.name),
                    &mut std::iter::once(kept),
                ),
                Some(group) if group.members.first() == Some(&index) => {
                    let mut runs = group
                        .members
                        .iter()
                        .map(|&member| self.kept_with_section(file, member, true));
                    add(GroupKind::Comdat, object.text(group.name), &mut runs);
                }
                Some(_) => {}
            }
            if self.is_split(section.flags) {
                let atoms = program.items.in_section(file, index).ids::<ItemId>();
                for owner in atoms.filter(|&item| program.atom(item).owner == item && item.0 >= kept.end) {
                    add(
                        GroupKind::Address,
                        program.name(owner),
                        &mut std::iter::once(program.items.cluster(owner)),
                    );
                }
            }
        }

        let members = program.ties.of_file(file);
        if !members.is_empty() && self.has(Rule::InitFunctions) {
            let site = Via::Tie(TieKind::SameObject).site(0);
            groups.push(Group {
                kind: GroupKind::Object,
                name: program.resolution().files[file].input.name.clone().into_bytes(),
                holders: program
                    .items
                    .in_file(file)
                    .ids()
                    .map(|holder| (holder, site))
                    .collect(),
                members: members.to_vec(),
            });
        }
    }
}
