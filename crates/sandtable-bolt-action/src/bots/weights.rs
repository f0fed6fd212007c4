//! What the bots weigh. Unless it says otherwise a weight is a share or a factor, and a gain is in
//! army points. `quick`'s values are in `data/weights.toml`. Those for the marker and the bases are
//! set there by hand, since a fit learns to guard both and draw, and people play to win. So are
//! those for officers and smoke: a fit throws the one away and never lays the other, and gains nothing.
//! Those for the clock and the score count in too few of its battles for a fit to settle them.

use sandtable_core::Yardstick;

use crate::model::{INCH, Length};

/// How much more the mission counts for `rush`.
const RUSH_ZEAL: f32 = 20.0;

sandtable_core::weights! {
    fitted = include_str!("../../data/weights.toml");

    // What a unit is worth.
    /// Of its points, what a unit keeps until its last man falls.
    last_man: Plain = 0.25,
    /// Of its worth, what one pin takes.
    pin: Plain = 0.07,
    /// For an observer who has no strike left, and for his order die.
    spent_observer: Fixed = 0.2,
    spent_observers_die: Fixed = 1.0,
    /// For each role, against a squad.
    hunter_worth: Plain = 1.0,
    support_worth: Plain = 1.0,
    escort_worth: Plain = 1.0,
    armour_worth: Plain = 1.0,
    transport_worth: Plain = 1.0,
    /// The gain of destroying a unit, beyond its points: its order die, and more where kills score.
    order_die: Plain = 10.0,
    scoring_kill: Plain = 40.0,
    marker_carrier: Fixed = 250.0,
    /// What is added for enemy men who are at our base, at the marker, at the only objective and at
    /// one of several. It fades to nothing at so many inches.
    raider_worth: Plain = 0.0,
    seeker_worth: Fixed = 0.0,
    sole_claimant_worth: Plain = 0.0,
    claimant_worth: Plain = 0.0,
    menace_range: Plain = 30.0,
    /// Of its fire, what a pinned unit keeps.
    pinned_fire: Plain = 0.65,

    // What a place is worth.
    /// Of all the fire that could reach a place, what is expected to.
    incoming: Danger = 0.4,
    /// An enemy is feared as if he were so many inches nearer, since he can advance.
    closing: Plain = 3.0,
    /// For an enemy who is out of sight but may step into it, has yet to arrive, or has acted.
    unseen: Plain = 0.15,
    expected: Plain = 0.6,
    acted: Plain = 1.0,
    /// Of what the unit would lose in a fight, for standing within an enemy's charge.
    charge_fear: Danger = 0.0,
    /// Of what it would win, for having an enemy within its own.
    charge_hope: Assault = 0.0,
    /// The fear of each role, against a squad's, and everyone's in the last turn.
    hunter_caution: Plain = 1.0,
    support_caution: Plain = 1.0,
    escort_caution: Fixed = 1.0,
    armour_caution: Plain = 1.0,
    transport_caution: Plain = 1.0,
    last_caution: Plain = 1.0,
    /// Everyone's fear where kills score, where there is a race to be won, and with one objective.
    caution_for_kills: Plain = 1.0,
    caution_in_a_race: Plain = 1.0,
    caution_for_one: Plain = 1.0,
    /// Of its worth, what an empty transport risks by ending nearer the enemy than a friend.
    stranded: Plain = 0.6,
    /// Of next turn's best shot, and of its other shots, what counts now.
    next_shot: Firepower = 0.5,
    other_shots: Firepower = 0.0,
    /// For a shot on the move, which is only estimated, and for one at men who are Down.
    advancing_shot: Plain = 1.0,
    against_down: Plain = 1.0,
    /// Of its fire, what a squad keeps indoors, two men to an opening.
    from_indoors: Plain = 0.7,
    /// Of a shot, what is left when a friend is in its way.
    masked: Plain = 0.3,
    /// Of a target's worth, what an observer hopes for from a place that sees it.
    observing: Fixed = 0.4,
    /// The gain of going upstairs, to leave the ground floor to a friend.
    making_room: Fixed = 0.0,

    // The mission.
    /// The gain of holding an objective, and of holding the only one.
    objective: Mission = 120.0,
    only_objective: Mission = 360.0,
    /// Of leaving by the enemy's edge.
    breaking_through: Mission = 150.0,
    /// Of picking up the marker, and of carrying it home.
    marker: Fixed = 360.0,
    carrying_home: Fixed = 600.0,
    /// Of reaching the enemy's base, and of guarding one's own.
    enemy_base: Fixed = 360.0,
    own_base: Fixed = 120.0,
    /// Of its worth, what an objective keeps when it is ours with no enemy within so many inches.
    safely_held: Plain = 0.25,
    threatened_within: Plain = 20.0,
    /// Of its worth, what is left for each further unit sent to an objective, or to a base.
    shared: Plain = 0.5,
    shared_base: Fixed = 0.5,
    /// The same where there is only one thing to go for.
    shared_one: Plain = 0.5,
    /// Of its worth, what an objective is to an officer before the last turns, and in them to a
    /// weapon team and to a vehicle.
    officer_sent: Plain = 0.4,
    support_sent: Plain = 0.0,
    armour_sent: Plain = 0.5,
    /// How many turns are the last.
    last_turns: Plain = 2.5,
    /// The gain of each inch nearer: to an objective, to one's men, and to a target.
    mission_pull: Mission = 0.8,
    escort_pull: Plain = 1.5,
    hunting_pull: Plain = 0.5,
    /// For the first of those, with one objective, in the race for the marker, and on a raid.
    pull_to_one: Plain = 1.0,
    pull_to_marker: Fixed = 1.0,
    pull_to_base: Plain = 1.0,
    /// For the last, on a vehicle and on a weapon team.
    armour_pull: Plain = 1.0,
    support_pull: Plain = 1.0,
    /// The inches that men can be relied on to cover in a turn.
    pace: Plain = 8.0,
    /// Of what bad ground adds to the way and roads take from it, how much is reckoned with.
    detours: Fixed = 0.0,
    /// Of its longest range, how near a unit wants its target.
    hunting_range: Plain = 0.667,
    /// The inches from his men that an officer keeps, and from its passengers' goal that a
    /// transport stops.
    escort_range: Fixed = 6.0,
    drop_off: Plain = 9.0,
    /// Passengers stay aboard with so many inches to go, and men get aboard with so many.
    still_far: Plain = 15.0,
    worth_a_ride: Fixed = 30.0,

    // Orders.
    /// A unit's claim on the die: for each that it can snap to action, for carrying men, and of the
    /// prize that it could reach now.
    snapped: Plain = 15.0,
    loaded: Plain = 20.0,
    racing: Plain = 0.0,
    /// For a shot from where it stands, which is priced exactly.
    standing_shot: Firepower = 1.0,
    /// Of the shot that it waits for, what an Ambush is worth.
    ambush: Reaction = 0.45,
    /// Of the danger where it is, what going Down saves.
    lying_low: Plain = 0.0,
    /// For the pins that an order sheds; and of its best gain, what rallying saves for next turn.
    shedding: Plain = 1.0,
    rallying: Plain = 0.0,
    /// The gain that a move must promise, or units would shuffle about.
    least_gain: Plain = 0.5,

    // Targets and fights.
    /// Of its worth, what armour loses by damage that it survives.
    damaged: Plain = 0.15,
    /// For a unit at an objective, and for a pin on one that has yet to act.
    at_an_objective: Plain = 1.25,
    yet_to_act: Plain = 1.5,
    /// For indirect fire, since a miss still ranges in.
    ranging_in: Plain = 1.5,
    /// The gain that a panzerfaust must promise, until the last turn.
    one_shot: Plain = 8.0,
    /// For what an assault would destroy.
    assault: Assault = 1.0,
    /// The same where men assault a vehicle, and may live to do it again.
    tank_hunt: Assault = 1.0,
    /// For an officer's own life in a fight.
    officer_risk: Fixed = 1.0,
    /// Of its worth, what the winner of a fight loses, for a loser as strong as itself.
    winners_losses: Plain = 0.3,
    /// For men lost to reaction fire, who are also missed in the fight.
    reaction_fire: Plain = 1.5,
    /// For what going Down saves, since it also protects against the rest of the turn's fire.
    later_fire: Reaction = 1.5,
    /// An Ambush is kept for a better target if this one promises less than so much of it.
    patience: Plain = 0.3,
    /// Of a unit's worth, what is lost under a barrage, and to an aircraft.
    shelled: Plain = 0.25,
    bombed: Fixed = 0.5,
    /// Of an enemy's best shot, what smoke in front of him stops.
    blinded: Fixed = 0.3,

    // The set-up.
    /// The chance of doing otherwise than usual with each unit of the muster.
    variety: Variety = 0.0,
    /// The chance that a squad or a tank outflanks, and that it does to raid a base.
    outflanking: Variety = 0.0,
    raiding: Plain = 0.0,
    /// Starting places gain up to this much by chance, so that no two games start alike.
    jitter: Variety = 3.0,
    /// How many inches from the middle of its zone a side likes its objectives.
    handy: Fixed = 8.0,

    // Playing to the clock and the score.
    /// With so many turns left the marker is a race, which officers and weapon teams join.
    marker_turns: Fixed = 0.0,
    /// The inches from the marker's carrier that his friends keep and his enemies close to.
    round_the_carrier: Fixed = 6.0,
    /// Where kills decide: for the pull to a target until a side is winning and once it is, and for
    /// its fear once it is.
    pull_until_winning: Fixed = 1.0,
    pull_when_winning: Fixed = 1.0,
    caution_when_winning: Fixed = 1.0,
    /// Also there, with no ground to take: for how far off a unit keeps, and for what armour is worth.
    range_for_kills: Fixed = 1.0,
    armour_for_kills: Fixed = 1.0,
}

impl Weights {
    /// How much the harm that a unit may suffer counts.
    pub fn caution(&self) -> f32 {
        if self.yardstick == Some(Yardstick::Rush) { 0.0 } else { 1.0 }
    }

    /// How much a unit's assignment counts.
    pub fn zeal(&self) -> f32 {
        if self.yardstick == Some(Yardstick::Rush) { RUSH_ZEAL } else { 1.0 }
    }

    /// Whether a unit that has a target shoots from where it stands, come what may.
    pub fn holds_ground(&self) -> bool {
        self.yardstick == Some(Yardstick::Stand)
    }

    /// Whether units go Down and escape when they are shot at.
    pub fn evades(&self) -> bool {
        self.yardstick.is_none()
    }
}

/// A weight that is in inches.
pub fn length(inches: f32) -> Length {
    (inches * INCH as f32) as Length
}
