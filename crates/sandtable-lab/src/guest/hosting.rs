//! The lab's end of a game with guests.

use sandtable_core::{
    BySide, CompleteGame, Input, Lane, Lineup, Log, Side, Snapshot, Stream, Winner, apply, text,
};
use serde_json::{Map, json};

use super::{Answer, Channel, Guests, History, Message, Offer, Opening, PROTOCOL, Wanted, say};

/// So much of a bad answer is quoted.
const QUOTED: usize = 120;

pub struct Table<'a, G: CompleteGame> {
    setup: &'a G::Setup,
    lineup: Lineup,
    seats: BySide<Option<Seat<'a>>>,
    /// The latest state at rest, and the inputs since.
    rest: Option<G::State>,
    since: Vec<Input<G::Decision>>,
}

struct Seat<'a> {
    name: &'a str,
    channel: Box<dyn Channel + 'a>,
    /// For drawing up its candidates.
    stream: Stream,
    has_opening: bool,
}

impl<'a, G: CompleteGame> Table<'a, G> {
    /// `None` if no side is a guest's.
    pub fn open(
        setup: &'a G::Setup,
        lineup: Lineup,
        guests: &'a Guests,
    ) -> Result<Option<Self>, String> {
        let mut seats = BySide::from_fn(|_| None);
        for side in Side::BOTH {
            let Some(guest) = &guests[lineup.listed(side)] else { continue };
            let name = guest.name();
            let mut channel = guest.join().map_err(|why| blame(name, why))?;
            let mut stream = Stream::new(lineup.seed, lineup.index, Lane::Bot(side));
            let (game, seed, brief) = (G::ID.into(), stream.seed() as u32, json!(G::brief(setup)));
            say(&mut *channel, &Message::Start { protocol: PROTOCOL, game, side, seed, brief })
                .map_err(|why| blame(name, why))?;
            seats[side] = Some(Seat { name, channel, stream, has_opening: false });
        }
        let is_wanted = seats.a.is_some() || seats.b.is_some();
        Ok(is_wanted.then(|| Table { setup, lineup, seats, rest: None, since: Vec::new() }))
    }

    /// The legal decision of the guest on `side`, if there is one there.
    pub fn ask(
        &mut self,
        side: Side,
        state: &G::State,
        cache: &mut G::Cache,
    ) -> Option<Result<G::Decision, String>> {
        let mut seat = self.seats[side].take()?;
        let decision =
            self.question(&mut seat, side, state, cache).map_err(|why| blame(seat.name, why));
        self.seats[side] = Some(seat);
        Some(decision)
    }

    fn question(
        &self,
        seat: &mut Seat,
        side: Side,
        state: &G::State,
        cache: &mut G::Cache,
    ) -> Result<G::Decision, String> {
        let (setup, view) = (self.setup, G::view(self.setup, state, Some(side)));
        let weighed = G::candidates(setup, &view, cache, &mut seat.stream).into_iter();
        let mut options: Vec<_> =
            weighed.map(|it| (G::explain(setup, &view, &it.decision).what, it.decision)).collect();
        let prompt = G::prompt(setup, &view);
        for choice in prompt.iter().flat_map(|it| &it.choices).filter(|it| it.refusal.is_none()) {
            if options.iter().all(|(_, known)| *known != choice.decision) {
                options.push((choice.label.clone(), choice.decision.clone()));
            }
        }
        let offer = |(text, decision): &(String, _)| Offer {
            text: text.clone(),
            decision: json!(decision),
        };
        let question = Message::Decide {
            progress: G::progress(setup, &view),
            prompt: prompt.map(|it| it.text).unwrap_or_default(),
            view: json!(G::scene(setup, &view)),
            candidates: options.iter().map(offer).collect(),
        };
        say(&mut *seat.channel, &question)?;
        let mut answer = listen(seat)?;
        if let Answer::Ask(Wanted::History) = answer {
            let history = self.history(!std::mem::replace(&mut seat.has_opening, true));
            say(&mut *seat.channel, &Message::History(history))?;
            answer = listen(seat)?;
        }
        match answer {
            Answer::Candidate(number) if number < options.len() => {
                Ok(options.swap_remove(number).1)
            }
            Answer::Candidate(number) => Err(format!(
                "chose candidate {number}, but they are numbered from 0 to {}",
                options.len() - 1
            )),
            Answer::Ask(_) => Err("asked for the history twice without deciding".into()),
            Answer::Decision(written) => {
                let quoted = quote(&written.to_string());
                let decision: G::Decision = text::from_value(&written).map_err(|why| {
                    format!("decided {quoted}, which is no decision of this game: {why}")
                })?;
                apply::<G>(
                    setup,
                    &mut state.clone(),
                    &Input::Decision(side, decision.clone()),
                    &mut Log::off(),
                )
                .map_err(|why| format!("decided {quoted}, which is illegal: {why}"))?;
                Ok(decision)
            }
        }
    }

    fn history(&self, is_first: bool) -> History {
        let Lineup { seed, index, swapped, .. } = self.lineup;
        let erase = |input: &Input<G::Decision>| match input {
            Input::Decision(side, decision) => Input::Decision(*side, json!(decision)),
            Input::Roll(faces) => Input::Roll(faces.clone()),
        };
        History {
            opening: is_first.then(|| Opening {
                setup: json!(self.setup),
                seed: seed.to_string(),
                index,
                swapped,
            }),
            position: self.rest.as_ref().map(|state| json!(Snapshot::of::<G>(self.setup, state))),
            inputs: self.since.iter().map(erase).collect(),
        }
    }

    /// `state` is what `input` led to.
    pub fn note(&mut self, input: &Input<G::Decision>, state: &G::State) {
        self.since.push(input.clone());
        if G::at_rest(state) {
            self.rest = Some(state.clone());
            self.since.clear();
        }
    }

    pub fn close(self, winner: Winner) -> Result<(), String> {
        for Seat { name, mut channel, .. } in [self.seats.a, self.seats.b].into_iter().flatten() {
            say(&mut *channel, &Message::End { winner }).map_err(|why| blame(name, why))?;
            channel.release();
        }
        Ok(())
    }
}

fn listen(seat: &mut Seat) -> Result<Answer, String> {
    let line = seat.channel.hear()?;
    serde_json::from_str(&line).map_err(|_| {
        let fields = serde_json::from_str::<Map<_, _>>(&line).unwrap_or_default();
        if fields.len() > 1 {
            return format!("answered {}, but an answer has only one field", quote(&line));
        }
        format!(
            r#"answered {}, where {{"candidate": NUMBER}} or {{"decision": DECISION}} was wanted; anything else belongs on standard error"#,
            quote(&line)
        )
    })
}

fn quote(said: &str) -> String {
    let start: String = said.trim().chars().filter(|it| !it.is_control()).take(QUOTED).collect();
    format!("`{start}{}`", if said.trim().chars().nth(QUOTED).is_some() { "…" } else { "" })
}

fn blame(name: &str, why: String) -> String {
    format!("{name} {why}")
}
