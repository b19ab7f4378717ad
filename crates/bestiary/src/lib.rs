//! Monsters for `morale`: three built-in tables, search, and importers for the files that game masters already have.
//!
//! The crate does no I/O: bytes go in and monsters come out. An import runs
//! `bytes → format → stat blocks → monsters → suggestions`, and [`merge`] then says what a store should add.
//!
//! ```
//! use morale_bestiary::{Bestiary, ImportOptions};
//!
//! let line = "Bog lurker: AC 6 [13], HD 2+1 (10hp), Att 1 × bite (2-8), THAC0 17 [+2], ML 8, AL Chaotic";
//! let found = Bestiary::default().import(line.as_bytes(), &ImportOptions::default())?;
//! assert_eq!((found.monsters[0].hp, found.monsters[0].ac), (Some(10), Some(13)));
//!
//! let bestiary = Bestiary::new(found.monsters);
//! assert_eq!(bestiary.search("bog lurkers", "old-school")[0].monster.name, "Bog lurker");
//! # Ok::<(), morale_bestiary::ImportError>(())
//! ```

mod band;
mod bare_line;
mod bestiary;
mod block;
mod conventions;
mod creature_type;
mod doubts;
mod edition;
mod encounter;
mod export;
mod field;
mod figures;
mod formats;
mod game;
mod import;
mod key;
mod kinds;
mod label;
mod merge;
mod missing;
mod monster;
mod reading;
mod routines;
mod shelf;
mod special;
mod stat_line;
mod suggestion;
mod table;
mod written_morale;

pub use band::PrintedBand;
pub use bestiary::{Bestiary, MonsterListing};
pub use creature_type::CreatureType;
pub use edition::Edition;
pub use encounter::roll_call;
pub use export::to_csv;
pub use import::{
    ENCOUNTERS, FILE_BYTES, Import, ImportError, ImportOptions, LINE_BYTES, RECORDS, SkippedRecord, UNPACKED_BYTES,
};
pub use key::{AdventureKey, KeyedRoom};
pub use merge::{ImportOutcome, merge};
pub use monster::Monster;
pub use morale_engine::routine::Attack as MonsterAttack;
pub use shelf::{name_key, store_key, store_keys};
pub use special::Occasion;
pub use stat_line::LineOfMonsters;
pub use suggestion::Suggestion;
pub use table::MonsterTable;
