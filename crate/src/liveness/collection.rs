//! What a collector made of a program: statuses, the edges that it did and did not follow, and its reasons.

use super::{
    Edge, Frame, ItemId, LinkerTable, NoRootReason, Place, RootReason, ScriptLine, SectionVerdict, Site,
    Size, Status, TypeReason, Value,
};
use crate::base::{Position, Table, define_ids};
use crate::diagnostic::Result;

define_ids! {
    /// An index into `Collection::groups`.
    GroupId,
}

pub trait Collection: Send + Sync {
    /// Of a symbol or a type.
    fn status(&self, item: ItemId) -> Status;

    /// For an alive symbol: why chains start at it, if they do.
    fn root_reason(&self, symbol: ItemId) -> Option<RootReason>;

    /// Where a linker script makes a symbol a root, or drops it.
    fn script_line(&self, _symbol: ItemId) -> Option<&ScriptLine> {
        None
    }

    /// For a removed symbol.
    fn no_root_reason(&self, symbol: ItemId) -> NoRootReason;

    fn type_reason(&self, _ty: ItemId) -> Option<TypeReason> {
        None
    }

    /// The edge by which the collector first came to an item or, for a lost type, would have had to come.
    fn first_edge(&self, item: ItemId) -> Option<Edge>;

    /// Whether going back along first edges gives a shortest chain, as it does after marking breadth first.
    fn first_edges_are_shortest(&self) -> bool;

    /// Visits the references by which a symbol keeps others alive, in order. It decodes nothing.
    fn keeping_edges(&self, symbol: ItemId, visit: &mut dyn FnMut(Edge));

    /// Whether an alive symbol has a reference to another, followed or not.
    fn refers_to(&self, holder: ItemId, target: ItemId) -> bool;

    /// Visits every edge but those through groups, followed or not, one holder after another.
    /// It decodes every function body, which is why it can fail.
    fn all_edges(&self, visit: &mut dyn FnMut(Edge)) -> Result<()>;

    /// Those of `all_edges` that lead to a `wanted` item, in the same order.
    fn edges_into(&self, wanted: &Table<ItemId, bool>, visit: &mut dyn FnMut(Edge)) -> Result<()> {
        self.all_edges(&mut |edge| {
            if wanted[edge.to] {
                visit(edge);
            }
        })
    }

    /// The groups that have more than one member.
    fn groups(&self) -> Vec<Group> {
        Vec::new()
    }

    fn place(&self, edge: Edge) -> Place;

    /// Where an edge is written.
    fn position(&self, edge: Edge) -> Position;

    /// Where an edge is in the source code: the innermost frame first, through inlining, and the holder's last.
    fn frames(&self, _edge: Edge) -> Vec<Frame> {
        Vec::new()
    }

    /// A symbol's own size. That of a removed function is known only after `all_edges`.
    fn size(&self, symbol: ItemId) -> Size;

    /// What is alive only because the linker does not collect. `None` if it does.
    fn unswept(&self) -> Option<Size> {
        None
    }

    /// Module by module. Only machine code has any.
    fn sections(&self) -> Vec<SectionVerdict<'_>> {
        Vec::new()
    }

    /// Visits the shares of an alive symbol's size that lie outside its own section of the output.
    fn table_entries(&self, _symbol: ItemId, _visit: &mut dyn FnMut(LinkerTable, Size)) {}

    /// What happened to the symbols, in order.
    fn events(&self) -> Vec<Event>;

    /// How many values an item has, if it is a tree of them.
    fn value_count(&self, _item: ItemId) -> Option<usize> {
        None
    }

    /// The value with an index in pre-order.
    fn value(&self, _item: ItemId, _index: usize) -> Option<Value<'_>> {
        None
    }
}

/// Symbols that are kept together: if any holder is alive, so is every member.
#[derive(Debug, Clone)]
pub struct Group {
    pub kind: GroupKind,
    pub name: Vec<u8>,
    /// Each holder, with the site of the edges from it to the members.
    pub holders: Vec<(ItemId, Site)>,
    pub members: Vec<ItemId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GroupKind {
    /// Its holders are its members, and a symbol is in at most one.
    Comdat,
    /// Its holders are the virtual calls through one slot, and its members the functions in that slot.
    VirtualSlot,
    /// As a comdat, for the symbols of one section.
    Section,
    /// As a comdat, for the symbols at one address.
    Address,
    /// Its holders are the definitions of an object, and its members what stays once any of them does.
    Object,
}

impl GroupKind {
    /// Whether its holders are its members. A symbol is in at most one such group.
    pub fn is_mutual(self) -> bool {
        matches!(self, Self::Comdat | Self::Section | Self::Address)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// A symbol is alive without an edge to it.
    Rooted(ItemId),
    Marked(Edge),
    /// A Decl is marked, as the look-ahead comes to it.
    MarkedByLookAhead(Edge),
    /// A Decl is marked, as its holder is lowered.
    MarkedByLowering(Edge),
    /// A Decl's value and body are emitted.
    Lowered(ItemId),
    /// A symbol is deleted, after all marking.
    Swept(ItemId),
    /// A Decl is deleted when its turn comes, while marking goes on.
    Freed(ItemId),
    /// A Decl is needed after it has been freed.
    Dangled(Edge),
    TypeFound(Edge),
    /// The edge is the one that the collector does not follow.
    TypeLost(Edge),
    TypeDropped(ItemId),
    TypeMerged(ItemId),
    /// Linking kept a type apart from another of its name.
    TypeKeptApart(ItemId),
}

impl Event {
    /// What it happens to.
    pub fn item(self) -> ItemId {
        match self {
            Self::Rooted(item)
            | Self::Lowered(item)
            | Self::Swept(item)
            | Self::Freed(item)
            | Self::TypeDropped(item)
            | Self::TypeMerged(item)
            | Self::TypeKeptApart(item) => item,
            Self::Marked(edge)
            | Self::MarkedByLookAhead(edge)
            | Self::MarkedByLowering(edge)
            | Self::Dangled(edge)
            | Self::TypeFound(edge)
            | Self::TypeLost(edge) => edge.to,
        }
    }

    /// The edge that it happens through.
    pub fn edge(self) -> Option<Edge> {
        match self {
            Self::Marked(edge)
            | Self::MarkedByLookAhead(edge)
            | Self::MarkedByLowering(edge)
            | Self::Dangled(edge)
            | Self::TypeFound(edge)
            | Self::TypeLost(edge) => Some(edge),
            _ => None,
        }
    }

    /// Whether it gives its item the status that it ends with.
    pub fn is_decisive(self) -> bool {
        !matches!(self, Self::Lowered(_) | Self::Dangled(_) | Self::TypeKeptApart(_))
    }
}
