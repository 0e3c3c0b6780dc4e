//! The bytes of one column. Values that are alike lie side by side there, which is what makes a snapshot small.

use bytes::Bytes;
use foldhash::HashMap;

use crate::base::{Id, Table, define_ids};
use crate::diagnostic::SnapshotProblem;

type Result<T> = std::result::Result<T, SnapshotProblem>;

define_ids! {
    /// An index into `Texts`. The first is the empty text.
    #[derive(Default)]
    TextId,
}

/// The texts of all columns.
pub struct Texts(Table<TextId, Bytes>);

impl Default for Texts {
    fn default() -> Self {
        Self([Bytes::new()].into_iter().collect())
    }
}

impl Texts {
    pub fn add(&mut self, text: Bytes) -> TextId {
        if text.is_empty() {
            TextId::default()
        } else {
            self.0.push(text)
        }
    }

    pub fn bytes(&self, id: TextId) -> &[u8] {
        &self.0[id]
    }

    /// Empty for a name that is not UTF-8.
    pub fn text(&self, id: TextId) -> &str {
        str::from_utf8(self.bytes(id)).unwrap_or_default()
    }

    pub fn optional(&self, id: TextId) -> Option<&str> {
        Some(self.text(id)).filter(|text| !text.is_empty())
    }
}

/// How the values of a column are written. Every number is LEB128.
#[derive(Clone, Copy)]
pub enum Coding {
    /// As it is.
    Plain,
    /// Its difference from the value before: twice that if it is not negative, and else one less than twice its size.
    Near,
    /// Twice the value if that is at most the highest so far, and else one less than twice its lead over that.
    Shared,
    /// The number of different texts, each with its length, and then for each row a `Shared` index of one, from 1.
    Text,
}

pub fn encode(values: &[u64], coding: Coding, texts: &Texts) -> Vec<u8> {
    let mut column = Vec::new();
    let mut previous = 0;
    let mut highest = 0;
    let indexes;
    let values = if matches!(coding, Coding::Text) {
        indexes = write_dictionary(&mut column, values, texts);
        &indexes
    } else {
        values
    };
    for &value in values {
        let number = match coding {
            Coding::Plain => value,
            Coding::Near if value >= previous => 2 * (value - previous),
            Coding::Near => 2 * (previous - value) - 1,
            Coding::Shared | Coding::Text if value <= highest => 2 * value,
            Coding::Shared | Coding::Text => 2 * (value - highest) - 1,
        };
        write_number(&mut column, number);
        previous = value;
        highest = highest.max(value);
    }
    column
}

/// The values of a `Text` column are ids of what it adds to `texts`.
pub fn decode(column: &Bytes, coding: Coding, texts: &mut Texts) -> Result<Vec<u64>> {
    let mut reader = Reader::new(column);
    let mut dictionary = vec![TextId::default()];
    if matches!(coding, Coding::Text) {
        for _ in 0..reader.number()? {
            dictionary.push(texts.add(column.slice_ref(reader.bytes()?)));
        }
    }
    let mut values = Vec::new();
    let mut previous: u64 = 0;
    let mut highest: u64 = 0;
    while !reader.is_at_end() {
        let number = reader.number()?;
        let (half, is_odd) = (number.div_ceil(2), number % 2 == 1);
        let value = match coding {
            Coding::Plain => Some(number),
            Coding::Near if is_odd => previous.checked_sub(half),
            Coding::Near => previous.checked_add(half),
            Coding::Shared | Coding::Text if is_odd => highest.checked_add(half),
            Coding::Shared | Coding::Text => Some(half),
        };
        previous = value.ok_or(SnapshotProblem::Damaged)?;
        highest = highest.max(previous);
        values.push(previous);
    }
    if matches!(coding, Coding::Text) {
        for value in &mut values {
            let id = usize::try_from(*value)
                .ok()
                .and_then(|index| dictionary.get(index));
            *value = id.ok_or(SnapshotProblem::Damaged)?.0.into();
        }
    }
    Ok(values)
}

/// Gives the index of each row's text.
fn write_dictionary(column: &mut Vec<u8>, ids: &[u64], texts: &Texts) -> Vec<u64> {
    let mut dictionary: Vec<&[u8]> = Vec::new();
    let mut index_of = HashMap::<&[u8], u64>::from_iter([(&[][..], 0)]);
    let mut indexes = Vec::new();
    for &id in ids {
        let text = texts.bytes(TextId::new(id as usize));
        indexes.push(*index_of.entry(text).or_insert_with(|| {
            dictionary.push(text);
            dictionary.len() as u64
        }));
    }
    write_number(column, dictionary.len() as u64);
    for text in dictionary {
        write_bytes(column, text);
    }
    indexes
}

pub fn write_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    write_number(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

fn write_number(out: &mut Vec<u8>, number: u64) {
    // Writing to a `Vec` cannot fail.
    _ = leb128::write::unsigned(out, number);
}

pub struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// A length, and that many bytes.
    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let length = usize::try_from(self.number()?).map_err(|_| SnapshotProblem::Damaged)?;
        self.rest.split_off(..length).ok_or(SnapshotProblem::Damaged)
    }

    fn number(&mut self) -> Result<u64> {
        leb128::read::unsigned(&mut self.rest).map_err(|_| SnapshotProblem::Damaged)
    }
}
