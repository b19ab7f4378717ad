//! The figures that a stat line leaves to the rule book: an attack bonus, a weapon's damage, experience.

use morale_engine::{Rules, dice::Dice, text::listed};

use crate::routines::typical_damage;
use crate::{Edition, Monster, MonsterAttack};

/// What the old games' weapons do to someone of human size. The first whose name is in the blow's counts.
const WEAPONS: [(&str, &[&str]); 7] = [
    ("1d6+1", &["footman"]),
    ("1d10", &["twohanded", "greatsword", "halberd", "polearm"]),
    ("2d4", &["broadsword", "bastardsword", "morningstar", "bardiche"]),
    ("1d4", &["dagger", "knife", "sling", "dart"]),
    ("1d6", &["shortsword", "handaxe"]),
    ("1d8", &["sword", "scimitar", "axe"]),
    (
        "1d6",
        &["weapon", "spear", "javelin", "club", "cudgel", "staff", "mace", "flail", "hammer", "pick", "bow", "trident"],
    ),
];

fn usual_damage(weapon: &str, bonus: i64) -> Option<Dice> {
    let weapon = weapon.replace([' ', '-'], "");
    let (dice, _) = WEAPONS.iter().find(|(_, names)| names.iter().any(|name| weapon.contains(name)))?;
    format!("{dice}{bonus:+}").parse().ok()
}

impl Monster {
    /// Supplies what it lacks, and gives a sentence for each thing that was done. `damage_bonus` is for its weapons.
    pub(crate) fn supply_missing(&mut self, rules: &Rules, damage_bonus: i64, powers: usize) -> Vec<String> {
        [self.supply_by_hit_dice(rules, powers), self.supply_damage(damage_bonus)].into_iter().flatten().collect()
    }

    /// Where its line names no blow, it strikes as with any weapon, if it has a chance to hit or the rules give one.
    pub(crate) fn supply_attack(&mut self, rules: &Rules) -> Option<String> {
        let by_hit_dice = self.hit_dice.as_deref().and_then(|hit_dice| rules.by_hit_dice.attack(hit_dice));
        let is_bare = self.damage.is_none() && self.routines.iter().flatten().all(|attack| attack.name.is_empty());
        if !is_bare || self.attack.or(by_hit_dice).is_none() {
            return None;
        }
        let times = self.attacks.unwrap_or(1);
        let damage = usual_damage("weapon", 0)?;
        let note = format!("Its line gives no damage, so a blow does {damage}.");
        let blow = MonsterAttack { name: String::new(), times, bonus: self.attack, damage: Some(damage.clone()) };
        self.routines = vec![vec![blow]];
        self.attacks = Some(times);
        self.damage = Some(damage);
        Some(note)
    }

    pub(crate) fn has_no_worth(&self) -> bool {
        self.xp.is_none() && self.cr.is_none()
    }

    pub(crate) fn lacks_attack_bonus(&self) -> bool {
        self.attack.is_none() && (self.damage.is_some() || !self.routines.is_empty())
    }

    pub(crate) fn set_attack_bonus(&mut self, bonus: i32) {
        self.attack = Some(bonus);
        for attack in self.routines.iter_mut().flatten() {
            attack.bonus.get_or_insert(bonus);
        }
    }

    fn supply_by_hit_dice(&mut self, rules: &Rules, powers: usize) -> Option<String> {
        let hit_dice = self.hit_dice.clone()?;
        let mut supplied = Vec::new();
        if let Some(bonus) = rules.by_hit_dice.attack(&hit_dice).filter(|_| self.lacks_attack_bonus()) {
            self.set_attack_bonus(bonus);
            supplied.push("chance to hit");
        }
        let hit_points = self.hp.map(f64::from).or(self.hp_dice.as_ref().map(Dice::average)).unwrap_or(0.0);
        if let Some(xp) = rules.by_hit_dice.xp(&hit_dice, hit_points).filter(|_| self.has_no_worth()) {
            let for_powers = rules.by_hit_dice.xp_for_powers(&hit_dice, powers);
            self.xp = Some(xp.saturating_add(for_powers));
            supplied.push(match for_powers {
                0 => "experience, with nothing for special powers",
                _ => "experience, with a special power for each asterisk",
            });
        }
        (!supplied.is_empty()).then(|| format!("Its Hit Dice give its {}.", listed(&supplied)))
    }

    fn supply_damage(&mut self, bonus: i64) -> Option<String> {
        if self.edition.is_some_and(Edition::is_modern) || self.damage.is_some() {
            return None;
        }
        for attack in self.routines.iter_mut().flatten().filter(|attack| attack.damage.is_none()) {
            attack.damage = usual_damage(&attack.name, bonus);
        }
        self.damage = typical_damage(self.routines.first()?);
        let to_hit =
            if bonus == 0 { String::new() } else { format!(" Its chance to hit does not count the {bonus:+}.") };
        self.damage.as_ref().map(|dice| format!("No damage is given, so its weapon does the usual {dice}.{to_hit}"))
    }
}
