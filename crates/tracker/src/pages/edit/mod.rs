//! Changing what the chosen creatures or the chosen group are.
//!
//! The form sends each field with the value that it showed, and only what the GM has changed is saved. So it does no
//! harm if the fight has gone on meanwhile.

mod in_use;
pub(super) mod printed;
mod saving;

use maud::{Markup, html};
use morale_engine::{CreatureId, Fight, GroupId, Status, Who, text::excerpt, traits::Trait};

pub(crate) use self::saving::save;
pub(super) use self::{
    in_use::is_in_use,
    saving::{changed, changed_traits},
};
use super::{
    layout::{deleted_notice, fight_header},
    orders::{chosen, chosen_group, ids},
};
use crate::{Error, Open, Reply, Request};

const NAMES_OFFERED: usize = 200;

/// A trait, its label and an example. With no label, it is called what its game calls it.
type Input = (Trait, &'static str, &'static str);

/// Each section's heading, and its fields.
const SECTIONS: [(&str, &[Input]); 4] = [
    (
        "Morale and hit points",
        &[
            (Trait::Rating, "Own rating", "the group's"),
            (Trait::Hp, "Maximum hit points", "6 or 2d8+1"),
            (Trait::Wounds, "Wounds", ""),
            (Trait::TempHp, "Temporary hit points", ""),
            (Trait::Alignment, "Alignment", "CE"),
            (Trait::Power, "Power", "its hit points"),
            (Trait::HitDice, "Hit Dice", "3+1"),
            (Trait::Wis, "Wisdom modifier", ""),
            (Trait::Monster, "Fill in from the bestiary", "goblin"),
        ],
    ),
    ("As a leader", &[(Trait::Cha, "Charisma modifier", ""), (Trait::Reputation, "Reputation", "heroic or cowardly")]),
    (
        "In combat",
        &[
            (Trait::Ac, "", ""),
            (Trait::Attack, "", ""),
            (Trait::Damage, "Damage", "1d8+1"),
            (Trait::Attacks, "Attacks a round", "1"),
            (Trait::Init, "Initiative modifier", ""),
            (
                Trait::Routine,
                "Routine, in place of damage and attacks a round",
                "2 x claw (1d4), bite (1d8) or spear (1d6)",
            ),
            (Trait::Special, "Special powers", "poison: save or die, immune to sleep"),
            (Trait::Saves, "Saves", ""),
            (Trait::Xp, "XP", ""),
        ],
    ),
    (
        "About it",
        &[
            (Trait::Class, "Class", "fighter"),
            (Trait::Level, "Level", ""),
            (Trait::Note, "Note", ""),
            (Trait::Doubts, "How its line was read", ""),
        ],
    ),
];

const FLAGS: [(Trait, &str); 5] = [
    (Trait::Pc, "Player character"),
    (Trait::Arcane, "Arcane caster"),
    (Trait::Fearless, "Fearless"),
    (Trait::Animal, "Animal"),
    (Trait::Magic, "Attacks are magic"),
];

/// Those chosen, or all of the chosen group; and the group of the first.
fn subjects(fight: &Fight, request: &Request) -> Option<(Who, GroupId)> {
    let field = fight.field();
    let named = match chosen_group(fight, request) {
        Some(group) => field.roster().group(group).members[..].into(),
        None => chosen(fight, request, "who"),
    };
    let who: Who = named.iter().copied().filter(|&who| field.creature(who).status != Status::Removed).collect();
    let group = field.creature(*who.first()?).group;
    Some((who, group))
}

/// A trait as its field shows it.
fn shown(fight: &Fight, who: CreatureId, each: Trait) -> String {
    let creature = fight.field().creature(who);
    let keys = &fight.field().roster().profile(who).keys;
    let number = match each {
        Trait::Hp => creature.max_hp().map(i64::from),
        Trait::Wounds => creature.max_hp().zip(creature.hp()).map(|(max, hp)| i64::from(max - hp)),
        Trait::TempHp => creature.hp().map(|_| creature.temp_hp.into()),
        _ => return printed::get(fight.rules(), keys, each).unwrap_or_default(),
    };
    number.map(|number| number.to_string()).unwrap_or_default()
}

/// `list` is the id of the names that the field offers.
fn input(name: &str, label: &str, example: &str, value: &str, list: Option<&str>) -> Markup {
    html! {
        label { (label) input name=(name) value=(value) placeholder=(example) list=[list]; }
        input type="hidden" name={ "was-" (name) } value=(value);
    }
}

fn trait_input(fight: &Fight, who: CreatureId, &(each, label, example): &Input) -> Markup {
    if each == Trait::Doubts && shown(fight, who, each).is_empty() {
        return Markup::default();
    }
    let label = if label.is_empty() { printed::label(fight.rules(), each) } else { label };
    let field =
        input(each.word(), label, example, &shown(fight, who, each), (each == Trait::Rating).then_some("rating"));
    html! { @if matches!(each, Trait::Routine | Trait::Special | Trait::Note | Trait::Doubts) { div .whole-line { (field) } } @else { (field) } }
}

fn section(fight: &Fight, who: CreatureId, heading: &str, inputs: &[Input]) -> Markup {
    let offered: Vec<&Input> = inputs.iter().filter(|&&(each, ..)| is_in_use(fight.rules(), each)).collect();
    html! {
        @if !offered.is_empty() {
            h3 { (heading) }
            div .grid { @for input in offered { (trait_input(fight, who, input)) } }
        }
    }
}

fn group_inputs(fight: &Fight, group: GroupId) -> Markup {
    let field = fight.field();
    let roster = fight.field().roster();
    let rating = roster.group_rating(group).map(|given| given.typed.to_string()).unwrap_or_default();
    let leader = field.group(group).leader.map_or("", |leader| roster.label(leader));
    html! {
        (input("group-rating", "Rating", "a number or a name", &rating, Some("rating")))
        (input("group-leader", "Leader", "nobody", leader, Some("leader")))
        (input("group-side", "Side", "", &roster.side(field.group(group).side).name, Some("side")))
    }
}

pub(crate) fn show(open: &Open, request: &Request) -> Result<Reply, Error> {
    let fight = &open.fight;
    let roster = open.fight.field().roster();
    let (who, group) = subjects(fight, request).ok_or(Error::NotFound("creature"))?;
    let names = fight.words().names(&who);
    let first = who[0];
    let side = fight.field().group(group).side;
    let content = html! {
        (fight_header(open, ""))
        (deleted_notice(open))
        main .sheet {
            form #edit .stack data-still method="post" action=(open.path("/edit")) autocomplete="off" {
                input type="hidden" name="who" value=(ids(&who));
                input type="hidden" name="was-called" value=(roster.label(first));
                section .card.stack {
                    h2 { bdi { (names) } }
                    @if who.len() > 1 {
                        p .aside { "The figures are those of " bdi { (roster.label(first)) } ". Only what you change is changed, for all of them." }
                    } @else {
                        div .grid { (input("name", "Name", "", roster.label(first), None)) }
                    }
                    @for (heading, inputs) in SECTIONS { (section(fight, first, heading, inputs)) }
                    div .wrap {
                        @for (flag, label) in FLAGS.into_iter().filter(|&(flag, _)| is_in_use(fight.rules(), flag)) {
                            @let is_so = shown(fight, first, flag) == "true";
                            label .toggle { input .unseen type="checkbox" name=(flag.word()) value="true" checked[is_so]; span { (label) } }
                            @if is_so { input type="hidden" name={ "was-" (flag.word()) } value="true"; }
                        }
                    }
                    div .grid { label { "Move to a group, old or new" input name="join" list="group" placeholder=(roster.group(group).name); } }
                }
                section .card.stack { h2 { "The group " bdi { (roster.group(group).name) } } div .grid { (group_inputs(fight, group)) } }
                div .wrap {
                    button .primary { "Save" }
                    a .button href=(open.path("")) data-cancels { "Cancel" }
                    button name="then" value="reserve" { "Hide in reserve" }
                    button .danger name="then" value="remove" { "Remove from the fight" }
                }
            }
            datalist #rating { @for row in &fight.rules().ratings.named { option { (row.heading.name()) } } }
            datalist #leader { @for &who in roster.side(side).members.iter().rev().take(NAMES_OFFERED) { option { (roster.label(who)) } } }
            datalist #side { @for (side, _) in fight.field().sides() { option { (roster.side(side).name) } } }
            datalist #group { @for group in fight.field().group_ids().take(NAMES_OFFERED) { option { (roster.group(group).name) } } }
        }
    };
    Ok(Reply::page(&format!("Edit {}", excerpt(&names, 40)), content))
}
