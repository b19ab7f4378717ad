//! A creature's traits as words: `hp 6 militia arcane`, `24 hp, AC 4`.

pub mod damage_list;
pub mod figures;
pub mod trait_values;
pub mod values;

use figures::Figures;

use crate::language::{
    Scene,
    situations::durations,
    words::{Words, numbers, vocabulary::RESERVE},
};
use crate::{
    problem::{Problem, ProblemKind},
    text::is_signed,
    traits::{Shape, Trait},
};

/// These are never part of a name, so one with no value is an error.
const KEYWORDS: [(Trait, &str); 20] = [
    (Trait::Monster, "monster|use*/with [the] stats of/for|stats as/of/like|statted/treat*/count* as"),
    (Trait::Hp, "hit points|max hp|max-hp|maxhp|hps|hp"),
    (Trait::Wounds, "wounds"),
    (Trait::TempHp, "temporary/temp hp|temporary/temp hit points|temp-hp|temp|thp"),
    (Trait::UsualRating, "usual rating|usual-rating"),
    (Trait::Rating, "morale rating/score/mod/modifier/bonus|rating|rated|morale|loyalty|mor|ml"),
    (Trait::Alignment, "alignment|al"),
    (Trait::HitDice, "hit dice|hit-dice|hd"),
    (Trait::Power, "power"),
    (Trait::Cha, "charisma modifier|charisma|cha mod|cha"),
    (Trait::Wis, "wisdom modifier|wisdom|wis mod|wis"),
    (Trait::Reputation, "reputation"),
    (Trait::Ac, "armour class|armor class|aac|dac|ac"),
    (Trait::Attack, "attack bonus|to hit|attack|thac0|thaco|atk|bab"),
    (Trait::Damage, "damage|dmg|dam"),
    (Trait::Attacks, "attacks"),
    (Trait::Init, "initiative|init"),
    (Trait::Xp, "xp"),
    (Trait::Cr, "cr"),
    (Trait::StatBlock, "stat-block"),
];
/// These may be part of a name, and count only before a value.
const WEAK_KEYWORDS: [(Trait, &str); 9] = [
    (Trait::Level, "[avg/average] level/lvl|lv|lev"),
    (Trait::Damage, "d"),
    (Trait::Class, "class"),
    (Trait::Note, "notes|note"),
    (Trait::Doubts, "doubts"),
    (Trait::Key, "key"),
    (Trait::Routine, "routine"),
    (Trait::Saves, "saves"),
    (Trait::Special, "special"),
];
const FLAGS: [(Trait, &str); 7] = [
    (Trait::Pc, "player character|pcs|pc"),
    (Trait::Arcane, "arcane [caster]|spellcaster*|caster*|cast* spells"),
    (
        Trait::Fearless,
        "fight* to the death|[will] never/won't flee*/run*/break*/retreat*|no morale/ml [check*/roll*]|\
            never/don't/doesn't check*/roll* morale|never/don't/doesn't check*|do/does not check morale|\
            immune to morale/fear|fearless|mindless|unbreakable",
    ),
    (Trait::Animal, "animals|animal"),
    (Trait::Reserve, RESERVE),
    (Trait::Reserve, "reserve"),
    (Trait::Magic, "magic"),
];

/// Whether these words open with a trait.
pub fn starts(scene: Scene<'_>, mut words: Words<'_>) -> bool {
    let is_alignment = words.first().len() > 1 && values::alignment(&mut { words }).is_some();
    is_alignment || !matches!(read_unmistakable(scene, &mut words, &mut Figures::default()), Ok(false))
}

pub fn is_rating_next(scene: Scene<'_>, mut words: Words<'_>) -> bool {
    words.skip(":|=|should be|is|of|to|now");
    words.is_quoted() || values::rating(scene.rules, &mut words).is_some()
}

/// Steps over one trait. False if these words open with none.
pub fn read(scene: Scene<'_>, words: &mut Words<'_>, figures: &mut Figures) -> Result<bool, Problem> {
    if read_unmistakable(scene, words, figures)? {
        return Ok(true);
    }
    let Some(alignment) = values::alignment(words) else { return Ok(false) };
    figures.give(Trait::Alignment, Some(alignment)).map(|()| true)
}

/// Any trait but a bare alignment, which may be one letter.
fn read_unmistakable(scene: Scene<'_>, words: &mut Words<'_>, figures: &mut Figures) -> Result<bool, Problem> {
    if let Some(mut list) = words.attempt(values::list_before_hp) {
        values::hit_points(scene, &mut list, figures)?;
    } else if is_figure_first(*words) {
        let mut figure = words.take(1);
        let label = words.first();
        let Some(given) = keyword(words) else { return Ok(false) };
        trait_values::value(scene, given, label, &mut figure, figures)?;
    } else if !words.is_next("avg/average level/lvl")
        && let Some(rating) = values::unmistakable_rating(scene.rules, words)
    {
        figures.give(Trait::Rating, Some(rating))?;
        words.accept_before("morale", &|next| !is_rating_next(scene, next));
    } else if let Some(level) = words.attempt(ordinal_level) {
        figures.give(Trait::Level, Some(&level.to_string()))?;
    } else if let Some(round) = durations::arrival(scene, words)? {
        figures.give(Trait::Arrives, round.map(|round| round.to_string()).as_deref())?;
    } else if let Some((flag, is_so)) = words.attempt(flag) {
        figures.give(flag, (!words.accept("none")).then_some(if is_so { "true" } else { "false" }))?;
    } else if words.is_next("heroic|cowardly") {
        figures.give(Trait::Reputation, Some(words.take(1).first()))?;
    } else {
        return labelled(scene, words, figures);
    }
    Ok(true)
}

/// `hp 6`, `ML: 9`, `alignment none`.
fn labelled(scene: Scene<'_>, words: &mut Words<'_>, figures: &mut Figures) -> Result<bool, Problem> {
    let mut ahead = *words;
    let is_negated = ahead.accept("not");
    let label = ahead;
    let Some(given) = keyword(&mut ahead) else { return Ok(false) };
    let label = label.before(ahead);
    let has_mark = ahead.accept(":|=");
    let is_weak = WEAK_KEYWORDS.iter().any(|(_, phrases)| label.is_next(phrases));
    let is_text = given.shape() == Shape::Text;
    let has_value =
        ahead.is_quoted() || ahead.first() == "none" || (is_text && has_mark) || values::is_figure(ahead.first());
    if is_weak && !has_value && !(matches!(given, Trait::Class | Trait::Note | Trait::Routine) && ahead.is_word()) {
        return Ok(false);
    }
    // `Al` is also a name.
    if label.first() == "al" && values::alignment(&mut { ahead }).is_none() {
        return Ok(false);
    }
    ahead.accept("should be|of|is|to|now");
    *words = ahead;
    if is_negated || words.accept("none") {
        figures.give(given, None)?;
    } else if words.is_empty() || words.is_mark() {
        return Err(ProblemKind::Unreadable.problem(format!("`{}` needs a value", label.text())));
    } else {
        trait_values::value(scene, given, label.first(), words, figures)?;
    }
    Ok(true)
}

/// `third level`, `3rd-level`.
pub fn ordinal_level(words: &mut Words<'_>) -> Option<u32> {
    let word = words.take(1).first();
    match word.strip_suffix("-level").or(word.strip_suffix("-lvl")) {
        Some(level) => numbers::ordinal(level).or(level.parse().ok()),
        None => numbers::ordinal(word).filter(|_| words.accept("level|lvl")),
    }
}

fn keyword(words: &mut Words<'_>) -> Option<Trait> {
    KEYWORDS.iter().chain(&WEAK_KEYWORDS).find(|(_, phrases)| words.accept(phrases)).map(|&(given, _)| given)
}

fn flag(words: &mut Words<'_>) -> Option<(Trait, bool)> {
    if words.accept("npc") {
        return Some((Trait::Pc, false));
    }
    let is_so = words.is_next(RESERVE) || !words.accept("not");
    FLAGS.iter().find(|(_, phrases)| words.accept(phrases)).map(|&(flag, _)| (flag, is_so))
}

/// Whether a figure comes next whose label follows it, as in `24 hp 16 ac`. In `9 hp 7` the label is the 7's.
pub fn is_figure_first(mut words: Words<'_>) -> bool {
    if values::list_before_hp(&mut { words }).is_some() {
        return true;
    }
    for pair in 0..KEYWORDS.len() {
        let is_glued = words.is_joined();
        let is_figure = values::is_figure(words.take(1).first());
        let label = if words.first() == "d" { None } else { keyword(&mut words) };
        if !is_figure || label.is_none_or(|label| label.shape() == Shape::Text) {
            return false;
        }
        let is_value = values::is_figure(words.first()) && !(label == Some(Trait::Hp) && is_signed(words.first()));
        let has_own_value = is_value || words.is_quoted() || words.is_next("none|:|=");
        if !has_own_value || (is_glued && pair == 0) {
            return true;
        }
    }
    false
}
