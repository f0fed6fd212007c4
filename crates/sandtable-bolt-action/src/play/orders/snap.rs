//! Snap to Action (BA-HQ-2).

use sandtable_core::{Modifiers, Refusal};

use crate::combat::Working;
use crate::model::{
    Action, Event, Happening, Kind, Nation, Order, Quality, Report, UnitId, inches, rules,
};
use crate::play::{Board, DecisionPoint, Referee, Task, all_different};

/// An officer and the units that he snapped to action.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Group {
    /// The officer's own order, until he has carried it out.
    pub officer: Option<Action>,
    pub units: Vec<UnitId>,
}

impl Group {
    pub fn is_led_by(&self, unit: UnitId) -> bool {
        self.officer.is_some_and(|action| action.unit == unit)
    }

    /// Whether `unit` is in the group and has yet to act.
    pub fn includes(&self, board: Board, unit: UnitId) -> bool {
        let holder = board.die_holder(unit);
        let waits = self.units.contains(&holder) && board.unit(holder).snapped;
        board.is_in_play(unit) && (waits || self.is_led_by(unit))
    }
}

impl<'a> Board<'a> {
    /// The units that `officer` could snap to action.
    pub fn snappable(self, officer: UnitId) -> impl Iterator<Item = UnitId> + use<'a> {
        let command =
            self.command(officer).filter(|command| command.dice > 0 && self.is_fielded(officer));
        command.into_iter().flat_map(move |command| {
            self.army(self.side(officer)).filter(move |&unit| {
                let junior = self.command(unit).is_none_or(|other| other.rank < command.rank);
                let same_arm =
                    self.kind(officer) != Kind::Vehicle || self.kind(unit) == Kind::Vehicle;
                (self.awaits_order(unit) && !self.is_spotter(unit) && junior && same_arm)
                    && match self.is_real() {
                        // The players name only those that are in range.
                        true => self.is_present(unit),
                        false => self.within(officer, inches(command.range), unit),
                    }
            })
        })
    }

    pub fn has_blitzkrieg(self, officer: UnitId) -> bool {
        let seasoned =
            self.quality(officer) >= Quality::Regular || !self.switches().released_germany;
        let german = self.is_of(self.side(officer), Nation::Germany);
        german && seasoned && self.kind(officer) != Kind::Vehicle
    }

    /// How many units `officer` may snap.
    pub fn snap_dice(self, officer: UnitId) -> usize {
        let dice = self.command(officer).map_or(0, |command| command.dice);
        usize::from(dice) + usize::from(self.has_blitzkrieg(officer))
    }
}

impl Referee<'_> {
    pub fn snap(&mut self, action: Action, units: &[UnitId]) -> Result<(), Refusal> {
        let (board, officer) = (self.board(), action.unit);
        let most = board.snap_dice(officer);
        if units.len() > most {
            return rules::SNAP.refuse(format!("This officer can snap at most {most} to action."));
        }
        rules::SNAP.require(
            all_different(units.iter())
                && units.iter().all(|unit| board.snappable(officer).any(|it| it == *unit)),
            "Only units of lower rank that are in range and have not acted can be snapped.",
        )?;
        let mut working = Modifiers::new();
        working.note(
            units.len() == most && board.has_blitzkrieg(officer),
            rules::BLITZKRIEG,
            "Blitzkrieg: one more die",
        );
        working.note(
            board.kind(officer) == Kind::Vehicle,
            rules::COMMAND_VEHICLE,
            "command vehicle",
        );
        if !units.is_empty() {
            self.log.worked(rules::SNAP, officer, Happening::Snaps(units.to_vec()), &working);
        }
        units.iter().for_each(|&unit| self.unit_mut(unit).snapped = true);
        self.push(Task::Group(Group { officer: Some(action), units: units.to_vec() }));
        Ok(())
    }

    pub fn next_in_group(&mut self, mut group: Group) {
        let board = self.board();
        let has_company = !group.units.is_empty();
        group.units.retain(|&unit| board.is_in_play(unit) && board.unit(unit).snapped);
        match (group.units.first(), group.officer) {
            (Some(&unit), _) => self.ask(self.side(unit), DecisionPoint::Order(Some(group))),
            (None, Some(action)) if has_company => self.resume_officer(action),
            (None, Some(action)) => self.act(action),
            (None, None) => {}
        }
    }

    pub(super) fn officer_acts(&mut self, group: &Group, action: Action) -> Result<(), Refusal> {
        rules::SNAP.require(group.officer == Some(action), "The officer already has his order.")?;
        self.push(Task::Group(Group { officer: None, units: group.units.clone() }));
        self.resume_officer(action);
        Ok(())
    }

    /// Others may have acted since the officer's order, so the report turns back to him.
    fn resume_officer(&mut self, action: Action) {
        let (board, Action { unit, order, .. }) = (self.board(), action);
        let acts = matches!(order, Order::Fire | Order::Advance | Order::Run | Order::Rally);
        if acts && board.is_in_play(unit) && board.order(unit) == Some(order) {
            let event = || Event::Unit(unit, Happening::CarriesOut(order), Modifiers::new());
            self.log.mention(rules::SNAP, event);
        }
        self.act(action);
    }
}
