//! Artillery barrages (BA-OBS-2, BA-OBS-4).

use sandtable_core::{Dice, Reading, Refusal};

use crate::combat::{Munition, Shellfire};
use crate::model::{
    Body, Happening, INCH, Length, Nation, News, Point, Report, Timing, Trait, UnitId, inches,
    rules,
};
use crate::play::{
    Board, Cloud, Crowd, DecisionPoint, Marker, PendingRoll, Referee, Stance, StrikeAim, Task,
};

/// How far an observer may move the marker of a delayed barrage.
const CORRECTION: Length = 12 * INCH;
/// A barrage's radius is a die plus this.
const LEAST_RADIUS: u8 = 6;
/// Its radius on a middling roll.
pub const USUAL_BARRAGE_RADIUS: Length = (LEAST_RADIUS as Length + 3) * INCH;

impl Board<'_> {
    pub fn check_barrage(self, observer: UnitId, stance: Stance, at: Point) -> Result<(), Refusal> {
        self.check_observer(observer, stance)?;
        rules::OBSERVER.require(
            !self.has(observer, Trait::AirObserver),
            "An air observer picks a unit, not a point.",
        )?;
        let visible = self.setup.table.bounds().contains(at) && self.sees_point(observer, at);
        rules::OBSERVER.require(visible, "The observer must be able to see that point.")
    }

    fn has_massed_batteries(self, observer: UnitId) -> bool {
        self.is_of(self.side(observer), Nation::SovietUnion)
    }

    /// An HE shell that falls on `unit` from above, wherever it does most harm.
    pub(super) fn shell_on(self, unit: UnitId, he: u8) -> Munition {
        if let Some(table) = self.real_table() {
            return Munition::shell(he, true, table.men_under(unit, he, 1));
        }
        let template = self.template(!self.side(unit), he, unit);
        Munition::shell(he, true, self.hits_under(template, unit).max(1))
    }
}

impl Referee<'_> {
    pub fn call_barrage(
        &mut self,
        observer: UnitId,
        stance: Stance,
        at: Point,
        smoke: bool,
    ) -> Result<(), Refusal> {
        self.board().check_barrage(observer, stance, at)?;
        self.call(observer, StrikeAim::Barrage { at, smoke });
        Ok(())
    }

    pub(super) fn barrage_timed(&mut self, observer: UnitId, from: Point, timing: Timing) {
        let side = self.side(observer);
        match timing {
            Timing::Astray => self.roll(
                "barrage strays",
                !side,
                Dice::Sum { dice: 3 },
                PendingRoll::Stray(observer),
            ),
            Timing::Delayed if self.board().is_fielded(observer) => {
                self.ask(
                    side,
                    DecisionPoint::Mark(Marker::Barrage {
                        observer,
                        from,
                        within: CORRECTION,
                        astray: false,
                    }),
                );
            }
            Timing::Delayed => {}
            Timing::Now => self.push(Task::BarrageLands(observer)),
        }
    }

    pub fn barrage_strays(&mut self, observer: UnitId, total: Reading) {
        let within = inches(total as u8);
        self.log.news(rules::BARRAGE, News::Strays(within));
        if let Some(StrikeAim::Barrage { at: from, .. }) = self.board().strike_of(observer) {
            self.push(Task::BarrageLands(observer));
            self.ask(
                !self.side(observer),
                DecisionPoint::Mark(Marker::Barrage { observer, from, within, astray: true }),
            );
        }
    }

    pub fn move_barrage(&mut self, observer: UnitId, to: Point) {
        if let Some(StrikeAim::Barrage { smoke, .. }) = self.board().strike_of(observer) {
            self.re_aim(observer, StrikeAim::Barrage { at: to, smoke });
        }
    }

    pub fn roll_barrage_radius(&mut self, observer: UnitId) {
        let dice =
            Dice::Highest { dice: if self.board().has_massed_batteries(observer) { 2 } else { 1 } };
        self.roll(
            "barrage radius",
            self.side(observer),
            dice,
            PendingRoll::BarrageRadius(observer),
        );
    }

    pub fn barrage_lands(&mut self, observer: UnitId, face: Reading) {
        let Some(StrikeAim::Barrage { at, smoke }) = self.take_strike(observer) else { return };
        let (board, radius) = (self.board(), inches(LEAST_RADIUS + face as u8));
        let caught = board.all_fielded().filter(|&unit| match board.real_table() {
            Some(table) => table.has(Crowd::UnderBarrage(observer, radius), unit),
            None => board.is_within(unit, radius, Body::point(at)),
        });
        let shells: Vec<Task> = caught.map(Task::Shell).collect();
        let rule = if board.has_massed_batteries(observer) {
            rules::MASSED_BATTERIES
        } else {
            rules::FIRE_FOR_EFFECT
        };
        self.log.news(rule, News::Barrage { at, radius, smoke });
        if smoke {
            self.state.position.smoke.push(Cloud { centre: at, radius });
        } else {
            self.push_all(shells);
        }
    }

    pub fn shell(&mut self, unit: UnitId) {
        if self.board().is_fielded(unit) {
            self.roll("fire for effect", !self.side(unit), Dice::Face, PendingRoll::Shell(unit));
        }
    }

    pub fn unit_shelled(&mut self, unit: UnitId, face: Reading) {
        self.log.unit(
            rules::FIRE_FOR_EFFECT,
            unit,
            Happening::UnderShellfire { direct_hit: face == 6 },
        );
        self.push(match Shellfire::of(&self.board().troops(unit), face) {
            Shellfire::Hit { he } => {
                Task::Strike { unit, munition: self.board().shell_on(unit, he), pins: None }
            }
            Shellfire::Pins(pins) => Task::Pin { unit, pins, rule: rules::FIRE_FOR_EFFECT },
        });
    }
}
