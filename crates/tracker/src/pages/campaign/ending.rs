//! The end of a fight: who goes where, and the experience.

use maud::{Markup, html};
use morale_engine::{
    Command, CreatureId, Status,
    campaign::{Aftermath, CampaignCommand, Whither},
    sorting::sort_by_key,
    text::{agreeing, listed},
};

use super::{
    Tab, View,
    frame::{about, move_button},
};
use crate::{Error, Reply, pages::orders::json};

const DEPARTURES_SHOWN: usize = 30;

/// Those who go on with the party come last, as they are no news.
pub(super) fn departures(aftermath: &Aftermath) -> Markup {
    let mut departures: Vec<_> = aftermath.departures.iter().collect();
    sort_by_key(&mut departures, |departure| departure.whither == Whither::Party);
    let stable = &aftermath.stabilised;
    html! {
        ul .departures {
            @if let Some(experience) = aftermath.experience() { li { b { (experience) } } }
            @if !stable.is_empty() { li .due { bdi { (listed(stable)) } " " (agreeing(["stops", "stop"], stable.len())) " dying, but will be down until healed." } }
            @for sentence in &aftermath.ended { li .due { bdi { (sentence) } } }
            @for departure in departures.iter().take(DEPARTURES_SHOWN) {
                li .aside[departure.whither == Whither::Party] .due[departure.whither.is_loss_to_party()] { bdi { (departure.sentence()) } }
            }
            @for remark in aftermath.remarks_on_experience() { li .aside { (remark) } }
        }
    }
}

/// The foes who are asleep, down or charmed, and would be left where they are.
fn helpless(view: View) -> Vec<CreatureId> {
    let party = view.campaign.party(view.fight);
    let captives = view.campaign.captives(view.fight);
    let field = view.fight.field();
    let is_charmed = |who| field.side_of(who) != field.own_side(who);
    (field.creatures())
        .filter(|&(who, creature)| {
            creature.status == Status::Down || (creature.status.is_standing() && is_charmed(who))
        })
        .map(|(who, _)| who)
        .filter(|who| party.binary_search(who).is_err() && captives.binary_search(who).is_err())
        .collect()
}

/// All that ending the fight now would do. `accept` is the button that does it.
pub(super) fn offer(view: View, heading: &str, accept: Markup) -> Result<Markup, Error> {
    let aftermath = view.campaign.ending(view.fight)?;
    let coming = view.campaign.calls().iter().filter_map(|call| view.campaign.room(call.room));
    let coming: Vec<&str> = coming.filter(|room| room.persons().next().is_some()).map(|room| &*room.name).collect();
    let helpless = helpless(view);
    let helpless_names = view.fight.words().names(&helpless);
    let fate = |status| json(&Command::Status { who: helpless[..].into(), status, magic: false });
    Ok(html! {
        header .titled { h2 data-announce { (heading) } (accept) }
        div .outcome tabindex="0" role="group" aria-label="Who goes where" {
            @if !helpless.is_empty() {
                div .helpless-fates {
                    span aria-hidden="true" { bdi { (helpless_names) } ":" }
                    button .quiet form="moves" name="tap" value=(fate(Status::Slain)) { (about("Slay", &helpless_names)) }
                    button .quiet form="moves" name="tap" value=(fate(Status::Surrendered)) { span { (about("Take", &helpless_names)) " prisoner" } }
                }
            }
            (departures(&aftermath))
            @if !coming.is_empty() { p .due { "Help from " bdi { (listed(&coming)) } " would stay at home." } }
            @if !view.fight.field().running_foes().is_empty() { a .button.quiet.elsewhere href=(view.path("/run")) { "They run somewhere else…" } }
        }
    })
}

/// For a fight that the GM ends while foes still stand.
pub(super) fn show(view: View) -> Result<Reply, Error> {
    if !view.campaign.is_fight_open() {
        return Ok(Reply::redirect(view.path("")));
    }
    let accept = move_button("primary", &CampaignCommand::End, "End the fight");
    let content = html! {
        section #ending .card.ending { (offer(view, "If the fight ends now", accept)?) }
        p { a .button href=(view.open.path("")) { "Back to the table" } }
    };
    Ok(view.page("End the fight", Tab::Table, &view.path("/end"), content))
}
