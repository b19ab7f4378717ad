//! Changing what a creature is called, what it is, or the rules that it is under, in mid-fight.

use std::sync::Arc;

use super::Referee;
use crate::{
    dice::Roller,
    event::Event,
    ids::{CreatureId, Several},
    limits,
    member::Member,
    problem::{Problem, ProblemKind},
    profile::Profile,
    rating::{RatingFigure, StatedRating},
    rules::Rules,
    scale::{Scale, ScaledRating},
    text::{excerpt, listed, name},
    traits::Trait,
};

impl Referee<'_> {
    pub fn rename(&mut self, who: CreatureId, new_name: &str) -> Result<(), Problem> {
        let roster = self.field.roster();
        let name = name(new_name)?;
        let means_others = |group| roster.group(group).members != [who];
        let is_taken = roster.group_named(&name).is_some_and(means_others) || roster.side_named(&name).is_some();
        if is_taken || !roster.may_rename(who, &name) {
            let problem = ProblemKind::Ambiguous.problem(format!("the name `{name}` is taken"));
            return Err(problem.hint("choose another"));
        }
        if roster.label(who) != name {
            let was = Some(roster.label(who).to_owned());
            self.emit(Event::Renamed { who, was, name });
        }
        Ok(())
    }

    /// Makes each of `traits` what it is in `given`, which may lack it.
    pub fn change_traits(
        &mut self,
        who: &[CreatureId],
        traits: &[Trait],
        given: &Member,
        dice: &mut impl Roller,
    ) -> Result<(), Problem> {
        for alike in self.sharing_profiles(who) {
            // Wounds are the creature's own from the moment that it joins.
            let old = Member {
                wounds: None,
                temp_hp: None,
                max_hp: None,
                ..self.field.roster().profile(alike[0]).keys.clone()
            };
            let mut keys = old.clone();
            traits.iter().for_each(|each| each.copy(given, &mut keys));
            keys.routine.take_if(|_| given.has_plain_attacks());
            let keys = Member { wounds: None, temp_hp: None, ..keys };
            let changed: Vec<Trait> = traits.iter().copied().filter(|each| each.get(&keys) != each.get(&old)).collect();
            let profile = Profile::check(keys, self.rules).map_err(|(_, problem)| problem)?;
            if !changed.is_empty() {
                self.emit(Event::Changed { who: alike.clone(), profile: Arc::clone(&profile), traits: changed });
            }
            for who in alike {
                self.require_rating(&profile, self.field.creature(who).group)?;
                let max = match &profile.hp {
                    None => 0,
                    Some(hp) if given.hp.is_some() => hp.roll(dice).max(1),
                    Some(_) => self.field.creature(who).max_hp,
                };
                self.set_hit_points(who, max, given)?;
                self.tell_of_relief(who);
            }
        }
        Ok(())
    }

    /// `who`, cut into runs that have the same profile.
    fn sharing_profiles(&self, who: &[CreatureId]) -> Vec<Several> {
        let profile = |who: &CreatureId| self.field.roster().profile(*who);
        let is_same = |a: &CreatureId, b: &CreatureId| Arc::ptr_eq(profile(a), profile(b)) || profile(a) == profile(b);
        who.chunk_by(is_same).map(Several::from_slice).collect()
    }

    /// A new maximum keeps the wounds, and kills nobody.
    fn set_hit_points(&mut self, who: CreatureId, max: i32, given: &Member) -> Result<(), Problem> {
        let old = *self.field.creature(who);
        let wounds = given.wounds.map(crate::text::within_limit).transpose()?;
        let temp = given.temp_hp.map(crate::text::within_limit).transpose()?;
        if max == 0 && wounds.or(temp).is_some() {
            self.require_hp(who)?;
        }
        if wounds.is_some_and(|wounds| wounds < 0 || wounds >= max) || temp.is_some_and(|temp| temp < 0) {
            let label = self.field.roster().label(who);
            let most = (max - 1).max(0);
            let problem =
                Problem::new(format!("{label} can have 0 to {most} wounds, and 0 or more temporary hit points"));
            return Err(problem.hint("to fell it, use `hit`"));
        }
        let hp = match wounds {
            Some(wounds) => max - wounds,
            None if old.is_felled() && max > 0 => old.hp,
            None => (max - (old.max_hp - old.hp)).max(1).min(max),
        };
        let temp = if max == 0 { 0 } else { temp.unwrap_or(old.temp_hp) };
        if (max, hp, temp) != (old.max_hp, old.hp, old.temp_hp) {
            self.emit(Event::Measured { who, max, hp, temp });
        }
        Ok(())
    }

    pub fn require_hp(&self, who: CreatureId) -> Result<(), Problem> {
        if self.field.creature(who).hp().is_some() {
            return Ok(());
        }
        let label = self.field.roster().label(who);
        let problem = ProblemKind::NotPossible.problem(format!("{label} has no hit points to change"));
        Err(problem.hint(format!("say `{label}: slain` or `{label}: down`, or give it some with `{label}: max-hp 8`")))
    }

    /// Moves a field that was played under `old` to the referee's rules, with every rating carried over.
    pub fn take_over_from(&mut self, old: &Rules) -> Result<(), Problem> {
        let new = self.rules;
        let losses = self.situations_lost(old);
        self.field.change_rules(old, new);
        self.emit(Event::RulesChanged(new.file().to_toml()?));
        losses.into_iter().for_each(|loss| self.emit(Event::Remarked(loss)));
        for group in self.field.group_ids() {
            let rating = self.field.roster().group_rating(group).and_then(|given| carried(&given.typed, old, new));
            self.rate_group(group, rating)?;
            self.tell_group(group, 0);
        }
        let everyone: Vec<CreatureId> = self.field.creatures().map(|(who, _)| who).collect();
        for who in self.sharing_profiles(&everyone) {
            let before = self.field.roster().profile(who[0]);
            let profile = Profile::check(carried_keys(before, old, new), new).map_err(|(_, problem)| problem)?;
            if profile != *before {
                self.emit(Event::Changed { who, profile, traits: Vec::new() });
            }
        }
        self.settle();
        Ok(())
    }

    /// A sentence for each situation that someone has under `old`, and that the referee's rules lack.
    fn situations_lost(&self, old: &Rules) -> Vec<String> {
        let mut losses = Vec::new();
        for (row, modifier) in old.rows().filter(|(_, row)| self.rules.row_named(&row.heading.id).is_none()) {
            let holders = self.field.creatures().filter(|(_, creature)| creature.on & row.bit() != 0);
            let labels: Vec<&str> = holders.map(|(who, _)| self.field.roster().label(who)).collect();
            if !labels.is_empty() {
                let names = excerpt(&listed(&labels), limits::NAME_CHARS);
                losses.push(format!("These rules have no “{}”, so it ends for {names}.", modifier.heading.label));
            }
        }
        losses
    }
}

/// The keys of a profile that was checked under `old`, with its ratings carried over to `new`.
pub(crate) fn carried_keys(profile: &Profile, old: &Rules, new: &Rules) -> Member {
    let derived = profile.usual_rating.as_ref().and_then(|rating| rating.value).map(StatedRating::from);
    let usual = profile.keys.usual_rating.clone().or(derived);
    Member {
        rating: profile.keys.rating.as_ref().and_then(|rating| carried(rating, old, new)),
        usual_rating: usual.and_then(|rating| carried(&rating, old, new)),
        ..profile.keys.clone()
    }
}

/// A rating as it was stated, where that means the same under the `new` rules. Else one with its chance to hold.
pub(crate) fn carried(stated: &StatedRating, old: &Rules, new: &Rules) -> Option<StatedRating> {
    let same_scale =
        old.ratings.scale == new.ratings.scale && old.roll.dice == new.roll.dice && old.roll.target == new.roll.target;
    // A Wisdom modifier stays what it is, whatever the target.
    let same_key = old.ratings.from.is_some() && old.ratings.from == new.ratings.from;
    let names_its_scale = matches!(stated.figure, RatingFigure::OnScale(_));
    if (same_scale || same_key || names_its_scale) && new.rating(stated).is_ok() {
        return Some(stated.clone());
    }
    let scaled = match (old.rating(stated).ok()?.value, old.ratings.scale) {
        (None, _) => ScaledRating::NEVER_CHECKS,
        (Some(value), Some(scale)) if scale.ratings().contains(&value) => ScaledRating { scale, value },
        (Some(value), _) => {
            let percent = (old.roll.chance(value.into(), None).share() * 100.0).round().max(1.0);
            ScaledRating { scale: Scale::D100, value: percent as i32 }
        }
    };
    Some(StatedRating { is_suggested: stated.is_suggested, ..scaled.into() })
}
