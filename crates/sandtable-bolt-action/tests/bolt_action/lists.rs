//! Writes army lists briefly, for the tests of prices, platoons and switches.

use sandtable_bolt_action::content::army::{Army, List};
use sandtable_bolt_action::content::catalogue::Catalogue;
use sandtable_bolt_action::content::scenario;
use sandtable_bolt_action::model::rules::{self, Switches};
use sandtable_bolt_action::model::{Profile, Setup};
use sandtable_core::testing::coverage::seen;
use sandtable_core::{Problems, text};

/// Turns `entry [quality] [men] [: option, option]` into a unit's TOML.
pub fn pick(brief: &str) -> String {
    let (head, options) = brief.split_once(':').unwrap_or((brief, ""));
    let mut words = head.split_whitespace();
    let mut fields = vec![format!("unit = {:?}", words.next().unwrap())];
    fields.extend(words.map(|word| match word {
        "I" => "quality = 'inexperienced'".into(),
        "R" => "quality = 'regular'".into(),
        "V" => "quality = 'veteran'".into(),
        men => format!("men = {men}"),
    }));
    let options: Vec<_> = options.split(',').map(str::trim).filter(|one| !one.is_empty()).collect();
    format!("{{ {}, options = {options:?} }}", fields.join(", "))
}

/// As [`pick`], for units with semicolons between them.
pub fn picks(briefs: &str) -> String {
    let briefs = briefs.split(';').filter(|brief| !brief.trim().is_empty());
    format!("[{}]", briefs.map(pick).collect::<Vec<_>>().join(", "))
}

/// A battle whose first unit is the one that `brief` describes.
pub fn field(brief: &str, on: &[&str]) -> Result<Setup, Problems> {
    let text =
        format!("game = 'bolt-action'\na.units = {}\nb.units = {}", picks(brief), picks("car"));
    scenario::read(&text, on).inspect_err(|why| {
        let why = why.to_string();
        rules::ALL
            .iter()
            .copied()
            .filter(|rule| why.contains(&format!("({rule:?})")))
            .for_each(seen);
    })
}

pub fn profile(brief: &str, on: &[&str]) -> Profile {
    field(brief, on).unwrap_or_else(|why| panic!("{brief}: {why}")).units[0].clone()
}

pub fn refusal(brief: &str, on: &[&str]) -> String {
    field(brief, on).err().unwrap_or_else(|| panic!("{brief} was allowed")).to_string()
}

/// What checking a whole army found.
#[derive(Debug)]
pub struct Verdict {
    pub points: i32,
    pub unit_points: Vec<i32>,
    pub order_dice: usize,
    pub platoons: Vec<String>,
    /// Each with its rule's id in front.
    pub faults: Vec<String>,
}

pub fn check_text(list: &str, on: &[&str]) -> Verdict {
    let catalogue = Catalogue::new(Switches::from_names(on).unwrap(), &[]).unwrap();
    let army = Army::check(&text::from_toml::<List>(list).unwrap(), &catalogue);
    assert_eq!(army.is_legal(), army.faults.0.is_empty());
    army.faults.0.iter().filter_map(|fault| fault.rule).for_each(seen);
    Verdict {
        points: army.points(),
        unit_points: army.units.iter().map(|unit| unit.points()).collect(),
        order_dice: army.order_dice(),
        platoons: army.platoons.iter().map(|platoon| platoon.kind.to_owned()).collect(),
        faults: (army.faults.0.iter())
            .map(|fault| {
                format!(
                    "{} {}",
                    fault.rule.as_ref().map_or("-", sandtable_core::Rule::id),
                    fault.message
                )
            })
            .collect(),
    }
}

/// Checks an army of `loose` units and of `platoons`, each a kind and its units.
pub fn check(nation: &str, loose: &str, platoons: &[(&str, &str)], on: &[&str]) -> Verdict {
    let mut list = format!("nation = '{nation}'\nunits = {}\n", picks(loose));
    for (kind, units) in platoons {
        list += &format!("[[platoons]]\nkind = '{kind}'\nunits = {}\n", picks(units));
    }
    check_text(&list, on)
}
