//! Applying hits: suppression, damage, and the owner's choice of casualties (TOI-FIRE-5 to 8,
//! TOI-ASLT-5).

use sandtable_core::{Refusal, Rule, Side};

use super::frame::PendingAttack;
use super::{Board, DecisionPoint, Event, Fate, Referee, Task};
use crate::combat::{Fighter, Outcome, suffer};
use crate::model::rules::*;
use crate::model::{
    Attack, Condition, Figure, Hex, Hit, Place, Status, Trait, Unit, UnitId, UnitSet,
};

/// Hits that a side must share among some of its units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Losses {
    /// By reference, since every frame has room for the largest.
    pub rule: &'static Rule,
    pub units: UnitSet,
    pub hits: u8,
    /// The squad that must lose its figures before any other does.
    pub first: Option<UnitId>,
    /// Whether vehicles may take hits while figures remain; `None` until the opponent is asked.
    pub on_vehicles: Option<bool>,
}

impl Board<'_> {
    pub(super) fn figures_among(self, units: UnitSet) -> u8 {
        let squads = units.iter().map(|id| self.unit(id)).filter(|unit| unit.stands());
        squads.map(|unit| unit.kind.figures().count()).sum()
    }

    /// Where the next of `losses` can go. A vehicle may still need the opponent's permission.
    pub fn hit_choices(self, losses: Losses) -> impl Iterator<Item = Hit> + Clone {
        let first = losses.first.filter(|&id| self.unit(id).stands());
        let on_vehicles =
            losses.on_vehicles != Some(false) || self.figures_among(losses.units) == 0;
        let units = losses.units.iter().map(move |id| self.unit(id)).filter(|unit| unit.stands());
        let figures = (units
            .clone()
            .filter(move |unit| first.is_none_or(|first| first == unit.id)))
        .flat_map(|unit| {
            unit.kind.figures().kinds().map(|figure| Hit { unit: unit.id, figure: Some(figure) })
        });
        // Under the base rules a light vehicle is one more place for a defender's hit to go.
        let vehicles = units.filter(move |unit| on_vehicles && unit.kind.is_vehicle());
        figures
            .chain(vehicles.map(|unit| Hit { unit: unit.id, figure: None }))
            .filter(move |_| losses.hits > 0)
    }
}

impl Referee<'_> {
    pub(super) fn apply_attack(&mut self, attacking: &PendingAttack) {
        let PendingAttack { volley, fire, .. } = attacking;
        self.cut_wire(attacking);
        for (defence, hits) in volley.defences.iter().zip(fire.hits) {
            self.apply_hits(&defence.fighter, volley.attack, hits);
        }
    }

    pub(super) fn apply_hits(&mut self, target: &Fighter, attack: Attack, hits: u8) {
        let (id, rules) = (target.id, &self.setup.rules);
        let bleeds = attack == Attack::Normal && !target.kind.is_vehicle();
        match suffer(rules, target, attack, hits) {
            _ if hits == 0 => self.log.tell(DEFENCE, || Event::Unscathed { target: id }),
            Outcome::Removed if bleeds => self.remove(id, CASUALTIES, Fate::WipedOut),
            Outcome::Removed if rules.has_trait(target.kind, Trait::Truck) => {
                self.remove(id, TRUCK, Fate::Destroyed)
            }
            Outcome::Removed if target.kind.is_vehicle() => self.remove(id, HITS, Fate::Destroyed),
            Outcome::Removed => self.remove(id, HITS, Fate::Routed),
            Outcome::Survives { condition, casualties } => {
                if condition != target.condition {
                    self.worsen(id, condition, HITS);
                }
                let rule = if bleeds { &CASUALTIES } else { &H_SUPPRESS };
                let units = UnitSet::from_iter([id]);
                let losses =
                    Losses { rule, units, hits: casualties, first: None, on_vehicles: Some(false) };
                self.then([Task::ShareOut(self.state[id].side, losses)]);
            }
        }
    }

    pub(super) fn worsen(&mut self, id: UnitId, condition: Condition, rule: Rule) {
        self.state[id].condition = condition;
        self.log.tell(rule, || Event::Harmed { target: id, condition });
        if condition.is_suppressed() && self.state[id].status == Status::OpFire {
            self.fatigue(id);
            self.log.tell(SUPPRESSED, || Event::OpFireMode { actor: id, on: false });
        }
    }

    /// Takes a unit off the map, with any passengers.
    pub(super) fn remove(&mut self, id: UnitId, rule: Rule, fate: Fate) {
        let passengers: UnitSet =
            self.board().layout().passengers(id).map(|unit| unit.id).collect();
        self.reveal(id);
        let unit = &mut self.state[id];
        *unit = Unit { place: Place::Lost, hex: Hex::default(), status: Status::Fresh, ..*unit };
        self.log.tell(rule, || Event::Removed { target: id, fate });
        passengers.iter().for_each(|squad| self.remove(squad, TRANSPORT, Fate::LostWithVehicle));
    }

    /// Applies the hits that leave the owner no choice, and asks about the rest.
    pub(super) fn share_out(&mut self, side: Side, mut losses: Losses) {
        loop {
            let board = self.board();
            let mut choices = board.hit_choices(losses);
            let Some(hit) = choices.next() else { return };
            let all_die = losses.hits >= board.figures_among(losses.units);
            let forced = choices.clone().next().is_none()
                || all_die && choices.all(|hit| hit.figure.is_some()) && hit.figure.is_some();
            drop(choices);
            if !forced {
                return self.ask(side, DecisionPoint::Hits(losses));
            }
            self.take_hit(&mut losses, hit);
        }
    }

    pub(super) fn take_hits(
        &mut self,
        side: Side,
        mut losses: Losses,
        hits: &[Hit],
    ) -> Result<(), Refusal> {
        losses.rule.require(!hits.is_empty(), "Say where the hits go.")?;
        // Each hit changes what the next can be, so several are tried on a copy first.
        if hits.len() > 1 {
            let mut trial = Referee {
                setup: self.setup,
                state: &mut self.state.clone(),
                log: &mut sandtable_core::Log::off(),
            };
            trial.take_each(&mut { losses }, hits)?;
        }
        let to_permit = self.take_each(&mut losses, hits)?;
        self.answered();
        match to_permit {
            Some(vehicle) => self.ask(!side, DecisionPoint::Permission(losses, vehicle)),
            None => self.then([Task::ShareOut(side, losses)]),
        }
        Ok(())
    }

    /// Returns the vehicle that the last hit is meant for, if the opponent must agree to that.
    fn take_each(&mut self, losses: &mut Losses, hits: &[Hit]) -> Result<Option<UnitId>, Refusal> {
        for (index, &hit) in hits.iter().enumerate() {
            let allowed = self.board().hit_choices(*losses).any(|choice| choice == hit);
            losses.rule.require(allowed, "A hit cannot go there.")?;
            if hit.figure.is_none()
                && losses.on_vehicles.is_none()
                && self.board().figures_among(losses.units) > 0
            {
                H_VEH_ASSAULT.require(
                    index + 1 == hits.len(),
                    "The opponent must agree to that before any further hit.",
                )?;
                return Ok(Some(hit.unit));
            }
            self.take_hit(losses, hit);
        }
        Ok(None)
    }

    pub(super) fn permit(
        &mut self,
        mut losses: Losses,
        vehicle: UnitId,
        given: bool,
    ) -> Result<(), Refusal> {
        let owner = self.state[vehicle].side;
        self.answered();
        self.log.tell(H_VEH_ASSAULT, || Event::Permission { side: !owner, given });
        losses.on_vehicles = Some(given);
        if given {
            self.take_hit(&mut losses, Hit { unit: vehicle, figure: None });
        }
        self.then([Task::ShareOut(owner, losses)]);
        Ok(())
    }

    fn take_hit(&mut self, losses: &mut Losses, Hit { unit, figure }: Hit) {
        losses.hits -= 1;
        match figure {
            Some(figure) => self.lose_figure(unit, figure, *losses.rule),
            None => self.hit_vehicle_in_assault(unit),
        }
    }

    fn lose_figure(&mut self, id: UnitId, figure: Figure, rule: Rule) {
        self.log.tell(rule, || Event::Casualty { target: id, figure });
        match self.state[id].kind.figures().without(figure).filter(|left| !left.is_empty()) {
            Some(left) => self.state[id].set_figures(left),
            None => self.remove(id, SQUADS, Fate::WipedOut),
        }
    }
}
