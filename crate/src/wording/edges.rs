//! An edge in words: its kind and its place in the holder.

use std::borrow::Cow;

use super::grammar::with_article;
use super::{linker, short_name};
use crate::base::{printable, spell};
use crate::liveness::{Edge, InstructionPart, ItemFlags, ItemKind, Part, Place};
use crate::query::Analysis;

/// In characters.
const LONGEST_PATH: usize = 80;
const LONGEST_ARROW_LABEL: usize = 24;

pub struct EdgeWords {
    /// Stable, for scripts: `call`, `initializer`.
    pub kind: Cow<'static, str>,
    /// Its place in the holder: `initializer[0][4]`.
    pub place: String,
    /// For an arrow in a picture: `slot 4`.
    pub short: String,
    /// With the holder: `slot 4 of vtable for Square`.
    pub text: String,
}

pub fn edge(analysis: &Analysis, edge: Edge) -> EdgeWords {
    let place = analysis.collection().place(edge);
    let holder = analysis.names.display_name(edge.from);
    at_place(analysis, edge, &place, &holder)
}

pub fn at_place(analysis: &Analysis, edge: Edge, place: &Place, holder: &str) -> EdgeWords {
    match place {
        Place::Recorded(recorded) => EdgeWords {
            kind: recorded.kind.clone().into(),
            place: printable(&recorded.place, usize::MAX),
            short: printable(&recorded.short, usize::MAX),
            text: match &recorded.after_holder {
                Some(after) => format!("{}{holder}{after}", recorded.before_holder),
                None => recorded.before_holder.clone(),
            },
        },
        Place::Relocation {
            kind,
            offset,
            is_in_code,
        } => linker::relocation(*kind, *offset, *is_in_code, holder),
        Place::Tie(kind) => linker::tie(*kind, holder),
        Place::SharedSection(name) => {
            let name = short_name(name);
            EdgeWords {
                kind: "shared-section".into(),
                place: format!("section {name}"),
                short: "same section".to_owned(),
                text: format!("the section {name}, which it shares with {holder}"),
            }
        }
        Place::SameAddress => EdgeWords::new(
            "alias",
            "same address",
            format!("the address that it shares with {holder}"),
        ),
        Place::Overlap => EdgeWords::new(
            "overlap",
            "same bytes",
            format!("the bytes that it shares with {holder}"),
        ),
        Place::Field(index) => EdgeWords::new(
            "field",
            format!("field {index}"),
            format!("field {index} of {holder}"),
        ),
        Place::Comdat(name) => EdgeWords {
            kind: "comdat".into(),
            place: format!("comdat {}", spell('$', name)),
            short: "comdat".to_owned(),
            text: format!("the comdat that it shares with {holder}"),
        },
        Place::VirtualCall {
            type_id,
            offset,
            vtable,
        } => {
            let type_id = type_id
                .as_deref()
                .map_or_else(|| "(a node)".to_owned(), short_name);
            let slot = format!("type id {type_id}, offset {offset}");
            let vtable = analysis.names.display_name(*vtable);
            EdgeWords {
                kind: "virtual-call".into(),
                place: format!("virtual call, {slot}"),
                short: "virtual call".to_owned(),
                text: format!("a virtual call in {holder} ({slot}), through {vtable}"),
            }
        }
        Place::Element(path) => in_aggregate(analysis, edge, path, holder),
        Place::Value { part, tag, path } => {
            let place = printable(path, LONGEST_PATH);
            EdgeWords {
                kind: in_part(*part, holder).kind,
                short: printable(path, LONGEST_ARROW_LABEL),
                text: format!("the {} at {place} of {holder}", short_name(tag.as_bytes())),
                place,
            }
        }
        Place::Part(part) => in_part(*part, holder),
        Place::Instruction { opcode, part } => in_instruction(opcode, part, holder),
        Place::Attachment { kind } => {
            let name = format!("!{}", short_name(kind));
            let text = format!("the {name} attachment of {holder}");
            EdgeWords::new("attachment", name, text)
        }
        Place::AnchorOperand(index) => EdgeWords::new(
            "named-metadata",
            format!("operand {index}"),
            format!("operand {index} of {holder}"),
        ),
        Place::Wrapped { wrapper, outer } => {
            let mut words = at_place(analysis, edge, outer, holder);
            words.place = format!("{wrapper} in {}", words.place);
            words.text = format!("a `{wrapper}` in {}", words.text);
            words
        }
        Place::Replacement { replaced, outer } => {
            let mut words = at_place(analysis, edge, outer, holder);
            words.text = format!(
                "{} (in place of {})",
                words.text,
                analysis.names.display_name(*replaced)
            );
            words
        }
        Place::Node { class, outer } => {
            let class = class.as_deref().map(short_name);
            let node = match class.as_deref() {
                None => "a metadata node".to_owned(),
                Some("DITemplateValueParameter") => "a template parameter".to_owned(),
                Some(class) => with_article(class),
            };
            let mut words = at_place(analysis, edge, outer, holder);
            words.place = format!("{} under {}", class.as_deref().unwrap_or("node"), words.place);
            words.text = format!("{node} under {}", words.text);
            words
        }
    }
}

fn in_aggregate(analysis: &Analysis, edge: Edge, path: &[u32], holder: &str) -> EdgeWords {
    let program = analysis.program();
    let outermost = path.first().copied().unwrap_or_default();
    let innermost = path.last().copied().unwrap_or_default();
    let short = if program.item(edge.from).flags.contains(ItemFlags::LIST) {
        format!("entry {outermost}")
    } else if program.item(edge.to).kind == ItemKind::Function || analysis.names.is_vtable(edge.from) {
        format!("slot {innermost}")
    } else {
        format!("element {innermost}")
    };
    let indexes: String = path.iter().map(|index| format!("[{index}]")).collect();
    EdgeWords {
        kind: "initializer".into(),
        place: format!("initializer{indexes}"),
        text: format!("{short} of {holder}"),
        short,
    }
}

fn in_part(part: Part, holder: &str) -> EdgeWords {
    let (kind, place) = match part {
        Part::Initializer => ("initializer", "initializer"),
        Part::Aliasee => ("aliasee", "aliasee"),
        Part::Resolver => ("resolver", "resolver"),
        Part::Personality => ("personality", "personality"),
        Part::Prefix => ("prefix", "prefix data"),
        Part::Prologue => ("prologue", "prologue data"),
        Part::ValueType => ("value-type", "type"),
        Part::Signature => ("signature", "signature"),
        Part::DeclValue => ("val", "val"),
        Part::DeclInit => ("init", "init"),
        Part::DeclBody => ("body", "body"),
        Part::DeclType => ("ty", "type"),
        Part::Attribute => {
            return EdgeWords::new("attribute", "attribute", format!("an attribute in {holder}"));
        }
    };
    EdgeWords::new(kind, place, format!("the {place} of {holder}"))
}

fn in_instruction(opcode: &str, part: &InstructionPart, holder: &str) -> EdgeWords {
    let instruction = format!("{} in {holder}", with_article(opcode));
    match part {
        InstructionPart::Callee => EdgeWords::new("call", opcode, instruction),
        InstructionPart::Operand => EdgeWords::new("operand", opcode, instruction),
        InstructionPart::GepSourceType => EdgeWords::new("gep-source", opcode, instruction),
        InstructionPart::Type => EdgeWords::new("instruction-type", opcode, instruction),
        InstructionPart::AllocatedType => {
            EdgeWords::new("alloca", "alloca", format!("an alloca in {holder}"))
        }
        InstructionPart::Argument(index) => EdgeWords::new(
            "argument",
            format!("argument {index}"),
            format!("argument {index} of {instruction}"),
        ),
        InstructionPart::Bundle => EdgeWords::new(
            "bundle",
            "operand bundle",
            format!("an operand bundle of {instruction}"),
        ),
        InstructionPart::Attachment { kind } => {
            let name = format!("!{}", short_name(kind));
            let text = format!("the {name} attachment of {instruction}");
            EdgeWords::new("attachment", name, text)
        }
        InstructionPart::MetadataArgument(index) => {
            let place = format!("metadata argument {index}");
            let text = format!("{place} of {instruction}");
            EdgeWords::new("metadata-argument", place, text)
        }
        InstructionPart::DebugLocation => {
            EdgeWords::new("debug-location", "!dbg", format!("a debug location in {holder}"))
        }
        InstructionPart::DebugValue => {
            EdgeWords::new("debug-value", "debug value", format!("a debug value in {holder}"))
        }
        InstructionPart::DebugArgument(index) => EdgeWords {
            kind: "diarglist".into(),
            place: format!("DIArgList argument {index}"),
            short: "DIArgList".to_owned(),
            text: format!("argument {index} of a DIArgList in {holder}"),
        },
        InstructionPart::DebugVariable { is_record } => {
            let form = if *is_record { "record" } else { "intrinsic" };
            let text = format!("the variable of a debug {form} in {holder}");
            EdgeWords::new("debug-variable", "debug variable", text)
        }
    }
}

impl EdgeWords {
    pub(super) fn new(kind: &'static str, place: impl Into<String>, text: String) -> Self {
        let place = place.into();
        let short = place.clone();
        Self {
            kind: kind.into(),
            place,
            short,
            text,
        }
    }
}
