//! A memory of bounded size.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// Results by all the bytes that their key hashes, so a key may borrow and two can never be mistaken
/// for each other. It forgets everything once it holds `MOST`.
pub struct BoundedCache<T, const MOST: usize> {
    /// By the hash of their key, each with where that is among the `keys`.
    entries: RefCell<FxHashMap<u64, (Range<usize>, T)>>,
    /// End to end, which spares each an allocation.
    keys: RefCell<Bytes>,
}

#[derive(Default)]
struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    #[inline]
    fn write_u8(&mut self, byte: u8) {
        self.0.push(byte);
    }

    /// An enum's variant, which would otherwise take eight bytes.
    #[inline]
    fn write_isize(&mut self, variant: isize) {
        self.0.push(u8::try_from(variant).expect("no enum of a key has so many variants"));
    }

    fn finish(&self) -> u64 {
        unreachable!("only the bytes are wanted")
    }
}

impl<T, const MOST: usize> Default for BoundedCache<T, MOST> {
    fn default() -> Self {
        BoundedCache { entries: RefCell::default(), keys: RefCell::default() }
    }
}

impl<T: Clone, const MOST: usize> BoundedCache<T, MOST> {
    pub fn get(&self, key: impl Hash, work_out: impl FnOnce() -> T) -> T {
        let (mut entries, mut keys) = (self.entries.borrow_mut(), self.keys.borrow_mut());
        if entries.len() >= MOST {
            entries.clear();
            keys.0.clear();
        }
        let start = keys.0.len();
        key.hash(&mut *keys);
        let (bytes, end) = (&keys.0[start..], keys.0.len());
        let hash = FxBuildHasher.hash_one(bytes);
        let value = match entries.get(&hash) {
            Some((key, known)) if keys.0[key.clone()] == *bytes => known.clone(),
            Some(_) => work_out(),
            None => return entries.entry(hash).or_insert((start..end, work_out())).1.clone(),
        };
        keys.0.truncate(start);
        value
    }
}
