use sandtable_bolt_action::content::army::BUILT_IN;
use sandtable_bolt_action::model::rules;

use crate::lists::{check, check_text};

const RIFLES: &str = "platoon-commander; heer-infantry-squad; heer-infantry-squad;";

/// The faults of a German rifle platoon with `more` units, none of them in a named platoon.
fn faults_with(more: &str) -> Vec<String> {
    check("germany", &format!("{RIFLES} {more}"), &[], &[]).faults
}

#[test]
fn the_starter_forces_are_legal() {
    let us = "platoon-commander R 3: x3 SMGs; infantry-squad R 10: x2 BAR, x1 SMG;
              infantry-squad R 11: x2 BAR, x1 SMG; scout-car V";
    let german = "platoon-commander V 3: x3 SMGs; Fallschirmjäger-Squad V 5: x1 LMG;
                  fallschirmjager-squad V 5: x5 SMG, x1 Panzerfaust;
                  fallschirmjager-squad V 5: x5 AR, x1 Panzerfaust";
    for (nation, units, prices, total) in
        [("us", us, [50, 116, 126, 90], 382), ("germany", german, [65, 85, 105, 115], 370)]
    {
        let army = check(nation, units, &[], &[]);
        assert_eq!((&army.unit_points[..], army.points, army.order_dice), (&prices[..], total, 4));
        assert_eq!((army.faults, army.platoons), (vec![], vec!["rifle".to_owned()]));
    }
}

#[test]
fn options_and_variants_add_up() {
    let rifles = "platoon-commander R 1; heer-infantry-squad R 5: AT grenades;
                  heer-grenadier-squad V 10: x4 AR, x2 LMG, x2 Panzerfaust;
                  kradschutzen-squad R 8: x1 LMG, motorcycles";
    let armour = "StuG-III-and-IV R: StuH 42, Schurzen, Command Vehicle; Marder I: Marder III";
    let army =
        check("germany", "", &[("Rifle Platoon", rifles), ("Armoured Platoon", armour)], &[]);
    assert_eq!(army.unit_points, [30, 60, 214, 135, 225, 124]);
    assert_eq!((army.points, army.order_dice, army.faults), (788, 6, vec![]));
}

#[test]
fn a_limit_is_for_each_platoon_and_not_the_army() {
    let (first, second) =
        (format!("{RIFLES} sniper-team R 2"), format!("{RIFLES} sniper-team V 2"));
    let named = check("germany", "", &[("rifle", &first), ("rifle", &second)], &[]);
    let fitted = check("germany", &format!("{first}; {second}"), &[], &[]);
    for army in [named, fitted] {
        assert_eq!(army.unit_points, [30, 50, 50, 52, 30, 50, 50, 67]);
        assert_eq!((army.points, army.order_dice, army.faults), (379, 8, vec![]));
    }
    let both = format!("{first}; sniper-team");
    let lopsided = check("germany", "", &[("rifle", &both), ("rifle", RIFLES)], &[]);
    assert_eq!(
        lopsided.faults,
        ["BA-FORCE-3 Rifle Platoon: it has room for 1 sniper team, and has 2"]
    );
}

#[test]
fn an_illegal_list_is_still_priced() {
    let short = check("germany", "platoon-commander R 1; heer-infantry-squad R 5", &[], &[]);
    assert_eq!((short.points, short.unit_points, short.order_dice), (80, vec![30, 50], 2));
    assert_eq!(
        short.faults,
        ["BA-FORCE-3 Rifle Platoon: it needs at least 2 squads or engineer squads, and has 1"]
    );
    let units = "platoon-commander R 1; heer-infantry-squad R 5; heer-infantry-squad R 10: x2 LMG";
    let greedy = check("germany", units, &[], &[]);
    assert_eq!(greedy.faults, ["BA-PTS-1 Heer Infantry Squad: it may have 1 × LMG, not 2"]);
    assert_eq!(greedy.points, 210);
}

#[test]
fn each_kind_of_platoon_has_its_least_and_its_most() {
    covers!(rules::PLATOON_SLOTS);
    let (squad, sappers) = ("lmg-squad: horses;", "assault-engineers;");
    let extras = "medic; air-observer; sniper-team; at-rifle-team; light-mortar; commissar;";
    let teams = "mmg-team;".repeat(3) + &"medium-mortar;".repeat(3) + &"at-rifle-team;".repeat(3);
    let leader = "platoon-commander;";
    let rifles = format!("{leader} {squad} {squad}");
    for (kind, head, required, least, optional) in [
        ("rifle", leader, squad, 2, squad.repeat(2) + extras),
        ("heavy-weapons", leader, "hmg-team;", 2, teams),
        ("artillery", leader, "light-at-gun;", 1, "light-howitzer;".repeat(3)),
        ("armoured", "t-70: command-vehicle;", "ba-64;", 1, "t-34-85;".repeat(3)),
        ("engineer", leader, sappers, 2, sappers.repeat(2) + &"flamethrower-team;".repeat(3)),
        ("recce", "platoon-commander; truck;", squad, 1, squad.repeat(3) + "air-observer;"),
    ] {
        let faults = |units: String| {
            check("soviet-union", "", &[("rifle", &rifles), (kind, &units)], &[]).faults
        };
        let smallest = format!("{head} {}", required.repeat(least));
        assert_eq!(faults(smallest.clone()), [""; 0]);
        assert_eq!(faults(format!("{smallest} {optional}")), [""; 0]);
        assert!(
            faults(format!("{head} {}", required.repeat(least - 1)))[0].contains("needs at least")
        );
        assert!(faults(required.repeat(least))[0].contains("needs at least 1"));
        for one_more in optional.split_terminator(';').chain([required]) {
            let faults = faults(format!("{smallest} {optional} {one_more}"));
            assert!(
                faults.len() == 1 && faults[0].contains("has room for"),
                "{one_more}: {faults:?}"
            );
        }
    }
}

#[test]
fn a_unit_that_its_platoon_cannot_seat_at_all_is_told_why() {
    let faults = |kind, units: &str| {
        check("germany", "", &[("rifle", RIFLES), (kind, units)], &[]).faults.join("\n")
    };
    assert_eq!(
        faults("rifle", &format!("{RIFLES} medium-mortar")),
        "BA-FORCE-3 Rifle Platoon: it has no place for the Medium Mortar Team; \
         move it to a platoon that has (Heavy Weapons Platoon)"
    );
    let full =
        faults("rifle", &format!("{RIFLES} {} pioneer-squad", "heer-infantry-squad;".repeat(2)));
    assert!(full.contains("room for 4 squads or engineer squads, so there is none left"), "{full}");
    assert_eq!(
        faults("armoured", "stug: command-vehicle; stug; truck"),
        "BA-FORCE-3 Armoured Platoon: it has no unit of men, and needs one for each transport"
    );
}

#[test]
fn no_kind_outnumbers_the_rifle_platoons() {
    covers!(rules::RIFLE_PLATOONS);
    let guns = ("artillery", "platoon-commander; light-howitzer");
    let faults = |platoons: &[_]| check("germany", "", platoons, &[]).faults;
    assert_eq!(faults(&[guns]), ["BA-FORCE-1 an army needs at least 1 Rifle Platoon, and has 0"]);
    assert_eq!(
        faults(&[("rifle", RIFLES), guns, guns]),
        ["BA-FORCE-1 2 × Artillery Platoon outnumber 1 × Rifle Platoon"]
    );
    assert_eq!(faults(&[("rifle", RIFLES), ("rifle", RIFLES), guns, guns]), [""; 0]);
}

#[test]
fn an_army_may_add_one_company_commander_with_a_transport() {
    assert_eq!(faults_with("company-commander; car; car; car; car"), [""; 0]);
    assert_eq!(
        faults_with("company-commander; company-commander"),
        ["BA-FORCE-1 an army has room for 1 company commander, and has 2"]
    );
    assert_eq!(
        faults_with("car; car; car; car"),
        ["BA-FORCE-3 the army has room for 3 transports, one a unit of men, and has 4"]
    );
}

#[test]
fn a_recce_platoon_carries_everyone() {
    let faults = |units| check("germany", "", &[("rifle", RIFLES), ("recce", units)], &[]).faults;
    assert_eq!(
        faults("platoon-commander 3; heer-infantry-squad 10; truck"),
        ["BA-FORCE-3 Recce Infantry Platoon: everyone must ride, and 3 men have no seat"]
    );
    assert_eq!(faults("platoon-commander 2; heer-infantry-squad 10; truck"), [""; 0]);
    assert_eq!(faults("platoon-commander 3; kradschutzen-squad: motorcycles; car"), [""; 0]);
}

#[test]
fn loose_units_are_fitted_to_platoons_if_they_can_be() {
    let more = "platoon-commander; mmg-team; light-mortar; platoon-commander; medium-at-gun;
                marder; stug: command-vehicle; platoon-commander 3; kradschutzen-squad: motorcycles; car";
    let army = check("germany", &format!("{RIFLES} {more}"), &[], &[]);
    assert_eq!(army.faults, [""; 0]);
    assert_eq!(army.platoons, ["rifle", "artillery", "heavy-weapons", "recce", "armoured"]);
    assert_eq!(
        faults_with("marder"),
        [
            "BA-FORCE-3 Marder: it is in no platoon; it needs a place in one with its own leader (Armoured Platoon)"
        ]
    );
}

#[test]
fn every_problem_is_reported_at_once() {
    let units = "platoon-commander 9; heer-infantry-squad I: 2 smg; medic; medic; sherman";
    let rules = |units| -> Vec<String> {
        let faults = check("germany", units, &[], &[]).faults.into_iter();
        faults.map(|fault| fault.split(' ').next().unwrap().to_owned()).collect()
    };
    assert_eq!(rules(units), ["BA-PTS-2", "BA-PTS-3", "BA-PTS-1", "-"]);
    let known = units.trim_end_matches("; sherman");
    assert_eq!(rules(known), ["BA-PTS-2", "BA-PTS-3", "BA-PTS-1", "BA-FORCE-3", "BA-FORCE-3"]);
}

#[test]
fn each_nation_has_a_legal_army_of_1000_points() {
    assert_eq!(BUILT_IN.len(), 5);
    for ready in BUILT_IN {
        let army = check_text(ready.text, &[]);
        assert_eq!(army.faults, [""; 0]);
        assert!((990..=1000).contains(&army.points), "{}: {}", ready.id, army.points);
        assert!(army.order_dice <= 20 && army.platoons.len() <= 4);
    }
}
