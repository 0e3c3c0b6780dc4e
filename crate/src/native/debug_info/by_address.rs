//! Finds what covers an address: a unit, a function, an inlined call or a sequence of lines.

use gimli::{Range, RangeIter};

use super::reader::Reader;

pub struct ByAddress<T>(Vec<(Range, T)>);

impl<T> Default for ByAddress<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> ByAddress<T> {
    pub fn add(&mut self, range: Range, value: T) {
        if range.begin < range.end {
            self.0.push((range, value));
        }
    }

    /// A damaged list counts up to its damage.
    pub fn add_all(&mut self, ranges: gimli::Result<RangeIter<Reader>>, value: T) {
        let Ok(mut ranges) = ranges else { return };
        while let Ok(Some(range)) = ranges.next() {
            self.add(range, value);
        }
    }

    /// It comes between adding and finding.
    pub fn sort(&mut self) {
        self.0.sort_by_key(|(range, _)| range.begin);
    }

    pub fn find(&self, address: u64) -> Option<T> {
        let after = self.0.partition_point(|(range, _)| range.begin <= address);
        let &(range, value) = self.0[..after].last()?;
        (address < range.end).then_some(value)
    }
}
