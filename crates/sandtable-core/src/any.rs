//! The protocol with its types erased to JSON, for callers that serve every game alike.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::coach::{self, Effort};
use crate::json::to_value;
use crate::own_rules::Vocabulary;
use crate::questions::Calculator;
use crate::{
    Amendments, Answers, ArmyLists, Bot, Brief, Companion, CompleteGame, Debrief, Divergence,
    Field, Hint, Input, Json, Labels, Lane, Number, Pack, Pending, Player, Playthrough, Problem,
    Problems, Prompt, Reaction, Record, Reference, Rejection, RuleText, Rulebook, Scenario,
    Selection, Side, Snapshot, Step, Stream, amendments, text,
};

/// A secret with only two possibilities is guessed this often in a row once in four billion games.
const GUESSES: usize = 32;

/// Any game. [`Erased`] implements it for every [`CompleteGame`].
pub trait AnyGame: Send + Sync {
    fn id(&self) -> &'static str;
    fn title(&self) -> &'static str;
    /// The built-in rules alone.
    fn rulebook(&self) -> &'static Rulebook;
    /// The built-in rules, and any that `packs` add.
    fn rulebook_with(&self, packs: &[Pack]) -> Result<Rulebook, Problems>;
    /// What a player's own rules can speak of, with the data of `packs`.
    fn vocabulary(&self, packs: &[Pack]) -> Result<Vocabulary, Problems>;
    fn scenarios(&self) -> &'static [Scenario];
    /// The built-in rules, with the numbers that their texts quote filled in.
    fn rule_texts(&self) -> Vec<RuleText>;
    fn reference(&self, rules: &Selection) -> Result<Reference, Problems>;
    /// All the data in force, in the shape of a pack.
    fn data(&self, rules: &Selection) -> Result<Value, Problems>;
    fn labels(&self) -> Labels;
    /// Every number of the [`data`](AnyGame::data) that a pack can change.
    fn numbers(&self, rules: &Selection) -> Result<Vec<Number>, Problems>;
    /// See [`Presentation::WORKSHOP_AIDS`](crate::Presentation::WORKSHOP_AIDS).
    fn workshop_aids(&self) -> &'static str;
    fn lists(&self) -> Option<&'static dyn ArmyLists>;
    fn companion(&self) -> Option<&'static dyn Companion>;
    fn form(&self) -> Vec<Field>;
    fn reactions(&self) -> Vec<Reaction<Value>>;
    fn compose(&self, answers: &Answers, rules: &Selection) -> Result<String, Problems>;
    fn calculator(&self, on: &[&str], packs: &[Pack]) -> Result<Box<dyn Calculator>, Problems>;
    /// Starts a game of the scenario file `scenario`.
    fn start(&self, scenario: &str, rules: &Selection)
    -> Result<Box<dyn AnyPlaythrough>, Problems>;
    /// As [`start`](AnyGame::start), for people: its secrets are dealt afresh from `secrets`.
    fn deal(
        &self,
        scenario: &str,
        rules: &Selection,
        secrets: &mut Stream,
    ) -> Result<Box<dyn AnyPlaythrough>, Problems>;
    /// See [`Playthrough::resume`].
    fn resume(
        &self,
        setup: &Value,
        start: Option<&Snapshot>,
        steps: Vec<Step>,
    ) -> Result<Box<dyn AnyPlaythrough>, Problem>;
    /// See [`Playthrough::replay`].
    fn replay(&self, record: &Record) -> Result<Box<dyn AnyPlaythrough>, Divergence>;
}

/// A [`Playthrough`] of any game. A `viewer` of `None` is a spectator.
pub trait AnyPlaythrough: Send + Sync {
    fn brief(&self) -> Brief;
    /// See [`Content::doubts`](crate::Content::doubts).
    fn doubts(&self) -> Problems;
    /// How its rules differ from the built-in ones.
    fn amendments(&self) -> Amendments;
    fn pending(&self) -> Pending;
    fn progress(&self) -> String;
    fn into_record(self: Box<Self>) -> Record;
    fn debrief(&self) -> Result<Debrief, Problem>;
    /// See [`coach::jobs`].
    fn coach_jobs(&self, effort: Effort) -> Result<Vec<coach::Job>, Problem>;
    /// Whether the set-up is over.
    fn has_begun(&self) -> bool;
    /// See [`Playthrough::record_from_here`].
    fn record_from_here(&self) -> Option<Record>;
    /// See [`Playthrough::moment_after`].
    fn moment_after(
        &self,
        input: &Input<Json>,
    ) -> Result<(Step, Box<dyn AnyPlaythrough>), Rejection>;
    /// See [`Playthrough::follow`].
    fn follow(&self, steps: &[Step]) -> Result<(Box<dyn AnyPlaythrough>, usize), Problem>;
    /// Whether a side may come to hold a secret in this game.
    fn has_secrets(&self) -> bool;
    /// Whether the game now holds anything that `viewer` could not work out from their view.
    fn hides_anything_from(&self, viewer: Option<Side>) -> bool;
    /// What the side that is to decide is asked, if one is.
    fn prompt(&self) -> Option<Prompt<Value>>;
    /// What `bot` would decide from the view of the side that is to decide, if one is.
    /// Unless `strong` names a budget, it has the one for when a person is waiting.
    fn bot_decision(&self, bot: Bot, stream: &mut Stream) -> Option<Input<Json>>;
    /// Advice for the side that is to decide, if one is, from its own view.
    fn hint(&self, stream: &mut Stream) -> Option<Hint>;
    fn picture(&self, viewer: Option<Side>) -> Picture;
    fn answer(&self, viewer: Option<Side>, query: &Value) -> Result<Value, Rejection>;
}

/// All that one viewer is shown of one moment of a game.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Picture {
    pub progress: String,
    /// The side that is to decide, if one is.
    pub to_decide: Option<Side>,
    pub prompt: Option<Prompt<Value>>,
    /// The game's own scene.
    pub scene: Value,
}

impl Picture {
    pub fn of<G: CompleteGame>(
        setup: &G::Setup,
        state: &G::State,
        viewer: Option<Side>,
    ) -> Picture {
        let view = G::view(setup, state, viewer);
        Picture {
            progress: G::progress(setup, &view),
            to_decide: match G::pending(setup, state) {
                Pending::Decision(side) => Some(side),
                _ => None,
            },
            prompt: G::prompt(setup, &view)
                .map(|prompt| prompt.map(|decision| to_value(&decision))),
            scene: to_value(&G::scene(setup, &view)),
        }
    }
}

/// The game `G` as an [`AnyGame`].
pub struct Erased<G> {
    game: PhantomData<fn() -> G>,
    lists: Option<&'static dyn ArmyLists>,
}

impl<G> Erased<G> {
    pub const GAME: Self = Erased { game: PhantomData, lists: None };

    /// For a game whose players bring their own forces.
    pub const fn with_lists(lists: &'static dyn ArmyLists) -> Self {
        Erased { game: PhantomData, lists: Some(lists) }
    }
}

impl<G: CompleteGame> AnyGame for Erased<G> {
    fn id(&self) -> &'static str {
        G::ID
    }

    fn title(&self) -> &'static str {
        G::TITLE
    }

    fn rulebook(&self) -> &'static Rulebook {
        G::RULEBOOK
    }

    fn rulebook_with(&self, packs: &[Pack]) -> Result<Rulebook, Problems> {
        G::rulebook_with(packs)
    }

    fn vocabulary(&self, packs: &[Pack]) -> Result<Vocabulary, Problems> {
        G::vocabulary(packs)
    }

    fn scenarios(&self) -> &'static [Scenario] {
        G::SCENARIOS
    }

    fn rule_texts(&self) -> Vec<RuleText> {
        amendments::built_in_texts::<G>()
    }

    fn reference(&self, rules: &Selection) -> Result<Reference, Problems> {
        Reference::under::<G>(rules)
    }

    fn data(&self, rules: &Selection) -> Result<Value, Problems> {
        let rulebook = G::rulebook_with(&rules.packs)?;
        let on = rulebook.select(rules)?;
        // This is what finds every fault in the packs.
        G::reference(&on, &rules.packs)?;
        G::data(&on, &rules.packs)
    }

    fn labels(&self) -> Labels {
        G::labels()
    }

    fn numbers(&self, rules: &Selection) -> Result<Vec<Number>, Problems> {
        let built_in = G::data(&G::rulebook_with(&rules.packs)?.select(rules)?, &[])?;
        Ok(G::labels().numbers(&self.data(rules)?, &built_in))
    }

    fn workshop_aids(&self) -> &'static str {
        G::WORKSHOP_AIDS
    }

    fn lists(&self) -> Option<&'static dyn ArmyLists> {
        self.lists
    }

    fn companion(&self) -> Option<&'static dyn Companion> {
        G::COMPANION
    }

    fn form(&self) -> Vec<Field> {
        G::form()
    }

    fn reactions(&self) -> Vec<Reaction<Value>> {
        let erase = |Reaction { rule, title, declining }: Reaction<G::Decision>| Reaction {
            rule,
            title,
            declining: declining.iter().map(to_value).collect(),
        };
        G::reactions().into_iter().map(erase).collect()
    }

    fn compose(&self, answers: &Answers, rules: &Selection) -> Result<String, Problems> {
        let with_sides = self.lists.map(|lists| lists.read_answers(answers, rules)).transpose()?;
        G::compose(
            with_sides.as_ref().unwrap_or(answers),
            &G::rulebook_with(&rules.packs)?.select(rules)?,
            &rules.packs,
        )
    }

    fn calculator(&self, on: &[&str], packs: &[Pack]) -> Result<Box<dyn Calculator>, Problems> {
        G::calculator(on, packs)
    }

    fn start(
        &self,
        scenario: &str,
        rules: &Selection,
    ) -> Result<Box<dyn AnyPlaythrough>, Problems> {
        let setup = G::set_up_under(scenario, rules)?;
        Ok(Box::new(Playthrough::<G>::new(Arc::new(setup))))
    }

    fn deal(
        &self,
        scenario: &str,
        rules: &Selection,
        secrets: &mut Stream,
    ) -> Result<Box<dyn AnyPlaythrough>, Problems> {
        let mut setup = G::set_up_under(scenario, rules)?;
        G::deal_secrets(&mut setup, secrets);
        Ok(Box::new(Playthrough::<G>::new(Arc::new(setup))))
    }

    fn resume(
        &self,
        setup: &Value,
        start: Option<&Snapshot>,
        steps: Vec<Step>,
    ) -> Result<Box<dyn AnyPlaythrough>, Problem> {
        Ok(Box::new(Playthrough::<G>::resume(setup, start, steps)?))
    }

    fn replay(&self, record: &Record) -> Result<Box<dyn AnyPlaythrough>, Divergence> {
        Ok(Box::new(Playthrough::<G>::replay(record)?))
    }
}

impl<G: CompleteGame> AnyPlaythrough for Playthrough<G> {
    fn brief(&self) -> Brief {
        G::brief(self.setup())
    }

    fn doubts(&self) -> Problems {
        G::doubts(self.setup())
    }

    fn amendments(&self) -> Amendments {
        Amendments::of_game::<G>(self.setup())
    }

    fn pending(&self) -> Pending {
        self.pending()
    }

    fn progress(&self) -> String {
        G::progress(self.setup(), &G::view(self.setup(), self.state(), None))
    }

    fn into_record(self: Box<Self>) -> Record {
        (*self).into_record()
    }

    fn debrief(&self) -> Result<Debrief, Problem> {
        Debrief::of(self)
    }

    fn coach_jobs(&self, effort: Effort) -> Result<Vec<coach::Job>, Problem> {
        coach::jobs(self, effort)
    }

    fn has_begun(&self) -> bool {
        coach::has_begun::<G>(self.setup(), self.state())
    }

    fn record_from_here(&self) -> Option<Record> {
        self.record_from_here()
    }

    fn moment_after(
        &self,
        input: &Input<Json>,
    ) -> Result<(Step, Box<dyn AnyPlaythrough>), Rejection> {
        let (step, moment) = self.moment_after(input)?;
        Ok((step, Box::new(moment)))
    }

    fn follow(&self, steps: &[Step]) -> Result<(Box<dyn AnyPlaythrough>, usize), Problem> {
        let (moment, applied) = self.follow(steps)?;
        Ok((Box::new(moment), applied))
    }

    fn has_secrets(&self) -> bool {
        G::has_secrets(self.setup())
    }

    fn hides_anything_from(&self, viewer: Option<Side>) -> bool {
        let view = G::view(self.setup(), self.state(), viewer);
        let mut stream = Stream::new(0, 0, Lane::Setup);
        (0..GUESSES).any(|_| G::guess(self.setup(), &view, &mut stream) != *self.state())
    }

    fn prompt(&self) -> Option<Prompt<Value>> {
        let Pending::Decision(side) = self.pending() else { return None };
        let prompt = G::prompt(self.setup(), &G::view(self.setup(), self.state(), Some(side)))?;
        Some(prompt.map(|decision| to_value(&decision)))
    }

    fn bot_decision(&self, bot: Bot, stream: &mut Stream) -> Option<Input<Json>> {
        let Pending::Decision(side) = self.pending() else { return None };
        let view = G::view(self.setup(), self.state(), Some(side));
        let bot = match bot {
            Bot::STRONG => Bot::Strong(NonZeroU32::new(G::SEARCH.app_nodes)),
            other => other,
        };
        let player = Player::<G>::new(bot, stream);
        // A search soon fills a cache of its own, which would be megabytes to keep for every game.
        let mut kept = (!matches!(bot, Bot::Strong(_))).then(|| self.bot_cache());
        let mut fresh = G::Cache::default();
        let cache = kept.as_deref_mut().unwrap_or(&mut fresh);
        let decision = player.decide(self.setup(), &view, side, cache, stream);
        Some(Input::Decision(side, Json::of(&decision)))
    }

    fn hint(&self, stream: &mut Stream) -> Option<Hint> {
        let Pending::Decision(side) = self.pending() else { return None };
        let view = G::view(self.setup(), self.state(), Some(side));
        Some(Hint::of::<G>(self.setup(), &view, side, stream))
    }

    fn picture(&self, viewer: Option<Side>) -> Picture {
        Picture::of::<G>(self.setup(), self.state(), viewer)
    }

    fn answer(&self, viewer: Option<Side>, query: &Value) -> Result<Value, Rejection> {
        let view = G::view(self.setup(), self.state(), viewer);
        Ok(to_value(&G::answer(self.setup(), &view, &text::from_value(query)?)?))
    }
}
