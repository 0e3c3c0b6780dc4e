//! From an address to its frames, and to the line that defines its function or variable.

use std::cell::OnceCell;
use std::sync::Arc;

use addr2line::Context;
use foldhash::HashMap;
use gimli::{
    AttributeValue, DebugInfoOffset, Dwarf, Expression, Operation, Unit, UnitHeader, UnitOffset, UnitRef,
};

use super::reader::Reader;
use crate::base::limits::MAX_FRAMES;
use crate::liveness::Frame;

/// How many times an entry may refer on to an earlier declaration. A damaged one could refer to itself.
const MAX_DECLARATIONS: usize = 8;

/// `None` if it is damaged.
type LazyUnit<'a> = OnceCell<Option<Box<Unit<Reader<'a>>>>>;

pub struct Lookup<'a> {
    dwarf: Arc<Dwarf<Reader<'a>>>,
    context: Context<Reader<'a>>,
    /// In order of offset. Each is parsed when an entry in it is first needed.
    units: Vec<(UnitHeader<Reader<'a>>, LazyUnit<'a>)>,
    /// By address.
    variables: OnceCell<HashMap<u64, DebugInfoOffset>>,
}

impl<'a> Lookup<'a> {
    pub fn new(dwarf: Dwarf<Reader<'a>>) -> gimli::Result<Self> {
        let dwarf = Arc::new(dwarf);
        let mut units = Vec::new();
        let mut headers = dwarf.units();
        while let Some(header) = headers.next()? {
            units.push((header, OnceCell::new()));
        }
        Ok(Self {
            context: Context::from_arc_dwarf(Arc::clone(&dwarf))?,
            dwarf,
            units,
            variables: OnceCell::new(),
        })
    }

    pub fn frames(&self, address: u64) -> Option<Vec<Frame>> {
        let unit = self.context.find_dwarf_and_unit(address).skip_all_loads()?;
        let mut found = self.context.find_frames(address).skip_all_loads().ok()?;
        let mut frames = Vec::new();
        while let Some(frame) = found.next().ok()? {
            let location = frame.location.as_ref();
            let path = location.and_then(|location| location.file);
            let mut here = frame_in(unit, path.unwrap_or_default());
            here.line = location.and_then(|location| location.line).unwrap_or(0);
            here.function = frame
                .function
                .map(|function| text(&function.name))
                .unwrap_or_default();
            frames.push(here);
            if frames.len() == MAX_FRAMES {
                break;
            }
        }
        Some(frames)
    }

    pub fn function(&self, address: u64) -> Option<Frame> {
        let declared = self
            .outermost_entry(address)
            .and_then(|entry| self.declaration(entry));
        // A function in assembly has lines, but no entry.
        declared.or_else(|| self.frames(address)?.pop().filter(|frame| !frame.file.is_empty()))
    }

    pub fn variable(&self, address: u64) -> Option<Frame> {
        let variables = self.variables.get_or_init(|| {
            let mut variables = HashMap::default();
            for unit in (0..self.units.len()).filter_map(|index| self.unit(index)) {
                // A damaged unit does not hide the others.
                let _ = find_variables(unit, &mut variables);
            }
            variables
        });
        self.declaration(*variables.get(&address)?)
    }

    fn outermost_entry(&self, address: u64) -> Option<DebugInfoOffset> {
        let unit = self.context.find_dwarf_and_unit(address).skip_all_loads()?;
        let mut frames = self.context.find_frames(address).skip_all_loads().ok()?;
        let mut entry = None;
        while let Some(frame) = frames.next().ok()? {
            entry = frame.dw_die_offset;
        }
        entry?.to_debug_info_offset(&unit.header)
    }

    /// An entry gives only what differs from the declaration that it refers to.
    fn declaration(&self, mut offset: DebugInfoOffset) -> Option<Frame> {
        let (mut frame, mut line, mut linkage_name, mut name) = (None, None, None, None);
        for _ in 0..MAX_DECLARATIONS {
            let (unit, in_unit) = self.unit_at(offset)?;
            let entry = unit.entry(in_unit).ok()?;
            let string = |name| Some(text(&unit.attr_string(entry.attr_value(name)?).ok()?));
            frame = frame.or_else(|| file_of(unit, entry.attr_value(gimli::DW_AT_decl_file)?));
            line = line.or_else(|| entry.attr(gimli::DW_AT_decl_line)?.udata_value());
            linkage_name = linkage_name.or_else(|| string(gimli::DW_AT_linkage_name));
            name = name.or_else(|| string(gimli::DW_AT_name));
            let origin = entry.attr_value(gimli::DW_AT_abstract_origin);
            offset = match origin.or_else(|| entry.attr_value(gimli::DW_AT_specification)) {
                Some(AttributeValue::UnitRef(earlier)) if earlier.is_in_bounds(&unit.header) => {
                    earlier.to_debug_info_offset(&unit.header)?
                }
                Some(AttributeValue::DebugInfoRef(earlier)) => earlier,
                _ => break,
            };
        }
        Some(Frame {
            function: linkage_name.or(name).unwrap_or_default(),
            line: u32::try_from(line.unwrap_or(0)).ok()?,
            ..frame?
        })
    }

    fn unit_at(&self, offset: DebugInfoOffset) -> Option<(UnitRef<'_, Reader<'a>>, UnitOffset)> {
        let after = self
            .units
            .partition_point(|(header, _)| header.offset().0 <= offset.0);
        let unit = self.unit(after.checked_sub(1)?)?;
        Some((unit, offset.to_unit_offset(&unit.header)?))
    }

    fn unit(&self, index: usize) -> Option<UnitRef<'_, Reader<'a>>> {
        let (header, unit) = &self.units[index];
        let unit = unit.get_or_init(|| self.dwarf.unit(header.clone()).ok().map(Box::new));
        Some(unit.as_ref()?.unit_ref(&self.dwarf))
    }
}

fn find_variables(unit: UnitRef<Reader>, variables: &mut HashMap<u64, DebugInfoOffset>) -> gimli::Result<()> {
    let mut entries = unit.entries_raw(None)?;
    while !entries.is_empty() {
        let offset = entries.next_offset().to_debug_info_offset(&unit.header);
        let Some(abbreviation) = entries.read_abbreviation()? else {
            continue;
        };
        if abbreviation.tag() != gimli::DW_TAG_variable {
            entries.skip_attributes(abbreviation.attributes())?;
            continue;
        }
        for &specification in abbreviation.attributes() {
            let attribute = entries.read_attribute(specification)?;
            if attribute.name() == gimli::DW_AT_location
                && let Some(location) = attribute.exprloc_value()
                && let Some(address) = fixed_address(unit, location)
                && let Some(offset) = offset
            {
                variables.entry(address).or_insert(offset);
            }
        }
    }
    Ok(())
}

/// The address of a variable that has one for the whole run of the program.
fn fixed_address<'a>(unit: UnitRef<Reader<'a>>, location: Expression<Reader<'a>>) -> Option<u64> {
    let mut operations = location.operations(unit.encoding());
    let address = match operations.next().ok()?? {
        Operation::Address { address } => address,
        Operation::AddressIndex { index } => unit.address(index).ok()?,
        _ => return None,
    };
    match operations.next().ok()? {
        None => Some(address),
        // LLVM merges small variables, and finds each at an offset from the first.
        Some(Operation::PlusConstant { value }) if operations.next().ok()?.is_none() => {
            address.checked_add(value)
        }
        Some(_) => None,
    }
}

fn file_of<'a>(unit: UnitRef<Reader<'a>>, file: AttributeValue<Reader<'a>>) -> Option<Frame> {
    let AttributeValue::FileIndex(index) = file else {
        return None;
    };
    let header = unit.line_program.as_ref()?.header();
    let file = header.file(index)?;
    let mut path = Frame {
        file: text(&unit.attr_string(file.path_name()).ok()?),
        ..Frame::default()
    };
    // Directory 0 is the unit's own.
    if file.directory_index() != 0 {
        path.directory = text(&unit.attr_string(file.directory(header)?).ok()?);
    }
    Some(frame_in(unit, &path.path()))
}

/// A frame in a file, which is named from the unit's directory if it is in there.
fn frame_in(unit: UnitRef<Reader>, path: &str) -> Frame {
    let directory = unit.comp_dir.as_ref().map(text).unwrap_or_default();
    let below = path.strip_prefix(&directory).filter(|_| !directory.is_empty());
    let relative = below.and_then(|below| below.strip_prefix(['/', '\\']));
    Frame {
        file: relative.unwrap_or(path).to_owned(),
        directory,
        ..Frame::default()
    }
}

fn text(string: &Reader) -> String {
    string.inner().to_string_lossy().into_owned()
}
