use sandtable_bolt_action::scenario::{BUILT_IN, read};

#[test]
fn the_starter_battle_fields_the_two_starter_forces() {
    let setup = read(BUILT_IN[0].text, &[]).unwrap();
    let units: Vec<_> =
        setup.units.iter().map(|unit| (unit.name.as_str(), unit.men.len(), unit.points)).collect();
    assert_eq!(
        units,
        [
            ("US Lieutenant", 3, 50),
            ("US 1st Squad", 10, 116),
            ("US 2nd Squad", 11, 126),
            ("US Scout Car", 0, 90),
            ("German Lieutenant", 3, 65),
            ("German 1st Paras", 5, 85),
            ("German 2nd Paras", 5, 105),
            ("German 3rd Paras", 5, 115),
        ]
    );
}
