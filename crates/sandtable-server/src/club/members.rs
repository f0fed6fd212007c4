//! Joining the club, and being removed from it.

use std::sync::Arc;

use sandtable_app::api::Role;
use sandtable_app::store::GameStore;
use sandtable_app::{Caller, Error, ErrorKind, Result};
use sandtable_core::{Problem, Side};

use super::api::{Allowance, Club, Join, Member, Room};
use crate::access::{is_same_key, new_id, new_member_key};
use crate::limits::{BYTES_OF_GAMES, BYTES_OF_THINGS, GAMES_A_MEMBER};
use crate::live_games::LiveGames;
use crate::notices::is_invisible;
use crate::store::{HOST, Holding};

/// As for a name in a game, which a member's becomes.
const LONGEST_NAME: usize = 40;

/// Returns the new member's own key, which outlasts the members' link.
pub fn join(all: &LiveGames, Join { key, name }: Join) -> Result<String> {
    if !all.database.members_key()?.is_some_and(|ours| is_same_key(&ours, &key)) {
        let why = "this members' link is mistyped, or has been replaced; ask the host for it";
        return Err(Error::new(ErrorKind::Forbidden, why));
    }
    let member = Member { id: new_id()?, name: plain_name(&name)? };
    let key = new_member_key(&member.id)?;
    all.database.add_member(&member, &key)?;
    Ok(key)
}

pub fn rename(all: &LiveGames, id: &str, name: String) -> Result<()> {
    all.database.rename_member(&Member { id: id.into(), name: plain_name(&name)? })
}

/// Every browser that has the old key is put out at once.
pub fn renew_key(all: &LiveGames, id: &str) -> Result<String> {
    let key = new_member_key(id)?;
    all.database.set_key_of_member(id, Some(&key))?;
    all.wake_streams();
    Ok(key)
}

/// Deletes all that is theirs. They concede the challenges that they were playing, which their
/// opponents keep.
pub fn remove(all: &Arc<LiveGames>, id: &str) -> Result<()> {
    all.database.set_key_of_member(id, None)?;
    all.wake_streams();
    let theirs = all.database.of_member(id);
    for (game, holding) in all.database.holdings(id)? {
        if let Holding::Seat(side) = holding
            && all.database.summary(&game).is_ok_and(|it| !it.finished)
        {
            all.change(&all.get(&game), |session| session.concede(seated(side)))?;
        }
        theirs.delete(&game)?;
        all.forget_if_deleted(&game);
    }
    all.database.delete_member(id)
}

pub fn view(all: &LiveGames, you: &str) -> Result<Club> {
    let mut challenges = all.database.challenges()?;
    challenges.retain(|it| it.challenger == you || it.is_open_to(you));
    let seats = all.database.holdings(you)?.into_iter().filter_map(|(id, holding)| {
        let Holding::Seat(side) = holding else { return None };
        // One that cannot be read is in the list of games, where it can be deleted.
        let game = all.app.summary(&id, seated(side)).ok().filter(|game| !game.finished)?;
        Some(game.seen_from(Some(side)))
    });
    Ok(Club {
        you: you.into(),
        members: all.database.members()?,
        challenges,
        games: seats.collect(),
        room: (you != HOST).then(|| room(all, you)).transpose()?,
    })
}

/// Every member but the host.
pub fn with_room(all: &LiveGames) -> Result<Vec<(Member, Room)>> {
    let members = all.database.members()?.into_iter().filter(|member| member.id != HOST);
    members.map(|member| room(all, &member.id).map(|room| (member, room))).collect()
}

pub fn seated(side: Side) -> Caller {
    Caller::Guest(if side == Side::A { Role::A } else { Role::B })
}

fn room(all: &LiveGames, member: &str) -> Result<Room> {
    let (games, bytes) = all.database.room_of_games(member)?;
    let things = all.database.bytes_of_things(member)?;
    Ok(Room {
        games: Allowance { used: games.into(), most: GAMES_A_MEMBER.into() },
        bytes_of_games: Allowance { used: bytes, most: BYTES_OF_GAMES },
        bytes_of_things: Allowance { used: things, most: BYTES_OF_THINGS },
    })
}

/// Without what a page would not show, so that one member's name cannot pass for another's.
fn plain_name(name: &str) -> Result<String, Problem> {
    let words = Vec::from_iter(name.split_whitespace()).join(" ").replace(is_invisible, "");
    let name = Vec::from_iter(words.split_whitespace()).join(" ");
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        return Err(Problem::new(format!("a name has 1 to {LONGEST_NAME} characters")));
    }
    Ok(name)
}
