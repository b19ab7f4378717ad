//! Statuses and arrivals whose verb comes first: `kill b4`, `bring in the wolves`.

use crate::language::{
    OneOrder, Scene,
    blows::{causes, causes::SPELLS},
    sentences::verb_first,
    statuses, who,
    words::Words,
};
use crate::{
    command::{Command, Who},
    field::Reach,
    status::Status,
};

pub const STATUS_VERBS: [(&str, Status); 4] = [
    (
        "kill*|slay*|slew|finish* [off]|cut*/chop*/strike*/struck/mow* down|one-shot*|execute*|behead*|decapitate*|\
         dispatch*|destroy*|obliterate*|coup de grace|rip",
        Status::Slain,
    ),
    ("knock* out|capture*|ko|kos|sleeps|sleep|hold person|subdue*", Status::Down),
    ("routs|rout|routed|scare*/drive*/chase* off/away", Status::Fleeing),
    ("revive|resurrect*", Status::Fighting),
];

const BRINGS_IN: &str = "bring*/brought/send*/sent in/on/out|call* in|reveal*|show|unhide|arrive|enter|activate|\
    deploy|unleash*|here come*";

/// `kill b4`, `rally the orcs`.
pub fn done_to(scene: Scene<'_>, words: &mut Words<'_>) -> OneOrder {
    let is_cast = words.accept("casts|cast");
    let is_spell = words.first() != "m" && words.accept(SPELLS);
    if let Some(&(_, status)) = STATUS_VERBS.iter().find(|(verbs, _)| words.accept(verbs)) {
        words.accept("spell on|on");
        let Some(named) = verb_first::object(scene, words)? else { return Ok(None) };
        let magic = causes::cause(scene, words) || is_spell || is_cast;
        return named.status(scene, status, magic && status == Status::Slain).map(Some);
    }
    if words.accept("drops|dropped|take*/took out/down|fells|felled|downs|downed") {
        let Some(named) = who::try_take(scene, words) else { return Ok(None) };
        let status = statuses::felled(scene, &named)?;
        let magic = causes::cause(scene, words) || is_spell;
        return named.status(scene, status, magic).map(Some);
    }
    if words.accept("wakes up|wake up|wakes|wake") {
        let named = verb_first::object(scene, words)?;
        words.accept("up");
        return named.map(|named| statuses::wake(scene, &named)).transpose();
    }
    // `calls the wolves` brings them only if they are waiting.
    let called = |words: &mut Words<'_>| {
        let named = who::take_after(scene, words, "call*/whistle* [for]|release*|summon*|send*|bring*")?;
        words.accept("in|out|into the fight");
        named
            .reached(scene.field, Reach::Reserves)
            .ok()
            .filter(|who| who.iter().any(|&who| scene.field.creature(who).status == Status::Reserve))
    };
    if let Some(who) = words.attempt(called) {
        return Ok(Some(Command::Arrive { who }));
    }
    let is_rally = words.accept("rally*");
    let make: fn(Who) -> Command = if is_rally {
        |who| Command::Rally { who }
    } else if words.accept(BRINGS_IN) {
        |who| Command::Arrive { who }
    } else if words.accept("stabilise*|stabilize*|bandage*|bind*/bound the wounds of") {
        |who| Command::Stabilise { who }
    } else if words.accept("hide") {
        |who| Command::Reserve { who }
    } else if words.accept("remove|delete|del|get rid of") {
        |who| Command::Remove { who }
    } else {
        return Ok(None);
    };
    let named = who::take(scene, words)?;
    // Who rallies them changes nothing.
    if is_rally {
        who::take_after(scene, words, "with|by|via");
    }
    named.map(|named| named.command(scene, &make)).transpose()
}

/// `surrender the orcs`. After a name the same words are about that one: `Tam deserts the party`.
pub fn status_first(scene: Scene<'_>, words: &mut Words<'_>) -> OneOrder {
    let Some(status) = Status::named(words.take(1).first()) else { return Ok(None) };
    words.accept(":");
    let Some(named) = who::take(scene, words)? else { return Ok(None) };
    let magic = causes::cause(scene, words);
    named.status(scene, status, magic).map(Some)
}
