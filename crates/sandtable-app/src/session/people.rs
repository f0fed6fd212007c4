//! Names and chat. Both are plain text, and are shown as nothing else.

use sandtable_core::{BySide, Problem, Side};

use super::Session;
use crate::api::Remark;
use crate::store::Player;
use crate::{Caller, Error, Result};

const LONGEST_NAME: usize = 40;
const LONGEST_REMARK: usize = 500;
const MOST_REMARKS: u32 = 2000;
const MOST_BYTES_OF_ORDERS: usize = 1000;

impl Session {
    pub fn name(&mut self, caller: Caller, name: String) -> Result<()> {
        let side = self.player(caller)?;
        let name = one_line("a name", &name, LONGEST_NAME)?.into();
        self.set_player(side, Player { name, ..self.players[side].clone() })
    }

    pub fn say(&mut self, caller: Caller, text: String) -> Result<()> {
        let side = self.player(caller)?;
        let text = one_line("a message", &text, LONGEST_REMARK)?;
        if !self.history.store.add_remark(&self.header.id, side, text, MOST_REMARKS)? {
            return Err(Error::conflict(format_args!("the chat is full: {MOST_REMARKS} messages")));
        }
        Ok(())
    }

    pub(super) fn set_player(&mut self, side: Side, player: Player) -> Result<()> {
        self.history.store.set_player(&self.header.id, side, &player)?;
        self.players[side] = player;
        Ok(())
    }
}

/// Holds an imported game to what [`Session::name`] and [`Session::say`] allow.
pub fn check_people(players: &BySide<Player>, chat: &[Remark]) -> Result<(), Problem> {
    for Player { name, orders } in [&players.a, &players.b] {
        if !name.is_empty() {
            one_line("a name", name, LONGEST_NAME)?;
        }
        if orders.keys().map(String::len).sum::<usize>() > MOST_BYTES_OF_ORDERS {
            return Err(Problem::new("a player has more standing orders than any game offers"));
        }
    }
    if chat.len() > MOST_REMARKS as usize {
        return Err(Problem::new(format!("a chat has at most {MOST_REMARKS} messages")));
    }
    chat.iter().try_for_each(|it| one_line("a message", &it.text, LONGEST_REMARK).map(drop))
}

fn one_line<'a>(what: &str, text: &'a str, longest: usize) -> Result<&'a str, Problem> {
    let text = text.trim();
    if !(1..=longest).contains(&text.chars().count()) || text.contains(char::is_control) {
        return Err(Problem::new(format!("{what} is one line of 1 to {longest} characters")));
    }
    Ok(text)
}
