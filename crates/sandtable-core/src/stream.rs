use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::{Dice, Faces, Side};

/// What a stream of random numbers is used for. Keeping uses apart keeps paired games paired:
/// a rule that rolls one more die does not change who is drawn next from the bag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Setup,
    Draws,
    Dice,
    Bot(Side),
    /// Which of the population's players a side has.
    Style(Side),
}

/// Random numbers keyed by a seed, a game's index and a [`Lane`].
///
/// The mapping from ChaCha's output is our own, so upgrading a library cannot change a game.
#[derive(Debug)]
pub struct Stream(ChaCha8Rng);

impl Stream {
    pub fn new(seed: u64, index: u64, lane: Lane) -> Stream {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&index.to_le_bytes());
        key[16] = match lane {
            Lane::Setup => 0,
            Lane::Draws => 1,
            Lane::Dice => 2,
            Lane::Bot(Side::A) => 3,
            Lane::Bot(Side::B) => 4,
            Lane::Style(Side::A) => 5,
            Lane::Style(Side::B) => 6,
        };
        Stream(ChaCha8Rng::from_seed(key))
    }

    /// A number below `limit`, each equally likely. `limit` must be from 1 to `u32::MAX`.
    #[inline]
    pub fn below(&mut self, limit: usize) -> usize {
        let limit = limit as u32;
        loop {
            let number = self.0.next_u32();
            let rest = number % limit;
            // The last run of `limit` numbers may be cut short, so it is not used.
            if number - rest <= u32::MAX - limit {
                return rest as usize;
            }
        }
    }

    /// A number from 0 up to but not including 1.
    #[inline]
    pub fn share(&mut self) -> f32 {
        const STEPS: u32 = 1 << 16;
        (self.0.next_u32() % STEPS) as f32 / STEPS as f32
    }

    /// A seed for other streams.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below(high.abs_diff(low) as usize + 1) as i32
    }

    #[inline]
    pub fn d6(&mut self) -> u8 {
        self.below(6) as u8 + 1
    }

    pub fn pick<'a, T>(&mut self, from: &'a [T]) -> Option<&'a T> {
        (!from.is_empty()).then(|| &from[self.below(from.len())])
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Answers rolls from a seed.
#[derive(Debug)]
pub struct Roller {
    dice: Stream,
    draws: Stream,
}

impl Roller {
    pub fn new(seed: u64, index: u64) -> Roller {
        Roller {
            dice: Stream::new(seed, index, Lane::Dice),
            draws: Stream::new(seed, index, Lane::Draws),
        }
    }

    pub fn roll(&mut self, dice: &Dice) -> Faces {
        let Dice::Draw { piles } = dice else {
            let mut faces: Faces = (0..dice.count()).map(|_| self.dice.d6()).collect();
            (0..dice.rolled_again(&faces)).for_each(|_| faces.push(self.dice.d6()));
            return faces;
        };
        let drawn = self.draws.below(piles.iter().map(|&pile| usize::from(pile)).sum());
        let mut passed = 0;
        let before = piles.iter().take_while(|&&pile| {
            passed += usize::from(pile);
            passed <= drawn
        });
        Faces::from_slice(&[before.count() as u8])
    }
}
