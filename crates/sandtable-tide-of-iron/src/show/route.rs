//! A route being planned on the board.

use sandtable_core::Refusal;
use sandtable_core::odds::percent;
use serde::Serialize;
use ts_rs::TS;

use super::{capitalised, describe};
use crate::decision::{MovingAction, Step};
use crate::hex::{Direction, Hex};
use crate::markers::Marker;
use crate::play::{Board, Mover, Progress, Routes, THIRDS, Trigger};
use crate::unit::{Unit, UnitId};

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
    /// What it could do next without leaving the hex.
    pub extras: Vec<Extra>,
    /// The enemies that could op fire on the way, at the first hex where each could.
    pub threats: Vec<Threat>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Reach {
    pub hex: Hex,
    /// For the whole move.
    pub cost: String,
    /// What to add to the route.
    pub steps: Vec<Step>,
    /// Whether an enemy could op fire there.
    pub watched: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Extra {
    pub label: String,
    pub cost: String,
    pub step: Step,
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
    route: &[Step],
) -> Result<Plan, Refusal> {
    let mover = if board.state.activation.is_some() {
        Mover::active(board)
    } else {
        Mover::new(board, unit, action)?
    };
    let end = mover.follow(route)?;
    let routes = Routes::new(&mover, end);
    let reach = routes.ends().skip(1).map(|arrival| Reach {
        hex: arrival.at.hex,
        cost: points(arrival.at.spent),
        steps: routes.route(arrival).to_vec(),
        watched: !watchers(&mover, arrival.at).is_empty(),
    });
    let extras = mover
        .steps_in_place(end)
        .chain(mover.has_facing.then(|| Step::Reverse(end.hex.step(end.facing.opposite()))));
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
        extras: extras.collect(),
        threats: vec![],
        warnings: vec![],
    };
    route.iter().try_fold(mover.start, |from, &step| {
        mover.step(from, step).inspect(|&to| plan.note_dangers(&mover, from, step, to))
    })?;
    Ok(plan)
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
    fn note_dangers(&mut self, mover: &Mover<'_>, from: Progress, step: Step, to: Progress) {
        if step.hex().is_none() && step != Step::Leave {
            return;
        }
        for unit in watchers(mover, to) {
            if self.threats.iter().all(|threat| threat.unit != unit) {
                self.threats.push(Threat { unit, hex: to.hex });
            }
        }
        if step == Step::Leave {
            return;
        }
        let fails = percent(mover.board.bog_roll(mover.unit).chances()[0]);
        for (hex, way) in [(from.hex, "leaving"), (to.hex, "entering")] {
            if mover.tests_bog(from.hex, to.hex, hex) {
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
