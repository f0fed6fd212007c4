//! The formats, caps and bans of event packs, and what a verdict says of its rules.

use sandtable_army_lists::{Checker, Lists, Sheet, Verdict};
use sandtable_core::{ArmyLists, BySide, ListTerms, Selection};

use super::{check, messages, under};

const RIFLES: &str = "{ unit = 'platoon-commander' }, { unit = 'heer-infantry-squad' }, \
                      { unit = 'heer-infantry-squad' }";
const TANKS: &str = "{ unit = 'stug', options = ['command-vehicle'] }, { unit = 'stug' }";

fn checker(event: &str) -> Result<Checker, String> {
    let terms = ListTerms { event: Some(event.into()), ..ListTerms::default() };
    Checker::new(&terms).map_err(|problems| problems.to_string())
}

fn germans(units: &[&str]) -> String {
    format!("nation = 'germany'\nunits = [{}]", units.join(", "))
}

fn at(event: &str, list: &str) -> Sheet {
    checker(event).unwrap().check(list.as_bytes()).unwrap()
}

fn problems(event: &str, units: &[&str]) -> String {
    messages(&at(event, &germans(units)).problems)
}

#[test]
fn a_tanks_only_event_needs_no_rifle_platoon_and_allows_none() {
    assert!(problems("tournament", &[TANKS]).contains("needs at least 1 Rifle Platoon"));
    assert_eq!(at("tank-war", &germans(&[TANKS, TANKS])).verdict, Verdict::Legal);
    let mixed = problems("tank-war", &[TANKS, RIFLES]);
    assert!(mixed.contains("Rifle Platoon: the event allows no such platoon"), "{mixed}");
    assert!(mixed.contains("Squad: Tank War allows only tanks or armoured cars"), "{mixed}");
}

#[test]
fn a_tanks_only_army_gets_no_free_squad() {
    let tanks = "{ unit = 'T-70', options = ['command-vehicle'] }, { unit = 'T-70' }";
    let sheet = at("tank-war", &format!("nation = 'soviet-union'\nunits = [{tanks}]"));
    assert_eq!((sheet.order_dice, sheet.verdict), (2, Verdict::Legal));
}

#[test]
fn kinds_of_platoon_are_banned_or_capped() {
    assert_eq!(problems("combat-patrol", &[RIFLES]), "");
    assert_eq!(
        problems("banned_platoons = ['Armored Platoon']", &[RIFLES, TANKS]),
        "Armoured Platoon: the event allows no such platoon"
    );
    assert_eq!(
        problems("most.platoons.rifle = 1", &[RIFLES, RIFLES]),
        "too many Rifle Platoons: the event allows 1, and the list has 2"
    );
}

#[test]
fn a_cap_counts_qualities_roles_traits_weapons_or_units() {
    let squad = "{ unit = 'heer-grenadier-squad', quality = 'veteran', \
                 options = ['2 panzerfaust', 'at-grenades'] }";
    let list = [RIFLES, squad, squad];
    for (cap, what, has) in [
        ("qualities.veteran", "Veteran units", 2),
        ("roles.squad", "squads", 4),
        ("traits.tank-hunters", "units with Tank Hunters", 2),
        ("weapons.panzerfaust", "panzerfausts", 4),
        ("weapons.shaped", "shaped weapons", 4),
        ("units.heer-grenadier-squad", "of the Heer Grenadier Squad", 2),
    ] {
        let most = has - 1;
        assert_eq!(problems(&format!("most.{cap} = {has}"), &list), "");
        assert_eq!(
            problems(&format!("most.{cap} = {most}"), &list),
            format!("too many {what}: the event allows {most}, and the list has {has}")
        );
    }
}

#[test]
fn a_weapon_is_banned_wherever_it_is_carried() {
    for unit in [
        "{ unit = 'flamethrower-team' }",
        "{ unit = 'stug', profile.mounts.forward = ['vehicle-flamethrower'] }",
        "{ unit = 'heer-infantry-squad', stand_in = true, profile.men = ['4 rifle', 'flamethrower'] }",
    ] {
        let found = problems("banned_weapons = ['Flamethrowers']", &[RIFLES, unit]);
        assert!(found.contains(": the event bans flamethrowers"), "{unit}: {found}");
    }
}

#[test]
fn a_name_that_an_event_gets_wrong_is_refused_with_its_line() {
    for (pack, problem) in [
        ("banned_weapons = ['flamethrowr']", "did you mean `flamethrower`?"),
        ("only_platoons = ['tanks!!', 'navy']", "unknown platoon"),
        ("only_roles = ['tnak']", "unknown role `tnak`"),
        ("most.qualities.elite = 1", "unknown quality `elite`"),
        ("most.traits.fanatic = 1", "did you mean `fanatics`?"),
    ] {
        let error = checker(&format!("points = 1\n{pack}")).err().unwrap();
        assert!(error.contains("line 2") && error.contains(problem), "{error}");
    }
}

#[test]
fn a_verdict_names_its_rules_and_says_when_the_released_books_differ() {
    let officer = "{ unit = 'platoon-commander', men = 3, options = ['3 smg'] }";
    let list = germans(&[&RIFLES.replacen("{ unit = 'platoon-commander' }", officer, 1)]);
    let tight = at("points = 150", &list);
    assert_eq!(tight.verdict, Verdict::Legal);
    assert_eq!(
        tight.if_released.unwrap(),
        "under the released books (3e-released) it costs 162 points and is not legal: \
         too many points: the event allows 150, and the list has 162"
    );
    assert_eq!(check(&list).unwrap().if_released, None);
    assert!(under("3e-released").check(list.as_bytes()).unwrap().rules.ends_with("(3e-released)"));
}

#[test]
fn a_verdict_names_the_limits_that_it_was_held_to() {
    for (event, points, limits) in [
        (None, None, ""),
        (None, Some(500), ", with a limit of 500 points"),
        (Some("tournament"), None, ", with the limits of Tournament (1250 points)"),
        (Some("tournament"), Some(500), ", with the limits of Tournament (500 points)"),
        (Some("name = ' '\nvehicles = 0"), None, ", with the limits of the event"),
    ] {
        let terms = ListTerms { event: event.map(String::from), points, ..ListTerms::default() };
        let sheet = Checker::new(&terms).unwrap().check(germans(&[RIFLES]).as_bytes()).unwrap();
        assert_eq!(sheet.rules, format!("Third Edition (3e){limits}"));
    }
}

#[test]
fn a_battles_stand_ins_are_named_for_its_report() {
    let list = germans(&[RIFLES, "{ unit = 'truck', listed_as = 'Milk Float', stand_in = true }"]);
    let rules = Selection::default();
    let scenario = Lists.field("", BySide { a: &list, b: &germans(&[RIFLES]) }, &rules).unwrap();
    for file in [&list, &scenario] {
        let caveat = "Milk Float is not in the catalogue, so Truck stands in for it.";
        assert_eq!(Lists.caveats(file, &rules).unwrap(), [caveat]);
    }
}
