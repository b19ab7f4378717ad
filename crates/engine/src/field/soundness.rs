//! Whether a stored event fits the fight, so that damaged data is an error and never a panic.

use super::{Field, Roster};
use crate::{
    check::{Check, Effect, Excuse, Ground, Subject},
    event::{Event, NoChange},
    ids::{Actor, CreatureId, GroupId, RowId, SideId, TriggerId},
    limits,
    profile::Profile,
    rules::Rules,
    status::Status,
    text::key,
};

struct Bounds<'a> {
    field: &'a Field,
    rules: &'a Rules,
}

impl Field {
    pub(crate) fn fits(&self, event: &Event, rules: &Rules) -> bool {
        let known = Bounds { field: self, rules };
        let roster = &self.roster;
        let points = |max: i32, hp: i32, temp: i32| (-limits::NUMBER..=max).contains(&hp) && max >= 0 && temp >= 0;
        match *event {
            Event::SideFormed { ref name } => self.sides.len() < limits::SIDES && roster.side_named(name).is_none(),
            Event::GroupFormed { ref name, side } => {
                self.groups.len() < limits::CREATURES && roster.group_named(name).is_none() && known.side(side)
            }
            Event::Joined { group, ref profile, ref recruits } => {
                known.group(group)
                    && Bounds::profile(profile)
                    && self.creatures.len() + recruits.len() <= limits::CREATURES
                    && recruits.is_sorted_by(|a, b| a.number.is_some() && a.number < b.number)
                    && recruits.iter().all(|recruit| {
                        points(recruit.max, recruit.hp, recruit.temp)
                            && roster.creature_named(&Roster::label_for(&profile.name, recruit.number)).is_none()
                    })
            }
            Event::Changed { ref who, ref profile, .. } => known.all(who) && Bounds::profile(profile),
            Event::Renamed { who, ref name, .. } => known.all(&[who]) && roster.may_rename(who, name),
            Event::Unchanged { ref who, why: NoChange::HasIt(subject) | NoChange::LacksIt(subject) } => {
                known.all(who) && known.subject(subject)
            }
            Event::Unchanged { ref who, .. } => known.all(who),
            Event::Rated { group, .. }
            | Event::LeaderLost { group }
            | Event::Skipped { group, .. }
            | Event::Lapsed { group, .. } => known.group(group),
            Event::Led { group, leader } => known.group(group) && known.all(leader.as_slice()),
            Event::Moved { who, group } => known.all(&[who]) && known.group(group),
            Event::Sided { group, side } => known.group(group) && known.side(side),
            Event::Hit { who, hp, temp, .. } => known.all(&[who]) && points(self.creature(who).max_hp, hp, temp),
            Event::Healed { who, hp } | Event::Bled { who, hp } => {
                known.all(&[who]) && points(self.creature(who).max_hp, hp, 0)
            }
            Event::Measured { who, max, hp, temp } => known.all(&[who]) && points(max, hp, temp),
            Event::Became { who, .. }
            | Event::Stabilised { who }
            | Event::Bound { who, .. }
            | Event::FellInTurn(who)
            | Event::StatusKept { who, .. } => known.all(&[who]),
            Event::HomeKept { who, home } => known.all(&[who]) && home.is_none_or(|home| known.group(home.group)),
            Event::ArrivedAfter { group, ref gone } => known.group(group) && known.all(gone),
            Event::FoundDown(ref who) => {
                known.all(who) && who.iter().all(|&who| self.creature(who).status == Status::Down)
            }
            Event::Initiative(ref totals) => {
                totals.iter().all(|&(actor, total)| known.actor(actor) && total != i32::MIN)
            }
            Event::Placed { actor, like } => known.actor(actor) && known.actor(like),
            Event::Turn { ref actors, .. } => actors.iter().all(|&actor| known.actor(actor)),
            Event::Attacked(ref rolls) => {
                rolls.iter().all(|roll| known.all(&[roll.attacker]) && known.all(roll.target.as_slice()))
            }
            Event::Saved { ref faces, .. } => faces.iter().all(|&(who, _)| known.all(&[who])),
            Event::Labelled { ref label } => !roster.labels.contains_key(&key(label)),
            Event::Marked { ref who, subject, mark } => {
                known.all(who)
                    && known.subject(subject)
                    && known.all(mark.source.as_slice())
                    && mark.until != Some(u32::MAX)
            }
            Event::Unmarked { ref who, subject } => known.all(who) && known.subject(subject),
            Event::Spent { trigger, group, who, .. } => {
                known.trigger(trigger) && known.group(group) && known.all(who.as_slice())
            }
            Event::Noted { trigger, group, ref who, .. } => {
                known.trigger(trigger) && known.group(group) && known.all(who)
            }
            Event::Excused { trigger, group, ref who, why } => {
                known.trigger(trigger) && known.group(group) && known.all(who) && known.excuse(why)
            }
            Event::Rolled(ref check) => known.check(check),
            Event::NextRound
            | Event::ChecksStandAlone
            | Event::OrderRenewed { .. }
            | Event::Thrown { .. }
            | Event::Remarked(_)
            | Event::RulesChanged(_) => true,
        }
    }
}

impl Bounds<'_> {
    fn all(&self, who: &[CreatureId]) -> bool {
        who.iter().all(|who| who.index() < self.field.creatures.len())
    }

    fn group(&self, group: GroupId) -> bool {
        group.index() < self.field.groups.len()
    }

    fn side(&self, side: SideId) -> bool {
        side.index() < self.field.sides.len()
    }

    fn actor(&self, actor: Actor) -> bool {
        match actor {
            Actor::Side(side) => self.side(side),
            Actor::Kind(group, kind) => self.group(group) && usize::from(kind) < self.field.roster.kinds.len(),
            Actor::Pc(who) => self.all(&[who]),
        }
    }

    fn trigger(&self, trigger: TriggerId) -> bool {
        trigger.index() < self.rules.triggers.len()
    }

    fn row(&self, row: RowId) -> bool {
        row.index() < self.rules.modifiers.len()
    }

    fn subject(&self, subject: Subject) -> bool {
        match subject {
            Subject::Row(row) => self.row(row),
            Subject::Own(label) => label.index() < self.field.roster.labels.len(),
            Subject::Status(_) => true,
        }
    }

    fn excuse(&self, excuse: Excuse) -> bool {
        if let Excuse::Immune(row) = excuse { self.row(row) } else { true }
    }

    fn profile(profile: &Profile) -> bool {
        let keys = &profile.keys;
        [keys.cha, keys.ac, keys.attack, keys.attacks, keys.init, keys.xp, keys.level]
            .into_iter()
            .flatten()
            .all(|number| crate::text::within_limit(number).is_ok())
    }

    fn check(&self, check: &Check) -> bool {
        let figures_fit = check.figures.iter().all(|figures| {
            figures.triggers.iter().all(|&(trigger, times)| self.trigger(trigger) && times <= self.field.clock.tick)
                && figures.score.value.unsigned_abs() < 1 << 60
                && self.all(figures.rolled_by.as_slice())
                && figures.lines.iter().all(|line| {
                    line.subject.is_none_or(|subject| self.subject(subject))
                        && if let Effect::HiddenBy(row) = line.effect { self.row(row) } else { true }
                })
        });
        let verdicts_fit = check.verdicts.iter().all(|verdict| {
            self.all(&[verdict.who])
                && usize::from(verdict.figures) < check.figures.len()
                && verdict.rolled.is_some_and(|rolled| match rolled.ground {
                    Ground::Band(band) | Ground::Table(band, _) => usize::from(band) < self.rules.results.len(),
                    Ground::Exception(exception) => usize::from(exception) < self.rules.exceptions.len(),
                    Ground::Plain | Ground::Gm => true,
                })
        });
        figures_fit
            && verdicts_fit
            && self.group(check.group)
            && check.request.is_none_or(|request| self.trigger(request))
            && check.excused.iter().all(|(why, who)| self.excuse(*why) && self.all(who))
    }
}
