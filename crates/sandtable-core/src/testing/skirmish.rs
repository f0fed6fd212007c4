//! A tiny game with a secret, for testing whatever drives games. It is also the shortest example
//! of implementing [`Game`].
//!
//! Each side hides its sniper in one of a few ruins. Then they take turns: a side may wait, or
//! search a ruin and, if the sniper is there, shoot him on a 4+. After the last turn it is a draw.
//! A data pack adds one rule at run time, which changes what the shot needs.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Analysis, Basis, Brief, BySide, Choice, Content, Dice, Game, Log, Narration, Pack, Pending,
    Presentation, Preset, Problem, Problems, Prompt, Reading, Refusal, Roll, Rule, RuleText,
    Rulebook, Scenario, Side, Storage, Stream, Style, Tactics, Winner, text,
};

crate::rules! {
    HIDE = "SK-1", Ruling, "Hiding", "Each side secretly hides its sniper in a ruin.";
    SEARCH = "SK-2", Ruling, "Searching", "On its turn a side searches one ruin, or waits.";
    SHOOT = "SK-3", Ruling, "Shooting", "A sniper who is found is shot on a 4+.";
    SCOPE = "SK-H-SCOPE", Ruling, "Scopes", "The shot needs a 3+.";
    REST = "SK-H-REST", Ruling, "Rests", "With a scope and a rest, the shot needs a 2+.";
}

crate::switches! {
    scope = SCOPE, "scope", replaces [SHOOT], needs [], presets ["house"];
    rest = REST, "rest", replaces [SHOOT], needs [SCOPE], presets ["house"];
}

pub static RULEBOOK: Rulebook = Rulebook::new(
    TEXTS,
    Switches::ALL,
    &[Preset { name: "base", title: "Base" }, Preset { name: "house", title: "House" }],
);

const RUINS: u8 = 3;

pub struct Skirmish;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "StoredSetup", into = "StoredSetup")]
pub struct Setup {
    pub turns: u8,
    pub switches: Switches,
    /// The added rules that are on.
    pub added: Vec<AddedRule>,
    pub rulebook: Rulebook,
}

#[derive(Serialize, Deserialize)]
struct StoredSetup {
    turns: u8,
    switches: Switches,
    added: Vec<AddedRule>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AddedRule {
    id: Rule,
    easier: bool,
}

fn added_by(packs: &[Pack]) -> Result<Vec<AddedRule>, Problem> {
    packs.iter().map(|pack| text::from_toml(&pack.text).map_err(|it| it.at(&pack.name))).collect()
}

fn rulebook_with(added: &[AddedRule]) -> Result<Rulebook, Problem> {
    let mut rulebook = RULEBOOK.clone();
    for &AddedRule { id, easier } in added {
        let text = if easier { "The shot needs 1 less." } else { "The shot needs 1 more." }.into();
        rulebook.add(RuleText { id, title: "Weather".into(), text, basis: Basis::Ruling })?;
    }
    Ok(rulebook)
}

impl TryFrom<StoredSetup> for Setup {
    type Error = Problem;

    fn try_from(StoredSetup { turns, switches, added }: StoredSetup) -> Result<Setup, Problem> {
        Ok(Setup { turns, switches, rulebook: rulebook_with(&added)?, added })
    }
}

impl From<Setup> for StoredSetup {
    fn from(Setup { turns, switches, added, .. }: Setup) -> StoredSetup {
        StoredSetup { turns, switches, added }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub snipers: BySide<Option<u8>>,
    pub turn: u8,
    pub winner: Option<Side>,
    #[serde(skip)]
    pub shooting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    Hide(u8),
    Search(u8),
    Wait,
}

pub struct Event(Side, String);

impl crate::Event for Event {}

/// The state with the enemy's sniper moved to ruin 0, wherever he really is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct View {
    viewer: Option<Side>,
    known: State,
}

impl State {
    fn to_hide(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.snipers[side].is_none())
    }

    fn active(&self) -> Side {
        self.to_hide().unwrap_or(Side::BOTH[usize::from(self.turn % 2)])
    }

    fn legal(&self) -> Vec<Decision> {
        match self.to_hide() {
            Some(_) => (0..RUINS).map(Decision::Hide).collect(),
            None => (0..RUINS).map(Decision::Search).chain([Decision::Wait]).collect(),
        }
    }
}

impl Game for Skirmish {
    const ID: &'static str = "skirmish";

    type Setup = Setup;
    type State = State;
    type Decision = Decision;
    type Event = Event;
    type View = View;

    fn start(_: &Setup) -> State {
        State { snipers: BySide::default(), turn: 0, winner: None, shooting: false }
    }

    fn pending(setup: &Setup, state: &State) -> Pending {
        if state.winner.is_some() || state.turn >= setup.turns {
            Pending::Over(Winner::from(state.winner))
        } else if state.shooting {
            let need = 4 - u8::from(setup.switches.scope) - u8::from(setup.switches.rest);
            let change = |need: u8, rule: &AddedRule| {
                if rule.easier { need - 1 } else { need + 1 }.clamp(2, 6)
            };
            let need = setup.added.iter().fold(need, change);
            Pending::Roll(Roll::new("to hit", state.active(), Dice::Successes { dice: 1, need }))
        } else {
            Pending::Decision(state.active())
        }
    }

    fn decide(
        _: &Setup,
        state: &mut State,
        decision: &Decision,
        log: &mut Log<Event>,
    ) -> Result<(), Refusal> {
        let rule = if state.to_hide().is_some() { HIDE } else { SEARCH };
        rule.require(state.legal().contains(decision), "That is not possible now.")?;
        let side = state.active();
        match *decision {
            Decision::Hide(ruin) => {
                state.snipers[side] = Some(ruin);
                log.whisper(side, HIDE, || {
                    Event(side, format!("The sniper hides in ruin {ruin}."))
                });
            }
            Decision::Search(ruin) => {
                log.tell(SEARCH, || Event(side, format!("Ruin {ruin} is searched.")));
                log.reveal();
                state.shooting = state.snipers[!side] == Some(ruin);
                state.turn += u8::from(!state.shooting);
            }
            Decision::Wait => state.turn += 1,
        }
        Ok(())
    }

    fn resolve(setup: &Setup, state: &mut State, hits: Reading, log: &mut Log<Event>) {
        let side = state.active();
        log.tell(SHOOT, || Event(side, format!("The shot scores {hits} hits.")));
        for rule in &setup.added {
            log.tell(rule.id, || Event(side, "The weather tells.".into()));
        }
        state.winner = (hits > 0).then_some(side);
        state.shooting = false;
        state.turn += 1;
    }

    fn view(_: &Setup, state: &State, viewer: Option<Side>) -> View {
        let known =
            |side| state.snipers[side].map(|ruin| if viewer == Some(side) { ruin } else { 0 });
        View { viewer, known: State { snipers: BySide::from_fn(known), ..*state } }
    }

    fn guess(setup: &Setup, view: &View, stream: &mut Stream) -> State {
        let mut state = view.known.clone();
        for side in Side::BOTH.into_iter().filter(|&side| view.viewer != Some(side)) {
            move_sniper(setup, &mut state, side, stream);
        }
        state
    }

    fn at_rest(state: &State) -> bool {
        !state.shooting
    }
}

impl Storage for Skirmish {
    const POSITION_VERSION: u32 = 2;

    type Position = State;

    fn position(_: &Setup, state: &State) -> State {
        state.clone()
    }

    fn restore(_: &Setup, position: State) -> Result<State, Problem> {
        Ok(position)
    }

    /// Version 1 called `turn` `round`.
    fn migrate_position(_from: u32, mut position: Value) -> Result<Value, Problem> {
        let fields = position.as_object_mut().ok_or_else(|| Problem::new("it has no fields"))?;
        let round = fields.remove("round").unwrap_or_default();
        fields.insert("turn".into(), round);
        Ok(position)
    }
}

impl Content for Skirmish {
    const TITLE: &'static str = "Skirmish";
    const RULEBOOK: &'static Rulebook = &RULEBOOK;
    const SCENARIOS: &'static [Scenario] =
        &[Scenario { id: "ruins", text: "game = \"skirmish\"\nturns = 12\n" }];

    fn rulebook_with(packs: &[Pack]) -> Result<Rulebook, Problems> {
        Ok(rulebook_with(&added_by(packs)?)?)
    }

    fn rulebook(setup: &Setup) -> &Rulebook {
        &setup.rulebook
    }

    fn set_up_with(scenario: &str, on: &[&str], packs: &[Pack]) -> Result<Setup, Problems> {
        #[derive(Deserialize)]
        struct File {
            turns: u8,
        }
        let File { turns } = text::from_toml(scenario)?;
        let mut added = added_by(packs)?;
        added.retain(|rule| on.contains(&rule.id.id()));
        let mut built_in = on.to_vec();
        built_in.retain(|id| added.iter().all(|rule| rule.id.id() != *id));
        Ok(StoredSetup { turns, switches: Switches::from_names(&built_in)?, added }.try_into()?)
    }

    fn has_secrets(_: &Setup) -> bool {
        true
    }
}

impl Presentation for Skirmish {
    type Scene = View;
    /// How many ruins there are.
    type Query = ();
    type Answer = u8;

    fn brief(setup: &Setup) -> Brief {
        Brief {
            title: "Ruins".into(),
            summary: "Find the enemy's sniper and shoot him.".into(),
            sides: BySide { a: "Red".into(), b: "Blue".into() },
            forces: BySide::from_fn(|_| "One sniper".into()),
            switches: setup.switches.ids(),
        }
    }

    fn narrate(_: &Setup, Event(side, text): &Event) -> Narration {
        Narration { text: text.clone(), side: Some(*side), ..Narration::default() }
    }

    fn progress(setup: &Setup, view: &View) -> String {
        format!("{} of {} turns played", view.known.turn, setup.turns)
    }

    fn prompt(setup: &Setup, view: &View) -> Option<Prompt<Decision>> {
        let choices = view.known.legal().into_iter().map(|d| Choice::new(format!("{d:?}"), "", d));
        (Self::pending(setup, &view.known) == Pending::Decision(view.viewer?))
            .then(|| Prompt::new(SEARCH, "Pick a ruin.", "").with(choices))
    }

    fn scene(_: &Setup, view: &View) -> View {
        view.clone()
    }

    fn answer(_: &Setup, _: &View, (): &()) -> Result<u8, Refusal> {
        Ok(RUINS)
    }
}

impl Analysis for Skirmish {}

/// Moves `side`'s sniper, if he is hidden yet, to a random ruin.
pub fn move_sniper(_: &Setup, state: &mut State, side: Side, stream: &mut Stream) {
    state.snipers[side] = state.snipers[side].map(|_| stream.below(RUINS.into()) as u8);
}

impl Tactics for Skirmish {
    type Cache = ();

    fn random(_: &Setup, view: &View, (): &mut (), stream: &mut Stream) -> Decision {
        let legal = view.known.legal();
        legal[stream.below(legal.len())]
    }

    fn choose(_: &Setup, view: &View, _: Style, (): &mut (), stream: &mut Stream) -> Decision {
        view.known.legal()[stream.below(RUINS.into())]
    }
}
