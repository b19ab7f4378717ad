//! Decides what an import adds to the GM's own monsters.

use std::collections::HashMap;

use serde::Serialize;

use crate::{Monster, name_key};

/// What becomes of an imported monster.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ImportOutcome {
    /// To be stored.
    New,
    /// Stored already, just so.
    Same,
    /// The GM has other figures under this name, which may be their edits, so those stay.
    Kept,
}

/// The outcome for each of `imported`, in order.
///
/// It is weighed against the GM's monster of the same name and edition, or else against one of no edition.
pub fn merge(own: &[Monster], imported: &[Monster]) -> Vec<ImportOutcome> {
    let mut known: HashMap<String, &Monster> = own.iter().map(|monster| (monster.key(), monster)).collect();
    let mut outcomes = Vec::with_capacity(imported.len());
    for monster in imported {
        let stored = known.get(&monster.key()).or_else(|| known.get(&name_key(&monster.name)));
        outcomes.push(match stored {
            Some(stored) if figures(stored) == figures(monster) => ImportOutcome::Same,
            Some(_) => ImportOutcome::Kept,
            None => {
                known.insert(monster.key(), monster);
                ImportOutcome::New
            }
        });
    }
    outcomes
}

/// The monster without what only tells where it came from.
pub(crate) fn figures(monster: &Monster) -> Monster {
    Monster { count: None, edition: None, stat_block: None, doubts: Vec::new(), ..monster.clone() }
}
