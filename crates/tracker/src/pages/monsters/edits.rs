//! Makes a GM's changes to a monster. The figures that would hide a change follow it, so that each has its effect.

use std::collections::BTreeMap;

use morale_bestiary::{Edition, Monster, Suggestion};
use morale_engine::{
    Problem,
    dice::{Dice, Handful},
    hit_dice::HitDice,
    limits::SPECIAL_CHARS,
    scale::ScaledRating,
    text::{excerpt, name, printable, ungrouped, whole_number},
};
use serde::{Deserialize, Serialize};

const SAVES_CHARS: usize = 200;

/// The new text of each field that was changed; `None` for one that was emptied or unticked.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Edits(pub BTreeMap<String, Option<String>>);

/// Whether it is fearless, by its flag or by its rating.
pub(super) fn never_checks(monster: &Monster) -> bool {
    let suggested = monster.suggested_morale.as_ref().map(|suggestion| suggestion.morale);
    monster.fearless || monster.morale.or(suggested).is_some_and(ScaledRating::never_checks)
}

impl Edits {
    pub fn applied_to(&self, old: &Monster) -> Result<Monster, Problem> {
        let mut monster = old.clone();
        for (field, text) in &self.0 {
            set_plain_figure(&mut monster, field, text.as_deref())?;
        }
        if monster.name.is_empty() {
            return Err(Problem::new("the name is missing"));
        }
        self.set_morale(&mut monster)?;
        self.set_fearless(&mut monster)?;
        self.set_hit_points(&mut monster)?;
        self.set_attacks(&mut monster)?;
        Ok(monster)
    }

    /// `None` if the field is unchanged.
    fn get(&self, field: &str) -> Option<Option<&str>> {
        self.0.get(field).map(Option::as_deref)
    }

    fn set_morale(&self, monster: &mut Monster) -> Result<(), Problem> {
        if let Some(text) = self.get("morale") {
            // A morale that is only taken away says nothing about fear.
            let stays_fearless = monster.fearless && text.is_none();
            monster.set_morale(text.unwrap_or_default())?;
            monster.fearless |= stays_fearless;
            // On its own scale, the second figure would go before the new one.
            monster.other_morale.take_if(|_| text.is_some());
        }
        if let Some(text) = self.get("other-morale") {
            monster.other_morale = text.map(|text| text.parse::<ScaledRating>()?.checked()).transpose()?;
            monster.fearless &= monster.other_morale.is_none_or(ScaledRating::never_checks);
        }
        match (monster.morale, monster.other_morale) {
            (None, Some(_)) => monster.morale = monster.other_morale.take(),
            (Some(morale), Some(other)) if morale.scale == other.scale => {
                let problem = Problem::new(format!("both morales are on {}", morale.scale));
                return Err(problem.hint("leave the second one empty"));
            }
            _ => {}
        }
        Ok(())
    }

    fn set_fearless(&self, monster: &mut Monster) -> Result<(), Problem> {
        let must_check = self.get("fearless") == Some(None);
        let has_word_for_never = self.get("morale").flatten().is_some() && monster.fearless;
        let has_rating_for_never =
            [monster.morale, monster.other_morale].into_iter().flatten().any(ScaledRating::never_checks);
        if must_check && (has_word_for_never || has_rating_for_never) {
            let problem = Problem::new("with that morale it never checks, so it would still be fearless");
            return Err(problem.hint("give it a morale that can fail, such as `11 on 2d6`"));
        }
        if let Some(ticked) = self.get("fearless") {
            monster.fearless = ticked.is_some();
        }
        if monster.fearless || monster.morale.is_some() {
            monster.suggested_morale = None;
        } else if must_check || monster.suggested_morale.is_none() {
            monster.suggested_morale = suggestion_that_checks(monster);
        }
        Ok(())
    }

    fn set_hit_points(&self, monster: &mut Monster) -> Result<(), Problem> {
        if let Some(text) = self.get("hd") {
            if let Some(text) = text {
                let dice = dice_for(monster, text)?;
                // These editions print the average, and the others roll.
                monster.hp = is_third_or_fifth(monster).then(|| (dice.average() as u32).max(1));
                monster.hp_dice = Some(dice);
            }
            monster.hit_dice = text.map(plain_hit_dice);
        }
        let Some(text) = self.get("hp") else { return Ok(()) };
        match text.map(str::parse::<Dice>).transpose()? {
            Some(hp) if hp.most() < 1 => return Err(Problem::new("hit points are 1 or more")),
            Some(hp) if hp.is_fixed() => monster.hp = Some(hp.bonus().unsigned_abs()),
            Some(dice) => {
                monster.hp = None;
                monster.hp_dice = Some(dice);
            }
            None => {
                monster.hp = None;
                monster.hp_dice = monster.hit_dice.as_deref().and_then(|text| dice_for(monster, text).ok());
            }
        }
        Ok(())
    }

    fn set_attacks(&self, monster: &mut Monster) -> Result<(), Problem> {
        let bonus = self.get("attack").map(|text| text.map(whole_number).transpose()).transpose()?;
        if let Some(bonus) = bonus {
            move_attack_bonus(monster, bonus);
        }
        let Some(text) = self.get("routines") else { return Ok(()) };
        monster.set_routines(text.unwrap_or_default())?;
        if let (Some(Some(typed)), Some(first)) = (bonus, monster.attack)
            && typed != first
        {
            let problem = Problem::new(format!("the attack bonus is {typed:+}, but the first attack has {first:+}"));
            return Err(problem.hint("make them agree, or write the attacks with no bonus"));
        }
        Ok(())
    }
}

/// Sets a figure that no other depends on.
fn set_plain_figure(monster: &mut Monster, field: &str, text: Option<&str>) -> Result<(), Problem> {
    match field {
        "name" => monster.name = text.map(name).transpose()?.unwrap_or_default(),
        "edition" => monster.edition = text.map(str::parse).transpose()?,
        "ac" => monster.ac = text.map(whole_number).transpose()?,
        "init" => monster.init = text.map(whole_number).transpose()?,
        "wis" => monster.wis = text.map(whole_number).transpose()?,
        "saves" => monster.saves = text.map(|text| within(text, "saves", SAVES_CHARS)).transpose()?,
        "special" => monster.special = text.map(|text| within(text, "special powers", SPECIAL_CHARS)).transpose()?,
        "alignment" => monster.alignment = text.map(str::parse).transpose()?,
        "xp" => monster.xp = text.map(experience).transpose()?,
        "cr" => monster.cr = text.map(challenge_rating).transpose()?,
        "animal" => monster.animal = text.is_some(),
        "arcane" => monster.arcane = text.is_some(),
        "checked" if text.is_some() => monster.doubts.clear(),
        _ => {}
    }
    Ok(())
}

fn within(text: &str, what: &str, limit: usize) -> Result<String, Problem> {
    if text.chars().count() > limit {
        return Err(Problem::new(format!("the {what} are longer than the limit of {limit} characters")));
    }
    Ok(printable(text))
}

fn experience(text: &str) -> Result<u32, Problem> {
    let unclear = |_| Problem::new(format!("`{}` is no experience", excerpt(text, 40))).hint("write it like `1,400`");
    ungrouped(text).parse().map_err(unclear)
}

fn challenge_rating(text: &str) -> Result<String, Problem> {
    match text.strip_prefix("1/").map_or(text.parse::<u8>(), str::parse) {
        Ok(0 | 1) if text.contains('/') => {}
        Ok(_) => return Ok(text.to_owned()),
        Err(_) => {}
    }
    Err(Problem::new(format!("`{}` is no Challenge Rating", excerpt(text, 40))).hint("write it like `3` or `1/2`"))
}

/// A namesake's rating may be that it never checks. Without the name, the suggestion goes by the creature's type.
fn suggestion_that_checks(monster: &Monster) -> Option<Suggestion> {
    let by_name = Suggestion::of(monster).filter(|suggestion| !suggestion.morale.never_checks());
    by_name.or_else(|| Suggestion::of(&Monster { name: String::new(), ..monster.clone() }))
}

fn is_third_or_fifth(monster: &Monster) -> bool {
    matches!(monster.edition, Some(Edition::Third | Edition::Fifth))
}

/// Without spaces, stars for special powers, or a typeset minus.
fn plain_hit_dice(text: &str) -> String {
    text.replace(['*', ' '], "").replace(['–', '−'], "-")
}

/// The dice for the hit points of `monster`, once it has the Hit Dice in `text`.
fn dice_for(monster: &Monster, text: &str) -> Result<Dice, Problem> {
    let count = text.parse::<HitDice>()?.count();
    let plain = plain_hit_dice(text);
    // In the later editions a creature has a die of its own, and a bonus from Constitution on each.
    if let Some(old) = monster.hp_dice.as_ref().filter(|_| is_third_or_fifth(monster))
        && let [Handful { count: old_count @ 1.., sides }] = *old.handfuls()
        && plain.parse::<u32>().is_ok()
    {
        let bonus = (f64::from(old.bonus()) * count / f64::from(old_count)).round() as i64;
        return format!("{plain}d{sides}{bonus:+}").parse();
    }
    HitDice::hit_points_of(&plain)
        .ok_or_else(|| Problem::new(format!("hit points cannot be rolled for `{}` Hit Dice", excerpt(text, 40))))
}

/// Attacks with a better or a worse bonus than the first keep their distance from it.
fn move_attack_bonus(monster: &mut Monster, bonus: Option<i32>) {
    for attack in monster.routines.iter_mut().flatten() {
        let distance = attack.bonus.zip(monster.attack).map_or(0, |(own, first)| own.saturating_sub(first));
        attack.bonus = bonus.map(|bonus| bonus.saturating_add(distance));
    }
    monster.attack = bonus;
}
