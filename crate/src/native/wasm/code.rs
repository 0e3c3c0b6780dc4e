//! What the instructions of a function body or a constant expression name by index.

use wasmparser::{
    BinaryReader, Catch, FunctionBody, Handle, OperatorsReader, ResumeTable, TryTable, VisitOperator,
    VisitSimdOperator,
};

use crate::diagnostic::{Result, WasmIndex};

#[derive(Debug, Clone, Copy)]
pub struct Mention {
    pub space: WasmIndex,
    pub index: u32,
    pub is_call: bool,
    /// The offset of the instruction in the file.
    pub at: usize,
}

pub fn scan_body(body: &FunctionBody) -> Result<Vec<Mention>> {
    scan_instructions(body.get_binary_reader_for_operators()?)
}

pub fn scan_instructions(reader: BinaryReader) -> Result<Vec<Mention>> {
    let mut instructions = OperatorsReader::new(reader);
    let mut scanner = Scanner::default();
    while !instructions.eof() {
        scanner.at = instructions.original_position() as usize;
        instructions.visit_operator(&mut scanner)?;
    }
    instructions.finish()?;
    Ok(scanner.mentions)
}

#[derive(Default)]
struct Scanner {
    mentions: Vec<Mention>,
    at: usize,
}

impl Scanner {
    fn record(&mut self, space: WasmIndex, index: u32, is_call: bool) {
        self.mentions.push(Mention {
            space,
            index,
            is_call,
            at: self.at,
        });
    }

    fn record_catches(&mut self, table: &TryTable) {
        for &catch in &table.catches {
            if let Catch::One { tag, .. } | Catch::OneRef { tag, .. } = catch {
                self.record(WasmIndex::Tag, tag, false);
            }
        }
    }

    fn record_handlers(&mut self, table: &ResumeTable) {
        for &(Handle::OnLabel { tag, .. } | Handle::OnSwitch { tag }) in &table.handlers {
            self.record(WasmIndex::Tag, tag, false);
        }
    }
}

/// Records an operand if its name, as `wasmparser` declares it, says that it is an index of something.
#[rustfmt::skip]
macro_rules! record_operand {
    ($scanner:ident, RefFunc, function_index, $value:ident) => { $scanner.record(WasmIndex::Function, $value, false) };
    ($scanner:ident, $op:ident, function_index, $value:ident) => { $scanner.record(WasmIndex::Function, $value, true) };
    ($scanner:ident, CallIndirect, table_index, $value:ident) => { $scanner.record(WasmIndex::Table, $value, true) };
    ($scanner:ident, ReturnCallIndirect, table_index, $value:ident) => { $scanner.record(WasmIndex::Table, $value, true) };
    ($scanner:ident, $op:ident, table_index, $value:ident) => { $scanner.record(WasmIndex::Table, $value, false) };
    ($scanner:ident, $op:ident, table, $value:ident) => { $scanner.record(WasmIndex::Table, $value, false) };
    ($scanner:ident, $op:ident, dst_table, $value:ident) => { $scanner.record(WasmIndex::Table, $value, false) };
    ($scanner:ident, $op:ident, src_table, $value:ident) => { $scanner.record(WasmIndex::Table, $value, false) };
    ($scanner:ident, $op:ident, global_index, $value:ident) => { $scanner.record(WasmIndex::Global, $value, false) };
    ($scanner:ident, $op:ident, tag_index, $value:ident) => { $scanner.record(WasmIndex::Tag, $value, false) };
    ($scanner:ident, $op:ident, data_index, $value:ident) => { $scanner.record(WasmIndex::Segment, $value, false) };
    ($scanner:ident, $op:ident, array_data_index, $value:ident) => { $scanner.record(WasmIndex::Segment, $value, false) };
    ($scanner:ident, $op:ident, elem_index, $value:ident) => { $scanner.record(WasmIndex::Element, $value, false) };
    ($scanner:ident, $op:ident, array_elem_index, $value:ident) => { $scanner.record(WasmIndex::Element, $value, false) };
    ($scanner:ident, $op:ident, try_table, $value:ident) => { $scanner.record_catches(&$value) };
    ($scanner:ident, $op:ident, resume_table, $value:ident) => { $scanner.record_handlers(&$value) };
    ($scanner:ident, $op:ident, $other:ident, $value:ident) => { let _ = $value; };
}

macro_rules! visit_each {
    ($(@$proposal:ident $op:ident $({ $($operand:ident: $type:ty),* })? => $visit:ident ($($arity:tt)*))*) => {$(
        #[inline]
        fn $visit(&mut self $($(, $operand: $type)*)?) {
            $($(record_operand!(self, $op, $operand, $operand);)*)?
        }
    )*};
}

impl<'a> VisitOperator<'a> for Scanner {
    type Output = ();

    fn simd_visitor(&mut self) -> Option<&mut dyn VisitSimdOperator<'a, Output = ()>> {
        Some(self)
    }

    wasmparser::for_each_visit_operator!(visit_each);
}

impl VisitSimdOperator<'_> for Scanner {
    wasmparser::for_each_visit_simd_operator!(visit_each);
}
