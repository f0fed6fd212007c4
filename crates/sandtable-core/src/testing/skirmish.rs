//! A tiny game with a secret, for testing whatever drives games. It is also the shortest example
//! of implementing [`Game`].
//!
//! Each side hides its sniper in one of a few ruins. Then they take turns: a side may wait, or
//! search a ruin and, if the sniper is there, shoot him on a 4+. After the last turn it is a draw.
//! A player's own rules can change the shot.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::notepad::Notepad;
use crate::own_rules::{self, Effects, Fact, OwnRule, OwnRules, Terms, Vocabulary};
use crate::{
    Analysis, Brief, BySide, Choice, Companion, Content, Dice, Game, Log, Modifier, Modifiers,
    Narration, Pack, Pending, Presentation, Preset, Problem, Problems, Prompt, Reading, Refusal,
    Roll, Rulebook, Scenario, Side, Storage, Stream, Tactics, Winner, text,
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
    /// The players' own rules that are on.
    pub added: Vec<OwnRule>,
    pub own: OwnRules<(), Known>,
    pub rulebook: Rulebook,
}

#[derive(Serialize, Deserialize)]
struct StoredSetup {
    turns: u8,
    switches: Switches,
    added: Vec<OwnRule>,
}

/// The facts of a shot, which is the one point that own rules have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Known {
    Turn,
    Colour,
    Scope,
}

fn terms() -> Terms<(), Known> {
    let mut terms = Terms::new(Skirmish::ID, &RULEBOOK);
    let colours = [("red", "Red"), ("blue", "Blue")];
    let scope = Fact::flag("sniper.scope", "scope", "he has a scope", "he has no scope");
    let facts = [
        terms.fact(Known::Turn, Fact::number("turn", "turn", "the turn is", 1..=256)),
        terms.fact(Known::Colour, Fact::names("sniper.side", "side", "the sniper is", colours)),
        terms.fact(Known::Scope, scope),
    ];
    terms.point((), "to-hit", "the shot", &facts, Effects::ROLL);
    terms
}

impl Setup {
    fn shot(&self, state: &State, working: &mut Modifiers) -> Dice {
        let changes = self.own.at((), |fact, test| match fact {
            Known::Turn => test.number(u16::from(state.turn) + 1),
            Known::Colour => test.is(state.active() as usize),
            Known::Scope => test.flag(self.switches.scope),
        });
        let need = 4 - i32::from(self.switches.scope) - i32::from(self.switches.rest);
        let need = changes.need(need, working).clamp(2, 6);
        Dice::successes(1, need as u8, changes.reroll(working))
    }
}

impl TryFrom<StoredSetup> for Setup {
    type Error = Problems;

    fn try_from(StoredSetup { turns, switches, added }: StoredSetup) -> Result<Setup, Problems> {
        let own = terms().compile(&added)?;
        let rulebook = own_rules::rulebook(&RULEBOOK, &added)?;
        Ok(Setup { turns, switches, added, own, rulebook })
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

pub struct Event(Side, String, Modifiers);

impl crate::Event for Event {
    fn modifiers(&self) -> &[Modifier] {
        &self.2
    }
}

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
            let dice = setup.shot(state, &mut Modifiers::new());
            Pending::Roll(Roll::new("to hit", state.active(), dice))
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
                    Event(side, format!("The sniper hides in ruin {ruin}."), Modifiers::new())
                });
            }
            Decision::Search(ruin) => {
                log.tell(SEARCH, || {
                    Event(side, format!("Ruin {ruin} is searched."), Modifiers::new())
                });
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
        log.tell(SHOOT, || {
            let mut working = Modifiers::new();
            setup.shot(state, &mut working);
            Event(side, format!("The shot scores {hits} hits."), working)
        });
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
    const COMPANION: Option<&'static dyn Companion> = Some(&Notepad);

    fn rulebook_with(packs: &[Pack]) -> Result<Rulebook, Problems> {
        Ok(own_rules::rulebook(&RULEBOOK, &terms().read(packs)?)?)
    }

    fn vocabulary(_: &[Pack]) -> Result<Vocabulary, Problems> {
        Ok(terms().vocabulary(&[], &[]))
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
        let added = own_rules::switched_on(terms().read(packs)?, on);
        StoredSetup { turns, switches: Switches::among(on)?, added }.try_into()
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
            own_rules: setup.rulebook.own_rules(),
        }
    }

    fn narrate(_: &Setup, Event(side, text, _): &Event) -> Narration {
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

impl crate::Arranging for Skirmish {}

/// Moves `side`'s sniper, if he is hidden yet, to a random ruin.
pub fn move_sniper(_: &Setup, state: &mut State, side: Side, stream: &mut Stream) {
    state.snipers[side] = state.snipers[side].map(|_| stream.below(RUINS.into()) as u8);
}

impl Tactics for Skirmish {
    type Cache = ();
    type Weights = ();

    fn random(_: &Setup, view: &View, (): &mut (), stream: &mut Stream) -> Decision {
        let legal = view.known.legal();
        legal[stream.below(legal.len())]
    }

    fn choose(_: &Setup, view: &View, (): &(), (): &mut (), stream: &mut Stream) -> Decision {
        view.known.legal()[stream.below(RUINS.into())]
    }
}
