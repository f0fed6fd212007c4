//! What there is to play: the built-in scenarios, and the files that players bring.

use std::collections::BTreeMap;

use sandtable_core::{
    AnyGame, AnyPlaythrough, Divergence, Library, Pack, Problem, Problems, Record, Selection, Side,
    Stream, text,
};

use crate::api::{Compose, GameInfo, Offer, Preview, Source, SwitchInfo, Upload};

/// Data packs, by the id of their game.
pub type Packs = BTreeMap<&'static str, Vec<Pack>>;

/// A game that has been set up but not yet stored.
pub struct Prepared {
    pub game: &'static dyn AnyGame,
    pub play: Box<dyn AnyPlaythrough>,
    pub conceded: Option<Side>,
    /// Something that the player should know about a record.
    pub notice: Option<String>,
}

pub fn list(library: &Library, packs: &Packs) -> Result<Vec<GameInfo>, Problems> {
    library.0.iter().map(|&game| describe(library, packs, game)).collect()
}

fn describe(
    library: &Library,
    packs: &Packs,
    game: &'static dyn AnyGame,
) -> Result<GameInfo, Problems> {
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
        scenarios: sources
            .map(|source| offer(library, Preview { source, rules: Selection::default() }))
            .collect::<Result<_, _>>()?,
        has_lists: game.lists().is_some(),
        form: game.form(),
        packs: packs.get(game.id()).cloned().unwrap_or_default(),
    })
}

/// Gives each of `packs` to the game that it names, which must accept it.
pub fn sort_packs(library: &Library, packs: Vec<Pack>) -> Result<Packs, Problems> {
    let mut sorted = Packs::new();
    for pack in packs {
        let game = library.game_of(&pack.text).map_err(|problem| problem.at(&pack.name))?;
        let packs = sorted.entry(game.id()).or_default();
        packs.push(pack);
        game.reference(&Selection { packs: packs.clone(), ..Selection::default() })?;
    }
    Ok(sorted)
}

pub fn read_file(library: &Library, bytes: &[u8]) -> Result<Upload, Problem> {
    let text = text::decode(bytes)?;
    // A record is a JSON object, which TOML can never look like.
    let is_record = text.trim_start().starts_with('{');
    Ok(Upload { game: library.game_of(&text).ok().map(|game| game.id()), is_record, text })
}

pub fn compose(
    library: &Library,
    game: &str,
    Compose { answers, rules }: Compose,
) -> Result<Offer, Problems> {
    let source = Source::ScenarioFile(library.game(game)?.compose(&answers, &rules)?);
    offer(library, Preview { source, rules })
}

pub fn offer(library: &Library, Preview { source, rules }: Preview) -> Result<Offer, Problems> {
    let Prepared { game, play, conceded, notice } = prepare(library, &source, &rules, None)?;
    let winner = play.pending().winner().or(conceded.map(|side| Some(!side).into()));
    let (brief, picture) = (play.brief(), play.picture(None));
    let has_secrets = play.has_secrets();
    Ok(Offer { source, game: game.id(), brief, picture, has_secrets, winner, notice })
}

/// A game that is to be played has `secrets` to deal its suggested set-ups from.
pub fn prepare(
    library: &Library,
    source: &Source,
    rules: &Selection,
    secrets: Option<Stream>,
) -> Result<Prepared, Problems> {
    let (game, scenario) = match source {
        Source::Scenario(id) => library.scenario(id).map(|(game, found)| (game, found.text))?,
        Source::ScenarioFile(text) => (library.game_of(text)?, text.as_str()),
        Source::Record(_) if *rules != Selection::default() => {
            return Err(Problem::new("a record keeps the rules that it began with").into());
        }
        Source::Record(text) => return Ok(reopen(library, Record::parse(text.as_bytes())?)?),
    };
    let play = match secrets {
        Some(mut secrets) => game.deal(scenario, rules, &mut secrets)?,
        None => game.start(scenario, rules)?,
    };
    Ok(Prepared { game, play, conceded: None, notice: None })
}

/// The report stays as it was written, unless the record has none.
fn reopen(library: &Library, record: Record) -> Result<Prepared, Problem> {
    let game = library.game(&record.game).map_err(|problem| problem.at("game"))?;
    let conceded = record.conceded;
    let notice = match game.replay(&record) {
        Ok(play) if record.inputs.iter().all(|step| step.log.is_empty()) => {
            return Ok(Prepared { game, play, conceded, notice: None });
        }
        Ok(_) => None,
        Err(Divergence::Malformed(problem)) => return Err(problem),
        Err(Divergence::At { input, cause }) => Some(format!(
            "This record does not replay under today's rules (input {input}: {cause}). \
             It is shown from the positions stored in it."
        )),
    };
    let play = game.resume(&record.setup, record.start.as_ref(), record.inputs)?;
    let conceded = conceded.filter(|_| play.pending().winner().is_none());
    Ok(Prepared { game, play, conceded, notice })
}
