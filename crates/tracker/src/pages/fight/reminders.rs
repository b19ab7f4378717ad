//! The special powers, spells and tags that bear on the last command. The GM applies them.

use std::collections::BTreeMap;

use maud::{Markup, html};
use morale_bestiary::Occasion;
use morale_engine::{
    CreatureId, Fight,
    check::Subject,
    command::Who,
    event::{Event, Mark},
};

const REMINDERS_SHOWN: usize = 3;

pub(super) fn after_command(fight: &Fight) -> Markup {
    let events = fight.undoable().map_or(&[][..], |step| &step.events);
    let lines = [("Yours to apply. ", specials(fight, events)), ("Not counted in the rolls. ", marks(fight, events))];
    html! {
        @for (lead, reminders) in lines.iter().filter(|(_, reminders)| !reminders.is_empty()) {
            p .reminders.latest.due data-announce { (lead) bdi { (reminders) } "." }
        }
    }
}

fn specials(fight: &Fight, events: &[Event]) -> String {
    let roster = fight.field().roster();
    let reminder = |(who, occasion): (CreatureId, Occasion)| {
        Some(format!("{}: {}", roster.kind(who).name, occasion.reminder(roster.profile(who))?))
    };
    first_few(events.iter().flat_map(|event| occasions(fight, event)).filter_map(reminder))
}

fn marks(fight: &Fight, events: &[Event]) -> String {
    let attackers: Who = events.iter().flat_map(Event::attack_rolls).map(|roll| roll.attacker).collect();
    let mut holders: BTreeMap<String, Vec<CreatureId>> = BTreeMap::new();
    for &who in attackers.iter() {
        if let Some(marks) = uncounted(fight, who) {
            holders.entry(marks).or_default().push(who);
        }
    }
    first_few(holders.iter().map(|(marks, who)| format!("{}: {marks}", fight.words().names(who))))
}

fn first_few(reminders: impl Iterator<Item = String>) -> String {
    let mut shown: Vec<String> = Vec::new();
    for reminder in reminders {
        if shown.contains(&reminder) {
            continue;
        }
        if shown.len() == REMINDERS_SHOWN {
            shown.push("and more".to_owned());
            break;
        }
        shown.push(reminder);
    }
    shown.join("; ")
}

/// What an attacker is under that may change its rolls: tags, conditions that are only tags, and spells such as bless.
fn uncounted(fight: &Fight, who: CreatureId) -> Option<String> {
    let words = |(subject, mark): (Subject, Mark)| match subject {
        Subject::Own(_) if mark.value.is_none() => Some(fight.words().subject_name(subject)),
        Subject::Row(row) if !mark.off => {
            let row = fight.rules().modifier(row);
            let is_tag = row.condition.is_some_and(|condition| condition.status.is_none() && !condition.changes_side);
            let effect = row.in_combat.as_ref().map(|effect| format!("{} ({effect})", row.heading.label));
            effect.or(is_tag.then(|| row.heading.label.clone()))
        }
        _ => None,
    };
    let marks: Vec<String> = fight.field().marks(who).filter_map(words).collect();
    (!marks.is_empty()).then(|| marks.join(", "))
}

fn occasions(fight: &Fight, event: &Event) -> Vec<(CreatureId, Occasion)> {
    match event {
        Event::Hit { who, .. } => vec![(*who, Occasion::BeingHit)],
        Event::Saved { faces, .. } => faces.iter().map(|&(who, _)| (who, Occasion::Resisting)).collect(),
        Event::Marked { who, subject: Subject::Row(row), .. } if fight.rules().modifier(*row).condition.is_some() => {
            who.iter().map(|&who| (who, Occasion::Resisting)).collect()
        }
        _ => {
            let hits = event.attack_rolls().iter().filter(|roll| roll.hit != Some(false));
            hits.map(|roll| (roll.attacker, Occasion::Hitting)).collect()
        }
    }
}
