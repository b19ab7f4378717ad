//! Head counts of a group or a side, and which of them a creature is in.

use std::ops::Index;

use bytemuck::must_cast;

use super::Creature;
use crate::{
    check::Excuse,
    count::Count,
    ids::{RowId, bits},
    limits::WATCHED_SITUATIONS,
    rules::Rules,
    status::Status,
};

const LANES: usize = 16;
const FIRST_WATCHED: usize = LANES - WATCHED_SITUATIONS;

/// The counts that one creature is in, a bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Counts(u16);

impl Counts {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn has(self, count: Count) -> bool {
        self.0 & (1 << count as u16) != 0
    }

    #[inline]
    pub fn bits(self) -> u16 {
        self.0
    }

    /// Whether one has joined or was found down, and the other not.
    #[inline]
    pub fn differ_in_presence(self, other: Self) -> bool {
        (self.0 ^ other.0) & FOUND_DOWN != 0
    }

    /// +1 for entering the count on the way to `after`, -1 for leaving it.
    #[inline]
    pub fn change(self, after: Self, count: Count) -> i16 {
        i16::from(after.has(count)) - i16::from(self.has(count))
    }

    /// Each bit in a lane of its own, four lanes to a word.
    #[inline(always)]
    fn spread(self) -> [u64; 4] {
        static OF_BYTE: [[u16; 8]; 256] = {
            let mut table = [[0; 8]; 256];
            let mut place = 0;
            while place < 256 * 8 {
                table[place / 8][place % 8] = ((place / 8) >> (place % 8)) as u16 & 1;
                place += 1;
            }
            table
        };
        let [low, high] = self.0.to_le_bytes();
        must_cast([OF_BYTE[usize::from(low)], OF_BYTE[usize::from(high)]])
    }
}

/// What one creature's change adds to each count, four counts to a word. No count goes below 0, so what one borrows
/// from its neighbour here is paid back when it is added.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shift([u64; 4]);

impl Shift {
    #[inline(always)]
    pub fn between(before: Counts, after: Counts) -> Self {
        let before = before.spread();
        let after = after.spread();
        let change = |word: usize| after[word].wrapping_sub(before[word]);
        Self([change(0), change(1), change(2), change(3)])
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally([u16; LANES]);

impl Tally {
    pub(crate) const EMPTY: Self = Self([0; LANES]);

    /// As it would be if so many more were slain.
    pub(crate) fn after_losses(mut self, losses: u16) -> Self {
        for count in [Count::Fallen, Count::Slain, Count::Defeated] {
            self.0[count as usize] += losses;
        }
        for count in [Count::Standing, Count::InFight] {
            self.0[count as usize] = self[count].saturating_sub(losses);
        }
        self
    }

    #[inline(always)]
    pub(super) fn shift(&mut self, Shift(changes): Shift) {
        let words: [u64; 4] = must_cast(self.0);
        let sum = |word: usize| words[word].wrapping_add(changes[word]);
        self.0 = must_cast([sum(0), sum(1), sum(2), sum(3)]);
    }

    #[inline]
    pub(crate) fn all_watched(&self) -> &[u16] {
        &self.0[FIRST_WATCHED..]
    }

    /// Those in the fight who have the situation watched at `place`.
    #[inline]
    pub(crate) fn watched(&self, place: u8) -> u16 {
        self.0[FIRST_WATCHED + usize::from(place) % WATCHED_SITUATIONS]
    }
}

impl Index<Count> for Tally {
    type Output = u16;

    #[inline]
    fn index(&self, count: Count) -> &u16 {
        &self.0[count as usize]
    }
}

#[inline(always)]
const fn bit(count: Count, is_in: bool) -> u16 {
    (is_in as u16) << count as u16
}

/// The counts that go by status alone, for those who have joined.
const BY_STATUS: [u16; Status::GIVEN.len()] = {
    let mut table = [0; Status::GIVEN.len()];
    let mut place = 0;
    while place < table.len() {
        let status = Status::GIVEN[place];
        table[status as usize] = bit(Count::Joined, true)
            | bit(Count::InFight, status.is_in_fight())
            | bit(Count::Standing, status.is_standing())
            | bit(Count::Fallen, status.has_fallen())
            | bit(Count::Slain, matches!(status, Status::Slain))
            | bit(Count::Bolted, status.has_bolted());
        place += 1;
    }
    table
};

const FOUND_DOWN: u16 = bit(Count::Joined, true) | bit(Count::FoundDown, true);

/// The little of a rule set that counting needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Criteria {
    pub fearless_rows: u128,
    pub spared_rows: u128,
    watched: [u128; WATCHED_SITUATIONS],
    most_checks: u32,
    most_passes: u32,
}

impl Criteria {
    pub fn of(rules: &Rules) -> Self {
        Self {
            fearless_rows: rules.index.fearless_rows,
            spared_rows: (rules.rows().filter(|(_, row)| row.condition.is_some_and(|condition| condition.is_spared)))
                .fold(0, |rows, (row, _)| rows | row.bit()),
            watched: std::array::from_fn(|place| rules.watched.get(place).map_or(0, |row| row.bit())),
            most_checks: rules.limits.checks.unwrap_or(u32::MAX),
            most_passes: rules.limits.passes.unwrap_or(u32::MAX),
        }
    }

    #[inline(always)]
    pub fn is_past_checking(&self, made: u32, held: u32) -> bool {
        made >= self.most_checks || held >= self.most_passes
    }

    /// Why it cannot check, if it cannot. A PC is given as fearless.
    #[inline]
    pub fn excuse(&self, creature: &Creature) -> Option<Excuse> {
        if creature.status != Status::Fighting {
            Some(Excuse::Status(creature.status))
        } else if creature.never_checks {
            Some(Excuse::Fearless)
        } else if let Some(row) = bits(creature.on & self.fearless_rows).next() {
            Some(Excuse::Immune(RowId::at(row)))
        } else if creature.checks_made >= self.most_checks {
            Some(Excuse::OutOfChecks)
        } else {
            (creature.checks_held >= self.most_passes).then_some(Excuse::HeldEnough)
        }
    }

    #[inline(always)]
    pub fn counts(&self, creature: &Creature) -> Counts {
        let status = creature.status;
        if !status.has_joined() {
            return Counts::NONE;
        }
        let by_status = if creature.was_found_down { FOUND_DOWN } else { BY_STATUS[status as usize] };
        let mut counts = by_status
            | bit(Count::Defeated, creature.defeated)
            | bit(Count::WithoutHp, creature.max_hp == 0)
            | bit(Count::WithoutPower, creature.power.is_none());
        if status.is_in_fight() {
            counts |= bit(Count::Casters, creature.arcane) | bit(Count::Able, self.excuse(creature).is_none());
            if creature.on != 0 {
                counts |= self.watched_among(creature.on) << FIRST_WATCHED;
            }
        }
        Counts(counts)
    }

    /// The watched situations that are among `rows`, a bit each.
    fn watched_among(&self, rows: u128) -> u16 {
        self.watched.iter().enumerate().fold(0, |found, (place, row)| found | u16::from(rows & row != 0) << place)
    }
}
