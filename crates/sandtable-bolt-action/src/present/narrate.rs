//! The battle report.

use sandtable_core::{BySide, Narration, Side, Tone, Winner};
use serde::Serialize;
use ts_rs::TS;

use super::words::{self, capitalised, counted, hits, list, men, need, pins};
use crate::decision::Order;
use crate::event::{Event, Fate, Happening, News, Timing};
use crate::geometry::{Length, Point, in_inches};
use crate::morale::GreenResult;
use crate::orders::Verdict;
use crate::setup::{Battle, DamageResult, Edge, Setup, UnitId};
use crate::shooting::Penetration;

/// What the board animates for a line of the report. Records keep these.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "cue", rename_all = "kebab-case")]
pub enum Cue {
    Acts { unit: UnitId },
    Moves { unit: UnitId, paths: Vec<Vec<Point>> },
    Fires { unit: UnitId, target: UnitId },
    Falls { at: Vec<Point> },
    Blast { at: Point, radius: Length },
}

pub fn narrate(setup: &Setup, event: &Event) -> Narration {
    let (text, tone, side, cue) = match event {
        Event::Battle(news) => {
            let (text, tone) = tell_news(setup, news);
            let cue = match *news {
                News::Barrage { at, radius, smoke: false } => Some(Cue::Blast { at, radius }),
                _ => None,
            };
            (text, tone, if let News::DieDrawn(side) = *news { Some(side) } else { None }, cue)
        }
        Event::Unit(unit, happening, _) => {
            let profile = setup.profile(*unit);
            let text = Teller { setup, name: &profile.name, is_gun: profile.gun.is_some() }
                .tell(happening);
            (text, tone_of(happening), Some(profile.side), cue_of(*unit, happening))
        }
    };
    Narration { text, tone, side, cue: cue.and_then(|cue| serde_json::to_value(cue).ok()) }
}

fn cue_of(unit: UnitId, happening: &Happening) -> Option<Cue> {
    Some(match *happening {
        Happening::Ordered(_) | Happening::OrderedToAssault(_) => Cue::Acts { unit },
        Happening::Moves { ref movement, .. } => {
            Cue::Moves { unit, paths: movement.paths.iter().map(|path| path.to_vec()).collect() }
        }
        Happening::OpensFire(target) | Happening::ToHit { target, .. } => {
            Cue::Fires { unit, target }
        }
        Happening::Casualties(ref at) => Cue::Falls { at: at.clone() },
        _ => return None,
    })
}

fn tone_of(happening: &Happening) -> Tone {
    use Happening as H;
    match happening {
        H::Ordered(_)
        | H::OrderedToAssault(_)
        | H::SpringsAmbush(_)
        | H::ReactionFire(_)
        | H::Stranded
        | H::Escapes => Tone::Action,
        H::Casualties(_)
        | H::Destroyed(_)
        | H::Captures
        | H::TakesMarker
        | H::LeavesTable
        | H::LeaderFalls => Tone::Notable,
        H::DamageResult(_) | H::Fubar { .. } | H::Demolishes(true) => Tone::Notable,
        _ => Tone::Detail,
    }
}

fn tell_news(setup: &Setup, news: &News) -> (String, Tone) {
    let name = |side: Side| &setup.forces[side].name;
    let text = match *news {
        News::Turn(turn) => return (format!("Turn {turn}"), Tone::Heading),
        News::Over { winner, wiped_out, score, points_destroyed } => {
            return (result(setup, winner, wiped_out, score, points_destroyed), Tone::Heading);
        }
        News::Barrage { radius, smoke, .. } => {
            let what = if smoke { "Smoke fills" } else { "The barrage falls on" };
            return (
                format!("{what} everything within {} of the marker.", in_inches(radius)),
                Tone::Notable,
            );
        }
        News::Collapses => return ("The building comes down.".into(), Tone::Notable),
        News::CatchesFire(true) => return ("The building catches fire.".into(), Tone::Notable),
        News::CatchesFire(false) => "The building does not catch fire.".into(),
        News::DieDrawn(side) => format!("The die drawn is for {}.", name(side)),
        News::ExtraTurn(true) => "The battle goes on for one more turn.".into(),
        News::ExtraTurn(false) => "There is no extra turn.".into(),
        News::ObjectivesRolled(count) => format!("There are {count} objectives."),
        News::MarkerPlaced { side, base } => {
            format!("{} places {}.", name(side), if base { "its base" } else { "an objective" })
        }
        News::Bombardment { side, arrives } => {
            format!(
                "The bombardment for {} {}.",
                name(side),
                if arrives { "begins" } else { "never comes" }
            )
        }
        News::StrikeRolled { side, air, timing } => {
            let fate = match timing {
                Timing::Astray => "goes astray",
                Timing::Delayed => "is delayed",
                Timing::Now => "arrives",
            };
            format!("The {} for {} {fate}.", if air { "air strike" } else { "barrage" }, name(side))
        }
        News::MarkerMoved(side) => format!("{} moves the barrage marker.", name(side)),
        News::Strays(length) => format!("The marker can be moved up to {}.", in_inches(length)),
        News::AircraftFindsNothing => "The aircraft finds its target gone.".into(),
        News::FlakBursts(count) => format!("The burst counts as {}.", hits(count)),
        News::AircraftDrivenOff => "Flak drives the aircraft off.".into(),
        News::SmokeLaid(_) => "A cloud of smoke forms.".into(),
        News::SmokeClears => "The smoke clears.".into(),
        News::SmokeHangs => "The smoke hangs where it is.".into(),
        News::SmokeDrifts => "The smoke begins to drift.".into(),
        News::WindBlows => "The wind picks its direction.".into(),
        News::SmokeDrifted(length) => format!("The smoke drifts {}.", in_inches(length)),
    };
    (text, Tone::Detail)
}

/// How the battle ended, in a sentence.
pub fn result(
    setup: &Setup,
    winner: Winner,
    wiped_out: bool,
    score: BySide<u16>,
    points: Option<BySide<u32>>,
) -> String {
    let side = winner.side().unwrap_or(Side::A);
    let (ours, theirs) = (score[side], score[!side]);
    let reason = match (setup.mission.battle, points) {
        _ if wiped_out => if winner == Winner::Draw {
            "both sides are wiped out"
        } else {
            "the enemy is wiped out"
        }
        .into(),
        (_, Some(points)) => format!(
            "objectives are level, with {} points destroyed to {}",
            points[side], points[!side]
        ),
        (Battle::TopSecret, _) => {
            if ours > 0 { "the marker is carried home" } else { "nobody carried the marker home" }
                .into()
        }
        (Battle::Demolition, _) => {
            ["both bases stand", "the enemy's base is destroyed", "both bases are destroyed"]
                [usize::from((ours + theirs).min(2))]
            .into()
        }
        (battle, _) if battle.has_objectives_to_hold() => {
            format!("{} to {theirs}", counted(ours, "objective", "objectives"))
        }
        _ => format!("{ours} victory points to {theirs}"),
    };
    match winner.side() {
        Some(side) => format!("Victory for {}: {reason}", setup.forces[side].name),
        None => format!("A draw: {reason}"),
    }
}

struct Teller<'a> {
    setup: &'a Setup,
    /// The unit that the line is about.
    name: &'a str,
    is_gun: bool,
}

impl Teller<'_> {
    fn tell(&self, happening: &Happening) -> String {
        use Happening as H;
        let (name, of) = (self.name, |unit: &UnitId| &self.setup.profile(*unit).name);
        let either =
            |holds: &bool, yes: &'static str, no: &'static str| if *holds { yes } else { no };
        match happening {
            H::Deployed => format!("{name} deploys."),
            H::HeldInReserve { outflanking } => format!(
                "{name} {}.",
                either(outflanking, "sets off to outflank", "is held in reserve")
            ),
            H::Outflanks(edge) => format!(
                "{name} will come on from the {} edge.",
                if *edge == Edge::Left { "west" } else { "east" }
            ),
            H::Hides => format!("{name} is hidden."),
            H::Revealed => format!("{name} is no longer hidden."),

            H::Ordered(Order::Down) => format!("{name} is ordered Down."),
            H::Ordered(Order::Ambush) => format!("{name} is ordered to wait in Ambush."),
            H::Ordered(order) => format!("{name} is ordered to {}.", order.name()),
            H::OrderedToAssault(target) => format!("{name} is ordered to assault {}.", of(target)),
            H::ObeysWithoutTest => format!("{name} needs no test to charge."),
            H::OrderTest { need, verdict } => format!(
                "Order test, {need} or less: {}",
                match verdict {
                    Verdict::Pass => "passed.",
                    Verdict::Fail => "failed.",
                    Verdict::Fubar => "a double 6. FUBAR!",
                }
            ),
            H::TriesToShedPin(shed) => format!(
                "With the enemy near, {name} {}.",
                either(shed, "shakes off a pin", "fails to shake off a pin")
            ),
            H::TestsAgain => format!("{name} takes the test again."),
            H::Fubar { friendly_fire } => {
                format!("{name} {}!", either(friendly_fire, "mistakes friend for foe", "panics"))
            }
            H::Snaps(units) => format!("{name} snaps {} to action.", list(units.iter().map(of))),
            H::GoesDown => format!("{name} goes Down."),
            H::Stays(order) => format!(
                "{name} stays {}.",
                if *order == Order::Down { "Down" } else { "in Ambush" }
            ),
            H::LateAmbush(fires) => format!(
                "{name} {}.",
                either(fires, "gives up waiting and takes aim", "misses its moment")
            ),

            H::Moves { distance: 0, .. } => format!("{name} pivots."),
            H::Moves { distance, movement } => format!(
                "{name} {} {}.",
                either(&movement.reverse, "reverses", "moves"),
                in_inches(*distance)
            ),
            H::Boards(tow) if self.is_gun => format!("{name} limbers up behind {}.", of(tow)),
            H::Boards(transport) => format!("{name} gets aboard {}.", of(transport)),
            H::Enters(room) => format!("{name} occupies {}.", words::floor(room.floor)),
            H::Stranded => format!("{name} ends the turn empty, nearer an enemy than a friend."),
            H::GetsOut => format!("{name} scrambles out."),
            H::Dismounts => format!("{name} dismounts."),
            H::LeavesTable => format!("{name} leaves the table."),
            H::Captures => format!("{name} captures an objective."),
            H::TakesMarker => format!("{name} picks up the marker."),
            H::Demolishes(done) => {
                format!("{name} {} the enemy's base.", either(done, "destroys", "fails to destroy"))
            }

            H::OpensFire(target) => format!("{name} fires at {}.", of(target)),
            H::Loads(shell) => format!("{name} loads {}.", shell.name()),
            H::SpringsAmbush(target) => format!("{name} springs its ambush on {}.", of(target)),
            H::ReactionFire(target) => {
                format!("{name} meets the charge of {} with fire.", of(target))
            }
            H::Escapes => format!("{name} makes its escape."),
            H::ShotWasted => format!("{name} no longer has a shot."),
            H::ToHit { weapons, shots, need: number, hits: count, .. } => {
                let scored =
                    if *number > 6 { counted(*count, "six", "sixes") } else { hits(*count) };
                let shots = counted(*shots, "shot", "shots");
                format!(
                    "{}: {shots} needing {}, {scored}.",
                    capitalised(&words::weapons(self.setup, weapons)),
                    need(*number)
                )
            }
            H::Confirms(count) => format!("Rolling for a second 6: {}.", hits(*count)),
            H::ShellBursts { floor, bursts } => format!(
                "The shell {} {}.",
                either(bursts, "bursts on", "falls through"),
                words::floor(*floor)
            ),
            H::Hits(count) => format!("{name} takes {}.", hits(*count)),
            H::Rattled => format!("The hit rattles the crew of {name}."),
            H::Pins(count) => format!("{name} takes {}.", pins(*count)),
            H::LosesPins(count) => format!("{name} loses {}.", pins(*count)),
            H::Damage { need: number, damaging } => format!(
                "To damage, needing {}: {}.",
                need(*number),
                counted(*damaging, "damaging hit", "damaging hits")
            ),
            H::Armour { need: number, result } => format!(
                "Against armour, needing {}: {}.",
                need(*number),
                match result {
                    Penetration::None => "no damage",
                    Penetration::Superficial => "superficial damage",
                    Penetration::Full => "full damage",
                    Penetration::Massive => "massive damage",
                }
            ),
            H::Exceptional(exceptional) => either(
                exceptional,
                "Exceptional damage: the firer picks the casualty.",
                "No exceptional damage.",
            )
            .into(),
            H::Saves { need: number, saved } => format!(
                "Cover saves, needing {}: {} saved.",
                need(*number),
                if *saved == 0 { "none".into() } else { saved.to_string() }
            ),
            H::Tended(saved) => format!("The medic saves {}.", men(*saved)),
            H::Casualties(fallen) => format!("{name} loses {}.", men(fallen.len() as u32)),
            H::LeaderFalls => format!("{name} has lost its leader."),
            H::Succession(replaced) => either(
                replaced,
                "Another man takes over from the NCO.",
                "Nobody takes over from the NCO.",
            )
            .into(),
            H::DamageResult(result) => format!(
                "{name} {}.",
                match result {
                    DamageResult::CrewStunned => "has its crew stunned",
                    DamageResult::Immobilised => "is immobilised",
                    DamageResult::OnFire => "is on fire",
                    DamageResult::KnockedOut => "takes a mortal hit",
                }
            ),
            H::TurretJams(jams) => {
                either(jams, "Its turret jams.", "Its turret still turns.").into()
            }
            H::RunsDry(dry) => {
                either(dry, "The flamethrower runs dry.", "The flamethrower still has fuel.").into()
            }
            H::FiresSmoke(on_target) => format!(
                "{name} fires smoke, which {}.",
                either(on_target, "lands on target", "goes wide")
            ),
            H::CallsBarrage(_) => format!("{name} calls for a barrage."),
            H::CallsAirStrike(target) => format!("{name} calls an air strike on {}.", of(target)),
            H::UnderShellfire { direct_hit } => format!(
                "{name} {}.",
                either(direct_hit, "takes a direct hit", "is showered with splinters")
            ),
            H::MarkedForAircraft => format!("The aircraft will go for {name}."),
            H::AttackedFromTheAir(kind) => format!(
                "A {} dives on {name}.",
                ["fighter", "fighter-bomber", "ground-attack aircraft"][*kind]
            ),
            H::Bombarded { unscathed } => {
                format!("{name} {} the bombardment.", either(unscathed, "escapes", "is caught in"))
            }
            H::HoldsFlak(held) => format!(
                "{name} {}.",
                either(held, "knows the aircraft for a friend", "fires at its own aircraft")
            ),
            H::Flak(count) => format!("Flak from {name}: {}.", hits(*count)),

            H::MoraleCheck { need, passed } => format!(
                "Morale check for {name}, {need} or less: {}.",
                either(passed, "passed", "failed")
            ),
            H::Green(result) => format!(
                "{name}, blooded at last, {}.",
                match result {
                    GreenResult::Panics => "panics",
                    GreenResult::Steady => "fights on",
                    GreenResult::Promoted => "becomes Regular",
                }
            ),
            H::MayRerollGreen => format!("{name} rolls for Green troops, and may roll again."),
            H::StandsFirm => format!("{name} stands firm."),
            H::Destroyed(fate) => format!("{name} {}.", fate.in_words()),

            H::Transfixed => format!("{name} is too horrified to shoot."),
            H::FallsShort => format!("{name} does not reach the enemy."),
            H::Fights { enemy, first: None } => {
                format!("{name} and {} fight hand to hand, striking together.", of(enemy))
            }
            H::Fights { enemy, first: Some(first) } => {
                format!("{name} and {} fight hand to hand; {} strikes first.", of(enemy), of(first))
            }
            H::Blows { dice, again, need: number, kills } => {
                let (verb, dice) = (
                    either(again, "tries again with", "strikes with"),
                    counted(*dice, "die", "dice"),
                );
                format!(
                    "{name} {verb} {dice} needing {}: {}.",
                    need(*number),
                    counted(*kills, "kill", "kills")
                )
            }
            H::GrenadesHit { need: number, hits: count } => {
                format!("{name} swarms the vehicle, needing {}: {}.", need(*number), hits(*count))
            }
            H::FightsOn => "Neither side gives way, and they fight again.".into(),
            H::Regroups(inches) => format!("{name} may regroup {inches}″."),
            H::Rams { target } => format!("{name} rams {}.", of(target)),
            H::RamTotal(total) => format!("{name} scores {total} with its damage value."),
            H::StepsAside => format!("{name} dives out of the way."),
        }
    }
}

impl Fate {
    fn in_words(self) -> &'static str {
        match self {
            Fate::WipedOut => "is wiped out",
            Fate::KnockedOut => "is knocked out",
            Fate::Routed => "has too many pins, and routs",
            Fate::Broke => "breaks and is destroyed",
            Fate::Overrun => "is overrun and destroyed",
            Fate::Fled => "reverses off the table and is lost",
            Fate::Stranded => "is abandoned to the enemy",
            Fate::Buried => "is buried in the rubble",
            Fate::LostWithItsUnit => "is lost too",
            Fate::NeverArrived => "never arrived, and counts as destroyed",
        }
    }
}
