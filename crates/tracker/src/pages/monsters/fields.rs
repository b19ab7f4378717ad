//! The fields of a monster's form, as text: from a monster, from a request, and as inputs.

use std::collections::BTreeMap;

use maud::{Markup, html};
use morale_bestiary::{Edition, Monster, MonsterAttack};

use super::edits::{Edits, never_checks};
use crate::Request;

/// Each text field's name, its label and an example.
const FIGURES: [(&str, &str, &str); 15] = [
    ("name", "Name", ""),
    ("morale", "Morale", "7 on 2d6"),
    ("other-morale", "Morale on a second scale", ""),
    ("hd", "Hit Dice", "3+1"),
    ("hp", "Hit points", "6 or 2d8"),
    ("ac", "Armour class, ascending", ""),
    ("attack", "Attack bonus", ""),
    ("init", "Initiative modifier", ""),
    ("routines", "Attacks", "2 x claw (1d4), bite (1d8) or spear (1d6)"),
    ("wis", "Wisdom modifier", ""),
    ("alignment", "Alignment", "CE"),
    ("xp", "Experience", ""),
    ("cr", "Challenge Rating", ""),
    ("saves", "Saves", ""),
    ("special", "Special powers", "poison: save or die, immune to sleep"),
];

/// The text fields that need a whole row.
const LONG: [&str; 4] = ["name", "routines", "saves", "special"];

/// Each checkbox's name and its label.
const FLAGS: [(&str, &str); 3] = [("fearless", "Fearless"), ("animal", "Animal"), ("arcane", "Arcane caster")];
const EDITION: (&str, &str) = ("edition", "Edition");
const CHECKED: (&str, &str) = ("checked", "Clear its doubts");

/// Every field's name and its label.
pub(super) fn labels() -> impl Iterator<Item = (&'static str, &'static str)> {
    FIGURES.into_iter().map(|(field, label, _)| (field, label)).chain([EDITION]).chain(FLAGS).chain([CHECKED])
}

/// Those that are not empty, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Fields(BTreeMap<&'static str, String>);

impl Fields {
    pub fn of(monster: &Monster) -> Self {
        let ticked = |is_so: bool| is_so.then(|| "on".to_owned());
        Self::new([
            ("name", Some(monster.name.clone())),
            ("edition", monster.edition.map(|edition| edition.id().to_owned())),
            ("morale", monster.written_morale()),
            ("other-morale", monster.other_morale.map(|morale| morale.to_string())),
            ("hd", monster.hit_dice.clone()),
            ("hp", monster.hp_text()),
            ("ac", monster.ac.map(|ac| ac.to_string())),
            ("attack", monster.attack.map(|bonus| bonus.to_string())),
            ("routines", Some(routines(monster))),
            ("init", monster.init.map(|init| init.to_string())),
            ("wis", monster.wis.map(|wis| wis.to_string())),
            ("saves", monster.saves.clone()),
            ("special", monster.special.clone()),
            ("alignment", monster.alignment.map(String::from)),
            ("xp", monster.xp.map(|xp| xp.to_string())),
            ("cr", monster.cr.clone()),
            ("fearless", ticked(never_checks(monster))),
            ("animal", ticked(monster.animal)),
            ("arcane", ticked(monster.arcane)),
        ])
    }

    /// Those whose names begin with `prefix` in the request.
    pub fn sent(request: &Request, prefix: &str) -> Self {
        Self::new(labels().map(|(field, _)| (field, request.field(&format!("{prefix}{field}")).map(str::to_owned))))
    }

    fn new(fields: impl IntoIterator<Item = (&'static str, Option<String>)>) -> Self {
        let trimmed = fields.into_iter().filter_map(|(field, text)| Some((field, text?.trim().to_owned())));
        Self(trimmed.filter(|(_, text)| !text.is_empty()).collect())
    }

    pub fn get(&self, field: &str) -> Option<&str> {
        self.0.get(field).map(String::as_str)
    }

    pub fn differs(&self, other: &Self, field: &str) -> bool {
        self.get(field) != other.get(field)
    }

    /// `stored`, with the changes that lead from `opened` to these fields.
    pub fn changes_over(&self, opened: &Self, stored: &Self) -> Self {
        Self::new(labels().map(|(field, _)| {
            let latest = if self.differs(opened, field) { self } else { stored };
            (field, latest.get(field).map(str::to_owned))
        }))
    }

    /// What leads from `before` to these fields.
    pub fn edits_since(&self, before: &Self) -> Edits {
        let changed = labels().filter(|(field, _)| self.differs(before, field));
        Edits(changed.map(|(field, _)| (field.to_owned(), self.get(field).map(str::to_owned))).collect())
    }

    /// The inputs for `monster`, filled with these fields. They belong to the form whose id is `form`.
    pub fn inputs(&self, monster: &Monster, form: &str) -> Markup {
        let suggestion = monster.suggested_morale.as_ref().map(ToString::to_string);
        let checked = (!monster.doubts.is_empty()).then_some(CHECKED);
        html! {
            div .grid.figures {
                @for (field, label, example) in FIGURES {
                    @let example = suggestion.as_deref().filter(|_| field == "morale").unwrap_or(example);
                    label .long[LONG.contains(&field)] {
                        (label)
                        input form=(form) name=(field) value=[self.get(field)] placeholder=(example) autocomplete="off";
                    }
                    @if field == "name" { (self.edition_input(form)) }
                }
            }
            div .wrap {
                @for (flag, label) in FLAGS.into_iter().chain(checked) {
                    label .toggle { input .unseen type="checkbox" form=(form) name=(flag) checked[self.get(flag).is_some()]; span { (label) } }
                }
            }
            p .aside {
                "New Hit Dice bring their hit points. A new morale replaces the second one, and ends Fearless. "
                "A new attack bonus moves that of every attack. What you change at the same time stays as you set it."
            }
        }
    }

    fn edition_input(&self, form: &str) -> Markup {
        let (field, label) = EDITION;
        html! {
            label {
                (label)
                select form=(form) name=(field) {
                    option value="" { "any" }
                    @for edition in Edition::ALL { option value=(edition.id()) selected[self.get(field) == Some(edition.id())] { (edition) } }
                }
            }
        }
    }
}

/// A monster that has only a number of attacks and their damage shows those as its one routine.
fn routines(monster: &Monster) -> String {
    if !monster.routines.is_empty() || (monster.damage.is_none() && monster.attacks.is_none()) {
        return monster.routines_text();
    }
    let times = monster.attacks.unwrap_or(1).max(1);
    MonsterAttack { name: String::new(), times, bonus: monster.attack, damage: monster.damage.clone() }.to_string()
}
