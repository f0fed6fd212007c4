//! The few decisions that are worth looking into. Each comes with its regret: how many points worse
//! than the first it seems, before any search.

use sandtable_core::Stream;

use crate::bots::commander::Commander;
use crate::bots::outlook::Outlook;
use crate::bots::{Worth, best, ranked};
use crate::model::{Action, Decision, INCH, Length, Order, Placement, Point, UnitId};
use crate::plan::{self, Planner};
use crate::play::{DecisionPoint, Group, Journey, Stance, Trip};

/// The length of a shortlist.
const MOST: usize = 7;
/// Nothing with a greater regret is tried.
const HOPELESS: Worth = 100.0;
/// The regret of going against the rules of thumb, where they give no figure.
const UNPRICED: Worth = 3.0;
/// How much more a lesser order is regretted when it is for another unit too.
const OTHER_UNIT: f32 = 2.0;
/// How many of the most urgent units are considered for a die.
const UNITS: usize = 3;
/// Places are different enough to try when they are this far apart.
const APART: Length = 3 * INCH;
/// How many places are put to the planner.
const PLACES: usize = 6;

type Options = Vec<(Worth, Decision)>;

impl Commander<'_> {
    /// What it would do without looking ahead, and then its best rivals. All are legal.
    pub fn shortlist(&self, question: &DecisionPoint, stream: &mut Stream) -> Options {
        let first = self.decide(question, stream);
        let hunches =
            |decisions: Vec<Decision>| decisions.into_iter().map(|it| (UNPRICED, it)).collect();
        let mut rivals: Options = match (question, &first) {
            (DecisionPoint::Deploy, Decision::Deploy(placements)) => {
                self.other_placements(&placements[0], stream)
            }
            (DecisionPoint::Order(group), _) => self.other_orders(group.as_ref(), &first),
            (DecisionPoint::Snap(_), Decision::Snap(units)) => {
                hunches(fewer(units).map(Decision::Snap).collect())
            }
            (&DecisionPoint::Move(trip), _) if trip.charge_target().is_none() => {
                self.other_moves(trip, &first)
            }
            (&DecisionPoint::Shoot { unit, stance }, _) => self.other_attacks(unit, stance),
            (&DecisionPoint::React { ref plan, target }, _) => {
                hunches(self.reactions(plan.firer, target))
            }
            (&DecisionPoint::Charged { unit, target }, _) => {
                hunches(self.answers_to_a_charge(unit, target))
            }
            (DecisionPoint::Ambush(journey), _) => self.other_ambushes(journey),
            (DecisionPoint::Keep, Decision::Keep(kept)) => hunches(self.other_keeps(kept)),
            _ => Vec::new(),
        };
        rivals.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut all = vec![(0.0, first)];
        for (regret, decision) in rivals.into_iter().filter(|it| it.0 <= HOPELESS) {
            if all.len() < MOST && all.iter().all(|it| it.1 != decision) {
                all.push((regret.max(0.0), decision));
            }
        }
        all
    }

    /// Other orders for the same unit, the best for the next most urgent, and a wait: the die goes
    /// to the unit that matters least.
    fn other_orders(&self, group: Option<&Group>, first: &Decision) -> Options {
        let officer = group.and_then(|group| group.officer);
        let mut units = ranked(self.urgencies(group));
        if units.len() > UNITS + 1 {
            units.drain(UNITS..units.len() - 1);
        }
        let mut options = Options::from_iter(officer.map(|it| (UNPRICED, it.into())));
        for (_, unit) in units {
            let is_first = matches!(*first, Decision::Order { unit: it, .. } | Decision::Assault { unit: it, .. } if it == unit);
            let (share, extra) = if is_first { (1.0, 0.0) } else { (OTHER_UNIT, UNPRICED) };
            let actions = regrets(self.outlook(self.figure(unit)).actions());
            options.extend(actions.map(|(regret, action)| (share * regret + extra, action.into())));
        }
        options
    }

    fn other_moves(&self, trip: Trip, first: &Decision) -> Options {
        let (board, outlook) = (self.board, self.outlook(self.figure(trip.unit)));
        let (dismount, mut tried) = match first {
            Decision::Move(it) => (it.dismount, vec![Point::centre_of(it.ends())]),
            _ => (false, Vec::new()),
        };
        let staying = outlook.staying(trip == Trip::ordered(trip.unit, Order::Advance));
        let may_stay = plan::check_staying(board, trip).is_ok();
        let mut options = Options::from_iter(may_stay.then_some((staying, Decision::Pass)));
        let destinations: Vec<_> =
            outlook.destinations(Some(trip)).ranked(None).take(3 * PLACES).collect();
        let top = destinations.first().map_or(staying, |it| it.0).max(if may_stay {
            staying
        } else {
            Worth::MIN
        });
        let planner = Planner::new(board, trip, dismount);
        for (worth, destination) in destinations {
            let at = destination.site.at;
            if tried.len() <= PLACES && tried.iter().all(|it| !it.is_within(APART, at)) {
                tried.push(at);
                let movement = outlook.drive_or_walk(&planner, destination);
                options.extend(
                    movement.map(|it| (worth, Decision::Move(outlook.faced(&planner, it)))),
                );
            }
        }
        options.into_iter().map(|(worth, it)| (top - worth, it)).collect()
    }

    fn other_placements(&self, first: &Placement, stream: &mut Stream) -> Options {
        let outlook = self.outlook(self.figure(first.unit));
        let (mut tried, mut options) = (Vec::<Point>::new(), Options::new());
        for (regret, site) in
            regrets(self.starting_sites(&outlook, stream).take(8 * PLACES).collect())
        {
            if tried.len() < PLACES / 2 && tried.iter().all(|it| !it.is_within(2 * APART, site.at))
            {
                tried.push(site.at);
                options.extend(
                    self.place_at(&outlook, site)
                        .map(|it| (regret + UNPRICED, Decision::Deploy(vec![it]))),
                );
            }
        }
        options
    }

    /// Everything at each likely target, with and without what would be kept for later.
    fn other_attacks(&self, unit: UnitId, stance: Stance) -> Options {
        let board = self.board;
        let mut options = Options::from_iter(self.attack(unit, stance));
        options.extend([self.strike(unit, stance), self.smoke(unit, stance)].into_iter().flatten());
        for (_, target) in self.likely_targets(unit, stance) {
            let legal = board.aims_at(unit, stance, target);
            let priced = self.priced(board, unit, stance, &legal);
            let wanted = || priced.iter().map(|it| it.1);
            let aims = board.combine(unit, stance, wanted());
            let worth: Worth = priced.iter().filter(|it| aims.contains(&it.1)).map(|it| it.0).sum();
            let everything = board.combine(unit, stance, wanted().chain(legal));
            let shots = [(worth, aims), (worth - 2.0 * UNPRICED, everything)];
            options.extend(
                shots
                    .into_iter()
                    .filter(|it| !it.1.is_empty())
                    .map(|it| (it.0, Decision::Shoot(it.1))),
            );
        }
        regrets(options).collect()
    }

    fn reactions(&self, firer: UnitId, target: UnitId) -> Vec<Decision> {
        let board = self.board;
        let escape = board.can_escape(target).then(|| self.escape(target, firer)).flatten();
        [Some(Decision::Pass), board.can_go_down(target).then_some(Decision::Down), escape]
            .into_iter()
            .flatten()
            .collect()
    }

    fn answers_to_a_charge(&self, attacker: UnitId, unit: UnitId) -> Vec<Decision> {
        let (fire, escape) =
            (self.fire_on_charge(attacker, unit), self.escape_charge(attacker, unit));
        [fire, escape, Some(Decision::Pass)].into_iter().flatten().collect()
    }

    /// Each unit's best moment, and holding fire.
    fn other_ambushes(&self, journey: &Journey) -> Options {
        let shots = self.ambushes(journey);
        let moments = self.board.ambushers(journey.trip.unit).filter_map(|unit| {
            let (worth, (unit, after, aims)) =
                best(shots.iter().filter(|it| it.1.0 == unit).cloned())?;
            Some((worth, Decision::Ambush { unit, after, aims }))
        });
        regrets(moments.collect()).chain([(UNPRICED, Decision::Pass)]).collect()
    }

    /// The same list with one unit added or left out. Only pins are a reason to stay Down.
    fn other_keeps(&self, kept: &[UnitId]) -> Vec<Decision> {
        let board = self.board;
        let has_reason =
            |&unit: &UnitId| board.order(unit) == Some(Order::Ambush) || board.unit(unit).pins > 1;
        let toggled = |unit: UnitId| {
            let units = board.may_keep(self.side).filter(|&it| kept.contains(&it) != (it == unit));
            Decision::Keep(units.collect())
        };
        board.may_keep(self.side).filter(has_reason).map(toggled).collect()
    }
}

impl Outlook<'_> {
    /// The unit's orders and assaults that would do anything, or else the best way of doing nothing.
    fn actions(&self) -> Vec<(Worth, Action)> {
        let mut actions: Vec<_> = self.orders().collect();
        let top = actions.first().map_or(0.0, |it| it.0);
        actions.retain(|&(gain, action)| gain >= top || gain > 0.0 || action.order.moves());
        actions.extend(self.assaults(top - HOPELESS).take(2));
        actions
    }
}

/// Turns worths into how far each falls short of the greatest.
fn regrets<T>(items: Vec<(Worth, T)>) -> impl Iterator<Item = (Worth, T)> {
    let top = items.iter().map(|it| it.0).fold(Worth::MIN, Worth::max);
    items.into_iter().map(move |(worth, item)| (top - worth, item))
}

/// The list with nobody in it, and without each unit in turn.
fn fewer(units: &[UnitId]) -> impl Iterator<Item = Vec<UnitId>> {
    let without = |&unit: &UnitId| units.iter().copied().filter(|&it| it != unit).collect();
    [Vec::new()].into_iter().chain(units.iter().map(without))
}
