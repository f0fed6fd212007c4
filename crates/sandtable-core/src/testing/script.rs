use crate::{
    CompleteGame, Faces, Input, Line, Log, Pending, Refusal, Rejection, Roll, Rule, Side, apply,
};

/// Plays a game by hand, with scripted dice. Every method panics if the game disagrees.
pub struct Script<G: CompleteGame> {
    pub setup: G::Setup,
    pub state: G::State,
    pub log: Log<G::Event>,
}

impl<G: CompleteGame> Script<G> {
    pub fn new(setup: G::Setup) -> Self {
        let state = G::start(&setup);
        Script { setup, state, log: Log::full() }
    }

    pub fn pending(&self) -> Pending {
        G::pending(&self.setup, &self.state)
    }

    /// The side that is to decide.
    #[track_caller]
    pub fn to_decide(&self) -> Side {
        match self.pending() {
            Pending::Decision(side) => side,
            other => panic!("expected a decision, found {other:?}\n{}", self.report()),
        }
    }

    /// The roll that the game is waiting for.
    #[track_caller]
    pub fn to_roll(&self) -> Roll {
        match self.pending() {
            Pending::Roll(roll) => roll,
            other => panic!("expected a roll, found {other:?}\n{}", self.report()),
        }
    }

    /// Makes `decision` for whichever side is to decide.
    #[track_caller]
    pub fn decide(&mut self, decision: G::Decision) -> &mut Self {
        self.accept(&Input::Decision(self.to_decide(), decision))
    }

    /// Answers the pending roll, which must be for `purpose` and of exactly this many dice.
    #[track_caller]
    pub fn roll(&mut self, purpose: &str, faces: &[u8]) -> &mut Self {
        assert_eq!(self.to_roll().purpose, purpose, "the wrong roll is pending\n{}", self.report());
        self.accept(&Input::Roll(Faces::from_slice(faces)))
    }

    /// Tries `decision`, which must be refused under `rule` and change nothing.
    #[track_caller]
    pub fn refuse(&mut self, decision: G::Decision, rule: Rule) -> Refusal {
        let (before, input) = (self.state.clone(), Input::Decision(self.to_decide(), decision));
        match apply::<G>(&self.setup, &mut self.state, &input, &mut self.log) {
            Err(Rejection::Refused(refusal)) if refusal.rule == rule => {
                assert_eq!(self.state, before, "a refusal changed the state");
                refusal
            }
            other => panic!("expected {input:?} to be refused under {rule:?}, found {other:?}"),
        }
    }

    /// How often `rule` has taken effect.
    pub fn count(&self, rule: Rule) -> u64 {
        self.log.tally().get(&rule).copied().unwrap_or(0)
    }

    /// Asserts that `rule` has taken effect.
    #[track_caller]
    pub fn saw(&mut self, rule: Rule) -> &mut Self {
        assert!(self.count(rule) > 0, "{rule:?} never took effect\n{}", self.report());
        self
    }

    pub fn view(&self, side: Side) -> G::View {
        G::view(&self.setup, &self.state, Some(side))
    }

    /// The battle report so far, one event to a line.
    pub fn report(&self) -> String {
        let mut report = String::new();
        for entry in &self.log.entries {
            let line = Line::of::<G>(&self.setup, entry);
            report += &format!("[{}] {}", line.rule, line.text);
            for modifier in &line.modifiers {
                report += &format!(" ({} {:+})", modifier.label, modifier.value).replace(" +0", "");
            }
            report.push('\n');
        }
        report
    }

    #[track_caller]
    pub fn accept(&mut self, input: &Input<G::Decision>) -> &mut Self {
        if let Err(why) = apply::<G>(&self.setup, &mut self.state, input, &mut self.log) {
            panic!("{input:?} was rejected: {why}\n{}", self.report());
        }
        self
    }
}
