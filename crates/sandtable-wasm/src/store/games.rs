//! Games, their revisions and their players.

use sandtable_app::api::{Listed, Remark, SavedGame};
use sandtable_app::store::{
    Change, GameRow, GameStore, Header, Listing, Origin, Past, Player, PlayerStore, Visit,
};
use sandtable_app::{Error, Result};
use sandtable_core::{BySide, Side};
use serde::{Deserialize, Serialize};

use super::rows::{Rows, read};
use super::{Group, Groups};

const HEADER: &str = "header";
const ORIGIN: &str = "origin";
const PLAYERS: &str = "players";
const REVISIONS: &str = "revision/";
const REMARKS: &str = "remark/";

/// A row of [`Group::Games`].
#[derive(Serialize, Deserialize)]
struct Summary {
    /// When it was last played, in milliseconds since 1970.
    at: u64,
    game: SavedGame,
}

impl Summary {
    fn played(&mut self, at: u64, Listing { progress, finished, awaits }: &Listing) {
        self.at = at;
        self.game.played_at = Some((at / 1000).cast_signed());
        self.game.progress.clone_from(progress);
        (self.game.finished, self.game.awaits) = (*finished, *awaits);
    }
}

/// Keys sort as their numbers do.
fn key(prefix: &str, number: u32) -> String {
    format!("{prefix}{number:010}")
}

fn add_numbered(game: &mut Rows, prefix: &str, first: u32, rows: &[impl Serialize]) {
    (first..).zip(rows).for_each(|(number, row)| game.put(&key(prefix, number), row));
}

impl Groups {
    fn has_game(&self, id: &str) -> Result<bool> {
        self.read(Group::Games, |games| Ok(games.has(id)))
    }

    fn summary_row(&self, id: &str) -> Result<Summary> {
        self.read(Group::Games, |games| games.get(id))?.ok_or_else(Error::no_such_game)
    }

    fn write_game(&self, summary: &Summary, change: impl FnOnce(&mut Rows)) -> Result<()> {
        self.write(Group::Game(&summary.game.id), change)?;
        self.write(Group::Games, |games| games.put(&summary.game.id, summary))
    }
}

impl GameStore for Groups {
    fn create(&self, row: &GameRow, changes: &[Change], listing: &Listing) -> Result<()> {
        let Header { id, game, seating, .. } = &row.header;
        let Past { players, chat, played_at } = &row.past;
        if self.has_game(id)? {
            return Err(Error::conflict("there is already a game with that id"));
        }
        let game = SavedGame {
            id: id.clone(),
            game: game.clone(),
            title: row.brief.title.clone(),
            sides: row.brief.sides.clone(),
            names: BySide::from_fn(|side| players[side].name.clone()),
            seating: *seating,
            progress: String::new(),
            finished: false,
            awaits: None,
            played_at: None,
        };
        let at = played_at.and_then(|seconds| u64::try_from(seconds).ok()?.checked_mul(1000));
        let mut summary = Summary { at: 0, game };
        summary.played(at.unwrap_or(self.now()), listing);
        self.write_game(&summary, |game| {
            game.put(HEADER, &row.header);
            game.put(ORIGIN, &row.origin);
            game.put(PLAYERS, players);
            add_numbered(game, REVISIONS, 0, changes);
            add_numbered(game, REMARKS, 0, chat);
        })
    }

    fn append(&self, id: &str, after: u32, changes: &[Change], listing: &Listing) -> Result<()> {
        if self.revision(id)? != after {
            return Err(Error::conflict("the stored game has moved on"));
        }
        let mut summary = self.summary_row(id)?;
        summary.played(self.now(), listing);
        self.write_game(&summary, |game| add_numbered(game, REVISIONS, after + 1, changes))
    }

    fn revision(&self, id: &str) -> Result<u32> {
        self.read(Group::Game(id), |game| {
            let (last, _) = game.under(REVISIONS).next_back().ok_or_else(Error::no_such_game)?;
            last.parse().map_err(Error::internal)
        })
    }

    fn game(&self, id: &str) -> Result<(Header, Origin)> {
        self.read(Group::Game(id), |game| {
            game.get(HEADER)?.zip(game.get(ORIGIN)?).ok_or_else(Error::no_such_game)
        })
    }

    /// There are no checksums here, since the browser keeps its own.
    fn each_revision(&self, id: &str, visit: Visit) -> Result<bool> {
        self.read(Group::Game(id), |game| {
            let mut revisions = (0..).zip(game.under(REVISIONS));
            revisions.try_for_each(|(at, (_, row))| visit(at, read(row)?)).map(|()| true)
        })
    }

    fn steps(&self, id: &str, revisions: &[u32]) -> Result<Vec<String>> {
        self.read(Group::Game(id), |game| {
            let step = |&at| {
                let change: Option<Change> = game.get(&key(REVISIONS, at))?;
                change.and_then(|it| it.step).ok_or_else(Error::no_such_game)
            };
            revisions.iter().map(step).collect()
        })
    }

    fn list(&self, skip: usize, take: usize) -> Result<Vec<Listed>> {
        self.read(Group::Games, |games| {
            let listed = games.under("").map(|(id, row)| match read(row) {
                Ok(Summary { at, game }) => (at, Listed::Sound(game)),
                Err(_) => (0, Listed::Damaged { id: id.into(), damaged: String::new() }),
            });
            let mut listed = Vec::from_iter(listed);
            listed.sort_by_key(|(at, _)| std::cmp::Reverse(*at));
            Ok(listed.into_iter().skip(skip).take(take).map(|(_, game)| game).collect())
        })
    }

    fn summary(&self, id: &str) -> Result<SavedGame> {
        Ok(self.summary_row(id)?.game)
    }

    fn delete(&self, id: &str) -> Result<()> {
        if !self.has_game(id)? {
            return Err(Error::no_such_game());
        }
        self.write(Group::Game(id), Rows::clear)?;
        self.write(Group::Games, |games| games.remove(id))
    }
}

impl PlayerStore for Groups {
    fn players(&self, id: &str) -> Result<BySide<Player>> {
        self.read(Group::Game(id), |game| game.get(PLAYERS)?.ok_or_else(Error::no_such_game))
    }

    fn set_player(&self, id: &str, side: Side, player: &Player) -> Result<()> {
        let mut players = self.players(id)?;
        let mut summary = self.summary_row(id)?;
        players[side] = player.clone();
        summary.game.names[side].clone_from(&player.name);
        self.write_game(&summary, |game| game.put(PLAYERS, &players))
    }

    fn remarks(&self, id: &str, known: u32) -> Result<Vec<Remark>> {
        self.read(Group::Game(id), |game| {
            game.under(REMARKS).skip(known as usize).map(|(_, row)| read(row)).collect()
        })
    }

    fn add_remark(&self, id: &str, side: Side, text: &str, most: u32) -> Result<bool> {
        let remark = Remark { side, text: text.into(), said_at: (self.now() / 1000).cast_signed() };
        let said = self.read(Group::Game(id), |game| Ok(game.under(REMARKS).count() as u32))?;
        if said < most {
            self.write(Group::Game(id), |game| add_numbered(game, REMARKS, said, &[remark]))?;
        }
        Ok(said < most)
    }
}
