//! Attacks from the dock: by those whose turn it is on the chosen, and by the chosen on whoever is tapped next.

use std::{collections::BTreeMap, sync::Arc};

use maud::{Markup, html};
use morale_bestiary::Occasion;
use morale_engine::{
    Command, CreatureId, Fight,
    profile::Profile,
    rules::InitiativePer,
    text::{agreeing, excerpt, plural},
};

use super::{form, modifier};
use crate::{
    Open,
    pages::{layout::icon, orders::json},
};

const KINDS_OFFERED: usize = 8;
const WEAPONS_OFFERED: usize = 4;

/// The names that ask for each routine but the usual one.
pub(in crate::pages) fn weapons_of(profile: &Profile) -> Vec<String> {
    let routines = profile.routines();
    let mut names: Vec<String> = Vec::new();
    for attack in routines.0.iter().skip(1).filter_map(|routine| routine.first()) {
        let is_another = routines.with(&attack.name).is_some_and(|routine| routine != routines.usual());
        if is_another && !attack.name.is_empty() && !names.contains(&attack.name) {
            names.push(attack.name.clone());
        }
    }
    names.truncate(WEAPONS_OFFERED);
    names
}

/// Those whose turn it is and who have figures to attack with, by group and kind.
fn acting(fight: &Fight) -> Vec<Vec<CreatureId>> {
    let field = fight.field();
    let roster = fight.field().roster();
    let rules = &fight.rules().turns;
    if field.current_actors().is_empty() {
        return Vec::new();
    }
    let mut kinds: BTreeMap<_, Vec<CreatureId>> = BTreeMap::new();
    for (who, creature) in field.creatures().filter(|&(who, _)| field.can_attack(who)) {
        let has_turn = field.actor_of(rules, who).is_some_and(|actor| field.current_actors().contains(&actor));
        // Players roll their own dice, and a whole party's buttons would crowd out the damage.
        let is_one_of_the_players = rules.per == InitiativePer::Side && roster.profile(who).is_pc();
        if has_turn && !is_one_of_the_players {
            kinds.entry((creature.group, roster.identity(who).kind)).or_default().push(who);
        }
    }
    let is_armed = |alike: &&[CreatureId]| {
        let routines = roster.profile(alike[0]).routines();
        !routines.usual().is_empty() && routines.usual().iter().all(|attack| attack.bonus.is_some())
    };
    let armed =
        kinds.values().map(|who| by_profile(fight, who).filter(is_armed).flatten().copied().collect::<Vec<_>>());
    armed.filter(|who| !who.is_empty()).take(KINDS_OFFERED).collect()
}

/// Runs of neighbours who share a profile, so that a horde's routine is read once.
fn by_profile<'a>(fight: &'a Fight, who: &'a [CreatureId]) -> impl Iterator<Item = &'a [CreatureId]> {
    let roster = fight.field().roster();
    who.chunk_by(|&one, &next| Arc::ptr_eq(roster.profile(one), roster.profile(next)))
}

/// Each alternative attack that any of `who` has, with those who have it.
fn bearers(fight: &Fight, who: &[CreatureId]) -> Vec<(String, Vec<CreatureId>)> {
    let mut bearers: Vec<(String, Vec<CreatureId>)> = Vec::new();
    for alike in by_profile(fight, who) {
        for weapon in weapons_of(fight.field().roster().profile(alike[0])) {
            match bearers.iter_mut().find(|(known, _)| *known == weapon) {
                Some((_, others)) => others.extend(alike),
                None => bearers.push((weapon, alike.to_vec())),
            }
        }
    }
    bearers.truncate(WEAPONS_OFFERED);
    bearers
}

/// The script hides those who are of the same side as all the chosen.
pub(super) fn by_those_acting(open: &Open) -> Markup {
    let fight = &open.fight;
    let roster = open.fight.field().roster();
    let acting = acting(fight);
    let done = fight.attackers_this_turn();
    let offer = |all: &[CreatureId], with: Option<String>| {
        let who = &done.next_among(all)[..];
        let is_again = done.contains(who[0]);
        let name = match who {
            [one] => roster.label(*one).to_owned(),
            _ => format!("{} {}", who.len(), plural(&roster.kind(who[0]).name)),
        };
        let is_next = with.is_none() && !is_again;
        let command = Command::Attack { who: who.into(), targets: None, modifier: 0, with: with.clone() };
        html! {
            button .offer .is-next[is_next] name="attack" value=(json(&command)) data-side=(fight.field().side_of(who[0]).index())
                data-key=[is_next.then_some("g")] {
                bdi { (name) } " "
                small {
                    @match &with {
                        Some(weapon) => { "with " bdi { (weapon) } }
                        None => { (agreeing(["attacks", "attack"], who.len())) @if is_again { " again" }
                            // The tool rolls no special attack, so the GM needs reminding.
                            @if let Some(special) = Occasion::Hitting.reminder(roster.profile(who[0])) { " · " bdi { (excerpt(&special, 30)) } }
                        }
                    }
                }
            }
        }
    };
    let offers = html! {
        @if !acting.is_empty() {
            // Enter in the modifier must not pick the attackers.
            button .unseen disabled tabindex="-1" aria-hidden="true" { "Attack" }
            div .offers {
                @for who in &acting { (offer(who, None)) }
                @for who in &acting { @for (weapon, who) in bearers(fight, who) { (offer(&who, Some(weapon))) } }
            }
            (modifier("Modifier to hit"))
        }
    };
    form(open, "attacked", offers)
}

/// Stands in for the rest of the dock while the GM picks a target.
pub(super) fn aiming(open: &Open) -> Markup {
    let content = html! {
        p { b { "Tap the target:" } " a creature, a row or a group." }
        div .wrap {
            div #weapons .segments role="radiogroup" aria-label="Attack with" data-own="content" {}
            (modifier("Modifier to hit"))
            button #strike .unseen name="targets" value="" tabindex="-1" aria-hidden="true" disabled { "Attack" }
            button .small name="targets" value="anyone" title="Says what armour class each attack hits" { "No target" }
            button #stop-aiming type="button" .quiet { (icon("M15 5l-7 7 7 7")) "Back" }
        }
    };
    form(open, "aim", content)
}
