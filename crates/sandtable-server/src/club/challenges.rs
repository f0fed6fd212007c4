//! Making a challenge, reading its terms, and turning it into a game. A challenge never changes, so
//! what a member accepts is what they have read.

use std::sync::Arc;

use sandtable_app::api::{Created, NewGame, Offer, Preview, Role, Seat, Seating, Source};
use sandtable_app::{App, Caller, Follower, Result};
use sandtable_core::{Answers, BySide, Problem, Side};

use super::api::{Battle, Challenge, Member, NewChallenge, Proposal, Terms};
use super::armies::Muster;
use crate::access::new_id;
use crate::limits::LARGEST_CHALLENGE;
use crate::live_games::LiveGames;
use crate::store::{HOST, no_such_challenge, no_such_member};

const LONGEST_TITLE: usize = 100;

impl Challenge {
    pub(crate) fn is_open_to(&self, member: &str) -> bool {
        let is_asked = self.opponent.as_ref().is_none_or(|opponent| opponent == member);
        is_asked && !self.is_declined && self.challenger != member
    }
}

impl Terms {
    /// The battle with those of its `armies` that are given. They must suit the terms.
    fn offer(&self, app: &App, armies: &[(Side, &Answers)]) -> Result<Offer> {
        let rules = &self.rules;
        match &self.battle {
            Battle::Set(Source::Record(_)) => {
                Err(Problem::new("a challenge begins from a scenario, not from a record").into())
            }
            Battle::Set(_) if armies.iter().any(|(_, army)| !army.is_empty()) => {
                Err(Problem::new("this scenario has its own forces").into())
            }
            Battle::Set(source) => {
                app.offer(Preview { source: source.clone(), rules: rules.clone() })
            }
            Battle::Armies { game, answers, limit, .. } => {
                Muster { app, game, answers, rules, limit: *limit }.offer(armies)
            }
        }
    }

    fn challengers_army(&self) -> Option<(Side, &Answers)> {
        if let Battle::Armies { army, .. } = &self.battle { Some((self.side, army)) } else { None }
    }
}

pub fn issue(all: &LiveGames, challenger: &str, new: NewChallenge) -> Result<Challenge> {
    let NewChallenge { opponent, terms } = new;
    if opponent.as_deref() == Some(challenger) {
        return Err(Problem::new("you cannot challenge yourself").into());
    }
    if sandtable_app::routes::json(&terms)?.len() > LARGEST_CHALLENGE {
        let kib = LARGEST_CHALLENGE >> 10;
        return Err(Problem::new(format!("a challenge holds at most {kib} KiB of files")).into());
    }
    member(all, challenger)?;
    // Whatever is wrong with this army is told to its owner now, and not to the opponent later.
    terms.offer(&all.app, terms.challengers_army().as_slice())?;
    let title = terms.offer(&all.app, &[])?.brief.title.chars().take(LONGEST_TITLE).collect();
    let challenger = challenger.into();
    let challenge = Challenge { id: new_id()?, challenger, opponent, title, is_declined: false };
    all.database.add_challenge(&challenge, &terms)?;
    Ok(challenge)
}

pub fn read(all: &LiveGames, reader: &str, id: &str) -> Result<Proposal> {
    let challenge = all.database.challenge(id)?;
    if challenge.challenger != reader && !challenge.is_open_to(reader) {
        return Err(no_such_challenge());
    }
    let terms = all.database.terms_of_challenge(id)?;
    let Offer { game, mut brief, picture, .. } = terms.offer(&all.app, &[])?;
    let limit = if let Battle::Armies { limit, .. } = terms.battle { Some(limit) } else { None };
    if limit.is_some() {
        // The stand-ins are no part of the terms.
        for (side, name) in Side::BOTH.into_iter().zip(["First side", "Second side"]) {
            brief.summary = brief.summary.replace(&brief.sides[side], name);
            (brief.sides[side], brief.forces[side]) = (name.into(), String::new());
        }
    }
    let Terms { side, rules, no_hints, .. } = terms;
    let amendments = all.app.reference(game, &rules)?.amendments;
    Ok(Proposal { game, side: !side, brief, picture, rules, amendments, limit, no_hints })
}

/// The game has no links: each player comes to their seat as a member.
pub fn accept(all: &Arc<LiveGames>, taker: &str, id: &str, army: Answers) -> Result<Created> {
    let challenge = all.database.challenge(id)?;
    if !challenge.is_open_to(taker) {
        return Err(no_such_challenge());
    }
    let terms = all.database.terms_of_challenge(id)?;
    let armies = Vec::from_iter([(!terms.side, &army)].into_iter().chain(terms.challengers_army()));
    // An army that is refused is refused alone, so that trying one shows nothing of the other.
    terms.offer(&all.app, &armies[..1])?;
    let source = terms.offer(&all.app, &armies)?.source;

    let (challenger, taker) = (member(all, &challenge.challenger)?, member(all, taker)?);
    let player = |side| if side == terms.side { challenger.clone() } else { taker.clone() };
    let store = all.database.of_challenge(id, BySide::from_fn(player));
    let seating = Seating {
        seats: BySide::from_fn(|_| Seat::Person),
        remote: true,
        no_hints: terms.no_hints,
        hand_over: false,
        host: None,
        table_dice: false,
    };
    let game = NewGame { source, rules: terms.rules, seating };
    let id = all.create_in(&all.app.with_store(Arc::new(store)), game, &[])?;
    // Opening it makes its first rolls, after which it waits for one player and can tell them.
    let watcher = Caller::Guest(Role::Spectator);
    all.change(&all.get(&id), |session| Follower::open(session, watcher, None).map(drop))?;
    Ok(Created { id, links: Vec::new() })
}

/// Its challenger withdraws it, and the member whom it names declines it. The host may take down
/// one that is open to all.
pub fn dismiss(all: &LiveGames, member: &str, id: &str) -> Result<()> {
    let challenge = all.database.challenge(id)?;
    match challenge.opponent.as_deref() {
        _ if challenge.challenger == member => all.database.delete_challenge(id),
        Some(opponent) if opponent == member => all.database.decline_challenge(id),
        None if member == HOST => all.database.delete_challenge(id),
        _ => Err(no_such_challenge()),
    }
}

fn member(all: &LiveGames, id: &str) -> Result<Member> {
    all.database.members()?.into_iter().find(|member| member.id == id).ok_or_else(no_such_member)
}
