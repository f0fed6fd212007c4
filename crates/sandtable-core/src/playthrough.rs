use std::sync::Arc;

use serde_json::Value;

use crate::record::to_value;
use crate::{
    Game, Input, Line, Log, Pending, Problem, RECORD_FORMAT, Record, Rejection, Snapshot, Step,
    Tally, Thrown, apply, text,
};

/// A game in progress together with its history.
pub struct Playthrough<G: Game> {
    setup: Arc<G::Setup>,
    state: G::State,
    steps: Vec<Step>,
}

/// Why a record did not replay.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Divergence {
    /// The record is not readable as this game at all.
    #[error(transparent)]
    Malformed(Problem),
    /// The rules do not lead where the record says. `input` counts from 1.
    #[error("the record diverges at input {input}: {cause}")]
    At { input: usize, cause: String },
}

impl<G: Game> Playthrough<G> {
    pub fn new(setup: Arc<G::Setup>) -> Self {
        Playthrough { state: G::start(&setup), setup, steps: Vec::new() }
    }

    /// Resumes a stored game from its latest position and the inputs since.
    ///
    /// Earlier inputs are not applied again, so a game stays playable after a rule fix. If the
    /// rules now refuse one of the inputs since that position, the game resumes just before it:
    /// [`steps`](Self::steps) is then shorter than what was given.
    pub fn resume(setup: &Value, mut steps: Vec<Step>) -> Result<Self, Problem> {
        let setup = Arc::new(read_setup::<G>(setup)?);
        let (state, applied) = state_after::<G>(&setup, &steps)?;
        steps.truncate(applied);
        Ok(Playthrough { setup, state, steps })
    }

    /// Plays `record` again from its first input, checking every input, position and the digest.
    pub fn replay(record: &Record) -> Result<Self, Divergence> {
        let setup = read_setup::<G>(&record.setup).map_err(Divergence::Malformed)?;
        let mut game = Self::new(Arc::new(setup));
        for (index, stored) in record.inputs.iter().enumerate() {
            let diverges = |cause: String| Divergence::At { input: index + 1, cause };
            let step = game.apply_json(&stored.input).map_err(|why| diverges(why.to_string()))?;
            if step.snapshot != stored.snapshot {
                return Err(diverges(
                    "it leads to a different position from the one stored".into(),
                ));
            }
        }
        let diverges =
            |cause: &str| Divergence::At { input: game.steps.len(), cause: cause.into() };
        if game.digest() != record.digest {
            return Err(diverges("the last position does not match the record's digest"));
        }
        if game.pending().winner() != record.winner {
            return Err(diverges("the result is not the one that the record states"));
        }
        Ok(game)
    }

    pub fn setup(&self) -> &G::Setup {
        &self.setup
    }

    pub fn state(&self) -> &G::State {
        &self.state
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn pending(&self) -> Pending {
        G::pending(&self.setup, &self.state)
    }

    /// Applies `input` and adds it to the history. Returns the rules that took effect.
    pub fn apply(&mut self, input: &Input<G::Decision>) -> Result<Tally, Rejection> {
        let pending = self.pending();
        let mut log = Log::full();
        apply::<G>(&self.setup, &mut self.state, input, &mut log)?;
        let mut lines: Vec<Line> =
            log.entries.iter().map(|entry| Line::of::<G>(&self.setup, entry)).collect();
        if let (Pending::Roll(roll), Input::Roll(faces), [first, ..]) =
            (pending, input, &mut lines[..])
        {
            first.dice = Thrown::of(&roll.dice, faces);
        }
        self.steps.push(Step {
            input: match input {
                Input::Decision(side, decision) => Input::Decision(*side, to_value(decision)),
                Input::Roll(faces) => Input::Roll(faces.clone()),
            },
            log: lines,
            revealed: log.revealed,
            snapshot: G::at_rest(&self.state).then(|| Snapshot::of::<G>(&self.setup, &self.state)),
        });
        Ok(log.tally())
    }

    pub fn apply_json(&mut self, input: &Input<Value>) -> Result<&Step, Rejection> {
        self.apply(&read_input::<G>(input)?)?;
        Ok(&self.steps[self.steps.len() - 1])
    }

    /// The step that `input` makes, and the moment after it.
    ///
    /// A *moment* is a game with none of its history, for a caller that keeps the steps itself.
    /// It can be shown and played on, but has no record and no debrief.
    pub fn moment_after(&self, input: &Input<Value>) -> Result<(Step, Self), Rejection> {
        let mut next = self.moment(self.state.clone());
        next.apply_json(input)?;
        Ok((next.steps.remove(0), next))
    }

    /// The moment of this game that `steps` lead to, and how many of them it reflects, as in
    /// [`resume`](Self::resume). They begin at the game's start or with a stored position.
    pub fn moment_reached_by(&self, steps: &[Step]) -> Result<(Self, usize), Problem> {
        let (state, applied) = state_after::<G>(&self.setup, steps)?;
        Ok((self.moment(state), applied))
    }

    fn moment(&self, state: G::State) -> Self {
        Playthrough { setup: self.setup.clone(), state, steps: Vec::new() }
    }

    pub fn digest(&self) -> String {
        Snapshot::of::<G>(&self.setup, &self.state).digest()
    }

    pub fn record(&self) -> Record {
        Record {
            format: RECORD_FORMAT,
            game: G::ID.into(),
            setup: to_value(&*self.setup),
            inputs: self.steps.clone(),
            winner: self.pending().winner(),
            digest: self.digest(),
        }
    }
}

fn read_setup<G: Game>(setup: &Value) -> Result<G::Setup, Problem> {
    text::from_value(setup).map_err(|problem| problem.at("setup"))
}

pub(crate) fn read_input<G: Game>(input: &Input<Value>) -> Result<Input<G::Decision>, Problem> {
    Ok(match input {
        Input::Decision(side, decision) => Input::Decision(*side, text::from_value(decision)?),
        Input::Roll(faces) => Input::Roll(faces.clone()),
    })
}

/// The state that `steps` lead to, and how many of them it reflects.
fn state_after<G: Game>(setup: &G::Setup, steps: &[Step]) -> Result<(G::State, usize), Problem> {
    let mut newest_first = steps.iter().enumerate().rev();
    let latest = newest_first.find_map(|(index, step)| Some((index + 1, step.snapshot.as_ref()?)));
    let (mut state, mut applied) = match latest {
        Some((number, snapshot)) => {
            let place =
                |problem: Problem| problem.at(format_args!("position after input {number}"));
            (snapshot.restore::<G>(setup).map_err(place)?, number)
        }
        None => (G::start(setup), 0),
    };
    for step in &steps[applied..] {
        let Ok(input) = read_input::<G>(&step.input) else { break };
        if apply::<G>(setup, &mut state, &input, &mut Log::off()).is_err() {
            break;
        }
        applied += 1;
    }
    Ok((state, applied))
}
