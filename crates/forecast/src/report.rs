//! What a forecast found. The terminal, the JSON and the tracker all show these same values.

use indexmap::IndexMap;
use morale_engine::{GroupId, count::Count};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Ending,
    plan::Plan,
    totals::{Totals, sum_of_rounds},
};

/// A share is a part of all fights, from 0 to 1. A list by round starts with the present round.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "ForecastReport")]
pub struct Report {
    pub fights: u64,
    pub seed: u64,
    /// The present round.
    pub round: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with_morale: Option<Outcomes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub without_morale: Option<Outcomes>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Outcomes {
    /// By side.
    pub wins: IndexMap<String, f64>,
    /// Wilson's 95% confidence interval of each share in `wins`.
    pub win_intervals: IndexMap<String, [f64; 2]>,
    pub draws: f64,
    /// By the side that wins.
    pub endings: IndexMap<String, Endings>,
    /// The present round counts as one.
    pub mean_rounds: f64,
    /// The share of fights that end in each round.
    pub ends_by_round: Vec<f64>,
    /// None where no PC has joined the fight.
    pub party: Option<PartyForecast>,
    pub groups: Vec<GroupForecast>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Endings {
    pub rout: f64,
    pub surrender: f64,
    pub slaughter: f64,
}

/// All who are on a side with a PC. These are the losses still to come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct PartyForecast {
    pub mean_fallen: f64,
    pub mean_left: f64,
    pub mean_pcs_down: f64,
    /// The share of fights in which at least one PC goes down.
    pub pc_down: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct GroupForecast {
    pub name: String,
    pub side: String,
    /// All who have joined it.
    pub size: u16,
    /// At the end, with those who have fallen or left already.
    pub mean_fallen: f64,
    pub mean_left: f64,
    /// The share of fights in which one check takes out half or more of those in it who can check.
    pub breaks: f64,
    /// Of the fights in which it breaks, as the fight numbers its rounds.
    pub mean_break_round: Option<f64>,
    pub breaks_by_round: Vec<f64>,
    /// The commonest first.
    pub broken_by: Vec<Breaker>,
    /// The part of it that is in the fight: now, and then after each round.
    pub fighting_by_round: Vec<f64>,
}

/// The trigger that brought the check at which a group broke.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Breaker {
    pub trigger: String,
    pub label: String,
    pub share: f64,
}

impl Outcomes {
    pub(crate) fn of(plan: &Plan, totals: &Totals, fights: u64) -> Self {
        let sample = Sample { plan, totals, fights: fights.max(1) as f64 };
        let sides = || {
            let at_war = plan.field.sides().zip(&totals.wins).filter(|&((side, _), _)| !plan.field.is_neutral(side));
            at_war.map(|((side, _), wins)| (plan.field.roster().side(side).name.clone(), wins))
        };
        let won = |wins: &[u64; 3]| sample.share(wins.iter().sum());
        let endings = |wins: &[u64; 3]| {
            let [rout, surrender, slaughter] = Ending::ALL.map(|ending| sample.share(wins[ending as usize]));
            Endings { rout, surrender, slaughter }
        };
        Self {
            wins: sides().map(|(name, wins)| (name, won(wins))).collect(),
            win_intervals: sides().map(|(name, wins)| (name, wilson(won(wins), sample.fights))).collect(),
            draws: sample.share(fights - totals.wins.as_flattened().iter().sum::<u64>()),
            endings: sides().map(|(name, wins)| (name, endings(wins))).collect(),
            mean_rounds: sample.share(totals.rounds()),
            ends_by_round: sample.by_round(&totals.ended_in),
            party: sample.party(),
            groups: plan.field.group_ids().map(|group| sample.group(group)).collect(),
        }
    }

    /// How many rounds it takes for this share of the fights to end.
    pub fn rounds_until(&self, share: f64) -> usize {
        let mut ended = 0.0;
        let is_reached = |ending: &f64| {
            ended += ending;
            ended >= share
        };
        self.ends_by_round.iter().position(is_reached).map_or(self.ends_by_round.len(), |round| round + 1)
    }

    /// `81.0% (80.7 to 81.2)`.
    pub fn win_words(&self, side: &str) -> String {
        let (share, [least, most]) = self.wins.get(side).zip(self.win_intervals.get(side)).unwrap_or((&0.0, &[0.0; 2]));
        format!("{} ({:.1} to {:.1})", percent(*share), least * 100.0, most * 100.0)
    }
}

impl Endings {
    pub fn share(self, ending: Ending) -> f64 {
        [self.rout, self.surrender, self.slaughter][ending as usize]
    }
}

impl GroupForecast {
    /// None if it never broke.
    pub fn breaking_words(&self) -> Option<String> {
        let round = self.mean_break_round?;
        Some(format!("Breaks in {} of fights, on average in round {round:.1}.", percent(self.breaks)))
    }
}

/// `100,000`.
pub fn thousands(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", thousands(number / 1000), number % 1000) }
}

/// To a tenth of a percent, never rounded to a false 0 or 100.
pub fn percent(share: f64) -> String {
    match share {
        ..=0.0 => "0%".to_owned(),
        ..0.0005 => "<0.1%".to_owned(),
        1.0.. => "100%".to_owned(),
        0.9995.. => ">99.9%".to_owned(),
        _ => format!("{:.1}%", share * 100.0),
    }
}

struct Sample<'a> {
    plan: &'a Plan,
    totals: &'a Totals,
    fights: f64,
}

impl Sample<'_> {
    fn share(&self, count: u64) -> f64 {
        count as f64 / self.fights
    }

    /// As far as the longest fight.
    fn by_round(&self, counts: &[u64]) -> Vec<f64> {
        let rounds = self.totals.ended_in.iter().rposition(|&fights| fights > 0).map_or(0, |last| last + 1);
        counts[..rounds].iter().map(|&count| self.share(count)).collect()
    }

    fn party(&self) -> Option<PartyForecast> {
        let field = &self.plan.field;
        let mut has_pc = vec![false; field.sides().len()];
        for ((_, creature), membership) in field.creatures().zip(&self.plan.memberships) {
            has_pc[usize::from(membership.side)] |= membership.is_pc && creature.status.has_joined();
        }
        let groups = field.groups().zip(&self.totals.groups).filter(|((_, group), _)| has_pc[group.side.index()]);
        has_pc.contains(&true).then(|| PartyForecast {
            mean_fallen: self.share(groups.clone().map(|(_, totals)| totals.fallen).sum()),
            mean_left: self.share(groups.map(|(_, totals)| totals.left).sum()),
            mean_pcs_down: self.share(self.totals.pcs_down),
            pc_down: self.share(self.totals.fights_with_pc_down),
        })
    }

    fn group(&self, id: GroupId) -> GroupForecast {
        let field = &self.plan.field;
        let totals = &self.totals.groups[id.index()];
        let roster = field.roster();
        let group = field.group(id);
        let count = |count| f64::from(group.tally[count]);
        let breaks: u64 = totals.broke_in.iter().sum();
        let mut broken_by: Vec<Breaker> = (self.plan.rules.triggers.iter().zip(&totals.broken_by))
            .filter(|&(_, &times)| times > 0)
            .map(|(trigger, &times)| Breaker {
                trigger: trigger.heading.id.clone(),
                label: trigger.heading.label.clone(),
                share: self.share(times),
            })
            .collect();
        broken_by.sort_by(|a, b| b.share.total_cmp(&a.share));
        let fighting =
            std::iter::once(0.0).chain(self.by_round(&totals.out_in)).scan(count(Count::InFight), |left, out| {
                *left -= out;
                Some(left.max(0.0) / count(Count::Joined).max(1.0))
            });
        let down = count(Count::Fallen) + count(Count::FoundDown);
        GroupForecast {
            name: roster.group(id).name.clone(),
            side: roster.side(group.side).name.clone(),
            size: group.tally[Count::Joined],
            mean_fallen: down + self.share(totals.fallen),
            mean_left: count(Count::Joined) - count(Count::Standing) - down + self.share(totals.left),
            breaks: self.share(breaks),
            mean_break_round: (breaks > 0)
                .then(|| f64::from(field.round() - 1) + sum_of_rounds(&totals.broke_in) as f64 / breaks as f64),
            breaks_by_round: self.by_round(&totals.broke_in),
            broken_by,
            fighting_by_round: fighting.collect(),
        }
    }
}

/// Unlike the usual interval, it is honest about a share near 0 or 1.
fn wilson(share: f64, fights: f64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let weight = Z * Z / fights;
    let middle = share + weight / 2.0;
    let reach = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt();
    [((middle - reach) / (1.0 + weight)).clamp(0.0, share), ((middle + reach) / (1.0 + weight)).clamp(share, 1.0)]
}
