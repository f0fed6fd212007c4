//! The companion for a real table, driven through what it shows.

mod corrections;
mod heavy;
mod play;
mod random;
mod stored;

use sandtable_bolt_action::companion::{Battle, Choice, Firer, Form, Input, Screen};
use sandtable_bolt_action::model::{Cover, Order};
use sandtable_bolt_action::play::{Correction, Engagement, Finding, Reply};
use sandtable_core::{Rejection, Rule};

use crate::umpire::*;

/// Every method panics if the companion disagrees. The battle is stored and opened at each input.
struct Table(Battle);

/// Where the layout puts its units does not matter. A spare unit a side keeps the turn from ending.
fn table(layout: Layout) -> Table {
    begun(layout.a(RIFLES, 1, 1).b(RIFLES, 1, 1))
}

fn begun(layout: Layout) -> Table {
    let mut table = Table(Battle::start(layout.setup(), 1).unwrap());
    table.tap("Begin the battle");
    table
}

fn against(a: &str, b: &str) -> Layout {
    duel(a, b, 0)
}

fn buttons(screen: &Screen) -> impl Iterator<Item = &Choice> {
    let dice = if let Some(Form::Dice(dice)) = &screen.ask.form { &dice[..] } else { &[] };
    dice.iter().chain(&screen.ask.choices)
}

impl Table {
    fn story(&self) -> String {
        let Screen { report, ask, .. } = self.0.screen();
        let lines: Vec<_> = report.into_iter().map(|line| line.text).collect();
        format!("{}\n=> {} ({})", lines.join("\n"), ask.title, ask.detail)
    }

    #[track_caller]
    fn enter(&mut self, input: impl Into<Input>) -> &mut Self {
        match self.0.clone().after(input.into()) {
            Ok(after) => {
                self.0 = Battle::open(&after.text()).unwrap();
                assert_eq!(self.0.text(), after.text());
            }
            Err(why) => panic!("{why}\n{}", self.story()),
        }
        self
    }

    #[track_caller]
    fn refuses(&mut self, input: impl Into<Input>, rule: Rule) -> &mut Self {
        match self.0.clone().after(input.into()).err() {
            Some(Rejection::Refused(refusal)) => assert_eq!(refusal.rule, rule),
            other => panic!("{other:?}\n{}", self.story()),
        }
        self
    }

    #[track_caller]
    fn tap(&mut self, label: &str) -> &mut Self {
        let screen = self.0.screen();
        let Some(choice) = buttons(&screen).find(|it| it.label == label) else {
            let all: Vec<_> = buttons(&screen).map(|it| &it.label).collect();
            panic!("no `{label}` in {all:?}\n{}", self.story())
        };
        self.enter(choice.input.clone())
    }

    /// The question begins with `title`.
    #[track_caller]
    fn asks(&mut self, title: &str) -> &mut Self {
        assert!(self.0.screen().ask.title.starts_with(title), "`{title}`?\n{}", self.story());
        self
    }

    #[track_caller]
    fn rolls(&mut self, title: &str, reading: u8) -> &mut Self {
        let input = Input::Reply(Reply::Roll(reading.into()));
        assert!(buttons(&self.asks(title).0.screen()).any(|it| it.input == input));
        self.enter(input)
    }

    /// The question names `rule`, as its own or among its reasons and reminders.
    #[track_caller]
    fn cites(&mut self, rule: Rule) -> &mut Self {
        assert!(self.names(rule), "{:?}\n{}", self.0.screen().ask.why, self.story());
        self
    }

    fn names(&self, rule: Rule) -> bool {
        let ask = self.0.screen().ask;
        ask.rule == Some(rule) || ask.why.iter().any(|it| it.rule == rule)
    }

    #[track_caller]
    fn done(&mut self) -> &mut Self {
        self.asks("Draw an order die")
    }

    /// Draws a die for the unit's side, unless one is in hand.
    #[track_caller]
    fn draw(&mut self, unit: UnitId) -> &mut Self {
        if matches!(self.0.screen().ask.form, Some(Form::Dice(_))) {
            let side = self.0.board().side(unit);
            self.done().enter(Reply::Roll(side as u16));
        }
        self
    }

    #[track_caller]
    fn order(&mut self, unit: UnitId, order: Order) -> &mut Self {
        self.draw(unit).enter(Decision::Order { unit, order })
    }

    #[track_caller]
    fn assault(&mut self, unit: UnitId, target: UnitId) -> &mut Self {
        self.draw(unit).enter(Decision::Assault { unit, target })
    }

    #[track_caller]
    fn firer(&self, unit: UnitId) -> Firer {
        let Some(Form::Fire(firers)) = self.0.screen().ask.form else {
            panic!("nobody may fire\n{}", self.story())
        };
        firers.into_iter().find(|it| it.unit == unit).unwrap()
    }

    /// A shot at the range on offer whose label is `band`.
    #[track_caller]
    fn shot(&self, unit: UnitId, target: UnitId, band: &str, cover: Cover) -> Engagement {
        let ranges =
            self.firer(unit).targets.into_iter().find(|it| it.unit == target).unwrap().ranges;
        let Some(&(range, _)) = ranges.iter().find(|it| it.1 == band) else { panic!("{ranges:?}") };
        let (weapons, men) = (Vec::new(), Vec::new());
        Engagement { target, range, cover, goes_down: false, weapons, men, no_loader: false }
    }

    #[track_caller]
    fn shoot(&mut self, unit: UnitId, target: UnitId, band: &str, cover: Cover) -> &mut Self {
        let shot = self.shot(unit, target, band, cover);
        self.enter(Reply::Fire(unit, vec![shot]))
    }

    /// [`A`] is given Fire, and shoots at [`B`] in the open.
    #[track_caller]
    fn fire(&mut self, band: &str) -> &mut Self {
        self.order(A, Fire).shoot(A, B, band, Cover::None)
    }

    /// Answers a question of which units.
    #[track_caller]
    fn names_units(&mut self, title: &str, units: &[UnitId]) -> &mut Self {
        self.asks(title).enter(Input::Tell(Finding::Units(units.into())))
    }

    #[track_caller]
    fn correct(&mut self, correction: Correction) -> &mut Self {
        self.enter(Input::Correct(correction))
    }

    #[track_caller]
    fn pinned(&mut self, unit: UnitId, pins: u8) -> &mut Self {
        self.correct(Correction::Pins(unit, pins))
    }

    /// Gives Down to every unit that has yet to act.
    #[track_caller]
    fn empty_the_bag(&mut self) -> &mut Self {
        let board = self.0.board();
        let waiting: Vec<_> = board.setup.unit_ids().filter(|&it| board.awaits_order(it)).collect();
        for unit in waiting {
            self.order(unit, Down);
        }
        self
    }

    #[track_caller]
    fn next_turn(&mut self) -> &mut Self {
        self.empty_the_bag();
        while self.0.screen().ask.title.starts_with("Which units keep") {
            self.enter(Decision::Keep(Vec::new()));
        }
        self.done()
    }

    /// The unit's card shows these men, pins and order.
    #[track_caller]
    fn has(&mut self, unit: UnitId, men: usize, pins: u8, order: Option<Order>) -> &mut Self {
        let sheet = &self.0.screen().units[unit.index()];
        let left = sheet.men.iter().filter(|man| man.1).count();
        assert_eq!((left, sheet.pins, sheet.order), (men, pins, order), "\n{}", self.story());
        self
    }

    #[track_caller]
    fn is(&mut self, unit: UnitId, place: Place) -> &mut Self {
        assert_eq!(self.0.screen().units[unit.index()].place, place, "\n{}", self.story());
        self
    }

    #[track_caller]
    fn bag(&mut self, a: u16, b: u16) -> &mut Self {
        let sides = self.0.screen().sides;
        assert_eq!((sides.a.dice, sides.b.dice), (a, b), "\n{}", self.story());
        self
    }

    #[track_caller]
    fn score(&mut self, a: u16, b: u16) -> &mut Self {
        let sides = self.0.screen().sides;
        assert_eq!((sides.a.score, sides.b.score), (a, b), "\n{}", self.story());
        self
    }
}
