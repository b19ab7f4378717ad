//! A fight's history: its opening and its entries. It only ever grows.

use std::sync::Arc;

use morale_engine::{
    Fight, Game, GameEntry, GameRecord, Problem,
    campaign::Move,
    fight::{Opening, Step},
    stored::FORMAT,
};
use serde::{Deserialize, Serialize};

use super::{Listing, Open, Progress};
use crate::{Error, store::Versioned};

/// A history is written and read so many entries at a time, so that a long one is never all in memory as JSON.
pub(super) const ENTRIES_AT_A_TIME: usize = 1024;

/// One entry of a stored history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum StoredEntry {
    Step(Arc<Step>),
    Undo,
    Redo,
    Move(Arc<Move>),
    /// From here on the fight is this one, as after "Edit as text".
    Rewrite {
        opening: Arc<Opening>,
        entries: Vec<GameEntry>,
    },
}

impl From<GameEntry> for StoredEntry {
    fn from(entry: GameEntry) -> Self {
        match entry {
            GameEntry::Step(step) => Self::Step(step),
            GameEntry::Undo => Self::Undo,
            GameEntry::Redo => Self::Redo,
            GameEntry::Move(made) => Self::Move(made),
        }
    }
}

/// The fight as it stood just before a [`StoredEntry::Rewrite`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct EarlierVersion {
    pub revision: u32,
    pub round: u32,
}

#[derive(Debug)]
pub(crate) struct History {
    pub opening: Versioned,
    pub entries: Vec<Versioned>,
}

impl History {
    pub fn upgraded(self) -> Result<Self, Error> {
        let entries = self.entries.into_iter().map(Versioned::upgraded::<StoredEntry>).collect::<Result<_, _>>()?;
        Ok(Self { opening: self.opening.upgraded::<Opening>()?, entries })
    }
}

impl Open {
    /// The fight before its first entry.
    pub(crate) fn begin(id: &str, opening: &Versioned) -> Result<Self, Problem> {
        let (opening, history_length) = opening.read_measured()?;
        Ok(Self {
            id: id.to_owned(),
            listing: Listing::default(),
            progress: Progress::default(),
            revision: 0,
            game: Fight::from_opening(opening)?.into(),
            history_length,
            latest_undos: 0,
            earlier_versions: Vec::new(),
            is_unbacked: false,
        })
    }

    /// Call [`Game::catch_up`] after the last. After an error the fight is not to be used.
    pub(crate) fn replay(&mut self, entry: &Versioned) -> Result<(), Problem> {
        let (entry, length) = entry.read_measured()?;
        self.count(&entry, length);
        match entry {
            StoredEntry::Step(step) => self.game.replay(GameEntry::Step(step))?,
            StoredEntry::Undo => self.game.replay(GameEntry::Undo)?,
            StoredEntry::Redo => self.game.replay(GameEntry::Redo)?,
            StoredEntry::Move(made) => self.game.replay(GameEntry::Move(made))?,
            StoredEntry::Rewrite { opening, entries } => {
                self.game.catch_up()?;
                self.become_game(Game::from_record(GameRecord { format: FORMAT, opening, entries })?);
            }
        }
        self.revision += 1;
        Ok(())
    }

    /// Keeps the running counts of its history. `length` is the entry's, as plain JSON.
    pub(super) fn count(&mut self, entry: &StoredEntry, length: u64) {
        self.history_length += length;
        self.latest_undos = if *entry == StoredEntry::Undo { self.latest_undos + 1 } else { 0 };
    }

    pub(super) fn become_game(&mut self, game: Game) {
        self.earlier_versions.push(EarlierVersion { revision: self.revision, round: self.fight.field().round() });
        self.game = game;
    }
}
