//! The entries of a stat block.

use crate::label::Label;

/// No label is longer, once spaces and punctuation are gone.
pub(crate) const LONGEST_LABEL: usize = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Field {
    Name,
    Count,
    HitDice,
    /// What Shadowdark and Dolmenwood have in place of Hit Dice.
    Level,
    HitPoints,
    HpDice,
    /// Armour class that may run either way.
    Ac,
    AscendingAc,
    DescendingAc,
    Thac0,
    AttackBonus,
    BaseAttack,
    Attack,
    Attacks,
    FullAttack,
    Ranged,
    Damage,
    /// Traits and actions in prose, each after its name.
    Actions,
    Morale,
    OtherMorale,
    Scale,
    Edition,
    Alignment,
    Type,
    Size,
    Dexterity,
    Intelligence,
    Wisdom,
    /// Strength, Constitution or Charisma.
    OtherAbility,
    WisModifier,
    Abilities,
    Initiative,
    Challenge,
    Xp,
    /// Swords & Wizardry's `CL/XP`.
    LevelAndXp,
    Saves,
    /// The class and level whose saves it has, under a label that only Basic blocks use.
    SaveAs,
    Movement,
    Fearless,
    Animal,
    Arcane,
    Immunities,
    /// Weaknesses, resistances and immunities in one list.
    Defences,
    Special,
    Spells,
    /// An entry that only AD&D blocks have.
    Advanced,
    /// An entry that only Basic blocks have.
    Basic,
    /// An entry whose figures are not the creature's own: those of its gear, or of itself when calm.
    Aside,
    /// An entry that matters only because it ends the one before.
    Other,
    Routines,
    /// As our own export lists them.
    SpecialPowers,
    StatBlock,
    Doubts,
}

impl Field {
    /// Its place in a set of fields.
    pub fn bit(self) -> u64 {
        1 << self as u64
    }

    /// The field of a column heading or a key, whatever its case, spacing and punctuation.
    pub fn labelled(heading: &str) -> Option<Self> {
        let squeezed: String = heading.chars().filter_map(squeeze).take(LONGEST_LABEL + 1).collect();
        match Label::find(&squeezed)? {
            Label::InText(field) | Label::InColumn(field) => Some(field),
            Label::Start => None,
        }
    }

    /// Whether a block may hold several such entries.
    pub fn gathers(self) -> bool {
        use Field as F;
        matches!(
            self,
            F::Immunities | F::Special | F::Spells | F::SaveAs | F::Advanced | F::Basic | F::Aside | F::Other
        )
    }

    /// Whether its text is shown as it is, and so keeps its capitals.
    pub fn is_verbatim(self) -> bool {
        matches!(self, Self::Saves | Self::Routines | Self::SpecialPowers | Self::StatBlock | Self::Doubts)
    }

    /// Whether this is one of the figures without which a record is no monster.
    pub fn is_vital(self) -> bool {
        self.is_hit_points() || self.is_armour()
    }

    pub fn is_hit_points(self) -> bool {
        matches!(self, Self::HitDice | Self::HitPoints | Self::HpDice)
    }

    pub fn is_armour(self) -> bool {
        matches!(self, Self::Ac | Self::AscendingAc | Self::DescendingAc)
    }

    pub fn is_attack(self) -> bool {
        matches!(self, Self::Attack | Self::Attacks | Self::FullAttack | Self::Ranged | Self::Damage)
    }
}

/// A label's character as it is compared, if it counts at all.
pub(crate) fn squeeze(c: char) -> Option<char> {
    (c.is_alphanumeric() || c == '#').then(|| c.to_ascii_lowercase())
}
