//! The log of a fight: each step's events, as sentences.

use std::collections::{BTreeMap, BTreeSet};

use super::{Explanation, Words};
use crate::{
    event::{Destination, Event},
    fight::{Fight, Passage},
    ids::{CreatureId, GroupId},
    sorting,
    status::{Outcome, Status},
    text::agreeing,
};

/// One command, and what came of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Told<'a> {
    /// The round in which it was given.
    pub round: u32,
    /// None for the situations of the fight file.
    pub command: Option<&'a str>,
    pub happened: Vec<Happened>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Happened {
    Deed(String),
    /// A check comes due, or gathers another trigger.
    Due(String),
    Check(Box<Explanation>),
    /// A round starts.
    Round(u32),
    /// Why nothing happened.
    Aside(String),
}

impl Happened {
    /// All of it in one piece of text, with no arithmetic.
    pub fn sentence(&self) -> String {
        match self {
            Self::Deed(text) | Self::Due(text) | Self::Aside(text) => text.clone(),
            Self::Check(check) => check.headline.clone(),
            Self::Round(round) => format!("Round {round}."),
        }
    }
}

impl Fight {
    /// All that has happened and stands, oldest first.
    pub fn log(&self) -> impl DoubleEndedIterator<Item = Told<'_>> {
        self.passages().map(|passage| self.told(passage))
    }
}

/// What several creatures can do alike, in one sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Deed {
    Takes {
        damage: i32,
        then: Result<Status, i32>,
    },
    Heals {
        hp: i32,
    },
    Bleeds {
        hp: i32,
    },
    Stabilises,
    Becomes(Status),
    Measured {
        max: i32,
        hp: i32,
        temp: i32,
    },
    Moves(GroupId),
    /// A charm has put it in a group of its own.
    GoesOver(GroupId),
}

/// Events that a GM never needs to hear of.
fn is_bookkeeping(event: &Event) -> bool {
    matches!(
        event,
        Event::StatusKept { .. }
            | Event::HomeKept { .. }
            | Event::FellInTurn(_)
            | Event::ArrivedAfter { .. }
            | Event::FoundDown(_)
    )
}

fn leaves_home(event: &Event) -> Option<CreatureId> {
    if let Event::HomeKept { who, home: Some(_) } = *event { Some(who) } else { None }
}

impl Words<'_> {
    pub(crate) fn tell<'a>(&self, passage: Passage<'a>) -> Told<'a> {
        let mut happened = Vec::new();
        let mut deeds = Vec::new();
        let mut round = passage.round;
        let mut events = passage.events.iter().filter(|event| !is_bookkeeping(event)).peekable();
        // The statuses that a check's explanation has told of already.
        let mut outcomes: BTreeSet<(CreatureId, Status)> = BTreeSet::new();
        let mut bound: BTreeMap<Option<&String>, Vec<CreatureId>> = BTreeMap::new();
        let charmed: BTreeSet<CreatureId> = passage.events.iter().filter_map(leaves_home).collect();
        let mut heads = passage.heads;
        let mut newcomers = |count: usize| {
            heads += count;
            (heads - count..heads).map(CreatureId::at).collect::<Vec<_>>()
        };
        while let Some(event) = events.next() {
            let deed = match *event {
                Event::Hit { who, damage, hp, .. } => {
                    let fall = events
                        .next_if(|next| matches!(next, Event::Became { who: other, .. } if *other == who && hp <= 0));
                    let then = if let Some(&Event::Became { status, .. }) = fall { Ok(status) } else { Err(hp) };
                    Some((Deed::Takes { damage, then }, who))
                }
                Event::Healed { who, hp } => Some((Deed::Heals { hp }, who)),
                Event::Bled { who, hp } => Some((Deed::Bleeds { hp }, who)),
                Event::Stabilised { who } => Some((Deed::Stabilises, who)),
                Event::Became { who, status } if outcomes.remove(&(who, status)) => continue,
                Event::Became { who, status } => Some((Deed::Becomes(status), who)),
                Event::Measured { who, max, hp, temp } => Some((Deed::Measured { max, hp, temp }, who)),
                Event::Moved { who, group } if charmed.contains(&who) => Some((Deed::GoesOver(group), who)),
                Event::Moved { who, group } => Some((Deed::Moves(group), who)),
                _ => None,
            };
            if let Some(deed) = deed {
                deeds.push(deed);
            } else if let Event::Bound { who, to: Some(to) } = event {
                bound.entry(if let Destination::Room(room) = to { Some(room) } else { None }).or_default().push(*who);
            } else if let Event::Attacked(rolls) = event {
                self.gather(&mut deeds, &mut happened);
                happened.extend(self.attacks(rolls).into_iter().map(Happened::Deed));
            } else if let (&Event::GroupFormed { side, .. }, Some(_)) = (event, passage.command) {
                // A new group, its rating and its first members are one piece of news.
                let rated = events.next_if(|next| matches!(next, Event::Rated { .. }));
                let side = match self.field.is_neutral(side) {
                    true => "no side".to_owned(),
                    false => format!("the {}", self.field.roster().side(side).name),
                };
                self.gather(&mut deeds, &mut happened);
                happened.extend(match events.next_if(|next| matches!(next, Event::Joined { .. })) {
                    Some(Event::Joined { profile, recruits, .. }) => {
                        Some(Happened::Deed(self.joined(profile, &newcomers(recruits.len()), &side, rated)))
                    }
                    _ => rated.and_then(|rated| self.event(rated, false, &mut round)),
                });
            } else if let (Event::Joined { group, profile, recruits }, Some(_)) = (event, passage.command) {
                let group = self.group(*group);
                self.gather(&mut deeds, &mut happened);
                happened.push(Happened::Deed(self.joined(profile, &newcomers(recruits.len()), &group, None)));
            } else if let Some(next) = self.event(event, passage.command.is_none(), &mut round) {
                self.gather(&mut deeds, &mut happened);
                happened.push(next);
            }
            if let Event::Rolled(check) = event {
                outcomes.extend(check.verdicts.iter().filter_map(|verdict| match verdict.rolled?.outcome {
                    Outcome::Becomes(status) if status != Status::Fighting => Some((verdict.who, status)),
                    _ => None,
                }));
            }
        }
        self.gather(&mut deeds, &mut happened);
        for (room, who) in bound {
            let place = room.map_or_else(|| "away for good".to_owned(), |room| format!("to {room}"));
            happened.push(Happened::Deed(format!(
                "{} {} {place}.",
                self.names(&who),
                agreeing(["runs", "run"], who.len())
            )));
        }
        if passage.command.is_some() && happened.is_empty() {
            happened.push(Happened::Aside("Nothing changes.".to_owned()));
        }
        Told { round: passage.round, command: passage.command, happened }
    }

    fn gather(&self, deeds: &mut Vec<(Deed, CreatureId)>, happened: &mut Vec<Happened>) {
        sorting::sort(deeds);
        for same in deeds.chunk_by(|a, b| a.0 == b.0) {
            let who: Vec<CreatureId> = same.iter().map(|&(_, who)| who).collect();
            let verb = |forms| agreeing(forms, who.len());
            let does = match same[0].0 {
                Deed::Takes { damage, then: Ok(status) } => {
                    format!("{} {damage} and {}", verb(["takes", "take"]), verb(status.verb()))
                }
                Deed::Takes { damage, then: Err(hp) } => {
                    format!("{} {damage}, with {hp} left", verb(["takes", "take"]))
                }
                Deed::Heals { hp } => format!("{} healed to {hp}", verb(["is", "are"])),
                Deed::Bleeds { hp } => format!("{} to {hp}", verb(["bleeds", "bleed"])),
                Deed::Stabilises => format!("{} stable", verb(["is", "are"])),
                Deed::Becomes(Status::Fighting) => format!("{} in the fight", verb(["is", "are"])),
                Deed::Becomes(status) => verb(status.verb()).to_owned(),
                Deed::Measured { max: 0, .. } => format!("{} no hit points tracked", verb(["has", "have"])),
                Deed::Measured { max, hp, temp: 0 } => format!("{} {hp} of {max} hit points", verb(["has", "have"])),
                Deed::Measured { max, hp, temp } => {
                    format!("{} {hp} of {max} hit points, and {temp} temporary", verb(["has", "have"]))
                }
                Deed::Moves(group) => format!("{} {}", verb(["joins", "join"]), self.group(group)),
                Deed::GoesOver(group) => {
                    let side = &self.field.roster().side(self.field.group(group).side).name;
                    format!("{} over to the {side}", verb(["goes", "go"]))
                }
            };
            happened.push(Happened::Deed(format!("{} {does}.", self.names(&who))));
        }
        deeds.clear();
    }
}
