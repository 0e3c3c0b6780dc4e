//! Attributes, of which only a few flags and those that carry a type decide anything. See
//! `parseAttributeGroupBlock` and `parseAttributeBlock` in LLVM's BitcodeReader.cpp.

use foldhash::HashMap;

use super::fault::Result;
use super::record::{Record, lookup, range_length};
use super::skipped::SkippedRecords;
use super::stream::Block;
use super::types::TypeTable;
use crate::base::Run;
use crate::diagnostic::{BitcodeConstruct, Corruption};
use crate::llvm::ir::{Flags, TypeId};
use crate::rules::Syntax;

// `AttributeKindCodes` in LLVMBitCodes.h.
const BYVAL: u64 = 3;
const NAKED: u64 = 7;
const SRET: u64 = 29;
const UW_TABLE: u64 = 33;
const INALLOCA: u64 = 38;
const NO_RECURSE: u64 = 48;
const FIRST_OF_LLVM_15: u64 = 79;
const FIRST_OF_LLVM_16: u64 = 85;

/// The field before each attribute says how it is written.
mod encoding {
    pub const KEY: u64 = 0;
    pub const KEY_AND_INTEGER: u64 = 1;
    pub const STRING: u64 = 3;
    pub const STRING_PAIR: u64 = 4;
    pub const KEY_WITHOUT_TYPE: u64 = 5;
    pub const KEY_AND_TYPE: u64 = 6;
    pub const KEY_AND_RANGE: u64 = 7;
    pub const KEY_AND_RANGE_LIST: u64 = 8;
}

#[derive(Clone, Default)]
pub struct Attributes {
    /// By id, the groups that hold anything of interest.
    groups: HashMap<u64, Group>,
    types: Vec<AttributeType>,
    /// For each list, its run in `members`.
    lists: Vec<Run>,
    members: Vec<Group>,
    /// That of the newest attribute.
    pub syntax: Syntax,
}

/// The attributes of a function, of its result or of one parameter.
#[derive(Clone, Copy)]
struct Group {
    flags: Flags,
    types: Run,
}

/// The type table may come later in the file, so these are still the file's ids.
#[derive(Clone, Copy)]
enum AttributeType {
    Given(u64),
    /// Before LLVM 13 an attribute could leave its type to the pointee of this parameter.
    PointeeOf(usize),
}

impl Attributes {
    pub fn read_groups(&mut self, mut block: Block, skipped: &mut SkippedRecords) -> Result<()> {
        let mut record = Record::default();
        while block.next_record(&mut record)? {
            let group = self.read_group(&record, skipped)?;
            if !group.flags.is_empty() || !group.types.range().is_empty() {
                self.groups.insert(record.field(0)?, group);
            }
        }
        Ok(())
    }

    /// The group's id and slot, then its attributes.
    fn read_group(&mut self, record: &Record, skipped: &mut SkippedRecords) -> Result<Group> {
        // Slot 0 is the result.
        let parameter = (record.field(1)? as usize).wrapping_sub(1);
        let first_type = self.types.len() as u32;
        let mut flags = Flags::empty();
        let mut next = 2;
        while let Some(&encoding) = record.fields.get(next) {
            let key = record.field(next + 1)?;
            self.syntax = self.syntax.max(syntax_of(encoding, key));
            match (encoding, key) {
                (encoding::KEY | encoding::KEY_WITHOUT_TYPE, BYVAL | SRET | INALLOCA) => {
                    self.types.push(AttributeType::PointeeOf(parameter));
                }
                (encoding::KEY, NAKED) => flags |= Flags::NAKED,
                (encoding::KEY, NO_RECURSE) => flags |= Flags::NO_RECURSE,
                (encoding::KEY_AND_TYPE, _) => self.types.push(AttributeType::Given(record.field(next + 2)?)),
                _ => {}
            }
            let Some(end) = attribute_end(record, next)? else {
                skipped.note(BitcodeConstruct::Attribute, record);
                break;
            };
            if end > record.fields.len() {
                return Err(record.corrupt(Corruption::RecordTooShort));
            }
            next = end;
        }
        let types = Run {
            start: first_type,
            end: self.types.len() as u32,
        };
        Ok(Group { flags, types })
    }

    /// Each record lists the ids of its groups.
    pub fn read_lists(&mut self, mut block: Block) -> Result<()> {
        let mut record = Record::default();
        while block.next_record(&mut record)? {
            let start = self.members.len() as u32;
            for id in &record.fields {
                if let Some(&group) = self.groups.get(id) {
                    self.members.push(group);
                }
            }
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
        match lookup(&self.lists, list.wrapping_sub(1)) {
            Some(run) => &self.members[run.range()],
            None => &[],
        }
    }

    /// The flags that a list gives to a function.
    pub fn flags(&self, list: u64) -> Flags {
        self.groups(list).iter().map(|group| group.flags).collect()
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

fn syntax_of(encoding: u64, key: u64) -> Syntax {
    match (encoding, key) {
        (encoding::STRING | encoding::STRING_PAIR, _) => Syntax::Llvm14,
        (_, FIRST_OF_LLVM_16..) => Syntax::AfterLlvm15,
        (_, FIRST_OF_LLVM_15..) | (encoding::KEY_AND_INTEGER, UW_TABLE) => Syntax::Llvm15,
        _ => Syntax::Llvm14,
    }
}

/// The field after the attribute that starts in field `start`. `None` for an unknown encoding.
fn attribute_end(record: &Record, start: usize) -> Result<Option<usize>> {
    let end = match record.field(start)? {
        encoding::KEY | encoding::KEY_WITHOUT_TYPE => start + 2,
        encoding::KEY_AND_INTEGER | encoding::KEY_AND_TYPE => start + 3,
        encoding::STRING => string_end(record, start + 1),
        encoding::STRING_PAIR => string_end(record, string_end(record, start + 1)),
        encoding::KEY_AND_RANGE => {
            let width = record.field(start + 2)?;
            start + 3 + range_length(width, record.fields_from(start + 3))
        }
        encoding::KEY_AND_RANGE_LIST => {
            let ranges = record.field(start + 2)?.min(record.fields.len() as u64);
            let width = record.field(start + 3)?;
            let mut end = start + 4;
            for _ in 0..ranges {
                end = end.saturating_add(range_length(width, record.fields_from(end)));
            }
            end
        }
        _ => return Ok(None),
    };
    Ok(Some(end))
}

/// The field after the zero that ends the string which starts in field `start`.
fn string_end(record: &Record, start: usize) -> usize {
    let length = record
        .fields_from(start)
        .iter()
        .take_while(|&&field| field != 0)
        .count();
    start + length + 1
}
