use sandtable_core::odds::{self, Procedure};
use sandtable_core::questions::{Question, entries};
use sandtable_core::{Dice, Event, Log, Reading, Roll, Roller};

/// Two men shoot in turn until one hits; the context is what each needs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Duel {
    Aiming(usize),
    Won(usize),
}

struct Silent;

impl Event for Silent {}

impl Procedure for Duel {
    type Context = [u8; 2];
    type Event = Silent;

    fn roll(&self, needs: &[u8; 2]) -> Option<Roll> {
        let &Duel::Aiming(man) = self else { return None };
        Some(Roll::new("to hit", None, Dice::Successes { dice: 1, need: needs[man] }))
    }

    fn resolve(&mut self, _: &[u8; 2], hits: Reading, _: &mut Log<Silent>) {
        if let Duel::Aiming(man) = *self {
            *self = if hits > 0 { Duel::Won(man) } else { Duel::Aiming(1 - man) };
        }
    }

    fn starts_round(&self) -> bool {
        *self == Duel::Aiming(0)
    }
}

#[test]
fn a_repeating_round_is_solved_exactly() {
    // 1/3 at once, against 2/3 * 1/2 for the reply: an even duel.
    let ends = odds::walk(Duel::Aiming(0), &[5, 4]);
    assert_eq!(ends.len(), 2);
    assert!((odds::chance(&ends, |end| *end == Duel::Won(0)) - 0.5).abs() < 1e-15);
}

#[test]
fn a_walk_may_start_in_the_middle_of_a_round() {
    let ends = odds::walk(Duel::Aiming(1), &[5, 4]);
    let winners = odds::distribution(&ends, |end| usize::from(*end == Duel::Won(1)));
    assert!((winners[0] - 0.25).abs() < 1e-15 && (winners[1] - 0.75).abs() < 1e-15);
}

#[test]
fn a_finished_procedure_is_its_own_end() {
    assert_eq!(odds::walk(Duel::Won(1), &[4, 4]), [(Duel::Won(1), 1.0)]);
}

#[test]
fn sampling_agrees_with_the_walk() {
    let mut roller = Roller::new(7, 0);
    let samples = (0..10_000).map(|_| odds::sample(Duel::Aiming(0), &[4, 4], &mut roller));
    let won = samples.filter(|end| *end == Duel::Won(0)).count() as f64 / 10_000.0;
    let exact = odds::chance(&odds::walk(Duel::Aiming(0), &[4, 4]), |end| *end == Duel::Won(0));
    assert!((won - exact).abs() < 0.015, "{won} against {exact}");
}

#[test]
fn a_question_is_limited_in_size() {
    let read = |fields: &str| {
        let text = format!("game = 'skirmish'\n{fields}");
        let entry = entries(&text).next().unwrap();
        entry.read().and_then(Question::new).map_err(|problem| problem.to_string())
    };
    let keys = |count| (0..count).map(|n| format!("target.k{n} = 1\n")).collect::<String>();
    assert!(read(&keys(998)).is_ok());
    for (fields, problem) in [
        (keys(999), "target: a question has at most 1000 fields and list items"),
        (keys(9000), "a question holds at most 64 KiB"),
        (format!("target.unit = '{}'", "x".repeat(201)), "target.unit: a name has at most 200"),
    ] {
        assert!(read(&fields).unwrap_err().starts_with(problem), "{problem}");
    }
    assert!(read("").unwrap().set(&"a.".repeat(50_000), 1.into()).is_err());
}
