//! What there is to play: the built-in scenarios, and the files that players bring.

use sandtable_core::{
    Amendments, AnyGame, AnyPlaythrough, Divergence, Problem, Record, Reference, Selection, Side,
    Stream, text,
};

use crate::api::{Compose, GameInfo, Offer, Preview, Source, SwitchInfo, Upload};
use crate::{App, Error, Result};

/// A game that has been set up but not yet stored.
pub struct Prepared {
    pub game: &'static dyn AnyGame,
    pub play: Box<dyn AnyPlaythrough>,
    pub conceded: Option<Side>,
    /// Something that the player should know about a record.
    pub notice: Option<String>,
}

impl App {
    pub fn catalogue(&self) -> Result<&[GameInfo]> {
        if let Some(known) = self.catalogue.get() {
            return Ok(known);
        }
        let games = self.library.0.iter().map(|&game| self.describe(game));
        let games = games.collect::<Result<_>>().map_err(Error::internal)?;
        Ok(self.catalogue.get_or_init(|| games))
    }

    fn describe(&self, game: &'static dyn AnyGame) -> Result<GameInfo> {
        let rulebook = game.rulebook();
        let switches = rulebook.switches.iter().map(|switch| SwitchInfo {
            id: switch.rule,
            replaces: switch.replaces,
            needs: switch.needs,
            presets: switch.presets,
        });
        let sources = game.scenarios().iter().map(|scenario| Source::Scenario(scenario.id.into()));
        Ok(GameInfo {
            id: game.id(),
            title: game.title(),
            presets: rulebook.presets,
            switches: switches.collect(),
            rules: game.rule_texts(),
            amendments: Amendments::default(),
            scenarios: sources
                .map(|source| self.offer(Preview { source, rules: Selection::default() }))
                .collect::<Result<_>>()?,
            has_lists: game.lists().is_some(),
            has_companion: game.companion().is_some(),
            form: game.form(),
            packs: self.packs.get(game.id()).cloned().unwrap_or_default(),
        })
    }

    /// Whether `rules` has no data packs but those that the app was started with, in their order.
    pub fn has_packs_of(&self, game: &str, rules: &Selection) -> Result<bool> {
        let mut ours = self.packs.get(self.library.game(game)?.id()).into_iter().flatten();
        Ok(rules.packs.iter().all(|pack| ours.any(|ours| ours == pack)))
    }

    pub fn reference(&self, game: &str, rules: &Selection) -> Result<Reference> {
        Ok(self.library.game(game)?.reference(rules)?)
    }

    pub fn read_file(&self, bytes: &[u8]) -> Result<Upload> {
        let text = text::decode(bytes)?;
        // A record is a JSON object, which TOML can never look like.
        let is_record = text.trim_start().starts_with('{');
        Ok(Upload { game: self.library.game_of(&text).ok().map(|game| game.id()), is_record, text })
    }

    pub fn compose(&self, game: &str, Compose { answers, rules }: Compose) -> Result<Offer> {
        let source = Source::ScenarioFile(self.library.game(game)?.compose(&answers, &rules)?);
        self.offer(Preview { source, rules })
    }

    pub fn offer(&self, Preview { source, rules }: Preview) -> Result<Offer> {
        let Prepared { game, play, conceded, notice } = self.prepare(&source, &rules, None)?;
        let winner = play.pending().winner().or(conceded.map(|side| Some(!side).into()));
        let brief = play.brief();
        let picture = play.picture(None);
        let has_secrets = play.has_secrets();
        let whole = play.doubts().0.into_iter().filter(|doubt| doubt.place.is_empty());
        let doubts = whole.map(|doubt| doubt.cause).collect();
        Ok(Offer { source, game: game.id(), brief, picture, has_secrets, doubts, winner, notice })
    }

    /// A game that is to be played has `secrets` to deal its suggested set-ups from.
    pub(crate) fn prepare(
        &self,
        source: &Source,
        rules: &Selection,
        secrets: Option<Stream>,
    ) -> Result<Prepared> {
        let (game, scenario) = match source {
            Source::Scenario(id) => self.library.scenario(id).map(|(game, it)| (game, it.text))?,
            Source::ScenarioFile(text) => (self.library.game_of(text)?, text.as_str()),
            Source::Record(_) if *rules != Selection::default() => {
                return Err(Problem::new("a record keeps the rules that it began with").into());
            }
            Source::Record(text) => return self.reopen(Record::parse(text.as_bytes())?),
        };
        let play = match secrets {
            Some(mut secrets) => game.deal(scenario, rules, &mut secrets)?,
            None => game.start(scenario, rules)?,
        };
        Ok(Prepared { game, play, conceded: None, notice: None })
    }

    /// The report stays as it was written, unless the record has none.
    fn reopen(&self, record: Record) -> Result<Prepared> {
        let game = self.library.game(&record.game).map_err(|problem| problem.at("game"))?;
        let conceded = record.conceded;
        let notice = match game.replay(&record) {
            Ok(play) if record.inputs.iter().all(|step| step.log.is_empty()) => {
                return Ok(Prepared { game, play, conceded, notice: None });
            }
            Ok(_) => None,
            Err(Divergence::Malformed(problem)) => return Err(problem.into()),
            Err(Divergence::At { input, cause }) => Some(format!(
                "This record does not replay under today's rules (input {input}: {cause}). \
                 It is shown from the positions stored in it."
            )),
        };
        let play = game.resume(&record.setup, record.start.as_ref(), record.inputs)?;
        let conceded = conceded.filter(|_| play.pending().winner().is_none());
        Ok(Prepared { game, play, conceded, notice })
    }
}
