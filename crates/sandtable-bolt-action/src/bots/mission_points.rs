//! What the mission pays for, as places to go and as a share of a side's attention.

use sandtable_core::scoring::{self, Deed};
use sandtable_core::{BySide, Side};

use super::commander::Commander;
use crate::model::{Battle, Length, Point, Setup, polygon};
use crate::play::{Board, Objective, Place, Zone};

/// For each of an own mission's awards, the middle of each side's area and the room round it.
pub type Middles = Vec<BySide<(Point, Length)>>;

pub fn middles(setup: &Setup) -> Middles {
    let awards = setup.mission.own.iter().flat_map(|own| &own.scoring);
    let middle = |award, side| polygon::roomiest(&Zone::of_award(setup, award, side).corners());
    awards.map(|award| BySide::from_fn(|side| middle(award, side))).collect()
}

/// Somewhere that the mission wants men: an objective, a base, the marker or an area.
#[derive(Clone, Copy)]
pub struct MissionPoint {
    pub objective: Objective,
    pub deed: Deed,
    /// How far from its point an area reaches.
    pub room: Option<Length>,
    /// The most victory points that it can yet bring a side, in an own mission.
    pub points: f32,
    /// Whether every turn's delay costs points.
    pub is_urgent: bool,
}

/// How much each deed matters, beside the one that matters most.
#[derive(Clone, Copy)]
pub struct Priorities {
    /// The built-in battle whose habits suit this one best.
    pub like: Battle,
    /// The most victory points that one deed can yet bring.
    pub top: f32,
}

impl Priorities {
    pub fn of(board: Board) -> Priorities {
        if board.battle() != Battle::Own {
            return Priorities { like: board.battle(), top: 1.0 };
        }
        let worths = Deed::ALL.map(|deed| (to_either(board, deed), deed));
        let (top, deed) = super::best(worths).unwrap_or((1.0, Deed::Kill));
        let like = match deed {
            Deed::Objective | Deed::Area => Battle::KeyPositions,
            Deed::UnitInArea | Deed::Exit => Battle::Breakthrough,
            Deed::Kill => Battle::SeekAndDestroy,
            Deed::Base => Battle::Demolition,
            Deed::Marker => Battle::TopSecret,
        };
        Priorities { like, top: top.max(1.0) }
    }
}

fn last_turn(board: Board) -> u8 {
    board.setup.mission.turns.max(board.position.turn)
}

fn to_side(board: Board, deed: Deed, side: Side) -> f32 {
    let awards = &board.setup.victory().scoring;
    scoring::worth(awards, deed, side, board.position.turn, last_turn(board))
}

/// What one side stands to gain, the other gains by preventing.
fn to_either(board: Board, deed: Deed) -> f32 {
    to_side(board, deed, Side::A).max(to_side(board, deed, Side::B))
}

impl Commander<'_> {
    /// How much `points` matter. The built-in battles have weights of their own, so there it is 1.
    pub fn share(&self, points: f32) -> f32 {
        if self.board.battle() == Battle::Own { points / self.priorities.top } else { 1.0 }
    }

    pub fn share_of(&self, deed: Deed) -> f32 {
        self.share(to_side(self.board, deed, self.side))
    }

    /// How much a unit of `side` being destroyed matters, for what that scores and what it prevents.
    pub fn share_of_losing(&self, side: Side) -> f32 {
        let board = self.board;
        let forgone = to_side(board, Deed::Exit, side).max(to_side(board, Deed::UnitInArea, side));
        self.share(to_side(board, Deed::Kill, !side).max(forgone))
    }

    pub fn kills_decide(&self) -> bool {
        self.priorities.like == Battle::SeekAndDestroy
    }

    /// Whether the battle would be won if it ended now.
    pub fn is_winning(&self) -> bool {
        self.board.standing().side() == Some(self.side)
    }

    /// All that is still to be fought over.
    pub fn mission_points(&self) -> &[MissionPoint] {
        self.mission_points.get_or_init(|| self.find_mission_points())
    }

    fn find_mission_points(&self) -> Vec<MissionPoint> {
        let board = self.board;
        let (awards, is_own) = (&board.setup.victory().scoring, board.battle() == Battle::Own);
        let is_settled = move |it: &Objective| {
            it.demolished || it.carrier.is_some_and(|unit| board.place(unit) == Place::Left)
        };
        let open = board.position.objectives.iter().filter(move |it| !is_own || !is_settled(it));
        let objectives = open.map(move |&objective| {
            let deed = board.kind_of(&objective);
            let is_urgent = awards.iter().any(|award| award.deed == deed && award.each_turn);
            let points = if is_own { to_either(board, deed) } else { 1.0 };
            MissionPoint { objective, deed, room: None, points, is_urgent }
        });
        let areas = awards.iter().zip(&self.survey.middles).flat_map(move |(award, middles)| {
            let is_wanted = move |&side: &Side| match award.deed {
                // An area that both sides want is listed once.
                Deed::Area if award.area.is_some() => side == award.side.unwrap_or(self.side),
                Deed::Area => award.is_open_to(side),
                Deed::UnitInArea => side == self.side && award.is_open_to(side),
                _ => false,
            };
            Side::BOTH.into_iter().filter(is_wanted).map(move |side| {
                let (at, room) = middles[side];
                let holds =
                    |&it: &Side| (award.area.is_some() || it == side) && board.count(award, it) > 0;
                let holder =
                    Side::BOTH.into_iter().find(holds).filter(|_| award.deed == Deed::Area);
                MissionPoint {
                    objective: Objective { holder, ..Objective::at(at) },
                    deed: award.deed,
                    room: Some(room),
                    points: award.worth(board.position.turn, last_turn(board)).into(),
                    is_urgent: award.each_turn,
                }
            })
        });
        objectives.chain(areas).collect()
    }
}
