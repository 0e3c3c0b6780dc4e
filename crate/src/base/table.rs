//! Typed 32-bit indexes, and the flat arrays that they index.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

pub trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Declares `u32` newtypes that index a `Table`.
macro_rules! define_ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $crate::base::Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

pub(crate) use define_ids;

/// A run of consecutive ids.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Run {
    pub start: u32,
    pub end: u32,
}

impl Run {
    #[inline]
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub fn ids<I: Id>(self) -> impl DoubleEndedIterator<Item = I> + Clone + use<I> {
        self.range().map(I::new)
    }

    /// For a run that counts from the start of `outer`.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn within(self, outer: Self) -> Self {
        Self {
            start: outer.start + self.start,
            end: outer.start + self.end,
        }
    }

    /// Appends `items` to `pool` and says where they went.
    #[inline]
    pub fn append<T: Copy>(pool: &mut Vec<T>, items: &[T]) -> Self {
        let start = pool.len() as u32;
        pool.extend_from_slice(items);
        Self {
            start,
            end: pool.len() as u32,
        }
    }
}

/// A `Vec` indexed by one kind of id.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Table<I, T>(Vec<T>, PhantomData<fn(I)>);

impl<I: Id, T> Table<I, T> {
    pub fn filled(value: T, len: usize) -> Self
    where
        T: Clone,
    {
        Self(vec![value; len], PhantomData)
    }

    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity), PhantomData)
    }

    pub fn shrink_to_fit(&mut self) {
        self.0.shrink_to_fit();
    }

    #[inline]
    pub fn push(&mut self, value: T) -> I {
        self.0.push(value);
        I::new(self.0.len() - 1)
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + Clone + use<I, T> {
        (0..self.0.len()).map(I::new)
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (I, &T)> + Clone {
        self.0
            .iter()
            .enumerate()
            .map(|(index, value)| (I::new(index), value))
    }

    /// The entry for `id`, growing a side table to reach it.
    #[inline]
    pub fn slot(&mut self, id: I) -> &mut T
    where
        T: Default,
    {
        if id.index() >= self.0.len() {
            self.0.resize_with(id.index() + 1, T::default);
        }
        &mut self.0[id.index()]
    }
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for Table<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Self(items.into_iter().collect(), PhantomData)
    }
}

impl<I, T> Deref for Table<I, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<I, T> DerefMut for Table<I, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// For each id, a list of items: all the lists in one array.
#[derive(Debug, Clone)]
pub struct Groups<I, T> {
    /// Where each list starts in `items`, and then where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
    key: PhantomData<fn(I)>,
}

impl<I: Id, T> Groups<I, T> {
    /// Groups `pairs` by their id, which is below `keys`, keeping their order within a group.
    pub fn new(keys: usize, pairs: Vec<(I, T)>) -> Self
    where
        T: Clone,
    {
        let mut starts = vec![0; keys + 1];
        for (key, _) in &pairs {
            starts[key.index() + 1] += 1;
        }
        for key in 0..keys {
            starts[key + 1] += starts[key];
        }
        // Each of these is then overwritten.
        let mut items: Vec<T> = pairs.iter().map(|(_, item)| item.clone()).collect();
        let mut next_places = starts.clone();
        for (key, item) in pairs {
            let place = &mut next_places[key.index()];
            items[*place as usize] = item;
            *place += 1;
        }
        Self {
            starts,
            items,
            key: PhantomData,
        }
    }

    #[inline]
    pub fn get(&self, key: I) -> &[T] {
        match self.starts.get(key.index()..key.index() + 2) {
            Some(&[start, end]) => &self.items[start as usize..end as usize],
            _ => &[],
        }
    }
}

impl<I, T> Default for Groups<I, T> {
    fn default() -> Self {
        Self {
            starts: Vec::new(),
            items: Vec::new(),
            key: PhantomData,
        }
    }
}
