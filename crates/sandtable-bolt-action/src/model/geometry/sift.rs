//! Picking the few things that are near from the many that are not.

/// The indexes of the `items` that are `wanted`.
///
/// It tests a word's worth at a time into bits. Whether each one passes is a coin toss, and a branch
/// on that costs more than the test does, so `wanted` should have none either.
#[inline]
pub fn sift<T>(items: &[T], wanted: impl Fn(usize, &T) -> bool) -> impl Iterator<Item = usize> {
    const WORD: usize = u64::BITS as usize;
    let (mut bits, mut first, mut tested) = (0_u64, 0, 0);
    std::iter::from_fn(move || {
        while bits == 0 {
            let word = items.get(tested..).filter(|rest| !rest.is_empty())?.iter().take(WORD);
            let test = |(bit, item)| u64::from(wanted(tested + bit, item)) << bit;
            bits = word.enumerate().map(test).fold(0, |bits, bit| bits | bit);
            (first, tested) = (tested, tested + WORD);
        }
        let index = first + bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(index)
    })
}
