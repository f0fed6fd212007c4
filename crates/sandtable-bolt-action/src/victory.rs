//! Objectives, scoring and the end of the game (BA-MIS-4 to BA-MIS-7).

use sandtable_core::{BySide, Refusal, Rule, Side, Winner};

use crate::decision::Order;
use crate::event::{Fate, Happening, News, Report};
use crate::field::Field;
use crate::frame::Chance;
use crate::geometry::{Body, INCH, Length, Point};
use crate::movement::{Purpose, Trip};
use crate::referee::{Referee, one_die};
use crate::rules;
use crate::setup::{Battle, Edge, Kind, Trait, UnitId};
use crate::state::{Objective, Place};

pub const CAPTURE_RANGE: Length = 3 * INCH;
/// A model this near the Top Secret marker, or the table edge, is touching it.
pub const TOUCHING: Length = INCH / 2;
const DEMOLISHES_ON: u8 = 4;

impl Battle {
    pub fn rule(self) -> Rule {
        match self {
            Battle::Starter => rules::STARTER_BATTLE,
            Battle::SeekAndDestroy => rules::SEEK_AND_DESTROY,
            Battle::KeyPositions => rules::KEY_POSITIONS,
            Battle::Breakthrough => rules::BREAKTHROUGH,
            Battle::TopSecret => rules::TOP_SECRET,
            Battle::Demolition => rules::DEMOLITION,
            Battle::HoldUntilRelieved => rules::HOLD_UNTIL_RELIEVED,
            Battle::Envelopment => rules::ENVELOPMENT,
        }
    }

    /// Whether its objectives are captured and held.
    pub fn has_objectives_to_hold(self) -> bool {
        matches!(self, Battle::Starter | Battle::KeyPositions | Battle::HoldUntilRelieved)
    }

    /// The lead that it takes to win.
    pub fn margin(self) -> u16 {
        if matches!(self, Battle::SeekAndDestroy | Battle::Breakthrough | Battle::Envelopment) {
            2
        } else {
            1
        }
    }
}

impl<'a> Field<'a> {
    pub fn battle(self) -> Battle {
        self.setup.mission.battle
    }

    /// Units with an order die of their own: the ones that score and are scored.
    fn counted(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + use<'a> {
        self.army(side).filter(move |&unit| !self.is_spotter(unit))
    }

    /// Whether the unit is of a kind that takes objectives.
    pub fn takes_objectives(self, unit: UnitId) -> bool {
        self.kind(unit) != Kind::Vehicle && !self.is_spotter(unit) && !self.has(unit, Trait::Medic)
    }

    fn is_at(self, unit: UnitId, objective: &Objective) -> bool {
        self.is_fielded(unit)
            && !self.is_spotter(unit)
            && self.is_within(unit, CAPTURE_RANGE, Body::point(objective.at))
    }

    /// The objectives that `unit` would take by ending its activation where it is.
    pub fn capturable(self, unit: UnitId) -> impl Iterator<Item = usize> + use<'a> {
        let (side, able) = (
            self.side(unit),
            self.battle().has_objectives_to_hold() && self.takes_objectives(unit),
        );
        let objectives = self.position.objectives.iter().enumerate();
        let free = move |objective: &Objective| {
            !self.fielded(!side).any(|enemy| self.is_at(enemy, objective))
        };
        objectives
            .filter(move |(_, it)| {
                able && it.holder != Some(side) && self.is_at(unit, it) && free(it)
            })
            .map(|(index, _)| index)
    }

    /// Where an objective is, even while it is being carried.
    pub fn whereabouts(self, objective: &Objective) -> Point {
        let carried = objective.carrier.and_then(|carrier| self.bodies(carrier).next());
        carried.map_or(objective.at, Body::centre)
    }

    fn enemy_base_at(self, unit: UnitId) -> Option<usize> {
        let is_target = |it: &Objective| {
            it.holder == Some(!self.side(unit)) && !it.demolished && self.is_at(unit, it)
        };
        self.position.objectives.iter().position(is_target)
    }

    pub fn can_demolish(self, unit: UnitId) -> bool {
        let able = self.battle() == Battle::Demolition && self.takes_objectives(unit);
        able && self.order(unit) != Some(Order::Down) && self.enemy_base_at(unit).is_some()
    }

    /// The edge by which `unit` may leave the table to score, if there is one.
    pub fn exit_edge(self, unit: UnitId) -> Option<Edge> {
        let side = self.side(unit);
        let carries =
            |carrier: UnitId| carrier == unit || self.place(carrier) == Place::Aboard(unit);
        match self.battle() {
            _ if self.is_spotter(unit) => None,
            Battle::Breakthrough => Some(Edge::of(!side)),
            Battle::Envelopment if side == Side::A => Some(Edge::of(!side)),
            _ => self
                .position
                .objectives
                .iter()
                .filter_map(|it| it.carrier)
                .any(carries)
                .then_some(Edge::of(side)),
        }
    }

    pub fn check_leaving(self, trip: Trip, ends: &[Body]) -> Result<(), Refusal> {
        let rule = self.battle().rule();
        let Some(edge) = self.exit_edge(trip.unit).filter(|_| trip.purpose == Purpose::Ordered)
        else {
            return rule.refuse("This unit cannot leave the table.");
        };
        let strip = edge.strip(&self.setup.table, TOUCHING);
        rule.require(
            ends.iter().any(|end| end.bounds().meets(strip)),
            "A model must reach the table edge.",
        )
    }

    pub fn points_destroyed(self) -> BySide<u32> {
        let lost = |side| {
            self.army(side)
                .filter(|&it| self.place(it).is_destroyed())
                .map(|it| u32::from(self.profile(it).points))
                .sum()
        };
        BySide::from_fn(|side| lost(!side))
    }

    /// Objectives held or victory points, as the battle counts them.
    pub fn score(self) -> BySide<u16> {
        BySide::from_fn(|side| {
            let count = |side, holds: &dyn Fn(UnitId) -> bool| {
                self.counted(side).filter(|&unit| holds(unit)).count() as u16
            };
            let kills = count(!side, &|unit| self.place(unit).is_destroyed());
            let through = count(side, &|unit| self.place(unit) == Place::Left);
            let zone = self.home_zone(!side);
            let in_zone = |unit| {
                self.is_in_play(unit)
                    && self.bodies(unit).next().is_some()
                    && self.bodies(unit).all(|it| zone.holds(it))
            };
            let objectives = |holds: &dyn Fn(&Objective) -> bool| {
                self.position.objectives.iter().filter(|it| holds(it)).count() as u16
            };
            match self.battle() {
                Battle::Starter | Battle::KeyPositions | Battle::HoldUntilRelieved => {
                    objectives(&|it| it.holder == Some(side))
                }
                Battle::SeekAndDestroy => kills,
                Battle::Breakthrough => 3 * through + count(side, &in_zone),
                Battle::Envelopment if side == Side::A => {
                    kills + 2 * count(side, &in_zone) + 3 * through
                }
                Battle::Envelopment => 2 * kills,
                Battle::Demolition => objectives(&|it| it.demolished && it.holder != Some(side)),
                Battle::TopSecret => objectives(&|it| {
                    it.carrier.is_some_and(|unit| {
                        self.side(unit) == side && self.place(unit) == Place::Left
                    })
                }),
            }
        })
    }

    /// Who would win if the game ended now.
    pub fn standing(self) -> Winner {
        let score = self.score();
        let ahead =
            score.leader().filter(|&side| score[side] - score[!side] >= self.battle().margin());
        ahead
            .or_else(|| {
                self.points_destroyed().leader().filter(|_| self.battle() == Battle::Starter)
            })
            .into()
    }
}

impl Referee<'_> {
    pub fn capture_objectives(&mut self, unit: UnitId) {
        for index in self.field().capturable(unit).collect::<Vec<_>>() {
            self.state.position.objectives[index].holder = Some(self.side(unit));
            self.log.unit(rules::OBJECTIVES, unit, Happening::Captures);
        }
    }

    pub fn pick_up_marker(&mut self, unit: UnitId) {
        let field = self.field();
        let able = field.battle() == Battle::TopSecret
            && field.kind(unit) == Kind::Infantry
            && field.takes_objectives(unit);
        let lies_here = |it: &Objective| {
            it.carrier.is_none() && field.is_within(unit, TOUCHING, Body::point(it.at))
        };
        if let Some(index) = field.position.objectives.iter().position(|it| able && lies_here(it)) {
            self.carry(index, unit);
        }
    }

    /// The winner of a fight takes what the loser was carrying.
    pub fn seize_marker(&mut self, winner: UnitId, loser: UnitId) {
        let field = self.field();
        let able = field.kind(winner) == Kind::Infantry && field.takes_objectives(winner);
        if let Some(index) =
            field.position.objectives.iter().position(|it| able && it.carrier == Some(loser))
        {
            self.carry(index, winner);
        }
    }

    fn carry(&mut self, objective: usize, unit: UnitId) {
        self.state.position.objectives[objective].carrier = Some(unit);
        self.log.unit(rules::TOP_SECRET, unit, Happening::TakesMarker);
    }

    pub fn drop_marker(&mut self, unit: UnitId) {
        if let Some(index) =
            self.state.position.objectives.iter().position(|it| it.carrier == Some(unit))
        {
            let field = self.field();
            // Dropped indoors, it lands at an opening, where men can reach it.
            let at = field.eyes(unit).first().map_or_else(
                || field.whereabouts(&field.position.objectives[index]),
                |post| post.at,
            );
            self.state.position.objectives[index] = Objective::at(at);
        }
    }

    pub fn leave_table(&mut self, unit: UnitId) {
        let field = self.field();
        let party: Vec<UnitId> = [unit].into_iter().chain(field.passengers(unit)).collect();
        let spotters: Vec<UnitId> = party.iter().filter_map(|&it| field.spotter_of(it)).collect();
        for unit in party.into_iter().chain(spotters) {
            let state = self.unit_mut(unit);
            state.lift_to(Place::Left);
            (state.order, state.snapped) = (None, false);
            self.log.unit(self.setup.mission.battle.rule(), unit, Happening::LeavesTable);
        }
    }

    pub fn try_demolition(&mut self, unit: UnitId) {
        if self.field().can_demolish(unit) {
            self.roll(
                "demolition",
                self.side(unit),
                one_die(DEMOLISHES_ON),
                Chance::Demolition(unit),
            );
        }
    }

    pub fn demolition_rolled(&mut self, unit: UnitId, succeeds: bool) {
        self.log.unit(rules::DEMOLITION, unit, Happening::Demolishes(succeeds));
        if let Some(base) = self.field().enemy_base_at(unit) {
            self.state.position.objectives[base].demolished = succeeds;
        }
    }

    /// Ends the game if a side is wiped out or has done what wins at once.
    pub fn end_if_decided(&mut self) -> bool {
        let field = self.field();
        let survives = BySide::from_fn(|side| {
            field.counted(side).any(|unit| !field.place(unit).is_destroyed())
        });
        let sudden = matches!(field.battle(), Battle::TopSecret | Battle::Demolition)
            && field.score() != BySide::default();
        if sudden {
            self.declare_winner(field.standing(), field.battle().rule());
        } else if !survives.a || !survives.b {
            self.declare_winner(survives.leader().into(), rules::WIPED_OUT);
        }
        self.state.position.winner.is_some()
    }

    pub fn end_game(&mut self) {
        for unit in self.setup.unit_ids() {
            if self.field().place(unit).is_waiting_to_arrive() && !self.field().is_spotter(unit) {
                self.destroy(unit, Fate::NeverArrived, rules::RESERVES);
            }
        }
        self.declare_winner(self.field().standing(), self.field().battle().rule());
    }

    fn declare_winner(&mut self, winner: Winner, rule: Rule) {
        let (field, wiped_out) = (self.field(), rule == rules::WIPED_OUT);
        let score = field.score();
        let points_destroyed = (field.battle() == Battle::Starter && score.a == score.b)
            .then(|| field.points_destroyed());
        self.log.news(rule, News::Over { winner, wiped_out, score, points_destroyed });
        self.state.position.winner = Some(winner);
        self.state.frames.clear();
    }
}
