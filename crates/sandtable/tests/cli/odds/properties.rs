//! Random questions under random switches, made by working the Odds page's own inputs at random.

use sandtable_bolt_action::BoltAction;
use sandtable_core::questions::{Question, Sheet, Widget};
use sandtable_core::{CompleteGame, Lane, Selection, Stream};
use sandtable_tide_of_iron::TideOfIron;
use serde_json::{Value, json};

use super::{agrees, answers};

fn random_value(widget: &Widget, sheet: &Sheet, stream: &mut Stream) -> Value {
    let mut some = |options: Vec<Value>| -> Vec<Value> {
        (0..stream.between(1, 3)).map(|_| stream.pick(&options).unwrap().clone()).collect()
    };
    let ids = |options: &[(Value, String)]| options.iter().map(|it| it.0.clone()).collect();
    let units = || sheet.units.iter().map(|it| it.unit.clone()).collect();
    match widget {
        Widget::Unit => some(units()).remove(0),
        Widget::Units => json!(some(units())[1..]),
        Widget::Flag => true.into(),
        Widget::Choice(options) => some(ids(options)).remove(0),
        Widget::Number { least, most, .. } => {
            stream.between((*least).into(), (*most).min(12).into()).into()
        }
        Widget::Distance { most } => stream.between(0, i32::from(*most) / 3).into(),
        Widget::Set(options) | Widget::List(options) => some(ids(options)).into(),
        Widget::Counts(options) => some(ids(options))
            .iter()
            .zip(1..)
            .map(|(id, count)| (id.as_str().unwrap(), count))
            .collect(),
    }
}

fn random_questions<G: CompleteGame>(count: usize) -> Vec<Value> {
    let sheet = G::calculator(&[], &[]).ok().unwrap().sheet().unwrap();
    let stream = &mut Stream::new(1944, 0, Lane::Setup);
    let random_question = |_| {
        let topic = &sheet.topics[stream.below(sheet.topics.len() + 2).saturating_sub(2)];
        let mut question = Question {
            game: G::ID.into(),
            rules: Selection::default(),
            fields: topic.example.clone(),
        };
        for input in &topic.inputs {
            let has = |path: &str| {
                question.fields.pointer(&format!("/{}", path.replace('.', "/"))).is_some()
            };
            if input.only.as_ref().is_none_or(|(path, wanted)| has(path) == *wanted)
                && stream.below(3) == 0
            {
                question.set(&input.path, random_value(&input.widget, &sheet, stream)).unwrap();
            }
        }
        let preset = stream.pick(G::RULEBOOK.presets).unwrap().name;
        let mut rules = Selection { preset: Some(preset.into()), ..Selection::default() };
        for _ in 0..stream.below(8) {
            rules = G::RULEBOOK
                .toggled(&rules, stream.pick(&G::RULEBOOK.switches).unwrap().name())
                .unwrap()
                .0;
        }
        let shared = json!({ "game": G::ID, "action": topic.action, "rules": preset, "with": rules.with, "without": rules.without });
        sandtable_core::merge(&mut question.fields, &shared);
        question.fields
    };
    (0..count).map(random_question).collect()
}

fn of_every_game(count: usize) -> Vec<Value> {
    [random_questions::<BoltAction>(count), random_questions::<TideOfIron>(count)].concat()
}

/// The chances of an answer, without its means and its working.
fn chances(answer: &Value) -> impl Iterator<Item = (&String, &Value)> {
    answer
        .as_object()
        .unwrap()
        .iter()
        .filter(|(name, _)| !["mean", "steps"].contains(&name.as_str()))
}

#[test]
fn every_distribution_sums_to_one_and_every_answer_shows_its_working() {
    let questions = of_every_game(600);
    let mut answered = 0;
    for (question, answer) in questions.iter().zip(answers(questions.clone(), "")) {
        if let Some(error) = answer["error"].as_str() {
            let excused =
                ["no `weapons`", "a squad is ready"].iter().any(|why| error.contains(why));
            assert!(answer["rule"].is_string() || excused, "{question}: {error}");
            continue;
        }
        let rivals =
            [&["attacker_wins", "defender_wins", "both_destroyed"], &["pass", "fail", "fubar"]];
        let rivals = rivals.iter().filter(|names| answer[names[1]].is_number());
        let mut lists: Vec<Vec<&Value>> =
            rivals.map(|names| names.iter().map(|name| &answer[name]).collect()).collect();
        for (_, field) in chances(&answer) {
            lists.extend(field.as_array().map(|list| list.iter().collect()));
            lists.extend(field.as_object().map(|shares| shares.values().collect()));
        }
        assert!(!lists.is_empty() && answer["steps"][0]["rule"].is_string(), "{question}");
        for list in lists {
            let list = list.iter().map(|chance| chance.as_f64().unwrap());
            assert!(
                list.clone().all(|chance| (0.0..=1.0).contains(&chance)),
                "{question}: {answer}"
            );
            assert!((list.sum::<f64>() - 1.0).abs() < 1e-12, "{question}: {answer}");
        }
        answered += 1;
    }
    assert!(answered * 2 > questions.len(), "only {answered} were answered");
}

#[test]
fn samples_agree_with_the_exact_odds() {
    const SAMPLES: u32 = 10_000;
    // Five standard errors of the least certain frequency.
    let tolerance = 5.0 * 0.5 / f64::from(SAMPLES).sqrt();
    let questions = of_every_game(150);
    let exact = answers(questions.clone(), "");
    let sampled = answers(questions.clone(), &format!("--sample {SAMPLES} --seed 7"));
    assert_ne!(exact, sampled);
    for ((question, exact), sampled) in questions.iter().zip(exact).zip(sampled) {
        let agree = chances(&exact).all(|(name, chance)| agrees(&sampled[name], chance, tolerance));
        assert!(agree, "{question}\n{exact}\n{sampled}");
    }
}

#[test]
fn a_seed_decides_the_sample() {
    let sample = |seed: u8| answers(of_every_game(5), &format!("--sample 100 --seed {seed}"));
    assert_eq!(sample(1), sample(1));
    assert_ne!(sample(1), sample(2));
}
