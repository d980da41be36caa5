//! Assets by name and by dense number.
//!
//! Numbers follow the order in which the game def lists things, so they change when the author
//! edits it. Whatever is stored uses names.

use std::marker::PhantomData;
use std::ops::Index;

use rustc_hash::FxHashMap;

/// The position of an asset among those of its kind, counting from 0.
pub trait Id: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl Id for $name {
            fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids!(SpriteId, SoundId, SongId, FontId);

#[derive(Clone, Debug)]
pub struct Named<I, T> {
    items: Vec<(String, T)>,
    by_name: FxHashMap<String, usize>,
    id: PhantomData<I>,
}

impl<I: Id, T> Named<I, T> {
    pub fn id(&self, name: &str) -> Option<I> {
        self.by_name.get(name).copied().map(I::from_index)
    }

    pub fn get(&self, id: I) -> Option<&T> {
        self.items.get(id.index()).map(|(_, item)| item)
    }

    pub fn name(&self, id: I) -> Option<&str> {
        self.items.get(id.index()).map(|(name, _)| name.as_str())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.items.iter().map(|(name, _)| name.as_str())
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &str, &T)> {
        let items = self.items.iter().enumerate();
        items.map(|(index, (name, item))| (I::from_index(index), name.as_str(), item))
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Something else under the same names and numbers, such as decoded sounds for their defs.
    pub fn map<U>(&self, mut convert: impl FnMut(&T) -> U) -> Named<I, U> {
        self.items.iter().map(|(name, item)| (name.clone(), convert(item))).collect()
    }
}

impl<I, T> Default for Named<I, T> {
    fn default() -> Self {
        std::iter::empty().collect()
    }
}

impl<I, T> FromIterator<(String, T)> for Named<I, T> {
    fn from_iter<Items: IntoIterator<Item = (String, T)>>(items: Items) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        let by_name = items.iter().enumerate().map(|(at, (name, _))| (name.clone(), at)).collect();
        Self { items, by_name, id: PhantomData }
    }
}

impl<I: Id, T> Index<I> for Named<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.items[id.index()].1
    }
}
