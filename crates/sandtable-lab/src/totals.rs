use sandtable_core::{BySide, Side, Tally, Winner};

/// What a batch came to. Everything is a count, so the order of the games cannot matter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub wins: BySide<u64>,
    pub draws: u64,
    /// Decisions and rolls applied.
    pub inputs: u64,
    pub rules_applied: Tally,
}

impl Totals {
    pub fn games(&self) -> u64 {
        self.wins.a + self.wins.b + self.draws
    }

    pub(crate) fn add_result(&mut self, winner: Winner) {
        match winner.side() {
            Some(side) => self.wins[side] += 1,
            None => self.draws += 1,
        }
    }

    pub(crate) fn add_rules(&mut self, tally: Tally) {
        for (id, count) in tally {
            *self.rules_applied.entry(id).or_default() += count;
        }
    }

    pub(crate) fn merge(mut self, other: Totals) -> Totals {
        for side in Side::BOTH {
            self.wins[side] += other.wins[side];
        }
        self.draws += other.draws;
        self.inputs += other.inputs;
        self.add_rules(other.rules_applied);
        self
    }
}
