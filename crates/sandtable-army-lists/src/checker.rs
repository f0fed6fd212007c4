//! Checks lists against the rules and limits that were asked for.

use std::sync::OnceLock;

use sandtable_bolt_action::content::catalogue::Catalogue;
use sandtable_bolt_action::model::Nation;
use sandtable_bolt_action::model::rules::RULEBOOK;
use sandtable_bolt_action::model::words::counted;
use sandtable_core::{ListTerms, Problems, Selection, names};

use crate::verdict::Judgement;
use crate::{EventPack, Index, Sheet, Verdict, catalogue, file, words};

/// The preset that follows the published books, which is what most events play.
const RELEASED: &str = "3e-released";

/// Checks lists, all against the same terms.
///
/// ```
/// # use sandtable_army_lists::{Checker, Verdict};
/// let checker = Checker::new(&Default::default()).unwrap();
/// let sheet = checker.check(b"Germany\nFallschirmjager, Vet, 5, x1 LMG").unwrap();
/// assert_eq!((sheet.points, sheet.verdict), (85, Verdict::Illegal));
/// ```
pub struct Checker {
    rules: Selection,
    catalogue: Catalogue,
    /// The catalogue under [`RELEASED`], if that is another one and the data packs suit it.
    released: OnceLock<Option<Catalogue>>,
    nation: Option<Nation>,
    event: EventPack,
    trusts_builder: bool,
}

impl Checker {
    pub fn new(terms: &ListTerms) -> Result<Checker, Problems> {
        let catalogue = catalogue(&terms.rules)?;
        let called = |name: &str| {
            words::nation_in(&words::name_words(name)).map_or_else(|| catalogue.nation(name), Ok)
        };
        let nation = terms.nation.as_deref().map(called).transpose()?;
        let event =
            EventPack::of(terms, &catalogue).map_err(|problem| problem.at("the event pack"))?;
        let rules = terms.rules.clone();
        Ok(Checker {
            rules,
            catalogue,
            released: OnceLock::new(),
            nation,
            event,
            trusts_builder: false,
        })
    }

    /// If `trusts_builder`, a list that would be unverified is legal.
    pub fn trusting(self, trusts_builder: bool) -> Checker {
        Checker { trusts_builder, ..self }
    }

    /// Reads `file`, whose format is told by its content, and prices it as far as it can.
    pub fn check(&self, file: &[u8]) -> Result<Sheet, Problems> {
        let reading = file::read(file, self.nation, &Index::new(&self.catalogue))?;
        let mut sheet = Sheet::of(reading, &self.catalogue, &self.event);
        sheet.verdict = self.trusted(sheet.verdict);
        sheet.rules = self.rules_name();
        sheet.if_released = self.if_released(&sheet);
        Ok(sheet)
    }

    fn trusted(&self, verdict: Verdict) -> Verdict {
        if self.trusts_builder && verdict == Verdict::Unverified { Verdict::Legal } else { verdict }
    }

    /// Such as "Third Edition (3e), without tiger-fear, with club.toml, with a limit of 750 points".
    fn rules_name(&self) -> String {
        let Selection { preset, with, without, packs } = &self.rules;
        let presets = RULEBOOK.presets;
        let asked = preset
            .as_ref()
            .and_then(|name| names::find("preset", name, presets, |it| [it.name]).ok());
        let preset = asked.unwrap_or(&presets[0]);
        let added = with.iter().chain(packs.iter().map(|pack| &pack.name));
        let changes = added.map(|name| format!(", with {name}"));
        let changes = changes.chain(without.iter().map(|name| format!(", without {name}")));
        let changes = changes.chain(self.event.description().map(|it| format!(", with {it}")));
        format!("{} ({}){}", preset.title, preset.name, changes.collect::<String>())
    }

    /// What the verdict would be under [`RELEASED`], if that is another.
    fn if_released(&self, sheet: &Sheet) -> Option<String> {
        let released = self.released.get_or_init(|| {
            let packs = self.rules.packs.clone();
            let rules = Selection { preset: Some(RELEASED.into()), packs, ..Selection::default() };
            catalogue(&rules).ok().filter(|other| other.switches != self.catalogue.switches)
        });
        let other = Judgement::of(&sheet.draft, released.as_ref()?, &self.event);
        let verdict = self.trusted(other.verdict);
        let points = counted(other.army.points().max(0) as u32, "point", "points");
        let why =
            other.faults.first().map_or(String::new(), |fault| format!(": {}", fault.message));
        (verdict != sheet.verdict).then(|| {
            format!("under the released books ({RELEASED}) it costs {points} and is {verdict}{why}")
        })
    }
}
