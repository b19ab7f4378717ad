//! Every label under which books, sheets and programs keep an entry, in lower case and without spaces or punctuation.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::field::Field as F;

/// Those that running text may have.
const IN_TEXT: &[(F, &str)] = &[
    (
        F::Name,
        "name names monster monsters creature creatures monstername creaturename npc npcname enemy \
        enemyname",
    ),
    (F::Count, "count qty quantity howmany"),
    (F::HitDice, "hd hitdice hitdie hdlevel"),
    (F::Level, "lv lvl level"),
    (
        F::HitPoints,
        "hp hps hitpoints hitpoint hitpts maxhp hpmax avghp hpavg averagehp averagehitpoints \
        maxhitpoints health",
    ),
    (F::HpDice, "hpdice hitpointsroll hproll hpformula"),
    (F::Ac, "ac armorclass armourclass"),
    (F::AscendingAc, "aac ascendingac acascending acasc ascendingarmorclass ascendingarmourclass"),
    (F::DescendingAc, "dac descendingac acdescending acdesc"),
    (F::Thac0, "thac0 thaco"),
    (F::AttackBonus, "ab attackbonus atkbonus tohit hitbonus tohitbonus"),
    (F::BaseAttack, "bab baseatk baseattack baseattackbonus baseattackgrapple baseatkgrp"),
    (F::Attack, "attack atk at"),
    (
        F::Attacks,
        "attacks meleeattacks att atts atks #a #at #att #atk #attacks #ofattacks noofattacks \
        noattacks numberofattacks numattacks attacksperround",
    ),
    (F::FullAttack, "fullattack fullatk melee"),
    (F::Ranged, "ranged rangedattacks missileattacks"),
    (F::Damage, "d dm dam dmg dg damage damageattack damageattacks damageperattack dmgatt"),
    (F::Morale, "ml mor morale moral moralescore moralerating moralelevel"),
    (F::Scale, "scale moralescale"),
    (F::Alignment, "al align alignment"),
    (F::Type, "type creaturetype monstertype sizetype sizeandtype"),
    (F::Size, "size sz"),
    (F::Dexterity, "dex dexterity"),
    (F::Intelligence, "int intel intelligence"),
    (F::Wisdom, "wis wisdom"),
    (F::OtherAbility, "str con cha strength constitution charisma"),
    (F::WisModifier, "wismod wismodifier wisdommod wisdommodifier"),
    (F::Abilities, "abilities abilityscores"),
    (F::Initiative, "init ini initiative initiativebonus"),
    (F::Challenge, "cr challenge challengerating"),
    (F::Xp, "xp xpvalue xpv experience experiencepoints"),
    (F::LevelAndXp, "clxp challengelevelxp hdexp"),
    (F::Saves, "sv save saves savingthrow savingthrows fort"),
    (F::Movement, "mv move movement"),
    (F::Fearless, "fearless mindless"),
    (F::Animal, "animal"),
    (F::Arcane, "arcane arcanecaster"),
    (F::Immunities, "immune immunity immunities conditionimmunities conditionimmunity"),
    (
        F::Special,
        "sa sd sq special specialattacks specialdefenses specialdefences specialqualities \
        specialabilities defensiveabilities traits",
    ),
    (F::Spells, "spells spellsknown spellsprepared spellcasting"),
    (F::Advanced, "mr magicresistance climateterrain activitycycle frequency"),
    (F::SaveAs, "saveas savesas"),
    (F::Basic, "hoardclass #e noenc"),
    (
        F::Aside,
        "basestatistics beforecombat duringcombat gear combatgear othergear equipment possessions \
        skills feats organization advancement",
    ),
    (
        F::Other,
        "na tt enc noappearing numberappearing noencountered numberencountered lairchance \
        lairprobability loot habitat #appearing treasure treasuretype speed spd senses grp cmb cmd \
        sr dr resist resistances weaknesses vulnerabilities damageresistances damageresistance \
        damageimmunities damagevulnerabilities damagereduction languages spacereach facereach space \
        environment diet leveladjustment proficiencybonus aura attackthrow levelxp levelxpvalue",
    ),
];

/// Those that only a column or a key has.
const IN_COLUMNS: &[(F, &str)] = &[
    (F::Attack, "attack1 atk1"),
    (F::Damage, "attack1damage atk1damage damage1 attackdamage"),
    (F::AttackBonus, "attack1tohit attack1bonus atk1bonus"),
    (F::Actions, "action actions"),
    (F::OtherMorale, "othermorale"),
    (F::Scale, "rollmoral rollmorale"),
    (F::Edition, "edition"),
    (F::Type, "look meta"),
    (F::Dexterity, "abilityscoredexterity"),
    (F::Intelligence, "abilityscoreintelligence"),
    (F::Wisdom, "abilityscorewisdom"),
    (F::Challenge, "monstercr"),
    (F::Xp, "monsterxp experiencepointsinteger"),
    (F::Immunities, "conditionimmune"),
    (F::Defences, "wri"),
    (F::Basic, "savedoom savedeath"),
    (F::Special, "trait"),
    (F::Routines, "routines"),
    (F::SpecialPowers, "specialpowers"),
    (F::StatBlock, "statblocktext"),
    (F::Doubts, "doubts"),
];

/// It also has the start of each label, so that a reader of prose can give up at the first word.
static LABELS: LazyLock<HashMap<&str, Label>> = LazyLock::new(|| {
    let mut labels = HashMap::new();
    for (table, label) in [(IN_COLUMNS, Label::InColumn as fn(F) -> Label), (IN_TEXT, Label::InText)] {
        for &(field, names) in table {
            for name in names.split(' ') {
                for length in 1..name.len() {
                    labels.entry(&name[..length]).or_insert(Label::Start);
                }
                labels.insert(name, label(field));
            }
        }
    }
    labels
});

#[derive(Debug, Clone, Copy)]
pub(crate) enum Label {
    InText(F),
    InColumn(F),
    /// Only the first letters of one.
    Start,
}

impl Label {
    /// The letters have been through [`crate::field::squeeze`].
    pub fn find(squeezed: &str) -> Option<Self> {
        LABELS.get(squeezed).copied()
    }
}
