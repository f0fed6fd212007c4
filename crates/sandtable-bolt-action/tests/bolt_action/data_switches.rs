//! Each switch that changes data or prices, off and on.

use sandtable_bolt_action::content::catalogue::Catalogue;
use sandtable_bolt_action::model::WeaponTrait;
use sandtable_bolt_action::model::rules::{self, *};
use sandtable_core::testing::coverage::seen;

use crate::lists::{check, check_text, field, picks, profile};

fn catalogue(on: &[&str]) -> Catalogue {
    Catalogue::new(Switches::from_names(on).unwrap(), &[]).unwrap()
}

/// A switch, a unit, and its price with the switch off and on; 0 where it is refused.
const PRICES: &[(&str, &str, u16, u16)] = &[
    ("old-officers", "platoon-commander I", 21, 35),
    ("old-officers", "platoon-commander V: first-lieutenant, smg", 0, 90),
    ("old-officers", "company-commander R", 60, 110),
    ("old-officers", "company-commander R: major", 0, 150),
    ("old-upgrade-prices", "marine-squad: smg", 74, 73),
    ("old-upgrade-prices", "marine-squad: bar", 76, 75),
    ("old-upgrade-prices", "marine-squad: shotgun", 73, 73),
    ("old-upgrade-prices", "heer-grenadier-squad: assault-rifle", 56, 55),
    ("old-upgrade-prices", "heer-grenadier-squad: lmg", 65, 70),
    ("old-upgrade-prices", "heer-grenadier-squad: panzerfaust", 65, 55),
    ("old-upgrade-prices", "lmg-squad: horses, tough-fighters", 70, 65),
    ("old-upgrade-prices", "fallschirmjager-squad: fanatics", 80, 85),
    ("old-upgrade-prices", "assault-engineers: body-armour", 85, 95),
    ("old-upgrade-prices", "inexperienced-squad: shirkers", 25, 20),
    ("old-upgrade-prices", "platoon-commander: smg", 30, 30),
    ("old-squad-prices", "special-forces 5: sas", 85, 90),
    ("old-squad-prices", "inexperienced-squad 7", 45, 43),
    ("old-squad-prices", "inexperienced-squad 7: 2 rifle", 49, 49),
    ("old-vehicle-prices", "sherman V", 234, 244),
    ("old-vehicle-prices", "m8-greyhound", 105, 110),
    ("old-vehicle-prices", "m3-half-track", 77, 99),
    ("old-vehicle-prices", "cromwell", 220, 205),
    ("old-vehicle-prices", "bren-carrier", 50, 60),
    ("old-vehicle-prices", "tiger-ii", 440, 555),
    ("old-vehicle-prices", "jagdpanther", 320, 390),
    ("old-vehicle-prices", "jagdtiger", 384, 560),
    ("old-vehicle-prices", "stug", 155, 160),
    ("old-vehicle-prices", "stug: late", 215, 230),
    ("old-vehicle-prices", "stug: stuh-42", 205, 190),
    ("old-vehicle-prices", "stug: stug-33b", 320, 310),
    ("old-vehicle-prices", "marder", 105, 115),
    ("old-vehicle-prices", "marder: marder-ii", 140, 160),
    ("old-vehicle-prices", "marder: marder-iii", 145, 165),
    ("old-vehicle-prices", "gun-carriage", 85, 95),
    ("old-vehicle-prices", "gun-carriage: m15", 125, 135),
    ("old-vehicle-prices", "gun-carriage: m16", 125, 125),
    ("old-vehicle-prices", "recce-jeep: sas-jeep", 60, 60),
    ("old-vehicle-prices", "great-britain/light-howitzer", 45, 55),
    ("old-vehicle-prices", "great-britain/light-howitzer: medium-howitzer", 85, 85),
    ("released-jagdtiger", "jagdtiger I", 0, 348),
    ("released-jagdtiger", "jagdtiger R", 384, 435),
    ("released-jagdtiger", "jagdtiger V", 435, 0),
    ("released-flamethrower", "engineer-squad: flamethrower", 75, 85),
    ("released-body-armour", "assault-engineers: body-armour", 85, 95),
    ("paid-officer-weapons", "us/platoon-commander 3: 3 smg", 50, 62),
    ("paid-officer-weapons", "germany/company-commander: smg", 60, 64),
    ("released-variants", "stug I: late", 184, 172),
    ("released-variants", "stug V: late", 246, 258),
    ("released-variants", "marder I: marder-ii", 119, 112),
    ("released-variants", "marder V: marder-ii", 161, 168),
    ("released-german-squads", "kradschutzen-squad 4: motorcycles", 0, 60),
    ("released-german-squads", "kradschutzen-squad 9", 90, 0),
    ("released-german-squads", "heer-grenadier-squad R: assault-rifle", 56, 0),
    ("released-german-squads", "heer-grenadier-squad R: 2 lmg", 80, 0),
    ("released-german-squads", "heer-grenadier-squad R: lmg, smg", 69, 69),
    ("released-german-squads", "heer-grenadier-squad V: 2 lmg, panzerfaust", 110, 110),
    ("released-special-forces", "special-forces 5", 75, 74),
    ("released-special-forces", "special-forces: smg", 63, 64),
];

#[test]
fn switches_change_prices_and_limits() {
    covers!(
        VEHICLE_PRICES,
        OLD_UPGRADE_PRICES,
        OLD_SQUAD_PRICES,
        OLD_VEHICLE_PRICES,
        RELEASED_JAGDTIGER,
        RELEASED_FLAMETHROWER,
        RELEASED_BODY_ARMOUR,
        PAID_OFFICER_WEAPONS,
        RELEASED_VARIANTS,
        RELEASED_GERMAN_SQUADS,
        RELEASED_SPECIAL_FORCES
    );
    for &(switch, unit, off, on) in PRICES {
        let price = |on: &[&str]| field(unit, on).map_or(0, |setup| setup.units[0].points);
        assert_eq!((price(&[]), price(&[switch])), (off, on), "{switch}: {unit}");
        Switches::ALL
            .iter()
            .filter(|it| it.name() == switch && off != on)
            .for_each(|it| seen(it.rule));
    }
}

#[test]
fn every_layer_of_data_belongs_to_a_switch() {
    let layers: toml::Table = include_str!("../../data/switches.toml").parse().unwrap();
    for name in layers.keys() {
        assert!(Switches::ALL.iter().any(|switch| switch.name() == name), "{name}");
    }
}

#[test]
fn old_weapons_have_their_old_profiles_and_name_the_switch() {
    let (new, old) = (catalogue(&[]).weapons, catalogue(&["old-weapons"]).weapons);
    let numbers =
        |id: &str| [&new, &old].map(|all| (all[id].range, all[id].shots, all[id].indirect));
    assert_eq!(numbers("mmg"), [(36, 6, None), (36, 5, None)]);
    assert_eq!(numbers("hmg"), [(48, 6, None), (36, 3, None)]);
    assert_eq!(numbers("at-rifle"), [(48, 1, None), (36, 1, None)]);
    assert_eq!(numbers("light-mortar"), [(0, 1, Some([12, 36])), (0, 1, Some([12, 24]))]);
    let least = |id: &str| numbers(id).map(|(.., indirect)| indirect.unwrap()[0]);
    let howitzers = ["light-howitzer", "25-pdr", "medium-howitzer", "heavy-howitzer"];
    assert_eq!(howitzers.map(least), [[30, 24], [30, 24], [36, 30], [42, 36]]);
    assert_eq!([&new, &old].map(|all| all["pistol"].is(WeaponTrait::Assault)), [false, true]);
    assert_eq!(old["25-pdr"].changed_by, [rules::OLD_WEAPONS.id()]);
    assert!(old["lmg"].changed_by.is_empty() && new["mmg"].changed_by.is_empty());
}

#[test]
fn old_flame_has_pen_3() {
    for id in ["flamethrower", "vehicle-flamethrower"] {
        let old = &catalogue(&["old-flame"]).weapons[id];
        assert_eq!((catalogue(&[]).weapons[id].pen, old.pen), (2, 3));
        assert_eq!(old.changed_by, [rules::OLD_FLAME.id()]);
    }
}

#[test]
fn old_he_gives_more_pins() {
    let pins = |on| catalogue(on).tables.he.map(|shell| shell.pins.to_string());
    assert_eq!(pins(&[]), ["D2", "D2", "D3", "D3"]);
    assert_eq!(pins(&["old-he"]), ["D2", "D3", "D3", "D6"]);
}

#[test]
fn old_officers_have_four_ranks() {
    let officers = [
        "platoon-commander",
        "platoon-commander: first-lieutenant",
        "company-commander",
        "company-commander: major",
    ];
    let commands = officers.map(|unit| profile(unit, &["old-officers"]).command.unwrap());
    assert_eq!(
        commands.map(|it| (it.rank, it.morale_bonus, it.dice, it.range)),
        [(1, 1, 1, 6), (2, 2, 2, 6), (3, 3, 3, 12), (4, 4, 4, 12)]
    );
}

#[test]
fn old_national_rules_add_a_free_unit() {
    for (nation, squad, switch) in [
        ("soviet-union", "lmg-squad", "old-soviets"),
        ("great-britain", "infantry-section", "old-britain"),
    ] {
        let units = format!("platoon-commander; artillery-observer; {squad}; {squad}");
        let [off, on] = [&[][..], &[switch]].map(|on| check(nation, &units, &[], on));
        assert_eq!((off.order_dice, on.order_dice), (4, 5));
        assert_eq!((on.points, on.faults), (off.points, vec![]));
    }
}

#[test]
fn the_reinforced_platoon_is_the_whole_army() {
    covers!(REINFORCED_PLATOON);
    let faults = |more: &str, on: &[&str]| {
        let units = format!("platoon-commander; infantry-squad; infantry-squad; {more}");
        check("us", &units, &[], on).faults
    };
    let mixed = "company-commander; mmg-team; medium-mortar; flamethrower-team; light-howitzer; sherman; m8-greyhound";
    assert_eq!(faults(mixed, &[]).len(), 6);
    assert_eq!(faults(mixed, &["reinforced-platoon"]), [""; 0]);
    let tanks = "sherman: command-vehicle; sherman";
    assert_eq!(faults(tanks, &[]), [""; 0]);
    assert_eq!(
        faults(tanks, &["reinforced-platoon"]),
        ["BA-2E-22 Reinforced Platoon: it has room for 1 tank, and has 2"]
    );
    let units = picks(&format!("platoon-commander; infantry-squad; infantry-squad; {tanks}"));
    let chosen_earlier = format!("nation = 'us'\nplatoon_rules = '3e'\nunits = {units}");
    assert_eq!(check_text(&chosen_earlier, &["reinforced-platoon"]).faults, [""; 0]);
}
