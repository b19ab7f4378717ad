//! From persons to the creatures of a fight.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use indexmap::IndexMap;

use super::{
    Band, Person, PersonId, RoomId, Situation,
    state::{Cast, Role},
};
use crate::{
    command::{Command, Executor, Who},
    dice::SeededDice,
    event::Recruit,
    field::{Field, Roster},
    fight::{Fight, Opening},
    ids::{CreatureId, GroupId},
    limits,
    problem::{Problem, ProblemKind},
    profile::Profile,
    referee::Referee,
    rules::{BuiltIn, Rules},
    status::Status,
    text::{excerpt, key},
};

/// Some bands that come into a fight together.
#[derive(Clone, Copy)]
pub(super) struct Comers<'a> {
    pub bands: &'a [Band],
    /// The room that they come from, and its name.
    pub room: Option<(RoomId, &'a str)>,
    /// Their numbers are part of their names, as the party's are.
    pub keep_numbers: bool,
}

impl<'a> Comers<'a> {
    /// Those who keep their numbers.
    pub fn numbered(bands: &'a [Band]) -> Self {
        Self { bands, room: None, keep_numbers: true }
    }

    /// Those who are numbered afresh.
    pub fn of_room(bands: &'a [Band], room: Option<(RoomId, &'a str)>) -> Self {
        Self { bands, room, keep_numbers: false }
    }

    fn persons(self) -> impl Iterator<Item = &'a Person> {
        self.bands.iter().flat_map(|band| &band.members)
    }
}

/// A fight that opens with these creatures. Its opening leaves the rules out.
pub(super) fn open_fight(
    opening: Opening,
    rules: &Arc<Rules>,
    all: &[Comers<'_>],
    cast: &mut Cast,
    is_between_fights: bool,
) -> Result<Fight, Problem> {
    let mut field = Field::new(rules);
    let mut events = Vec::new();
    let mut dice = SeededDice::new(opening.seed, 0);
    // This referee never settles, so those who are there from the start fire no triggers by arriving.
    let mut referee = Referee::new(rules, &mut field, Some(&mut events));
    if is_between_fights {
        referee.let_checks_stand_alone();
    }
    let groups = bring_in(&mut referee, all, cast)?;
    // Nor do those who are found asleep: they have not just fallen.
    let mut executor = Executor::new(referee, &mut dice, &BuiltIn);
    for command in situations(&executor, &groups, cast, true) {
        executor.execute(&command)?;
    }
    executor.referee.leave_out_those_down();
    let mut executor = Executor::new(Referee::new(rules, &mut field, Some(&mut events)), &mut dice, &BuiltIn);
    set_scene(&mut executor, &groups, cast)?;
    Ok(Fight::starting(Arc::new(Opening { events, ..opening }), Arc::clone(rules), field))
}

/// The same for a fight that is under way. Those who come to one are on their feet.
pub(super) fn arrive(executor: &mut Executor<'_>, comers: Comers<'_>, cast: &mut Cast) -> Result<(), Problem> {
    let groups = bring_in(&mut executor.referee, &[comers], cast)?;
    set_scene(executor, &groups, cast)?;
    executor.referee.seat_latecomers(executor.dice);
    executor.referee.settle();
    Ok(())
}

fn bring_in<'a>(
    referee: &mut Referee<'_>,
    all: &[Comers<'a>],
    cast: &mut Cast,
) -> Result<Vec<(GroupId, &'a Band)>, Problem> {
    let mut numbers = Numbers::new(referee.field().roster(), all);
    let mut groups = Vec::new();
    for comers in all {
        for band in comers.bands.iter().filter(|band| !band.members.is_empty()) {
            let name = free_name(referee.field().roster(), &band.name, comers.room.map(|(_, name)| name));
            let group = referee.form_group(&name, &band.side)?;
            referee.rate_group(group, band.rating.clone())?;
            if name != band.name {
                cast.own_names.insert(group, band.name.clone());
            }
            for same in band.members.chunk_by(|a, b| a.keys == b.keys && a.number.is_some() && a.number < b.number) {
                let first = enrol(referee, group, same, comers.keep_numbers, &mut numbers)?;
                for (who, person) in (first.index()..).map(CreatureId::at).zip(same) {
                    let room = comers.room.map(|(room, _)| room);
                    cast.roles.insert(who, Role { id: person.id, room, is_counted: person.is_counted });
                    referee.stabilise(who);
                }
            }
            groups.push((group, band));
        }
    }
    Ok(groups)
}

/// A group whose name is in the fight already gains its room's name.
fn free_name(roster: &Roster, name: &str, room: Option<&str>) -> String {
    let with = |more: &str| format!("{} ({})", excerpt(name, 90), excerpt(more, 90));
    let numbered = (2..).map(|number: u32| with(format!("{} {number}", room.unwrap_or_default()).trim()));
    let mut names = [name.to_owned()].into_iter().chain(room.map(with)).chain(numbered);
    names.find(|name| roster.group_named(name).is_none()).unwrap_or_default()
}

fn enrol(
    referee: &mut Referee<'_>,
    group: GroupId,
    same: &[Person],
    keep_numbers: bool,
    numbers: &mut Numbers,
) -> Result<CreatureId, Problem> {
    let profile = Profile::check((*same[0].keys).clone(), referee.rules()).map_err(|(_, problem)| problem)?;
    let mut recruits: Vec<Recruit> = Vec::new();
    for person in same {
        let status = match person {
            _ if person.is_slain => Status::Slain,
            _ if person.is_in_reserve => Status::Reserve,
            _ if person.is_felled() => Status::Down,
            _ => Status::Fighting,
        };
        let after = recruits.last().and_then(|recruit| recruit.number).unwrap_or(0);
        let number = numbers.give(referee.field().roster(), person, keep_numbers, after)?;
        recruits.push(Recruit { number, max: person.max_hp, hp: person.hp, temp: person.temp_hp, status });
    }
    referee.enrol(group, profile, recruits)
}

/// Gives each newcomer its number. A fight numbers each kind from 1, those of the room first.
struct Numbers(HashMap<String, Kind>);

#[derive(Default)]
struct Kind {
    /// How many are to be numbered afresh, added to the highest number that the fight has already.
    heads: usize,
    /// The last number that was given afresh.
    last: usize,
}

impl Numbers {
    fn new(roster: &Roster, all: &[Comers<'_>]) -> Self {
        let mut kinds: HashMap<String, Kind> = HashMap::new();
        for person in all.iter().filter(|comers| !comers.keep_numbers).flat_map(|comers| comers.persons()) {
            let in_fight = || {
                let last = roster.last_number_of(person.kind());
                Kind { heads: last, last }
            };
            kinds.entry(key(person.kind())).or_insert_with(in_fight).heads += 1;
        }
        Self(kinds)
    }

    /// The number must be higher than `after`.
    fn give(&mut self, roster: &Roster, person: &Person, keeps: bool, after: u16) -> Result<Option<u16>, Problem> {
        let kind = self.0.entry(key(person.kind())).or_default();
        let is_free = |number| roster.creature_named(&Roster::label_for(person.kind(), number)).is_none();
        if person.number.is_none() && (keeps || kind.heads == 1) && is_free(None) {
            return Ok(None);
        }
        let least = if keeps { person.number.map_or(0, usize::from).max(kind.heads + 1) } else { kind.last + 1 };
        let mut numbers = (least.max(usize::from(after) + 1)..=limits::CREATURE_NUMBER).map(|number| number as u16);
        let number = numbers.find(|&number| is_free(Some(number)));
        let number = number
            .ok_or_else(|| ProblemKind::OverLimit.problem("a creature's number would pass the limit of 60,000"))?;
        if !keeps {
            kind.last = number.into();
        }
        Ok(Some(number))
    }
}

/// Names the leaders, then sets each situation that fells nobody as a command of its own, group by group.
fn set_scene(executor: &mut Executor<'_>, groups: &[(GroupId, &Band)], cast: &Cast) -> Result<(), Problem> {
    let creatures = creatures_of(cast);
    for &(group, band) in groups {
        let field = executor.field();
        let leader = band.leader.and_then(|leader| creatures.get(&leader).copied());
        let leader = leader.filter(|&leader| field.side_of(leader) == field.group(group).side);
        executor.referee.appoint(group, leader)?;
    }
    for command in situations(executor, groups, cast, false) {
        executor.execute(&command)?;
        executor.referee.settle();
    }
    Ok(())
}

fn creatures_of(cast: &Cast) -> BTreeMap<PersonId, CreatureId> {
    cast.roles.iter().map(|(&who, role)| (role.id, who)).collect()
}

/// The commands that give these groups their situations: those that fell a creature, or else all others.
fn situations(executor: &Executor<'_>, groups: &[(GroupId, &Band)], cast: &Cast, fells: bool) -> Vec<Command> {
    let creatures = creatures_of(cast);
    let find = |id: Option<PersonId>| creatures.get(&id?).copied();
    let mut commands = Vec::new();
    for &(_, band) in groups {
        let mut holders: IndexMap<&Situation, Vec<CreatureId>> = IndexMap::new();
        for person in &band.members {
            person.situations.iter().for_each(|each| holders.entry(each).or_default().extend(find(Some(person.id))));
        }
        holders.retain(|situation, _| situation.fells(executor.rules()) == fells);
        for (situation, who) in holders {
            let source =
                find(situation.source).filter(|&source| !executor.field().creature(source).status.has_fallen());
            let is_known = situation.is_own || executor.rules().row_named(&situation.name).is_some();
            if is_known && source.is_some() == situation.source.is_some() {
                commands.push(situation.command(who[..].into(), source));
            }
        }
    }
    commands
}

impl Situation {
    fn command(&self, who: Who, source: Option<CreatureId>) -> Command {
        let name = self.name.clone();
        let rounds = self.rounds;
        match (self.is_own, self.value) {
            (true, Some(value)) => Command::Adjust { who, label: name, value, rounds, source },
            (true, None) => Command::Tag { who, label: name, rounds, source },
            (false, _) if self.is_off => Command::Clear { who, situation: name, rounds, source },
            (false, value) => Command::Set { who, situation: name, value, rounds, source },
        }
    }
}
