//! The games in memory, the streams that follow them, and the computer's searches.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_app::api::Opened;
use sandtable_app::{App, Caller, Error, Follower, Result, Session, UndrawnUpdate};
use sandtable_core::{Input, Json};

use crate::messages::{Event, Job, Reply};
use crate::to_json;

#[derive(Default)]
pub struct LiveGames {
    sessions: BTreeMap<String, Session>,
    /// By stream, with the id of its game.
    followers: BTreeMap<u32, (String, Follower)>,
    /// The games and revisions that are being searched. A session forgets when it is read again.
    searching: BTreeSet<(String, u32)>,
}

impl LiveGames {
    pub fn session(&mut self, app: &App, id: &str) -> Result<&mut Session> {
        let session = app.session(id, self.sessions.remove(id))?;
        Ok(self.sessions.entry(id.into()).or_insert(session))
    }

    pub fn forget_if(&mut self, is_stale: impl Fn(&str) -> bool) {
        self.sessions.retain(|id, _| !is_stale(id));
    }

    pub fn follow(
        &mut self,
        app: &App,
        id: &str,
        stream: u32,
        seen: Option<usize>,
    ) -> Result<Opened> {
        let (follower, opened) = Follower::open(self.session(app, id)?, Caller::Host, seen)?();
        self.followers.insert(stream, (id.into(), follower));
        Ok(opened)
    }

    pub fn unfollow(&mut self, stream: u32) {
        self.followers.remove(&stream);
    }

    pub fn gather(&mut self, app: &App) -> Vec<(u32, Result<UndrawnUpdate>)> {
        let followers = std::mem::take(&mut self.followers);
        let gathered = followers.iter().map(|(&stream, (id, follower))| {
            (stream, self.session(app, id).and_then(|game| follower.gather(game)))
        });
        let gathered = gathered.collect();
        self.followers = followers;
        gathered
    }

    /// A stream ends when its game cannot be read, and the page learns why by asking again.
    pub fn draw(&mut self, gathered: Vec<(u32, Result<UndrawnUpdate>)>) -> Vec<Event> {
        let draw = |(stream, undrawn): (u32, Result<_>)| {
            let Ok(undrawn) = undrawn else {
                self.unfollow(stream);
                return Some(Event { stream, update: None });
            };
            let update = self.followers.get_mut(&stream)?.1.draw(undrawn)?;
            Some(Event { stream, update: Some(to_json(&update)) })
        };
        gathered.into_iter().filter_map(draw).collect()
    }

    /// Every tab that shows a game thinks for it, so that closing one stops nothing. They all find
    /// the same move, and the first to store it counts.
    pub fn searches(&mut self) -> Vec<Job> {
        let searches = self.sessions.iter_mut().filter_map(|(id, game)| {
            let revision = game.take_search()?.revision;
            let is_new = self.searching.insert((id.clone(), revision));
            is_new.then(|| Job::Search { id: id.clone(), revision })
        });
        searches.collect()
    }

    pub fn search(&mut self, app: &App, id: &str, revision: u32) -> Result<Reply> {
        // A session hands out each search once, and this one may be a second try.
        self.sessions.remove(id);
        let search = self.session(app, id)?.take_search().filter(|it| it.revision == revision);
        Ok(Reply::of(search.ok_or_else(|| Error::conflict("the game has moved on"))?.run()))
    }

    pub fn finish_search(
        &mut self,
        app: &App,
        id: &str,
        revision: u32,
        found: Result<Input<Json>>,
    ) -> Result<()> {
        self.searching.remove(&(id.into(), revision));
        self.session(app, id)?.finish_search(revision, found);
        Ok(())
    }
}
