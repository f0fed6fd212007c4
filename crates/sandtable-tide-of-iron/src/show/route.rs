//! A route being planned on the board.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_core::Refusal;
use sandtable_core::odds::percent;
use serde::Serialize;
use ts_rs::TS;

use super::{capitalised, describe};
use crate::combat::{Mode, Working};
use crate::model::{Direction, Hex, Marker, MoveStep, MovingAction, Place, THIRDS, Unit, UnitId};
use crate::plan::Routes;
use crate::play::{Board, Mover, Progress, Trigger};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Plan {
    /// Movement points, in words such as "2⅓".
    pub spent: String,
    pub allowance: String,
    pub hex: Hex,
    pub facing: Direction,
    /// Why the move cannot end here, if it cannot.
    pub refusal: Option<Refusal>,
    pub reach: Vec<Reach>,
    /// The hexes just beyond its reach that something other than their cost closes to it.
    pub barred: Vec<Barred>,
    /// What it could do next without leaving the hex.
    pub extras: Vec<Extra>,
    /// The enemies that could op fire on the way, at the first hex where each could.
    pub threats: Vec<Threat>,
    pub warnings: Vec<String>,
    /// The enemy hexes that it could attack from there, if the action has an attack still to come.
    pub targets: Option<BTreeSet<Hex>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Reach {
    pub hex: Hex,
    /// For the whole move.
    pub cost: String,
    /// What to add to the route.
    pub steps: Vec<MoveStep>,
    /// Whether an enemy could op fire there or on the way.
    pub watched: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Barred {
    pub hex: Hex,
    pub refusal: Refusal,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Extra {
    pub label: String,
    pub cost: String,
    pub step: MoveStep,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Threat {
    pub unit: UnitId,
    pub hex: Hex,
}

fn points(thirds: u16) -> String {
    match (thirds / THIRDS, ["", "⅓", "⅔"][usize::from(thirds % THIRDS)]) {
        (0, fraction) if !fraction.is_empty() => fraction.into(),
        (whole, fraction) => format!("{whole}{fraction}"),
    }
}

pub fn plan(
    board: Board<'_>,
    unit: &Unit,
    action: MovingAction,
    route: &[MoveStep],
) -> Result<Plan, Refusal> {
    let mover = Mover::resume(board, unit, action)?;
    let end = mover.follow(route)?;
    let routes = Routes::new(&mover, end);
    let watched: Vec<Hex> = (routes.ends().filter(|it| !watchers(&mover, it.at).is_empty()))
        .map(|arrival| arrival.at.hex)
        .collect();
    let reach = routes.ends().skip(1).map(|arrival| Reach {
        hex: arrival.at.hex,
        cost: points(arrival.at.spent),
        steps: routes.route(arrival).to_vec(),
        watched: routes.trace(arrival).any(|on_the_way| watched.contains(&on_the_way.at.hex)),
    });
    let extras = mover
        .steps_in_place(end)
        .into_iter()
        .chain(mover.has_facing.then(|| MoveStep::Reverse(end.hex.step(end.facing.opposite()))));
    let extras = extras.filter_map(|step| {
        let cost = points(mover.step(end, step).ok()?.spent - end.spent);
        Some(Extra { label: capitalised(&describe::step(board, step)), cost, step })
    });
    let mut plan = Plan {
        spent: points(end.spent),
        allowance: points(mover.allowance),
        hex: end.hex,
        facing: end.facing,
        refusal: mover.check_route(route).err(),
        reach: reach.collect(),
        barred: barred(&mover, &routes),
        extras: extras.collect(),
        threats: vec![],
        warnings: vec![],
        targets: targets(&mover, end),
    };
    route.iter().try_fold(mover.start, |from, &step| {
        mover.step(from, step).inspect(|&to| plan.note_dangers(&mover, from, step, to))
    })?;
    Ok(plan)
}

fn barred(mover: &Mover<'_>, routes: &Routes) -> Vec<Barred> {
    let reached: BTreeSet<Hex> = routes.ends().map(|arrival| arrival.at.hex).collect();
    let tireless = mover.with_points_to_spare();
    let mut refusals = BTreeMap::new();
    for (arrival, facing) in routes.ends().flat_map(|it| Direction::ALL.map(|facing| (it, facing)))
    {
        let hex = arrival.at.hex.step(facing);
        if mover.board.setup.map.contains(hex) && !reached.contains(&hex) {
            let at = Progress { place: Place::Open, facing, ..arrival.at };
            let refusal = tireless.step(at, MoveStep::To(hex)).err();
            // One way in that lacks only the points is enough to leave the hex open.
            let is_open = refusal.is_none();
            refusals.entry(hex).or_insert(refusal).take_if(|_| is_open);
        }
    }
    refusals
        .into_iter()
        .filter_map(|(hex, refusal)| Some(Barred { hex, refusal: refusal? }))
        .collect()
}

fn targets(mover: &Mover<'_>, at: Progress) -> Option<BTreeSet<Hex>> {
    let (board, unit) = (mover.board, at.applied_to(mover.unit));
    let has_fired = board.state.activation.as_ref().is_some_and(|it| !it.fired.is_empty());
    if mover.action == MovingAction::Advance || has_fired {
        return None;
    }
    let open = |enemy: &&Unit| match mover.action {
        _ if at.ends_action => false,
        MovingAction::Assault => {
            !at.entered_obstacle && board.melee(&unit, enemy.hex, &[], Working::Skipped).is_ok()
        }
        _ => board.shots_at(&unit, enemy, Mode::FireAndMove).next().is_some(),
    };
    Some(board.exposed(!unit.side).filter(open).map(|it| it.hex).collect())
}

/// The enemies that could op fire at the mover at `at`. A concealed squad is taken for riflemen.
fn watchers(mover: &Mover<'_>, at: Progress) -> Vec<UnitId> {
    let mut state = mover.board.state.clone();
    state[mover.unit.id] = at.applied_to(mover.unit);
    state[mover.unit.id].concealed =
        mover.unit.concealed && !mover.board.is_seen_uncovered(&state[mover.unit.id]);
    let board = Board { state: &state, ..mover.board };
    let can_fire = |enemy: &&Unit| {
        board.reactions(enemy, board.unit(mover.unit.id), Trigger::Movement).next().is_some()
    };
    board.standing(!mover.unit.side).filter(can_fire).map(|enemy| enemy.id).collect()
}

impl Plan {
    fn note_dangers(&mut self, mover: &Mover<'_>, from: Progress, step: MoveStep, to: Progress) {
        if step.hex().is_none() && step != MoveStep::Leave {
            return;
        }
        for unit in watchers(mover, to) {
            if self.threats.iter().all(|threat| threat.unit != unit) {
                self.threats.push(Threat { unit, hex: to.hex });
            }
        }
        if step == MoveStep::Leave {
            return;
        }
        if to.reversing && !from.reversing {
            self.warnings.push(format!(
                "It reverses out of {}, facing {}",
                from.hex,
                to.facing.name()
            ));
        }

        for (hex, way) in [(from.hex, "leaving"), (to.hex, "entering")] {
            if mover.board.tests_bog(mover.unit, from.hex, to.hex, hex) {
                let fails = percent(mover.board.bog_roll(mover.unit, hex).chances()[0]);
                self.warnings.push(format!("{fails} to bog down {way} {hex}"));
            }
        }
        match to.stopped_by {
            Some(Marker::Minefield) if to.ends_action => {
                self.warnings.push(format!("Mines at {}", to.hex))
            }
            Some(marker) => {
                self.warnings.push(format!("The {} stops it at {}", marker.name(), to.hex))
            }
            None => {}
        }
    }
}
