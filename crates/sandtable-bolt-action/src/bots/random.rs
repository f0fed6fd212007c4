//! The `random` bot: evenly among kinds of action, then among their choices.

use sandtable_core::{Side, Stream};
use smallvec::SmallVec;

use crate::model::{
    Action, Aim, Bounds, Decision, Edge, Facing, INCH, Kind, Length, Move, Muster, Order,
    Placement, Point, Room, Shell, Spot, Trait, UnitId,
};
use crate::plan::{self, Planner};
use crate::play::{Board, DecisionPoint, Group, Journey, Marker, STEPS, STRAY_SMOKE, Stance, Trip};

/// How often to try for a random point that is legal before giving that kind of action up.
const TRIES: usize = 6;

pub struct Random<'a> {
    pub board: Board<'a>,
    pub side: Side,
    pub stream: &'a mut Stream,
}

type Kinds<'k, 'a> = [&'k dyn Fn(&mut Random<'a>) -> Option<Decision>];

impl<'a> Random<'a> {
    pub fn decide(&mut self, question: &DecisionPoint) -> Decision {
        let board = self.board;
        let pass = |_: &mut Self| Some(Decision::Pass);
        let decision = match *question {
            DecisionPoint::Muster => Some(Decision::Muster(self.muster())),
            DecisionPoint::Deploy => self.deploy(),
            DecisionPoint::Mark(marker) => self.mark(marker),
            DecisionPoint::Order(ref group) => self.order(group.as_ref()),
            DecisionPoint::Snap(action) => {
                let mut units = self.some_of(board.snappable(action.unit));
                units.truncate(board.snap_dice(action.unit));
                Some(Decision::Snap(units))
            }
            DecisionPoint::Move(trip) => self.movement(trip).map(Decision::Move),
            DecisionPoint::Shoot { unit, stance } => self.one_of(&[
                &pass,
                &|it| aims_on(board, it.stream, unit, stance).map(Decision::Shoot),
                &|it| it.smoke(unit, stance),
                &|it| it.strike(unit, stance),
            ]),
            DecisionPoint::React { ref plan, target } => self.one_of(&[
                &pass,
                &|_| board.can_go_down(target).then_some(Decision::Down),
                &|it| it.escape(target, plan.firer),
            ]),
            DecisionPoint::Charged { unit, target } => self.one_of(&[
                &pass,
                &|it| {
                    aims_on(board, it.stream, target, Stance::Against(unit))
                        .filter(|_| board.may_fire_on_charge(unit, target))
                        .map(Decision::Shoot)
                },
                &|it| it.escape(target, unit).filter(|_| board.may_escape_charge(unit, target)),
            ]),
            DecisionPoint::Ambush(ref journey) => self.one_of(&[&pass, &|it| it.ambush(journey)]),
            DecisionPoint::Casualties { unit, count, .. } => Some(Decision::Remove(
                self.shuffled(board.unit(unit).men()).into_iter().take(count.into()).collect(),
            )),
            DecisionPoint::FriendlyFire(unit) => {
                self.stream.pick(&board.mistakable(unit)).copied().map(Decision::Pick)
            }
            DecisionPoint::AirTarget { observer, astray } => self.one_of(&[&pass, &|it| {
                it.stream.pick(&board.air_targets(observer, astray)).copied().map(Decision::Pick)
            }]),
            DecisionPoint::Load(_) => self.stream.pick(&Shell::BOTH).copied().map(Decision::Load),
            DecisionPoint::LateAmbush(_) | DecisionPoint::RerollGreen { .. } => {
                self.one_of(&[&pass, &|_| Some(Decision::Accept)])
            }
            DecisionPoint::Keep => Some(Decision::Keep(self.some_of(board.may_keep(self.side)))),
        };
        decision.unwrap_or(Decision::Pass)
    }

    /// Tries kinds of action in a random order until one has a choice to offer.
    fn one_of(&mut self, kinds: &Kinds<'_, 'a>) -> Option<Decision> {
        self.shuffled(kinds.iter()).into_iter().find_map(|kind| kind(self))
    }

    fn shuffled<T>(&mut self, items: impl Iterator<Item = T>) -> SmallVec<[T; 8]> {
        let mut items: SmallVec<_> = items.collect();
        self.stream.shuffle(&mut items);
        items
    }

    fn some_of<T>(&mut self, items: impl Iterator<Item = T>) -> Vec<T> {
        let mut items = self.shuffled(items);
        items.truncate(self.stream.below(items.len() + 1));
        items.into_vec()
    }

    fn flip(&mut self) -> bool {
        self.stream.below(2) == 0
    }

    fn point_in(&mut self, Bounds { low, high }: Bounds) -> Point {
        Point::new(self.stream.between(low.x, high.x), self.stream.between(low.y, high.y))
    }

    fn point_near(&mut self, centre: Point, within: Length) -> Point {
        let point = self.point_in(Bounds::of([centre]).grown(within));
        self.board.setup.table.bounds().clamp(point)
    }

    fn muster(&mut self) -> Muster {
        let (board, side) = (self.board, self.side);
        let units = self.shuffled(board.die_holders(side));
        let least = *board.reserves_allowed(side).start();
        let mut muster = Muster {
            reserves: units.iter().take(least).map(|&unit| (unit, None)).collect(),
            aboard: Vec::new(),
        };
        for &unit in &units[least..] {
            let mut bolder = muster.clone();
            match self.stream.below(3) {
                0 => bolder.reserves.push((
                    unit,
                    [None, Some(Edge::Left), Some(Edge::Right)][self.stream.below(3)],
                )),
                1 => bolder
                    .aboard
                    .extend(units.iter().find(|&&it| board.is_transport(it)).map(|&it| (unit, it))),
                _ => {}
            }
            if board.mustered(side, &bolder).is_ok() {
                muster = bolder;
            }
        }
        muster
    }

    fn deploy(&mut self) -> Option<Decision> {
        let (board, side) = (self.board, self.side);
        self.shuffled(board.to_deploy(side)).into_iter().find_map(|unit| {
            let legal = move |spot: Spot| {
                board.check_deploying(side, unit, &spot).ok()?;
                Some(Decision::Deploy(vec![Placement { unit, spot, ambush: false }]))
            };
            self.one_of(&[
                &|it| {
                    let goal = it.point_in(board.zone(unit).bounds);
                    let placement = plan::placement(board, unit, goal, None)
                        .or_else(|| plan::any_placement(board, unit));
                    Some(Decision::Deploy(vec![placement?]))
                },
                &|it| {
                    it.shuffled(board.fielded(side))
                        .into_iter()
                        .find_map(|transport| legal(Spot::Aboard(transport)))
                },
                &|it| {
                    it.shuffled(board.buildings()).into_iter().find_map(|building| {
                        let floor = it.stream.below(board.floors(building).into()) as u8;
                        legal(Spot::Inside { room: Room { building, floor }, loophole: None })
                    })
                },
            ])
        })
    }

    fn mark(&mut self, marker: Marker) -> Option<Decision> {
        let (board, side) = (self.board, self.side);
        let at = match marker {
            Marker::Objective | Marker::Base => {
                *self.stream.pick(&board.marks(side, marker, INCH).collect::<Vec<_>>())?
            }
            Marker::Barrage { from, within, .. } => self.point_near(from, within),
            Marker::Smoke(cloud) => self.point_near(cloud.centre, STRAY_SMOKE),
        };
        board.check_mark(side, marker, at).is_ok().then_some(Decision::Mark(at))
    }

    fn order(&mut self, group: Option<&Group>) -> Option<Decision> {
        let board = self.board;
        let units = self.shuffled(board.orderable(self.side, group).into_iter());
        if let Some(officer) =
            group.and_then(|group| group.officer).filter(|it| units.first() == Some(&it.unit))
        {
            return Some(officer.into());
        }
        // An assault is a kind of its own beside the six orders.
        let kinds = self.shuffled(Order::ALL.into_iter().map(Some).chain([None]));
        kinds
            .into_iter()
            .find_map(|kind| {
                let mut units =
                    units.iter().filter(|&&unit| !group.is_some_and(|group| group.is_led_by(unit)));
                units.find_map(|&unit| match kind {
                    Some(order) => Some(Action { unit, order, assault: None })
                        .filter(|&it| board.check_action(it).is_ok()),
                    None => self.assault(unit),
                })
            })
            .map(Decision::from)
    }

    fn assault(&mut self, unit: UnitId) -> Option<Action> {
        let board = self.board;
        let reach = board.rates(Trip::ordered(unit, Order::Run), false).open;
        let targets = self
            .shuffled(board.fielded(!self.side).filter(|&enemy| board.within(unit, reach, enemy)));
        let mut actions = targets.into_iter().map(|target| Action {
            unit,
            order: Order::Run,
            assault: Some(target),
        });
        actions.find(|&action| board.check_action(action).is_ok())
    }

    fn movement(&mut self, trip: Trip) -> Option<Move> {
        let board = self.board;
        if trip.charge_target().is_some() {
            return plan::required_move(board, trip);
        }
        let dismount = board.is_mounted(trip.unit)
            && trip == Trip::ordered(trip.unit, Order::Advance)
            && self.flip();
        let planner = Planner::new(board, trip, dismount);
        let goal = self.point_near(planner.origin(), planner.course().rates.road.max(INCH));
        let special = match &planner {
            _ if dismount || self.flip() => None,
            Planner::Vehicle(driver) if trip.order == Order::Advance && self.flip() => {
                driver.reverse(goal)
            }
            _ => self.shuffled(planner.arrivals().into_iter()).pop(),
        };
        let mut movement = special
            .or_else(|| planner.toward(goal))
            .or_else(|| plan::required_move(board, trip))?;
        if board.kind(trip.unit) == Kind::Artillery {
            movement.facing = Some(Facing::compass(self.stream.below(24)));
        }
        Some(movement)
    }

    fn smoke(&mut self, unit: UnitId, stance: Stance) -> Option<Decision> {
        let board = self.board;
        board.smoke_weapon(unit, stance).ok()?;
        let mut points = (0..TRIES).map(|_| self.point_in(board.setup.table.bounds()));
        points.find(|&at| board.check_smoke(unit, stance, at).is_ok()).map(Decision::Smoke)
    }

    fn strike(&mut self, unit: UnitId, stance: Stance) -> Option<Decision> {
        let board = self.board;
        board.check_observer(unit, stance).ok()?;
        if board.has(unit, Trait::AirObserver) {
            return self.stream.pick(&board.air_targets(unit, false)).copied().map(Decision::Pick);
        }
        let smoke = self.flip();
        let mut points = (0..TRIES).map(|_| self.point_in(board.setup.table.bounds()));
        points
            .find(|&at| board.check_barrage(unit, stance, at).is_ok())
            .map(|at| Decision::Barrage { at, smoke })
    }

    fn escape(&mut self, unit: UnitId, threat: UnitId) -> Option<Decision> {
        let escape =
            self.board.can_escape(unit).then(|| plan::escape(self.board, unit, threat))??;
        Some(Decision::Move(escape.0))
    }

    fn ambush(&mut self, journey: &Journey) -> Option<Decision> {
        let (board, mover) = (self.board, journey.trip.unit);
        let units = self.shuffled(board.ambushers(mover));
        self.shuffled(journey.step..=STEPS).into_iter().find_map(|after| {
            let then = Board { position: &board.part_way(journey, after), ..board };
            units.iter().find_map(|&unit| {
                Some(Decision::Ambush {
                    unit,
                    after,
                    aims: aims_on(then, self.stream, unit, Stance::Against(mover))?,
                })
            })
        })
    }
}

/// Some of the unit's weapons, aimed at one or two enemies.
fn aims_on(board: Board, stream: &mut Stream, unit: UnitId, stance: Stance) -> Option<Vec<Aim>> {
    let mut enemies: Vec<UnitId> = board.fielded(!board.side(unit)).collect();
    stream.shuffle(&mut enemies);
    let targets = if board.batteries(unit).len() > 1 { 2 } else { 1 };
    let by_target = enemies.into_iter().map(|enemy| board.aims_at(unit, stance, enemy));
    let mut wanted: Vec<Aim> =
        by_target.filter(|aims| !aims.is_empty()).take(targets).flatten().collect();
    stream.shuffle(&mut wanted);
    Some(board.combine(unit, stance, wanted)).filter(|aims| !aims.is_empty())
}
