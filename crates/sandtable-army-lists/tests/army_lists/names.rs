//! Units under the names that players give them.

use sandtable_bolt_action::content::catalogue::{Entry, Role, id_of};

use super::properties::{CATALOGUE, NATIONS};
use super::{check, messages};

/// The id of the entry that `name` is read as, or else what is said of it.
fn entry(nation: &str, name: &str) -> String {
    match check(format!("{nation}\n{name}, Regular")) {
        Ok(sheet) => sheet.units.first().map_or("unknown".into(), |card| card.entry.clone()),
        Err(why) => why,
    }
}

#[test]
fn each_name_and_alias_reads_as_its_own_entry() {
    let mut faults = Vec::new();
    for nation in NATIONS {
        let all = CATALOGUE.list(Some(nation));
        let named: Vec<_> =
            all.flat_map(|it| it.names().skip(1).map(move |name| (name, it))).collect();
        for some in named.chunks(40) {
            let line = |(name, entry): &(&str, &Entry)| {
                format!("\n{name}, {}", id_of(entry.qualities().next().unwrap()))
            };
            let lines: String = some.iter().map(line).collect();
            match check(id_of(nation) + &lines) {
                Ok(sheet) => {
                    let read: Vec<_> = sheet.draft.all_units().map(|unit| &unit.unit).collect();
                    let wrong =
                        some.iter().zip(&read).filter(|((_, entry), read)| entry.id != ***read);
                    faults
                        .extend(wrong.map(|((name, _), read)| format!("{name} is read as {read}")));
                    faults.extend(
                        (read.len() != some.len()).then(|| format!("some are lost of{lines}")),
                    );
                }
                Err(why) => faults.push(why),
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_name_in_the_sample_is_an_entry_of_its_kind() {
    let kind = |role: Role| match role {
        Role::Squad | Role::Engineers => "squad",
        Role::Gun => "gun",
        Role::Tank | Role::ArmouredCar => "vehicle",
        Role::Transport => "transport",
        _ => "team",
    };
    let rows = include_str!("files/unit-names.tsv").lines().skip(1);
    let faults: Vec<String> = rows
        .filter_map(|row| {
            let [nation, name, expected] = Vec::from_iter(row.split('\t'))[..] else {
                panic!("{row}")
            };
            let read = entry(nation, name);
            let found = CATALOGUE.find(CATALOGUE.find_nation(nation), &read);
            (found.map(|it| kind(it.role)) != Some(expected)).then(|| format!("{row}: {read}"))
        })
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn spelling_marks_and_calibres_do_not_matter() {
    for (nation, spellings) in [
        (
            "Germany",
            &[
                "Panzer IV",
                "Pz.Kpfw. IV Ausf. H",
                "panzer4",
                "PzIV",
                "Panzer IVH",
                "Panzer Mk IV medium tank",
            ][..],
        ),
        (
            "Germany",
            &["Sd.Kfz 251/1", "SdKfz251/1", "Sd. Kfz. 251/1 Hanomag half-track", "German Hanomag"],
        ),
        (
            "Germany",
            &["Fallschirmjäger Squad", "FALLSCHIRMJAEGERS", "Fallschirmja\u{308}ger section"],
        ),
        (
            "Germany",
            &[
                "Pak 40",
                "PaK40",
                "7.5cm PaK 40",
                "7,5 cm Pak-40 anti-tank gun",
                "75mm Pak 40 heavy AT gun",
            ],
        ),
        ("UK", &["17-pdr", "17pdr", "17 pounder", "QF 17-pr anti-tank gun"]),
        ("UK", &["3-inch Mortar", "3\" mortar", "3in mortar team", "3” Mortar"]),
        ("US", &["2.5 ton Truck", "2½-ton truck", "2 1/2 ton truck"]),
        ("US", &["Sherman 75", "M4A1/A2/A3/A4 Sherman 75mm", "M4 Sherman (75mm) medium tank"]),
        ("US", &["Sherman 76", "M4A3(76)W", "Sherman, 76mm"]),
        ("US", &["57mm AT Gun", "57mm ATG"]),
        ("UK", &["Special Forces Section", "SAS"]),
        ("USSR", &["T-34/85", "T34-85", "T 34 85", "T‑34/85s", "T-34 (85)"]),
    ] {
        let usual = entry(nation, spellings[0]);
        assert!(CATALOGUE.find(CATALOGUE.find_nation(nation), &usual).is_some(), "{usual}");
        for name in spellings {
            assert_eq!(entry(nation, name), usual, "{name}");
        }
    }
}

#[test]
fn a_name_that_goes_on_is_not_the_unit_that_its_first_words_name() {
    for (nation, name) in [
        ("UK", "Matilda III"),
        ("US", "Sherman 90"),
        ("US", "Sherman Lollipop"),
        ("Germany", "Tiger III"),
        ("Germany", "Panzer IX"),
        ("Germany", "Sd.Kfz 251/77"),
        ("USSR", "T-34/100"),
        ("US", "Panther"),
        ("US", "Sd.Kfz 251/1"),
        ("US", "German Infantry Squad"),
    ] {
        assert_eq!(entry(nation, name), "unknown", "{name}");
    }
}

#[test]
fn a_name_that_is_part_of_another_units_is_the_one_that_players_mean() {
    for (nation, name, id) in [
        ("Germany", "37mm AT Gun", "light-at-gun"),
        ("Germany", "Tiger Ausf B", "tiger-ii"),
        ("Germany", "8-rad", "sdkfz-231"),
        ("US", "M2 60mm Mortar", "light-mortar"),
        ("US", "M3 105mm Howitzer", "medium-howitzer"),
        ("UK", "Airborne Jeep", "car"),
        ("USSR", "GAZ-AA Truck", "truck"),
        ("Japan", "Type 89 Grenade Launcher", "light-mortar"),
    ] {
        assert_eq!(entry(nation, name), id, "{name}");
    }
}

#[test]
fn a_shortened_name_is_taken_with_a_warning() {
    let sheet = check("US\nHellcat, Regular").unwrap();
    assert!(messages(&sheet.warnings).contains("`Hellcat` is taken to mean M18 Hellcat"));
}

#[test]
fn a_squad_of_no_particular_kind_is_the_one_that_comes_in_its_grade() {
    for (rows, id) in [
        ("Rifle Squad, Regular, 10 men", "lmg-squad"),
        ("Regular Rifle Squad (10 men): 2 LMGs", "lmg-squad"),
        ("Rifle Squad\n  - Regular\n  - 10 men", "lmg-squad"),
        ("Rifle Squad, Veteran", "veteran-squad"),
        ("Infantry Squad, Veteran", "veteran-squad"),
        ("Rifle Squad, Inexperienced", "inexperienced-squad"),
        ("Rifle Squad", "inexperienced-squad"),
        // These say which they are, so the grade is the mistake.
        ("Militia, Regular", "inexperienced-squad"),
        ("LMG Squad, Veteran", "lmg-squad"),
    ] {
        assert_eq!(check(format!("Soviet Union\n{rows}")).unwrap().units[0].entry, id, "{rows}");
    }
    let sheet = check("USSR\nPlatoon Commander, Regular\n2x Rifle Squad, Regular, 10 men").unwrap();
    assert_eq!(messages(&sheet.problems), "");
    assert!(messages(&sheet.warnings).contains("`Rifle Squad` is taken to mean LMG Squad"));
}

#[test]
fn a_line_of_several_units_has_each_problem_once() {
    let lines = |list: &str| {
        let sheet = check(format!("USSR\nPlatoon Commander, Regular\n{list}")).unwrap();
        Vec::from_iter(sheet.problems.iter().map(|problem| problem.spot.line.unwrap()))
    };
    assert_eq!(lines("2x Militia, Regular, 10 men"), [3]);
    assert_eq!(lines("Militia, Regular, 10 men\nMilitia, Regular, 10 men"), [3, 4]);
}

#[test]
fn an_upgrade_that_follows_a_name_never_makes_it_another_unit() {
    let mut faults = Vec::new();
    for nation in NATIONS {
        let all: Vec<&Entry> = CATALOGUE.list(Some(nation)).collect();
        let names_a_unit = |name: &str| all.iter().any(|it| it.name.contains(name));
        let mut lines = Vec::new();
        for entry in &all {
            let grade = id_of(entry.qualities().next().unwrap());
            for option in entry.options.values().filter(|it| names_a_unit(&it.name)) {
                let (name, upgrade) = (&entry.name, &option.name);
                for text in [
                    format!("{name}, {upgrade}, {grade}"),
                    format!("{name}: {upgrade}, {grade}"),
                    format!("{name}: {grade}, {upgrade}"),
                    format!("{name} ({upgrade}), {grade}"),
                ] {
                    lines.push((text, &entry.id));
                }
            }
        }
        for some in lines.chunks(40) {
            let text: String = some.iter().map(|(line, _)| format!("\n{line}")).collect();
            match check(id_of(nation) + &text) {
                Ok(sheet) => {
                    let read: Vec<_> = sheet.draft.all_units().map(|unit| &unit.unit).collect();
                    let wrong = some.iter().zip(&read).filter(|((_, id), read)| id != *read);
                    faults.extend(wrong.map(|((line, _), read)| format!("{line} is {read}")));
                    faults.extend((read.len() != some.len()).then(|| format!("some lost: {text}")));
                }
                Err(why) => faults.push(why),
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_label_may_stand_before_a_unit_that_is_also_an_upgrade() {
    assert_eq!(entry("Germany", "Squad 2: Waffen-SS"), "waffen-ss-squad");
    assert_eq!(entry("Germany", "Infantry: Fallschirmjäger"), "fallschirmjager-squad");
}

#[test]
fn a_mobs_price_is_not_silently_taken_for_its_size() {
    let export = "v3 Armies of Germany - Rifle Platoon\n\
        Alarm Unit (Armies of Germany (v3) page: 27)\tInexperienced\t25\n\
        Qty\tWeapons\tRange\tShots\tPen\tSpecial Rules\n\
        1\tNCO with rifle\t24\"\t1\tn/a\n4\tInfantry with rifle\t24\"\t1\tn/a\n\tShirkers\t\t-\t-";
    assert_eq!(check(export).unwrap().units[0].points, 25);
    let typed = check("Germany\nAlarm Unit, Shirkers, Inexperienced, 25").unwrap();
    assert!(typed.notes.join("\n").contains("`25` is taken for its men"), "{:?}", typed.notes);
}
