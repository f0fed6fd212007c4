//! The routes that a host answers itself, as the server's are, and which requests are slow.

use percent_encoding::percent_decode_str;
use sandtable_app::api::{Access, Created, NewGame};
use sandtable_app::routes::{no_such_route, number, parse};
use sandtable_app::{Caller, Result};
use sandtable_core::{Lane, Problem, Stream};
use sandtable_lab::Progress;

use crate::Host;
use crate::messages::{Job, Outcome, Reply, Request};

/// Whoever has this browser.
const CALLER: Caller = Caller::Host;

impl Request {
    fn parts(&self) -> Vec<&str> {
        self.path.split('/').collect()
    }

    fn number(&self, name: &str) -> Result<Option<usize>> {
        self.query.get(name).map(|it| number(it)).transpose()
    }

    /// Whether it may take long enough to hold up a game.
    fn is_slow(&self) -> bool {
        matches!(
            self.parts()[..],
            ["odds" | "position", ..]
                | ["workshop", _, "odds"]
                | ["games", _, "hint" | "debrief", ..]
                | ["lab", "runs", _, "games", ..]
        ) || self.plans_a_run()
    }

    fn plans_a_run(&self) -> bool {
        self.method == "POST"
            && matches!(self.parts()[..], ["lab", "runs"] | ["lab", "runs", _, "confirm"])
    }
}

impl Host {
    /// The keeper's part in a request.
    pub(crate) fn take(
        &mut self,
        request: Request,
        body: &[u8],
        random: &mut Stream,
        outcome: &mut Outcome,
    ) -> Result<()> {
        if request.is_slow() {
            outcome.deferred = Some(Job::Request(request));
        } else {
            outcome.reply = Some(self.answer(&request, body, random)?);
        }
        Ok(())
    }

    /// A run is planned by another worker, but only the keeper writes.
    pub(crate) fn finish_slow(&mut self, request: &Request, reply: Reply) -> Result<Reply> {
        if !(request.plans_a_run() && reply.is_ok()) {
            return Ok(reply);
        }
        let progress = Progress::parse(&reply.body)?;
        Ok(Reply::of(self.lab.queue(&self.groups)?.add(progress, self.groups.now())?))
    }

    pub(crate) fn answer(
        &mut self,
        request: &Request,
        body: &[u8],
        random: &mut Stream,
    ) -> Result<Reply> {
        Ok(match (&*request.method, &request.parts()[..]) {
            ("GET", ["access"]) => {
                Reply::of(Access { is_host: true, in_browser: true, ..Access::default() })
            }
            ("GET", ["games"]) => {
                Reply::of(self.app.list_games(request.number("skip")?, request.number("take")?)?)
            }
            ("POST", ["games"]) => {
                let game: NewGame = parse(body)?;
                if game.seating.remote {
                    return Err(Problem::new("play by link needs a server").into());
                }
                let (id, seeds) = self.new_game(random)?;
                self.app.create_game(game, &id, &[], seeds)?;
                Reply::of(Created { id, links: Vec::new() })
            }
            ("DELETE", ["games", id]) => Reply::of(self.app.store.delete(id)?),
            ("GET", ["games", id, "summary"]) => Reply::of(self.app.summary(id, CALLER)?),
            (_, ["games", id, rest @ ..]) => {
                self.answer_in_game(request, id, rest, body, random)?
            }
            (_, ["lab", "runs", rest @ ..]) => {
                let reply = self.answer_in_lab(request, rest, body)?;
                self.lab.check_wanted();
                reply
            }
            (method, _) => Reply::json(self.app.answer(method, &request.path, body)?),
        })
    }

    fn answer_in_game(
        &mut self,
        request: &Request,
        id: &str,
        rest: &[&str],
        body: &[u8],
        random: &mut Stream,
    ) -> Result<Reply> {
        let salt = if self.test_seed.is_some() { 0 } else { random.seed() };
        let game = self.games.session(&self.app, id)?;
        Ok(match (&*request.method, rest) {
            ("POST", ["events"]) => {
                let opened =
                    self.games.follow(&self.app, id, request.stream, request.number("seen")?)?;
                Reply { media_type: "text/event-stream".into(), ..Reply::of(opened) }
            }
            ("POST", ["ask"]) => Reply::of(game.previewer(CALLER)(&parse(body)?)?),
            ("POST", ["hint"]) => Reply::of(game.hint_job(CALLER, salt)?.run()),
            ("POST", ["hint", passages]) => {
                Reply::of(game.past_hint_job(CALLER, number(passages)?, salt)?.run())
            }
            ("POST", ["coach"]) => Reply::of(self.coach.ask(id, game)?),
            ("POST", ["branch"]) => {
                let branch = game.branch(CALLER, parse(body)?)?;
                let (id, seeds) = self.new_game(random)?;
                self.app.create_branch(branch, &id, seeds)?;
                Reply::of(Created { id, links: Vec::new() })
            }
            ("POST", ["decide"]) => Reply::of(game.decide(CALLER, parse(body)?)?),
            ("POST", ["roll"]) => Reply::of(game.enter_roll(CALLER, parse(body)?)?),
            ("POST", ["undo"]) => Reply::of(game.undo(CALLER, parse(body)?)?),
            ("POST", ["orders"]) => Reply::of(game.give_orders(CALLER, parse(body)?)?),
            ("POST", ["name"]) => Reply::of(game.name(CALLER, parse(body)?)?),
            ("POST", ["concede"]) => Reply::of(game.concede(CALLER)?),
            ("GET", ["positions", passages]) => {
                Reply::of(game.position(CALLER, number(passages)?)?)
            }
            ("GET", ["pictures", passages]) => {
                Reply::of(game.picture_after(CALLER, number(passages)?)?)
            }
            ("GET", ["record"]) => Reply::of(game.record(CALLER)?),
            ("GET", ["debrief"]) => Reply::of(game.debrief()?),
            (method, _) => return Err(no_such_route(method, &request.path)),
        })
    }

    fn answer_in_lab(&mut self, request: &Request, rest: &[&str], body: &[u8]) -> Result<Reply> {
        let runs = self.lab.queue(&self.groups)?;
        Ok(match (&*request.method, rest) {
            ("GET", []) => Reply::of(runs.list()),
            ("POST", []) => Reply::json(self.app.plan_run(parse(body)?)?.to_json()),
            ("GET", [id]) => Reply::of(runs.find(id)?.view()),
            ("DELETE", [id]) => Reply::of(runs.delete(id)?),
            ("POST", [id, "cancel"]) => Reply::of(runs.cancel(id)?),
            ("POST", [id, "resume"]) => Reply::of(runs.resume(id)?),
            ("POST", [id, "confirm"]) => {
                Reply::json(self.app.plan_check(runs.find(id)?)?.to_json())
            }
            ("GET", [id, "files", format]) => {
                let (media_type, text) = runs.find(id)?.export(format)?;
                Reply { media_type: media_type.into(), ..Reply::json(text) }
            }
            ("GET", [id, "games", pair, arm]) => {
                let arm = percent_decode_str(arm).decode_utf8_lossy();
                Reply::of(self.app.record_of_run(runs.find(id)?.clone(), number(pair)?, &arm)?)
            }
            (method, _) => return Err(no_such_route(method, &request.path)),
        })
    }

    /// An id, and what its secrets, dice and bots follow from.
    fn new_game(&self, random: &mut Stream) -> Result<(String, Stream)> {
        let id = format!("{:016x}", random.seed());
        let (seed, index) = match self.test_seed {
            Some(seed) => (seed, self.app.store.list(0, usize::MAX)?.len() as u64),
            None => (random.seed(), random.seed()),
        };
        Ok((id, Stream::new(seed, index, Lane::Setup)))
    }
}
