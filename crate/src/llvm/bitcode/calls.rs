//! `call`, `invoke` and `callbr`, with their bundles and the intrinsics that are special.

use super::body::{BodyReader, BundleInput};
use super::fault::Result;
use super::record::Record;
use super::values::Value;
use crate::llvm::ir::{
    Assembly, BodyStart, CheckedLoad, Intrinsic, Name, Opcode, Primitive, RefKind, Shape, Site, Symbol,
    SymbolId, TypeId,
};
use crate::rules::Pointers;

/// A call's record up to its arguments.
#[derive(Clone, Copy)]
struct Call {
    site: Site,
    signature: TypeId,
    /// The id of the signature in the file.
    signature_id: u64,
    intrinsic: Option<Intrinsic>,
    first_argument: usize,
}

impl BodyReader<'_> {
    pub fn call(&mut self, record: &Record, opcode: Opcode) -> Result<Opcode> {
        let type_field = signature_field(record, opcode)?;
        let signature = self.tables.types.in_field(record, type_field)?;
        let (Shape::Function { .. }, Some(&result)) = (
            self.graph.types[signature].shape,
            self.graph.types.children(signature).first(),
        ) else {
            return Err(record.corrupt("a call's type is no function type"));
        };
        let mut first_argument = type_field + 1;
        let callee = self.typed_operand(record, &mut first_argument)?;
        let site = Site {
            opcode,
            ..Site::new(RefKind::Callee, record.at())
        };
        let mut call = Call {
            site,
            signature,
            signature_id: record.field(type_field)?,
            intrinsic: None,
            first_argument,
        };
        self.recorder.record_type(
            self.graph,
            Site {
                kind: RefKind::InstructionType,
                ..site
            },
            result,
        );

        match self.tables.values.get(callee) {
            Value::Symbol(symbol) => call.intrinsic = self.direct_callee(call, symbol),
            Value::Assembly { text, constraints } => self.assembly(call, text, constraints),
            _ => self.record_value(record, site, callee)?,
        }
        let intrinsic = call.intrinsic;
        self.arguments(record, call)?;
        self.bundle_inputs_of(record, site)?;
        let attributes = Site {
            kind: RefKind::Attribute,
            ..site
        };
        for ty in self
            .tables
            .attributes
            .types(&self.tables.types, record.field(0)?, call.signature_id)
        {
            self.recorder.record_type(self.graph, attributes, ty);
        }

        match intrinsic {
            Some(Intrinsic::Debug) => {}
            Some(Intrinsic::PseudoProbe) => self.probes = true,
            _ => _ = self.opening.get_or_insert(BodyStart::Other),
        }
        if let Some(load @ (Intrinsic::CheckedLoad | Intrinsic::CheckedLoadRelative)) = intrinsic {
            self.checked_load(record, call, load == Intrinsic::CheckedLoadRelative)?;
        }
        self.instructions += u32::from(intrinsic != Some(Intrinsic::Debug));
        self.next_value += u32::from(self.graph.types[result].shape != Shape::Primitive(Primitive::Void));
        Ok(opcode)
    }

    fn direct_callee(&mut self, call: Call, mut callee: SymbolId) -> Option<Intrinsic> {
        if call.site.opcode == Opcode::Call && !self.tables.redirects.is_empty() {
            callee = self.tables.redirects.get(&callee).copied().unwrap_or(callee);
        }
        let Symbol { intrinsic, label, .. } = self.graph.symbols[callee];
        let kind = if intrinsic == Some(Intrinsic::Debug) {
            RefKind::DebugIntrinsic
        } else {
            RefKind::Callee
        };
        self.recorder.record_symbol(Site { kind, ..call.site }, callee);
        if intrinsic.is_some() && self.graph.pointers == Pointers::Upgraded {
            let name = self.graph.names.of(label);
            if name.starts_with(b"llvm.preserve.array.") || name.starts_with(b"llvm.preserve.struct.") {
                self.keep_pointee(call, 0);
            }
        }
        intrinsic
    }

    /// When LLVM forgets pointees, it keeps those that a call needs as `elementtype` attributes.
    fn keep_pointee(&mut self, call: Call, argument: usize) {
        if let Some(pointee) = self
            .tables
            .types
            .pointee_of_parameter(call.signature_id, argument)
        {
            self.recorder.record_type(
                self.graph,
                Site {
                    kind: RefKind::Attribute,
                    ..call.site
                },
                pointee,
            );
        }
    }

    /// Fixed arguments take their types from the signature; further ones carry their own.
    fn arguments(&mut self, record: &Record, call: Call) -> Result<()> {
        let parameters = self.graph.types.children(call.signature).len() - 1;
        let kind = if call.intrinsic == Some(Intrinsic::Retired) {
            RefKind::RetiredArgument
        } else {
            RefKind::Argument
        };
        let mut site = Site { kind, ..call.site };
        for index in 0..parameters {
            let id = self.relative(record.field(call.first_argument + index)?);
            match self.graph.types[self.graph.types.children(call.signature)[index + 1]].shape {
                Shape::Primitive(Primitive::Label) => {}
                Shape::Primitive(Primitive::Metadata) => {
                    if !self.tables.nodes.exists(id) {
                        return Err(record.corrupt("a call names metadata that does not exist"));
                    }
                    let is_debug = call.intrinsic == Some(Intrinsic::Debug);
                    let kind = if is_debug {
                        RefKind::DebugValue
                    } else {
                        RefKind::MetadataArgument
                    };
                    self.record_metadata(Site { kind, ..site }, id);
                }
                _ if index == 1 && call.intrinsic == Some(Intrinsic::Lifetime) => self.record_value(
                    record,
                    Site {
                        kind: RefKind::LifetimeMarker,
                        ..site
                    },
                    id,
                )?,
                _ => self.record_value(record, site, id)?,
            }
            site.detail += 1;
        }
        let mut next = call.first_argument + parameters;
        while next < record.fields.len() {
            let id = self.typed_operand(record, &mut next)?;
            self.record_value(record, site, id)?;
            site.detail += 1;
        }
        Ok(())
    }

    /// The arguments are the vtable pointer, the offset and the type id.
    fn checked_load(&mut self, record: &Record, call: Call, relative: bool) -> Result<()> {
        let &[_, offset, type_id] = record.fields_from(call.first_argument) else {
            return Ok(());
        };
        let (offset, type_id) = (self.relative(offset), self.relative(type_id));
        let offset = self
            .tables
            .values
            .constant_if_any(self.graph, offset, record.bit)?;
        let offset = offset.and_then(|offset| self.graph.constants.unsigned(&self.graph.types, offset));
        let type_id = self.tables.nodes.add(self.graph, self.file, type_id);
        self.graph.add_checked_load(CheckedLoad {
            caller: self.function,
            type_id,
            offset,
            relative,
            at: record.at(),
        });
        Ok(())
    }

    fn assembly(&mut self, call: Call, text: Name, constraints: Name) {
        self.graph.add_assembly(Assembly {
            owner: Some(self.function),
            text,
            at: call.site.at,
        });
        if self.graph.pointers != Pointers::Upgraded {
            return;
        }
        let takes_argument = |constraint: &&[u8]| match constraint.first() {
            Some(b'=') => constraint.contains(&b'*'),
            first => !matches!(first, Some(b'~' | b'!')),
        };
        let arguments = self
            .graph
            .names
            .get(constraints)
            .split(|&byte| byte == b',')
            .filter(takes_argument);
        let indirect = arguments
            .enumerate()
            .filter(|(_, constraint)| constraint.contains(&b'*'));
        for argument in indirect.map(|(index, _)| index).collect::<Vec<_>>() {
            self.keep_pointee(call, argument);
        }
    }

    /// The first field is the bundle's tag.
    pub fn bundle(&mut self, record: &Record) -> Result<()> {
        const METADATA_FOLLOWS: u64 = 0x8000_0000;
        let (mut next, mut index) = (1, 0);
        while let Some(&field) = record.fields.get(next) {
            let (kind, id) = if field == METADATA_FOLLOWS {
                next += 2;
                (RefKind::MetadataArgument, self.relative(record.field(next - 1)?))
            } else {
                (RefKind::Bundle, self.typed_operand(record, &mut next)?)
            };
            self.bundle_inputs.push(BundleInput { kind, index, id });
            index += u32::from(kind == RefKind::Bundle);
        }
        Ok(())
    }

    fn bundle_inputs_of(&mut self, record: &Record, call: Site) -> Result<()> {
        for place in 0..self.bundle_inputs.len() {
            let BundleInput { kind, index, id } = self.bundle_inputs[place];
            let site = Site {
                kind,
                detail: index,
                ..call
            };
            if kind == RefKind::Bundle {
                self.record_value(record, site, id)?
            } else {
                self.record_metadata(site, id)
            }
        }
        self.bundle_inputs.clear();
        Ok(())
    }
}

/// The field that holds the signature. It follows the attributes, the flags and any destinations.
fn signature_field(record: &Record, opcode: Opcode) -> Result<usize> {
    const HAS_FAST_MATH_FLAGS: u64 = 1 << 17;
    Ok(match opcode {
        Opcode::Invoke => 4,
        Opcode::CallBr => 4 + record.field(3)?.min(record.fields.len() as u64) as usize,
        _ => 2 + usize::from(record.field(1)? & HAS_FAST_MATH_FLAGS != 0),
    })
}
