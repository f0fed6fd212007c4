//! Direct fire, mortars and artillery.

use sandtable_core::odds::{Method, chance, distribution};
use sandtable_core::questions::{Answer, Measure, Stage, needed, within};
use sandtable_core::{Dice, Refusal, Rejection};

use super::unit::UnitSpec;
use super::{AttackQuestion, ModeSpec, defence, helpers, stage};
use crate::combat::{
    Fighter, Fire, Mode, Shooter, Target, Volley, Working, check_joining, rapid_fire_roll, suffer,
};
use crate::model::rules::*;
use crate::model::{Condition, Figure, Figures, Ruleset};

const LONGEST_RANGE: u8 = 100;
const MOST_EXTRA_TARGETS: u8 = 10;
const MOST_DICE: u8 = 200;
const USUAL_ARTILLERY_DICE: u32 = 4;

/// The hits that a target has taken, and what is left of it.
type End = (u8, Option<Fighter>);

pub fn fire(
    rules: &Ruleset,
    question: &AttackQuestion,
    target: Target,
    method: &mut Method,
) -> Result<Answer, Rejection> {
    let spec = needed("target", question.target.as_ref())?;
    let range = needed("range", question.range)?;
    let rapid = question.mode == ModeSpec::Rapid;
    let shooter =
        |unit: &UnitSpec| unit.shooter(rules, question.round(), unit.range.unwrap_or(range), rapid);
    within("range", range, 0..=LONGEST_RANGE)?;
    let lead = shooter(needed("attacker", question.attacker.as_ref())?)
        .map_err(|it| it.under("attacker"))?;
    let others = helpers("combined_with", &question.combined_with, shooter)?;
    let targets =
        1 + usize::from(within("extra_targets", question.extra_targets, 0..=MOST_EXTRA_TARGETS)?);

    let concentrated = question.mode == ModeSpec::Concentrated;
    let mortars = concentrated && lead.fighter.kind.has(Figure::Mortar);
    let aim = |lead: &Shooter, support: &[Shooter], target: Target| {
        volley(rules, question, mortars, lead, support, &vec![target; targets])
    };
    if concentrated {
        check_joining(rules, others.iter().map(|it| it.fighter.condition))?;
    }
    let separately = concentrated && rules.switches.combine;
    let first = aim(&lead, if separately { &[] } else { &others }, target)?;
    let mut steps = working(&first);
    let mut ends = roll(rules, spec, &first, (0, target.fighter), 1.0, method);
    if let (true, [extra]) = (separately, &others[..]) {
        steps.push(Stage::note(
            "extra unit",
            H_COMBINE,
            "attacks whatever is left, for a command point",
        ));
        steps.extend(working(&aim(extra, &[], target)?));
        for ((hits, left), chance) in std::mem::take(&mut ends) {
            // A player's own rule may bar the second attack on what the first has left.
            let second =
                |fighter| Some((fighter, aim(extra, &[], Target { fighter, ..target }).ok()?));
            match left.and_then(second) {
                Some((fighter, second)) => {
                    ends.extend(roll(rules, spec, &second, (hits, fighter), chance, method))
                }
                None => ends.push(((hits, left), chance)),
            }
        }
    }
    let mut answer = Answer { measures: measures(&target.fighter, &ends), steps };
    if rapid {
        add_rapid_fire(rules, lead.fighter.kind.figures(), &mut answer, method);
    }
    Ok(answer)
}

/// Shells that have landed on the target's hex.
pub fn artillery(
    rules: &Ruleset,
    question: &AttackQuestion,
    target: Target,
    method: &mut Method,
) -> Result<Answer, Rejection> {
    let spec = needed("target", question.target.as_ref())?;
    let dice = within("dice", question.dice.unwrap_or(USUAL_ARTILLERY_DICE), 1..=MOST_DICE)?;
    let volley = Volley::artillery(rules, question.attack, dice, &[target], Working::Shown)?;
    let ends = roll(rules, spec, &volley, (0, target.fighter), 1.0, method);
    Ok(Answer { measures: measures(&target.fighter, &ends), steps: working(&volley) })
}

fn volley(
    rules: &Ruleset,
    question: &AttackQuestion,
    mortars: bool,
    lead: &Shooter,
    support: &[Shooter],
    targets: &[Target],
) -> Result<Volley, Refusal> {
    let mode = match question.mode {
        ModeSpec::Concentrated => Mode::Concentrated,
        ModeSpec::FireAndMove => Mode::FireAndMove,
        ModeSpec::Overwatch | ModeSpec::Rapid => Mode::Overwatch,
        ModeSpec::ReturnFire => Mode::ReturnFire,
        ModeSpec::FreshOpFire => Mode::FreshOpFire,
        ModeSpec::FatiguedOpFire => Mode::FatiguedOpFire,
    };
    let mut volley = if mortars {
        let crews = [&[*lead], support].concat();
        Volley::mortars(
            rules,
            question.attack,
            &crews,
            targets[0].fighter.ground.level,
            targets,
            Working::Shown,
        )?
    } else {
        Volley::direct(rules, mode, question.attack, lead, support, targets, Working::Shown)?
    };
    // The other targets only cost dice.
    volley.defences.truncate(1);
    Ok(volley)
}

/// The ways that `volley`, fired with chance `fired`, leaves a target that has taken `hits` before.
fn roll(
    rules: &Ruleset,
    spec: &UnitSpec,
    volley: &Volley,
    (hits, target): (u8, Fighter),
    fired: f64,
    method: &mut Method,
) -> Vec<(End, f64)> {
    let ends = method.follow(Fire::new(volley), volley, fired);
    let chances = distribution(&ends, |end| end.hits[0].into()).into_iter().zip(0..=u8::MAX);
    let end = |(chance, more): (f64, u8)| {
        let left = spec.after(target, suffer(rules, &target, volley.attack, more));
        ((hits.saturating_add(more), left), chance)
    };
    chances.map(end).collect()
}

fn measures(target: &Fighter, ends: &[(End, f64)]) -> Vec<Measure> {
    let key = |condition| match condition {
        Some(Condition::Ready) => "ready",
        Some(Condition::Pinned) => "pinned",
        Some(Condition::Disrupted) => "disrupted",
        Some(Condition::Light) => "light",
        Some(Condition::Heavy) => "heavy",
        None => "removed",
    };
    let share =
        |state| (key(state), chance(ends, |(_, left)| left.map(|it| it.condition) == state));
    let states = Condition::ladder(target.kind).map(Some).into_iter().chain([None]);
    let mut measures = vec![
        Measure::shares("state", "The target afterwards", states.map(share)),
        Measure::count("hits", "Hits", distribution(ends, |(hits, _)| (*hits).into())),
    ];
    if !target.kind.is_vehicle() {
        let figures = |(_, left): &End| left.map_or(0, |it| it.kind.figures().count().into());
        measures.push(Measure::count("figures_left", "Figures left", distribution(ends, figures)));
    }
    measures
}

fn working(volley: &Volley) -> Vec<Stage> {
    let mut attack = stage("attack", volley.rule, &volley.pool, volley.need);
    if volley.vehicle_dice < volley.pool.dice {
        let spared = i8::try_from(volley.pool.dice - volley.vehicle_dice).unwrap_or(i8::MAX);
        attack = Stage::at_least("attack", volley.rule, Some(volley.vehicle_dice), volley.need)
            .with(&attack.modifiers)
            .with(&[MORTAR.modifier("against a vehicle", -spared)]);
    }
    let spared = || Stage::note("defence", AREA_ATTACK, "a suppressive attack spares vehicles");
    vec![attack, volley.defences.first().map_or_else(spared, |it| defence("defence", DEFENCE, it))]
}

fn add_rapid_fire(rules: &Ruleset, figures: Figures, answer: &mut Answer, method: &mut Method) {
    const ROLL: &str = "rapid fire";
    let (stays, step) = match rapid_fire_roll(rules, figures) {
        Some(dice @ Dice::Successes { need, .. }) => {
            let passes = method.roll(&dice, 1.0).find(|(passes, _)| *passes > 0);
            (
                passes.map_or(0.0, |(_, chance)| chance),
                Stage::at_least(ROLL, H_RAPID, Some(1), need),
            )
        }
        _ => (1.0, Stage::note(ROLL, RAPID_OP_FIRE, "stays in Op Fire mode")),
    };
    answer.measures.push(Measure::chance("stays_in_overwatch", "Stays in overwatch", stays));
    answer.steps.push(step);
}
