//! Whole battles by pressing at random, which must never stick or panic.

use sandtable_bolt_action::BoltAction;
use sandtable_bolt_action::companion::Picked;
use sandtable_core::{Content, Lane, Selection, Stream};

use super::*;
use crate::own_rules::random_pack;

const MOST_INPUTS: usize = 6000;
const MOST_REFUSALS_IN_A_ROW: usize = 300;

struct Presser(Stream);

impl Presser {
    fn one_in(&mut self, times: usize) -> bool {
        self.0.below(times) == 0
    }

    fn byte(&mut self, limit: usize) -> u8 {
        self.0.below(limit) as u8
    }

    /// Something that the question offers.
    fn answer(&mut self, screen: &Screen) -> Option<Input> {
        match &screen.ask.form {
            Some(Form::Orders(units)) => {
                let orderable = self.0.pick(units)?;
                let (unit, target) = (orderable.unit, self.0.pick(&screen.units)?.id);
                let order = if self.one_in(2) { Fire } else { self.0.pick(&orderable.orders)?.0 };
                let given = match orderable.can_assault && self.one_in(6) {
                    true => Decision::Assault { unit, target },
                    false => Decision::Order { unit, order },
                };
                Some(orderable.resumes.clone().unwrap_or(given.into()))
            }
            Some(Form::Fire(firers)) if !self.one_in(4) => {
                let firer = self.0.pick(firers)?;
                let targets = 1 + usize::from(firer.can_split && self.one_in(4));
                let shots: Option<_> = (0..targets).map(|_| self.shot(firer)).collect();
                Some(Reply::Fire(firer.unit, shots?).into())
            }
            Some(Form::Pick(pick)) => {
                let mut ids: Vec<u8> = pick.options.iter().map(|it| it.0).collect();
                self.0.shuffle(&mut ids);
                ids.truncate(pick.least + self.0.below((pick.most - pick.least).min(3) + 1));
                let units = ids.iter().copied().map(UnitId).collect();
                Some(match pick.of {
                    Picked::Snap => Decision::Snap(units).into(),
                    Picked::Keep => Decision::Keep(units).into(),
                    Picked::Remove => Decision::Remove(ids).into(),
                    Picked::Units => Input::Tell(Finding::Units(units)),
                })
            }
            Some(Form::Dice(_)) if !self.one_in(3) => Some(Input::RollForUs),
            _ => self.0.pick(&buttons(screen).collect::<Vec<_>>()).map(|it| it.input.clone()),
        }
    }

    fn shot(&mut self, firer: &Firer) -> Option<Engagement> {
        let target = self.0.pick(&firer.targets)?;
        let named = firer.weapons.iter().filter(|_| self.one_in(4));
        let weapons = named.map(|it| (it.0, it.1)).collect();
        Some(Engagement {
            target: target.unit,
            range: self.0.pick(&target.ranges)?.0,
            cover: self.0.pick(&target.covers)?.0,
            goes_down: target.can_go_down && self.one_in(4),
            weapons,
            men: firer.men.iter().filter(|_| self.one_in(8)).map(|it| (it.0, None)).collect(),
            no_loader: firer.has_loaders && self.one_in(4),
        })
    }

    /// A correction, an undo or a skip. It mostly falls on a unit that the last lines name.
    fn meddle(&mut self, screen: &Screen) -> Option<Input> {
        let latest = &screen.report[screen.report.len() - screen.latest..];
        let is_busy = |name: &String| latest.iter().any(|line| line.text.contains(name));
        let units = screen.units.iter().filter(|it| is_busy(&it.name) || self.one_in(20));
        let units: Vec<_> = units.collect();
        let unit = *self.0.pick(&units)?;
        let (id, other) = (unit.id, self.0.pick(&screen.units)?);
        Some(Input::Correct(match self.0.below(12) {
            0 => return Some(Reply::Abandon.into()),
            1 | 2 => return Some(Input::Undo),
            3 => Correction::Pins(id, self.byte(12)),
            4 | 5 => Correction::Man(id, self.byte(unit.men.len() + 1), self.one_in(3)),
            6 => Correction::Order(id, Order::ALL.get(self.0.below(7)).copied()),
            7 | 8 => Correction::Place(id, self.0.pick(&unit.places)?.0),
            9 => Correction::Condition(id, self.0.pick(&unit.conditions)?.0, self.one_in(2)),
            10 => Correction::Ranging(id, Some((other.id, *self.0.pick(&unit.ranging_needs)?))),
            _ => Correction::Tally(self.0.pick(&screen.tallies)?.award, unit.side, self.byte(3)),
        }))
    }
}

fn play(seed: u64) {
    let scenario = &BoltAction::SCENARIOS[seed as usize % BoltAction::SCENARIOS.len()];
    let rules = Selection {
        preset: (seed % 4 == 1).then(|| "2e".into()),
        packs: (seed % 4 == 3).then(|| random_pack(seed)).into_iter().collect(),
        ..Selection::default()
    };
    let setup = BoltAction::set_up_under(scenario.text, &rules).unwrap();
    let mut table = Table(Battle::start(setup, seed as u32).unwrap());
    let mut presser = Presser(Stream::new(seed, 0, Lane::Setup));
    let is_meddled_with = !seed.is_multiple_of(3);
    for _ in 0..MOST_INPUTS {
        let screen = table.0.screen();
        if table.0.board().position.winner.is_some() {
            return;
        }
        let meddles = is_meddled_with && presser.one_in(6);
        let meddling = meddles.then(|| presser.meddle(&screen)).flatten();
        let answers = (0..MOST_REFUSALS_IN_A_ROW).filter_map(|_| presser.answer(&screen));
        let after =
            meddling.into_iter().chain(answers).find_map(|it| table.0.clone().after(it).ok());
        table.0 = after.unwrap_or_else(|| panic!("seed {seed} is stuck\n{}", table.story()));
        if meddles || presser.one_in(20) {
            let text = table.0.text();
            let opened = Battle::open(&text).unwrap_or_else(|why| panic!("seed {seed}: {why}"));
            assert!(opened.text() == text, "seed {seed} opens otherwise\n{}", table.story());
        }
    }
    panic!("seed {seed} does not end\n{}", table.story());
}

#[test]
fn battles_that_are_played_and_corrected_at_random_come_to_an_end() {
    (0..12).for_each(play);
}

#[test]
#[ignore = "slow"]
fn many_more_battles_come_to_an_end() {
    (12..60).for_each(play);
}
