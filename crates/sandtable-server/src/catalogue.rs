//! What there is to play: the built-in scenarios, and the files that players bring.

use sandtable_core::{
    AnyGame, AnyPlaythrough, Divergence, Library, Problem, Problems, Record, Selection, text,
};

use crate::api::{GameInfo, Offer, Source, SwitchInfo};

/// A game that has been set up but not yet stored.
pub struct Prepared {
    pub game: &'static dyn AnyGame,
    pub play: Box<dyn AnyPlaythrough>,
    /// Something that the player should know about a record.
    pub notice: Option<String>,
}

pub fn list(library: &Library) -> Result<Vec<GameInfo>, Problems> {
    library.0.iter().map(|&game| describe(library, game)).collect()
}

fn describe(library: &Library, game: &'static dyn AnyGame) -> Result<GameInfo, Problems> {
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
        rules: rulebook.rules.iter().map(|rule| rule.0).collect(),
        scenarios: sources.map(|source| offer(library, source)).collect::<Result<_, _>>()?,
    })
}

/// Reads a record or a scenario file. A record is a JSON object, which TOML can never look like.
pub fn read_file(library: &Library, bytes: &[u8]) -> Result<Offer, Problems> {
    let text = text::decode(bytes)?;
    let is_record = text.trim_start().starts_with('{');
    offer(library, if is_record { Source::Record(text) } else { Source::ScenarioFile(text) })
}

fn offer(library: &Library, source: Source) -> Result<Offer, Problems> {
    let Prepared { game, play, notice } = prepare(library, &source, &Selection::default())?;
    let (picture, winner) = (play.picture(None), play.pending().winner());
    Ok(Offer { source, game: game.id(), brief: play.brief(), picture, winner, notice })
}

pub fn prepare(
    library: &Library,
    source: &Source,
    rules: &Selection,
) -> Result<Prepared, Problems> {
    let (game, scenario) = match source {
        Source::Scenario(id) => library.scenario(id).map(|(game, found)| (game, found.text))?,
        Source::ScenarioFile(text) => (library.game_of(text)?, text.as_str()),
        Source::Record(_) if *rules != Selection::default() => {
            return Err(Problem::new("a record keeps the rules that it began with").into());
        }
        Source::Record(text) => return Ok(reopen(library, Record::parse(text.as_bytes())?)?),
    };
    Ok(Prepared { game, play: game.start(scenario, rules)?, notice: None })
}

fn reopen(library: &Library, record: Record) -> Result<Prepared, Problem> {
    let game = library.game(&record.game).map_err(|problem| problem.at("game"))?;
    match game.replay(&record) {
        Ok(play) => Ok(Prepared { game, play, notice: None }),
        Err(Divergence::Malformed(problem)) => Err(problem),
        Err(Divergence::At { input, cause }) => {
            let notice = format!(
                "This record does not replay under today's rules (input {input}: {cause}). \
                 It is shown from the positions stored in it."
            );
            let play = game.resume(&record.setup, record.inputs)?;
            Ok(Prepared { game, play, notice: Some(notice) })
        }
    }
}
