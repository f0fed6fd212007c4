//! How the two armies compare: what is left of them, and what each could do to the other.

use sandtable_core::appraisal::Facts;

use super::appraisal::Fact;
use super::rough_board::{RoughBoard, Token, sign};
use crate::bots::commander::RoughUnit;
use crate::bots::estimates::RoughShot;
use crate::bots::roles::Role;
use crate::bots::{Worth, as_inches};
use crate::combat::Approach;
use crate::model::{Cover, Going, INCH, Kind, Length, Order};

const ADVANCE: Length = 5 * INCH;
/// How much of an enemy out of sight counts as seen after an Advance.
const GLIMPSE: f32 = 0.25;
/// The share of a shot that is left against men who are Down.
const AGAINST_DOWN: f32 = 0.6;
/// How near the middles of an officer and his men are when he leads them.
const LED: Length = 9 * INCH;
/// What an order die, and a pin beyond the first, are counted in.
const DIE: Worth = 30.0;
const MOST_PINS: u8 = 6;

/// Adds the comparisons to `facts`. Returns, for each token, the share of it that one round of all
/// the enemy's fire would take.
pub fn compare(rough: &RoughBoard, facts: &mut Facts) -> Vec<f32> {
    let mut perils = vec![0.0; rough.tokens.len()];
    for token in &rough.tokens {
        let mut add = |fact: Fact, worth: Worth| {
            facts[fact as usize] += sign(token.side) * rough.point * worth
        };
        let arm = match token.role {
            Role::Line => Fact::Squads,
            Role::Hunter | Role::Support => Fact::Teams,
            Role::Escort => Fact::Officers,
            Role::Armour | Role::Transport => Fact::Vehicles,
        };
        add(arm, token.worth);
        add(Fact::Dice, DIE);
        add(Fact::Pinned, token.worth * f32::from(token.pins.min(1)));
        add(Fact::Pins, token.worth * f32::from(token.pins.min(MOST_PINS)) / f32::from(MOST_PINS));
        let ready = if token.is_ready { token.obedience } else { 0.0 };
        add(Fact::YetToAct, ready * token.worth);
        if !token.figure.is_fielded {
            add(Fact::Absent, token.worth);
            continue;
        }
        let reach = Reach::of(rough, token, &mut perils);
        add(Fact::FireToCome, ready * reach.best_shot);
        add(Fact::Ambushes, if token.order == Some(Order::Ambush) { reach.best_shot } else { 0.0 });
        add(Fact::Fire, token.obedience * reach.best_shot);
        add(Fact::FieldsOfFire, reach.all_shots);
        add(Fact::AssaultsToCome, ready * reach.best_assault);
        add(Fact::Assaults, token.obedience * reach.best_assault);
        add(Fact::Cover, reach.cover * token.worth);
        add(Fact::Led, if is_led(rough, token) { token.worth } else { 0.0 });
    }
    perils
}

fn is_led(rough: &RoughBoard, token: &Token) -> bool {
    let leads = |it: &Token| {
        it.role == Role::Escort
            && it.side == token.side
            && it.figure.is_fielded
            && it.figure.at.is_within(LED, token.figure.at)
    };
    token.role != Role::Escort && rough.tokens.iter().any(leads)
}

/// What one unit could do with its next order.
#[derive(Default)]
struct Reach {
    best_shot: Worth,
    all_shots: Worth,
    best_assault: Worth,
    /// Its own cover from the enemy as a whole, from 0 to 1.
    cover: f32,
}

impl Reach {
    fn of(rough: &RoughBoard, token: &Token, perils: &mut [f32]) -> Reach {
        let (commander, me) = (rough.commander, &token.figure);
        let (mut reach, mut enemies) = (Reach::default(), 0.0_f32);
        for (enemy, peril) in rough.tokens.iter().zip(perils) {
            let target = &enemy.figure;
            if enemy.side == token.side || !target.is_fielded {
                continue;
            }
            let (sight, range) =
                (commander.sight(me.station, target), me.range_from(me.at, target));
            let threat = commander.threat(me, target);
            let setting = RoughShot::steady(me, range, sight.far());
            let mut shot = sight.share() * threat.harm(setting);
            if token.fires_on_the_move {
                let closer = RoughShot { range: range - ADVANCE, advancing: true, ..setting };
                shot = shot.max(sight.share().max(GLIMPSE) * threat.harm(closer));
            }
            shot *= if enemy.order == Some(Order::Down) { AGAINST_DOWN } else { 1.0 };
            *peril += token.obedience * shot / target.worth.max(1.0);
            reach.best_shot = reach.best_shot.max(shot);
            reach.all_shots += shot;
            if token.assaults && as_inches(range) <= token.run.0 && sight.share() > 0.0 {
                reach.best_assault = reach.best_assault.max(assault(rough, token, target, range));
            }
            enemies += 1.0;
            reach.cover += match sight.near() {
                Cover::None => 0.0,
                Cover::Soft => 0.6,
                _ => 1.0,
            };
        }
        Reach { cover: reach.cover / enemies.max(1.0), ..reach }
    }
}

/// The balance of losses to expect from an assault on men, if it could be made.
fn assault(rough: &RoughBoard, token: &Token, target: &RoughUnit, range: Length) -> Worth {
    let (commander, me) = (rough.commander, &token.figure);
    let board = commander.board;
    let approach = match commander.grid.going(board.setup, me.station, target.station) {
        _ if board.kind(target.unit) == Kind::Vehicle => return 0.0,
        _ if commander.grid.stations[target.station].building.is_some() => Approach::Building,
        Going::Open => Approach::Open,
        _ if as_inches(range) <= token.run.1 => Approach::Defended,
        _ => return 0.0,
    };
    let wins = rough.fights.get((me.unit, target.unit, approach), || {
        commander.exact.fight(board.fight(me.unit, target.unit, approach)).attacker_wins as f32
    });
    wins * target.worth - (1.0 - wins) * me.worth
}
