//! Forms platoons from the units that a list leaves in none.

use super::platoons::{self, board, check_army, too_many_transports, transport_allowance};
use super::{Faults, Formation, Unit, seating};
use crate::content::catalogue::{Catalogue, Role};
use crate::model::rules::PLATOON_SLOTS;

/// Every mix of platoons is tried, and with more leaders there would be too many.
const MOST_LEADERS: usize = 8;
/// Only a data pack with many kinds of platoon comes near this.
const MOST_MIXES: usize = 2000;
const LEADERS: [Role; 2] = [Role::PlatoonCommander, Role::CommandVehicle];

/// An army whose platoons are not all known yet.
pub struct Fitting<'a, 'c> {
    pub catalogue: &'c Catalogue,
    pub units: &'a [Unit<'c>],
    pub named: Vec<Formation<'c>>,
    /// The units that are in none of those.
    pub loose: Vec<usize>,
    /// The kinds of platoon that an event forbids.
    pub barred: &'a [String],
    /// Where the list starts.
    pub offset: usize,
}

impl<'c> Fitting<'_, 'c> {
    /// The army's platoons if they can be legal, and otherwise those with the fewest faults.
    pub fn best(&self) -> (Vec<Formation<'c>>, Faults) {
        let is_leader = |index: &usize| LEADERS.contains(&self.units[*index].role());
        let mut leaders: Vec<usize> = self.loose.iter().copied().filter(is_leader).collect();
        leaders.sort_by_key(|&leader| self.units[leader].role());
        let is_too_many = |count: &usize| {
            *count > MOST_LEADERS || self.count_mixes(&leaders[..*count]) > MOST_MIXES
        };
        if let Some(count) = (1..=leaders.len()).find(is_too_many) {
            let mut faults = Faults::default();
            let message = format!("a list of more than {} platoons must name them", count - 1);
            faults.breaks(PLATOON_SLOTS, self.offset, message);
            return (self.named.clone(), faults);
        }
        let fits = self.mixes(&leaders).into_iter().map(|mix| self.fill(mix));
        fits.min_by_key(|(_, faults)| faults.0.len()).unwrap_or_else(|| self.fill(Vec::new()))
    }

    /// How many [`mixes`](Self::mixes) there are.
    fn count_mixes(&self, leaders: &[usize]) -> usize {
        let of_role = |role: Role| {
            let kinds = self.catalogue.selectors().filter(|(_, kind)| kind.takes(role)).count();
            let alike = leaders.iter().filter(|&&leader| self.units[leader].role() == role);
            (1..=alike.count()).fold(1, |mixes, nth| mixes * (kinds.max(1) + nth - 1) / nth)
        };
        LEADERS.map(of_role).iter().product()
    }

    /// Every way to give each of `leaders` an empty platoon, but for their order.
    fn mixes(&self, leaders: &[usize]) -> Vec<Vec<Formation<'c>>> {
        let Some((&last, earlier)) = leaders.split_last() else { return vec![Vec::new()] };
        let (role, offset) = (self.units[last].role(), self.units[last].offset);
        let follows_his_like = earlier.last().is_some_and(|&one| self.units[one].role() == role);
        let mut mixes = Vec::new();
        for mix in self.mixes(earlier) {
            let first = mix.last().filter(|_| follows_his_like).map(|platoon| platoon.kind);
            let kinds = self.catalogue.selectors().filter(|(_, selector)| selector.takes(role));
            let kinds = kinds.skip_while(|(kind, _)| first.is_some_and(|first| first != *kind));
            mixes.extend(kinds.map(|(kind, selector)| {
                let platoon = Formation { kind, selector, members: Vec::new(), offset };
                mix.iter().cloned().chain([platoon]).collect()
            }));
        }
        mixes
    }

    fn fill(&self, mut formed: Vec<Formation<'c>>) -> (Vec<Formation<'c>>, Faults) {
        let mut left = self.loose.clone();
        for seat in seating::seat(&formed, &self.loose, self.units) {
            formed[seat.platoon].members.extend(seat.unit);
            left.retain(|&unit| Some(unit) != seat.unit);
        }
        // A unit with no free slot joins a platoon anyway, so that its check reports the excess.
        left.retain(|&unit| {
            let role = self.units[unit].role();
            let home = formed.iter_mut().find(|platoon| platoon.selector.takes(role));
            home.map(|platoon| platoon.members.push(unit)).is_none()
        });
        self.share_transports(&mut formed, &mut left);
        let all: Vec<Formation> = self.named.iter().cloned().chain(formed).collect();
        let mut faults = check_army(&all, self.units, self.catalogue, self.barred, self.offset);
        self.report_homeless(&left, &mut faults);
        (all, faults)
    }

    /// Gives transports first to the platoons that must ride, then to the rest up to their limits.
    fn share_transports(&self, formed: &mut [Formation], left: &mut Vec<usize>) {
        let spare = platoons::transports(left, self.units);
        let mut spare_left = spare.clone();
        for platoon in formed.iter_mut().filter(|platoon| platoon.selector.all_ride) {
            let used = board(&platoon.members, &spare_left, self.units).used;
            platoon.members.extend(spare_left.extract_if(.., |one| used.contains(one)));
        }
        for Formation { members, .. } in formed {
            let has = platoons::transports(members, self.units).len();
            let room = transport_allowance(members, self.units).saturating_sub(has);
            members.extend(spare_left.drain(..room.min(spare_left.len())));
        }
        left.retain(|unit| !spare.contains(unit) || spare_left.contains(unit));
    }

    /// Only a company commander and his transport may be outside every platoon.
    fn report_homeless(&self, left: &[usize], faults: &mut Faults) {
        if too_many_transports(left, self.units).is_some() {
            let cause = too_many_transports(&self.loose, self.units)
                .unwrap_or("has a transport that no platoon can take".into());
            faults.breaks(PLATOON_SLOTS, self.offset, format!("the army {cause}"));
        }
        for unit in left.iter().map(|&index| &self.units[index]) {
            if !matches!(unit.role(), Role::Transport | Role::CompanyCommander) {
                let message = format!(
                    "{}: it is in no platoon; it needs a place in one with its own leader ({})",
                    unit.entry.name,
                    platoons::homes_of(unit.role(), self.catalogue).join(" or ")
                );
                faults.breaks(PLATOON_SLOTS, unit.offset, message);
            }
        }
    }
}
