//! An array that can grow while it is shared, for what a lazily decoded body adds to a frozen module.

use appendvec::AppendVec;

use crate::base::Run;

/// A `Vec`, followed by the items that were appended through a shared reference. An item keeps its index for good.
///
/// A module read from text has nearly everything in the `Vec`, where reading it costs nothing extra.
pub struct AppendOnly<T> {
    owned: Vec<T>,
    shared: AppendVec<T>,
}

impl<T: Copy> AppendOnly<T> {
    pub fn len(&self) -> usize {
        self.owned.len() + self.shared.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &T {
        match self.owned.get(index) {
            Some(item) => item,
            None => self.get_shared(index),
        }
    }

    #[inline(never)]
    fn get_shared(&self, index: usize) -> &T {
        &self.shared[index - self.owned.len()]
    }

    /// The items that one call of `append` added.
    #[inline]
    pub fn slice(&self, run: Run) -> &[T] {
        match self.owned.get(run.range()) {
            Some(items) => items,
            None => self.shared_slice(run),
        }
    }

    #[inline(never)]
    fn shared_slice(&self, run: Run) -> &[T] {
        let range = run.range();
        let offset = self.owned.len();
        &self.shared[range.start - offset..range.end - offset]
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.owned.iter().chain(self.shared.iter())
    }

    /// Returns the item's index.
    pub fn push(&self, item: T) -> usize {
        self.owned.len() + self.shared.push(item)
    }

    /// `push` without a lock.
    #[inline]
    pub fn push_mut(&mut self, item: T) -> usize {
        let items = self.as_vec();
        items.push(item);
        items.len() - 1
    }

    /// Appends items so that they lie side by side. That can leave a gap of default items before them.
    pub fn append(&self, items: &[T]) -> Run
    where
        T: Default,
    {
        if items.is_empty() {
            return Run::default();
        }
        let range = self.shared.push_slice_copy(items);
        let offset = self.owned.len();
        Run {
            start: (offset + range.start) as u32,
            end: (offset + range.end) as u32,
        }
    }

    /// All the items as one `Vec`, which its only owner can change without a lock. It moves the shared items
    /// over first, so a hot loop should not alternate between this and `push` or `append`.
    #[inline]
    pub fn as_vec(&mut self) -> &mut Vec<T> {
        if self.shared.len_mut() > 0 {
            self.take_shared();
        }
        &mut self.owned
    }

    #[cold]
    fn take_shared(&mut self) {
        let shared = std::mem::take(&mut self.shared);
        self.owned.extend(shared.iter());
    }
}

impl<T> Default for AppendOnly<T> {
    fn default() -> Self {
        Self {
            owned: Vec::new(),
            shared: AppendVec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_keep_their_items_however_they_were_appended() {
        let mut array = AppendOnly::default();
        let mut appended = Vec::new();
        for length in 0..200 {
            let items: Vec<u32> = (length..2 * length).collect();
            let run = if length % 7 == 3 {
                Run::append(array.as_vec(), &items)
            } else {
                array.append(&items)
            };
            appended.push((run, items));
            for (run, items) in &appended {
                assert_eq!(array.slice(*run), items);
            }
        }
    }
}
