//! A hop in words: its kind, its place in the holder, and its position.

use std::cell::RefCell;

use foldhash::HashMap;

use super::links::{Hop, Owner, Via};
use super::names::printable;
use super::{Case, Subject};
use crate::base::{Position, spell};
use crate::llvm::collect::{UseKind, VirtualCall};
use crate::llvm::ir::{
    Linkage, Module, Name, NodeClass, NodeId, Opcode, Operand, RefKind, Reference, SymbolId, SymbolKind,
    ValueId, Wrapper,
};

pub use crate::llvm::edges::Slots;
pub use crate::wording::grammar::*;

const LONGEST_NAME: usize = 80;

pub struct Words {
    /// Stable, for scripts: `call`, `initializer`.
    pub kind: &'static str,
    /// Its place in the holder: `initializer[0][4]`.
    pub place: String,
    /// For an arrow in a picture: `slot 4`.
    pub short: String,
    /// With the holder: `slot 4 of vtable for Square`.
    pub text: String,
}

/// Puts the hops of one answer into words.
pub struct Wording<'a> {
    case: Case<'a>,
    /// Those of large tables, which an answer can come back to for every slot.
    initializers: RefCell<HashMap<SymbolId, Slots>>,
}

impl<'a> Wording<'a> {
    pub fn new(case: Case<'a>) -> Self {
        Self {
            case,
            initializers: RefCell::default(),
        }
    }

    pub fn words(&self, hop: Hop) -> Words {
        let graph = self.case.graph;
        let holder = self.case.owner_called(hop.from);
        let plain = |kind, place: String, text| Words {
            kind,
            short: place.clone(),
            place,
            text,
        };
        match hop.via {
            Via::Field(index) => plain(
                "field",
                format!("field {index}"),
                format!("field {index} of {holder}"),
            ),
            Via::Use(UseKind::Comdat(comdat), _) => Words {
                kind: "comdat",
                place: format!(
                    "comdat {}",
                    spell('$', graph.names.get(graph.comdats[comdat].name))
                ),
                short: "comdat".to_owned(),
                text: format!("the comdat that it shares with {holder}"),
            },
            Via::Use(UseKind::VirtualCall(call), _) => self.virtual_call(hop, call, &holder),
            Via::Use(UseKind::Replacement(id), _) => {
                let mut words = self.site(&graph.references[id], &holder);
                words.text = format!("{}, as GlobalOpt rewrites it", words.text);
                words
            }
            Via::Use(UseKind::Reference(id), _) => {
                let reference = &graph.references[id];
                let inner = self
                    .slot(hop, reference, &holder)
                    .or_else(|| self.value(reference, &holder));
                let mut words = inner.unwrap_or_else(|| self.site(reference, &holder));
                if let Some(wrapper) = reference.wrapper.map(wrapper_name) {
                    words.place = format!("{wrapper} in {}", words.place);
                    words.text = format!("a `{wrapper}` in {}", words.text);
                }
                words
            }
            Via::Mention { reference, node } => {
                let mut words = self.site(&graph.references[reference], &holder);
                if let Some(node) = node {
                    let (class, phrase) = node_words(graph, node);
                    words.place = format!("{class} under {}", words.place);
                    words.text = format!("{phrase} under {}", words.text);
                }
                words
            }
        }
    }

    fn virtual_call(&self, hop: Hop, index: u32, holder: &str) -> Words {
        let VirtualCall { load, vtable, .. } = self.case.virtual_call(hop, index);
        let id = match load.type_id {
            Operand::String(id) => name_text(self.case.graph, id),
            _ => "(a node)".to_owned(),
        };
        let slot = format!("type id {id}, offset {}", load.offset.unwrap_or_default());
        Words {
            kind: "virtual-call",
            place: format!("virtual call, {slot}"),
            short: "virtual call".to_owned(),
            text: format!(
                "a virtual call in {holder} ({slot}), through {}",
                self.case.naming.called(vtable)
            ),
        }
    }

    /// For a symbol inside an aggregate initializer.
    fn slot(&self, hop: Hop, reference: &Reference, holder: &str) -> Option<Words> {
        const LARGE: usize = 64;
        let graph = self.case.graph;
        let (from, to) = (
            hop.from
                .symbol()
                .filter(|_| reference.kind == RefKind::Initializer)?,
            hop.to.symbol()?,
        );
        let mut initializers = self.initializers.borrow_mut();
        let slots = initializers
            .remove(&from)
            .or_else(|| Some(Slots::new(graph, graph.symbols[from].value?)))?;
        let path = slots.path_to(to);
        if slots.part_count() > LARGE {
            initializers.insert(from, slots);
        }
        let is_slot = graph.symbols[to].kind == SymbolKind::Function || holder.contains("vtable for");
        let short = match graph.symbols[from].linkage {
            Linkage::Appending => format!("entry {}", path.first()?),
            _ if is_slot => format!("slot {}", path.last()?),
            _ => format!("element {}", path.last()?),
        };
        let place = path.iter().fold("initializer".to_owned(), |place, index| {
            format!("{place}[{index}]")
        });
        Some(Words {
            kind: "initializer",
            place,
            text: format!("{short} of {holder}"),
            short,
        })
    }

    /// For a Decl inside the value of another.
    fn value(&self, reference: &Reference, holder: &str) -> Option<Words> {
        const LONGEST_LABEL: usize = 24;
        let (graph, id) = (self.case.graph, ValueId(reference.index()));
        let tag = name_text(graph, graph.values.all.get(id.0 as usize)?.tag);
        let path = graph.values.path(&graph.names, id);
        let place = printable(&path, LONGEST_NAME);
        let text = format!("the {tag} at {place} of {holder}");
        Some(Words {
            short: printable(&path, LONGEST_LABEL),
            place,
            text,
            ..self.site(reference, holder)
        })
    }

    fn site(&self, reference: &Reference, holder: &str) -> Words {
        let opcode = reference.opcode;
        let detail = reference.site().detail;
        let instruction = opcode.name();
        let an_instruction = with_article(instruction);
        let attachment = || format!("!{}", name_text(self.case.graph, Name(detail)));
        let of_holder = |kind, place: &str| (kind, place.to_owned(), format!("the {place} of"));
        let (kind, place, phrase) = match reference.kind {
            RefKind::Initializer => of_holder("initializer", "initializer"),
            RefKind::Aliasee => of_holder("aliasee", "aliasee"),
            RefKind::Resolver => of_holder("resolver", "resolver"),
            RefKind::Personality => of_holder("personality", "personality"),
            RefKind::Prefix => of_holder("prefix", "prefix data"),
            RefKind::Prologue => of_holder("prologue", "prologue data"),
            RefKind::VariableType | RefKind::AliasType | RefKind::IfuncType => {
                of_holder("value-type", "type")
            }
            RefKind::Signature => of_holder("signature", "signature"),
            RefKind::DeclValue => of_holder("val", "val"),
            RefKind::DeclInit => of_holder("init", "init"),
            RefKind::DeclBody => of_holder("body", "body"),
            RefKind::DeclType => of_holder("ty", "type"),
            RefKind::Callee | RefKind::DebugIntrinsic => {
                ("call", instruction.into(), format!("{an_instruction} in"))
            }
            RefKind::Argument | RefKind::LifetimeMarker | RefKind::RetiredArgument => (
                "argument",
                format!("argument {detail}"),
                format!("argument {detail} of {an_instruction} in"),
            ),
            RefKind::Bundle => (
                "bundle",
                "operand bundle".into(),
                format!("an operand bundle of {an_instruction} in"),
            ),
            RefKind::Operand => ("operand", instruction.into(), format!("{an_instruction} in")),
            RefKind::Attribute | RefKind::VariableAttribute => {
                ("attribute", "attribute".into(), "an attribute in".into())
            }
            RefKind::Allocated => ("alloca", "alloca".into(), "an alloca in".into()),
            RefKind::GepSource => ("gep-source", instruction.into(), format!("{an_instruction} in")),
            RefKind::InstructionType => (
                "instruction-type",
                instruction.into(),
                format!("{an_instruction} in"),
            ),
            RefKind::GlobalAttachment => (
                "attachment",
                attachment(),
                format!("the {} attachment of", attachment()),
            ),
            RefKind::InstructionAttachment => (
                "attachment",
                attachment(),
                format!("the {} attachment of {an_instruction} in", attachment()),
            ),
            RefKind::DebugLocation => ("debug-location", "!dbg".into(), "a debug location in".into()),
            RefKind::MetadataArgument => {
                let place = format!("metadata argument {detail}");
                (
                    "metadata-argument",
                    place.clone(),
                    format!("{place} of {an_instruction} in"),
                )
            }
            RefKind::DebugValue => ("debug-value", "debug value".into(), "a debug value in".into()),
            RefKind::ArgList => (
                "diarglist",
                format!("DIArgList argument {detail}"),
                format!("argument {detail} of a DIArgList in"),
            ),
            RefKind::DebugVariable => {
                let of = if opcode == Opcode::DebugRecord {
                    "a debug record"
                } else {
                    "a debug intrinsic"
                };
                (
                    "debug-variable",
                    "debug variable".into(),
                    format!("the variable of {of} in"),
                )
            }
            RefKind::NamedMetadata => (
                "named-metadata",
                format!("operand {detail}"),
                format!("operand {detail} of"),
            ),
        };
        let short = if reference.kind == RefKind::ArgList {
            "DIArgList".to_owned()
        } else {
            place.clone()
        };
        Words {
            kind,
            short,
            place,
            text: format!("{phrase} {holder}"),
        }
    }
}

impl Case<'_> {
    /// As LLVM prints it.
    pub fn owner_name(self, owner: Owner) -> String {
        match owner {
            Owner::Subject(subject) => subject.name(self.graph),
            Owner::List(list) => {
                format!(
                    "!{}",
                    name_text(self.graph, self.graph.metadata.named[list as usize].name)
                )
            }
        }
    }

    pub fn owner_called(self, owner: Owner) -> String {
        owner
            .subject()
            .map_or_else(|| self.owner_name(owner), |subject| self.naming.called(subject))
    }

    pub fn virtual_call(self, hop: Hop, call: u32) -> VirtualCall {
        let caller = hop.from.symbol().expect("only a function makes a virtual call");
        self.outcome.edges.vtables.call(caller, call)
    }

    /// Where a hop is written.
    pub fn position(self, hop: Hop) -> Position {
        let graph = self.graph;
        match hop.via {
            Via::Use(UseKind::Reference(reference) | UseKind::Replacement(reference), _)
            | Via::Mention {
                reference,
                node: None,
            } => graph.references[reference].at,
            Via::Mention { node: Some(node), .. } => graph.metadata[node].at,
            Via::Use(UseKind::VirtualCall(call), _) => self.virtual_call(hop, call).load.at,
            Via::Use(UseKind::Comdat(_), _) => hop.to.span(graph).start,
            Via::Field(_) => hop.from.subject().unwrap_or(hop.to).span(graph).start,
        }
    }
}

impl Hop {
    /// Whether it is a reference that a person could remove. Membership of a comdat is not.
    pub fn is_cuttable(self) -> bool {
        matches!(
            (self.via, self.to),
            (
                Via::Use(
                    UseKind::Reference(_) | UseKind::Replacement(_) | UseKind::VirtualCall(_),
                    _
                ),
                Subject::Symbol(_)
            )
        )
    }
}

/// What a metadata node is, as a word and as a phrase.
fn node_words(graph: &Module, node: NodeId) -> (String, String) {
    let NodeClass::Debug(class) = graph.metadata[node].class else {
        return ("node".into(), "a metadata node".into());
    };
    let class = name_text(graph, class);
    let phrase = if class == "DITemplateValueParameter" {
        "a template parameter".into()
    } else {
        with_article(&class)
    };
    (class, phrase)
}

fn wrapper_name(wrapper: Wrapper) -> &'static str {
    match wrapper {
        Wrapper::BlockAddress => "blockaddress",
        Wrapper::DsoLocalEquivalent => "dso_local_equivalent",
        Wrapper::NoCfi => "no_cfi",
        Wrapper::PtrAuth => "ptrauth",
    }
}

pub fn name_text(graph: &Module, name: Name) -> String {
    printable(&String::from_utf8_lossy(graph.names.get(name)), LONGEST_NAME)
}
