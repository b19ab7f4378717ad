//! One row of a built-in table. The tables are ours, so a row is read strictly and nothing in it is guessed.

use morale_engine::{Problem, alignment::Alignment, dice::Dice};
use serde::Deserialize;

use crate::{CreatureType, Edition, Monster};

/// What descending armour class and THAC0 are taken from in AD&D, the one edition whose table prints them.
const DESCENDING_FROM: i32 = 20;

/// A table leaves out the columns that its game does not have.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "PascalCase")]
pub(super) struct Row {
    name: String,
    /// What other editions call the same creature, between semicolons.
    #[serde(rename = "Other Names")]
    other_names: String,
    #[serde(rename = "Hit Dice")]
    hit_dice: String,
    #[serde(rename = "HP")]
    hp: Option<u32>,
    #[serde(rename = "HP Dice")]
    hp_dice: Option<String>,
    #[serde(rename = "Ascending AC")]
    ascending_ac: Option<i32>,
    #[serde(rename = "Descending AC")]
    descending_ac: Option<i32>,
    #[serde(rename = "Attack Bonus")]
    attack_bonus: Option<i32>,
    #[serde(rename = "THAC0")]
    thac0: Option<i32>,
    routines: String,
    alignment: Option<String>,
    morale: String,
    r#type: Option<CreatureType>,
    saves: Option<String>,
    #[serde(rename = "XP")]
    xp: Option<u32>,
    #[serde(rename = "CR")]
    cr: Option<String>,
    initiative: Option<i32>,
    #[serde(rename = "Wis Modifier")]
    wis: Option<i32>,
    /// Any of `fearless`, `animal` and `arcane`.
    traits: String,
    special: Option<String>,
}

impl Row {
    /// Its monster, once under each of its names.
    pub fn monsters(self, edition: Edition) -> Result<Vec<Monster>, Problem> {
        let has = |wanted: &str| self.traits.split(' ').any(|word| word == wanted);
        let ascending = |figure: i32| DESCENDING_FROM - figure;
        let mut monster = Monster {
            edition: Some(edition),
            hit_dice: Some(self.hit_dice),
            hp: self.hp,
            hp_dice: self.hp_dice.as_deref().map(str::parse::<Dice>).transpose()?,
            ac: self.ascending_ac.or(self.descending_ac.map(ascending)),
            attack: self.attack_bonus.or(self.thac0.map(ascending)),
            alignment: self.alignment.as_deref().map(str::parse::<Alignment>).transpose()?,
            creature_type: self.r#type,
            saves: self.saves,
            xp: self.xp,
            cr: self.cr,
            special: self.special,
            init: self.initiative,
            wis: self.wis,
            animal: has("animal"),
            arcane: has("arcane"),
            ..Monster::default()
        };
        monster.set_routines(&self.routines)?;
        monster.set_morale(&self.morale)?;
        monster.fearless |= has("fearless");
        let names = [self.name.as_str()].into_iter().chain(self.other_names.split_terminator("; "));
        Ok(names.map(|name| Monster { name: name.to_owned(), ..monster.clone() }).collect())
    }
}
