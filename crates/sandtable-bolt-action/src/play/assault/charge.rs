//! Declaring an assault, reacting to it and reaching the enemy (BA-CQ-1, BA-CQ-2).

use sandtable_core::Refusal;

use crate::combat::Approach;
use crate::model::{
    Aim, Body, Characteristic, Going, Happening, INCH, Kind, Length, Move, Order, Point, Quality,
    Report, Room, Segment, Trait, UnitId, WeaponTrait, inches, rules,
};
use crate::play::{
    Board, Course, DecisionPoint, Enquiry, FirePlan, MAN_RADIUS, Pace, Passage, Place, Referee,
    SPACING, Stance, Task, Trip,
};

/// Bases this close are touching.
pub const CONTACT: Length = INCH / 10;
/// Men this close fight across a wall or a hedge between them.
pub const ACROSS_AN_OBSTACLE: Length = 5 * INCH / 4;
/// What a charge that falls short may give up to keep its formation.
const FORMING_UP: Length = 3 * INCH;
/// How much of a wall counts as its door or window.
const OPENING_RADIUS: Length = 2 * INCH / 5;

impl Board<'_> {
    pub fn check_assault(self, unit: UnitId, target: UnitId) -> Result<(), Refusal> {
        self.known(target)?;
        let enemy = self.side(target) != self.side(unit) && self.is_fielded(target);
        rules::ASSAULT.require(enemy, "Only an enemy on the table can be assaulted.")?;
        self.check_assaulter(unit)?;
        rules::SIGHT.require(self.sees(unit, target), "The target must be in sight.")?;
        if self.shelter(target).is_some() {
            self.troops(unit).check_assaulting_indoors()?;
        }
        if self.kind(unit) == Kind::Vehicle {
            return if self.is_real() { Ok(()) } else { self.tank_run(unit, target).map(drop) };
        }
        rules::TANK_FEAR
            .require(!self.is_speeding(target), "That vehicle is moving too fast to assault.")?;
        if let Place::Inside(room) = self.place(target) {
            let below =
                (0..room.floor).any(|floor| self.occupant(Room { floor, ..room }).is_some());
            rules::BUILDINGS.require(!below, "The floor below must be cleared first.")?;
        }
        Ok(())
    }

    fn is_speeding(self, unit: UnitId) -> bool {
        self.kind(unit) == Kind::Vehicle && self.order(unit) == Some(Order::Run)
    }

    /// Whether the unit is of a kind that assaults.
    pub fn check_assaulter(self, unit: UnitId) -> Result<(), Refusal> {
        rules::SPOTTER.require(!self.is_spotter(unit), "A spotter cannot assault.")?;
        let fixed = self.team_weapon(unit).is_some_and(|it| it.is(WeaponTrait::Fixed));
        self.troops(unit).check_assaulting(fixed)
    }

    /// What attackers must touch: the target's models, or the openings of its building.
    pub fn contact_bodies(self, target: UnitId) -> Vec<Body> {
        match self.place(target) {
            Place::Inside(room) => {
                let openings = self.building(room.building).openings(None);
                openings.map(|(centre, _)| Body::Round { centre, radius: OPENING_RADIUS }).collect()
            }
            Place::Table => self.bodies(target).collect(),
            _ => Vec::new(),
        }
    }

    /// How `target` has been reached by men who stand at these points, having come at these paces;
    /// `None` if it has not. One man who arrives over open ground denies it a defensive position.
    pub fn approach(
        self,
        unit: UnitId,
        target: UnitId,
        men: impl Iterator<Item = (Point, Pace)>,
    ) -> Option<Approach> {
        let bodies = self.contact_bodies(target);
        let stealthy = self.has_fieldcraft(unit);
        let crosses = |line: Segment, going: Going| {
            let mut near = self.pieces_where(|bounds| bounds.meets(line.bounds()));
            near.any(|(terrain, it)| terrain.going == going && it.meets(line))
        };
        let of_pair = |centre: Point, pace: Pace, body: Body| {
            let man = Body::Round { centre, radius: MAN_RADIUS };
            let gap = man.is_within(ACROSS_AN_OBSTACLE, body).then(|| man.gap(body))?;
            let line = Segment(centre, body.centre());
            let walled = crosses(line, Going::Obstacle);
            let defended = walled || pace == Pace::Slow || !stealthy && crosses(line, Going::Rough);
            (gap <= CONTACT || walled).then_some(match self.shelter(target) {
                Some(_) => Approach::Building,
                None if defended => Approach::Defended,
                None => Approach::Open,
            })
        };
        let approaches = men.flat_map(|(centre, pace)| {
            bodies.iter().filter_map(move |&body| of_pair(centre, pace, body))
        });
        approaches.min_by_key(|&approach| approach != Approach::Open)
    }

    /// Whether a tape measure says that some man could reach the target in a straight line.
    pub fn is_in_reach(self, unit: UnitId, target: UnitId) -> bool {
        if let Some(table) = self.real_table() {
            return table.is(Enquiry::InReach(unit, target));
        }
        let course = Course::new(self, Trip::charge(unit, target), false);
        let targets = self.contact_bodies(target);
        self.eyes(unit).points().any(|from| {
            targets.iter().any(|body| {
                let touching =
                    from.toward(body.nearest(from), body.gap(Body::point(from)) - MAN_RADIUS);
                let pace = course.ground.walk(0, Segment(from, touching));
                pace.is_ok_and(|pace| from.distance(touching) <= course.rates.limit(pace))
            })
        })
    }

    fn terrifies(self, unit: UnitId) -> bool {
        let profile = self.profile(unit);
        let green =
            profile.traits.contains(Trait::Green) || profile.quality == Quality::Inexperienced;
        self.setup.forces[profile.side].characteristic == Some(Characteristic::BloodCurdlingCharge)
            && !green
    }

    fn is_warned_of_charge(self, unit: UnitId, target: UnitId) -> bool {
        self.order(target).is_none()
            && !self.within(unit, inches(self.tables().ranges.surprise), target)
    }

    /// Whether `target` gets the chance to shoot at `unit` as it charges, if a weapon bears.
    pub fn gets_reaction_fire(self, unit: UnitId, target: UnitId) -> bool {
        !self.terrifies(unit) && self.is_warned_of_charge(unit, target)
    }

    pub fn may_fire_on_charge(self, unit: UnitId, target: UnitId) -> bool {
        self.gets_reaction_fire(unit, target)
            && self.can_fire_at(target, Stance::Against(unit), unit)
    }

    pub fn may_escape_charge(self, unit: UnitId, target: UnitId) -> bool {
        self.can_escape(target) && !self.within(unit, inches(self.tables().ranges.surprise), target)
    }
}

impl Course<'_> {
    pub fn makes_contact(&self, target: UnitId, movement: &Move, passage: &Passage) -> bool {
        let men = movement.ends().zip(passage.paces.iter().copied());
        self.board.approach(self.trip.unit, target, men).is_some()
    }

    /// How much of the gap a charge that falls short must close: most of what its nearest man could
    /// by going straight, if he can.
    fn least_progress(&self, target: UnitId) -> Length {
        let (board, unit) = (self.board, self.trip.unit);
        let goal = board.centre(target);
        let straight = |from: Point| {
            let most = self.rates.open.min(board.gap(unit, target) - SPACING).max(0);
            let pace = self.ground.walk(MAN_RADIUS, Segment(from, from.toward(goal, most))).ok()?;
            Some(most.min(self.rates.limit(pace)))
        };
        let nearest = board.men_at(unit).into_iter().min_by_key(|man| man.distance(goal));
        nearest.and_then(straight).map_or(0, |most| (most - FORMING_UP).max(0))
    }

    /// A charge that does not reach its target must get as near as it can.
    pub fn check_pressed_home(
        &self,
        target: UnitId,
        movement: &Move,
        passage: &Passage,
    ) -> Result<(), Refusal> {
        let (board, unit) = (self.board, self.trip.unit);
        rules::ASSAULT.require(movement.then.is_none(), "The unit must charge.")?;
        if self.makes_contact(target, movement, passage) {
            return Ok(());
        }
        let then = Board { position: &board.after(unit, movement, passage), ..board };
        rules::ASSAULT.require(
            board.gap(unit, target) - then.gap(unit, target) > self.least_progress(target),
            "It must get as near to the enemy as it can.",
        )
    }
}

impl Referee<'_> {
    pub fn declare_assault(&mut self, unit: UnitId, target: UnitId) {
        self.push(Task::Charge { unit, target });
        let board = self.board();
        if !board.is_fielded(target) {
            return;
        }
        let reacts =
            board.may_fire_on_charge(unit, target) || board.may_escape_charge(unit, target);
        let can_fire = || board.can_fire_at(target, Stance::Against(unit), unit);
        if board.terrifies(unit) && board.is_warned_of_charge(unit, target) && can_fire() {
            self.log.unit(rules::BLOOD_CURDLING_CHARGE, target, Happening::Transfixed);
        }
        if reacts {
            self.ask(self.side(target), DecisionPoint::Charged { unit, target });
        }
    }

    /// `unit` shoots at the `attacker` that is charging it.
    pub fn reaction_fire(
        &mut self,
        unit: UnitId,
        attacker: UnitId,
        aims: &[Aim],
    ) -> Result<(), Refusal> {
        let board = self.board();
        rules::REACTION_FIRE
            .require(board.may_fire_on_charge(attacker, unit), "It cannot shoot at this charge.")?;
        let plan = FirePlan { firer: unit, stance: Stance::Against(attacker), aims: aims.to_vec() };
        board.check_plan(&plan)?;
        self.set_order(unit, Order::Fire);
        self.log.unit(rules::REACTION_FIRE, unit, Happening::ReactionFire(attacker));
        // Having its die, it could no longer be told from a unit that fires from Ambush.
        self.open_fire(FirePlan { stance: Stance::Fire, ..plan });
        Ok(())
    }

    pub fn charge(&mut self, unit: UnitId, target: UnitId) {
        let board = self.board();
        if !board.is_fielded(unit) || board.order(unit) != Some(Order::Run) {
            return;
        }
        if board.kind(unit) == Kind::Vehicle {
            self.tank_assault(unit, target);
        } else if board.is_fielded(target) && !board.is_speeding(target) {
            self.ask(self.side(unit), DecisionPoint::Move(Trip::charge(unit, target)));
        } else {
            // Its quarry has gone, so it is left with an ordinary Run.
            self.ask(self.side(unit), DecisionPoint::Move(Trip::ordered(unit, Order::Run)));
        }
    }
}
