//! Orders that give a status: `slain`, `flees down the stairs`, `wakes up`.

pub mod arrivals;
pub mod status_words;
pub mod verb_statuses;

use crate::language::{
    Orders, Scene, Voice,
    blows::causes,
    changes::regrouping,
    sentences::{AND_THEN, asides},
    situations::{durations, rows},
    who::{self, Named},
    words::{Words, vocabulary},
};
use crate::{
    command::Command,
    field::Reach,
    problem::{Problem, ProblemKind},
    status::Status,
};

/// What may follow a status, and adds nothing to it.
const MANNERS: &str = "[from] the battle/fight/field/battlefield/room/scene/party|[from] combat|\
    in panic/terror/fear/disarray|in good order|for THE life/lives|screaming|howling|outright|instantly|away|\
    in place|slowly|quickly|in a panic|like cowards|like hell/mad/rabbits";

/// After a creature's name, these make it the name of a room: `the captain's quarters`.
const ROOMS: &str = "quarters|room*|chamber*|bedroom|barracks|lair|den|hall|cave*|cell*|camp|hut|tent|tower|study|tomb|\
    shrine|office|cabin|nest|pen|warren*|kennel*";

pub fn read(scene: Scene<'_>, named: &Named<'_>, words: &mut Words<'_>) -> Orders {
    // `fighting a hated enemy` and `fighting in their lair` are no statuses.
    if words.first() == "fighting"
        && (rows::take_row(scene.rules, &mut { *words }).is_some() || asides::scenery(&mut words.after(1)).is_some())
    {
        return Ok(None);
    }
    if words.accept("run/runs/ran away|escape*|get*/got away") {
        words.skip(MANNERS);
        return named.order(scene, &|who| Command::Run { who, to: None });
    }
    // One who runs to a creature stays in the fight.
    let is_to_creature = || {
        let is_room =
            words.after(3).head(3).tails().take_while(|tail| !tail.is_next(AND_THEN)).any(|tail| tail.is_next(ROOMS));
        !named.is_formal && !is_room && who::is_next(scene.with_short_names(false), words.after(2))
    };
    if words.at(1) == "to"
        && !vocabulary::is_fixture(words.at(3))
        && !is_to_creature()
        && words.accept("run/runs/ran/flee/flees/fled/retreat/retreats to")
    {
        let to = Some(regrouping::name_next(words, "the name of a room", &|_| false)?);
        return named.order(scene, &|who| Command::Run { who, to: to.clone() });
    }
    if rows::opens_with_condition(scene.rules, *words) || words.is_next("breaks free") {
        return Ok(None);
    }
    if words.accept("wake*/woke/woken [up]|awake|awaken*|come*/came to") {
        return Ok(Some(vec![wake(scene, named)?]));
    }
    if let Some(command) = words.attempt(|words| getting_up(scene, named, words)) {
        return Ok(Some(vec![command]));
    }
    // `falls prone` is no fall.
    if words.is_next("falls|fall|drops|drop") && rows::opens_with_condition(scene.rules, words.after(1)) {
        return Ok(None);
    }
    // `breaks down the door` and `falls into the pit` are no statuses.
    if words.is_next("break*|broke|fall*|fell|drop*")
        && !words.after(1).is_next("back|to|for")
        && asides::scenery(&mut words.after(1)).is_some()
    {
        return Ok(None);
    }
    // One may run, or drop to the ground, and fight on.
    let is_moving = words.is_next("run*/ran across/around/along/over/toward/towards|drop* to the ground/floor")
        || (words.is_next("run*/ran") && named.is_pc(scene.field) && asides::scenery(&mut words.after(1)).is_some());
    if is_moving {
        return Ok(None);
    }
    let status = match status_words::status(words) {
        Some(status) => status,
        None if words.accept("drops|drop|dropped|falls|fall|fell") => felled(scene, named)?,
        None => return Ok(None),
    };
    while words.accept(MANNERS) || words.attempt(asides::scenery).is_some() {}
    if status == Status::Surrendered {
        who::take_after(scene, words, "to");
    }
    if words.accept("instead") {
        return named.order(scene, &|who| Command::Instead { who, status });
    }
    let is_own_act = status.is_running() || matches!(status, Status::Surrendered | Status::Deserted);
    let named = &if is_own_act { without_helpless(scene, named) } else { named.clone() };
    if let Some(rounds) = durations::rounds(scene, words)? {
        return named.order(scene, &|who| Command::StatusFor { who, status, rounds });
    }
    let magic = causes::cause(scene, words);
    named.order(scene, &|who| Command::Status { who, status, magic })
}

/// In a sentence such as `goblins flee`, a kind or a group does not take its sleepers along.
fn without_helpless<'a>(scene: Scene<'_>, named: &Named<'a>) -> Named<'a> {
    let awake = named.reached(scene.field, Reach::StandingOrRunning).unwrap_or_default();
    if named.is_formal || scene.voice == Voice::Script || awake.is_empty() {
        return named.clone();
    }
    let all = named.reached(scene.field, Reach::Targets).unwrap_or_default();
    named.clone().without(&all.iter().copied().filter(|who| awake.binary_search(who).is_err()).collect())
}

/// `stands up`, said of those who are prone.
fn getting_up(scene: Scene<'_>, named: &Named<'_>, words: &mut Words<'_>) -> Option<Command> {
    words.need("stand*/stood/get*/got [back] up|stands|get*/got/back to/on THE feet|stand* [up] from prone")?;
    let who = named.reached(scene.field, Reach::All).ok()?;
    let row = scene.rules.row_named("prone")?;
    let is_down = who.iter().any(|&who| scene.field.creature(who).status == Status::Down);
    (!is_down).then(|| Command::clear(who, &scene.rules.modifier(row).heading.id))
}

/// Ends the condition that damage would end, if one of them has it.
pub fn wake(scene: Scene<'_>, named: &Named<'_>) -> Result<Command, Problem> {
    let who = named.reached(scene.field, Reach::All)?;
    let mut sleeps = scene.rules.rows().filter(|(_, row)| row.condition.is_some_and(|it| it.ends_on_damage));
    match sleeps.find(|&(row, _)| who.iter().any(|&who| scene.field.creature(who).has(row))) {
        Some((_, row)) => Ok(Command::clear(who, &row.heading.id)),
        None => named.status(scene, Status::Fighting, false),
    }
}

/// What a blow to 0 would make of them.
pub fn felled(scene: Scene<'_>, named: &Named<'_>) -> Result<Status, Problem> {
    let who = named.reached(scene.field, Reach::Targets)?;
    let mut statuses = who.iter().map(|&who| scene.field.creature(who).status_when_felled());
    let first = statuses.next().unwrap_or(Status::Slain);
    if statuses.all(|status| status == first) {
        return Ok(first);
    }
    Err(ProblemKind::Ambiguous.problem("some of them would be down, and some slain").hint("say `down` or `slain`"))
}
