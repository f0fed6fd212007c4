//! The bot that picks evenly among kinds of action, and then among their choices.

use sandtable_core::{Side, Stream};
use smallvec::SmallVec;

use crate::combat::{Mode, Working};
use crate::model::{
    Attack, CardPhase, Decision, Deployment, Direction, Figure, Firer, Hex, Hold, MoveStep,
    MovingAction, Order, Route, Shot, Status, Unit, UnitId,
};
use crate::plan::with_unit_at;
use crate::play::{Board, DecisionPoint, Mover, Progress, Steps, Trigger};

/// A route stops after each step one time in this many.
const STOPS: usize = 6;
/// A standing order is changed before one action in this many.
const ORDERS: usize = 40;
/// Changes tried on the suggested set-up.
const REARRANGEMENTS: usize = 2;
/// Aims tried for smoke or a mortar, which have too many hexes to list.
const AIMS: usize = 3;

#[derive(Clone, Copy)]
enum ActionKind {
    Move(MovingAction),
    Fire,
    FireAndMove,
    Bombard,
    Assault,
    PrepareOpFire,
    Fatigue,
    Smoke,
    Dig,
    Heal,
    Card,
}

impl ActionKind {
    const ALL: [ActionKind; 13] = {
        use ActionKind::*;
        let [advance, firing, assault] = MovingAction::ALL;
        [
            Move(advance),
            Move(firing),
            Move(assault),
            Fire,
            FireAndMove,
            Bombard,
            Assault,
            PrepareOpFire,
            Fatigue,
            Smoke,
            Dig,
            Heal,
            Card,
        ]
    };
}

type Units<'a> = SmallVec<[&'a Unit; 16]>;

struct Random<'a> {
    board: Board<'a>,
    side: Side,
    stream: &'a mut Stream,
}

pub fn random(board: Board<'_>, stream: &mut Stream) -> Decision {
    let (side, question) = board.question().expect("a bot is asked only when it must decide");
    Random { board, side, stream }.reply(question).unwrap_or(Decision::Done)
}

impl<'a> Random<'a> {
    fn coin(&mut self) -> bool {
        self.stream.below(2) == 0
    }

    fn any<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut picked = None;
        items.into_iter().enumerate().for_each(|(seen, item)| {
            if seen == 0 || self.stream.below(seen + 1) == 0 {
                picked = Some(item);
            }
        });
        picked
    }

    /// The first thing that `attempt` makes of one of `items`, taken in random order.
    fn first<T: Copy, U>(
        &mut self,
        items: &mut [T],
        mut attempt: impl FnMut(&mut Self, T) -> Option<U>,
    ) -> Option<U> {
        for last in (0..items.len()).rev() {
            items.swap(self.stream.below(last + 1), last);
            if let Some(found) = attempt(self, items[last]) {
                return Some(found);
            }
        }
        None
    }

    fn some(&mut self, units: impl Iterator<Item = &'a Unit>) -> Vec<UnitId> {
        units.filter(|_| self.coin()).map(|unit| unit.id).collect()
    }

    /// `None` declines.
    fn reply(&mut self, question: DecisionPoint) -> Option<Decision> {
        let (board, side) = (self.board, self.side);
        match question {
            DecisionPoint::SetUp => Some(Decision::Deploy(self.deployment())),
            DecisionPoint::Action => self.action(),
            DecisionPoint::MoveOn => self.route(&Mover::active(board)),
            DecisionPoint::Shoot => {
                self.shot(board.active_unit(), Mode::FireAndMove).map(Decision::Fire)
            }
            DecisionPoint::ExtraShot { firer, hex } => self
                .any(board.extra_shots(firer, hex, Attack::Normal))
                .map(|it| Decision::Fire(it.shot())),
            DecisionPoint::Assault => self.assault(board.active_unit()),
            DecisionPoint::OpFire(trigger) => self.op_fire(trigger),
            DecisionPoint::Hits(losses) => {
                self.any(board.hit_choices(losses)).map(|hit| Decision::TakeHits(vec![hit]))
            }
            DecisionPoint::Permission(..) => Some(Decision::Permit(self.coin())),
            DecisionPoint::Reveal => Some(Decision::Reveal(self.some(board.hidden_defenders()))),
            DecisionPoint::Retreat(id) => {
                self.any(board.retreats(board.unit(id))).map(Decision::Retreat)
            }
            DecisionPoint::Occupy => {
                let units = Some(self.some(board.occupiers()))
                    .filter(|units| board.check_occupy(units).is_ok());
                Some(Decision::Occupy(units.unwrap_or_default()))
            }
            DecisionPoint::Target(_) => self
                .any(board.fire_mission_targets(side))
                .or_else(|| self.any(board.fire_mission_hexes(side)))
                .map(Decision::CallFire),
            DecisionPoint::Spend => {
                let card = if self.coin() { self.card(CardPhase::Command) } else { None };
                let most = if self.coin() { board.state.points[side].command } else { 0 };
                card.or_else(|| {
                    Some(Decision::Bid(self.stream.below(usize::from(most) + 1) as u16))
                })
            }
            DecisionPoint::Deck => self
                .any(board.open_decks(side))
                .map(|deck| Decision::Draw { deck: board.deck(side, deck).id.clone() }),
            DecisionPoint::Overwatch => {
                let candidates =
                    board.overwatch_candidates(side).filter(|_| self.stream.below(4) == 0);
                Some(Decision::Overwatch(candidates.map(|unit| unit.id).collect()))
            }
            DecisionPoint::Transfers => {
                self.coin().then(|| self.any(board.transfers(side))).flatten()
            }
            DecisionPoint::Reinforce => {
                let ((unit, hex), facing) =
                    self.any(board.arrivals(side)).zip(self.any(Direction::ALL))?;
                Some(Decision::Reinforce { unit, hex, facing })
            }
        }
    }

    fn deployment(&mut self) -> Deployment {
        let (setup, mut deployment) = (self.board.setup, self.board.draft(self.side).clone());
        for _ in 0..REARRANGEMENTS {
            let placed = self.stream.pick(&deployment.units).map(|placement| placement.unit);
            let Some((unit, &hex)) = placed.zip(self.stream.pick(&setup.forces[self.side].zone))
            else {
                break;
            };
            deployment =
                with_unit_at(setup, self.side, &deployment, unit, hex).unwrap_or(deployment);
        }
        deployment
    }

    fn action(&mut self) -> Option<Decision> {
        let (board, side) = (self.board, self.side);
        if self.stream.below(ORDERS) == 0 {
            let order = self.any([
                Order::Usual,
                Order::Quiet,
                Order::Ask,
                Order::Always,
                Order::Close,
                Order::Never,
            ]);
            let orders = self.any(board.standing(side)).zip(order);
            if let Some((unit, order)) = orders {
                return Some(Decision::Orders { units: vec![unit.id], order });
            }
        }
        let mut fresh = Units::new();
        board.fresh_units(side).for_each(|unit| fresh.push(unit));
        self.first(&mut { ActionKind::ALL }, |this, kind| match kind {
            ActionKind::Card => this.card(CardPhase::Action),
            _ => this.first(&mut Units::from_slice(&fresh), |this, unit| this.act(unit, kind)),
        })
    }

    fn act(&mut self, unit: &'a Unit, kind: ActionKind) -> Option<Decision> {
        let (board, id) = (self.board, unit.id);
        match kind {
            ActionKind::Move(action) => self.route(&Mover::new(board, unit, action).ok()?),
            ActionKind::Fire => self.concentrated_fire(unit).map(Decision::Fire),
            ActionKind::FireAndMove => {
                Mover::check(board, unit, MovingAction::FireAndMove).ok()?;
                self.shot(unit, Mode::FireAndMove).map(Decision::FireAndMove)
            }
            ActionKind::Bombard => self.bombard(unit),
            ActionKind::Assault => self.assault(unit),
            ActionKind::PrepareOpFire => {
                board.check_op_fire_mode(unit).ok().map(|()| Decision::PrepareOpFire(id))
            }
            ActionKind::Smoke if unit.kind.has(Figure::Mortar) => self
                .aim(|hex| board.can_fire_smoke(unit, hex))
                .map(|hex| Decision::Smoke { unit: id, hex }),
            ActionKind::Smoke => {
                board.check_lay_smoke(unit, unit.hex).ok()?;
                let hexes = unit.hex.neighbours().into_iter().chain([unit.hex]);
                self.any(hexes.filter(|&hex| board.check_lay_smoke(unit, hex).is_ok()))
                    .map(|hex| Decision::Smoke { unit: id, hex })
            }
            ActionKind::Dig => {
                board.check_dig(unit).ok().map(|_| Decision::Dig { unit: id, occupy: self.coin() })
            }
            ActionKind::Heal => {
                let patients = board
                    .units_at(unit.hex)
                    .filter(|patient| board.check_heal(unit, patient).is_ok());
                self.any(patients).map(|patient| Decision::Heal { unit: id, patient: patient.id })
            }
            ActionKind::Fatigue | ActionKind::Card => Some(Decision::Fatigue(vec![id])),
        }
    }

    fn card(&mut self, phase: CardPhase) -> Option<Decision> {
        let (card, unit) = self.any(self.board.plays(self.side, phase))?;
        Some(self.board.card_play(card, unit))
    }

    /// A walk of random steps, which half the time makes for the enemy so that there is a battle.
    fn route(&mut self, mover: &Mover<'_>) -> Option<Decision> {
        let (mut at, mut route, mut stoppable) = (mover.start, Route::new(), 0);
        let goal = self
            .any(self.board.standing(!self.side))
            .filter(|_| self.coin())
            .map(|enemy| enemy.hex);
        while route.is_empty() || self.stream.below(STOPS) > 0 {
            let ahead = goal.map(|hex| at.hex.facing_towards(hex)).map(|facing| {
                match mover.has_facing && facing != at.facing {
                    true => MoveStep::Turn(facing),
                    false => MoveStep::To(at.hex.step(facing)),
                }
            });
            let attempt = |step| Some((step, mover.step(at, step).ok()?));
            let any_step = || self.first(&mut steps_from(mover, at), |_, step| attempt(step));
            let Some((step, next)) = ahead.and_then(attempt).or_else(any_step) else { break };
            route.push(step);
            at = next;
            stoppable = if at.overrunning { stoppable } else { route.len() };
            if at.spent >= mover.allowance && !mover.has_facing {
                break;
            }
        }
        route.truncate(stoppable);
        (stoppable > 0).then_some(Decision::Move {
            unit: mover.unit.id,
            action: mover.action,
            route,
        })
    }

    fn shot(&mut self, unit: &'a Unit, mode: Mode) -> Option<Shot> {
        let board = self.board;
        let mut seen = Units::new();
        for enemy in board.exposed(!self.side) {
            if unit.stands() && board.sees(unit.hex, enemy.hex) {
                seen.push(enemy);
            }
        }
        let shot = self.first(&mut seen, |this, it| this.any(board.shots_at(unit, it, mode)))?;
        Some(shot.shot())
    }

    /// `shot` with a further target and a further firer, each if a coin and `allowed` say so.
    fn enlarge(&mut self, mut shot: Shot, allowed: impl Fn(&Shot) -> bool) -> Shot {
        let (board, target) = (self.board, self.board.unit(shot.targets[0]));
        let (lead, hex) = (shot.firers[0].unit, target.hex);
        let neighbours = board.units_at(hex).filter(|other| other.id != target.id);
        if let Some(other) = self.any(neighbours).filter(|_| self.coin()) {
            shot.targets.push(other.id);
            if !allowed(&shot) {
                shot.targets.pop();
            }
        }
        let friends = board
            .standing(self.side)
            .filter(|it| it.id != lead && it.status != Status::Fatigued && board.sees(it.hex, hex));
        if let Some(friend) = self.any(friends).filter(|_| self.coin()) {
            shot.firers.push(Firer { unit: friend.id, weapons: Default::default() });
            if !allowed(&shot) {
                shot.firers.pop();
            }
        }
        shot
    }

    fn concentrated_fire(&mut self, unit: &'a Unit) -> Option<Shot> {
        let (board, side) = (self.board, self.side);
        let shot = self.shot(unit, Mode::Concentrated)?;
        Some(self.enlarge(shot, |shot| {
            board.check_concentrated_fire(side, shot, Working::Skipped).is_ok()
        }))
    }

    fn op_fire(&mut self, trigger: Trigger) -> Option<Decision> {
        let (board, side) = (self.board, self.side);
        let Some(shot) = self.coin().then(|| self.any(board.op_shots(side, trigger))).flatten()
        else {
            return self
                .any([Hold::ThisTime, Hold::UntilClose, Hold::ThisAction])
                .map(Decision::HoldFire);
        };
        Some(Decision::OpFire(self.enlarge(shot.shot(), |shot| {
            board.check_op_fire(side, trigger, shot, Working::Skipped).is_ok()
        })))
    }

    /// A hex that passes `allowed`: an enemy's, or one next to it.
    fn aim(&mut self, allowed: impl Fn(Hex) -> bool) -> Option<Hex> {
        (0..AIMS).find_map(|_| {
            let hex = self.any(self.board.standing(!self.side))?.hex;
            Some(if self.coin() { hex } else { hex.step(self.any(Direction::ALL)?) })
                .filter(|&hex| allowed(hex))
        })
    }

    fn bombard(&mut self, unit: &Unit) -> Option<Decision> {
        let (board, side) = (self.board, self.side);
        let attack = unit
            .kind
            .has(Figure::Mortar)
            .then(|| self.any([Attack::Normal, Attack::Suppressive]))??;
        let allowed =
            |hex, support: &[UnitId]| board.bombardment(unit, hex, attack, support).is_some();
        let hex = self.aim(|hex| allowed(hex, &[]))?;
        let others = board
            .fresh_units(side)
            .filter(|other| other.kind.has(Figure::Mortar) && allowed(hex, &[other.id]));
        let support = self.some(others).into_iter().take(1).collect();
        Some(Decision::Bombard { unit: unit.id, hex, attack, support })
    }

    fn assault(&mut self, unit: &'a Unit) -> Option<Decision> {
        let board = self.board;
        let hex = self.any(board.assault_targets(unit))?;
        let willing = board.assault_supporters(unit, hex).filter(|_| self.coin());
        let support: Vec<UnitId> =
            willing.take(board.rules().data.other.supporters.into()).collect();
        let support = if board.melee(unit, hex, &support, Working::Skipped).is_ok() {
            support
        } else {
            vec![]
        };
        Some(Decision::Assault { unit: unit.id, hex, support })
    }
}

/// Every step that `mover` might take next, whether or not it is allowed.
fn steps_from(mover: &Mover<'_>, at: Progress) -> Steps {
    let mut steps = Steps::new();
    for side in Direction::ALL {
        if !mover.has_facing || side == at.facing {
            steps.push(MoveStep::To(at.hex.step(side)));
        } else if side == at.facing.opposite() {
            steps.push(MoveStep::Reverse(at.hex.step(side)));
        }
    }
    mover.steps_in_place(at).iter().for_each(|&step| steps.push(step));
    steps
}
