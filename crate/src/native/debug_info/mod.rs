//! Source lines through inlining, from the DWARF of an ELF or WebAssembly file.
//!
//! Nothing is read until a line is asked for, and then only its unit. Damaged DWARF gives no line, never an error.

mod by_address;
mod deferred;
mod lines;
mod lookup;
mod reader;
mod relocate;
mod scopes;
mod sections;

use std::sync::{Arc, Mutex, OnceLock};

use bytes::Bytes;
use gimli::SectionId;

use self::lookup::Lookup;
use self::reader::Lender;
use self::relocate::Layout;
use self::sections::Sections;
use super::wasm::binary;
use crate::liveness::Frame;

/// A place in the code or data of one file.
#[derive(Debug, Clone, Copy)]
pub enum Address {
    /// In the ELF section that has this index.
    InSection { section: usize, offset: u64 },
    /// For WebAssembly: an address in memory, or an offset in the code section.
    Absolute(u64),
}

/// The debug information of one file, which need not have any.
#[derive(Default)]
pub struct DebugInfo(OnceLock<Option<Box<Opened>>>);

struct Opened {
    layout: Option<Arc<Layout>>,
    /// Behind a lock, since it fills its tables as it is asked.
    lookup: Mutex<LookupCell>,
}

self_cell::self_cell!(
    struct LookupCell {
        owner: Lender,
        #[not_covariant]
        dependent: Lookup,
    }
);

/// In each method, `file` is the same bytes.
impl DebugInfo {
    /// Where an instruction comes from, innermost first.
    pub fn frames(&self, file: &Bytes, address: Address) -> Vec<Frame> {
        let frames = self.ask(file, address, |lookup, address| lookup.frames(address));
        frames.unwrap_or_default()
    }

    /// Where the function that holds an address is defined.
    pub fn function(&self, file: &Bytes, address: Address) -> Option<Frame> {
        self.ask(file, address, |lookup, address| lookup.function(address))
    }

    /// Where the variable that starts at an address is defined. DWARF has no index for that, so all units are read.
    pub fn variable(&self, file: &Bytes, address: Address) -> Option<Frame> {
        self.ask(file, address, |lookup, address| lookup.variable(address))
    }

    fn ask<T>(
        &self,
        file: &Bytes,
        address: Address,
        question: impl FnOnce(&Lookup, u64) -> Option<T>,
    ) -> Option<T> {
        let opened = self.0.get_or_init(|| open(file).map(Box::new)).as_ref()?;
        let address = match address {
            Address::InSection { section, offset } => opened.layout.as_ref()?.address(section, offset)?,
            Address::Absolute(address) => address,
        };
        let cell = opened.lookup.lock().ok()?;
        cell.with_dependent(|_, lookup| question(lookup, address))
    }
}

fn open(bytes: &Bytes) -> Option<Opened> {
    let (sections, layout) = if bytes.starts_with(binary::MAGIC) {
        (Sections::of_wasm(bytes, &binary::sections(bytes).ok()?), None)
    } else {
        let file = object::File::parse(&bytes[..]).ok()?;
        let layout = Arc::new(Layout::new(&file));
        (Sections::of_elf(bytes, &file, &layout), Some(layout))
    };
    if sections.get(SectionId::DebugInfo).is_empty() {
        return None;
    }
    let cell = LookupCell::try_new(Lender::new(sections), |lender| Lookup::new(lender.dwarf()?));
    let lookup = Mutex::new(cell.ok()?);
    Some(Opened { layout, lookup })
}
