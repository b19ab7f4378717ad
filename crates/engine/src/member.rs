//! A kind of creature, with its keys as a fight file or a command gives them.

use crate::{
    limits,
    rating::StatedRating,
    table::table,
    text::{Number, excerpt, plural},
};

table! {
    /// One line of a group's `members`.
    Member {
        /// A name that several share gives `Bandit 1`, `Bandit 2` and so on.
        name: String,
        count: i64,
        /// The number of the first of them, as in `Archer 3`. Left out, they count on from the others of their name.
        number: i64,
        /// A bestiary entry, which supplies every key left out.
        monster: String,
        /// Maximum hit points: a number, or dice that are rolled for each creature.
        hp: Number,
        /// What the dice of `hp` have given already.
        max_hp: i64,
        /// Hit points lost before the fight.
        wounds: i64,
        temp_hp: i64,
        /// A number, a name, or as a stat block prints it.
        rating: StatedRating,
        /// The rating of its kind, for when neither it nor its group has one.
        usual_rating: StatedRating,
        pc: bool,
        arcane: bool,
        fearless: bool,
        animal: bool,
        /// It counts for nothing until it arrives.
        reserve: bool,
        /// It is in reserve until this round begins.
        arrives: i64,
        alignment: String,
        /// Such as 4, "8+1" or "1/2". Left out, an `hp` in eight-sided dice gives them.
        hit_dice: Number,
        /// A number that ranks it on its side. Left out, its hit points do.
        power: Number,
        /// A leader's Charisma modifier.
        cha: i64,
        /// Its Wisdom modifier.
        wis: i64,
        /// A leader's: `heroic` or `cowardly`.
        reputation: String,
        /// Each is what would follow `set`.
        situations: Vec<String>,
        /// Ascending armour class.
        ac: i64,
        /// Its attack bonus.
        attack: i64,
        /// Dice, or a range such as "2-8".
        damage: Number,
        /// Attacks a round; 1 if left out.
        attacks: i64,
        /// In place of `damage` and `attacks`: such as "2 x claw +4 (1d4), bite +4 (1d8) or spear (1d6)".
        routine: String,
        /// Its initiative modifier.
        init: i64,
        /// Its saving throws, as its game prints them.
        saves: String,
        /// The experience that it is worth.
        xp: i64,
        /// Its Challenge Rating, such as 3 or "1/2".
        cr: Number,
        /// Its special attacks, defences and powers, with commas between them. The GM applies them.
        special: String,
        /// Its whole stat block, with `¶` between the lines.
        stat_block: String,
        /// Its attacks are magic.
        magic: bool,
        /// Of a PC or a hireling, such as `fighter`.
        class: String,
        level: i64,
        /// Words for the GM alone.
        note: String,
        /// Sentences on what was guessed or supplied when its line was read.
        doubts: String,
        /// Any text by which an embedding program knows this creature.
        key: String,
    }
}

impl Member {
    /// `Ogre` or `6 Goblins`.
    pub(crate) fn counted_name(&self) -> String {
        let name = self.name.as_deref().unwrap_or_default();
        match self.count {
            Some(count @ 2..) => format!("{count} {}", plural(name)),
            _ => name.to_owned(),
        }
    }

    /// Adds sentences to its `doubts`, and cuts those short at their limit.
    pub fn add_doubts(&mut self, more: impl IntoIterator<Item = String>) {
        let all: Vec<String> = self.doubts.take().into_iter().chain(more).collect();
        self.doubts = (!all.is_empty()).then(|| excerpt(&all.join(" "), limits::NOTE_CHARS - "...".len()));
    }

    /// Its `note` and its `doubts`, as far as it has them.
    pub fn notes(&self) -> impl Iterator<Item = &String> {
        self.note.iter().chain(&self.doubts)
    }

    /// Whether it gives its attacks in the keys that stand in place of a `routine`.
    pub(crate) fn has_plain_attacks(&self) -> bool {
        self.routine.is_none() && (self.damage.is_some() || self.attacks.is_some())
    }

    /// Takes from `usual` every key that is left out here. Its rating is only the last resort.
    #[must_use]
    pub fn or(self, mut usual: Self) -> Self {
        usual.routine.take_if(|_| self.has_plain_attacks());
        macro_rules! or {
            ($($key:ident)*) => {
                Self { usual_rating: self.usual_rating.or(usual.rating).or(usual.usual_rating), $($key: self.$key.or(usual.$key),)* ..self }
            };
        }
        or!(name hp pc arcane fearless animal alignment hit_dice power cha wis reputation situations ac attack damage attacks routine init saves xp cr special stat_block magic class level note doubts)
    }
}
