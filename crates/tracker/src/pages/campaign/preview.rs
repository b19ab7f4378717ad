//! The preview of a pasted key: each room as text to correct, with how it was read and what is in doubt.

use maud::{Markup, html};
use morale_bestiary::{AdventureKey, KeyedRoom};
use morale_engine::{
    scale::Scale,
    text::{agreeing, counted, excerpt, listed},
};

use super::{View, drafts::RoomDraft};
use crate::pages::quoting::with_code;

/// How many rooms one sentence names.
const MOST_NAMED: usize = 12;

pub(super) fn preview(view: View, adventure: Option<&str>, drafts: &[RoomDraft]) -> Markup {
    let wanted = || drafts.iter().filter(|draft| draft.is_wanted());
    let faulty: Vec<&str> = wanted().filter(|draft| !draft.faults.is_empty()).map(|draft| &*draft.text.name).collect();
    let has_creatures = |draft: &&RoomDraft| !draft.is_wanted() && !draft.reading.is_empty();
    let left_out: Vec<&str> =
        drafts.iter().filter(has_creatures).map(|draft| &*draft.text.name).take(MOST_NAMED).collect();
    let skipped = AdventureKey::skipped_numbers(wanted().map(|draft| &*draft.text.name));
    html! {
        form #preview .stack method="post" action=(view.path("/prepare")) data-shows data-draft autocomplete="off" {
            // Enter in a field presses a form's first button.
            button hidden name="then" value="check" {}
            div #found .card.stack {
                h2 { (counted(wanted().count(), "room")) " found" }
                p .aside { "Creatures are found by their figures, or by a name in the bestiary, so skim each room's notes for others. All are foes, unless their line ends in the word " code { "aside" } ". Correct anything below. Nothing is stored until you add the rooms." }
                @if !faulty.is_empty() {
                    p .fault role="alert" { (listed(&faulty[..faulty.len().min(MOST_NAMED)])) " " (agreeing(["needs", "need"], faulty.len())) " correcting first." }
                }
                @if !skipped.is_empty() {
                    p .due { "The rooms' numbers skip " (listed(&skipped[..skipped.len().min(MOST_NAMED)])) ". If your key has such a room, it is in the notes of the one before. Start its line above with " code { "##" } " and preview again." }
                }
                @if !left_out.is_empty() { p .due { "These parts have creatures, but were taken for no rooms: " (left_out.join("; ")) ". Switch on any that you want." } }
                @if let Some(guess) = wanted().find_map(|draft| draft.guessed_scale(view.fight.rules())) { (scale_question(guess)) }
                label { "The adventure that they belong to" input name="adventure" value=[adventure] placeholder="none"; }
            }
            @for (place, draft) in drafts.iter().enumerate() { (draft_card(view, place, draft)) }
            div #accept .last-move {
                button name="then" value="check" { "Read again" }
                button .primary name="then" value="add" { "Add the rooms" }
            }
        }
    }
}

fn scale_question(guess: Scale) -> Markup {
    html! {
        p .due { "The key does not show its game, so morale was taken to be on " (guess) ". Which is it?" }
        div .wrap {
            @for (game, scale) in [("AD&D", Scale::TwoD10), ("B/X", Scale::TwoD6)] {
                button name="then" value=(scale) { (game) ", on " (scale) }
            }
        }
    }
}

fn rows(text: &str) -> usize {
    text.lines().map(|line| 1 + line.len() / 45).sum::<usize>().clamp(2, 8)
}

fn draft_card(view: View, place: usize, draft: &RoomDraft) -> Markup {
    let text = &draft.text;
    html! {
        section id={ "draft-" (place) } .card.stack.draft aria-label=(text.name) {
            header .titled {
                input .grow name="name" value=(text.name) aria-label="Name";
                label .choice {
                    input .unseen type="checkbox" role="switch" name="wanted" value=(place) checked[draft.is_wanted()];
                    span .switch { "Add" }
                }
            }
            p .aside.left-out { "Left out: " bdi { (excerpt(if text.notes.is_empty() { &text.creatures } else { &text.notes }, 90)) } }
            div .pair {
                label { "Who is here, a group on each line" textarea .prose name="creatures" rows=(rows(&text.creatures)) spellcheck="false" { (text.creatures) } }
                label { "Notes" textarea .prose name="notes" rows=(rows(&text.notes)) { (text.notes) } }
            }
            ul .reading {
                @for (who, figures) in &draft.reading { li { b { bdi { (who) } } " " (with_code(figures)) } }
                @if draft.reading.is_empty() && draft.faults.is_empty() { li .aside { "No creatures were found." } }
                (doubts(text))
                @if view.campaign.room_named(&text.name).is_ok() { li .due { "The campaign has a room of this name, so this one will gain a number." } }
                @for fault in &draft.faults { li .fault { (with_code(fault)) } }
            }
        }
    }
}

fn doubts(text: &KeyedRoom) -> Markup {
    html! {
        @if !text.guesses.is_empty() { li .due { "The prose mentions " (listed(&text.guesses)) ". Delete any who are not here." } }
        @if !text.numberless.is_empty() { li .due { "The key gives no number for " (listed(&text.numberless)) ". Put one before the name, or there is only one." } }
        @if !text.later.is_empty() { li .due { "The key may mean these only for a later visit, or by chance: " (text.later.join(", ")) ". Delete any who are not here at first." } }
        @if !text.by_chance.is_empty() && !text.is_aside { li .due { "These are met only by chance, so their figures are in the notes: " (text.by_chance.join(", ")) "." } }
        @if !text.doubtful_names.is_empty() { li .due { "No name stands beside the figures that were given to: " (text.doubtful_names.join(", ")) ". Correct the name if it is wrong." } }
        @if !text.strangers.is_empty() {
            li .due { "The bestiary does not know: " (text.strangers.join("; ")) ". For any creature among these, add a line such as " code { "3 lurkers AC 6, HD 2, D 1-6" } "." }
        }
        @if !text.uncounted.is_empty() { li .due { "The prose also names: " (text.uncounted.join(", ")) ". Add a line for any who are here." } }
        @if !text.in_passing.is_empty() { li .aside { "Named in passing: " (text.in_passing.join(", ")) "." } }
        @if let Some(number) = text.hidden_room {
            li .due { "The key has no room " (number) ", but a line here starts with that number. If that line heads a room, set it as the other headings are and paste the key again." }
        }
        @if text.has_captives { li .due { "The key speaks of captives. End a line with the word " code { "aside" } " to make those creatures neutral. All others are foes." } }
        @if text.has_sleepers { li .due { "The key says that someone sleeps here. End a line with " code { "asleep" } " for any who do, or they are awake." } }
        @if !text.unread_figures.is_empty() { li .due { "These figures were not read as a creature: “" (text.unread_figures.join("”, “")) "”. Add a line for any who are here." } }
        @if text.has_unread_block { li .due { "Its notes have figures that were not read as a creature. Add a line for any who are here." } }
        @if let Some(sign) = &text.sign_of_fight { li .due { "The key speaks of a fight here (“" (sign) "”). Add a line for anyone who is in it." } }
    }
}
