//! Pictures of a collection: the graph, a Decl's value, and the order of events.

use super::{Finding, Item, MapSummary, Measure, Region, Size, Span};

words! {
    /// What the collector made of a reference.
    #[non_exhaustive]
    pub enum EdgeState {
        /// It keeps its target.
        Followed = "followed",
        /// It would keep its target, but its holder is dead.
        Dead = "dead",
        /// The rules do not follow it.
        Unfollowed = "unfollowed",
        /// An option masks it.
        Cut = "cut",
        /// A survivor needs its target, which is removed or lost.
        Dangling = "dangling",
    }

    /// What the nodes of a [`GraphGroup`] share.
    #[non_exhaustive]
    pub enum GroupKind {
        /// They live and die together.
        Comdat = "comdat",
        /// They come from one module.
        Module = "module",
    }

    /// A text format for graphs.
    #[non_exhaustive]
    pub enum DiagramFormat {
        /// For Graphviz.
        Dot = "dot",
        /// For Markdown.
        Mermaid = "mermaid",
    }

    /// What the look-ahead of Zig's marker does with a value.
    #[non_exhaustive]
    pub enum LookAhead {
        /// It sees the value and whatever that names.
        Seen = "seen",
        /// It arrives at the value but does not look inside.
        Stopped = "stopped",
        /// It stopped further up.
        Unseen = "unseen",
    }

    /// What happens in a [`CollectionStep`].
    #[non_exhaustive]
    pub enum Action {
        /// A root is marked.
        Root = "root",
        /// A symbol is marked through a reference.
        Mark = "mark",
        /// A Decl is lowered.
        Lower = "lower",
        /// A symbol is deleted, or a Decl freed.
        Sweep = "sweep",
        /// A reference to a freed Decl is met.
        Dangle = "dangle",
        /// The type finder comes to a type.
        Retain = "retain",
        /// The type finder misses a type that a survivor uses.
        Lose = "lose",
        /// A type is left out, since nothing uses it.
        Drop = "drop",
        /// Linking replaces a type with another.
        Merge = "merge",
        /// Linking keeps a type beside another of its name.
        KeepApart = "keep-apart",
    }
}

questions! {
    /// Asks for the part of the graph that is worth drawing.
    pub struct GraphQuery {
        /// The NAME whose chains and neighbours are shown. By default the roots and what they retain most.
        pub around: Option<String>,
        /// The ids of fold nodes that were opened, in order. Each occurrence unfolds some more.
        pub open: Vec<String>,
        /// The most nodes to show before any fold is opened. A module that fits is shown whole. By default 150.
        pub nodes: Option<usize>,
        /// Whether to show that many, and not only the ones that explain most.
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub fill: bool,
        /// Whether to leave types out.
        pub hide_types: bool,
        /// Whether to leave out what is removed or dropped.
        pub hide_removed: bool,
        /// Whether a program that does not fit is shown as a map of its crates, libraries or files, unless there is
        /// a NAME to show it around. One that is all of one piece has no map.
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub map: bool,
        /// What sizes the regions of a map.
        #[cfg_attr(test, ts(optional = nullable))]
        pub measure: Option<Measure>,
    }
}

answers! {
    /// A part of the graph, with the rest folded away.
    pub struct GraphView {
        /// In the order of the input, so that an edit moves few of them.
        pub nodes: Vec<GraphNode>,
        /// At most one for each ordered pair of nodes.
        pub edges: Vec<GraphEdge>,
        /// Boxes around nodes.
        pub groups: Vec<GraphGroup>,
        /// How many symbols and types are not shown.
        pub hidden: usize,
        /// How many edges between the nodes are left out, because the picture is too dense.
        pub hidden_edges: usize,
        /// If it is a map, in which each node is a region.
        pub map: Option<MapSummary>,
        /// The first findings that put the answer in doubt, such as a root that matches nothing.
        pub caveats: Vec<Finding>,
    }

    /// A symbol, a type, a fold, a region of a map, or (with neither `item` nor `folded`) named metadata.
    pub struct GraphNode {
        /// The [`Item::id`], or a fold's value for [`GraphQuery::open`].
        pub id: String,
        /// What to draw.
        pub label: String,
        /// The symbol or type.
        pub item: Option<Item>,
        /// How many symbols and types a fold hides: those right inside it, and those that it is the nearest way to.
        pub folded: Option<usize>,
        /// The sizes of a region, which is a fold of all its symbols.
        pub region: Option<Region>,
        /// The id of its innermost group.
        pub group: Option<String>,
        /// Whether it is on a chain to [`GraphQuery::around`].
        pub on_chain: bool,
        /// What an alive symbol alone keeps alive.
        pub retained: Option<Size>,
        /// The index of the [`CollectionStep`] that marks it.
        pub marked_at: Option<usize>,
        /// The index of the [`CollectionStep`] that sweeps it.
        pub swept_at: Option<usize>,
        /// The index of the [`CollectionStep`] that gives a symbol or a type its status.
        pub decided_at: Option<usize>,
    }

    /// All references from one node to another.
    pub struct GraphEdge {
        /// The id of the holder's node.
        pub from: String,
        /// The id of the target's node.
        pub to: String,
        /// The kind of the reference that matters most, or `fold`, or between regions `join`.
        pub kind: String,
        /// A word or two to draw: `call`, `slot 5`. For a join, the share of its target that it brings in.
        pub label: String,
        /// How many references it stands for.
        pub count: usize,
        /// What the collector made of it.
        pub state: EdgeState,
        /// Whether it is on a chain to [`GraphQuery::around`].
        pub on_chain: bool,
        /// Whether a person could remove it.
        pub cuttable: bool,
    }

    /// A box around nodes.
    pub struct GraphGroup {
        /// What nodes and groups call it.
        pub id: String,
        /// What its nodes share.
        pub kind: GroupKind,
        /// What to draw.
        pub label: String,
        /// The id of the group around it.
        pub parent: Option<String>,
    }

    /// One value inside a Decl. A list of them is a tree in pre-order.
    pub struct ValueNode {
        /// 0 for the Decl's `val` and for each value of its `body`.
        pub depth: u32,
        /// Its place in its parent: `val`, `[0]`, `ptr`.
        pub field: String,
        /// Such as `slice`.
        pub tag: String,
        /// A leaf's data, cut short if it is long.
        pub text: Option<String>,
        /// The Decl that it names.
        pub target: Option<Item>,
        /// What the look-ahead does with it, where there is one: in the `val` of an anonymous Decl.
        pub look_ahead: Option<LookAhead>,
        /// The rule that stopped the look-ahead here by being off.
        pub rule: Option<String>,
        /// Its place in the input.
        pub span: Option<Span>,
    }

    /// One event of a collection.
    pub struct CollectionStep {
        /// What happens.
        pub action: Action,
        /// To what.
        pub item: Item,
        /// Through whose reference.
        pub by: Option<Item>,
        /// The event and its reason, as a sentence.
        pub text: String,
        /// The reference, or else the definition, in a text input.
        pub span: Option<Span>,
    }
}
