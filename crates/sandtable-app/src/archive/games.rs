//! Whole games: every revision, with the seating, the seed, the players and their chat.

use std::collections::BTreeSet;

use sandtable_core::{AnyGame, AnyPlaythrough, BySide, Problem, Side, Snapshot, Step};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Entry, Imported, Kind, Outcome, add, already_here, damaged, family};
use crate::api::{Listed, Remark, Seating};
use crate::games::check_seating;
use crate::session::{check_people, check_size};
use crate::store::{Change, GameRow, Header, Listing, Origin, Past, Player};
use crate::{App, Error, ErrorKind, Result};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArchivedGame {
    seating: Seating,
    /// In hex, since JavaScript's numbers cannot hold it.
    seed: String,
    notice: Option<String>,
    played_at: Option<i64>,
    players: BySide<Player>,
    chat: Vec<Remark>,
    setup: Value,
    start: Option<Snapshot>,
    revisions: Vec<Revision>,
}

/// A [`Change`] whose step has been read.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Revision {
    kept: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    step: Option<Step>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    conceded: Option<Side>,
}

/// Its seed and its secrets would let a player cheat, and whoever asks may be a player.
fn in_play_by_link() -> Error {
    let why = "a game by link stays on its server until it is over, since it holds both players’ \
               secrets and the dice to come";
    Error::new(ErrorKind::Forbidden, why)
}

impl App {
    /// The one played last is last, so that importing them keeps their order.
    pub(super) fn game_entries(&self) -> Result<Vec<Entry>> {
        let entry = |listed| match listed {
            Listed::Sound(it) => {
                Entry { kind: Kind::Game, game: it.game, id: it.id, title: it.title }
            }
            Listed::Damaged { id, damaged } => {
                Entry { kind: Kind::Game, game: String::new(), id, title: damaged }
            }
        };
        Ok(self.store.list(0, usize::MAX)?.into_iter().rev().map(entry).collect())
    }

    pub(super) fn export_game(&self, id: &str) -> Result<ArchivedGame> {
        let summary = self.store.summary(id)?;
        if summary.seating.remote && !summary.finished {
            return Err(in_play_by_link());
        }
        let (Header { seating, seed, notice, .. }, origin) = self.store.game(id)?;
        let mut revisions = Vec::new();
        let is_intact =
            self.store.each_revision(id, &mut |_, Change { kept, step, conceded }| {
                let step = step.as_deref().map(serde_json::from_str).transpose();
                revisions.push(Revision { kept, step: step.map_err(|_| damaged())?, conceded });
                Ok(())
            })?;
        if !(is_intact && origin.is_intact) {
            return Err(damaged());
        }
        Ok(ArchivedGame {
            seating,
            seed: format!("{seed:016x}"),
            notice,
            played_at: summary.played_at,
            players: self.store.players(id)?,
            chat: self.store.remarks(id, 0)?,
            setup: origin.setup,
            start: origin.start,
            revisions,
        })
    }

    pub(super) fn import_game(
        &self,
        game: &dyn AnyGame,
        id: &str,
        whole: ArchivedGame,
    ) -> Result<Imported> {
        let seed = u64::from_str_radix(&whole.seed, 16)
            .map_err(|_| Problem::new("it is 16 hexadecimal digits").at("seed"))?;
        let changes = Vec::from_iter(whole.revisions.iter().map(Revision::change));
        check_size(&changes)?;
        check_seating(whole.seating).map_err(|problem| problem.at("seating"))?;
        check_people(&whole.players, &whole.chat)?;
        let now = whole.play(game)?;
        let listing = Listing::of(&*now, changes.last().and_then(|last| last.conceded));
        if whole.seating.remote && !listing.finished {
            return Err(in_play_by_link());
        }
        let brief = now.brief();

        let kept = BTreeSet::from_iter(self.game_entries()?.into_iter().map(|entry| entry.id));
        let kin = Vec::from_iter(family(id).filter(|id| kept.contains(id)));
        let mut behind = None;
        for id in &kin {
            // One that is damaged, or in play by link, is not even compared.
            let Ok(here) = self.export_game(id) else { continue };
            if whole.leads_to(&here) {
                return already_here(id, &brief.title);
            }
            // A game by link is the other player's too, so nothing is ever added to it.
            if here.leads_to(&whole) && !here.seating.remote && here.chat == whole.chat {
                behind = Some((id, here.revisions.len()));
            }
        }
        if let Some((id, known)) = behind {
            for side in Side::BOTH {
                self.store.set_player(id, side, &whole.players[side])?;
            }
            self.store.append(id, known as u32 - 1, &changes[known..], &listing)?;
            return Ok(Imported {
                outcome: Outcome::Continued,
                id: id.clone(),
                title: brief.title,
            });
        }

        let ArchivedGame { seating, notice, played_at, players, chat, setup, start, .. } = whole;
        let mut row = GameRow {
            header: Header { id: id.into(), game: game.id().into(), seating, seed, notice },
            origin: Origin { setup, start, is_intact: true },
            brief,
            links: &[],
            past: Past { players, chat, played_at },
        };
        add(id, &Vec::from_iter(kin.iter().map(String::as_str)), |id| {
            row.header.id = id.into();
            self.store.create(&row, &changes, &listing).map(|()| row.brief.title.clone())
        })
    }
}

impl ArchivedGame {
    /// Whether `later` is this very game, with as much of it played or more.
    fn leads_to(&self, later: &ArchivedGame) -> bool {
        (&self.seed, self.seating) == (&later.seed, later.seating)
            && (&self.setup, &self.start) == (&later.setup, &later.start)
            && later.revisions.starts_with(&self.revisions)
            && later.chat.starts_with(&self.chat)
    }

    /// The game as it stands. Every stored position on the way to it must be readable.
    fn play(&self, game: &dyn AnyGame) -> Result<Box<dyn AnyPlaythrough>, Problem> {
        if self.revisions.first() != Some(&Revision { kept: 0, step: None, conceded: None }) {
            return Err(Problem::new("its history does not begin at the start of the game"));
        }
        let mut steps = Vec::new();
        for (number, Revision { kept, step, conceded }) in self.revisions.iter().enumerate() {
            let is_last = number + 1 == self.revisions.len();
            if *kept > steps.len() || (conceded.is_some() && !is_last) {
                let cause = format!("revision {number} does not follow from those before it");
                return Err(Problem::new(cause));
            }
            steps.truncate(*kept);
            steps.extend(step.clone());
        }
        let mut now = game.resume(&self.setup, self.start.as_ref(), Vec::new())?;
        for stretch in steps.chunk_by(|_, next| next.snapshot.is_none()) {
            now = now.follow(stretch)?.0;
        }
        Ok(now)
    }
}

impl Revision {
    fn change(&self) -> Change {
        Change { conceded: self.conceded, ..Change::keeping(self.kept, self.step.as_ref()) }
    }
}
