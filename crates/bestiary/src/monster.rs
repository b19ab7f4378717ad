//! A monster: the figures of one kind of creature, the same whichever game they came from.

use morale_engine::{
    Member, Rules,
    alignment::Alignment,
    dice::Dice,
    limits,
    rating::StatedRating,
    routine::Routines,
    rules::KnownMonster,
    scale::{Scale, ScaledRating},
    text::excerpt,
};
use serde::{Deserialize, Serialize};

use crate::{CreatureType, Edition, MonsterAttack, PrintedBand, Suggestion, store_key};

/// Each figure is `None` where the source does not give it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Monster {
    pub name: String,
    /// How many the source had: the 4 of `Orcs (4):`.
    pub count: Option<u32>,
    /// `1/2`, `1-1`, `4` or `4+1`.
    pub hit_dice: Option<String>,
    pub hp: Option<u32>,
    /// Rolled for each creature where `hp` is not given.
    pub hp_dice: Option<Dice>,
    /// Ascending.
    pub ac: Option<i32>,
    pub attack: Option<i32>,
    pub damage: Option<Dice>,
    pub attacks: Option<u32>,
    pub alignment: Option<Alignment>,
    pub morale: Option<ScaledRating>,
    /// How `morale` was printed, where that was a range or had a word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub band: Option<PrintedBand>,
    /// The figure of a second book, for fights on that book's scale.
    pub other_morale: Option<ScaledRating>,
    /// Given only to a monster that has no morale and is not fearless.
    pub suggested_morale: Option<Suggestion>,
    #[serde(rename = "type")]
    pub creature_type: Option<CreatureType>,
    /// The Wisdom modifier.
    pub wis: Option<i32>,
    pub fearless: bool,
    pub animal: bool,
    pub arcane: bool,
    /// The game that its figures are for. Without one it serves in every game.
    pub edition: Option<Edition>,
    /// What it may do in a round, the usual choice first. `attack`, `damage` and `attacks` sum up that first one.
    pub routines: Vec<Vec<MonsterAttack>>,
    /// The initiative modifier.
    pub init: Option<i32>,
    /// As printed: `F2`, `D12 W13 P14 B15 S16`, `Fort +6, Ref +6, Will +3`.
    pub saves: Option<String>,
    pub xp: Option<u32>,
    /// The Challenge Rating: `1/2`, `3`.
    pub cr: Option<String>,
    /// Its special attacks, defences and powers, with commas between them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub special: Option<String>,
    /// The source's own words, as printable lines of plain text.
    pub stat_block: Option<String>,
    /// What was guessed or could not be read, each as a sentence for the GM.
    pub doubts: Vec<String>,
}

impl Monster {
    /// What a store keeps it under.
    pub fn key(&self) -> String {
        store_key(&self.name, self.edition)
    }

    /// What a GM is told when it joins a fight of another game.
    pub fn edition_notice(&self, rules: &Rules) -> Option<String> {
        let own = self.edition?;
        let wanted = Edition::for_rules(rules);
        (own != wanted).then(|| format!("{} has {own} figures, as there are none for {wanted}", self.name))
    }

    /// `2 x claw +4 (1d4), bite +4 (1d8) or spear +3 (1d6)`.
    pub fn routines_text(&self) -> String {
        Routines(self.routines.clone()).to_string()
    }

    /// What a line that names it gets, with a note if its figures are another game's.
    pub fn known(&self, rules: &Rules) -> KnownMonster {
        let member = Member { note: self.edition_notice(rules), ..self.member(rules.ratings.scale) };
        KnownMonster { member, hp_dice: self.hp_dice.clone() }
    }

    /// The keys that it supplies to a fight on `scale`.
    pub fn member(&self, scale: Option<Scale>) -> Member {
        Member {
            name: Some(self.name.clone()),
            hp: self.hp_text().map(Into::into),
            usual_rating: self.rating(scale),
            arcane: self.arcane.then_some(true),
            fearless: self.fearless.then_some(true),
            animal: self.animal.then_some(true),
            alignment: self.alignment.map(Into::into),
            hit_dice: self.hit_dice.as_ref().map(Into::into),
            wis: self.wis.map(Into::into),
            ac: self.ac.map(Into::into),
            attack: self.attack.map(Into::into),
            damage: self.damage.as_ref().map(Into::into),
            attacks: self.attacks.map(Into::into),
            routine: self.routine_key(),
            init: self.init.map(Into::into),
            saves: self.saves.as_deref().map(|saves| excerpt(saves, limits::NAME_CHARS - 1)),
            xp: self.xp.map(Into::into),
            cr: self.cr.as_ref().map(Into::into),
            special: self.special.clone(),
            stat_block: self
                .stat_block
                .as_ref()
                .map(|text| excerpt(&text.replace('\n', "¶"), limits::STAT_BLOCK_CHARS - 1)),
            ..Member::default()
        }
    }

    /// Its routines, less each bonus that is its `attack`, so that a fight can change that for all of them.
    /// None where `damage` and `attacks` say as much.
    fn routine_key(&self) -> Option<String> {
        let mut routines = Routines(self.routines.clone());
        let is_plain = self.routines.iter().flatten().count() == 1 && routines.names().next().is_none();
        if is_plain || routines.usual().is_empty() {
            return None;
        }
        for attack in routines.0.iter_mut().flatten() {
            attack.bonus.take_if(|bonus| Some(*bonus) == self.attack);
        }
        Some(routines.to_string()).filter(|text| text.parse() == Ok(routines))
    }

    /// The rating to give it in a fight on `scale`. The fight converts it if need be.
    pub fn rating(&self, scale: Option<Scale>) -> Option<StatedRating> {
        if let Some(band) = self.band_on(scale).filter(|_| !self.fearless) {
            return Some(band.to_string().into());
        }
        let native = self.other_morale.filter(|morale| Some(morale.scale) == scale);
        let suggested =
            || self.suggested_morale.as_ref().map(|suggestion| StatedRating::from(suggestion.morale).suggested());
        native.or(self.morale).map(StatedRating::from).or_else(suggested).filter(|_| !self.fearless)
    }

    /// Its band, if its morale is on `scale` and has not been changed since.
    pub fn band_on(&self, scale: Option<Scale>) -> Option<&PrintedBand> {
        let morale = self.morale.filter(|morale| Some(morale.scale) == scale)?;
        self.band.as_ref().filter(|band| band.middle() == morale.value)
    }

    /// Its morale in words, for a list or a preview.
    pub fn morale_text(&self) -> String {
        match (self.morale, self.other_morale, &self.suggested_morale) {
            _ if self.fearless => "never checks".to_owned(),
            (Some(morale), Some(other), _) => format!("{morale}, {other}"),
            (Some(morale), None, _) => morale.to_string(),
            (None, _, Some(suggestion)) => suggestion.to_string(),
            (None, _, None) => "none".to_owned(),
        }
    }

    /// `2 x +4 (1d6+1)`, as far as it is known.
    pub fn attack_text(&self) -> String {
        let parts = [
            self.attacks.filter(|attacks| *attacks > 1).map(|attacks| format!("{attacks} x")),
            self.attack.map(|bonus| format!("{bonus:+}")),
            self.damage.as_ref().map(|damage| format!("({damage})")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// Its alignment, and whether it is an animal or an arcane caster: `LE, arcane`.
    pub fn nature_text(&self) -> String {
        let flags = [(self.animal, "animal"), (self.arcane, "arcane")].into_iter().filter(|(is, _)| *is);
        let words = self.alignment.map(String::from).into_iter().chain(flags.map(|(_, word)| word.to_owned()));
        words.collect::<Vec<_>>().join(", ")
    }

    /// Its hit points as a fight file writes them: the number, else the dice.
    pub fn hp_text(&self) -> Option<String> {
        self.hp.map(|hp| hp.to_string()).or_else(|| self.hp_dice.as_ref().map(Dice::to_string))
    }
}
