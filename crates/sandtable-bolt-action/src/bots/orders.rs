//! Which unit gets the die, and what it is told to do.

use sandtable_core::scoring::Deed;

use super::commander::{Commander, RoughUnit};
use super::estimates::RoughShot;
use super::exact::Obedience;
use super::outlook::{Outlook, Prospect};
use super::roles::Role;
use super::weights::length;
use super::{Worth, as_inches, best, best_first, ranked};
use crate::model::{Action, Edge, Kind, Length, Order, UnitId};
use crate::play::{Board, Group, Place, Position, Stance, Trip};

/// What coming on from reserve, or closing up a broken formation, is worth in itself.
const JOINING_IN: Worth = 100.0;
const LAST_RIDING_TURN: u8 = 2;
/// A unit that is Down stays so to shed this many pins.
const PINS_TO_SHED: u8 = 3;
/// With this many pins, a unit is reckoned to obey nothing but Rally.
const HOPELESS_PINS: u8 = 6;
/// A shot may turn out to be worth this much more than its estimate.
const HOPE: f32 = 1.6;
/// It is seldom worth less than this share of it.
const DOUBT: f32 = 0.6;
/// Outflankers wait up to so many turns for a better place to come on.
const LONGEST_WAIT: u8 = 2;

/// An order, and for one that is only hoped of, the shot that must be priced to know its worth.
type Choice = (Order, Option<Stance>);

impl Commander<'_> {
    pub fn order(&self, group: Option<&Group>) -> Option<Action> {
        let board = self.board;
        // An officer acts after his men, who thus test with his bonus and show him where to go.
        let mut free = self.free_units(group);
        let unit = match (free.next(), free.next()) {
            (None, _) => return group?.officer,
            (Some(only), None) => only.unit,
            _ => best(self.urgencies(group))?.1,
        };
        let (gain, action) = self.intent(unit);
        let is_idle = board.is_fielded(unit) && (action.order != Order::Fire || gain <= 0.0);
        let may_move = |&it: &UnitId| is_idle && board.check_unit(self.side, group, it).is_ok();
        let spotting = board.spotter_of(unit).filter(may_move).map(|it| self.intent(it));
        Some(spotting.filter(|it| it.1.order.moves() && it.0 > gain).map_or(action, |it| it.1))
    }

    /// Each unit that could have the die, but for spotters and the group's officer.
    pub fn urgencies(&self, group: Option<&Group>) -> impl Iterator<Item = (Worth, UnitId)> {
        self.free_units(group).map(|it| (self.urgency(it), it.unit))
    }

    fn free_units(&self, group: Option<&Group>) -> impl Iterator<Item = &RoughUnit> {
        let board = self.board;
        let is_free = move |it: &&RoughUnit| {
            !board.is_spotter(it.unit)
                && !group.is_some_and(|group| group.is_led_by(it.unit))
                && board.check_unit(self.side, group, it.unit).is_ok()
        };
        self.friends.iter().filter(is_free)
    }

    pub fn snap(&self, officer: UnitId) -> Vec<UnitId> {
        let units = self.board.snappable(officer).map(|it| (self.urgency(&self.figure(it)), it));
        ranked(units).into_iter().take(self.board.snap_dice(officer)).map(|it| it.1).collect()
    }

    /// The units that stay Down to shed their pins, or in Ambush for want of anything better.
    pub fn keep(&self) -> Vec<UnitId> {
        let board = self.board;
        let stays = |&unit: &UnitId| match board.order(unit) {
            Some(Order::Down) => board.unit(unit).pins >= PINS_TO_SHED && self.turns_left > 2.0,
            _ => board.unit(unit).hidden && self.intent(unit).1.order == Order::Ambush,
        };
        board.may_keep(self.side).filter(stays).collect()
    }

    /// A unit with a good shot takes it before it is shot itself, and one with a prize in reach
    /// races for it. The rest wait and see.
    fn urgency(&self, me: &RoughUnit) -> Worth {
        let (board, weights, unit) = (self.board, self.weights, me.unit);
        if !me.is_fielded {
            return match board.place(unit) {
                Place::FirstWave if board.is_transport(unit) => 0.0,
                Place::FirstWave => -me.worth / JOINING_IN,
                _ => -JOINING_IN,
            };
        }
        let closing = length(weights.closing);
        let shots = self.fielded_enemies().map(|enemy| {
            let sight = self.sight(me.station, enemy);
            match sight.share() {
                0.0 => 0.0,
                seen if me.calls_strikes => seen * weights.bombed * enemy.worth,
                seen => {
                    let range = me.range_from(me.at, enemy) - closing;
                    seen * self.harm(me, enemy, RoughShot::steady(me, range, sight.far()))
                }
            }
        });
        let snapped = board.snappable(unit).count().min(board.snap_dice(unit));
        let is_loaded =
            board.kind(unit) == Kind::Vehicle && board.passengers(unit).next().is_some();
        let mission = (weights.racing > 0.0).then(|| self.mission_of(me)).flatten();
        let in_reach = mission.filter(|it| {
            let is_carrier = it.edge == Some(Edge::of(self.side));
            is_carrier || (1..=2 * length(weights.pace)).contains(&it.gap(me.at))
        });
        shots.fold(0.0, f32::max)
            + weights.snapped * snapped as f32
            + if is_loaded { weights.loaded } else { 0.0 }
            + in_reach.map_or(0.0, |it| weights.racing * it.prize)
    }

    /// The unit's best order, and what that gains over doing nothing.
    pub fn intent(&self, unit: UnitId) -> (Worth, Action) {
        let outlook = self.outlook(self.figure(unit));
        let down = (0.0, Action { unit, order: Order::Down, assault: None });
        let plain = outlook.best_order().unwrap_or(down);
        outlook.assaults(plain.0).next().unwrap_or(plain)
    }

    /// The same gain, roughly and far more quickly: its best shot, or a Run on its errand.
    pub fn rough_intent(&self, me: &RoughUnit) -> Worth {
        let (board, errand) = (self.board, self.errand(me));
        let left = errand.way_left(me.site());
        let run = as_inches(board.rates(Trip::ordered(me.unit, Order::Run), false).open);
        let progress = errand.worth_with(left - run) - errand.worth_with(left);
        let shot = self.promises(me, Stance::Fire).map(|it| it.0).fold(0.0, f32::max);
        let strike = self.strike(me.unit, Stance::Fire).map_or(0.0, |it| it.0);
        let raid = if board.can_demolish(me.unit) { errand.assignment.prize } else { 0.0 };
        progress.max(self.weights.standing_shot * shot).max(strike).max(raid)
    }

    pub fn obedience(&self, action: Action) -> Obedience {
        self.exact.order_test(&self.board.order_context(action))
    }
}

impl Outlook<'_> {
    /// Each legal order but an assault, with what it can be expected to gain, the best first.
    pub fn orders(&self) -> impl Iterator<Item = (Worth, Action)> {
        self.checked(self.options())
    }

    /// The first of those. A shot that is plainly better than anything else is taken at its estimate.
    fn best_order(&self) -> Option<(Worth, Action)> {
        let mut options = self.options();
        let others =
            options.iter().filter(|it| it.1.1.is_none()).map(|it| it.0).fold(0.0, f32::max);
        for (gain, (_, shot)) in &mut options {
            let could_be_plain = shot.filter(|_| DOUBT * *gain > HOPE * others);
            let estimate = could_be_plain.and_then(|stance| self.estimated_shot(stance));
            if let Some(estimate) = estimate.filter(|it| DOUBT * it > others) {
                (*gain, *shot) = (estimate, None);
            }
        }
        self.checked(options).next()
    }

    fn checked(&self, options: Vec<(Worth, Choice)>) -> impl Iterator<Item = (Worth, Action)> {
        let (commander, unit) = (self.commander, self.me.unit);
        let shed = f32::from(commander.board.unit(unit).pins) * self.per_pin();
        // A test makes no gain greater, but for the pins that it sheds, and no loss more than none.
        let hopes = options.into_iter().map(|(gain, it)| (gain.max(0.0) + shed, (gain, it)));
        let orders = best_first(hopes.collect(), move |_, (gain, (order, shot))| {
            let action = Action { unit, order, assault: None };
            commander.board.check_action(action).ok()?;
            let gain = shot.map_or(Some(gain), |stance| self.standing_shot(stance))?;
            Some((self.after_test(gain, action), (gain, (order, None))))
        });
        orders.map(move |(gain, (_, (order, _)))| (gain, Action { unit, order, assault: None }))
    }

    /// Each order but an assault, with what it would gain if obeyed.
    fn options(&self) -> Vec<(Worth, Choice)> {
        let (commander, me, unit) = (self.commander, &self.me, self.me.unit);
        let (board, weights, here) = (commander.board, commander.weights, self.here());
        let mut options = Vec::with_capacity(8);
        let is_soldier = me.is_fielded && !board.is_spotter(unit);
        if is_soldier {
            options.extend(self.shots());
        }
        let stands = weights.holds_ground()
            && board.is_in_formation(unit)
            && options.iter().any(|it| it.1.1.is_some_and(|it| self.standing_shot(it).is_some()));
        if !stands && !self.rides_on() && !self.waits_to_outflank() {
            options.extend(self.moves(here));
        }
        let pins = board.unit(unit).pins;
        // An officer who goes Down can snap nobody to action, and a raider can blow up nothing.
        let must_stand =
            is_soldier && (board.snappable(unit).next().is_some() || board.can_demolish(unit));
        if is_soldier && pins > 0 || must_stand {
            let most =
                options.iter().map(|it| it.0).fold(0.0, f32::max) * commander.turns_left.min(1.0);
            let lost = f32::from(pins.min(HOPELESS_PINS)) / f32::from(HOPELESS_PINS);
            options.push((weights.rallying * most * lost, (Order::Rally, None)));
        }
        if is_soldier && !stands {
            options.push((weights.ambush * self.ambush_shot(), (Order::Ambush, None)));
        }
        let saved = match board.kind(unit) {
            _ if must_stand => -weights.least_gain,
            Kind::Infantry | Kind::Artillery if me.is_fielded => weights.lying_low * here.danger,
            _ => 0.0,
        };
        options.push((saved, (Order::Down, None)));
        options
    }

    /// Firing from where it is, and for a fixed weapon, turning to fire.
    fn shots(&self) -> impl Iterator<Item = (Worth, Choice)> {
        let (commander, me) = (self.commander, &self.me);
        let pivots =
            me.role == Role::Support && commander.board.profile(me.unit).team_weapon.is_some();
        let stances = [Some(Stance::Fire), pivots.then_some(Stance::Advance { moved: false })];
        stances.into_iter().flatten().filter_map(move |stance| {
            let promise = commander.promises(me, stance).map(|it| it.0).fold(0.0, f32::max);
            let is_unusual = stance == Stance::Fire && self.defies_estimates();
            let hope = HOPE * commander.weights.standing_shot * promise;
            let hope = if is_unusual { hope.max(JOINING_IN) } else { hope };
            (hope > 0.0).then_some((hope, (stance.order(), Some(stance))))
        })
    }

    /// The estimates know nothing of smoke, strikes or what a player's rule may do by now.
    fn defies_estimates(&self) -> bool {
        let (commander, me) = (self.commander, &self.me);
        me.calls_strikes
            || commander.nature(me.unit).lays_smoke
            || commander.board.has_own_rule_of_fire(me.unit)
    }

    /// At the likeliest target that it can fire at, unless the estimates cannot be trusted for it.
    fn estimated_shot(&self, stance: Stance) -> Option<Worth> {
        let (commander, unit) = (self.commander, self.me.unit);
        if self.defies_estimates() || self.me.loaded {
            return None;
        }
        let mut targets = commander.likely_targets(unit, stance).into_iter();
        let (promise, _) = targets.find(|it| commander.board.can_fire_at(unit, stance, it.1))?;
        Some(commander.weights.standing_shot * promise)
    }

    fn standing_shot(&self, stance: Stance) -> Option<Worth> {
        let commander = self.commander;
        let (worth, _) = commander.attack_among(self.me.unit, stance, 1)?;
        (worth > 0.0).then_some(commander.weights.standing_shot * worth)
    }

    /// The best Advance and the best Run.
    fn moves(&self, here: Prospect) -> impl Iterator<Item = (Worth, Choice)> {
        let (board, unit, least) =
            (self.commander.board, self.me.unit, self.commander.weights.least_gain);
        let is_absent = !self.me.is_fielded || !board.is_in_formation(unit);
        let destinations = self.destinations(None);
        [Order::Advance, Order::Run].into_iter().filter_map(move |order| {
            // A vehicle may Advance only to turn its guns.
            let turns = order == Order::Advance && board.kind(unit) == Kind::Vehicle && !is_absent;
            let best = destinations.ranked(Some(order)).next().map(|it| it.0 - least);
            let gain = best.into_iter().chain(turns.then(|| here.total() - least)).reduce(f32::max);
            let gain = match gain.map(|it| it - here.standing) {
                gain if is_absent => gain.map_or(least, |it| (it + JOINING_IN).max(least)),
                gain => gain?,
            };
            Some((gain, (order, None)))
        })
    }

    /// Whether it is a passenger that does better to stay aboard.
    fn rides_on(&self) -> bool {
        let (board, assignment) = (self.commander.board, &self.errand.assignment);
        let Place::Aboard(transport) = board.place(self.me.unit) else { return false };
        let is_sound = board.unit(transport).pins == 0 && !board.unit(transport).immobilised;
        let far = length(self.commander.weights.still_far);
        let is_far = assignment.gap(self.me.at) > far && self.me.role != Role::Support;
        // Raiders ride for as long as it takes, and the marker all the way home.
        let rides_far = self.commander.weights.raiding > 0.0
            && !board.setup.victory().rewards(Deed::Objective)
            && assignment.prize > 0.0;
        let is_early =
            assignment.edge.is_some() || rides_far || board.position.turn <= LAST_RIDING_TURN;
        is_sound && is_far && is_early
    }

    /// Whether it will be at its goal sooner by waiting for more of its flank to open.
    fn waits_to_outflank(&self) -> bool {
        let (commander, assignment) = (self.commander, &self.errand.assignment);
        let (board, weights) = (commander.board, commander.weights);
        let outflanks = matches!(board.place(self.me.unit), Place::Outflanking(_));
        if !outflanks
            || weights.raiding == 0.0
            || assignment.prize == 0.0
            || assignment.edge.is_some()
        {
            return false;
        }
        let way_after = |wait: u8| -> Option<Length> {
            let later = Position {
                turn: board.position.turn.saturating_add(wait),
                ..board.position.clone()
            };
            let edges = Board { position: &later, ..board }.entry_edges(self.me.unit).into_iter();
            let way =
                edges.map(|(_, stretch)| assignment.gap(stretch.clamp(assignment.at))).min()?;
            Some(way + Length::from(wait) * length(weights.pace))
        };
        let mut waits =
            (1..=LONGEST_WAIT).filter(|&wait| f32::from(wait) + 1.0 <= commander.turns_left);
        waits.any(|wait| way_after(wait) < way_after(0))
    }

    /// What shedding a pin gains.
    fn per_pin(&self) -> Worth {
        let Commander { weights, turns_left, .. } = self.commander;
        weights.shedding * weights.pin * self.me.worth * turns_left.min(1.0)
    }

    /// What an order is worth once the test for it, and the pins that passing sheds, are counted.
    pub fn after_test(&self, gain: Worth, action: Action) -> Worth {
        let Obedience { passes, pins_shed } = self.commander.obedience(action);
        passes * gain + pins_shed * self.per_pin()
    }
}
