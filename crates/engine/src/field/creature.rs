//! What changes about a creature in play.

use super::tally::Counts;
use crate::{
    count::Count,
    ids::{GroupId, RowId},
    status::Status,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Creature {
    pub group: GroupId,
    pub status: Status,
    pub temp_hp: i32,
    pub checks_made: u32,
    pub checks_held: u32,
    pub(crate) hp: i32,
    /// 0 where hit points are not tracked.
    pub(crate) max_hp: i32,
    pub(crate) rating: i32,
    /// In thousandths.
    pub(crate) power: Option<i64>,
    pub(crate) arcane: bool,
    pub(super) is_pc: bool,
    /// A PC, or fearless by nature.
    pub(super) never_checks: bool,
    pub(super) defeated: bool,
    /// It has been down since before the fight, and so is no loss in it.
    pub(super) was_found_down: bool,
    /// Below 0 hit points, it no longer bleeds.
    pub(super) is_stable: bool,
    /// Some trigger has been noted on it. One noted on its whole group is entered only when it drops out.
    pub(super) troubled: bool,
    /// Some mark on it has a value of its own.
    pub(crate) valued: bool,
    /// The rows that the GM has set, and the derived ones that the GM has cleared.
    pub(crate) on: u128,
    pub(crate) off: u128,
    pub(crate) spent: u64,
    pub(super) counts: Counts,
    /// The tick since which it has been able to check.
    pub(super) able_since: u32,
    /// The round of its last check, and the triggers that it has rolled for in that round.
    pub(super) rolled_for: (u32, u32),
}

impl Creature {
    pub(super) fn new(group: GroupId) -> Self {
        Self {
            group,
            status: Status::Reserve,
            temp_hp: 0,
            checks_made: 0,
            checks_held: 0,
            hp: 0,
            max_hp: 0,
            rating: 0,
            power: None,
            arcane: false,
            is_pc: false,
            never_checks: false,
            defeated: false,
            was_found_down: false,
            is_stable: false,
            troubled: false,
            valued: false,
            on: 0,
            off: 0,
            spent: 0,
            counts: Counts::NONE,
            able_since: 0,
            rolled_for: (0, 0),
        }
    }

    #[inline]
    pub fn hp(&self) -> Option<i32> {
        self.max_hp().map(|_| self.hp)
    }

    #[inline]
    pub fn max_hp(&self) -> Option<i32> {
        (self.max_hp > 0).then_some(self.max_hp)
    }

    #[inline]
    pub fn can_check(&self) -> bool {
        self.counts.has(Count::Able)
    }

    /// It is below 0 hit points, and loses more each round.
    pub fn is_dying(&self) -> bool {
        self.hp < 0 && !self.is_stable && self.status.has_joined() && self.status != Status::Slain
    }

    /// Its hit points are tracked, and it has none left.
    pub fn is_felled(&self) -> bool {
        self.max_hp > 0 && self.hp <= 0
    }

    /// What becomes of it when it has no hit points left.
    #[inline(always)]
    pub(crate) fn status_when_felled(&self) -> Status {
        if self.is_pc { Status::Down } else { Status::Slain }
    }

    /// The same for any two whose falls change the same head counts.
    pub(crate) fn part_in_counts(&self) -> u64 {
        u64::from(self.is_pc) << 32 | u64::from(self.group.0) << 16 | u64::from(self.counts.bits())
    }

    /// It can check, or could if a situation ended.
    pub(crate) fn may_ever_check(&self) -> bool {
        self.status == Status::Fighting && !self.never_checks
    }

    /// Whether the GM has set this row on it.
    #[inline]
    pub fn has(&self, row: RowId) -> bool {
        self.on & row.bit() != 0
    }

    #[inline]
    pub(crate) fn triggers_rolled_in(&self, round: u32) -> u32 {
        if self.rolled_for.0 == round { self.rolled_for.1 } else { 0 }
    }
}
