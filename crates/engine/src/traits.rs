//! The keys of a member that a command can give or change, as one list for the reader, the printer and the forms.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    member::Member,
    problem::Problem,
    rating::StatedRating,
    text::{Number, whole_number},
};

/// The kind of value that a trait has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// `true` or `false`.
    Flag,
    Whole,
    /// A bonus, which is written with its sign.
    Bonus,
    /// A number, a fraction or dice.
    Figure,
    Rating,
    Text,
}

/// A trait's value, read from text and written back.
trait Value: Sized + Clone {
    fn read(text: &str) -> Result<Self, Problem>;
    fn write(&self) -> String;
}

macro_rules! values {
    ($($type:ty: $read:expr, $write:expr;)*) => {$(
        impl Value for $type {
            fn read(text: &str) -> Result<Self, Problem> {
                $read(text)
            }

            fn write(&self) -> String {
                $write(self)
            }
        }
    )*};
}

values! {
    bool: |text: &str| Ok(text == "true"), bool::to_string;
    i64: |text| whole_number(text).map(i64::from), i64::to_string;
    Number: |text: &str| Ok(text.into()), |number: &Number| number.0.clone();
    StatedRating: |text: &str| Ok(text.into()), StatedRating::to_string;
    String: |text: &str| Ok(text.to_owned()), String::clone;
}

macro_rules! traits {
    ($($name:ident $key:ident $shape:ident $word:literal $label:literal,)*) => {
        /// A key of a member.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub enum Trait {
            $($name,)*
        }

        impl Trait {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub const fn shape(self) -> Shape {
                match self { $(Self::$name => Shape::$shape,)* }
            }

            /// What a command calls it.
            pub const fn word(self) -> &'static str {
                match self { $(Self::$name => $word,)* }
            }

            /// What a sentence calls it.
            pub const fn label(self) -> &'static str {
                match self { $(Self::$name => $label,)* }
            }

            pub fn get(self, member: &Member) -> Option<String> {
                match self { $(Self::$name => member.$key.as_ref().map(Value::write),)* }
            }

            /// With no `text`, the member loses the key.
            pub fn set(self, member: &mut Member, text: Option<&str>) -> Result<(), Problem> {
                match self { $(Self::$name => member.$key = text.map(Value::read).transpose()?,)* }
                Ok(())
            }

            /// Makes the key of `to` what that of `from` is, given or not.
            pub fn copy(self, from: &Member, to: &mut Member) {
                match self { $(Self::$name => to.$key.clone_from(&from.$key),)* }
            }
        }
    };
}

traits! {
    Monster monster Text "monster" "monster",
    Class class Text "class" "class",
    Level level Whole "level" "level",
    Hp hp Figure "hp" "hit points",
    Wounds wounds Whole "wounds" "wounds",
    TempHp temp_hp Whole "temp" "temporary hit points",
    Rating rating Rating "rating" "morale",
    UsualRating usual_rating Rating "usual rating" "usual morale",
    Pc pc Flag "pc" "a player character",
    Arcane arcane Flag "arcane" "an arcane caster",
    Fearless fearless Flag "fearless" "fearless",
    Animal animal Flag "animal" "an animal",
    Reserve reserve Flag "reserve" "in reserve",
    Arrives arrives Whole "arrives round" "arriving in round",
    Magic magic Flag "magic" "attacking with magic",
    Alignment alignment Text "alignment" "alignment",
    HitDice hit_dice Figure "hd" "Hit Dice",
    Power power Figure "power" "power",
    Cha cha Bonus "cha" "Charisma modifier",
    Wis wis Bonus "wis" "Wisdom modifier",
    Reputation reputation Text "reputation" "reputation",
    Ac ac Whole "ac" "armour class",
    Attack attack Bonus "attack" "attack bonus",
    Damage damage Figure "damage" "damage",
    Attacks attacks Whole "attacks" "attacks a round",
    Routine routine Text "routine" "attacks",
    Init init Bonus "init" "initiative",
    Saves saves Text "saves" "saves",
    Xp xp Whole "xp" "XP",
    Cr cr Figure "cr" "CR",
    Special special Text "special" "special powers",
    StatBlock stat_block Text "stat-block" "stat block",
    Note note Text "note" "note",
    Doubts doubts Text "doubts" "doubts",
    Key key Text "key" "key",
}

impl Member {
    /// The traits that it gives, each with its value.
    pub fn traits(&self) -> impl Iterator<Item = (Trait, String)> {
        Trait::ALL.iter().filter_map(|&each| Some((each, each.get(self)?)))
    }
}
