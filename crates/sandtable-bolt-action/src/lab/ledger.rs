//! What each unit killed, held and lost in one battle.

use sandtable_core::{Account, BySide, Entry, Ledger};

use crate::BoltAction;
use crate::event::{Event, Fate, Happening, News};
use crate::field::Field;
use crate::frame::{Chance, Frame};
use crate::geometry::Body;
use crate::setup::{Profile, Setup, UnitId};
use crate::state::{Objective, State};
use crate::victory::CAPTURE_RANGE;

const TENTHS: u64 = 10;

/// Losses are valued as the debrief values them, and go to the enemy unit whose attack was being
/// resolved. That includes the rout or the failed check that the attack led to.
pub struct Books {
    pages: Vec<Page>,
    /// Each side's unit in the attack being resolved.
    engaged: BySide<Option<UnitId>>,
}

struct Page {
    account: Account,
    is_spotter: bool,
    /// A vehicle counts as one man.
    strength: u64,
    men_lost: u64,
}

impl Books {
    pub fn open(setup: &Setup) -> Books {
        let page = |profile: &Profile| Page {
            account: Account {
                name: profile.name.clone(),
                side: profile.side,
                points: profile.points.into(),
                killed: 0,
                lost: 0,
                held: 0,
                taken: 0,
                destroyed: false,
            },
            is_spotter: profile.spotter_for.is_some(),
            strength: profile.men.len().max(1) as u64,
            men_lost: 0,
        };
        Books { pages: setup.units.iter().map(page).collect(), engaged: BySide::default() }
    }

    fn account(&mut self, unit: UnitId) -> &mut Account {
        &mut self.pages[unit.index()].account
    }

    fn engage(&mut self, units: &[UnitId]) {
        self.engaged = BySide::default();
        for &unit in units {
            let side = self.account(unit).side;
            self.engaged[side] = Some(unit);
        }
    }

    fn hear(&mut self, unit: UnitId, happening: &Happening) {
        match *happening {
            Happening::OrderedToAssault(enemy)
            | Happening::OpensFire(enemy)
            | Happening::Fights { enemy, .. }
            | Happening::Rams { target: enemy } => self.engage(&[enemy, unit]),
            Happening::Casualties(ref fallen) => self.lose(unit, fallen.len() as u64, true),
            Happening::Destroyed(fate) => {
                let in_action = !matches!(fate, Fate::Fled | Fate::Stranded | Fate::NeverArrived);
                self.lose(unit, u64::MAX, in_action);
                self.account(unit).destroyed = true;
            }
            Happening::Captures
            | Happening::TakesMarker
            | Happening::Demolishes(true)
            | Happening::LeavesTable => self.account(unit).taken += 1,
            _ => {}
        }
    }

    fn lose(&mut self, unit: UnitId, men: u64, in_action: bool) {
        let Page { account, strength, men_lost, .. } = &mut self.pages[unit.index()];
        *men_lost = men_lost.saturating_add(men).min(*strength);
        let worth = u64::from(account.points) * TENTHS * *men_lost / *strength - account.lost;
        account.lost += worth;
        if let Some(killer) = self.engaged[!account.side].filter(|_| in_action) {
            self.account(killer).killed += worth;
        }
    }

    fn end_turn(&mut self, field: Field) {
        for unit in field.all_fielded() {
            let holds = |it: &Objective| {
                let near = field.is_within(unit, CAPTURE_RANGE, Body::point(it.at));
                it.carrier == Some(unit) || it.holder == Some(field.side(unit)) && near
            };
            self.account(unit).held += u64::from(field.position.objectives.iter().any(holds));
        }
    }
}

impl Ledger<BoltAction> for Books {
    fn note(&mut self, setup: &Setup, state: &State, events: &[Entry<Event>]) {
        for Entry { event, .. } in events {
            match event {
                Event::Unit(unit, happening, _) => self.hear(*unit, happening),
                Event::Battle(News::Turn(2..) | News::Over { .. }) => {
                    self.end_turn(Field { setup, position: &state.position });
                    self.engage(&[]);
                }
                Event::Battle(News::DieDrawn(_)) => self.engage(&[]),
                Event::Battle(_) => {}
            }
        }
        // No event says whose barrage or aircraft is arriving.
        if let Some(Frame::Roll(_, Chance::StrikeTiming(observer))) = state.frames.last() {
            self.engage(&[*observer]);
        }
    }

    fn accounts(&self) -> Vec<Account> {
        self.pages.iter().filter(|page| !page.is_spotter).map(|page| page.account.clone()).collect()
    }
}
