//! All that a campaign holds outside its present fight, and the changes that can be made to it.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{Person, PersonId, RecordEntry, Room, RoomId, person::by_kind, room_numbers::only_one_numbered};
use crate::{
    ids::{CreatureId, GroupId},
    limits,
    problem::Problem,
    text::key,
};

#[derive(Clone, Debug, Default)]
pub(super) struct State {
    rooms: BTreeMap<RoomId, Arc<Room>>,
    order: Vec<RoomId>,
    by_name: HashMap<String, RoomId>,
    /// How many creatures all the rooms hold.
    pub heads: usize,
    pub prisoners: BTreeMap<PersonId, Person>,
    /// Those who were in the party once.
    pub former: BTreeMap<PersonId, Person>,
    /// Without what has happened in the present fight.
    pub records: BTreeMap<PersonId, Vec<RecordEntry>>,
    pub cast: Cast,
    pub calls: Vec<Call>,
    pub totals: Totals,
    /// Each PC's part of the experience in `totals`.
    pub shares: BTreeMap<PersonId, i64>,
}

/// Who the creatures of a fight are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Cast {
    pub roles: BTreeMap<CreatureId, Role>,
    /// The names of the groups that have had to take another in the fight.
    pub own_names: BTreeMap<GroupId, String>,
    /// Those who are added in the fight have ids from here on.
    pub first_id: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Role {
    pub id: PersonId,
    /// The room that it came from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_counted: bool,
}

/// Help that is on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Call {
    pub room: RoomId,
    /// It arrives as this round begins.
    pub round: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Totals {
    pub xp: i64,
    /// No person and no room has this id or a higher one.
    pub next_id: u64,
}

/// Each change gives the one that takes it back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Change {
    /// A new room goes last. With no room, it is taken out.
    Room(RoomId, Option<Arc<Room>>),
    Order(Vec<RoomId>),
    Prisoners(Movement),
    Former(Movement),
    /// Cuts a record to so many entries, and adds these.
    Record(PersonId, usize, Vec<RecordEntry>),
    Cast(Cast),
    Calls(Vec<Call>),
    Totals(Totals),
    /// Adds so much to the share of each.
    Shares(Vec<PersonId>, i64),
}

/// Who goes out of a list, and who then comes in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Movement {
    pub out: Vec<PersonId>,
    #[serde(with = "by_kind")]
    pub coming: Vec<Person>,
}

impl Cast {
    pub fn id_of(&self, who: CreatureId) -> PersonId {
        self.roles.get(&who).map_or(PersonId(self.first_id.saturating_add(who.index() as u64)), |role| role.id)
    }
}

impl Totals {
    /// Sets aside an id for each creature that one fight can have.
    pub fn new_cast(&mut self) -> Cast {
        Cast { first_id: self.take_ids(limits::CREATURES as u64), ..Cast::default() }
    }

    pub fn take_ids(&mut self, count: u64) -> u64 {
        let first = self.next_id;
        self.next_id = first.saturating_add(count);
        first
    }
}

impl Movement {
    fn apply(&self, list: &mut BTreeMap<PersonId, Person>) -> Self {
        let ids = self.coming.iter().map(|person| person.id);
        let coming = self.out.iter().copied().chain(ids.clone()).filter_map(|id| list.remove(&id)).collect();
        list.extend(self.coming.iter().map(|person| (person.id, person.clone())));
        Self { out: ids.collect(), coming }
    }
}

impl State {
    pub fn apply(&mut self, change: &Change) -> Change {
        match change {
            Change::Room(id, room) => Change::Room(*id, self.put_room(*id, room.clone())),
            Change::Order(order) => Change::Order(std::mem::replace(&mut self.order, order.clone())),
            Change::Prisoners(movement) => Change::Prisoners(movement.apply(&mut self.prisoners)),
            Change::Former(movement) => Change::Former(movement.apply(&mut self.former)),
            Change::Record(id, length, entries) => {
                let record = self.records.entry(*id).or_default();
                let length = record.len().min(*length);
                Change::Record(*id, length, record.splice(length.., entries.iter().cloned()).collect())
            }
            Change::Cast(cast) => Change::Cast(std::mem::replace(&mut self.cast, cast.clone())),
            Change::Calls(calls) => Change::Calls(std::mem::replace(&mut self.calls, calls.clone())),
            Change::Totals(totals) => Change::Totals(std::mem::replace(&mut self.totals, *totals)),
            Change::Shares(ids, xp) => {
                for &id in ids {
                    let share = self.shares.entry(id).or_default();
                    *share = share.wrapping_add(*xp);
                }
                Change::Shares(ids.clone(), xp.wrapping_neg())
            }
        }
    }

    fn put_room(&mut self, id: RoomId, room: Option<Arc<Room>>) -> Option<Arc<Room>> {
        let old = self.rooms.remove(&id);
        if let Some(old) = &old {
            self.by_name.remove(&key(&old.name));
            self.heads -= old.persons().count();
        }
        match (&old, &room) {
            (None, Some(_)) => self.order.push(id),
            (Some(_), None) => self.order.retain(|&other| other != id),
            _ => {}
        }
        if let Some(room) = room {
            self.by_name.insert(key(&room.name), id);
            self.heads += room.persons().count();
            self.rooms.insert(id, room);
        }
        old
    }

    pub fn order(&self) -> &[RoomId] {
        &self.order
    }

    pub fn rooms(&self) -> impl Iterator<Item = &Arc<Room>> {
        self.order.iter().filter_map(|id| self.rooms.get(id))
    }

    pub fn room(&self, id: RoomId) -> Option<&Arc<Room>> {
        self.rooms.get(&id)
    }

    pub fn room_with_name(&self, name: &str) -> Option<&Arc<Room>> {
        self.room(*self.by_name.get(&key(name))?)
    }

    /// The room that a name means, with or without the room's number.
    pub fn room_named(&self, name: &str) -> Result<&Arc<Room>, Problem> {
        let rooms = || self.rooms().map(|room| (room.name.as_str(), room));
        self.room_with_whole_name(name).or_else(|unknown| only_one_numbered(name, rooms())?.ok_or(unknown))
    }

    /// `the barracks` will do for `Barracks`.
    pub fn room_with_whole_name(&self, name: &str) -> Result<&Arc<Room>, Problem> {
        let without_article = || self.room_with_name(name.to_lowercase().strip_prefix("the ")?);
        let unknown = || Problem::unknown("room", name, self.rooms().map(|room| room.name.as_str()));
        self.room_with_name(name).or_else(without_article).ok_or_else(unknown)
    }
}
