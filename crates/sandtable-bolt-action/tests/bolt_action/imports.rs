use sandtable_bolt_action::army::BUILT_IN;
use sandtable_bolt_action::lists::{Checker, Sheet};
use sandtable_core::{ListTerms, Stream};

const EASY_ARMY: &str = r#"{"TotalPoints":229,"Platoons":[{"PlatoonName":"*Armies of the U.S. - Armoured Platoon","Units":[
{"UnitName":"M18+Hellcat","UnitPoints":"219","UnitSkill":"Veteran","UnitItems":[
{"IsVehicle":"true","ItemMobility":"Tracked","ItemDamageValue":"7+","ItemNotes":"Open-topped"},
{"ItemName":"Turret-mounted heavy anti-tank gun","ItemROF":"1"},{"ItemName":"Co-axial MMG","ItemROF":"5"}]},
{"UnitName":"Command Vehicle rule","UnitPoints":"10","UnitSkill":""}]}]}"#;
const ROSTER: &str = r#"<roster gameSystemName="Bolt Action"><forces><force name="Rifle Platoon" catalogueName="Germany"><selections>
<selection name="Heer Infantry Squad" type="unit"><costs><cost name="pts" value="50.0"/></costs><selections>
<selection name="Light machine gun" type="upgrade" number="1"><costs><cost name="pts" value="20"/></costs></selection></selections></selection>
<selection name="Panzer II" type="unit"><costs><cost name="pts" value="105"/></costs></selection></selections></force></forces></roster>"#;

fn check(list: &str) -> Result<Sheet, String> {
    Checker::new(&ListTerms::default())
        .unwrap()
        .check(list.as_bytes())
        .map_err(|why| why.to_string())
}

#[test]
fn a_unit_can_be_written_in_many_ways() {
    for (points, lists) in [
        (
            116,
            &[
                "USA\nInfantry Squad, Reg, 10, 2x BAR, 1x SMG, 116",
                "My American list\n- Regular Rifle Squad (10 men): 2 BARs, NCO with SMG - 116 pts",
                "us\nInfantry Squad Regular 10 x2 BAR x1 SMG 116",
                "US;;\nUpgrades;Unit;Men;Grade\n;;\nBAR x2, submachine gun;infantry squad;10.0;R",
                "US\nUnit,Grade,Men,Upgrades,Points\nInfantry Squad,Regular,10,x2 BAR, x1 SMG,116\n,,,Total,116",
                "US\nInfantry Squad, Regular, 10\n  two BARs\n  SMG",
            ][..],
        ),
        (115, &["Germany\nFallschirmjaeger\tVet\t5\tx5 Assault Rifles, Panzerfaust, Stubborn"]),
        (
            225,
            &["Germany\nStuG III Ausf G, Regular, –, Schürzen", "Germany\nPanzer IV medium tank"],
        ),
        (
            150,
            &[
                "Germany\nMarder III Ausf M, Regular",
                "Germany\nMarder, Regular, -, Marder III, Ausf M",
            ],
        ),
        (80, &["British\nSpecial Forces, Veteran, 4, Vickers K"]),
        (225, &["USSR\nT-34/85, Regular"]),
    ] {
        for list in lists {
            assert_eq!(check(list).map(|sheet| sheet.points), Ok(points), "{list}");
        }
    }
}

#[test]
fn what_is_unclear_or_too_big_is_refused() {
    for (list, message) in [
        ("US\nStuart, Regular".into(), "line 2: `stuart` could be"),
        (
            "US\nInfantry Squad, Regular, 9, 2 BRAs".into(),
            "line 2: Infantry Squad: unknown upgrade",
        ),
        ("US\nSherman 76, Regular".into(), "line 2: unknown unit"),
        ("Germany\nPanzer II, Regular".into(), "line 2: unknown unit"),
        ("Infantry Squad, Regular, 9".into(), "names no nation"),
        (ROSTER.replace("Bolt Action", "Chess"), "a roster for Chess"),
        ("<a>".repeat(9999), "nested"),
        ("a".repeat(5_000_001), "larger than 5 MB"),
    ] {
        let error = check(&list).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn both_exports_read_back_as_the_same_army() {
    for ready in BUILT_IN {
        let sheet = check(ready.text).unwrap();
        for export in [&sheet.toml, &sheet.post] {
            let again = check(export).unwrap();
            assert_eq!((again.points, again.legal), (sheet.points, true));
            assert!(sheet.post.ends_with(&again.post), "{}", again.post);
        }
    }
}

#[test]
fn other_builders_keep_their_prices_and_profiles() {
    let sheet = check(&check(EASY_ARMY).unwrap().toml).unwrap();
    let tank = &sheet.units[0];
    assert_eq!(
        (&*tank.name, tank.damage_value, sheet.points, sheet.order_dice),
        ("M18 Hellcat", 7, 229, 1)
    );
    let sheet = check(ROSTER).unwrap();
    assert_eq!(
        (sheet.points, &*sheet.warnings[0].message),
        (175, "Heer Infantry Squad: it keeps its builder's price of 70 points; ours is 65")
    );
    assert!(sheet.warnings[1].message.contains("stands in"));
}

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

#[test]
fn damaged_lists_are_read_or_refused() {
    let (checker, post) =
        (Checker::new(&ListTerms::default()).unwrap(), check(BUILT_IN[1].text).unwrap().post);
    let mut stream = Stream::new(1, 0, sandtable_core::Lane::Dice);
    let table = "US\nUnit,Grade,Men,Upgrades\nMarine Squad,Vet,9,\"x2 BAR, Stubborn\"";
    for list in [EASY_ARMY, ROSTER, &post, table].repeat(40) {
        let mut bytes = list.as_bytes().to_vec();
        for _ in 0..3 {
            let (from, to) = (stream.below(bytes.len()), stream.below(bytes.len()));
            bytes[to] = bytes[from];
        }
        match checker.check(&bytes) {
            Ok(sheet) => {
                assert_eq!(checker.check(sheet.toml.as_bytes()).unwrap().points, sheet.points)
            }
            Err(problems) => assert!(!problems.0.is_empty()),
        }
    }
}
