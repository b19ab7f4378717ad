//! Changes to one creature, with the running counts kept in step.

use super::{
    Champions, Creature, Field, Group,
    tally::{Counts, Criteria, Shift},
};
use crate::{
    check::{Excuse, Verdict},
    count::Count,
    ids::{CreatureId, DueId, GroupId, SideId},
    status::Status,
};

impl Field {
    /// Why `who` cannot check, if it cannot.
    pub fn excuse(&self, who: CreatureId) -> Option<Excuse> {
        let excuse = self.criteria.excuse(self.creature(who))?;
        Some(if self.roster.profile(who).is_pc() { Excuse::Pc } else { excuse })
    }

    /// Whether it is beyond fear, by its nature, its rating or a situation. A PC is not, for being one.
    pub fn is_fearless(&self, who: CreatureId) -> bool {
        self.roster.profile(who).is_fearless()
            || self.creature(who).on & self.criteria.fearless_rows != 0
            || (!self.creature(who).is_pc && self.rating(who).is_some_and(|rating| rating.value.is_none()))
    }

    /// Whether some trigger has been noted on `who` in this fight.
    #[inline]
    pub(crate) fn is_troubled(&self, who: CreatureId) -> bool {
        let creature = self.creature(who);
        creature.troubled || (creature.can_check() && self.group(creature.group).noted_until > creature.able_since)
    }

    #[inline(always)]
    pub(super) fn set_hp(&mut self, who: CreatureId, hp: i32, temp: i32) {
        let creature = self.creature_mut(who);
        let before = creature.hp;
        let gained = i64::from(hp) - i64::from(before);
        if gained != 0 {
            creature.is_stable = gained > 0;
        }
        creature.hp = hp;
        creature.temp_hp = temp;
        let group = creature.group;
        let counts = creature.counts;
        if counts.has(Count::Standing) {
            self.group_mut(group).hp_standing += gained;
        } else if counts.has(Count::FoundDown) {
            self.group_mut(group).hp_standing += i64::from(hp.max(0) - before.max(0));
        }
        if gained < 0 {
            self.get_under_way();
        }
    }

    #[inline]
    pub(super) fn set_status(&mut self, who: CreatureId, status: Status) {
        let defeated = status.has_joined() && !status.is_standing();
        if defeated {
            self.get_under_way();
        }
        self.change(who, |creature| {
            creature.status = status;
            creature.defeated |= defeated;
            creature.was_found_down = false;
        });
    }

    /// Their falls were none of this fight's, which has therefore not begun.
    pub(super) fn find_down(&mut self, all: &[CreatureId]) {
        for &who in all {
            self.change(who, |creature| {
                creature.defeated = false;
                creature.was_found_down = true;
            });
        }
        self.clock_mut().under_way = false;
    }

    /// Takes a rolled check off the queue, and counts it for each who made it.
    #[inline]
    pub(crate) fn record_check(&mut self, group: GroupId, due: DueId, verdicts: &[Verdict]) {
        self.close(group, due);
        if !self.clock.counts_checks {
            return;
        }
        if self.journal.is_on {
            verdicts.iter().for_each(|verdict| _ = self.creature_mut(verdict.who));
        }
        let round = self.clock.round;
        let mut has_one_stopped = false;
        for verdict in verdicts {
            let creature = &mut self.creatures[verdict.who.index()];
            creature.checks_made += 1;
            creature.checks_held += u32::from(verdict.rolled.is_some_and(|rolled| rolled.held));
            creature.rolled_for = (round, creature.triggers_rolled_in(round).saturating_add(verdict.triggers));
            has_one_stopped |= self.criteria.is_past_checking(creature.checks_made, creature.checks_held);
        }
        if has_one_stopped {
            verdicts.iter().for_each(|verdict| self.recount(verdict.who));
        }
    }

    #[inline]
    pub(super) fn get_under_way(&mut self) {
        if !self.clock.under_way {
            self.clock_mut().under_way = true;
        }
    }

    #[inline(never)]
    fn recount(&mut self, who: CreatureId) {
        self.change(who, |_| {});
    }

    /// For a change that leaves its hit points, its power and its group as they are.
    #[inline(always)]
    pub(super) fn change(&mut self, who: CreatureId, change: impl FnOnce(&mut Creature)) {
        let tick = self.clock.tick;
        self.move_between_counts(who, |creature, group, criteria| {
            change(creature);
            let after = criteria.counts(creature);
            match (creature.can_check(), after.has(Count::Able)) {
                (true, false) => creature.stop_checking(group),
                (false, true) => creature.start_checking(group, tick),
                _ => {}
            }
            after
        });
    }

    /// For any change: takes `who` out of every count, and counts it in afresh.
    pub(super) fn revise(&mut self, who: CreatureId, change: impl FnOnce(&mut Self)) {
        let before = *self.creature(who);
        self.count_out(who);
        change(self);
        self.count_in_revised(who, &before);
    }

    fn count_in_revised(&mut self, who: CreatureId, before: &Creature) {
        let profile = self.roster.profile(who);
        let rating = self.rating(who).and_then(|rating| rating.value);
        let power = profile.power;
        let arcane = profile.keys.arcane == Some(true);
        let is_pc = profile.is_pc();
        let never_checks = is_pc || profile.is_fearless() || rating.is_none();
        let creature = &mut self.creatures[who.index()];
        *creature = Creature { rating: rating.unwrap_or(0), power, arcane, is_pc, never_checks, ..*creature };
        self.count_in(who);

        // One who changes group drops out of every due check.
        let creature = &mut self.creatures[who.index()];
        let goes_on = before.can_check() && creature.can_check() && creature.group == before.group;
        if before.can_check() && !goes_on {
            creature.stop_checking(&self.groups[before.group.index()]);
        }
        if creature.can_check() && !goes_on {
            creature.start_checking(&mut self.groups[creature.group.index()], self.clock.tick);
        }
    }

    pub(super) fn count_out(&mut self, who: CreatureId) {
        self.move_between_counts(who, |_, _, _| Counts::NONE);
    }

    pub(super) fn count_in(&mut self, who: CreatureId) {
        self.move_between_counts(who, |creature, _, criteria| criteria.counts(creature));
    }

    /// Moves `who` to the counts that `after` gives. It puts `who`, its group and its side in the journal first.
    #[inline(always)]
    fn move_between_counts(
        &mut self,
        who: CreatureId,
        after: impl FnOnce(&mut Creature, &mut Group, &Criteria) -> Counts,
    ) {
        if self.journal.is_on {
            self.keep_with_group_and_side(who);
        }
        let creature = &mut self.creatures[who.index()];
        let group = &mut self.groups[creature.group.index()];
        let side = &mut self.sides[group.side.index()];
        let after = after(creature, group, &self.criteria);
        let before = std::mem::replace(&mut creature.counts, after);

        let shift = Shift::between(before, after);
        group.tally.shift(shift);
        side.tally.shift(shift);
        if before.has(Count::Standing) != after.has(Count::Standing) {
            self.standing.flip(who.index());
            group.hp_standing += i64::from(before.change(after, Count::Standing)) * i64::from(creature.hp);
        }
        if before.differ_in_presence(after) {
            self.count_joining(who, before);
        } else if creature.power == Some(side.champions.power) {
            side.champions.slain = side.champions.slain.wrapping_add_signed(before.change(after, Count::Slain));
        }
    }

    /// For one who has just come to count for something, or stopped.
    #[cold]
    fn count_joining(&mut self, who: CreatureId, before: Counts) {
        let Creature { group, hp, max_hp, power, counts: after, .. } = *self.creature(who);
        let group = &mut self.groups[group.index()];
        let joined = before.change(after, Count::Joined);
        group.hp_total += i64::from(joined) * i64::from(max_hp);
        // A sleeper's hit points are not lost to its group.
        group.hp_standing += i64::from(before.change(after, Count::FoundDown)) * i64::from(hp.max(0));
        let side = group.side;
        let champions = &mut self.sides[group.side.index()].champions;
        if let Some(power) = power {
            champions.count(power, joined, before.change(after, Count::Slain));
            if joined < 0 && champions.joined == 0 {
                self.find_champions(side);
            }
        }
    }

    #[cold]
    fn find_champions(&mut self, side: SideId) {
        let mut champions = Champions::default();
        for creature in self.roster.side(side).members.iter().map(|&who| self.creature(who)) {
            if let Some(power) = creature.power.filter(|_| creature.counts.has(Count::Joined)) {
                champions.count(power, 1, creature.counts.has(Count::Slain).into());
            }
        }
        self.side_mut(side).champions = champions;
    }
}

impl Creature {
    /// It drops out of every due check of `group`.
    #[inline(always)]
    fn stop_checking(&mut self, group: &Group) {
        self.troubled |= group.noted_until > self.able_since;
    }

    #[inline(always)]
    fn start_checking(&mut self, group: &mut Group, tick: u32) {
        self.able_since = tick;
        group.newest_able = tick;
    }
}

impl Champions {
    #[inline]
    fn count(&mut self, power: i64, joined: i16, slain: i16) {
        if joined > 0 && power > self.power {
            *self = Self { power, joined: 0, slain: 0 };
        }
        if power == self.power {
            self.joined = self.joined.wrapping_add_signed(joined);
            self.slain = self.slain.wrapping_add_signed(slain);
        }
    }
}
