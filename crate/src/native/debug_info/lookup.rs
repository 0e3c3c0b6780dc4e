//! From an address to its frames, and to the line that defines its function or variable.

use std::cell::{OnceCell, RefCell};

use foldhash::HashMap;
use gimli::{
    AttributeValue, DebugInfoOffset, DebuggingInformationEntry, Dwarf, Expression, Operation, Unit,
    UnitHeader, UnitOffset, UnitRef,
};

use super::by_address::ByAddress;
use super::lines::Lines;
use super::reader::Reader;
use super::scopes::Scopes;
use crate::base::limits::MAX_FRAMES;
use crate::liveness::Frame;

/// How many times an entry may refer on to an earlier declaration. A damaged one could refer to itself.
const MAX_DECLARATIONS: usize = 8;

pub struct Lookup<'a> {
    dwarf: Dwarf<Reader<'a>>,
    /// In order of offset. Each is parsed when an entry in it is first needed.
    units: Vec<LazyUnit<'a>>,
    /// Indexes into `units`.
    units_by_address: ByAddress<usize>,
    /// By address.
    variables: OnceCell<HashMap<u64, DebugInfoOffset>>,
}

struct LazyUnit<'a> {
    header: UnitHeader<Reader<'a>>,
    /// `None` if it is damaged.
    parsed: OnceCell<Option<Box<Unit<Reader<'a>>>>>,
    scopes: OnceCell<RefCell<Scopes>>,
    lines: OnceCell<Option<Box<Lines<'a>>>>,
}

type Entry<'a> = DebuggingInformationEntry<Reader<'a>>;

impl<'a> Lookup<'a> {
    pub fn new(dwarf: Dwarf<Reader<'a>>) -> gimli::Result<Self> {
        let mut units = Vec::new();
        let mut units_by_address = ByAddress::default();
        let mut headers = dwarf.units();
        while let Some(header) = headers.next()? {
            let ranges = dwarf
                .unit(header.clone())
                .and_then(|unit| dwarf.unit_ranges(&unit));
            units_by_address.add_all(ranges, units.len());
            units.push(LazyUnit {
                header,
                parsed: OnceCell::new(),
                scopes: OnceCell::new(),
                lines: OnceCell::new(),
            });
        }
        units_by_address.sort();
        Ok(Self {
            dwarf,
            units,
            units_by_address,
            variables: OnceCell::new(),
        })
    }

    pub fn frames(&self, address: u64) -> Option<Vec<Frame>> {
        let (unit, scopes) = self.scopes_at(address)?;
        let scopes = scopes.borrow_mut().around(unit, address);
        let line = self.line_at(address);
        if scopes.is_empty() {
            return line.map(|line| vec![line]);
        }
        let mut place = line.unwrap_or_else(|| frame_in(unit, ""));
        let mut frames = Vec::new();
        for &scope in scopes.iter().rev().take(MAX_FRAMES) {
            let function = self.name(scope.to_debug_info_offset(&unit.header)?);
            frames.push(Frame {
                function: function.unwrap_or_default(),
                ..place
            });
            place = place_of_call(unit, &unit.entry(scope).ok()?);
        }
        Some(frames)
    }

    pub fn function(&self, address: u64) -> Option<Frame> {
        let (unit, scopes) = self.scopes_at(address)?;
        let entry = scopes.borrow().function_at(address);
        let declared = entry.and_then(|entry| self.declaration(entry.to_debug_info_offset(&unit.header)?));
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

    /// Without a function.
    fn line_at(&self, address: u64) -> Option<Frame> {
        let index = self.units_by_address.find(address)?;
        let unit = self.unit(index)?;
        let lines = self.units[index]
            .lines
            .get_or_init(|| Lines::new(&unit).map(Box::new));
        let row = lines.as_ref()?.row_at(address)?;
        Some(Frame {
            line: row.line,
            ..file_of(unit, AttributeValue::FileIndex(row.file)).unwrap_or_else(|| frame_in(unit, ""))
        })
    }

    fn scopes_at(&self, address: u64) -> Option<(UnitRef<'_, Reader<'a>>, &RefCell<Scopes>)> {
        let index = self.units_by_address.find(address)?;
        let unit = self.unit(index)?;
        let scopes = &self.units[index].scopes;
        Some((unit, scopes.get_or_init(|| RefCell::new(Scopes::new(unit)))))
    }

    fn declaration(&self, offset: DebugInfoOffset) -> Option<Frame> {
        let file_in =
            |(unit, entry): (_, Entry<'a>)| file_of(unit, entry.attr_value(gimli::DW_AT_decl_file)?);
        let line_in = |(_, entry): (_, Entry<'a>)| entry.attr(gimli::DW_AT_decl_line)?.udata_value();
        let line = self.declarations(offset).find_map(line_in);
        Some(Frame {
            function: self.name(offset).unwrap_or_default(),
            line: u32::try_from(line.unwrap_or(0)).ok()?,
            ..self.declarations(offset).find_map(file_in)?
        })
    }

    fn name(&self, offset: DebugInfoOffset) -> Option<String> {
        let mut plain_name = None;
        for (unit, entry) in self.declarations(offset) {
            let string = |name| Some(text(&unit.attr_string(entry.attr_value(name)?).ok()?));
            let linkage_name =
                string(gimli::DW_AT_linkage_name).or_else(|| string(gimli::DW_AT_MIPS_linkage_name));
            if linkage_name.is_some() {
                return linkage_name;
            }
            plain_name = plain_name.or_else(|| string(gimli::DW_AT_name));
        }
        plain_name
    }

    /// An entry, and those that it refers to in turn. Each gives only what differs from the next.
    fn declarations(
        &self,
        offset: DebugInfoOffset,
    ) -> impl Iterator<Item = (UnitRef<'_, Reader<'a>>, Entry<'a>)> {
        let mut next = Some(offset);
        let entries = std::iter::from_fn(move || {
            let (unit, in_unit) = self.unit_at(next?)?;
            let entry = unit.entry(in_unit).ok()?;
            let origin = entry.attr_value(gimli::DW_AT_abstract_origin);
            next = match origin.or_else(|| entry.attr_value(gimli::DW_AT_specification)) {
                Some(AttributeValue::UnitRef(earlier)) if earlier.is_in_bounds(&unit.header) => {
                    earlier.to_debug_info_offset(&unit.header)
                }
                Some(AttributeValue::DebugInfoRef(earlier)) => Some(earlier),
                _ => None,
            };
            Some((unit, entry))
        });
        entries.take(MAX_DECLARATIONS)
    }

    fn unit_at(&self, offset: DebugInfoOffset) -> Option<(UnitRef<'_, Reader<'a>>, UnitOffset)> {
        let after = self
            .units
            .partition_point(|unit| unit.header.offset().0 <= offset.0);
        let unit = self.unit(after.checked_sub(1)?)?;
        Some((unit, offset.to_unit_offset(&unit.header)?))
    }

    fn unit(&self, index: usize) -> Option<UnitRef<'_, Reader<'a>>> {
        let LazyUnit { header, parsed, .. } = &self.units[index];
        let unit = parsed.get_or_init(|| self.dwarf.unit(header.clone()).ok().map(Box::new));
        Some(unit.as_ref()?.unit_ref(&self.dwarf))
    }
}

/// Where a function was inlined, without the name of the caller.
fn place_of_call<'a>(unit: UnitRef<Reader<'a>>, call: &Entry<'a>) -> Frame {
    let file = call.attr_value(gimli::DW_AT_call_file);
    let line = call
        .attr(gimli::DW_AT_call_line)
        .and_then(|line| line.udata_value());
    Frame {
        line: line.and_then(|line| u32::try_from(line).ok()).unwrap_or(0),
        ..file
            .and_then(|file| file_of(unit, file))
            .unwrap_or_else(|| frame_in(unit, ""))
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
    let whole = Frame {
        file: path.path().into_owned(),
        directory: unit.comp_dir.as_ref().map(text).unwrap_or_default(),
        ..Frame::default()
    };
    Some(frame_in(unit, &whole.path()))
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
