//! The limits of events, and those on files.

use sandtable_bolt_action::army::BUILT_IN;
use sandtable_bolt_action::lists::Checker;
use sandtable_core::ListTerms;

use super::{ROSTER, check, messages, zipped};

#[test]
fn every_limit_of_an_event_is_reported() {
    covers!(EVENT_LIMITS);
    let event = "points = 9\norder_dice = 9\nplatoons = 2\nvehicles = 1\nheaviest_armour = 8\nbanned = ['Medic']";
    let checker =
        Checker::new(&ListTerms { event: Some(event.into()), ..ListTerms::default() }).unwrap();
    let problems = checker.check(BUILT_IN[0].text.as_bytes()).unwrap().problems;
    assert_eq!(problems.iter().map(|one| one.rule).collect::<Vec<_>>(), [Some("BA-FORCE-2"); 6]);
    let cited = problems.iter().filter_map(|one| sandtable_bolt_action::rules::by_id(one.rule?));
    cited.for_each(crate::coverage::seen);
}

/// What the event `pack` has against `list`.
fn breaches(pack: &str, list: &str) -> String {
    let checker = Checker::new(&ListTerms { event: Some(pack.into()), ..ListTerms::default() });
    let mut problems = checker.unwrap().check(list.as_bytes()).unwrap().problems;
    problems.retain(|problem| problem.rule == Some("BA-FORCE-2"));
    messages(&problems)
}

#[test]
fn the_tournament_allows_1250_points_20_dice_and_4_platoons() {
    let platoon = "Rifle Platoon\nOfficer, Regular, 1\n4x Infantry Squad, Regular, 6\n";
    let full = format!("US\n{}", platoon.repeat(4));
    let heavier = |men| {
        let larger =
            format!("2x Infantry Squad, Regular, 12\nInfantry Squad, Regular, {men}\nInfantry");
        full.replacen("4x Infantry", &larger, 1)
    };
    assert_eq!(check(heavier(11)).map(|sheet| (sheet.points, sheet.order_dice)), Ok((1250, 20)));
    assert_eq!(breaches("tournament", &heavier(11)), "");
    for (list, breach) in [
        (heavier(12), "too many points: Tournament allows 1250, and the list has 1260"),
        (
            format!("{full}Medic, Regular"),
            "too many order dice: Tournament allows 20, and the list has 21",
        ),
        (
            format!("{full}Rifle Platoon"),
            "too many platoons: Tournament allows 4, and the list has 5",
        ),
    ] {
        assert_eq!(breaches("tournament", &list), breach);
    }
}

#[test]
fn an_event_may_ban_one_variant() {
    assert_eq!(
        breaches("banned = ['StuH 42']", "Germany\nStuG IV, Regular\nStuH 42, Regular"),
        "StuG III and IV: the event bans the StuH 42"
    );
}

#[test]
fn a_file_may_have_5_mb_and_an_archive_may_unpack_to_20() {
    let padded = |size: usize| ROSTER.to_owned() + &" ".repeat(size - ROSTER.len());
    assert!(check(padded(5_000_000)).is_ok());
    assert_eq!(check(padded(5_000_001)).unwrap_err(), "the file is larger than 5 MB");
    let archive = |size| zipped(&[("army.ros", &padded(size))]);
    assert!(check(archive(20_000_000)).is_ok());
    assert_eq!(check(archive(20_000_001)).unwrap_err(), "the archive unpacks to more than 20 MB");
}

#[test]
fn what_is_too_deep_or_too_wide_is_refused() {
    const DEPTH: usize = 100_000;
    let attributes: String = (0..1000).map(|number| format!(" a{number}=''")).collect();
    for (file, message) in [
        ("<a>".repeat(DEPTH), "nested more than 64 deep"),
        ("<a b='/>'><!-- </a> -->".repeat(DEPTH), "nested more than 64 deep"),
        ("{\"roster\":".repeat(DEPTH), "nested too deeply"),
        (format!("units = {}{}", "[".repeat(DEPTH), "]".repeat(DEPTH)), "nested too deeply"),
        (format!("<roster{attributes}/>"), "over 200 attributes"),
        (format!("<roster>{}</roster>", "<a/>".repeat(600_000)), "nodes limit"),
        ("<!DOCTYPE roster [<!ENTITY a 'aa'>]><roster name='&a;'/>".into(), "DTD"),
        ("US\n200x Medic, Regular".into(), "at most 120 units"),
        ("US\n".repeat(1001), "at most 1000 lines"),
    ] {
        let error = check(file).unwrap_err();
        assert!(error.contains(message), "{message}: {error}");
    }
}
