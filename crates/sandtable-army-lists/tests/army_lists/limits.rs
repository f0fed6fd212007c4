//! The limits of events, and those on files.

use sandtable_army_lists::{Checker, Lists};
use sandtable_bolt_action::content::army::BUILT_IN;
use sandtable_core::{ArmyLists, ListTerms, Pack, Selection};

use super::{ROSTER, check, messages, zipped};

#[test]
fn every_limit_of_an_event_is_reported() {
    let event = "points = 9\norder_dice = 9\nplatoons = 2\nvehicles = 1\nheaviest_armour = 8\nbanned = ['Medic']";
    let checker =
        Checker::new(&ListTerms { event: Some(event.into()), ..ListTerms::default() }).unwrap();
    let problems = checker.check(BUILT_IN[0].text.as_bytes()).unwrap().problems;
    assert_eq!(
        problems.iter().map(|one| one.rule).collect::<Vec<_>>(),
        [sandtable_core::Rule::new("BA-FORCE-2"); 6]
    );
}

/// What the event `pack` has against `list`.
fn breaches(pack: &str, list: &str) -> String {
    let checker = Checker::new(&ListTerms { event: Some(pack.into()), ..ListTerms::default() });
    let mut problems = checker.unwrap().check(list.as_bytes()).unwrap().problems;
    problems.retain(|problem| problem.rule == sandtable_core::Rule::new("BA-FORCE-2"));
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

#[test]
fn an_event_pack_is_limited_in_its_name_and_its_bans() {
    let many = |count| "'car',".repeat(count);
    for (event, problem) in [
        (
            format!("name = '{}'", "x".repeat(201)),
            "the event pack, name: it has at most 200 letters",
        ),
        (format!("banned = [{}]", many(1001)), "line 1: at most 1000 units can be banned"),
        (format!("banned = [{}]", many(20_000)), "it is larger than 64 KiB"),
    ] {
        let terms = ListTerms { event: Some(event), ..ListTerms::default() };
        assert!(Checker::new(&terms).err().unwrap().to_string().ends_with(problem), "{problem}");
    }
}

fn with_pack(lines: impl Iterator<Item = String>) -> Selection {
    let text = format!("game = 'bolt-action'\n{}", lines.collect::<String>());
    Selection { packs: vec![Pack { name: "club.toml".into(), text }], ..Selection::default() }
}

#[test]
fn the_list_builder_refuses_a_pack_with_too_many_options() {
    let squad_and_option = |n| {
        format!(
            "options.o{n} = {{ name = 'o{n}', points = 1, for_roles = ['squad'] }}
            units.us.u{n} = {{ name = 'u{n}', role = 'squad', points = 9, men = [1, 1] }}\n"
        )
    };
    let menu = |count| Lists.menu(&with_pack((0..count).map(squad_and_option)));
    assert!(menu(50).is_ok());
    assert!(menu(300).unwrap_err().to_string().contains("shows at most 50000 options"));
}

#[test]
fn a_list_names_its_platoons_when_a_pack_allows_too_many_mixes() {
    let kinds = (0..3).map(|n| {
        format!("platoons.p{n} = {{ name = 'p{n}', slots.head.roles = ['platoon-commander'] }}\n")
    });
    let rules = with_pack(kinds);
    let checker = Checker::new(&ListTerms { rules, ..ListTerms::default() }).unwrap();
    let sheet = checker.check(format!("Germany{}", "\nPlatoon commander".repeat(7)).as_bytes());
    let problem = sheet.unwrap().problems[0].to_string();
    assert!(problem.contains("a list of more than 6 platoons must name them"), "{problem}");
}
