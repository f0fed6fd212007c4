//! What the Club page sends and receives. Its TypeScript types are generated from these.

use sandtable_app::api::{SavedGame, Source};
use sandtable_core::{Amendments, Answers, Brief, Picture, Selection, Side};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Serialize, TS)]
pub struct Member {
    pub id: String,
    pub name: String,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Join {
    /// From the members' link.
    pub key: String,
    pub name: String,
}

/// The club as one member sees it.
#[derive(Serialize, TS)]
pub struct Club {
    /// The id of the member who asks.
    pub you: String,
    pub members: Vec<Member>,
    /// Those that they have made, and those that they may accept.
    pub challenges: Vec<Challenge>,
    /// The challenges that they are playing. In each, `seating.host` is their side.
    pub games: Vec<SavedGame>,
    /// The host has no limits.
    pub room: Option<Room>,
}

#[derive(Serialize, TS)]
pub struct Room {
    pub games: Allowance,
    pub bytes_of_games: Allowance,
    pub bytes_of_things: Allowance,
}

#[derive(Serialize, TS)]
pub struct Allowance {
    pub used: i64,
    pub most: i64,
}

/// What only the host sees.
#[derive(Serialize, TS)]
pub struct Settings {
    /// Of the members' link.
    pub key: Option<String>,
    pub members: Vec<(Member, Room)>,
    /// The name of the machine that it posts to. The rest is a secret, and is never sent back.
    pub webhook: Option<String>,
    /// Why the last post to it failed.
    pub trouble: Option<String>,
}

#[derive(Serialize, TS)]
pub struct Challenge {
    pub id: String,
    pub challenger: String,
    /// With none, any member may accept.
    pub opponent: Option<String>,
    pub title: String,
    pub is_declined: bool,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct NewChallenge {
    pub opponent: Option<String>,
    pub terms: Terms,
}

/// The database holds these.
#[derive(Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub battle: Battle,
    /// The challenger's.
    pub side: Side,
    #[serde(default)]
    pub rules: Selection,
    #[serde(default)]
    pub no_hints: bool,
}

#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Battle {
    /// A scenario, with its own forces.
    Set(Source),
    /// A custom battle, to which each side brings an army.
    Armies {
        game: String,
        /// To the questions of the game's form that are about neither side.
        answers: Answers,
        /// To those about the challenger's side.
        army: Answers,
        limit: ArmyLimit,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ArmyLimit {
    pub points: u32,
    /// Whether a list must keep every rule, and hold no unit whose price cannot be checked.
    pub only_legal: bool,
}

/// All that a member agrees to by accepting. The challenger's army is not in it.
#[derive(Serialize, TS)]
pub struct Proposal {
    pub game: &'static str,
    /// The side that is left to play.
    pub side: Side,
    pub brief: Brief,
    pub picture: Picture,
    pub rules: Selection,
    /// What the packs among those rules change.
    pub amendments: Amendments,
    /// Set if each side brings an army.
    pub limit: Option<ArmyLimit>,
    pub no_hints: bool,
}

/// A link to a game that a browser has opened.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct HeldLink {
    pub id: String,
    pub key: String,
}

/// A move or a challenge that waits for whoever asks.
#[derive(Serialize, TS)]
pub struct Notice {
    /// The same for as long as it waits.
    pub id: String,
    /// A challenge has none.
    pub game: Option<String>,
    pub text: String,
    /// Whether the player has the game on a screen now, on any device.
    pub is_seen: bool,
}
