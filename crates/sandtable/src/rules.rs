use clap::Args;
use sandtable_core::{Preset, Rule, RuleText};
use serde::Serialize;

use crate::failure::Failure;
use crate::games;
use crate::input::RuleFlags;
use crate::output::{Format, table};

#[derive(Args)]
pub struct Rules {
    /// The game, such as bolt-action
    game: String,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Listing {
    rules: Vec<&'static RuleText>,
    switches: Vec<SwitchRow>,
    presets: &'static [Preset],
}

#[derive(Serialize)]
struct SwitchRow {
    id: &'static str,
    name: &'static str,
    title: &'static str,
    needs: &'static [Rule],
    presets: &'static [&'static str],
    /// Under the rules that the flags select.
    on: bool,
}

impl Rules {
    pub fn run(self) -> Result<(), Failure> {
        let rulebook = games::library().game(&self.game)?.rulebook();
        let on = rulebook.select(&self.rules.selection())?;
        let switches = rulebook.switches.iter().map(|switch| SwitchRow {
            id: switch.rule.id(),
            name: switch.name,
            title: switch.rule.0.title,
            needs: switch.needs,
            presets: switch.presets,
            on: on.contains(&switch.rule.id()),
        });
        let listing = Listing {
            rules: rulebook.rules.iter().map(|rule| rule.0).collect(),
            switches: switches.collect(),
            presets: rulebook.presets,
        };
        self.format.print(&listing, || listing.for_people())
    }
}

impl Listing {
    fn for_people(&self) -> String {
        let rules = self.rules.iter().map(|rule| {
            let basis = format!("{:?}", rule.basis).to_lowercase();
            [rule.id.into(), basis, format!("{}. {}", rule.title, rule.text)]
        });
        let switches = self.switches.iter().map(|switch| {
            let needs: Vec<_> = switch.needs.iter().map(|rule| rule.id()).collect();
            let state = if switch.on { "on" } else { "off" };
            [switch.name, switch.id, state, &switch.presets.join(", "), &needs.join(", ")]
                .map(String::from)
        });
        let presets = self.presets.iter().map(|preset| [preset.name.into(), preset.title.into()]);
        let mut tables = vec![table(["rule", "basis", "text"], rules)];
        if !self.switches.is_empty() {
            tables.push(table(["switch", "id", "now", "presets", "needs"], switches));
        }
        tables.push(table(["preset", "title"], presets));
        tables.join("\n\n")
    }
}
