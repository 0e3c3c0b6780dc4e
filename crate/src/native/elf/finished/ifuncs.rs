//! The stubs in `.iplt`. lld moves the symbol of an ifunc there if its address is taken, away from its resolver.

use foldhash::HashSet;

use super::image::{Spot, section_named};
use super::symbols::{anonymous, spot_of};
use crate::base::Table;
use crate::liveness::RelocationKind;
use crate::native::model::{Home, Object, Relocation, SectionIndex, Symbol, SymbolKind};

/// Gives each stub that has a symbol a reference to its resolver. The stubs are in the order of `resolvers`.
pub fn link_stubs(
    object: &mut Object,
    resolvers: &[Spot],
    relocations: &mut Table<SectionIndex, Vec<Relocation>>,
) {
    let Some(section) = section_named(object, b".iplt") else {
        return;
    };
    let size = object.sections[section].size;
    let count = resolvers.len() as u64;
    if count == 0 || !size.is_multiple_of(count) {
        return;
    }
    let stub_size = size / count;
    let spots = object.symbols.iter().filter_map(spot_of);
    let named: HashSet<u64> = spots
        .filter(|spot| spot.section == section)
        .map(|spot| spot.offset)
        .collect();
    for (index, resolver) in (0..).zip(resolvers) {
        let offset = index * stub_size;
        if !named.contains(&offset) {
            continue;
        }
        let symbol = Symbol {
            kind: SymbolKind::Section,
            home: Home::Section(resolver.section),
            ..Symbol::default()
        };
        relocations[section].push(Relocation {
            offset,
            symbol: object.symbols.push(symbol),
            addend: resolver.offset.cast_signed(),
            shortfall: 0,
            kind: RelocationKind::Address,
        });
        // The stub's symbol has no size, and would take the stubs after it too.
        let end = Spot {
            section,
            offset: offset + stub_size,
        };
        if end.offset < size && !named.contains(&end.offset) {
            object.symbols.push(anonymous(object.sections[section].name, end));
        }
    }
}
