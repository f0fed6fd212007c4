//! The rule changes that a comparison or a ranking measures.

use sandtable_core::{BySide, Problem, Problems, Rulebook, Selection, Switch};
use serde::{Deserialize, Serialize};

use super::preset_called;
use crate::AnyLab;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    /// The text of its file.
    pub scenario: String,
    pub title: String,
    pub sides: BySide<String>,
    /// What the game calls a turn.
    pub turn: String,
    /// What it counts losses in.
    pub loss: String,
    pub changes: Vec<Change>,
    /// The switches that the scenario cannot be played with flipped, each with the reason.
    pub left_out: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// Of a switch, or of the preset that is changed to.
    pub name: String,
    pub title: String,
    pub is_preset: bool,
    /// The switch that was named comes first.
    pub flips: Vec<Flip>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flip {
    pub id: String,
    pub name: String,
    pub title: String,
    /// After the change.
    pub on: bool,
}

impl Changes {
    /// Those of `wanted` under which the scenario can be played. It fails if there are none.
    pub(super) fn playable(
        game: &dyn AnyLab,
        scenario: &str,
        rules: &Selection,
        wanted: Vec<Change>,
    ) -> Result<Changes, Problems> {
        let on = game.rulebook().select(rules)?;
        let setup = game.set_up(scenario, &on, &rules.packs)?;
        let (mut changes, mut left_out, mut faults) = (Vec::new(), Vec::new(), Problems::default());
        for change in wanted {
            match setup.vary(scenario, &change.applied_to(&on), &rules.packs) {
                Ok(_) => changes.push(change),
                Err(Problems(all)) => {
                    let reasons: Vec<String> =
                        all.iter().map(|one| one.clone().unplaced().to_string()).collect();
                    left_out.push((change.name.clone(), reasons.join("; ")));
                    let place = format!("with {}", change.headline());
                    faults.0.extend(all.into_iter().map(|one| one.at(&place)));
                }
            }
        }
        if changes.is_empty() {
            return Err(faults);
        }
        let (brief, loss_scale) = (setup.brief(), game.loss_scale());
        Ok(Changes {
            scenario: scenario.into(),
            title: brief.title,
            sides: brief.sides,
            turn: loss_scale.map_or("turn", |it| it.turn).to_lowercase(),
            loss: loss_scale.map_or("units", |it| it.unit).into(),
            changes,
            left_out,
        })
    }
}

impl Change {
    pub(super) fn toggle(
        book: &Rulebook,
        rules: &Selection,
        name: &str,
    ) -> Result<Change, Problem> {
        let (switch, before) = (book.switch(name)?, book.select(rules)?);
        let flipped = book.toggled(rules, name)?.1.into_iter();
        let flips = flipped.map(|id| Ok(Flip::of(book, book.switch(id)?, &before)));
        Ok(Change {
            name: switch.name().into(),
            title: book.title(switch.rule).into(),
            is_preset: false,
            flips: flips.collect::<Result<_, Problem>>()?,
        })
    }

    pub(super) fn to_preset(
        book: &Rulebook,
        rules: &Selection,
        name: &str,
    ) -> Result<Change, Problem> {
        let (preset, before) = (preset_called(book, name)?, book.select(rules)?);
        let differs = |switch: &&Switch| switch.is_in(preset) != before.contains(&switch.rule.id());
        Ok(Change {
            name: preset.name.into(),
            title: preset.title.into(),
            is_preset: true,
            flips: book
                .switches
                .iter()
                .filter(differs)
                .map(|it| Flip::of(book, it, &before))
                .collect(),
        })
    }

    /// The changes of a [ranking](crate::Experiment::Rank), in the rulebook's order.
    pub(super) fn each(
        book: &Rulebook,
        rules: &Selection,
        against: Option<&str>,
        only: &[String],
    ) -> Result<Vec<Change>, Problem> {
        let on = book.select(rules)?;
        let wanted: Vec<&str> = match against {
            _ if !only.is_empty() => only
                .iter()
                .map(|name| Ok(book.switch(name)?.rule.id()))
                .collect::<Result<_, Problem>>()?,
            Some(preset) => {
                let flips = Change::to_preset(book, rules, preset)?.flips;
                let ids = book.switches.iter().map(|switch| switch.rule.id());
                ids.filter(|id| flips.iter().any(|flip| flip.id == *id)).collect()
            }
            None if on.is_empty() => book.switches.iter().map(|it| it.rule.id()).collect(),
            None => on,
        };
        if wanted.is_empty() {
            return Err(Problem::new("the rules do not differ, so there is no switch to flip"));
        }
        let switches = book.switches.iter().filter(|switch| wanted.contains(&switch.rule.id()));
        switches.map(|switch| Change::toggle(book, rules, switch.name())).collect()
    }

    /// The switches that are on after the change, if `before` were.
    pub fn applied_to<'a>(&'a self, before: &[&'a str]) -> Vec<&'a str> {
        let kept = before.iter().copied().filter(|id| self.flips.iter().all(|flip| flip.id != *id));
        kept.chain(self.flips.iter().filter(|flip| flip.on).map(|flip| &*flip.id)).collect()
    }

    /// Such as "trench off".
    pub fn headline(&self) -> String {
        match self.flips.first().filter(|_| !self.is_preset) {
            Some(flip) => format!("{} {}", flip.name, flip.direction()),
            None => self.title.clone(),
        }
    }

    /// Such as "trench off (Trenches in woods)".
    pub fn in_full(&self) -> String {
        if self.is_preset {
            self.headline()
        } else {
            format!("{} ({})", self.headline(), self.title)
        }
    }

    /// The switches that have to be flipped with the one named.
    pub fn followers(&self) -> Vec<&str> {
        self.flips.iter().skip(1).filter(|_| !self.is_preset).map(|flip| &*flip.name).collect()
    }
}

impl Flip {
    fn of(book: &Rulebook, switch: &Switch, before: &[&str]) -> Flip {
        let (id, title) = (switch.rule.id(), book.title(switch.rule));
        let on = !before.contains(&id);
        Flip { id: id.into(), name: switch.name().into(), title: title.into(), on }
    }

    pub fn direction(&self) -> &'static str {
        if self.on { "on" } else { "off" }
    }
}
