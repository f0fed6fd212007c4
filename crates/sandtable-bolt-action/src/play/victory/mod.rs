//! Scoring and the end of the game (BA-MIS-5 to BA-MIS-9).

mod demolition;
mod leaving;
mod objectives;
mod top_secret;

use sandtable_core::scoring::{self, Deed, TieBreak, ahead};
use sandtable_core::{BySide, Rule, Side, Winner};

use crate::model::{Award, Battle, Body, Fate, INCH, Length, News, Report, UnitId, Victory, rules};
use crate::play::{Board, Objective, Place, Referee, Zone};

/// A model this near the table edge is touching it.
const TOUCHING: Length = INCH / 2;
/// A model this near the Top Secret marker can pick it up.
pub const MARKER_REACH: Length = TOUCHING;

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
            Battle::Own => rules::OWN_MISSION,
        }
    }
}

impl<'a> Board<'a> {
    pub fn battle(self) -> Battle {
        self.setup.mission.battle
    }

    fn combatants(self, side: Side) -> impl Iterator<Item = UnitId> + use<'a> {
        self.army(side).filter(move |&unit| self.counts_toward_victory(unit))
    }

    /// Medics do not keep a side in the battle, unless they are all that it brought.
    pub(super) fn is_wiped_out(self, side: Side) -> bool {
        let is_lost = |unit| self.place(unit).is_destroyed();
        match self.combatants(side).next() {
            Some(_) => self.combatants(side).all(is_lost),
            None => self.die_holders(side).all(is_lost),
        }
    }

    fn kills(self) -> BySide<u16> {
        let is_lost = |unit: &UnitId| self.place(*unit).is_destroyed();
        BySide::from_fn(|side| self.combatants(!side).filter(is_lost).count() as u16)
    }

    pub fn points_destroyed(self) -> BySide<u32> {
        let lost = |side| {
            self.combatants(side)
                .filter(|&it| self.place(it).is_destroyed())
                .map(|it| u32::from(self.profile(it).points))
                .sum()
        };
        BySide::from_fn(|side| lost(!side))
    }

    /// Objectives held or victory points, as the battle counts them.
    pub fn score(self) -> BySide<u16> {
        let now = scoring::standing(&self.setup.victory().scoring, |it, side| self.count(it, side));
        BySide::from_fn(|side| now[side].saturating_add(self.position.banked[side]))
    }

    /// How many times `side` meets `award`, as things stand.
    pub fn count(self, award: &Award, side: Side) -> usize {
        if let Some(tally) = self.tally(award, side) {
            return tally.into();
        }
        let units = |side, holds: &dyn Fn(UnitId) -> bool| {
            self.combatants(side).filter(|&unit| holds(unit)).count()
        };
        let objectives = |holds: &dyn Fn(&Objective) -> bool| {
            let all = self.position.objectives.iter();
            all.filter(|it| self.kind_of(it) == award.deed && holds(it)).count()
        };
        let has_left = |unit| self.place(unit) == Place::Left;
        let is_there = |unit| self.is_in_play(unit) && self.bodies(unit).next().is_some();
        match award.deed {
            Deed::Objective => objectives(&|it| it.holder == Some(side)),
            Deed::Base => objectives(&|it| it.demolished && it.holder != Some(side)),
            Deed::Marker => objectives(&|it| {
                it.carrier.is_some_and(|unit| self.side(unit) == side && has_left(unit))
            }),
            Deed::Kill => self.kills()[side].into(),
            Deed::Exit => units(side, &has_left),
            Deed::UnitInArea => {
                let area = Zone::of_award(self.setup, award, side);
                units(side, &|unit| is_there(unit) && self.bodies(unit).all(|it| area.holds(it)))
            }
            Deed::Area => {
                let area = Zone::of_award(self.setup, award, side);
                let is_inside = |body: Body| area.holds(Body::point(body.centre()));
                let has_a_foot_in = |unit| is_there(unit) && self.bodies(unit).any(is_inside);
                (units(side, &has_a_foot_in) > 0 && units(!side, &has_a_foot_in) == 0).into()
            }
        }
    }

    /// The score that ends the battle at once, if a side has it.
    pub(super) fn sudden_death(self) -> Option<BySide<u16>> {
        let Victory { scoring, wins_at, .. } = self.setup.victory();
        scoring::sudden_death(scoring, self.position.banked, *wins_at, |it, side| {
            self.count(it, side)
        })
    }

    /// Who would win if the game ended now.
    pub fn standing(self) -> Winner {
        let on_kills =
            || ahead(self.deciding_kills()?, Victory::of(Battle::SeekAndDestroy)?.margin);
        let on_points = || self.deciding_points()?.leader();
        let favoured = self.setup.victory().tie_break.and_then(TieBreak::side);
        self.leader().or_else(on_points).or_else(on_kills).or(favoured).into()
    }

    /// Who is winning on the score alone.
    fn leader(self) -> Option<Side> {
        match self.sudden_death() {
            Some(score) => score.leader(),
            None => ahead(self.score(), self.setup.victory().margin),
        }
    }

    /// The points' worth that each side has destroyed, if that is to break a tie.
    fn deciding_points(self) -> Option<BySide<u32>> {
        let counts = self.setup.victory().tie_break == Some(TieBreak::Points);
        (counts && self.leader().is_none()).then(|| self.points_destroyed())
    }

    /// The units that each side has destroyed, if they are to break a draw (BA-MIS-8-DRAW).
    fn deciding_kills(self) -> Option<BySide<u16>> {
        let is_drawn =
            || self.leader().is_none() && self.deciding_points().is_none_or(|it| it.a == it.b);
        (self.setup.mission.tie_break && is_drawn()).then(|| self.kills())
    }
}

impl Referee<'_> {
    /// Ends the game if a side is wiped out or has done what wins at once.
    pub fn end_if_decided(&mut self) -> bool {
        let board = self.board();
        let survives = BySide::from_fn(|side| !board.is_wiped_out(side));
        if board.sudden_death().is_some() {
            self.declare_winner(board.standing(), board.battle().rule());
        } else if !survives.a || !survives.b {
            self.declare_winner(survives.leader().into(), rules::WIPED_OUT);
        }
        self.state.position.winner.is_some()
    }

    pub fn pay_for_turn(&mut self) {
        let (board, awards) = (self.board(), &self.setup.victory().scoring);
        let paid = scoring::paid(awards, board.position.turn, |it, side| board.count(it, side));
        for side in Side::BOTH.into_iter().filter(|&side| paid[side] > 0) {
            let banked = &mut self.state.position.banked[side];
            *banked = banked.saturating_add(paid[side]);
            self.log.news(rules::OWN_MISSION, News::Scores(side, paid[side]));
        }
    }

    pub fn end_game(&mut self) {
        for unit in self.setup.unit_ids() {
            if self.board().place(unit).is_waiting_to_arrive() && !self.board().is_spotter(unit) {
                self.destroy(unit, Fate::NeverArrived, rules::RESERVES);
            }
        }
        self.declare_winner(self.board().standing(), self.board().battle().rule());
    }

    fn declare_winner(&mut self, winner: Winner, rule: Rule) {
        let (board, wiped_out) = (self.board(), rule == rules::WIPED_OUT);
        let sudden = board.sudden_death();
        let (score, at_once) = (sudden.unwrap_or_else(|| board.score()), sudden.is_some());
        let points_destroyed = board.deciding_points();
        let kills = board.deciding_kills().filter(|_| !wiped_out);
        let rule = if kills.is_some() { rules::TIE_BREAK } else { rule };
        self.log
            .news(rule, News::Over { winner, wiped_out, at_once, score, points_destroyed, kills });
        self.state.position.winner = Some(winner);
        self.state.frames.clear();
    }
}
