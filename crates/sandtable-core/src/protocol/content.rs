use serde_json::Value;

use crate::own_rules::Vocabulary;
use crate::{
    Answers, Companion, Field, Game, Pack, Problem, Problems, Rulebook, Selection, Stream,
};

/// How files, switches and data packs become a set-up.
pub trait Content: Game {
    const TITLE: &'static str;
    /// The built-in rules.
    const RULEBOOK: &'static Rulebook;
    const SCENARIOS: &'static [Scenario];
    /// The file that a new scenario starts as, if the game has an editor. It can be played.
    const BLANK_SCENARIO: Option<&'static str> = None;
    /// What keeps track of the game on a real table, if anything does.
    const COMPANION: Option<&'static dyn Companion> = None;

    /// The built-in rules, and any that `packs` add.
    fn rulebook_with(_packs: &[Pack]) -> Result<Rulebook, Problems> {
        Ok(Self::RULEBOOK.clone())
    }

    /// What a player's own rules can speak of, with the data of `packs`. Their rules are not read.
    fn vocabulary(_packs: &[Pack]) -> Result<Vocabulary, Problems> {
        Ok(Vocabulary::default())
    }

    /// The rulebook that `setup` is played under, which has every rule that its events name.
    fn rulebook(_setup: &Self::Setup) -> &Rulebook {
        Self::RULEBOOK
    }

    /// Reads a scenario file, to be played with the switches whose ids are `on`, and with `packs`
    /// laid over the game's data, in order.
    fn set_up_with(scenario: &str, on: &[&str], packs: &[Pack]) -> Result<Self::Setup, Problems>;

    /// As [`set_up_with`](Self::set_up_with), with no packs.
    fn set_up(scenario: &str, on: &[&str]) -> Result<Self::Setup, Problems> {
        Self::set_up_with(scenario, on, &[])
    }

    /// Reads a scenario file, to be played under the rules that a player has selected.
    fn set_up_under(scenario: &str, rules: &Selection) -> Result<Self::Setup, Problems> {
        Self::set_up_with(
            scenario,
            &Self::rulebook_with(&rules.packs)?.select(rules)?,
            &rules.packs,
        )
    }

    /// `scenario`, which was set up as `base`, with other switches on. Its forces are neither
    /// repriced nor checked against the other rules' army lists.
    fn vary(
        scenario: &str,
        _base: &Self::Setup,
        on: &[&str],
        packs: &[Pack],
    ) -> Result<Self::Setup, Problems> {
        Self::set_up_with(scenario, on, packs)
    }

    /// What the rules allow in `setup`, but its author may well not have meant. One that is about a
    /// part of the scenario has that part's path.
    fn doubts(_setup: &Self::Setup) -> Problems {
        Problems::default()
    }

    /// What the editor offers, such as the kinds of terrain, in the game's own shape.
    fn palette(_on: &[&str], _packs: &[Pack]) -> Result<Value, Problems> {
        Ok(Value::Null)
    }

    /// The questions for a custom battle; none if the game offers no such thing.
    fn form() -> Vec<Field> {
        Vec::new()
    }

    /// The text of the scenario file that `answers` to the [`form`](Self::form) describe.
    fn compose(_answers: &Answers, _on: &[&str], _packs: &[Pack]) -> Result<String, Problems> {
        Err(Problem::new(format!("{} has no custom battles", Self::TITLE)).into())
    }

    /// Whether a side may come to hold something that the other must not see.
    fn has_secrets(_setup: &Self::Setup) -> bool {
        false
    }

    /// Deals afresh whatever is secret in the set-up's suggestions, since anyone can read a scenario.
    /// A game for people calls it once, before it starts, with a stream that neither side knows.
    fn deal_secrets(_setup: &mut Self::Setup, _stream: &mut Stream) {}
}

/// A built-in scenario: its id and the text of its file.
#[derive(Clone, Copy, Debug)]
pub struct Scenario {
    pub id: &'static str,
    pub text: &'static str,
}
