//! A creature's traits in a GM's words, as its game prints them: `AC 6 [14]`, `THAC0 19`, `morale 10 (militia)`.

use crate::{
    member::Member,
    profile::Profile,
    rating::StatedRating,
    routine::{Attack, Routines},
    rules::Rules,
    traits::{Shape, Trait},
};

/// None if the member lacks the trait.
pub fn trait_words(rules: &Rules, member: &Member, wanted: Trait) -> Option<String> {
    let value = wanted.get(member)?;
    let label = wanted.label();
    let counts_down = rules.unarmoured_ac.is_some();
    Some(match wanted {
        Trait::Ac if counts_down => format!("AC {} [{value}]", rules.counted_the_other_way(member.ac?)),
        Trait::Ac => format!("AC {value}"),
        Trait::Attack if counts_down => format!("THAC0 {}", rules.counted_the_other_way(member.attack?)),
        Trait::Attack => format!("attack {:+}", member.attack?),
        Trait::Rating => format!("morale {}", rating_words(rules, member.rating.as_ref()?)),
        Trait::UsualRating => format!("morale {}", rating_words(rules, member.usual_rating.as_ref()?)),
        Trait::Routine => value,
        Trait::Hp => format!("hp {value}"),
        Trait::HitDice => format!("HD {value}"),
        Trait::Attacks => crate::text::counted(value, "attack"),
        Trait::Class | Trait::Note | Trait::Doubts | Trait::Reputation => value,
        _ => match wanted.shape() {
            Shape::Flag if value == "true" => label.to_owned(),
            Shape::Flag => format!("not {label}"),
            Shape::Bonus if !value.starts_with('-') => format!("{label} +{value}"),
            _ => format!("{label} {value}"),
        },
    })
}

/// All that a member says of itself, less what goes without saying.
pub fn member_words(rules: &Rules, member: &Member) -> Vec<String> {
    let goes_unsaid = |(each, value): &(Trait, String)| match each {
        Trait::UsualRating => member.rating.is_some() || member.fearless == Some(true),
        Trait::Attacks | Trait::Damage if member.routine.is_some() => true,
        Trait::Key | Trait::Monster | Trait::Special | Trait::StatBlock | Trait::Saves => true,
        Trait::Attacks => value == "1",
        _ => each.shape() == Shape::Flag && value == "false",
    };
    let said = member.traits().filter(|given| !goes_unsaid(given));
    said.filter_map(|(each, _)| trait_words(rules, member, each)).collect()
}

/// What a GM needs in a fight, as the game prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figures {
    /// `AC 6`.
    pub armour: Option<String>,
    /// `THAC0 19`, under the games that print one.
    pub thac0: Option<String>,
    /// `2 x claw (1d4), bite (1d8)`.
    pub attacks: Option<String>,
    /// The same without the alternatives.
    pub usual_attacks: Option<String>,
    /// `1d6`, where `attacks` says nothing else.
    pub bare_damage: Option<String>,
    pub hit_dice: Option<String>,
    pub initiative: Option<String>,
    pub saves: Option<String>,
}

impl Figures {
    pub fn of(rules: &Rules, profile: &Profile) -> Self {
        let keys = &profile.keys;
        let Routines(mut routines) = profile.routines();
        let thac0 = routines.iter().flatten().find_map(|attack| attack.bonus).filter(|_| rules.unarmoured_ac.is_some());
        // Beside a THAC0, an attack shows only by how much it differs from that.
        for attack in routines.iter_mut().flatten().filter(|_| thac0.is_some()) {
            attack.bonus = attack.bonus.zip(thac0).map(|(own, usual)| own - usual).filter(|&more| more != 0);
        }
        let bare_damage = match routines.iter().flatten().collect::<Vec<_>>()[..] {
            [Attack { name, times: 1, bonus: None, damage: Some(damage) }] if name.is_empty() => {
                Some(damage.to_string())
            }
            _ => None,
        };
        let words = |routines: &[Vec<Attack>]| {
            Some(Routines(routines.to_vec()).to_string()).filter(|attacks| !attacks.is_empty() && attacks != "attack")
        };
        Self {
            armour: keys.ac.map(|ac| rules.armour_class_words(ac)),
            thac0: thac0.map(|bonus| rules.attack_words(bonus.into())),
            attacks: words(&routines),
            usual_attacks: routines.get(..1).and_then(words),
            bare_damage,
            hit_dice: trait_words(rules, keys, Trait::HitDice),
            initiative: trait_words(rules, keys, Trait::Init),
            saves: trait_words(rules, keys, Trait::Saves),
        }
    }
}

/// All the [`Figures`] that a creature has: `AC 6`, `THAC0 19`, `2 x claw (1d4), bite (1d8)`, `HD 4+1`.
pub fn figures_line(rules: &Rules, profile: &Profile) -> Vec<String> {
    let Figures { armour, thac0, attacks, hit_dice, initiative, saves, .. } = Figures::of(rules, profile);
    [armour, thac0, attacks, hit_dice, initiative, saves].into_iter().flatten().collect()
}

/// `10 (militia)`, `11 (converted from 7 on 2d6)`.
pub fn rating_words(rules: &Rules, stated: &StatedRating) -> String {
    let Ok(rating) = rules.rating(stated) else { return stated.to_string() };
    let Some(value) = rating.value else { return "none: never checks".to_owned() };
    let figure = rules.figure(i64::from(value));
    rating.basis.map_or_else(|| figure.clone(), |basis| format!("{figure} ({basis})"))
}
