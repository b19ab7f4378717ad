//! The Help page: how to play, and the lines that a GM most often types.

use maud::{Markup, html};

use super::layout::{fight_header, site_page};
use crate::{Open, Reply};

/// A line that a GM can type, and what it does. The tests play all the lines of the page, in order.
type Example = (&'static str, &'static str);

const PARTY: &[Example] = &[
    ("4", "Four player characters, with no figures"),
    (
        "Bran fighter 3 28 hp ac 4, Ada mage 3, Tam hireling hp 6",
        "Two player characters, and a hireling who checks morale",
    ),
];

const GROUPS: &[Example] = &[
    ("6 goblins", "Monsters from the bestiary, with their hit points rolled"),
    ("2 ogres and a troll", "Several kinds in one group"),
    ("12 bandits hp 6 militia", "Your own creatures, with a morale rating as a name or as “rating 10”"),
    ("Rusk hp 34 rating 14 leader", "The leader of the group that you added last"),
    ("3 wolves hidden", "They count for nothing until you tap Arrive"),
];

pub(super) const COMMANDS: &[Example] = &[
    ("b3 -4", "Bandit 3 takes 4 damage"),
    ("b3 +2", "Bandit 3 heals 2"),
    ("b3 x", "Bandit 3 is slain"),
    ("b4-6 -9 m", "Bandits 4 to 6 take 9 each, by magic"),
    ("r 5", "Your own dice show 5 for the check that is due"),
    ("2 bandits die", "The first two who are standing are slain"),
    ("goblins attack bran", "Each rolls its attacks, and Bran takes the damage"),
    ("b7-8 asleep for 5", "A condition that ends after 5 rounds"),
    ("troll heals 3 each round", "Does so by itself, until you tap its tag; “takes 1d6 each round” hurts"),
    ("goblins surprised", "Sets a situation, which counts in their checks"),
    ("check ogres", "Calls for a morale check"),
    ("pass", "The oldest check is passed with no roll; “fail” does the opposite"),
    ("troll: join goblins", "Makes them one group, so that their losses count together"),
    ("bribe tam", "Calls for a check against temptation"),
    ("ogres: hit 9, save 14 for half", "Each rolls a saving throw, and takes half on 14 or more"),
    ("log Bran bars the door", "Writes your own line in the log"),
];

const ROOMS: &[Example] =
    &[("Hall: 4 hobgoblins led by a bugbear. A fire burns here.", "A room, those who are in it, and your notes")];

/// `open` is the fight or the campaign that the GM came from, whose tabs lead back to it.
pub(crate) fn show(open: Option<&Open>) -> Reply {
    let topics = html! { (checks()) (setting_up()) (playing()) (campaigns()) (keeping()) };
    let content = match open {
        Some(open) => html! { (fight_header(open, "/help")) main .sheet.topics { (topics) } },
        None => site_page("/help", html! { h1 .lede { "Help" } div .stack.topics { (topics) } }),
    };
    Reply::page("Help", content)
}

pub(super) fn examples(id: &str, examples: &[Example]) -> Markup {
    html! { dl id=(id) { @for (line, does) in examples { dt { code { (line) } } dd { (does) } } } }
}

fn checks() -> Markup {
    html! {
        section .card.stack {
            h2 { "Morale checks" }
            p { "You say what happens in the fight. When your game's rules call for a morale check, it appears with its reason and its chance." }
            p { "Tap " b { "Roll" } ", type the total of your own dice, or tap " b { "Skip" } ". Tap the check's name to see how its score adds up, or to " b { "Pass" } " or " b { "Fail" } " it with no roll. After a failure, you can choose another outcome." }
            p { b { "Undo" } " takes back any step of play, as far back as you like." }
        }
    }
}

fn setting_up() -> Markup {
    html! {
        section .card.stack {
            h2 { "Starting a fight" }
            p { "On the first page, give the party, choose your rules, and tap " b { "New fight" } "." }
            (examples("party-lines", PARTY))
            p { "Then type one line for each group of foes. You see how a line is read before you press Enter." }
            (examples("group-lines", GROUPS))
            p .aside { "These examples use the rules 2d10. Each game has its own ratings and situations, which you find under " a href="/rules" { "Rules" } "." }
        }
    }
}

fn playing() -> Markup {
    html! {
        section .card.stack {
            h2 { "Playing" }
            p { "Tap a creature, then its damage. To hit several at once, tap each of them first. Conditions, attacks and saving throws are in the same panel." }
            p { b { "Initiative" } " starts the turns. On the monsters' turn, tap their target and then their attack button. If you want only morale, leave all that out, and tap " b { "Round" } " to start the next round." }
            p { "You can also type in the command bar. The start of a name is enough, and " kbd { "?" } " at the table lists the keys." }
            (examples("command-lines", COMMANDS))
        }
    }
}

fn campaigns() -> Markup {
    html! {
        section .card.stack {
            h2 { "Campaigns" }
            p { "A campaign keeps the party and its wounds from fight to fight. Tap " b { "New campaign" } " on the first page. Then tap " b { "Paste a key" } " and paste your adventure's rooms, or type them one at a time." }
            (examples("room-lines", ROOMS))
            p { b { "Enter" } " starts a fight in a room, and " b { "Call help" } " brings in those from another. When foes break, say which room they run to. They will be there when the party comes." }
            p { b { "End the fight" } " shows who goes where, and the experience earned. Rest, prisoners and hirelings are on the " b { "Party" } " page." }
            p { "To play the next fight under another game, tap " b { "Change the rules" } " on the Rooms page." }
        }
    }
}

fn keeping() -> Markup {
    html! {
        section .card.stack {
            h2 { "Keeping your games" }
            p { "Every step is saved as you make it. After an evening, " a href="/backup" { "download a backup" } " and keep it somewhere else. The same file moves your games to another device." }
        }
    }
}
