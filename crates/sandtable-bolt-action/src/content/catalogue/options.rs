//! The options that an entry offers, without a copy of those that it shares with others.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;

use super::Upgrade;

pub type Upgrades = BTreeMap<String, Arc<Upgrade>>;

/// An entry's options, by id.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Those of every entry with its role.
    pub(super) of_role: Arc<Upgrades>,
    /// Those that the entry adds or changes, and `None` for each that it takes away.
    pub(super) own: Arc<BTreeMap<String, Option<Arc<Upgrade>>>>,
}

impl Options {
    pub fn get(&self, id: &str) -> Option<&Upgrade> {
        self.own.get(id).map_or_else(|| self.of_role.get(id), Option::as_ref).map(Arc::as_ref)
    }

    pub fn contains_key(&self, id: &str) -> bool {
        self.get(id).is_some()
    }

    /// In the order of their ids.
    pub fn iter(&self) -> std::vec::IntoIter<(&String, &Upgrade)> {
        let unchanged = self.of_role().filter(|(id, _)| !self.own.contains_key(*id));
        let mut all: Vec<_> = unchanged.chain(self.own()).collect();
        all.sort_by_key(|(id, _)| *id);
        all.into_iter()
    }

    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.iter().map(|(id, _)| id)
    }

    pub fn values(&self) -> impl Iterator<Item = &Upgrade> {
        self.iter().map(|(_, option)| option)
    }

    /// Those that its role brings, before the entry changes or removes any.
    pub fn of_role(&self) -> impl ExactSizeIterator<Item = (&String, &Upgrade)> {
        self.of_role.iter().map(|(id, option)| (id, &**option))
    }

    /// Those that the entry itself names.
    pub fn own(&self) -> impl Iterator<Item = (&String, &Upgrade)> {
        self.own.iter().filter_map(|(id, option)| Some((id, option.as_deref()?)))
    }

    /// The ids of those of its role that the entry takes away.
    pub fn removed(&self) -> impl Iterator<Item = &String> {
        let gone = self.own.iter().filter(|(_, option)| option.is_none());
        gone.map(|(id, _)| id).filter(|id| self.of_role.contains_key(*id))
    }
}

impl<'a> IntoIterator for &'a Options {
    type Item = (&'a String, &'a Upgrade);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<Id: AsRef<str> + ?Sized> Index<&Id> for Options {
    type Output = Upgrade;

    fn index(&self, id: &Id) -> &Upgrade {
        self.get(id.as_ref()).expect("the entry offers the option")
    }
}
