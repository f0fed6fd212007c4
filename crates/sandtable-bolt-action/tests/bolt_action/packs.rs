//! Data packs, and the reference that shows what they and the switches do.

use sandtable_bolt_action::rules::{self, reference};
use sandtable_bolt_action::scenario::read_with;
use sandtable_bolt_action::setup::{DamageResult, Setup};
use sandtable_core::testing::mangle;
use sandtable_core::{Lane, Pack, Stream, text};

use crate::lists::picks;

const CLUB: &str = r#"game = "bolt-action"
weapons.mmg.shots = 5
weapons.boys = { like = "at-rifle", name = "Boys rifle", range = 36 }
options.lmg.points = 18
tables.bunker_save = 2
tables.superficial_damage = ["crew-stunned", "crew-stunned", "crew-stunned", "immobilised", "on-fire", "knocked-out", "knocked-out"]
units.us.sherman.points = { regular = 200, veteran = false }
units.germany.tiger-ii = false

[units.great-britain.rolls-royce]
name = "Rolls-Royce"
role = "armoured-car"
points = 60
vehicle = { damage_value = 7, mobility = "wheeled", mounts = { turret = ["boys"] } }
options.pintle-mmg = {}
"#;

fn pack(text: &str) -> Pack {
    Pack { name: "club.toml".into(), text: text.into() }
}

fn field(units: &str, on: &[&str], packs: &[Pack]) -> Result<Setup, String> {
    let text =
        format!("game = 'bolt-action'\na.units = {}\nb.units = {}", picks(units), picks("car"));
    read_with(&text, on, packs).map_err(|problems| problems.to_string())
}

#[test]
fn a_pack_overrides_adds_and_removes_and_the_set_up_keeps_the_result() {
    let units = "sherman; rolls-royce: pintle-mmg, command-vehicle; heer-infantry-squad: lmg";
    let setup = field(units, &[], &[pack(CLUB)]).unwrap();
    let setup: Setup = serde_json::from_str(&serde_json::to_string(&setup).unwrap()).unwrap();
    assert_eq!(setup.units.iter().map(|unit| unit.points).collect::<Vec<_>>(), [200, 85, 68, 18]);
    let arms: Vec<_> = (setup.units[1].weapons().map(|id| setup.weapon(id)))
        .map(|weapon| (&*weapon.name, weapon.range, weapon.shots, weapon.pen))
        .collect();
    assert_eq!(arms, [("Boys rifle", 36, 1, 2), ("MMG", 36, 5, 0)]);
    assert_eq!(
        (setup.tables.bunker_save, setup.tables.superficial_damage[5]),
        (2, DamageResult::KnockedOut)
    );
    assert!(setup.summary.ends_with("Data from club.toml."));
    assert!(
        field("sherman V", &[], &[pack(CLUB)]).is_err()
            && field("tiger-ii", &[], &[pack(CLUB)]).is_err()
    );
}

#[test]
fn a_pack_wins_over_switches_and_earlier_packs() {
    let later = pack("game = 'bolt-action'\nweapons.mmg.shots = 7");
    let setup = field("mmg-team", &["old-weapons"], &[pack(CLUB), later]).unwrap();
    assert_eq!((setup.weapons[0].shots, setup.tables.bunker_save), (7, 2));
}

#[test]
fn a_faulty_pack_is_refused_with_its_line_and_field() {
    for (body, problem) in [
        (
            "weapons.mmg.shot = 5",
            "line 2, weapons.mmg.shot: unknown field `shot`; did you mean `shots`?",
        ),
        ("weapons.mmg.shots = 50", "line 2, weapons.mmg: shots must be from 1 to 12, not 50"),
        ("weapon.mmg.shots = 5", "line 2, weapon: unknown field `weapon`; did you mean `weapons`?"),
        ("weapons.x.like = 'x'", "line 2, weapons.x: `like` goes round in a circle"),
        ("tables.bunker_save = 9", "line 2, tables: the bunker save must be from 2 to 6, not 9"),
        (
            "\n[units.us.shermann]\npoints = 5",
            "line 3, units.us.shermann: missing field `name`; if it is not new, did you mean `sherman`?",
        ),
        (
            "weapons.mmgg.shots = 5",
            "line 2, weapons.mmgg: missing field `name`; if it is not new, did you mean `mmg`?",
        ),
        (
            "units.usa.sherman.points = 5",
            "line 2, units.usa: unknown nation `usa`; did you mean `us`?",
        ),
        (
            "units.common.mmg-team.team_weapon = 'mg'",
            "line 2, units.common.mmg-team.team_weapon: unknown weapon `mg`; did you mean `mmg`?",
        ),
        (
            "units.common.medic.men = [1, 2]",
            "line 2, units.common.medic.extra_man: an extra man needs a price in each quality of the unit",
        ),
        (
            "units.us.sherman.vehicle.damage_value = 3",
            "line 2, units.us.sherman.vehicle.damage_value: it must be from 6 to 11",
        ),
        ("platoons.rifle = false", "line 2, platoons.rifle: the rules need this kind of platoon"),
    ] {
        let found =
            field("car", &[], &[pack(&format!("game = 'bolt-action'\n{body}"))]).unwrap_err();
        assert_eq!(found, format!("club.toml, {problem}"));
    }
    let other = field("car", &[], &[pack("game = 'tide-of-iron'")]).unwrap_err();
    assert_eq!(other, "club.toml: this data pack is for `tide-of-iron`, not `bolt-action`");
}

#[test]
fn damaged_packs_never_panic() {
    let mut stream = Stream::new(3, 0, Lane::Setup);
    let files = [
        CLUB,
        include_str!("../../data/units/germany.toml"),
        include_str!("../../data/platoons.toml"),
    ];
    let scenario = "game = 'bolt-action'\na.army = 'germany-1000'\nb.army = 'us-1000'";
    let mut refused = 0;
    for file in files.iter().cycle().take(300) {
        let mut data: serde_json::Value = text::from_toml(file).unwrap();
        mangle(&mut data, &mut stream);
        data["game"] = "bolt-action".into();
        let data: toml::Table =
            serde_json::from_str(&data.to_string().replace("null", "false")).unwrap();
        refused += usize::from(read_with(scenario, &[], &[pack(&data.to_string())]).is_err());
    }
    assert!((30..270).contains(&refused), "{refused}");
}

#[test]
fn the_charts_follow_switches_and_packs() {
    let mmg = |on: &[&str], packs: &[Pack]| {
        let weapons = reference(on, packs).unwrap().charts.remove(0);
        weapons.rows.into_iter().find(|row| row[0] == "mmg").unwrap().join(" ")
    };
    assert_eq!(mmg(&[], &[]), "mmg 36 6 – – team, fixed");
    assert_eq!(mmg(&["old-weapons"], &[]), "mmg 36 5 – – team, fixed");
    assert_eq!(mmg(&[], &[pack(CLUB)]), "mmg 36 5 – – team, fixed");
}

#[test]
fn the_sheet_puts_each_switch_where_it_applies() {
    let sheet = |on| -> Vec<_> {
        reference(on, &[]).unwrap().sheet.into_iter().flat_map(|part| part.rules).collect()
    };
    assert!(sheet(&[]).contains(&rules::TO_HIT) && !sheet(&[]).contains(&rules::OLD_TO_HIT));
    let old = sheet(&["old-to-hit", "old-rally", "tiger-fear"]);
    assert!(!old.contains(&rules::TO_HIT) && !old.contains(&rules::COVER_SAVE));
    assert_eq!(old.iter().filter(|rule| **rule == rules::OLD_TO_HIT).count(), 1);
    assert!(old.windows(2).any(|pair| pair == [rules::RALLY, rules::OLD_RALLY]));
    assert_eq!(old.last(), Some(&rules::TIGER_FEAR));
}
