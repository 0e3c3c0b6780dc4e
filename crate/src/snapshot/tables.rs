//! The tables of a snapshot. Their names, and those of their columns, are the format.
//!
//! A later release may add tables and columns to version 1, since a reader skips those that it does not know. A
//! table that a file lacks is empty, and whoever adds a column must let it be missing too. Any other change needs a new version, and a reader for this one beside it.
//!
//! An optional index of a row is that index plus one, or 0.

use bytes::Bytes;
use foldhash::HashMap;

use super::columns::{self, Coding};
pub use super::columns::{TextId, Texts};
use super::container;
use crate::diagnostic::SnapshotProblem;

type Result<T> = std::result::Result<T, SnapshotProblem>;

/// Declares each table's row, and how all are written and read.
macro_rules! tables {
    ($($(#[$doc:meta])* $table:ident: $row:ident {
        $($(#[$column_doc:meta])* $column:ident: $type:ty as $coding:ident,)*
    })*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
            pub struct $row {
                $($(#[$column_doc])* pub $column: $type,)*
            }
        )*

        #[derive(Default)]
        pub struct Tables {
            pub texts: Texts,
            $(pub $table: Vec<$row>,)*
        }

        impl Tables {
            pub fn write(&self) -> Result<Vec<u8>> {
                let mut written = Vec::new();
                $($(
                    let values: Vec<u64> = self.$table.iter().map(|row| row.$column.to_number()).collect();
                    let name = concat!(stringify!($table), ".", stringify!($column));
                    written.push((name.to_owned(), columns::encode(&values, Coding::$coding, &self.texts)));
                )*)*
                container::pack(&written)
            }

            /// The indexes in the rows are yet to be checked.
            pub(super) fn read(file: &[u8]) -> Result<Self> {
                let written = container::unpack(file)?;
                let mut tables = Self::default();
                $(
                    let names = [$(concat!(stringify!($table), ".", stringify!($column))),*];
                    let most_rows = shortest_length(&written, &names);
                    let mut row_count = None;
                    $(
                        let values = match written.get(concat!(stringify!($table), ".", stringify!($column))) {
                            Some(column) => columns::decode(column, Coding::$coding, &mut tables.texts)?,
                            None => Vec::new(),
                        };
                        if *row_count.get_or_insert(values.len()) != values.len() || values.len() > most_rows {
                            return Err(SnapshotProblem::Damaged);
                        }
                        tables.$table.resize(values.len(), $row::default());
                        for (row, value) in tables.$table.iter_mut().zip(values) {
                            row.$column = Cell::from_number(value).ok_or(SnapshotProblem::Damaged)?;
                        }
                    )*
                )*
                Ok(tables)
            }
        }
    };
}

tables! {
    /// What holds for the whole program. `words` has the keys, and one may come several times.
    facts: FactRow {
        key: TextId as Text,
        value: TextId as Text,
    }

    modules: ModuleRow {
        name: TextId as Text,
        is_linked: bool as Plain,
        /// Optional: the item for which an archive member was linked.
        pulled_by: u32 as Near,
    }

    /// The symbols, then the types, then the anchors.
    items: ItemRow {
        name: TextId as Text,
        /// Optional: the number of an item that has no name.
        number: u32 as Near,
        /// As the toolchain prints it, unless that is the name with the usual sigil and escapes.
        printed: TextId as Text,
        /// Empty and 0 unless linking renamed it.
        original_name: TextId as Text,
        original_number: u32 as Near,
        kind: TextId as Text,
        /// Words with spaces between them.
        flags: TextId as Text,
        module: u32 as Near,
        /// Its place in the order of the input.
        rank: u32 as Near,
        /// Its place in the order in which the collector decided.
        turn: u32 as Near,
        status: TextId as Text,
        /// The sort of root that a symbol is, or what is special about a type's status.
        cause: TextId as Text,
        /// Optional: the holder of the edge by which the collector first came to it.
        first_holder: u32 as Near,
        /// Optional: the site of that edge.
        first_site: u32 as Near,
        linkage: TextId as Text,
        comdat: TextId as Text,
        /// Optional: an item.
        merged_into: u32 as Plain,
        field_count: u32 as Plain,
        shape: TextId as Text,
        /// Optional. Without it, the size in its object.
        encoded_length: u64 as Plain,
        /// Optional: the frame of its definition.
        definition: u32 as Near,
        /// Empty if that is the file of its definition.
        source_file: TextId as Text,
        output_section: TextId as Text,
        /// Its input section.
        section: TextId as Text,
        /// Optional: the size that its object gives it or, with the flag `overhead`, how much more `file_bytes` is.
        size_in_object: u64 as Plain,
        file_bytes: u64 as Plain,
        ram_bytes: u64 as Plain,
        instructions: u64 as Plain,
        data_bytes: u64 as Plain,
        symbols: u64 as Plain,
        functions: u64 as Plain,
        /// The rest are the words of `liveness::Recorded`.
        meaning: TextId as Text,
        root: TextId as Text,
        no_root: TextId as Text,
        linking: TextId as Text,
        left_out: TextId as Text,
        losing_referrer: TextId as Text,
        extraction: TextId as Text,
    }

    /// In the order of their items: the parts by which a constant without a stable name is found in another build.
    leaves: LeafRow {
        item: u32 as Near,
        /// Optional: the item that it points to.
        target: u32 as Near,
        /// Of anything else.
        digest: u32 as Plain,
    }

    /// In the order of their items: the shares of a symbol's size that lie in a table which the linker makes.
    shares: ShareRow {
        item: u32 as Near,
        table: TextId as Text,
        file_bytes: u64 as Plain,
        ram_bytes: u64 as Plain,
    }

    /// One holder after another.
    edges: EdgeRow {
        from: u32 as Near,
        to: u32 as Near,
        site: u32 as Shared,
        /// How many references it stands for. The site is that of the first.
        count: u32 as Plain,
        /// Whether it keeps its target alive.
        keeps: bool as Plain,
    }

    /// Where in its holder an edge is, and what stands in its way.
    sites: SiteRow {
        place: u32 as Shared,
        /// Of a relocation, from the start of its holder.
        offset: u32 as Near,
        /// Optional: its innermost frame.
        frame: u32 as Near,
        /// Optional: the module that it is written in, if that is not its holder's.
        module: u32 as Plain,
    }

    /// The words of `liveness::RecordedPlace`, and what the collector makes of an edge there.
    places: PlaceRow {
        role: TextId as Text,
        kind: TextId as Text,
        place: TextId as Text,
        short: TextId as Text,
        text: TextId as Text,
        /// Empty if there is none.
        obstacle: TextId as Text,
        rule: TextId as Text,
        obstacle_words: TextId as Text,
    }

    frames: FrameRow {
        scope: u32 as Shared,
        line: u32 as Plain,
        /// How many rows before this one the frame that it was inlined into is, or 0.
        outer: u32 as Plain,
    }

    /// A function in a file.
    scopes: ScopeRow {
        /// Whether it has the name of the symbol that the frame is asked of.
        is_holder: bool as Plain,
        function: TextId as Text,
        file: TextId as Text,
        directory: TextId as Text,
    }

    groups: GroupRow {
        kind: TextId as Text,
        name: TextId as Text,
    }

    /// In the order of their groups. A symbol that is both holder and member has two rows.
    memberships: MembershipRow {
        group: u32 as Near,
        item: u32 as Near,
        /// Optional, and only for a holder: the site of its edges to the members.
        site: u32 as Near,
    }

    findings: FindingRow {
        code: TextId as Text,
        subject: TextId as Text,
        message: TextId as Text,
        help: TextId as Text,
        /// Optional.
        item: u32 as Plain,
        /// Optional.
        module: u32 as Plain,
    }
}

/// A row takes at least one byte of each column, so no column can claim more memory than all of them pay for.
fn shortest_length(written: &HashMap<String, Bytes>, names: &[&str]) -> usize {
    let length = |name: &&str| written.get(*name).map_or(0, Bytes::len);
    names.iter().map(length).min().unwrap_or(0)
}

/// What a column can hold.
trait Cell: Sized {
    fn to_number(self) -> u64;
    fn from_number(number: u64) -> Option<Self>;
}

impl Cell for u64 {
    fn to_number(self) -> u64 {
        self
    }

    fn from_number(number: u64) -> Option<Self> {
        Some(number)
    }
}

impl Cell for u32 {
    fn to_number(self) -> u64 {
        self.into()
    }

    fn from_number(number: u64) -> Option<Self> {
        number.try_into().ok()
    }
}

impl Cell for bool {
    fn to_number(self) -> u64 {
        self.into()
    }

    fn from_number(number: u64) -> Option<Self> {
        Some(number != 0)
    }
}

impl Cell for TextId {
    fn to_number(self) -> u64 {
        self.0.into()
    }

    fn from_number(number: u64) -> Option<Self> {
        u32::from_number(number).map(Self)
    }
}
