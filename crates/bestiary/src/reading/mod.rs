//! The one checked conversion from a stat block's text to a monster.

mod armour;
mod attacks;
mod checks;
mod fear;
mod morale;
mod nature;
mod rewards;
mod vitality;

use morale_engine::dice::Dice;
use morale_engine::limits;
use morale_engine::text::{self, excerpt};

use self::nature::Nature;
pub(crate) use self::nature::{ability_modifier, names_arcane_caster};
use crate::block::Block;
use crate::conventions::{Conventions, Verdict};
use crate::doubts::Doubts;
use crate::field::Field;
use crate::figures::dice::PrintedDice;
use crate::figures::morale::MoraleEntry;
use crate::figures::tokens::{first_number, tokens};
use crate::{Edition, Monster, special};

/// A monster, with what its block left open for a namesake to settle.
#[derive(Debug)]
pub(crate) struct ReadMonster {
    pub monster: Monster,
    /// Each creature's hit points, where the block lists several.
    pub each_hp: Vec<u32>,
    /// The dice for their number, of which the monster's count is the average.
    pub count_dice: Option<Dice>,
    pub animal_unknown: bool,
    pub arcane_unknown: bool,
}

#[derive(Debug)]
pub(crate) enum Unread {
    /// A bare morale figure that fits more than one scale.
    NeedsScale(i64),
    Because(String),
}

/// A block on its way to a monster. Each module here fills in one part.
#[derive(Debug)]
struct BlockReader<'a> {
    block: &'a Block,
    file: &'a Conventions,
    verdict: Verdict,
    edition: Option<Edition>,
    /// Adventurer Conqueror King looks like B/X, but counts armour class up from 0 and adds morale to a roll.
    is_acks: bool,
    monster: Monster,
    doubts: Doubts,
}

pub(crate) fn read(block: &Block, file: &Conventions) -> Result<ReadMonster, Unread> {
    if block.name.is_empty() {
        return Err(Unread::Because("it has no name".to_owned()));
    }
    // Text copied from a page brings no-break spaces and line ends with it.
    let spaced = block.name.split_whitespace().collect::<Vec<_>>().join(" ");
    let name = text::name(&spaced).map_err(|problem| Unread::Because(problem.message))?;
    let verdict = file.edition_of(block);
    let edition = verdict.edition();
    let has_modifier = matches!(MoraleEntry::read(block.get(Field::Morale)), MoraleEntry::Modifier(_));
    let is_acks =
        edition == Some(Edition::Basic) && !block.is_exported() && (file.has_morale_modifiers || has_modifier);
    let count_dice = PrintedDice::dice_or_range(&tokens(block.get(Field::Count))).map(|(dice, _)| dice);
    let count = count_dice.map(PrintedDice::heads).or_else(|| first_number(block.get(Field::Count)));
    let monster = Monster { name, edition, count: count.and_then(positive), ..Monster::default() };
    let mut reader = BlockReader { block, file, verdict, edition, is_acks, monster, doubts: block.doubts.clone() };

    let nature = Nature::of(block, edition);
    let never_checks = reader.read_morale()?;
    reader.read_fear(never_checks, &nature);
    let (vitality, each_hp) = reader.read_vitality();
    reader.read_armour();
    reader.read_attacks(&vitality);
    reader.read_rewards();
    reader.check()?;

    let animal = block.flag(Field::Animal).or(nature.animal());
    let arcane = block.flag(Field::Arcane).or(nature.arcane());
    let shown = if block.has_place_for(Field::StatBlock) { block.get(Field::StatBlock) } else { block.source() };
    let monster = Monster {
        alignment: nature.alignment(),
        creature_type: nature.creature_type,
        wis: nature.wisdom_modifier().and_then(small),
        init: nature.initiative().and_then(small),
        saves: nature.saves(),
        animal: animal.unwrap_or(false),
        arcane: arcane.unwrap_or(false),
        special: special::of(block, edition),
        stat_block: (!shown.is_empty()).then(|| shown.lines().map(text::printable).collect::<Vec<_>>().join("\n")),
        doubts: reader.doubts.into_list(),
        ..reader.monster
    };
    let count_dice = count_dice.and_then(PrintedDice::checked);
    Ok(ReadMonster { monster, each_hp, count_dice, animal_unknown: animal.is_none(), arcane_unknown: arcane.is_none() })
}

fn small(number: i64) -> Option<i32> {
    i32::try_from(number).ok().filter(|number| (-limits::NUMBER..=limits::NUMBER).contains(number))
}

fn positive(number: i64) -> Option<u32> {
    small(number).filter(|number| *number > 0).map(i32::unsigned_abs)
}

/// Why a reading is no monster after all, if it is not.
pub(crate) fn lacks_figures(block: &Block, monster: &Monster) -> Option<String> {
    if monster.hp_text().is_some() || monster.ac.is_some() || monster.morale.is_some() {
        return None;
    }
    if let Some(base) = &block.base {
        return Some(format!("it builds on `{}`, which is kept elsewhere: import that first", excerpt(base, 60)));
    }
    let entry = [Field::HitDice, Field::HitPoints, Field::Ac]
        .map(|field| block.get(field))
        .into_iter()
        .find(|entry| !entry.is_empty());
    let instead = entry.map(|entry| format!(", only `{}`", excerpt(entry, 30))).unwrap_or_default();
    Some(format!("it has no Hit Dice, hit points, armour class or morale{instead}"))
}
