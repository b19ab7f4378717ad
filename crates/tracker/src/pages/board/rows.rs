//! One row for each kind in a group. A creature keeps its place in it, whatever becomes of it.

use std::collections::BTreeMap;

use maud::{Markup, html};
use morale_engine::{
    CreatureId, Fight, GroupId, Status,
    check::{Excuse, Subject},
    event::Mark,
    report::{Alike, CreatureRow, MoraleRange},
    sorting::sort_by_key,
    text::plural,
};

use super::{
    chips::{self, fate, hit_points},
    figures,
    stat_block::StatBlock,
    tags,
};
use crate::{
    Open,
    pages::layout::{icon, status_tag},
};

const PAGE_ICON: &str = "M6 3h12v18H6zM9 8h6m-6 4h6m-6 4h3";

pub(super) struct Row {
    /// In the order of the fight.
    pub who: Vec<CreatureId>,
    /// The same creatures, parted by their status and their situations.
    pub parts: Vec<CreatureRow>,
}

/// The stat block that a row's button opens.
#[derive(Clone, Copy)]
struct Opens<'a> {
    /// Its id.
    dialog: &'a str,
    has_note: bool,
}

/// Also gives the marks that the whole group shares.
pub(super) fn of(fight: &Fight, group: GroupId) -> (Vec<Row>, Vec<(Subject, Mark)>) {
    let folded = fight.rows(group, Alike::Kind);
    let mut by_kind: BTreeMap<usize, Row> = BTreeMap::new();
    for part in folded.rows {
        let kind = fight.field().roster().identity(part.who[0]).kind;
        let row = by_kind.entry(kind).or_insert_with(|| Row { who: Vec::new(), parts: Vec::new() });
        row.who.extend(&part.who);
        row.parts.push(part);
    }
    let mut rows: Vec<Row> = by_kind.into_values().collect();
    rows.iter_mut().for_each(|row| row.who.sort_unstable());
    sort_by_key(&mut rows, |row| row.who[0]);
    (rows, folded.marks)
}

/// `place` is the end of its group's id.
pub(super) fn draw(open: &Open, row: &Row, place: &str) -> Markup {
    let fight = &open.fight;
    let field = fight.field();
    let first = row.who[0];
    let id = format!("{place}-{}", field.roster().identity(first).kind);
    let is_acting = |&who: &CreatureId| {
        let actor = field.actor_of(&fight.rules().turns, who);
        field.creature(who).status.takes_turns() && actor.is_some_and(|actor| field.current_actors().contains(&actor))
    };
    let acts = !field.current_actors().is_empty() && row.who.iter().any(is_acting);
    let is_lone = row.who.len() == 1;
    let block = StatBlock::of(fight, row);
    let dialog = format!("block-{id}");
    let remarks = remarks(fight, row, block.as_ref());
    let opens = block.as_ref().map(|block| Opens { dialog: &dialog, has_note: block.has_note() });
    html! {
        li id={ "row-" (id) } .row .tile[is_lone] .wide[is_lone && block.is_some()] .acts[acts] data-weapons=[figures::weapons(fight, first)] {
            @if is_lone { (tile(fight, row, &remarks, opens)) } @else {
                (head(fight, row, block.as_ref().map_or(first, StatBlock::usual), &remarks, opens))
                div .chips { (chips::draw(fight, &row.who, &id)) (tags::of_row(fight, row)) }
            }
            @if let Some(block) = &block { (block.dialog(&dialog)) }
        }
    }
}

fn tile(fight: &Fight, row: &Row, remarks: &[String], opens: Option<Opens>) -> Markup {
    let who = row.who[0];
    let creature = fight.field().creature(who);
    let label = fight.field().roster().label(who);
    let tags = tags::of_row(fight, row);
    // Only a tile with a stat block is wide enough for the saves.
    let saving = opens.and_then(|_| figures::saving(fight, who));
    let mut last_line = vec![
        html! { @if !remarks.is_empty() { i { (remarks.join(", ")) } } },
        odds(fight, row),
        html! { @if let Some(saving) = saving { (saving) } },
    ];
    last_line.retain(|part| !part.0.is_empty());
    html! {
        div .head {
            button id={ "c" (who.index()) } type="button" class={ "pick lone" (fate(fight, who)) } data-pick=(who.index()) data-label=(label)
                data-hp[creature.hp().is_some()] data-checks[creature.can_check()] data-dying[creature.is_dying()] {
                span .line { bdi .name { (label) } " " (hit_points(creature)) " " (standing(fight, who)) } " "
                (figures::one_line(fight, who))
                span .odds { @for (place, part) in last_line.iter().enumerate() { @if place > 0 { " · " } (part) } }
            }
            @if let Some(opens) = opens { button type="button" .stats.square data-opens=(opens.dialog) { span .unseen { "Stat block: " (label) } (page_icon(opens)) } }
        }
        (special(fight, who))
        @if !tags.0.is_empty() { div .tags { (tags) } }
    }
}

/// On a line of its own, as it may be too long for any.
fn special(fight: &Fight, who: CreatureId) -> Markup {
    let special = &fight.field().roster().profile(who).keys.special;
    html! { @if let Some(special) = special { p .special.figure-line { bdi { (special) } } } }
}

fn page_icon(opens: Opens) -> Markup {
    html! { span .opener { (icon(PAGE_ICON)) @if opens.has_note { " " small { "Note" } } } }
}

fn standing(fight: &Fight, who: CreatureId) -> Markup {
    let creature = fight.field().creature(who);
    match creature.status {
        _ if creature.is_dying() => html! { span .status.breaks { "Dying" } },
        Status::Fighting => html! {},
        status => status_tag(status),
    }
}

/// It shows the figures of `usual`.
fn head(fight: &Fight, row: &Row, usual: CreatureId, remarks: &[String], opens: Option<Opens>) -> Markup {
    let field = fight.field();
    let first = row.who[0];
    let count = row.who.len();
    let name = plural(&field.roster().kind(first).name);
    let group = field.creature(first).group;
    let is_named_above = fight.words().group(group) == name && field.roster().group(group).members.len() == count;
    let lines = html! {
        span .figure-lines {
            (figures::two_lines(fight, usual))
            @if !remarks.is_empty() { i .figure-line { (remarks.join(", ")) } }
        }
    };
    html! {
        div .head {
            button type="button" .pick data-row data-label=(name) {
                span .name { @if is_named_above { "All " (count) span .unseen { " " (name) } } @else { (count) " " bdi { (name) } } } " "
                span .odds { (odds(fight, row)) }
            }
            @match opens {
                Some(opens) => button type="button" .stats data-opens=(opens.dialog) { span .unseen { "Stat block: " } (lines) (page_icon(opens)) },
                None => (lines),
            }
        }
        (special(fight, usual))
    }
}

/// Who differs, who leads, who casts, and who is awaited.
fn remarks(fight: &Fight, row: &Row, block: Option<&StatBlock>) -> Vec<String> {
    let field = fight.field();
    let roster = fight.field().roster();
    let first = row.who[0];
    let leads = |&&who: &&CreatureId| field.led_by(who).any(|group| !roster.group(group).members.is_empty());
    let keys = &roster.profile(first).keys;
    let leader = row.who.iter().find(leads).map(|&leader| match row.who.len() {
        1 => "leader".to_owned(),
        _ => format!("{} leads", roster.label(leader)),
    });
    let is_awaited = field.creature(first).status == Status::Reserve;
    let remarks = [
        block.and_then(StatBlock::exceptions),
        leader,
        (keys.arcane == Some(true)).then(|| "arcane".to_owned()),
        keys.arrives.filter(|_| is_awaited).map(|round| format!("round {round}")),
    ];
    remarks.into_iter().flatten().collect()
}

fn odds(fight: &Fight, row: &Row) -> Markup {
    let morale = row.parts.iter().filter_map(|part| part.morale).reduce(MoraleRange::with);
    let fighting = row.parts.iter().find(|part| part.status == Status::Fighting);
    match (morale, fighting.and_then(|part| fight.field().excuse(part.who[0]))) {
        (Some(morale), _) => html! { b { (morale.chance_words()) } " hold, score " (morale.score_words(fight)) },
        (None, Some(why)) if why != Excuse::Pc => html! { (fight.words().excuse(why, None)) },
        _ => html! {},
    }
}
