//! Where units set up.

use sandtable_core::Stream;

use super::commander::{Commander, RoughUnit};
use super::outlook::{Care, Outlook};
use super::roles::Role;
use super::terrain_grid::Site;
use super::weights::length;
use super::{Worth, best_first};
use crate::model::{Body, Edge, Facing, Placement, Room, Spot, Trait, UnitId};
use crate::plan;
use crate::play::Place;

/// How many of the best places are tried.
const TRIES: usize = 12;

impl Commander<'_> {
    /// Squads first, since the others take their places from them; the dearest of a kind first.
    pub fn by_precedence(&self, units: impl Iterator<Item = UnitId>) -> Vec<RoughUnit> {
        let precedence =
            [Role::Line, Role::Support, Role::Armour, Role::Hunter, Role::Transport, Role::Escort];
        let mut units: Vec<RoughUnit> = units.map(|it| self.figure(it)).collect();
        units.sort_by_key(|&RoughUnit { unit, role, .. }| {
            // Spotters follow their weapons, and Tank Riders their tanks.
            let follows = self.board.is_spotter(unit) || self.board.has(unit, Trait::TankRiders);
            let rank = precedence.iter().position(|&it| it == role);
            (follows, rank, std::cmp::Reverse(self.board.profile(unit).points))
        });
        units
    }

    pub fn deploy(&self, stream: &mut Stream) -> Option<Placement> {
        let (board, side) = (self.board, self.side);
        let units = self.by_precedence(board.to_deploy(side));
        let placement = units.iter().find_map(|me| {
            self.aboard(me)
                .or_else(|| self.place(*me, stream))
                .or_else(|| plan::any_placement(board, me.unit))
        })?;
        let waiting = Placement { ambush: true, ..placement.clone() };
        let lies_in_wait =
            board.may_start_in_ambush(placement.unit) && board.deployed(side, &waiting).is_ok();
        Some(if lies_in_wait { waiting } else { placement })
    }

    /// Aboard a vehicle, for a light team or Tank Riders with a long way to go.
    fn aboard(&self, me: &RoughUnit) -> Option<Placement> {
        let (board, unit) = (self.board, me.unit);
        let rides = me.role == Role::Hunter || board.has(unit, Trait::TankRiders);
        let has_far_to_go =
            rides && self.assignment(me).gap(me.at) > length(self.weights.still_far);
        let transports =
            board.army(self.side).filter(|&it| has_far_to_go && board.place(it) == Place::Table);
        let mut placements =
            transports.map(|it| Placement { unit, spot: Spot::Aboard(it), ambush: false });
        placements.find(|it| board.check_deploying(self.side, unit, &it.spot).is_ok())
    }

    fn place(&self, me: RoughUnit, stream: &mut Stream) -> Option<Placement> {
        let outlook = self.outlook(me);
        let mut sites = self.starting_sites(&outlook, stream).take(TRIES);
        sites.find_map(|(_, site)| self.place_at(&outlook, site))
    }

    /// Where the unit might set up, the best first.
    pub fn starting_sites<'a>(
        &self,
        outlook: &'a Outlook,
        stream: &mut Stream,
    ) -> impl Iterator<Item = (Worth, Site)> + use<'a> {
        let zone = self.board.zone(outlook.me.unit);
        let sites = self.grid.sites_in(zone.bounds).filter(|it| zone.holds(Body::point(it.at)));
        let mut hopes = Vec::with_capacity(128);
        hopes.extend(sites.map(|site| (0.0, (self.weights.jitter * stream.share(), site))));
        outlook.hope_for(&mut hopes, |&(_, site)| (site, false));
        hopes.iter_mut().for_each(|(hope, (whim, _))| *hope += *whim);
        let sites = best_first(hopes, |_, (whim, site): (Worth, Site)| {
            let worth = || outlook.prospect(site, false, Care::Full).standing + whim;
            let is_indoors = outlook.commander.grid.stations[site.station].building.is_some();
            (is_indoors || !outlook.is_taken(site.at)).then(|| (worth(), (whim, site)))
        });
        sites.map(|(worth, (_, site))| (worth, site))
    }

    pub fn place_at(&self, outlook: &Outlook, site: Site) -> Option<Placement> {
        let (board, unit) = (self.board, outlook.me.unit);
        let spot = match self.grid.stations[site.station].building {
            Some(building) => self.room_in(building, &outlook.me)?,
            None => {
                let facing = outlook.front(site.at).filter(|&it| is_forward(it, self));
                plan::placement(board, unit, site.at, facing)?.spot
            }
        };
        board.check_deploying(self.side, unit, &spot).ok()?;
        Some(Placement { unit, spot, ambush: false })
    }

    /// Loopholed if it has a blank wall. A unit that will stay takes the highest free floor, which
    /// leaves the door to others. Shells cannot be lobbed from indoors.
    fn room_in(&self, building: u8, me: &RoughUnit) -> Option<Spot> {
        let board = self.board;
        let lobs = board.team_weapon(me.unit).is_some_and(|it| it.indirect.is_some());
        let openings = board.building(building).storeys.filter(|_| !lobs)?.openings;
        let loophole = (0..).zip(openings).find(|it| it.1 == 0).map(|it| it.0);
        let rooms = (0..board.floors(building)).map(|floor| Room { building, floor });
        let mut free = rooms.filter(|&room| board.check_room(me.unit, room).is_ok());
        let stays = me.role == Role::Support && self.weights.making_room > 0.0;
        Some(Spot::Inside { room: if stays { free.next_back() } else { free.next() }?, loophole })
    }
}

fn is_forward(facing: Facing, commander: &Commander) -> bool {
    Edge::of(commander.side).inward().pivots_to(facing) < 2
}
