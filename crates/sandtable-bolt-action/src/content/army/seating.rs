//! Matches units to the slots of platoons, filling as many as can be filled.

use super::{Formation, Unit};
use crate::content::catalogue::Slot;

/// Room for one unit.
pub struct Seat<'c> {
    /// An index into the platoons.
    pub platoon: usize,
    pub slot: &'c Slot,
    required: bool,
    /// The units that could sit here, the most welcome first.
    suited: Vec<usize>,
    pub unit: Option<usize>,
}

/// Seats `members` in `platoons`. No optional seat is filled at the cost of a required one.
pub fn seat<'c>(platoons: &[Formation<'c>], members: &[usize], units: &[Unit]) -> Vec<Seat<'c>> {
    let mut seats = Vec::new();
    for (index, platoon) in platoons.iter().enumerate() {
        for slot in platoon.selector.slots.values() {
            let fits = |unit: &usize| slot.roles.contains(&platoon.role_of(&units[*unit]));
            let mut suited: Vec<usize> = members.iter().copied().filter(fits).collect();
            if platoon.selector.all_ride {
                suited.sort_by_key(|&unit| units[unit].men_on_foot());
            }
            seats.extend((0..slot.most).map(|nth| Seat {
                platoon: index,
                slot,
                required: nth < slot.least,
                suited: suited.clone(),
                unit: None,
            }));
        }
    }
    // A platoon that must carry everyone picks its required units first, and takes others last.
    seats.sort_by_key(|seat| {
        (!seat.required, platoons[seat.platoon].selector.all_ride != seat.required)
    });
    let mut seat_of = vec![None; units.len()];
    let mut tried = vec![false; units.len()];
    for seat in 0..seats.len() {
        // Units that could not be moved out of their seats. They are skipped until a seat changes.
        if fill(seat, &mut seats, &mut seat_of, &mut tried) {
            tried.fill(false);
        }
    }
    seats
}

/// How many of the seats of `slot` are taken.
pub fn filled(seats: &[Seat], slot: &Slot) -> usize {
    seats.iter().filter(|seat| std::ptr::eq(seat.slot, slot) && seat.unit.is_some()).count()
}

/// Finds `seat` a unit, taking one from another seat if that can be filled again.
fn fill(
    seat: usize,
    seats: &mut [Seat],
    seat_of: &mut [Option<usize>],
    tried: &mut [bool],
) -> bool {
    let suited = seats[seat].suited.clone();
    let found = suited.iter().copied().find(|&unit| seat_of[unit].is_none()).or_else(|| {
        suited.iter().copied().find(|&unit| {
            !std::mem::replace(&mut tried[unit], true)
                && seat_of[unit].is_some_and(|other| fill(other, seats, seat_of, tried))
        })
    });
    let Some(unit) = found else { return false };
    (seats[seat].unit, seat_of[unit]) = (Some(unit), Some(seat));
    true
}
