//! Placing things at a point: objectives and bases, and markers that have gone astray.

use sandtable_core::scoring::Deed;
use sandtable_core::{Reading, Refusal, Rule, Side};

use super::Zone;
use crate::model::{
    Battle, Body, Going, Handful, INCH, Length, News, Point, Report, Zones, in_inches, rules,
};
use crate::play::{Board, Cloud, DecisionPoint, Marker, Objective, Referee, STRAY_SMOKE, Task};

pub const OBJECTIVES_APART: Length = 12 * INCH;
pub const OBJECTIVES_FROM_EDGE: Length = 6 * INCH;
const BASE_FROM_CENTRE_LINE: Length = 20 * INCH;

impl<'a> Board<'a> {
    pub fn check_mark(self, side: Side, marker: Marker, at: Point) -> Result<(), Refusal> {
        let table = &self.setup.table;
        rules::MEASURING.require(table.bounds().contains(at), "That is off the table.")?;
        let reachable = || {
            !self
                .pieces_where(|bounds| bounds.contains(at))
                .any(|(terrain, it)| terrain.going == Going::Impassable && it.contains(at))
        };
        let near = |rule: Rule, from: Point, within: Length| match at.is_within(within, from) {
            true => Ok(()),
            false => rule.refuse(format!("It can be moved only {}.", in_inches(within))),
        };
        match marker {
            Marker::Objective => {
                let rule = rules::KEY_POSITIONS;
                rule.require(
                    table.bounds().grown(-OBJECTIVES_FROM_EDGE - 1).contains(at),
                    "It must be over 6″ from every edge.",
                )?;
                let apart = self
                    .position
                    .objectives
                    .iter()
                    .all(|other| !other.at.is_within(OBJECTIVES_APART, at));
                rule.require(apart, "It must be over 12″ from other objectives.")?;
                rule.require(reachable(), "Men must be able to stand there.")
            }
            Marker::Base => {
                let rule = rules::DEMOLITION;
                rule.require(
                    self.home_zone(side).holds(Body::point(at)),
                    "It must be in your own zone.",
                )?;
                // A drawn zone may lie anywhere, and itself says how far back a base can be.
                let is_drawn = matches!(self.setup.mission.zones, Zones::Drawn(_));
                rule.require(
                    is_drawn || (at.y - table.depth / 2).abs() <= BASE_FROM_CENTRE_LINE,
                    "It must be within 20″ of the centre line.",
                )?;
                rule.require(reachable(), "Men must be able to stand there.")
            }
            Marker::Barrage { observer, from, within, astray } => {
                near(rules::BARRAGE, from, within)?;
                rules::BARRAGE.require(
                    astray || self.sees_point(observer, at),
                    "The observer must be able to see that point.",
                )
            }
            Marker::Smoke(cloud) => near(rules::SMOKE, cloud.centre, STRAY_SMOKE),
        }
    }

    /// Where the next objective of Key Positions may go, terrain aside.
    pub fn objective_zone(self) -> Zone {
        let others = self.position.objectives.iter().map(|it| (it.at, OBJECTIVES_APART));
        Zone::rectangle(self.setup.table.bounds().grown(-OBJECTIVES_FROM_EDGE), others)
    }

    /// The legal places for a marker, on a grid `step` apart.
    pub fn marks(
        self,
        side: Side,
        marker: Marker,
        step: Length,
    ) -> impl Iterator<Item = Point> + use<'a> {
        let grid = self.setup.table.grid(step);
        grid.filter(move |&at| self.check_mark(side, marker, at).is_ok())
    }
}

impl Referee<'_> {
    pub(super) fn put_down(&mut self, kind: Deed, at: Point, holder: Option<Side>) {
        let kind = (self.setup.mission.battle == Battle::Own).then_some(kind);
        self.state.position.objectives.push(Objective { holder, kind, ..Objective::at(at) });
    }

    pub fn objectives_rolled(&mut self, face: Reading) {
        let left = Handful::D3.plus(4).read(face);
        self.log.news(rules::KEY_POSITIONS, News::ObjectivesRolled(left));
        self.push(Task::PlaceObjectives { marker: Marker::Objective, left, side: Side::A });
    }

    /// Objectives that no longer fit on the table are left out.
    pub fn place_objectives(&mut self, marker: Marker, left: u8, side: Side) {
        if left > 0 && self.board().marks(side, marker, INCH).next().is_some() {
            self.push(Task::PlaceObjectives { marker, left: left - 1, side: !side });
            self.ask(side, DecisionPoint::Mark(marker));
        }
    }

    /// Places a marker, or with `None` leaves it where it is.
    pub fn mark(&mut self, side: Side, marker: Marker, at: Option<Point>) -> Result<(), Refusal> {
        at.map_or(Ok(()), |at| self.board().check_mark(side, marker, at))?;
        match (marker, at) {
            (Marker::Objective, None) => {
                return rules::KEY_POSITIONS.refuse("The objective must be placed.");
            }
            (Marker::Base, None) => return rules::DEMOLITION.refuse("The base must be placed."),
            (Marker::Objective | Marker::Base, Some(at)) => {
                let base = marker == Marker::Base;
                let kind = if base { Deed::Base } else { Deed::Objective };
                self.put_down(kind, at, base.then_some(side));
                self.log.news(
                    if base { rules::DEMOLITION } else { rules::KEY_POSITIONS },
                    News::MarkerPlaced { side, base },
                );
            }
            (Marker::Barrage { observer, .. }, Some(to)) => {
                self.move_barrage(observer, to);
                self.log.news(rules::BARRAGE, News::MarkerMoved(side));
            }
            (Marker::Barrage { .. }, None) => {}
            (Marker::Smoke(cloud), at) => {
                self.lay_smoke(Cloud { centre: at.unwrap_or(cloud.centre), ..cloud })
            }
        }
        Ok(())
    }
}
