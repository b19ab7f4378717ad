//! Creatures as values, outside any fight.

use std::{collections::BTreeMap, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    field::ASIDE,
    fight::GroupFile,
    member::Member,
    rating::StatedRating,
    rules::{CreatureCondition, Rules},
    status::Status,
    text::{key, quoted},
};

/// Stays the same from fight to fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct PersonId(pub(super) u64);

/// One creature of a campaign.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Person {
    pub id: PersonId,
    /// What it is. `by_kind` stores these once for all who share them.
    #[serde(skip)]
    pub keys: Arc<Member>,
    /// The number that its label had last. None for one with a name of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u16>,
    /// 0 where hit points are not tracked.
    pub max_hp: i32,
    pub hp: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub temp_hp: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub is_in_reserve: bool,
    /// Only former members of the party are kept when they are slain.
    #[serde(skip_serializing_if = "is_default")]
    pub is_slain: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub situations: Vec<Situation>,
    /// The party has had its experience already.
    #[serde(skip_serializing_if = "is_default")]
    pub is_counted: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What is set on a creature as its next fight opens.
#[derive(Clone, Debug, Default, PartialEq, Hash, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Situation {
    /// The id of a row, or the label of a modifier or a tag of the GM's own.
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub is_own: bool,
    /// A derived row, forced off.
    #[serde(skip_serializing_if = "is_default")]
    pub is_off: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<PersonId>,
}

type ById<'a> = BTreeMap<PersonId, &'a Person>;

impl Situation {
    pub(super) fn condition(&self, rules: &Rules) -> Option<CreatureCondition> {
        rules.condition_named(&self.name).filter(|_| !self.is_own)
    }

    /// Whether it is a condition that puts a creature down.
    pub(super) fn fells(&self, rules: &Rules) -> bool {
        self.condition(rules).and_then(|condition| condition.status).is_some_and(Status::has_fallen)
    }

    /// As one of the `situations` of a file.
    fn written(&self, everyone: &ById<'_>) -> String {
        let name = quoted(&self.name);
        let what = match (self.is_own, self.value) {
            (true, Some(value)) => format!("adjust {value:+} {name}"),
            (true, None) => format!("tag {name}"),
            (false, _) if self.is_off => format!("clear {name}"),
            (false, Some(value)) => format!("{name} {value:+}"),
            (false, None) => name,
        };
        let rounds = self.rounds.map(|rounds| format!(" for {rounds}")).unwrap_or_default();
        let source = self.source.and_then(|id| everyone.get(&id));
        let source = source.map(|source| format!(" from {}", quoted(&source.label()))).unwrap_or_default();
        format!("{what}{rounds}{source}")
    }
}

/// A group, outside any fight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub name: String,
    pub side: String,
    pub rating: Option<StatedRating>,
    pub leader: Option<PersonId>,
    #[serde(with = "by_kind")]
    pub members: Vec<Person>,
}

impl Person {
    pub fn kind(&self) -> &str {
        self.keys.name.as_deref().unwrap_or_default()
    }

    pub fn label(&self) -> String {
        crate::field::Roster::label_for(self.kind(), self.number)
    }

    pub fn is_felled(&self) -> bool {
        self.max_hp > 0 && self.hp <= 0
    }

    /// Takes along the rating that it has only from `band`, for when it leaves that.
    pub(super) fn with_rating_of(mut self, band: &Band) -> Self {
        if let Some(rating) = band.rating.as_ref().filter(|_| self.keys.rating.is_none()) {
            Arc::make_mut(&mut self.keys).usual_rating = Some(rating.clone());
        }
        self
    }

    /// Makes its usual rating its own, if that of `band` would take its place. One that was only suggested gives way.
    pub(super) fn keeping_rating_in(mut self, band: &Band) -> Self {
        let is_replaced = |usual: &&StatedRating| band.rating.as_ref().is_some_and(|rating| rating != *usual);
        let usual = self.keys.usual_rating.as_ref().filter(|usual| !usual.is_suggested).filter(is_replaced);
        if let Some(usual) = usual.filter(|_| self.keys.rating.is_none()).cloned() {
            Arc::make_mut(&mut self.keys).rating = Some(usual);
        }
        self
    }

    /// Whether one line of a file can stand for it and for `next`.
    fn is_followed_by(&self, next: &Self) -> bool {
        let is_numbered_on = self.number.is_some() && next.number == self.number.map(|number| number + 1);
        is_numbered_on
            && *self == Self { id: self.id, number: self.number, is_counted: self.is_counted, ..next.clone() }
    }

    fn to_member(&self, count: usize, everyone: &ById<'_>) -> Member {
        let situations: Vec<String> = self.situations.iter().map(|situation| situation.written(everyone)).collect();
        let is_as_written = self.keys.hp.as_ref().is_none_or(|hp| hp.0 == self.max_hp.to_string());
        Member {
            count: (count > 1).then_some(count as i64),
            number: self.number.map(i64::from),
            max_hp: (!is_as_written).then_some(self.max_hp.into()),
            wounds: Some(i64::from(self.max_hp - self.hp.max(0))).filter(|&wounds| wounds > 0),
            temp_hp: Some(self.temp_hp.into()).filter(|&temp| temp > 0),
            reserve: self.is_in_reserve.then_some(true),
            situations: Some(situations).filter(|situations| !situations.is_empty()),
            ..Member::clone(&self.keys)
        }
    }
}

impl Band {
    pub(super) fn has_kind(&self, kind: &str) -> bool {
        self.members.iter().any(|member| key(member.kind()) == key(kind))
    }

    /// The same with nobody in it.
    pub(super) fn emptied(&self) -> Self {
        Self {
            name: self.name.clone(),
            side: self.side.clone(),
            rating: self.rating.clone(),
            leader: self.leader,
            members: Vec::new(),
        }
    }
}

/// As a file has them. A leader must be among `bands`.
pub(super) fn to_files(bands: &[Band]) -> Vec<GroupFile> {
    let everyone: ById<'_> = bands.iter().flat_map(|band| &band.members).map(|person| (person.id, person)).collect();
    let member = |same: &[Person]| same[0].to_member(same.len(), &everyone);
    let file = |band: &Band| GroupFile {
        name: Some(band.name.clone()),
        side: Some(band.side.clone()).filter(|side| side != ASIDE),
        neutral: (band.side == ASIDE).then_some(true),
        rating: band.rating.clone(),
        leader: band.leader.and_then(|id| everyone.get(&id)).map(|leader| leader.label()),
        members: Some(band.members.chunk_by(Person::is_followed_by).map(member).collect()),
        ..GroupFile::default()
    };
    bands.iter().filter(|band| !band.members.is_empty()).map(file).collect()
}

/// Stores a list of persons as runs that share their keys.
pub(super) mod by_kind {
    use std::sync::Arc;

    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Member, Person};

    pub fn serialize<S: Serializer>(persons: &[Person], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(persons.chunk_by(|a, b| a.keys == b.keys).map(|same| (&same[0].keys, same)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Person>, D::Error> {
        let runs = Vec::<(Arc<Member>, Vec<Person>)>::deserialize(deserializer)?;
        let with_keys = |(keys, same): (Arc<Member>, Vec<Person>)| {
            same.into_iter().map(move |person| Person { keys: Arc::clone(&keys), ..person })
        };
        Ok(runs.into_iter().flat_map(with_keys).collect())
    }
}
