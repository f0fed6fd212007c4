//! Describing a position.

use sandtable_bolt_action::BoltAction;
use sandtable_bolt_action::content::scenario::read_with;
use sandtable_bolt_action::model::{
    Draft, Edge, Facing, INCH, Length, Order, Point, Profile, Setup,
};
use sandtable_bolt_action::play::{GUN_RADIUS, MAN_RADIUS, Objective, Position, Unit};
use sandtable_core::testing::Script;
use sandtable_core::testing::coverage::Watched;
use sandtable_core::{Log, Pack, Storage};

use super::*;
use crate::lists::pick;

/// From the middle of one man to the next, which leaves half an inch between their bases.
const PITCH: Length = 3 * INCH / 2;

pub fn point(x: impl Into<f64>, y: impl Into<f64>) -> Point {
    let length = |inches: f64| (inches * f64::from(INCH)).round() as Length;
    Point::new(length(x.into()), length(y.into()))
}

type Edit<T> = Box<dyn Fn(&mut T)>;

#[derive(Default)]
pub struct Layout {
    units: Vec<(Side, String, Point)>,
    terrain: String,
    mission: String,
    switches: Vec<String>,
    packs: Vec<Pack>,
    draft_edits: Vec<Edit<Draft>>,
    position_edits: Vec<Edit<Position>>,
}

/// [`A`] at (30, 60), facing [`B`] `range` inches away. Neither has national rules.
pub fn duel(a: &str, b: &str, range: impl Into<f64>) -> Layout {
    Layout::default().a(a, 30, 60).b(b, 30, 60.0 - range.into())
}

impl Layout {
    /// Adds a unit to side A, written as for [`pick`]. A `spotter` follows his weapon.
    pub fn a(mut self, brief: &str, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        self.units.push((Side::A, brief.into(), point(x, y)));
        self
    }

    pub fn b(mut self, brief: &str, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        self.units.push((Side::B, brief.into(), point(x, y)));
        self
    }

    pub fn terrain(mut self, kind: &str, points: &[[f64; 2]]) -> Self {
        self.terrain += &format!("[[table.terrain]]\nkind = '{kind}'\npoints = {points:?}\n");
        self
    }

    /// A rectangle, given by its left, top, right and bottom.
    pub fn area(self, kind: &str, edges: [impl Into<f64>; 4]) -> Self {
        let [left, top, right, bottom] = edges.map(Into::into);
        self.terrain(kind, &[[left, top], [right, top], [right, bottom], [left, bottom]])
    }

    /// An area right across the middle of the table.
    pub fn band(self, kind: &str, top: impl Into<f64>, bottom: impl Into<f64>) -> Self {
        self.area(kind, [10.0, top.into(), 62.0, bottom.into()])
    }

    /// An obstacle right across the middle of the table.
    pub fn across(self, kind: &str, y: impl Into<f64>) -> Self {
        let y = y.into();
        self.terrain(kind, &[[10.0, y], [62.0, y]])
    }

    /// A building 6″ square, with one opening in each wall but the far one. Its near opening is at
    /// (31, `y`). It must be the first terrain.
    pub fn house(mut self, kind: &str, y: u8, floors: u8) -> Self {
        self = self.area(kind, [28, y - 6, 34, y]);
        self.terrain += &format!("floors = {floors}\nopenings = [0, 1, 1, 1]\n");
        self
    }

    /// The lines of the scenario's `[mission]`.
    pub fn mission(mut self, toml: &str) -> Self {
        self.mission = toml.into();
        self
    }

    pub fn switch(mut self, name: &str, on: bool) -> Self {
        self.switches.extend(on.then(|| name.into()));
        self
    }

    /// Adds a data pack with these lines.
    pub fn pack(mut self, toml: &str) -> Self {
        let text = format!("game = 'bolt-action'\n{toml}");
        self.packs.push(Pack { name: "club.toml".into(), text });
        self
    }

    /// Adds a player's own rule called [`OURS`], with an entry for each of these sets of lines.
    pub fn rule(self, entries: &[&str]) -> Self {
        let entry = |lines: &&str| format!("[[rules]]\nid = 'ours'\ntitle = 'Ours'\n{lines}\n");
        self.pack(&entries.iter().map(entry).collect::<String>()).switch("ours", true)
    }

    pub fn refit(mut self, edit: impl Fn(&mut Draft) + 'static) -> Self {
        self.draft_edits.push(Box::new(edit));
        self
    }

    pub fn nation(self, side: Side, nation: Nation) -> Self {
        self.refit(move |draft| draft.forces[side].nation = Some(nation))
    }

    /// Makes side A British.
    pub fn british(self, characteristic: Characteristic) -> Self {
        self.nation(Side::A, Nation::GreatBritain)
            .refit(move |draft| draft.forces.a.characteristic = Some(characteristic))
    }

    pub fn with(self, unit: UnitId, given: Trait) -> Self {
        self.refit(move |draft| draft.units[unit.index()].traits |= given)
    }

    pub fn arrange(mut self, edit: impl Fn(&mut Position) + 'static) -> Self {
        self.position_edits.push(Box::new(edit));
        self
    }

    pub fn set(self, unit: UnitId, edit: impl Fn(&mut Unit) + 'static) -> Self {
        self.arrange(move |position| edit(&mut position.units[unit.index()]))
    }

    pub fn turn(self, turn: u8) -> Self {
        self.arrange(move |position| position.turn = turn)
    }

    pub fn pinned(self, unit: UnitId, pins: u8) -> Self {
        self.set(unit, move |it| it.pins = pins)
    }

    pub fn ordered(self, unit: UnitId, order: Order) -> Self {
        self.set(unit, move |it| it.order = Some(order))
    }

    /// Leaves the unit only its first `models`.
    pub fn reduced(self, unit: UnitId, models: usize) -> Self {
        self.set(unit, move |it| it.models.truncate(models))
    }

    /// Turns the unit clockwise by right angles.
    pub fn turned(self, unit: UnitId, quarters: usize) -> Self {
        self.set(unit, move |it| it.facing = (0..quarters).fold(it.facing, |to, _| to.right()))
    }

    pub fn placed(self, unit: UnitId, place: Place) -> Self {
        self.set(unit, move |it| it.lift_to(place))
    }

    pub fn inside(self, unit: UnitId, floor: u8) -> Self {
        self.placed(unit, Place::Inside(Room { building: 0, floor }))
    }

    /// The game just before a die is drawn, in turn 1 unless told otherwise.
    pub fn start(self) -> Game {
        let setup = self.setup();
        let mut position = Position { turn: 1, ..Position::new(&setup) };
        position.objectives = setup.mission.objectives.iter().copied().map(Objective::at).collect();
        for (id, (.., front)) in setup.unit_ids().zip(&self.units) {
            line_up(&mut position.units[id.index()], setup.profile(id), *front);
        }
        self.position_edits.iter().for_each(|edit| edit(&mut position));
        let state = BoltAction::restore(&setup, position).unwrap();
        Game(Watched(Script { setup, state, log: Log::full() }))
    }

    /// The game from its very beginning, with nothing deployed.
    pub fn begin(self) -> Game {
        Game(Watched(Script::new(self.setup())))
    }

    pub fn setup(&self) -> Setup {
        let [a, b] = Side::BOTH.map(|side| {
            let own = self.units.iter().filter(|it| it.0 == side && it.1 != "spotter");
            own.map(|it| pick(&it.1)).collect::<Vec<_>>().join(", ")
        });
        let Layout { mission, terrain, .. } = self;
        let text = format!(
            "game = 'bolt-action'\na.units = [{a}]\nb.units = [{b}]\n\
             [mission]\n{mission}\n[table]\nsize = [72, 72]\n{terrain}"
        );
        let on: Vec<_> = self.switches.iter().map(String::as_str).collect();
        let read = read_with(&text, &on, &self.packs);
        let mut draft = Draft::from(read.unwrap_or_else(|why| panic!("{why}")));
        self.letter(&mut draft.units);
        self.draft_edits.iter().for_each(|edit| edit(&mut draft));
        Setup::try_from(draft).unwrap_or_else(|why| panic!("{why}"))
    }

    /// A scenario lists side A first. This puts its units back in the order that they were named.
    fn letter(&self, units: &mut Vec<Profile>) {
        let mut letters: Vec<usize> = (0..self.units.len()).collect();
        letters.sort_by_key(|&letter| self.units[letter].0 == Side::B);
        let mut lettered: Vec<_> = letters.iter().zip(units.drain(..)).collect();
        lettered.sort_by_key(|(letter, _)| **letter);
        units.extend(lettered.into_iter().map(|(_, profile)| Profile {
            spotter_for: profile.spotter_for.map(|weapon| UnitId(letters[weapon.index()] as u8)),
            ..profile
        }));
    }
}

fn line_up(unit: &mut Unit, profile: &Profile, front: Point) {
    let depth = profile.vehicle.as_ref().map_or(unit.models[0].radius(), |it| it.size().0 / 2);
    let first = front - Edge::of(profile.side).inward().step(depth);
    let past_gun = if profile.gun.is_some() { GUN_RADIUS - MAN_RADIUS } else { 0 };
    let rest = (1..).map(|nth| first + Facing::RIGHT.step(nth * PITCH + past_gun));
    unit.stand_at([first].into_iter().chain(rest));
}
