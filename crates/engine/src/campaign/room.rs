//! A prepared encounter, with those who are in it now.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Band, Person};
use crate::text::{key, listed, name_stem, plural};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomId(pub(super) u64);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub id: RoomId,
    pub name: String,
    /// The adventure that it belongs to.
    pub adventure: Option<String>,
    pub notes: Option<String>,
    /// Its groups are defending their home when the party enters.
    pub is_home: bool,
    /// Where those who run from it go, unless the GM says otherwise.
    pub refuge: Option<RoomId>,
    /// The rooms whose creatures come to a fight in it, and after how many rounds.
    pub help: Vec<(RoomId, u32)>,
    pub has_been_entered: bool,
    pub bands: Vec<Band>,
}

impl Room {
    pub fn persons(&self) -> impl Iterator<Item = &Person> {
        self.bands.iter().flat_map(|band| &band.members)
    }

    /// `6 Goblins, Snagg and 3 Wolves`. None if nobody is in it.
    pub fn inhabitants(&self) -> Option<String> {
        let mut kinds: IndexMap<&str, usize> = IndexMap::new();
        self.persons().for_each(|person| *kinds.entry(person.kind()).or_default() += 1);
        let words = |(kind, count): (&str, usize)| {
            if count == 1 { kind.to_owned() } else { format!("{count} {}", plural(kind)) }
        };
        (!kinds.is_empty()).then(|| listed(&kinds.into_iter().map(words).collect::<Vec<_>>()))
    }

    /// Puts the members of `band` back where they were: in the group of that name, or in a group of their own.
    pub(super) fn take_back(&mut self, band: Band) {
        match self.bands.iter_mut().find(|own| own.name == band.name && own.side == band.side) {
            Some(own) => {
                own.leader = band.leader.or(own.leader);
                own.members.extend(band.members);
            }
            None => self.add_band(band),
        }
    }

    /// Each of `band` joins a group of its side that has its kind. The others stay together, as a group of their own.
    pub(super) fn take_in(&mut self, mut band: Band) {
        let mut others = Vec::new();
        for person in std::mem::take(&mut band.members) {
            match self.bands.iter_mut().find(|own| own.side == band.side && own.has_kind(person.kind())) {
                Some(own) => {
                    let person = person.with_rating_of(&band).keeping_rating_in(own);
                    own.members.push(person);
                }
                None => others.push(person),
            }
        }
        if !others.is_empty() {
            self.add_band(Band { members: others, ..band });
        }
    }

    fn add_band(&mut self, mut band: Band) {
        band.name = first_free_name(&band.name, |name| self.bands.iter().all(|own| key(&own.name) != key(name)));
        self.bands.push(band);
    }
}

/// The first of `Hall`, `Hall (2)`, `Hall (3)` and so on that is free.
pub(super) fn first_free_name(name: &str, is_free: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number: u32| format!("{} ({number})", name_stem(name)));
    [name.to_owned()].into_iter().chain(numbered).find(|name| is_free(name)).unwrap_or_default()
}
