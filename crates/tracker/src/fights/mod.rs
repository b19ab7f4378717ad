//! Stored fights: starting, opening and playing them. A campaign is stored as a fight is, with its moves among the entries.

mod history;
mod listing;
mod party;
mod removal;
mod stored;
mod writing;

use std::ops::Deref;

use morale_engine::{
    Command, Fight, FightFile, Game, GameEntry, GameRecord, Library, Order, Problem, Seed, Source, Voice,
    dice::SeededDice, text::name_stem,
};

use history::EarlierVersion;
pub(crate) use history::{History, StoredEntry};
pub use listing::{CampaignProgress, Listed, Listing, Progress, Stage};
pub(crate) use stored::{StoredFight, fight_ids};

use crate::{Access, Error, Host, StoredLibrary, Tracker};

const KEPT_OPEN: usize = 6;

/// A fight or a campaign in memory, as of `revision`.
#[derive(Debug)]
pub struct Open {
    pub id: String,
    pub listing: Listing,
    /// How many entries the store has for it. Every step, and every undo of one, adds one.
    pub revision: u32,
    pub game: Game,
    pub(crate) progress: Progress,
    /// The bytes of its history as plain JSON.
    pub(crate) history_length: u64,
    /// How many undos its history ends with.
    pub(crate) latest_undos: usize,
    /// Oldest first.
    pub(crate) earlier_versions: Vec<EarlierVersion>,
    /// Whether the store has anything that no backup holds.
    pub(crate) is_unbacked: bool,
}

impl Deref for Open {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl Open {
    pub(crate) fn path(&self, page: &str) -> String {
        format!("/fights/{}{page}", self.id)
    }

    /// What pages call it.
    pub(crate) fn noun(&self) -> &'static str {
        if self.campaign.is_some() { "campaign" } else { "fight" }
    }

    pub(crate) fn is_between_fights(&self) -> bool {
        self.campaign.as_ref().is_some_and(|campaign| !campaign.is_fight_open())
    }

    fn execute(&mut self, order: &Order, library: &dyn Library) -> Result<GameEntry, Problem> {
        if self.listing.rolls_itself {
            self.game.execute_and_roll(order, library)
        } else {
            self.game.execute(order, library)
        }
    }

    fn check_playable(&self, revision: Option<u32>) -> Result<(), Error> {
        if self.listing.stage == Stage::Deleted {
            return Err(Problem::new(format!("this {} is deleted", self.noun())).hint("restore it to play on").into());
        }
        if revision.is_some_and(|revision| revision != self.revision) {
            return Err(Error::Stale);
        }
        Ok(())
    }
}

impl<H: Host> Tracker<H> {
    pub fn library(&self) -> StoredLibrary<'_> {
        StoredLibrary { store: &self.host, cache: Some(&self.bestiary) }
    }

    pub fn seed(&mut self) -> Result<Seed, Error> {
        Ok(Seed::Fallback(SeededDice::short_seed(self.host.random()?)))
    }

    /// Twelve random hexadecimal digits.
    pub(crate) fn new_id(&mut self) -> Result<String, Error> {
        Ok(format!("{:012x}", self.host.random()? >> 16))
    }

    /// Stores the fight or the campaign of a file, and gives its id.
    pub fn load(&mut self, source: &Source) -> Result<String, Error> {
        let game = Game::load(source, self.seed()?, &self.library())?;
        self.store(&game, None)
    }

    pub fn start(&mut self, file: &FightFile) -> Result<String, Error> {
        let fight = Fight::new(file, self.seed()?, &self.library())?;
        self.store(&fight.into(), None)
    }

    /// Stores `game` as a new one, and gives its id.
    pub fn store(&mut self, game: &Game, title: Option<String>) -> Result<String, Error> {
        let id = self.new_id()?;
        let listing = Listing { title: title.or_else(|| game.opening().title.clone()), ..Listing::default() };
        self.put_game(&id, &listing, game)?;
        Ok(id)
    }

    /// Stores a damaged fight, as far as it can be read, as a new one. Gives its id.
    pub(crate) fn recover(&mut self, id: &str) -> Result<String, Error> {
        let stored = self.stored_fight(id)?;
        let game = stored.before_damage()?;
        let title = stored.title().or_else(|| game.opening().title.clone());
        self.store(&game, Some(format!("{} (recovered)", name_stem(title.as_deref().unwrap_or("A fight")))))
    }

    /// The fight as the store has it now, whoever played last.
    pub fn open(&mut self, id: &str) -> Result<&Open, Error> {
        let open = self.transaction(Access::Read, |tracker| tracker.take(id))?;
        Ok(self.keep(open))
    }

    /// Takes the fight off the list of open ones until [`Self::keep`] puts it back.
    /// If an error leaves it half-changed, it is dropped, and is read from the store the next time.
    fn take(&mut self, id: &str) -> Result<Open, Error> {
        let before = self.open.iter().position(|open| open.id == id).map(|place| self.open.remove(place));
        let opened = self.stored_fight(id)?.catch_up(before);
        if let Err(Error::Damaged(damage)) = &opened {
            self.set_aside(damage.clone());
        }
        Ok(Open { is_unbacked: !self.is_backed_up()?, ..opened? })
    }

    fn keep(&mut self, open: Open) -> &Open {
        self.open.drain(..self.open.len().saturating_sub(KEPT_OPEN - 1));
        self.open.push_mut(open)
    }

    /// Plays one line of a script, and stores it.
    pub fn play(&mut self, id: &str, revision: Option<u32>, line: &str) -> Result<&Open, Error> {
        Ok(self.order(id, revision, |game, library| game.read(line, Voice::Script, library))?.0)
    }

    /// As [`Self::order`], for commands to the lone fight or to a campaign's present scene.
    pub fn execute(
        &mut self,
        id: &str,
        revision: Option<u32>,
        make: impl FnOnce(&mut Fight, &dyn Library) -> Result<Vec<Command>, Problem>,
    ) -> Result<(&Open, GameEntry), Error> {
        self.order(id, revision, |game, library| make(&mut game.fight, library).map(Order::Fight))
    }

    /// Executes the order that `make` gives for the game as it now is, and stores an entry for each of its steps.
    /// With a `revision`, it is refused unless the game is still at that one.
    pub fn order(
        &mut self,
        id: &str,
        revision: Option<u32>,
        make: impl FnOnce(&mut Game, &dyn Library) -> Result<Order, Problem>,
    ) -> Result<(&Open, GameEntry), Error> {
        let (open, entry) = self.transaction(Access::Write, |tracker| {
            let mut open = tracker.take(id)?;
            let order = open.check_playable(revision).and_then(|()| Ok(make(&mut open.game, &tracker.library())?));
            tracker.carry_out(open, order)
        })?;
        Ok((self.keep(open), entry))
    }

    /// Gives the entry of the order's last step. A refused step changes nothing, so the fight is kept open.
    /// If an earlier step was written, rolling the transaction back drops it.
    fn carry_out(&mut self, mut open: Open, order: Result<Order, Error>) -> Result<(Open, GameEntry), Error> {
        let (steps, mut last) = match order {
            Ok(order) => (order.steps(), Err(Problem::new("the command is empty").into())),
            Err(error) => (Vec::new(), Err(error)),
        };
        for step in steps {
            last = open.execute(&step, &self.library()).map_err(Error::from);
            let Ok(entry) = &last else { break };
            open = self.append(open, &entry.clone().into())?;
        }
        match last {
            Ok(entry) => Ok((open, entry)),
            Err(error) => {
                self.keep(open);
                Err(error)
            }
        }
    }

    /// Lends the game to `work`, which may try commands on it and must take them back. Nothing is stored.
    pub fn try_out<T>(&mut self, id: &str, work: impl FnOnce(&mut Game, &dyn Library) -> T) -> Result<T, Error> {
        self.transaction(Access::Read, |tracker| {
            let mut open = tracker.take(id)?;
            let result = work(&mut open.game, &tracker.library());
            tracker.keep(open);
            Ok(result)
        })
    }

    /// Makes `game` the game of this id. Its history keeps it as it was, among its earlier versions.
    pub(crate) fn rewrite(&mut self, id: &str, revision: u32, game: Game) -> Result<(), Error> {
        let open = self.transaction(Access::Write, |tracker| {
            let mut open = tracker.take(id)?;
            open.check_playable(Some(revision))?;
            let GameRecord { opening, entries, .. } = game.record();
            open.become_game(game);
            tracker.append(open, &StoredEntry::Rewrite { opening, entries })
        })?;
        self.keep(open);
        Ok(())
    }
}
