//! The referee's decisions, in words.

use sandtable_core::Side;

use super::enquiries::named;
use super::{Ask, Choice, Form, Input, Orderable, Pick, Picked, reminders, rolls, shooting};
use crate::combat::Approach;
use crate::model::words::{self, capitalised};
use crate::model::{
    Action, Decision, Kind, Order, Point, Shell, Trait, UnitId, in_inches, inches, rules,
};
use crate::play::{
    Board, DecisionPoint, ENEMY_IS_NEAR, Frame, Group, Marker, Outcome, Purpose, Reply,
    STRAY_SMOKE, Stance, State, Trip,
};
use crate::show;

impl From<Reply> for Input {
    fn from(reply: Reply) -> Input {
        Input::Reply(reply)
    }
}

impl From<Decision> for Input {
    fn from(decision: Decision) -> Input {
        Reply::Decide(decision).into()
    }
}

pub fn ask(board: Board, state: &State) -> Ask {
    match state.frames.last() {
        Some(Frame::Roll(roll, _)) => rolls::ask(board.setup, state, roll),
        Some(Frame::Ask(side, question)) => {
            let ask = decision(board, *side, question);
            Ask {
                side: Some(*side),
                why: reminders::at(board, question),
                form: ask.form.or_else(|| shooting::form(board, question)),
                ..ask
            }
        }
        Some(Frame::Do(_)) if state.is_being_set_up() => Ask {
            why: reminders::before_the_battle(board),
            detail: format!(
                "Deploy as the mission says, and say where each unit starts.{}",
                Side::BOTH.map(|side| reserves(board, side)).concat()
            ),
            form: Some(Form::Muster),
            ..asking("Set up the table", [Choice::new("Begin the battle", Reply::Proceed)])
        },
        Some(Frame::Do(_)) => Ask {
            rule: Some(board.battle().rule()),
            detail: "Count what each side has, as the table stands now.".into(),
            form: Some(Form::Score),
            ..asking("The turn ends", [Choice::new("The score is right", Reply::Proceed)])
        },
        None => asking(show::progress(board), []),
    }
}

fn reserves(board: Board, side: Side) -> String {
    let name = &board.setup.forces[side].name;
    match board.reserves_allowed(side).into_inner() {
        (_, 0) => String::new(),
        (0, most) => format!(" {name} may hold up to {most} in reserve."),
        (least, _) => format!(" {name} holds at least {least} in reserve."),
    }
}

fn asking(title: impl Into<String>, choices: impl IntoIterator<Item = Choice>) -> Ask {
    Ask { title: title.into(), choices: choices.into_iter().collect(), ..Ask::default() }
}

fn decision(board: Board, side: Side, question: &DecisionPoint) -> Ask {
    use DecisionPoint as Q;
    let of = |unit: UnitId| &board.profile(unit).name;
    let pass = |label| Choice::new(label, Decision::Pass);
    let picking = |title: String, of, options: Vec<_>, suggested: Vec<u8>, most: usize| {
        let pick = Pick { of, options, least: suggested.len(), suggested, most };
        Ask { form: Some(Form::Pick(pick)), ..asking(title, []) }
    };
    let escapes = board.escapes(question).into_iter().map(|trip| {
        let far = in_inches(board.rates(trip, false).open);
        Choice::new(format!("Escape, up to {far}"), Reply::Escape(trip.order))
    });
    let (rule, ask) = match *question {
        Q::Order(ref group) => (group.as_ref().map(|_| rules::SNAP), orders(board, side, group)),
        Q::Snap(Action { unit, .. }) => {
            let range = in_inches(inches(board.command(unit).map_or(0, |it| it.range)));
            let most = board.snap_dice(unit);
            let units = words::counted(most as u32, "unit", "units");
            let title = format!("{} may snap {units} within {range} to action", of(unit));
            let options = named(board, board.snappable(unit));
            (Some(rules::SNAP), picking(title, Picked::Snap, options, Vec::new(), most))
        }
        Q::Move(trip) => return moving(board, trip),
        Q::Shoot { unit, stance } => {
            let choices = signals(board, unit, stance).into_iter().chain([pass("Hold fire")]);
            (Some(rules::SHOOTING), asking(format!("{} may fire", of(unit)), choices))
        }
        Q::React { target, .. } => {
            let down = board.can_go_down(target).then(|| Choice::new("Go Down", Decision::Down));
            let choices = down.into_iter().chain(escapes).chain([pass("Stay as it is")]);
            let rule = if board.can_escape(target) { rules::RECCE } else { rules::DOWN_REACTION };
            (Some(rule), asking(format!("{} is under fire", of(target)), choices))
        }
        Q::Charged { unit, target } => {
            let title = format!("{} may react to the charge of {}", of(target), of(unit));
            (Some(rules::REACTION_FIRE), asking(title, escapes.chain([pass("No reaction")])))
        }
        Q::Load(unit) => {
            let load = |shell: Shell| Choice::new(capitalised(shell.name()), Decision::Load(shell));
            let title = format!("What does {} load?", of(unit));
            (Some(rules::AMBUSH), asking(title, Shell::BOTH.map(load)))
        }
        Q::Casualties { unit, count, by_firer } => {
            let who = if by_firer { "The firer picks" } else { "Remove" };
            let title = format!("{who} {} from {}", words::men(count), of(unit));
            let man = |man| (man, capitalised(&show::role(board, unit, man)));
            let men = board.unit(unit).men().map(man).collect();
            let usual = board.usual_casualties(unit, count);
            (Some(rules::CASUALTIES), picking(title, Picked::Remove, men, usual, count.into()))
        }
        Q::FriendlyFire(unit) => {
            let near = in_inches(ENEMY_IS_NEAR);
            let detail =
                format!("Pick a friend that it can shoot at, with an enemy within {near}.");
            let ask =
                asking(format!("{} fires on its own side", of(unit)), [pass("There is none")]);
            (Some(rules::FUBAR), Ask { detail, ..ask })
        }
        Q::AirTarget { observer, astray } => {
            let targets = board.air_targets(observer, astray).into_iter();
            let picks = targets.map(|unit| Choice::new(of(unit), Decision::Pick(unit)));
            let choices = [pass("Keep its target")].into_iter().chain(picks);
            (Some(rules::AIR_STRIKE), asking("The aircraft may be given a new target", choices))
        }
        Q::Mark(Marker::Barrage { within, .. }) => {
            let title = format!("The barrage marker may be moved up to {}", in_inches(within));
            (Some(rules::BARRAGE), asking(title, [pass("Done")]))
        }
        Q::Mark(Marker::Smoke(_)) => {
            let title = format!("The smoke may be moved up to {}", in_inches(STRAY_SMOKE));
            (Some(rules::SMOKE), asking(title, [pass("Done")]))
        }
        Q::LateAmbush(unit) => {
            let choices = [Choice::new("Try to fire", Decision::Accept), pass("Keep waiting")];
            (Some(rules::LATE_AMBUSH), asking(format!("{} is still in Ambush", of(unit)), choices))
        }
        Q::RerollGreen { unit, face } => {
            let choices = [Choice::new("Roll again", Decision::Accept), pass("Keep it")];
            let title = format!("{} rolled a {face} for Green troops", of(unit));
            (Some(rules::SHOW_YOUR_LOYALTY), asking(title, choices))
        }
        Q::Keep => {
            let mut options = named(board, board.may_keep(side));
            for (unit, name) in &mut options {
                *name += &format!(" ({})", board.order(UnitId(*unit)).map_or("", Order::name));
            }
            let (title, most) = ("Which units keep their order?".into(), options.len());
            (Some(rules::TURN_END), picking(title, Picked::Keep, options, Vec::new(), most))
        }
        Q::Muster | Q::Deploy | Q::Mark(_) | Q::Ambush(_) => {
            unreachable!("only a board has these decisions")
        }
    };
    Ask { rule, ..ask }
}

fn orders(board: Board, side: Side, group: &Option<Group>) -> Ask {
    let orderable = |unit| {
        let given = group.as_ref().and_then(|it| it.officer).filter(|it| it.unit == unit);
        let judged =
            |order| (order, board.check_action(Action { unit, order, assault: None }).err());
        Orderable {
            unit,
            orders: Order::ALL.map(judged).into(),
            can_assault: board.is_fielded(unit) && board.check_assaulter(unit).is_ok(),
            resumes: given.map(|action| Decision::from(action).into()),
        }
    };
    let units = board.orderable(side, group.as_ref()).into_iter().map(orderable).collect();
    let name = &board.setup.forces[side].name;
    let what = if group.is_some() { "who acts next?" } else { "give an order" };
    Ask { form: Some(Form::Orders(units)), ..asking(format!("{name}: {what}"), []) }
}

/// What a unit can do instead of shooting.
fn signals(board: Board, unit: UnitId, stance: Stance) -> Vec<Choice> {
    let at = Point::default();
    if board.check_observer(unit, stance).is_err() {
        let smoke = board.smoke_weapon(unit, stance).ok();
        return smoke.map(|_| Choice::new("Fire smoke", Decision::Smoke(at))).into_iter().collect();
    }
    if !board.has(unit, Trait::AirObserver) {
        let call = |(label, smoke)| Choice::new(label, Decision::Barrage { at, smoke });
        return [("Call a barrage", false), ("Call for smoke", true)].map(call).into();
    }
    let strike = |target| {
        Choice::new(format!("Air strike on {}", board.profile(target).name), Decision::Pick(target))
    };
    board.air_targets(unit, false).into_iter().map(strike).collect()
}

fn moving(board: Board, trip: Trip) -> Ask {
    let (of, rates) = (|unit: UnitId| &board.profile(unit).name, board.rates(trip, false));
    let (name, far) = (of(trip.unit), in_inches(rates.open));
    let backs_off = trip.purpose == Purpose::Forced && trip.order != Order::Run;
    let (rule, title) = match trip.purpose {
        Purpose::Ordered if rates.open == 0 => (trip.order.rule(), format!("{name} may pivot")),
        Purpose::Ordered => (trip.order.rule(), format!("Move {name} up to {far}")),
        Purpose::Charge(target) => {
            let is_tank = board.kind(trip.unit) == Kind::Vehicle;
            let rule = if is_tank { rules::TANK_ASSAULT } else { rules::ASSAULT };
            (rule, format!("{name} charges {}, up to {far}", of(target)))
        }
        Purpose::Regroup(_) => (rules::MELEE_RESULT, format!("{name} regroups up to {far}")),
        Purpose::Escape(_) => (rules::RECCE, format!("{name} escapes, up to {far}")),
        Purpose::Forced if backs_off => {
            let back = in_inches(rates.reverse);
            (rules::FAILED_VEHICLE, format!("{name} reverses {back} if it sees an enemy ahead"))
        }
        Purpose::Forced => (rules::FUBAR, format!("{name} runs {far} from the nearest enemy")),
    };
    let others = [(rates.slow, "over rough ground"), (rates.road, "on a road")];
    let others = others.into_iter().filter(|it| it.0 != rates.open && !backs_off);
    let mut limits: Vec<String> = others
        .map(|(rate, how)| match rate {
            0 => format!("not {how}"),
            _ => format!("{} {how}", in_inches(rate)),
        })
        .collect();
    if rates.reverse > 0 && trip.purpose == Purpose::Ordered {
        limits.push(format!("{} in reverse", in_inches(rates.reverse)));
    }
    let label = |outcome| match (outcome, trip.purpose) {
        (Outcome::Moved, Purpose::Charge(_)) => "It falls short".into(),
        (Outcome::Moved, _) if backs_off => "It has reversed".into(),
        (Outcome::Moved, _) => "It has moved".into(),
        (Outcome::Stayed, Purpose::Forced) => "It sees none, or cannot move".into(),
        (Outcome::Stayed, _) => "It stays where it is".into(),
        (Outcome::Dismounted, _) => "It has dismounted and moved".into(),
        (Outcome::Boarded(transport), _) => format!("It boards {}", of(transport)),
        (Outcome::Left | Outcome::Fled, _) => "It leaves the table".into(),
        (Outcome::Reached(Approach::Open), _) => "It reaches them over open ground".into(),
        (Outcome::Reached(Approach::Defended), _) => "Over rough ground or an obstacle".into(),
        (Outcome::Reached(Approach::Building), _) => String::from("They are in a building"),
    };
    let choices =
        board.outcomes(trip).into_iter().map(|it| Choice::new(label(it), Reply::Move(it)));
    let detail =
        if limits.is_empty() { String::new() } else { capitalised(&limits.join("; ")) + "." };
    Ask { rule: Some(rule), detail, ..asking(title, choices) }
}
