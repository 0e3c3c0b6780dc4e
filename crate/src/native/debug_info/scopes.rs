//! Which function, and which inlined calls in it, cover an address.
//!
//! A file can have any number of levels of inlining, so nothing here recurses.

use foldhash::HashMap;
use gimli::{Abbreviation, UnitOffset, UnitRef};

use super::by_address::ByAddress;
use super::reader::Reader;

/// Those of one unit.
pub struct Scopes {
    functions: ByAddress<UnitOffset>,
    /// For each function that was asked about, and each call that was inlined into it, the calls right inside.
    calls: HashMap<UnitOffset, ByAddress<UnitOffset>>,
}

impl Scopes {
    pub fn new(unit: UnitRef<Reader>) -> Self {
        let mut scopes = Self {
            functions: ByAddress::default(),
            calls: HashMap::default(),
        };
        // What comes before any damage can still be used.
        _ = scopes.add_functions(unit);
        scopes.functions.sort();
        scopes
    }

    pub fn function_at(&self, address: u64) -> Option<UnitOffset> {
        self.functions.find(address)
    }

    /// The entries of the function and of the inlined calls, outermost first.
    pub fn around(&mut self, unit: UnitRef<Reader>, address: u64) -> Vec<UnitOffset> {
        let Some(function) = self.function_at(address) else {
            return Vec::new();
        };
        if !self.calls.contains_key(&function) {
            let mut calls = HashMap::from_iter([(function, ByAddress::default())]);
            _ = add_calls(unit, function, &mut calls);
            calls.values_mut().for_each(ByAddress::sort);
            self.calls.extend(calls);
        }
        // A call's entry comes after that of its caller, so this ends.
        std::iter::successors(Some(function), |scope| self.calls.get(scope)?.find(address)).collect()
    }

    fn add_functions(&mut self, unit: UnitRef<Reader>) -> gimli::Result<()> {
        let mut entries = unit.entries_raw(None)?;
        while !entries.is_empty() {
            let offset = entries.next_offset();
            let Some(abbreviation) = entries.read_abbreviation()? else {
                continue;
            };
            if abbreviation.tag() == gimli::DW_TAG_subprogram && has_addresses(abbreviation) {
                self.functions
                    .add_all(unit.die_ranges(&unit.entry(offset)?), offset);
            }
            entries.skip_attributes(abbreviation.attributes())?;
        }
        Ok(())
    }
}

fn add_calls(
    unit: UnitRef<Reader>,
    function: UnitOffset,
    calls: &mut HashMap<UnitOffset, ByAddress<UnitOffset>>,
) -> gimli::Result<()> {
    let mut entries = unit.entries_raw(Some(function))?;
    // The scopes around the next entry, each with its depth. A function inside this one is looked up by itself.
    let mut open: Vec<(isize, Option<UnitOffset>)> = Vec::new();
    loop {
        let (offset, depth) = (entries.next_offset(), entries.next_depth());
        while open
            .pop_if(|&mut (scope_depth, _)| scope_depth >= depth)
            .is_some()
        {}
        if open.is_empty() && offset != function {
            return Ok(());
        }
        let Some(abbreviation) = entries.read_abbreviation()? else {
            continue;
        };
        entries.skip_attributes(abbreviation.attributes())?;
        if abbreviation.tag() == gimli::DW_TAG_subprogram {
            open.push((depth, (offset == function).then_some(offset)));
        } else if abbreviation.tag() == gimli::DW_TAG_inlined_subroutine
            && let Some(&(_, Some(caller))) = open.last()
        {
            let ranges = unit.die_ranges(&unit.entry(offset)?);
            calls.entry(caller).or_default().add_all(ranges, offset);
            open.push((depth, Some(offset)));
        }
    }
}

/// Most entries of functions are only declarations.
fn has_addresses(abbreviation: &Abbreviation) -> bool {
    let mut attributes = abbreviation.attributes().iter();
    attributes.any(|attribute| matches!(attribute.name(), gimli::DW_AT_low_pc | gimli::DW_AT_ranges))
}
