//! An import from end to end: a file's bytes in; monsters, fights and skipped records out. Nothing is stored here.

use std::collections::HashMap;

use morale_engine::rules::built_in_names;
use morale_engine::text::{excerpt, listed, name_stem};
use morale_engine::{BuiltIn, FightFile, Rules, scale::Scale};
use serde::Serialize;

use crate::block::Block;
use crate::conventions::{Asked, Conventions};
use crate::encounter::Encounter;
use crate::merge::figures;
use crate::reading::{self, ReadMonster, Unread};
use crate::suggestion::namesake;
use crate::{Bestiary, Monster, Suggestion, formats, name_key};

/// The largest file that is read.
pub const FILE_BYTES: usize = 64 * 1024 * 1024;
/// The most that an archive, such as an xlsx workbook, may unpack to.
pub const UNPACKED_BYTES: u64 = 256 * 1024 * 1024;
/// The longest line of text, or row of a sheet.
pub const LINE_BYTES: usize = 1024 * 1024;
/// The most records in one file.
pub const RECORDS: usize = 200_000;
/// The most keys and values in one record of JSON, each of which takes a hundred times its text in memory.
pub(crate) const RECORD_VALUES: usize = 4_000_000;
/// The longest block of YAML, for the same reason.
pub(crate) const YAML_BYTES: usize = 4 * 1024 * 1024;
/// The most encounters in one file.
pub const ENCOUNTERS: usize = 1_000;

#[derive(Debug, Clone, Default)]
pub struct ImportOptions {
    /// The scale of bare morale figures in blocks that do not tell their own.
    pub scale: Option<Scale>,
    /// The built-in rule set of the fights that encounters become; the default one if `None`.
    pub rules: Option<String>,
}

/// What a file holds, ready for a preview.
#[derive(Debug, Clone, Serialize)]
pub struct Import {
    /// The format that was recognised.
    pub format: &'static str,
    pub monsters: Vec<Monster>,
    pub fights: Vec<FightFile>,
    pub skipped: Vec<SkippedRecord>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct SkippedRecord {
    pub name: String,
    pub reason: String,
}

impl SkippedRecord {
    pub(crate) fn new(name: &str, reason: &str) -> Self {
        Self {
            name: if name.is_empty() { "(no name)".to_owned() } else { excerpt(name, 80) },
            reason: excerpt(reason, 300),
        }
    }
}

/// Why nothing at all could be imported.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("the file is larger than the limit of 64 MB")]
    TooLarge,
    #[error("the archive unpacks to more than the limit of 256 MB")]
    UnpacksTooLarge,
    #[error("the file has more than the limit of 200,000 records or 1,000 encounters")]
    TooManyRecords,
    #[error("one record has more than the limit of 4,000,000 keys and values: export the monsters as a list")]
    TooManyValues,
    #[error("a block of YAML is longer than the limit of 4 MB")]
    YamlTooLong,
    #[error("line {0} is longer than the limit of 1 MB, or opens a quote that is never closed")]
    LineTooLong(u64),
    /// Ask the GM for [`ImportOptions::scale`] and try again.
    #[error("{}", needs_scale(names, *value))]
    NeedsScale { names: Vec<String>, value: i64 },
    #[error("{0}")]
    Unreadable(String),
}

fn needs_scale(names: &[String], value: i64) -> String {
    let mut shown: Vec<String> = names.iter().take(3).map(|name| format!("`{}`", excerpt(name, 40))).collect();
    if names.len() > shown.len() {
        shown.push(format!("{} more", names.len() - shown.len()));
    }
    format!(
        "nothing tells the scale of the morale of {}: {value} means one thing on 2d6 (B/X) and another on 2d10 (AD&D)",
        listed(&shown)
    )
}

impl Bestiary {
    /// Reads a file or pasted text, in whichever format it turns out to be.
    ///
    /// The bestiary supplies the creatures that an encounter only names.
    pub fn import(&self, bytes: &[u8], options: &ImportOptions) -> Result<Import, ImportError> {
        let (format, found) = formats::read(bytes)?;
        let asked = Asked { scale: options.scale, edition: None };
        let blocks = found.blocks.iter().chain(found.encounters.iter().flat_map(Encounter::blocks));
        let mut importer = Importer::new(Conventions::of(blocks, asked), self);
        importer.skipped = found.skipped;
        // Each block makes room for the monsters after it.
        for block in found.blocks {
            importer.add(&block);
        }
        let mut fights = Vec::new();
        if !found.encounters.is_empty() {
            let name = options.rules.as_deref().or(built_in_names().next()).unwrap_or_default();
            let rules =
                Rules::named(name, &BuiltIn).map_err(|problems| ImportError::Unreadable(problems.to_string()))?;
            for fight in
                found.encounters.iter().filter_map(|encounter| encounter.fight(&mut importer, self, &rules, name))
            {
                // A backup may hold an encounter twice.
                if !fights.contains(&fight) {
                    fights.push(fight);
                }
            }
        }
        match importer.question() {
            Some(question) => Err(question),
            None => Ok(Import { format, monsters: importer.monsters, fights, skipped: importer.skipped }),
        }
    }
}

/// Gathers a file's monsters, each once.
#[derive(Debug)]
pub(crate) struct Importer<'a> {
    conventions: Conventions,
    bestiary: &'a Bestiary,
    monsters: Vec<Monster>,
    /// The place of each name in `monsters`, by its key.
    places: HashMap<String, usize>,
    /// For a name that several different monsters share: each of them, as JSON, with its place.
    variants: HashMap<String, HashMap<String, usize>>,
    pub skipped: Vec<SkippedRecord>,
    unscaled: Vec<(String, i64)>,
}

impl<'a> Importer<'a> {
    pub fn new(conventions: Conventions, bestiary: &'a Bestiary) -> Self {
        let places = HashMap::new();
        let variants = HashMap::new();
        Self {
            conventions,
            bestiary,
            monsters: Vec::new(),
            places,
            variants,
            skipped: Vec::new(),
            unscaled: Vec::new(),
        }
    }

    /// What the GM has to be asked before the import can go on.
    pub fn question(&self) -> Option<ImportError> {
        let names = self.unscaled.iter().map(|(name, _)| name.clone()).collect();
        self.unscaled.first().map(|&(_, value)| ImportError::NeedsScale { names, value })
    }

    /// Reads a block and keeps its monster, or notes why not.
    pub fn add(&mut self, block: &Block) -> Option<ReadMonster> {
        let mut reading = self.read(block)?;
        if let Some(reason) = reading::lacks_figures(block, &reading.monster) {
            self.skipped.push(SkippedRecord::new(&block.name, &reason));
            return None;
        }
        let place = self.keep(&reading.monster);
        reading.monster.name.clone_from(&self.monsters[place].name);
        Some(reading)
    }

    /// Reads a block, and lets a namesake settle what it leaves open.
    pub fn read(&mut self, block: &Block) -> Option<ReadMonster> {
        let mut reading = match reading::read(block, &self.conventions) {
            Ok(reading) => reading,
            Err(unread) => {
                match unread {
                    Unread::NeedsScale(value) => self.unscaled.push((block.name.clone(), value)),
                    Unread::Because(reason) => self.skipped.push(SkippedRecord::new(&block.name, &reason)),
                }
                return None;
            }
        };
        if let Some(base) = &block.base {
            let own = self.bestiary.find(base, "").filter(|listing| listing.table.is_none());
            reading.monster = built_on(reading.monster, base, own.map(|listing| listing.monster));
        }
        let monster = &mut reading.monster;
        if let Some(like) = namesake(&monster.name) {
            monster.animal |= reading.animal_unknown && like.animal;
            monster.arcane |= reading.arcane_unknown && like.arcane;
        }
        monster.suggested_morale = Suggestion::of(monster);
        Some(reading)
    }

    /// The monster of this file that has this name.
    pub fn find(&self, name: &str) -> Option<&Monster> {
        self.monsters.get(*self.places.get(&name_key(name))?)
    }

    /// A repeat is kept once. Another monster of the same name becomes `Guard (2)`.
    fn keep(&mut self, monster: &Monster) -> usize {
        let key = name_key(&monster.name);
        let next = self.monsters.len();
        let mut name = monster.name.clone();
        if let Some(&first) = self.places.get(&key) {
            let but_for_count = |monster: &Monster| Monster { name: String::new(), ..figures(monster) };
            if but_for_count(&self.monsters[first]) == but_for_count(monster) {
                return first;
            }
            let variants = self.variants.entry(key).or_default();
            let place =
                *variants.entry(serde_json::to_string(&but_for_count(monster)).unwrap_or_default()).or_insert(next);
            if place != next {
                return place;
            }
            let numbered = (variants.len() + 1..).map(|number| format!("{} ({number})", name_stem(&monster.name)));
            name = numbered.into_iter().find(|name| !self.places.contains_key(&name_key(name))).unwrap_or(name);
        }
        self.places.insert(name_key(&name), next);
        self.monsters.push(Monster { name, ..monster.clone() });
        next
    }
}

/// The monster with the figures that it lacks from `base`, the GM's own monster of the name that its block builds on.
fn built_on(mut monster: Monster, name: &str, base: Option<&Monster>) -> Monster {
    let name = excerpt(name, 60);
    let Some(base) = base else {
        monster
            .doubts
            .push(format!("It builds on `{name}`, which is not in the file, so it has only its own figures."));
        return monster;
    };
    let mut whole = Monster { name: monster.name, count: monster.count, doubts: monster.doubts, ..base.clone() };
    macro_rules! keep_own {
        ($($key:ident)*) => { $(whole.$key = monster.$key.or(whole.$key);)* };
    }
    keep_own!(hit_dice hp hp_dice ac attack damage attacks alignment morale creature_type wis init saves xp cr special);
    whole.fearless |= monster.fearless;
    whole.routines = if monster.routines.is_empty() { whole.routines } else { monster.routines };
    whole.stat_block =
        [monster.stat_block, whole.stat_block].into_iter().flatten().reduce(|own, base| own + "\n" + &base);
    whole.doubts.push(format!(
        "It builds on `{name}`, which is not in the file, so the rest is from your own monster of that name."
    ));
    whole
}
