//! The bestiary as its users meet it. Every input is written for these tests.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod attacks;
mod bare_lines;
mod brackets;
mod built_in;
mod columns;
mod counts;
mod doubts;
mod editions;
mod encounters;
mod entries;
mod fear;
mod games;
mod json;
mod keeping;
mod key_blocks;
mod key_inline;
mod key_lines;
mod key_lists;
mod key_markdown;
mod key_prose;
mod key_runs;
mod key_slips;
mod key_strangers;
mod key_tables;
mod keys;
mod missing;
mod names;
mod programs;
mod refusals;
mod rewards;
mod sheets;
mod stat_lines;
mod tables;
mod text;
mod typed_lines;

use morale_bestiary::{Bestiary, Import, ImportError, ImportOptions, Monster};

fn try_import(input: impl AsRef<[u8]>) -> Result<Import, ImportError> {
    Bestiary::default().import(input.as_ref(), &ImportOptions::default())
}

#[track_caller]
#[expect(clippy::unwrap_used, reason = "a helper of tests")]
fn import(input: impl AsRef<[u8]>) -> Import {
    try_import(input).unwrap()
}

/// A line for each monster, with every figure that it has.
#[track_caller]
fn figures(input: impl AsRef<[u8]>) -> Vec<String> {
    import(input).monsters.iter().map(line).collect()
}

fn line(monster: &Monster) -> String {
    fn part(label: &str, value: Option<impl ToString>) -> Option<String> {
        value.map(|value| format!("{label}{}", value.to_string()))
    }
    let parts = [
        part("HD ", monster.hit_dice.as_ref()),
        part("hp ", monster.hp),
        part("rolls ", monster.hp_dice.as_ref()),
        part("AC ", monster.ac),
        part("attack ", monster.attack),
        part("damage ", monster.damage.as_ref()),
        part("x", monster.attacks),
        part("", monster.alignment),
        part("wis ", monster.wis),
        part("", monster.animal.then_some("animal")),
        part("", monster.arcane.then_some("arcane")),
        Some(monster.morale_text()),
    ];
    format!("{}: {}", monster.name, parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

/// The one monster of the input.
#[track_caller]
fn only(input: impl AsRef<[u8]>) -> Monster {
    let mut monsters = import(input).monsters;
    assert_eq!(monsters.len(), 1, "{:?}", monsters.iter().map(line).collect::<Vec<_>>());
    monsters.remove(0)
}

#[track_caller]
fn names(input: impl AsRef<[u8]>) -> Vec<String> {
    import(input).monsters.into_iter().map(|monster| monster.name).collect()
}

fn skipped(found: &Import) -> Vec<String> {
    found.skipped.iter().map(|skipped| format!("{}: {}", skipped.name, skipped.reason)).collect()
}
mod specials;
