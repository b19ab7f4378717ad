//! The one reducer: how each event changes the field.

use std::{collections::VecDeque, sync::Arc};

use super::{ASIDE, Collective, Creature, Field, Group, Side, journal::Old, tally::Criteria};
use crate::{
    check::Subject,
    event::{Event, GroupRating, Recruit},
    ids::{CreatureId, GroupId, RowId, SideId, TriggerId, bits},
    profile::Profile,
    rules::Rules,
    text::key,
};

impl Field {
    /// Always inlined, so that a caller who names the event pays only for that arm.
    #[inline(always)]
    pub(crate) fn apply(&mut self, event: &Event) {
        match *event {
            Event::SideFormed { ref name } => self.form_side(name),
            Event::GroupFormed { ref name, side } => self.form_group(name, side),
            Event::Joined { group, ref profile, ref recruits } => {
                recruits.iter().for_each(|recruit| self.add_creature(group, profile, recruit))
            }
            Event::Changed { ref who, ref profile, .. } => who.iter().for_each(|&who| self.set_profile(who, profile)),
            Event::Renamed { who, ref name, .. } => {
                let old = self.roster.rename(who, name);
                self.journal.keep(|| Old::Name(who, Box::new(old)));
            }
            Event::Rated { group, ref rating } => self.set_rating(group, rating.clone()),
            Event::Led { group, leader } => self.set_leader(group, leader),
            Event::Moved { who, group } => self.transfer(who, group),
            Event::Sided { group, side } => self.transfer_group(group, side),
            Event::Hit { who, hp, temp, .. } => self.set_hp(who, hp, temp),
            Event::Healed { who, hp } | Event::Bled { who, hp } => self.set_hp(who, hp, self.creature(who).temp_hp),
            Event::Stabilised { who } => self.creature_mut(who).is_stable = true,
            Event::Initiative(ref totals) => {
                totals.iter().for_each(|&(actor, total)| self.set_initiative(actor, total))
            }
            Event::Placed { actor, like } => self.place_like(actor, like),
            Event::Turn { ref actors, .. } => self.begin_turn(actors),
            Event::OrderRenewed { is_kept } => self.renew_order(is_kept),
            Event::FellInTurn(who) => self.note_fall_in_turn(who),
            Event::StatusKept { who, status } => self.keep_status(who, status),
            Event::HomeKept { who, home } => self.keep_home(who, home),
            Event::Bound { who, ref to } => self.keep_destination(who, to.clone()),
            Event::FoundDown(ref who) => self.find_down(who),
            Event::ChecksStandAlone => self.clock_mut().counts_checks = false,
            Event::ArrivedAfter { group, ref gone } => self.keep_gone_before(group, gone),
            Event::Attacked(_) | Event::Saved { .. } | Event::Thrown { .. } | Event::Remarked(_) => {}
            Event::Measured { who, max, hp, temp } => self.revise(who, |field| field.measure(who, max, hp, temp)),
            Event::Became { who, status } => self.set_status(who, status),
            Event::Labelled { ref label } => {
                self.roster.labels.insert(key(label), label.clone());
                self.journal.keep(|| Old::Labelled);
            }
            Event::Marked { ref who, subject, mark } => {
                who.iter().for_each(|&who| self.set_mark(who, subject, Some(mark)))
            }
            Event::Unmarked { ref who, subject } => who.iter().for_each(|&who| self.set_mark(who, subject, None)),
            Event::NextRound => {
                let clock = self.clock_mut();
                clock.round += 1;
                clock.under_way = true;
            }
            Event::LeaderLost { group } => self.group_mut(group).leader_lost = true,
            Event::Spent { trigger, group, who, spent } => {
                let triggers = match who {
                    Some(who) => &mut self.creature_mut(who).spent,
                    None => &mut self.group_mut(group).spent,
                };
                *triggers = if spent { *triggers | trigger.bit() } else { *triggers & !trigger.bit() };
            }
            Event::Noted { trigger, group, due, request, ref who, .. } => self.note(trigger, group, due, request, who),
            Event::Rolled(ref check) => self.record_check(check.group, check.due, &check.verdicts),
            Event::Skipped { group, due } | Event::Lapsed { group, due } => self.close(group, due),
            // A change of rules needs both rule sets, which the fight holds: see `change_rules`.
            Event::Excused { .. } | Event::Unchanged { .. } | Event::RulesChanged(_) => {}
        }
    }

    fn form_side(&mut self, name: &str) {
        if key(name) == key(ASIDE) {
            self.neutral = Some(SideId::at(self.sides.len()));
        }
        self.sides.push(Side::default());
        self.roster.sides.insert(key(name), Collective::new(name));
        self.roster.side_groups.push(Vec::new());
        self.journal.keep(|| Old::SideFormed);
    }

    fn form_group(&mut self, name: &str, side: SideId) {
        self.roster.side_groups[side.index()].push(GroupId::at(self.groups.len()));
        self.groups.push(Group { side, ..Group::default() });
        self.dues.push(VecDeque::new());
        self.roster.groups.insert(key(name), Collective::new(name));
        self.roster.group_ratings.push(None);
        self.journal.keep(|| Old::GroupFormed);
    }

    fn add_creature(&mut self, group: GroupId, profile: &Arc<Profile>, recruit: &Recruit) {
        let who = self.roster.add_creature(profile, recruit.number, group, self.group(group).side);
        self.creatures.push(Creature::new(group));
        self.journal.keep(|| Old::Joined);
        self.revise(who, |field| field.measure(who, recruit.max, recruit.hp, recruit.temp));
        self.set_status(who, recruit.status);
    }

    fn measure(&mut self, who: CreatureId, max_hp: i32, hp: i32, temp_hp: i32) {
        let creature = &mut self.creatures[who.index()];
        *creature = Creature { max_hp, hp, temp_hp, ..*creature };
    }

    fn set_profile(&mut self, who: CreatureId, profile: &Arc<Profile>) {
        self.revise(who, |field| {
            let old = std::mem::replace(&mut field.roster.creatures[who.index()].profile, Arc::clone(profile));
            field.journal.keep(|| Old::Profile(who, old));
        });
    }

    fn set_rating(&mut self, group: GroupId, rating: Option<Box<GroupRating>>) {
        let old = std::mem::replace(&mut self.roster.group_ratings[group.index()], rating);
        self.journal.keep(|| Old::Rating(group, old));
        for who in self.roster.group(group).members.clone() {
            self.revise(who, |_| {});
        }
    }

    fn set_leader(&mut self, id: GroupId, leader: Option<CreatureId>) {
        self.index_leader(id, self.group(id).leader, leader);
        let group = self.group_mut(id);
        group.leader = leader;
        group.leader_lost = false;
    }

    fn transfer(&mut self, who: CreatureId, group: GroupId) {
        self.revise(who, |field| {
            let from = (field.creature(who).group, field.side_of(who));
            let to = (group, field.group(group).side);
            field.roster.transfer(who, from, to);
            field.journal.keep(|| Old::Transferred(who, from, to));
            field.creatures[who.index()].group = group;
        });
    }

    fn transfer_group(&mut self, group: GroupId, side: SideId) {
        let from = self.group(group).side;
        let members = self.roster.group(group).members.clone();
        for &who in &members {
            self.count_out(who);
        }
        self.group_mut(group).side = side;
        self.roster.transfer_group(group, from, side);
        self.journal.keep(|| Old::GroupTransferred(group, from, side));
        for &who in &members {
            self.count_in(who);
        }
    }

    /// Carries marks, used-up triggers and due checks over by their ids. What the new rules lack is dropped.
    pub(crate) fn change_rules(&mut self, old: &Rules, new: &Rules) {
        let before = Box::new(self.clone());
        let mut journal = std::mem::take(&mut self.journal);
        journal.keep(|| Old::Whole(before));

        let row = |index: usize| new.row_named(&old.modifier(RowId::at(index)).heading.id);
        let trigger = |index: usize| new.trigger_named(&old.trigger(TriggerId::at(index)).heading.id).ok();
        let triggers: Vec<Option<TriggerId>> = (0..old.triggers.len()).map(trigger).collect();
        let rows = |set: u128| bits(set).filter_map(row).fold(0, |set, row| set | row.bit());
        let spent =
            |set: u64| bits(set).filter_map(|index| triggers[index]).fold(0, |set, trigger| set | trigger.bit());
        for ((who, subject), mark) in self.marks.take_all() {
            let subject = match subject {
                Subject::Row(old) => row(old.index()).map(Subject::Row),
                other => Some(other),
            };
            subject.map(|subject| self.marks.put((who, subject), Some(mark)));
        }
        self.groups.iter_mut().for_each(|group| group.spent = spent(group.spent));
        for due in self.dues.iter_mut().flatten() {
            let carry = |trigger: &mut TriggerId| triggers[trigger.index()].map(|new| *trigger = new).is_some();
            due.request = due.request.and_then(|request| triggers[request.index()]);
            due.for_all.retain(|note| carry(&mut note.trigger));
            due.named.retain(|(_, note)| carry(&mut note.trigger));
        }
        if old.turns != new.turns {
            self.turns = super::turns::Turns::default();
        }
        self.criteria = Criteria::of(new);
        for index in 0..self.creatures.len() {
            self.change(CreatureId::at(index), |creature| {
                creature.on = rows(creature.on);
                creature.off = rows(creature.off);
                creature.spent = spent(creature.spent);
            });
        }
        self.journal = journal;
    }
}
