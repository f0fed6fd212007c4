//! Creating, listing and loading stored games.

use sandtable_core::{Bot, Lane, Problem, Record, Side, Stream};

use crate::api::{Link, Listed, NewGame, SavedGame, Seat, Seating};
use crate::catalogue::Prepared;
use crate::session::Branch;
use crate::store::{Change, GameRow, Header, Listing, Origin, Past};
use crate::{App, Caller, Result, Session};

const USUAL_PAGE: usize = 50;
const LONGEST_PAGE: usize = 200;
/// For a decision of `strong`, while a person waits.
const MOST_NODES: u32 = 50_000;

impl App {
    /// Stores a game under `id`, with its `links`. Its secrets, dice and bots follow from `seeds`.
    pub fn create_game(
        &self,
        NewGame { source, rules, seating }: NewGame,
        id: &str,
        links: &[Link],
        mut seeds: Stream,
    ) -> Result<()> {
        let secrets = Stream::new(seeds.seed(), 0, Lane::Setup);
        let prepared = self.prepare(&source, &rules, Some(secrets))?;
        self.store_game(prepared, seating, id, links, seeds.seed())
    }

    /// Stores a game that goes on from a point in another, with dice of its own.
    pub fn create_branch(&self, branch: Branch, id: &str, mut seeds: Stream) -> Result<()> {
        self.store_game(branch.prepared, branch.seating, id, &[], seeds.seed())
    }

    fn store_game(
        &self,
        Prepared { game, play, conceded, notice }: Prepared,
        seating: Seating,
        id: &str,
        links: &[Link],
        seed: u64,
    ) -> Result<()> {
        check_seating(seating).map_err(|problem| problem.at("seating"))?;
        let header = Header { id: id.into(), game: game.id().into(), seating, seed, notice };
        let brief = play.brief();
        let listing = Listing::of(&*play, conceded);
        let Record { setup, start, inputs, .. } = play.into_record();
        let mut changes = vec![Change::keeping(0, None)];
        changes.extend((0..).zip(&inputs).map(|(kept, step)| Change::keeping(kept, Some(step))));
        changes.extend(conceded.map(|side| Change::conceding(inputs.len(), side)));
        let origin = Origin { setup, start, is_intact: true };
        let row = GameRow { header, origin, brief, links, past: Past::default() };
        self.store.create(&row, &changes, &listing)
    }

    pub fn list_games(&self, skip: Option<usize>, take: Option<usize>) -> Result<Vec<Listed>> {
        let take = take.unwrap_or(USUAL_PAGE);
        if take > LONGEST_PAGE {
            let cause = format!("a page has at most {LONGEST_PAGE} games");
            return Err(Problem::new(cause).at("take").into());
        }
        self.store.list(skip.unwrap_or(0), take)
    }

    pub fn summary(&self, id: &str, caller: Caller) -> Result<SavedGame> {
        let whole = self.store.summary(id)?;
        Ok(SavedGame { played_at: whole.played_at.filter(|_| caller == Caller::Host), ..whole })
    }

    /// The game `id` as it is stored. `cached` is used unless another process has played on.
    pub fn session(&self, id: &str, cached: Option<Session>) -> Result<Session> {
        let revision = self.store.revision(id)?;
        let current = cached.filter(|session| session.revision() == revision);
        current.map_or_else(|| Session::load(self, id), Ok)
    }
}

pub(crate) fn check_seating(seating: Seating) -> Result<(), Problem> {
    let seats = Side::BOTH.map(|side| seating.seats[side]);
    let is_too_slow =
        |seat| matches!(seat, Seat::Computer(Bot::Strong(Some(nodes))) if nodes.get() > MOST_NODES);
    if !seats.contains(&Seat::Person) {
        Err(Problem::new("a person must play at least one side"))
    } else if seats.into_iter().any(is_too_slow) {
        Err(Problem::new(format!("the app allows no more than strong:{MOST_NODES}")))
    } else if seats.iter().any(|seat| matches!(seat, Seat::Computer(Bot::Mixed(_)))) {
        Err(Problem::new("mixed is a population for the lab, not one opponent"))
    } else if seating.hand_over && seating.remote {
        Err(Problem::new("a remote game has no screen to hand over"))
    } else if seating
        .host
        .is_some_and(|side| !seating.remote || seating.seats[side] != Seat::Person)
    {
        Err(Problem::new("`host` names a person's seat in a remote game"))
    } else {
        Ok(())
    }
}
