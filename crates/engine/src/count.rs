//! The head counts that are kept for each group and side, and that rules ask about.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Count {
    Joined,
    InFight,
    Standing,
    Fallen,
    Slain,
    /// Fleeing, surrendered or deserted: gone in disorder.
    Bolted,
    Defeated,
    /// Arcane, and in the fight.
    Casters,
    /// Can check.
    Able,
    WithoutHp,
    WithoutPower,
    /// Down since before the fight. They have joined, and have neither fallen nor left.
    FoundDown,
}
