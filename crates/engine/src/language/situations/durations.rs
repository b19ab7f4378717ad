//! How long something lasts, and whom it comes from: `for 3 rounds from Lyra`.

use super::time_units;
use crate::language::{
    Scene,
    statuses::arrivals::ARRIVALS,
    who,
    words::{Words, is_dice, numbers},
};
use crate::{
    dice::Dice,
    ids::CreatureId,
    problem::{Problem, ProblemKind},
};

/// `for 3`, `from Paladin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lasting {
    pub rounds: Option<u32>,
    pub source: Option<CreatureId>,
}

const MOST_WORDS: usize = 6;
const ROUNDS: &str = "more rounds|rounds|round|rnds|rnd|rds|rd|r";
const ONE_ROUND: &str = "for this round|for a round|for the round|this round|a round|until the end of the round|\
    until end of round|until next round|till next round";

pub fn is_duration(mut words: Words<'_>) -> bool {
    let has_for = words.accept("for");
    let is_counted = is_dice(words.first()) || numbers::is_next(words) || is_one_unit(words);
    (has_for && is_counted) || has_unit(words.after((words.first() == ",").into()))
}

/// `a minute`.
fn is_one_unit(words: Words<'_>) -> bool {
    words.is_next("a|an") && time_units::is_next(words.after(1))
}

/// Whether a number or dice come next, and then `rounds` or the like.
pub fn has_unit(words: Words<'_>) -> bool {
    let mut words = words.head(MOST_WORDS);
    let is_counted = !matches!(numbers::dice(&mut words), Ok(None)) || !matches!(numbers::number(&mut words), Ok(None));
    is_counted && (words.is_next(ROUNDS) || time_units::is_next(words))
}

/// The dice of `1d4 rounds`, if this clause has some.
pub fn dice_in(words: Words<'_>) -> Result<Option<Dice>, Problem> {
    let before_note = words.find("note").unwrap_or(words.len());
    let is_rolled = |ahead: &Words<'_>| is_dice(ahead.first()) && has_unit(*ahead);
    let mut found = (0..before_note).map(|place| words.after(place)).filter(is_rolled);
    match (found.next(), found.next()) {
        (Some(mut first), None) => numbers::dice(&mut first),
        (_, Some(second)) => {
            let problem = format!("`{}` is a second duration in dice", second.head(2).shown());
            Err(ProblemKind::Unreadable.problem(problem).hint("put a `;` between the two commands"))
        }
        (None, None) => Ok(None),
    }
}

/// Steps over the unit after `count`, if there is one, and gives so many of it in rounds. `start` is at the count.
fn in_rounds(scene: Scene<'_>, count: u32, start: Words<'_>, words: &mut Words<'_>) -> Result<Option<u32>, Problem> {
    let said = start.before(words.after(1));
    if words.accept(ROUNDS) { Ok(Some(count)) } else { time_units::in_rounds(scene.rules, count, words, said) }
}

/// The number before a unit, or the dice for it, which have been rolled.
fn count(scene: Scene<'_>, words: &mut Words<'_>) -> Result<Option<u32>, Problem> {
    if is_one_unit(*words) {
        words.take(1);
        return Ok(Some(1));
    }
    if has_unit(*words) && scene.rolled.is_some() && numbers::dice(words)?.is_some() {
        return Ok(scene.rolled);
    }
    numbers::number(words)
}

/// `for 3`, `, 3 rounds`, `for 1d4 rounds` or `this round`.
pub fn rounds(scene: Scene<'_>, words: &mut Words<'_>) -> Result<Option<u32>, Problem> {
    let mut ahead = *words;
    let is_apart = ahead.accept(",|-");
    if ahead.accept(ONE_ROUND) {
        *words = ahead;
        return Ok(Some(1));
    }
    if ahead.accept("until/till/through [the] [end/start] [of] round/rnd/rd") {
        let includes_it = words.before(ahead).has_any(&["end", "through"]);
        let end = numbers::amount(&mut ahead, "round")? + u32::from(includes_it);
        *words = ahead;
        return Ok(Some(end.saturating_sub(scene.field.round())));
    }
    let has_for = ahead.accept("for the next|for another|for|lasting|lasts");
    if !has_unit(ahead) && (is_apart || !has_for) {
        return Ok(None);
    }
    let start = ahead;
    let count = match count(scene, &mut ahead)? {
        Some(count) => count,
        None => {
            // Dice with a unit get here only where none can be rolled, as in a fight file.
            let hint = match ahead.first() {
                _ if has_unit(ahead) => "such as `for 3`".to_owned(),
                dice if is_dice(dice) => format!("say what the dice count: `for {dice} rounds`"),
                _ => "such as `for 3` or `for 1d4 rounds`".to_owned(),
            };
            numbers::amount(&mut ahead, "for").map_err(|problem| problem.hint(hint))?
        }
    };
    let rounds = in_rounds(scene, count, start, &mut ahead)?.unwrap_or(count);
    *words = ahead;
    Ok(Some(rounds))
}

pub fn lasting(scene: Scene<'_>, words: &mut Words<'_>) -> Result<Lasting, Problem> {
    let mut lasting = Lasting::default();
    loop {
        let mut ahead = *words;
        let is_bracketed = ahead.accept("(");
        if lasting.rounds.is_none()
            && let Some(rounds) = rounds(scene, &mut ahead)?
        {
            lasting.rounds = Some(rounds);
        } else if lasting.source.is_none() && ahead.accept("from|by") {
            lasting.source = Some(who::needed(scene, &mut ahead, "the creature that it comes from")?.one(scene.field)?);
        } else if lasting.source.is_none()
            && let Some(source) = ahead.attempt(|words| while_standing(scene, words))
        {
            lasting.source = Some(source);
        } else {
            return Ok(lasting);
        }
        if is_bracketed {
            ahead.accept(")");
        }
        *words = ahead;
    }
}

/// `while Grak lives`.
pub fn while_standing(scene: Scene<'_>, words: &mut Words<'_>) -> Option<CreatureId> {
    words.need("while|as/so long as")?;
    let source = who::try_take(scene, words)?.one(scene.field).ok()?;
    words.accept("[still] lives/stands|is [still] alive/standing/up").then_some(source)
}

/// `arriving round 3` or `in 2 rounds`, as the round. The inner None is for `arrives round none`.
pub fn arrival(scene: Scene<'_>, words: &mut Words<'_>) -> Result<Option<Option<u32>>, Problem> {
    let mut ahead = *words;
    ahead.skip("who|that|they|will");
    let has_verb = ahead.accept(ARRIVALS) || ahead.accept("arriving|coming|comes|come|entering|joining|joins|join|due");
    ahead.skip("the fight|[the] start/top/beginning of|in|on|at|after|from|until|till");
    let is_relative = words.before(ahead).has_any(&["in", "after"]);
    let is_after = words.before(ahead).has("after");
    let start = ahead;
    let round = if ahead.accept("next round") {
        Some(scene.field.round() + 1)
    } else if let Some(round) = ahead.attempt(ordinal_round) {
        Some(round + u32::from(is_after))
    } else if let Some(round) =
        ahead.first().strip_prefix('r').and_then(|round| round.parse::<u16>().ok()).filter(|_| {
            has_verb || (words.len() == 1 && words.text().starts_with('r') && scene.field.creatures().len() > 0)
        })
    {
        ahead.take(1);
        Some(round.into())
    } else if ahead.accept("round none") {
        None
    } else if ahead.accept("round|rd|rnd") {
        Some(numbers::amount(&mut ahead, "round")? + u32::from(is_after))
    } else if let Ok(Some(count)) = count(scene, &mut ahead)
        && (is_relative || ahead.after(1).is_next("later|away"))
        && let Some(rounds) = in_rounds(scene, count, start, &mut ahead)?
    {
        ahead.accept("later|away");
        Some(scene.field.round() + rounds)
    } else {
        return Ok(None);
    };
    *words = ahead;
    Ok(Some(round))
}

/// `the third round`.
fn ordinal_round(words: &mut Words<'_>) -> Option<u32> {
    words.accept("the");
    numbers::ordinal(words.take(1).first()).filter(|_| words.accept("round|rnd|rd"))
}
