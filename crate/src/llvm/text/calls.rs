//! Calls, with the intrinsics that mean something to a collector, and debug records.

use super::attributes::Before;
use super::instructions::Effect;
use super::keywords::DEBUG_RECORDS;
use super::parser::Parser;
use super::token::Kind;
use crate::base::Position;
use crate::diagnostic::Result;
use crate::llvm::ir::{
    Assembly, CheckedLoad, Intrinsic, Opcode, Operand, Primitive, RefKind, Shape, Site, SymbolKind,
};

/// The arguments that make a call of `llvm.type.checked.load` a virtual call.
#[derive(Default)]
struct LoadArguments {
    offset: Option<u64>,
    type_id: Option<Operand>,
}

impl Parser<'_> {
    /// `call`, `invoke` or `callbr`, after the opcode.
    pub fn call(&mut self, opcode: Opcode) -> Result<Effect> {
        self.attributes(RefKind::Attribute, opcode, Before::Type)?;
        let mut result = self.recorded_type(RefKind::InstructionType, opcode)?;
        if let Shape::Function { .. } = self.graph.types[result].shape {
            result = self.graph.types.children(result)[0];
        }
        let at = self.here();
        let intrinsic = self.callee(Site {
            kind: RefKind::Callee,
            opcode,
            detail: 0,
            at,
        })?;

        self.expect(Kind::OpenParen, "`(` and the arguments")?;
        let mut site = Site {
            kind: RefKind::Argument,
            opcode,
            detail: 0,
            at,
        };
        let mut load = LoadArguments::default();
        self.list(Kind::CloseParen, |parser| {
            parser.argument(&mut site, intrinsic, &mut load)
        })?;
        self.attributes(RefKind::Attribute, opcode, Before::Anything)?;
        if self.eat(Kind::OpenBracket) {
            self.list(Kind::CloseBracket, |parser| {
                parser.bundle(Site {
                    kind: RefKind::Bundle,
                    detail: 0,
                    ..site
                })
            })?;
        }
        if opcode != Opcode::Call {
            self.expect(Kind::To, "`to`")?;
            self.operand(&mut site)?;
            if opcode == Opcode::Invoke {
                self.unwind_target(&mut site)?
            } else {
                self.operand_list(&mut site)?
            }
        }

        if let (
            Some(kind @ (Intrinsic::CheckedLoad | Intrinsic::CheckedLoadRelative)),
            Some(type_id),
            Some(caller),
        ) = (intrinsic, load.type_id, self.owner)
        {
            let relative = kind == Intrinsic::CheckedLoadRelative;
            self.graph.add_checked_load(CheckedLoad {
                caller,
                type_id,
                offset: load.offset,
                relative,
                at,
            });
        }
        Ok(match intrinsic {
            Some(Intrinsic::Debug) => Effect::Debug,
            Some(Intrinsic::PseudoProbe) => Effect::Probe,
            _ if self.common.is(result, Primitive::Void) => Effect::Void,
            _ => Effect::Value,
        })
    }

    #[inline(always)]
    fn callee(&mut self, mut site: Site) -> Result<Option<Intrinsic>> {
        if !matches!(self.kind(), Kind::Global | Kind::GlobalNumber) {
            return self
                .value(&mut site, self.common.ptr(), self.here())
                .map(|()| None);
        }
        let may_be_intrinsic = matches!(self.lexer.slice(self.token()), [_, b'l' | b'"', ..]);
        let symbol = self.symbol(SymbolKind::Function);
        // Most calls are spared a look at a symbol that is far away in memory.
        let intrinsic = if may_be_intrinsic {
            self.graph.symbols[symbol].intrinsic
        } else {
            None
        };
        if intrinsic == Some(Intrinsic::Debug) {
            site.kind = RefKind::DebugIntrinsic;
        }
        self.graph.record_symbol(site, symbol);
        Ok(intrinsic)
    }

    #[inline(always)]
    fn argument(
        &mut self,
        site: &mut Site,
        intrinsic: Option<Intrinsic>,
        load: &mut LoadArguments,
    ) -> Result<()> {
        // A `musttail` call passes on its caller's variable arguments.
        if self.eat(Kind::Ellipsis) {
            return Ok(());
        }
        let type_start = self.here();
        let ty = self.recorded_type(RefKind::InstructionType, site.opcode)?;
        if self.common.is(ty, Primitive::Metadata) {
            let kinds = match intrinsic {
                Some(Intrinsic::Debug) => (RefKind::DebugValue, RefKind::DebugVariable),
                _ => (RefKind::MetadataArgument, RefKind::MetadataArgument),
            };
            load.type_id = Some(self.instruction_metadata(
                Site {
                    kind: kinds.0,
                    at: self.here(),
                    ..*site
                },
                kinds.1,
            )?);
            site.detail += 1;
            return Ok(());
        }
        self.attributes(RefKind::Attribute, site.opcode, Before::Value)?;
        match (intrinsic, site.detail) {
            (Some(Intrinsic::Lifetime), 1) => self.value(
                &mut Site {
                    kind: RefKind::LifetimeMarker,
                    ..*site
                },
                ty,
                type_start,
            ),
            (Some(Intrinsic::Retired), _) => self.value(
                &mut Site {
                    kind: RefKind::RetiredArgument,
                    ..*site
                },
                ty,
                type_start,
            ),
            (Some(Intrinsic::CheckedLoad | Intrinsic::CheckedLoadRelative), 1)
                if !matches!(self.kind(), Kind::Local | Kind::LocalNumber) =>
            {
                let offset = self.used_constant(
                    Site {
                        at: self.here(),
                        ..*site
                    },
                    ty,
                    type_start,
                )?;
                load.offset = self.graph.constants.unsigned(&self.graph.types, offset);
                site.detail += 1;
                Ok(())
            }
            _ => self.value(site, ty, type_start),
        }
    }

    /// `"tag"(inputs)`.
    fn bundle(&mut self, mut site: Site) -> Result<()> {
        self.expect(Kind::String, "the tag of an operand bundle")?;
        self.expect(Kind::OpenParen, "`(`")?;
        self.list(Kind::CloseParen, |parser| {
            if parser.lexer.slice(parser.token()) != b"metadata" {
                return parser.operand(&mut site).map(drop);
            }
            parser.advance();
            let kind = RefKind::MetadataArgument;
            parser
                .instruction_metadata(
                    Site {
                        kind,
                        at: parser.here(),
                        ..site
                    },
                    kind,
                )
                .map(drop)
        })
    }

    /// `asm sideeffect "text", "constraints"`.
    pub fn inline_assembly(&mut self) -> Result<()> {
        self.advance();
        while self.kind().is_word() {
            let word = self.take();
            if word.kind == Kind::Word {
                self.note_unknown(word, "flag");
            }
        }
        let at = self.here();
        let text = self.string()?;
        self.graph.add_assembly(Assembly {
            owner: self.owner,
            text,
            at,
        });
        self.comma()?;
        self.expect(Kind::String, "the constraints").map(drop)
    }

    /// `#dbg_value(value, variable, expression, location)` and its kin.
    pub fn debug_record(&mut self) -> Result<()> {
        let name = self.take();
        let kind = self.lexer.content(name);
        if !DEBUG_RECORDS.iter().any(|known| known.as_bytes() == &*kind) {
            self.note_unknown(name, "debug record");
        }
        let location_index = match &*kind {
            b"dbg_label" => 1,
            b"dbg_assign" => 6,
            _ => 3,
        };
        self.expect(Kind::OpenParen, "`(`")?;
        let mut site = Site {
            kind: RefKind::DebugValue,
            opcode: Opcode::DebugRecord,
            detail: 0,
            at: Position(name.start),
        };
        self.list(Kind::CloseParen, |parser| {
            let node_kind = if site.detail == location_index {
                RefKind::DebugLocation
            } else {
                RefKind::DebugVariable
            };
            parser.instruction_metadata(
                Site {
                    at: parser.here(),
                    ..site
                },
                node_kind,
            )?;
            site.detail += 1;
            Ok(())
        })
    }
}
