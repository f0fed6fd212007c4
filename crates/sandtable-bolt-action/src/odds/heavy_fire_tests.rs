use sandtable_core::odds::Method;
use sandtable_core::{Lane, Log, Side, Stream};

use crate::combat::{Attack, Exposure, Fates, Resolution, Shot, ShotContext, ShotOdds, Troops};
use crate::content::catalogue::armoury;
use crate::model::rules::Switches;
use crate::model::{Arc, Cover, DamageResult, INCH, Kind, Quality, Ruleset, Trait, WeaponId};

fn any<T: Copy>(stream: &mut Stream, choices: &[T]) -> T {
    *stream.pick(choices).unwrap()
}

fn any_attack(stream: &mut Stream) -> Attack {
    let mut flag = || any(stream, &[false, true]);
    let switches = Switches {
        exceptional_damage: flag(),
        old_soft_skins: flag(),
        old_fanatics: flag(),
        ..Switches::default()
    };
    let exposure = Exposure {
        medic_near: flag(),
        kempeitai_near: flag(),
        floors: (0, flag().into()),
        ..Exposure::OPEN
    };
    let mut target = Troops { immobilised: flag(), ..Troops::infantry(Side::B, 6) };
    let (weapons, mut tables) = armoury(Switches::default()).unwrap();
    if flag() {
        // A mild table lets the late rolls count for much.
        tables.full_damage = tables.superficial_damage;
        tables.superficial_damage[..3].fill(DamageResult::OnFire);
    }
    if flag() || flag() {
        target = Troops { kind: Kind::Vehicle, men: 1, has_free_turret: flag(), ..target };
        target.damage_value = any(stream, &[6, 7, 8]);
    }
    target.pins = any(stream, &[0, 3, 6]);
    target.morale_bonus = any(stream, &[0, 2]);
    target.quality = any(stream, &Quality::ALL);
    let traits =
        [Trait::Fanatics, Trait::Stubborn, Trait::Shirkers, Trait::OpenTopped, Trait::Green];
    target.traits = any(stream, &traits) | any(stream, &traits);
    let ids = ["flamethrower", "hmg", "light-autocannon", "lmg", "light-howitzer", "bazooka"];
    let fired: Vec<Shot> = (0..3)
        .map(|_| Shot::direct(WeaponId(any(stream, &[0, 1, 2, 3, 4, 5])), 1, 5 * INCH))
        .collect();
    let cover = any(stream, &[Cover::None, Cover::Soft, Cover::Building]);
    let context = ShotContext {
        rules: &Ruleset { switches, tables },
        weapons: &ids.map(|id| weapons[id].clone()),
        firer: &Troops::infantry(Side::A, 5),
        advancing: false,
        target: &target,
        exposure: Exposure { cover, arc: any(stream, &[Arc::Front, Arc::Rear]), ..exposure },
    };
    Attack::new(context, &fired, |_, shells| (1..=shells).collect())
}

fn figures(odds: ShotOdds) -> Vec<f64> {
    let Fates { fights_on, stunned, immobilised, killed, fails_check, routed, men_gone } =
        odds.fates;
    let fates = vec![fights_on, stunned, immobilised, killed, fails_check, routed, men_gone];
    [fates, odds.damage.unwrap_or_default().into(), odds.pins, odds.casualties].concat()
}

#[test]
fn the_walk_for_heavy_fire_agrees_with_the_plain_one() {
    let mut stream = Stream::new(1, 0, Lane::Setup);
    for _ in 0..150 {
        let attack = any_attack(&mut stream);
        let start = Resolution::start(&attack, &mut Log::off());
        let mut plain = ShotOdds::default();
        plain.add_walked(start.clone(), &attack, 1.0, &mut Method::Exact);
        let mut heavy = ShotOdds::default();
        heavy.add_heavy(start.firing, &attack, 1.0);
        let (plain, heavy) = (figures(plain), figures(heavy));
        let agree = plain.iter().zip(&heavy).all(|(one, other)| (one - other).abs() < 1e-12);
        assert!(agree && plain.len() == heavy.len(), "{plain:?}\n{heavy:?}\n{attack:?}");
    }
}
