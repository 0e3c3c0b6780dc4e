//! Attributes, of which only `naked` and those that carry a type decide anything.

use foldhash::HashMap;

use super::fault::Result;
use super::record::{Record, lookup, range_length};
use super::stream::Block;
use super::types::TypeTable;
use super::unknown::Unknown;
use crate::base::Run;
use crate::llvm::ir::TypeId;

const BYVAL: u64 = 3;
const NAKED: u64 = 7;
const SRET: u64 = 29;
const INALLOCA: u64 = 38;

#[derive(Default)]
pub struct Attributes {
    /// By id, the groups that hold anything of interest.
    groups: HashMap<u64, Group>,
    types: Vec<AttributeType>,
    /// For each list, its run in `members`.
    lists: Vec<Run>,
    members: Vec<Group>,
}

#[derive(Clone, Copy)]
struct Group {
    naked: bool,
    types: Run,
}

/// The type table may come later in the file, so these are still the file's ids.
#[derive(Clone, Copy)]
enum AttributeType {
    Given(u64),
    /// Before LLVM 13 an attribute could leave its type to the parameter's pointee.
    PointeeOf(usize),
}

impl Attributes {
    pub fn read_groups(&mut self, mut block: Block, unknown: &mut Unknown) -> Result<()> {
        let mut record = Record::default();
        while block.next_record(&mut record)? {
            let group = self.read_group(&record, unknown)?;
            if group.naked || !group.types.range().is_empty() {
                self.groups.insert(record.field(0)?, group);
            }
        }
        Ok(())
    }

    fn read_group(&mut self, record: &Record, unknown: &mut Unknown) -> Result<Group> {
        // Slot 0 is the result.
        let parameter = (record.field(1)? as usize).wrapping_sub(1);
        let (start, mut naked, mut next) = (self.types.len() as u32, false, 2);
        let after_string =
            |from: usize| from + record.fields_from(from).iter().take_while(|&&c| c != 0).count() + 1;
        while let Some(&form) = record.fields.get(next) {
            let key = record.field(next + 1)?;
            next = match form {
                0 | 5 => {
                    naked |= key == NAKED;
                    if matches!(key, BYVAL | SRET | INALLOCA) {
                        self.types.push(AttributeType::PointeeOf(parameter));
                    }
                    next + 2
                }
                1 => next + 3,
                3 => after_string(next + 1),
                4 => after_string(after_string(next + 1)),
                6 => {
                    self.types.push(AttributeType::Given(record.field(next + 2)?));
                    next + 3
                }
                7 => next + 3 + range_length(record.field(next + 2)?, record.fields_from(next + 3)),
                8 => {
                    let (ranges, width) = (record.field(next + 2)?, record.field(next + 3)?);
                    let ranges = ranges.min(record.fields.len() as u64);
                    let after_range =
                        |at: usize, _| at.saturating_add(range_length(width, record.fields_from(at)));
                    (0..ranges).fold(next + 4, after_range)
                }
                _ => {
                    unknown.note("an attribute", record);
                    record.fields.len()
                }
            };
        }
        if next > record.fields.len() {
            return Err(record.too_short());
        }
        Ok(Group {
            naked,
            types: Run {
                start,
                end: self.types.len() as u32,
            },
        })
    }

    pub fn read_lists(&mut self, mut block: Block) -> Result<()> {
        let mut record = Record::default();
        while block.next_record(&mut record)? {
            let start = self.members.len() as u32;
            self.members
                .extend(record.fields.iter().filter_map(|group| self.groups.get(group)));
            self.lists.push(Run {
                start,
                end: self.members.len() as u32,
            });
        }
        Ok(())
    }

    /// The groups of a list. Records count lists from 1, with 0 for none.
    #[inline]
    fn groups(&self, list: u64) -> &[Group] {
        lookup(&self.lists, list.wrapping_sub(1)).map_or(&[], |run| &self.members[run.range()])
    }

    pub fn is_naked(&self, list: u64) -> bool {
        self.groups(list).iter().any(|group| group.naked)
    }

    /// The types in the attributes of a function or call with this signature.
    #[inline]
    pub fn types(&self, table: &TypeTable, list: u64, signature: u64) -> impl Iterator<Item = TypeId> {
        let attributes = self
            .groups(list)
            .iter()
            .flat_map(|group| &self.types[group.types.range()]);
        attributes.filter_map(move |&attribute| match attribute {
            AttributeType::Given(id) => table.get(id),
            AttributeType::PointeeOf(parameter) => table.pointee_of_parameter(signature, parameter),
        })
    }
}
