//! Rooms that are still text, and reading them in a campaign of their own, where a fault harms nothing.

pub(super) mod banding;
mod entries;
mod leading;
mod library;

use std::collections::{HashMap, HashSet};

use morale_bestiary::{AdventureKey, KeyedRoom, LineOfMonsters};
use morale_engine::{
    Fight, Game, GroupFile, Library, Member, Problem, Rules, Seed,
    campaign::{CampaignFile, RoomFile},
    limits,
    scale::Scale,
    text::key,
};
use morale_forecast::thousands;

use self::library::WithKey;
use super::inhabitants;
use crate::{Error, Request, reply::plain_words};

const NOBODY: [&str; 6] = ["empty", "no", "nobody", "none", "nothing", "unoccupied"];

/// A room of the preview.
#[derive(Debug, Default)]
pub(super) struct RoomDraft {
    pub text: KeyedRoom,
    /// Each kind of creature that it has been read to hold, and its figures.
    pub reading: Vec<(String, String)>,
    pub faults: Vec<String>,
    /// Those in it, with their hit points rolled.
    groups: Option<Vec<GroupFile>>,
}

impl RoomDraft {
    pub fn is_wanted(&self) -> bool {
        !self.text.is_aside
    }

    /// The scale that a morale of its stat lines was only guessed to be on.
    pub fn guessed_scale(&self, rules: &Rules) -> Option<Scale> {
        let guess = |entry: &String| LineOfMonsters::read(entry, rules).ok()??.guessed_scale();
        AdventureKey::entries(&self.text.creatures).iter().find_map(guess)
    }

    pub fn into_file(self, adventure: Option<&str>) -> RoomFile {
        RoomFile {
            name: Some(self.text.name),
            adventure: adventure.map(str::to_owned),
            notes: Some(self.text.notes).filter(|notes| !notes.is_empty()),
            group: self.groups,
            ..RoomFile::default()
        }
    }
}

pub(super) fn read_key(text: &str, rules: &Rules, library: &dyn Library) -> Result<AdventureKey, Problem> {
    let knows = |name: &str| library.known_monster(name, rules).is_some();
    let mut found = AdventureKey::read(text, &knows).map_err(|error| Problem::new(error.to_string()))?;
    let mut taken: HashMap<String, usize> = HashMap::new();
    for room in &mut found.rooms {
        let times = taken.entry(key(&room.name)).and_modify(|times| *times += 1).or_insert(1);
        if *times > 1 {
            room.name += &format!(" ({times})");
        }
    }
    Ok(found)
}

/// The rooms as the GM has corrected them in the preview.
pub(super) fn corrected(request: &Request) -> Vec<KeyedRoom> {
    let wanted: HashSet<&str> = request.fields("wanted").collect();
    let scale: Option<Scale> = request.field("then").and_then(|scale| scale.parse().ok());
    let with_scale = |text: &str| scale.map_or(text.to_owned(), |scale| AdventureKey::with_morale_on(text, scale));
    let room = |(place, ((name, creatures), notes)): (usize, ((&str, &str), &str))| KeyedRoom {
        name: name.to_owned(),
        creatures: with_scale(creatures),
        notes: notes.to_owned(),
        is_aside: !wanted.contains(place.to_string().as_str()),
        ..KeyedRoom::default()
    };
    request.column("name").zip(request.column("creatures")).zip(request.column("notes")).enumerate().map(room).collect()
}

/// The rooms are read under the rules of `scene`, which is the campaign's present one.
pub(super) fn read(
    rooms: Vec<KeyedRoom>,
    scene: &Fight,
    seed: Seed,
    library: &dyn Library,
) -> Result<Vec<RoomDraft>, Error> {
    if rooms.len() > limits::ROOMS {
        let limit = thousands(limits::ROOMS as u64);
        return Err(Problem::new(format!("the text has more than the limit of {limit} rooms")).into());
    }
    let library = &WithKey::new(&rooms, scene.rules(), library);
    let nobody = Member { name: Some("Nobody".to_owned()), pc: Some(true), ..Member::default() };
    let party = Some(GroupFile { members: Some(vec![nobody]), ..GroupFile::default() });
    let file = CampaignFile { party, ally: None, ..CampaignFile::from_party_of(scene) };
    let mut scratch = Game::new_campaign(&file, seed, library)?;
    let mut names = HashSet::new();
    let draft = |(place, text): (usize, KeyedRoom)| {
        // Correcting one room must not roll the others again.
        if let Some(campaign) = &mut scratch.campaign {
            campaign.roll_apart(place);
        }
        let mut draft = read_room(&mut scratch, &format!("Room {place}"), text, library);
        if draft.is_wanted() {
            draft.faults.extend(fault_of_name(&draft.text.name, &mut names));
        }
        draft
    };
    Ok(rooms.into_iter().enumerate().map(draft).collect())
}

fn fault_of_name(name: &str, earlier: &mut HashSet<String>) -> Option<String> {
    match morale_engine::text::name(name) {
        _ if name.is_empty() => Some("The room needs a name.".to_owned()),
        Err(problem) => Some(plain_words(&problem)),
        Ok(name) => (!earlier.insert(key(&name))).then(|| "An earlier room has this name.".to_owned()),
    }
}

/// `Pit: empty` and `Store: nothing but barrels` describe their rooms, and name no creature.
fn with_nobody_as_note(mut room: KeyedRoom, rules: &Rules, library: &dyn Library) -> KeyedRoom {
    let words = || room.creatures.split_whitespace();
    let says_nobody = words().next().is_some_and(|first| NOBODY.contains(&key(first).as_str()));
    let may_be_someone = |word: &str| word.contains(char::is_numeric) || library.known_monster(word, rules).is_some();
    if says_nobody && !words().any(may_be_someone) {
        let note = std::mem::take(&mut room.creatures);
        room.notes = if room.notes.is_empty() { note } else { format!("{note}. {}", room.notes) };
    }
    room
}

fn read_room(scratch: &mut Game, room: &str, text: KeyedRoom, library: &dyn Library) -> RoomDraft {
    let text = with_nobody_as_note(text, scratch.fight.rules(), library);
    let faults = entries::fill_room(scratch, room, &text.creatures, library);
    let draft = RoomDraft { text, faults, ..RoomDraft::default() };
    let Some(campaign) = &scratch.campaign else { return draft };
    let Ok(room) = campaign.room_named(room) else { return draft };
    let reading = campaign.room_lineup(&scratch.fight, room).map(|lineup| inhabitants::in_words(&lineup.fight));
    let mut groups = campaign.room_file(room).group;
    groups.iter_mut().flatten().for_each(name_pair_after_leader);
    RoomDraft { groups, reading: reading.unwrap_or_default(), ..draft }
}

/// A captain joins the group of his one servant, and should not check morale under the servant's name.
fn name_pair_after_leader(group: &mut GroupFile) {
    let Some(pair @ [_, _]) = group.members.as_deref() else { return };
    let is_two_creatures = pair.iter().all(|member| member.count.unwrap_or(1) == 1);
    let has_members_name = pair.iter().any(|member| member.name == group.name);
    let leader_is_named = group.leader.is_some() && pair.iter().any(|member| member.name == group.leader);
    if is_two_creatures && has_members_name && leader_is_named {
        group.name.clone_from(&group.leader);
    }
}
