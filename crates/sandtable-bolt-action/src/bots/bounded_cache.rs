//! A memory of bounded size.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

/// Results by a 64-bit fingerprint of what they depend on, which may itself be kilobytes. It
/// forgets everything once it holds `MOST`.
pub struct BoundedCache<T, const MOST: usize>(RefCell<FxHashMap<u64, T>>);

impl<T, const MOST: usize> Default for BoundedCache<T, MOST> {
    fn default() -> Self {
        BoundedCache(RefCell::default())
    }
}

impl<T: Clone, const MOST: usize> BoundedCache<T, MOST> {
    pub fn get(&self, key: impl Hash, work_out: impl FnOnce() -> T) -> T {
        let mut entries = self.0.borrow_mut();
        if entries.len() >= MOST {
            entries.clear();
        }
        entries.entry(FxBuildHasher.hash_one(key)).or_insert_with(work_out).clone()
    }
}
