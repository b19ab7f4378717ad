//! The stated limits. Input past one is refused before anything is allocated for it.

/// Creatures in one fight, reserves included. It bounds the groups too.
pub const CREATURES: usize = 10_000;
/// Sides in one fight.
pub const SIDES: usize = 100;
/// Commands in one step. Each kind of creature in an `add` is one.
pub const COMMANDS: usize = 1_000;
/// Words, numbers and marks in one `add`: enough to list the hit points of the largest group.
pub const WORDS_IN_ADD: usize = 25_000;
/// Dice in one expression.
pub const DICE: u32 = 1_000;
/// The size of any number that is typed, but for a seed.
pub const NUMBER: i32 = 1_000_000;
/// Bytes in a fight file or a rule file.
pub const FILE_BYTES: usize = 16 * 1024 * 1024;
/// Keys and values in a fight file or a rule file: four times what the largest fight needs.
pub const FILE_VALUES: usize = 2_000_000;
/// Characters in a name, a label or a title.
pub const NAME_CHARS: usize = 200;
/// Characters in a note.
pub const NOTE_CHARS: usize = 2_000;
/// All of one creature's special powers.
pub const SPECIAL_CHARS: usize = 300;
/// Modifiers in one rule set.
pub const MODIFIERS: usize = 128;
/// Triggers in one rule set.
pub const TRIGGERS: usize = 64;
/// Different comparisons among all the conditions of one rule set.
pub const COMPARISONS: usize = 64;
/// Situations that one rule set looks for among a group, a side or its opponents.
pub const WATCHED_SITUATIONS: usize = 4;
/// Kinds of attack that one creature has, in all its routines together.
pub const KINDS_OF_ATTACK: usize = 50;
/// Attacks that one command rolls.
pub const ATTACKS: usize = 10_000;
/// Characters in a stat block.
pub const STAT_BLOCK_CHARS: usize = 20_000;
/// The number in a label such as `Orc 7`.
pub const CREATURE_NUMBER: usize = 60_000;
/// Rooms in one campaign.
pub const ROOMS: usize = 2_000;
/// Creatures in the rooms of one campaign.
pub const CAMPAIGN_CREATURES: usize = 100_000;
/// Characters in the notes of a room.
pub const ROOM_NOTE_CHARS: usize = 20_000;
/// Days in one rest.
pub const REST_DAYS: u32 = 1_000;
