//! The clauses of a line, which `;` parts, and the sentences of each.

use super::{AND_THEN, captions, comments, follow_ups, head_counts, prose, refusals, whole_order};
use crate::language::{
    Voice,
    adding::{self, openings},
    blows::causes,
    combat::{initiative_rolls, saved_effects},
    situations::durations,
    traits::values,
    trial::Trial,
    who::{self, Named},
    words::Words,
};
use crate::{
    command::{Command, Who},
    member::Member,
    problem::Problem,
};

/// Reads a whole line, one clause after another.
pub fn read_all(trial: &mut Trial<'_>, words: Words<'_>) -> Result<(), Problem> {
    let (words, noted) = comments::without_note(words);
    let mut rest = if trial.voice() == Voice::GroupLine { words } else { comments::without_comment(words) };
    let mut is_first = true;
    while !rest.is_empty() {
        // `6 orcs; ML 11` is one clause.
        let goes_on = |place: usize| {
            trial.voice() == Voice::GroupLine
                && rest.after(place + 1).is_next("hp|hd|ac|ml|morale")
                && values::is_figure(rest.at(place + 2))
        };
        let end = (0..rest.len()).find(|&place| rest.at(place) == ";" && !goes_on(place));
        let mut clause = rest.take(end.unwrap_or(rest.len()));
        rest.accept(";");
        if clause.is_empty() {
            continue;
        }
        let mut dice = durations::dice_in(clause)?;
        if dice.is_none() && trial.voice() == Voice::Typed {
            dice = head_counts::dice_in(trial.scene()?, clause)?;
        }
        if let Some(dice) = dice {
            trial.roll_ahead(dice)?;
        }
        // In the field for new creatures, a later clause is a command only if it has a colon.
        if trial.voice() == Voice::GroupLine && (is_first || !clause.has(":") || clause.is_next("leader :")) {
            clause.accept("add");
            adding::add(trial, clause)?;
        } else {
            let clearer = || refusals::nonlethal_damage(clause).or_else(|| refusals::own_attack_roll(clause));
            read_clause(trial, clause).map_err(|problem| clearer().unwrap_or(problem))?;
        }
        is_first = false;
    }
    let Some((subject, note)) = noted else { return Ok(()) };
    let scene = trial.scene()?;
    let traits = Member { note: Some(note.text().to_owned()), ..Member::default() };
    let command = who::whole(scene, subject)?.change(scene, &traits, &[])?;
    trial.push(&command).map(drop)
}

/// Reads one order for `who`, whose names it leaves out.
pub fn read_for(mut trial: Trial<'_>, who: &Who, words: Words<'_>) -> Result<Vec<Command>, Problem> {
    if let Some(dice) = durations::dice_in(words)? {
        trial.roll_ahead(dice)?;
    }
    let scene = trial.scene()?;
    let read = |words| whole_order(scene, &Named::exactly(who), words);
    let (commands, rest) = saved_effects::before_save(scene, words, &read)?.map_or_else(|| read(words), Ok)?;
    rest.require_end()?;
    saved_effects::require_saves_to_count(&commands, words)?;
    let caption = captions::of_order(scene, words, &commands);
    Ok(trial.into_commands().into_iter().chain(caption).chain(commands).collect())
}

/// Reads one sentence after another, and plays each on trial before the next is read.
fn read_clause(trial: &mut Trial<'_>, mut words: Words<'_>) -> Result<(), Problem> {
    // A roll may be for a check that an earlier part of the line brings.
    if words.iter().any(|word| word == "r" || word == "skip" || follow_ups::is_about_check(word)) {
        trial.settle()?;
    }
    let mut is_first = true;
    let mut is_spell = false;
    let clause = words;
    let mut all = Vec::new();
    // Where the commands of the sentence before start in `all`.
    let mut earlier = 0;
    // A label such as `fireball:` is part of the sentence after it.
    let mut sentence = words;
    while !words.is_empty() {
        if !is_first && follow_ups::may_be_roll(words) {
            trial.settle()?;
        }
        let scene = trial.scene()?.for_sentence(words);
        let read = |words| follow_ups::read(scene, &all[earlier..], words, prose::read(scene, words, is_first));
        let (commands, rest) = match saved_effects::before_save(scene, words, &read)?.map_or_else(|| read(words), Ok) {
            Ok(sentence) => sentence,
            Err(_) if is_first && let Some(is_magic) = words.attempt(|words| causes::label(scene, words)) => {
                is_spell = is_magic;
                continue;
            }
            Err(_) if let Some(named) = words.attempt(|words| initiative_rolls::asked_for(scene, words)) => {
                let rollers = initiative_rolls::without_total(scene, &named)?;
                initiative_rolls::roll(trial, rollers)?;
                (Vec::new(), words)
            }
            Err(problem) => return openings::add_or_refuse(trial, words, is_first, problem),
        };
        let commands = causes::with_magic(commands, is_spell);
        let caption = captions::of(trial.scene()?, sentence.before(rest), &commands);
        caption.iter().chain(&commands).try_for_each(|command| trial.push(command).map(drop))?;
        earlier = all.len();
        all.extend(commands);
        words = rest;
        words.accept(AND_THEN);
        sentence = words;
        is_first = false;
    }
    saved_effects::require_saves_to_count(&all, clause)
}
