//! Reviews of finished games, whose jobs are shared among the workers.

use std::collections::BTreeMap;

use sandtable_app::api::Coaching;
use sandtable_app::{Error, Result, Session};
use sandtable_core::coach::{self, Finding, GameReview};

use crate::messages::{Job, Reply};

/// A game's id and its revision.
type Key = (String, u32);

#[derive(Default)]
pub struct Coach {
    lessons: BTreeMap<Key, Result<Lesson>>,
    /// Not yet handed out.
    waiting: Vec<Job>,
    /// In a worker that is not the keeper: the jobs of one game, less those that it has done.
    jobs: Option<(Key, Vec<Option<coach::Job>>)>,
}

enum Lesson {
    Working { jobs: usize, findings: BTreeMap<usize, Finding>, passages: Vec<usize> },
    Ready(Coaching),
}

impl Coach {
    /// How far the review has got. The first to ask sets it going.
    pub fn ask(&mut self, id: &str, game: &Session) -> Result<Coaching> {
        let revision = game.revision();
        let key = (id.to_owned(), revision);
        // A failure is told once, so that asking again tries again.
        let lesson = match self.lessons.remove(&key).transpose()? {
            Some(Lesson::Working { jobs, findings, passages }) if findings.len() == jobs => {
                let review = GameReview::of(findings.into_values().collect());
                Lesson::Ready(Coaching::Ready { review, passages })
            }
            Some(lesson) => lesson,
            None => {
                let (jobs, passages) = game.coach_jobs()?;
                let job = |index| Job::Coach { id: id.into(), revision, index };
                self.waiting.extend((0..jobs.len()).map(job));
                Lesson::Working { jobs: jobs.len(), findings: BTreeMap::new(), passages }
            }
        };
        let coaching = match &lesson {
            Lesson::Working { jobs, findings, .. } => {
                Coaching::Working { done: findings.len(), jobs: *jobs }
            }
            Lesson::Ready(coaching) => coaching.clone(),
        };
        self.lessons.insert(key, Ok(lesson));
        Ok(coaching)
    }

    pub fn hand_out(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.waiting)
    }

    pub fn work(&mut self, game: &Session, key: Key, index: usize) -> Result<Reply> {
        let has_it = |(of, jobs): &(Key, Vec<Option<_>>)| {
            *of == key && jobs.get(index).is_some_and(Option::is_some)
        };
        let (_, mut jobs) = match self.jobs.take().filter(has_it) {
            Some(known) => known,
            None => (key.clone(), game.coach_jobs()?.0.into_iter().map(Some).collect()),
        };
        let job = jobs.get_mut(index).and_then(Option::take);
        self.jobs = Some((key, jobs));
        Ok(Reply::of(job.ok_or_else(|| Error::conflict("the game has changed"))?.run()))
    }

    pub fn hand_in(&mut self, key: Key, index: usize, found: Result<Finding>) {
        let Some(lesson) = self.lessons.get_mut(&key) else { return };
        if let Ok(Lesson::Working { findings, .. }) = lesson {
            match found {
                Ok(finding) => drop(findings.insert(index, finding)),
                Err(error) => *lesson = Err(error),
            }
        }
    }
}
