//! A member's keys, checked against a rule set: what all creatures of one line share.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    alignment::Alignment,
    dice::Dice,
    hit_dice::HitDice,
    limits,
    member::Member,
    problem::{Problem, ProblemKind},
    rating::Rating,
    routine::{Attack, Routines},
    rules::{Power, Rules},
    text::{Number, key, name, printable, within_limit},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reputation {
    Heroic,
    Cowardly,
}

/// What all creatures of one line share, checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// As given. Those that need no checking, such as `pc`, are read from here.
    pub keys: Member,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp: Option<Dice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<Rating>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usual_rating: Option<Rating>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alignment: Option<Alignment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hit_dice: Option<HitDice>,
    /// In thousandths.
    pub(crate) power: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reputation: Option<Reputation>,
}

/// A problem, and the key that it lies in.
pub(crate) type KeyProblem = (&'static str, Problem);

impl Profile {
    pub(crate) fn check(keys: Member, rules: &Rules) -> Result<Arc<Self>, KeyProblem> {
        fn read<S, T>(
            key: &'static str,
            value: Option<S>,
            read: impl FnOnce(S) -> Result<T, Problem>,
        ) -> Result<Option<T>, KeyProblem> {
            value.map(read).transpose().map_err(|problem| (key, problem))
        }
        let at_least = |key, value, least| {
            read(key, value, |value| match within_limit(value)? {
                value if value < least => Err(Problem::new(format!("`{key}` cannot be {value}: the least is {least}"))),
                value => Ok(value),
            })
        };
        for (key, value) in [("cha", keys.cha), ("ac", keys.ac), ("attack", keys.attack), ("init", keys.init)] {
            at_least(key, value, i32::MIN)?;
        }
        at_least("count", keys.count, 1)?;
        at_least("number", keys.number, 1)?;
        let max_hp = at_least("max-hp", keys.max_hp, 1)?;
        at_least("temp-hp", keys.temp_hp, 0)?;
        at_least("attacks", keys.attacks, 0)?;
        at_least("level", keys.level, 0)?;
        at_least("arrives", keys.arrives, 2)?;
        at_least("xp", keys.xp, 0)?;
        read("cr", keys.cr.as_ref(), |cr| Number::thousandths(&cr.0))?;
        read("routine", keys.routine.as_deref(), str::parse::<Routines>)?;
        read("saves", keys.saves.as_deref(), |text| plain_text(text, limits::NAME_CHARS))?;
        read("special", keys.special.as_deref(), |text| plain_text(text, limits::SPECIAL_CHARS))?;
        read("stat-block", keys.stat_block.as_deref(), |text| plain_text(text, limits::STAT_BLOCK_CHARS))?;
        read("damage", keys.damage.as_ref(), damage)?;
        read("class", keys.class.as_deref(), |text| plain_text(text, limits::NAME_CHARS))?;
        read("key", keys.key.as_deref(), |text| plain_text(text, limits::NAME_CHARS))?;
        read("note", keys.note.as_deref(), |text| plain_text(text, limits::NOTE_CHARS))?;
        read("doubts", keys.doubts.as_deref(), |text| plain_text(text, limits::NOTE_CHARS))?;
        let wis = at_least("wis", keys.wis, i32::MIN)?;
        let wounds = at_least("wounds", keys.wounds, 0)?;

        let hp = read("hp", keys.hp.as_ref(), |hp| match hp.0.parse::<Dice>()? {
            hp if hp.is_fixed() && hp.bonus() < 1 => Err(Problem::new(format!("`hp` cannot be {hp}: the least is 1"))
                .hint("leave it out if hit points are not tracked")),
            hp => Ok(hp),
        })?;
        if hp.is_none() && max_hp.is_some() {
            return Err((
                "max-hp",
                Problem::new("`max-hp` goes with dice in `hp`").hint("write a plain number as `hp`"),
            ));
        }
        if hp.is_none() && (wounds.is_some_and(|lost| lost > 0) || keys.temp_hp.is_some_and(|temp| temp > 0)) {
            return Err(("hp", Problem::new("wounds and temporary hit points need `hp`")));
        }
        if let Some((hp, wounds)) =
            hp.as_ref().zip(wounds).filter(|(hp, wounds)| *wounds > max_hp.unwrap_or(hp.most()).max(1))
        {
            return Err(("wounds", Problem::new(format!("{wounds} wounds are more than its {hp} hit points"))));
        }
        let power = read("power", keys.power.as_ref(), |power| match Number::thousandths(&power.0)? {
            ..0 => Err(Problem::new("`power` cannot be negative")),
            power => Ok(power),
        })?;
        let hit_dice = read("hit-dice", keys.hit_dice.as_ref(), |dice| dice.0.parse())?;
        let hit_dice = hit_dice.or_else(|| hp.as_ref().and_then(HitDice::of_hit_points));
        let usual = read("usual-rating", keys.usual_rating.as_ref(), |rating| rules.rating(rating))?;
        let never_checks = usual.clone().filter(|rating| rating.value.is_none());
        Ok(Arc::new(Self {
            name: read("name", keys.name.as_deref(), name)?
                .ok_or(("name", Problem::new("a member needs a `name` or a `monster`")))?,
            power: power.or_else(|| match rules.power {
                Power::HitPoints => hp.as_ref().map(|hp| (hp.average().max(1.0) * 1000.0) as i64),
                Power::HitDice => hit_dice.map(|dice| dice.thousandths),
                Power::Given => None,
            }),
            hp,
            rating: read("rating", keys.rating.as_ref(), |rating| rules.rating(rating))?,
            usual_rating: never_checks.or_else(|| rules.ratings.derived(hit_dice, wis)).or(usual),
            alignment: read(
                "alignment",
                keys.alignment.as_deref().filter(|text| key(text) != "unaligned"),
                str::parse,
            )?,
            hit_dice,
            reputation: read("reputation", keys.reputation.as_deref(), |text| match key(text).as_str() {
                "heroic" => Ok(Reputation::Heroic),
                "cowardly" => Ok(Reputation::Cowardly),
                _ => Err(Problem::unknown("reputation", text, ["heroic", "cowardly"])),
            })?,
            keys,
        }))
    }

    /// Its `routine`, or else the equal attacks that `attack`, `damage` and `attacks` describe.
    pub fn routines(&self) -> Routines {
        let keys = &self.keys;
        let bonus = keys.attack.map(|bonus| bonus as i32);
        if let Some(routines) = keys.routine.as_ref().and_then(|text| text.parse::<Routines>().ok()) {
            return routines.or_bonus(bonus);
        }
        let damage = keys.damage.as_ref().and_then(|typed| damage(typed).ok());
        let attack = Attack { name: String::new(), times: keys.attacks.unwrap_or(1) as u32, bonus, damage };
        let is_made = attack.times > 0 && (attack.bonus.is_some() || attack.damage.is_some());
        Routines(if is_made { vec![vec![attack]] } else { Vec::new() })
    }

    pub fn is_pc(&self) -> bool {
        self.keys.pc == Some(true)
    }

    pub fn is_fearless(&self) -> bool {
        self.keys.fearless == Some(true)
    }
}

fn damage(typed: &Number) -> Result<Dice, Problem> {
    let dice: Dice = typed.0.parse()?;
    if dice.is_fixed() && dice.bonus() < 0 {
        return Err(Problem::new(format!("`damage` cannot be {dice}")).hint("write it like `1d6+1` or `2-7`"));
    }
    Ok(dice)
}

/// Text that is handed back exactly as it came, so it must be safe to show as it is.
fn plain_text(text: &str, most: usize) -> Result<(), Problem> {
    if text.chars().nth(most).is_some() {
        return Err(ProblemKind::OverLimit.problem(format!("this is longer than the limit of {most} characters")));
    }
    if printable(text) != text {
        return Err(Problem::new("this holds a line break or a control character"));
    }
    Ok(())
}
