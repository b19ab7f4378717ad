//! Special attacks, defences and powers.

use morale_bestiary::{Bestiary, ImportOutcome, Monster, MonsterTable, Occasion, merge};
use morale_engine::{BuiltIn, Fight, Library, Rules, Seed, Source, Voice, limits};

fn special(text: &str) -> Option<String> {
    Bestiary::default().stat_line(text, &Rules::named("2d10", &BuiltIn).unwrap()).unwrap().member.special
}

#[test]
fn a_stat_block_gives_them_with_a_label_or_without() {
    for (text, expected) in [
        ("Zorp: AC 6, HD 2, #At 3, Dam 1d4/1d4/1d4 all plus paralysis, Mv 30', Sv F2", Some("paralysis")),
        ("Zorp: AC 7, HD 1, Dam 1d6, half damage from edged weapons, ML 12", Some("half damage from edged weapons")),
        ("Zorp: AC 6; HD 2; Dmg 1d4 + poison; SA Poison, web", Some("poison, web")),
        ("Zorp: AC 6 [13], HD 2, Att 1 x bite (1d4 + poison), ML 8", Some("poison")),
        ("Zorp: AC 6, HD 1, Dam 1d8, Saves poison 12", None),
        (
            "Zorp\nArmor Class: 13\nHit Dice: 1*\nDamage: 1d4 + 1d4/round blood drain\nSave As: F1",
            Some("1d4/round blood drain"),
        ),
        ("Zorp\nArmor Class: 11\nHit Dice: 1*\nDamage: Poison (save at +5)\nSave As: F1", Some("poison (save at +5)")),
        ("Zorp\nArmor Class: 6\nHit Dice: 2\nSpecial Attacks: Web\nSpecial Defenses: Nil\nTHAC0: 19", Some("web")),
    ] {
        assert_eq!(special(text).as_deref(), expected, "{text}");
    }
}

#[test]
fn a_line_that_names_none_takes_those_of_its_namesake_if_it_is_as_strong() {
    assert!(special("Ghouls (3): AC 6, HD 2, hp 9").unwrap().starts_with("paralysis"));
    assert_eq!(special("Ghouls (3): AC 6, HD 2, SA nil"), None);
    assert_eq!(special("Ghouls (3): AC 6, HD 5"), None);
}

#[test]
fn each_is_recalled_on_its_own_occasion() {
    let library = Bestiary::default();
    let file = Source::new("fight.toml", "rules = '2d10'\n[[group]]\nmembers = [{ monster = 'orc' }]");
    let mut fight = Fight::load(&file, Seed::Fixed(1), &library).unwrap();
    let powers = "drains 1 level, immune to sleep, charm and hold, fire breath 3d6, can fly, can only be hit by silver";
    fight.play(&format!("Orc: special \"{powers}\""), &library).unwrap();
    let (orc, _) = fight.field().creatures().next().unwrap();
    let recalled = [Occasion::Hitting, Occasion::BeingHit, Occasion::Resisting]
        .map(|occasion| occasion.reminder(fight.field().roster().profile(orc)).unwrap());
    assert_eq!(recalled, ["drains 1 level", "can only be hit by silver", "immune to sleep, charm and hold"]);
}

#[test]
fn those_of_every_built_in_monster_fit_a_fight() {
    for monster in MonsterTable::all().iter().flat_map(MonsterTable::monsters) {
        let length = monster.special.as_deref().unwrap_or_default().chars().count();
        assert!(length <= limits::SPECIAL_CHARS, "{}", monster.name);
    }
}

#[test]
fn a_stat_line_that_is_typed_in_a_fight_gets_no_others() {
    let library = Bestiary::default();
    let file = Source::new("fight.toml", "rules = '2d10'\n[[group]]\nmembers = [{ monster = 'orc' }]");
    for (figures, has_some) in [("HD 2; SA nil", false), ("HD 4", false), ("HD 2", true)] {
        let mut fight = Fight::load(&file, Seed::Fixed(1), &library).unwrap();
        let commands = fight.read(&format!("add 2 Ghouls (AC 6; MV 9; {figures}; ML 12)"), Voice::Typed, &library);
        fight.execute(&commands.unwrap(), &library).unwrap();
        let (ghoul, _) = fight.field().creatures().last().unwrap();
        assert_eq!(fight.field().roster().profile(ghoul).keys.special.is_some(), has_some, "{figures}");
    }
}

#[test]
fn a_monster_with_other_powers_is_not_the_same_as_the_stored_one() {
    let zorp = |special: &str| Monster { name: "Zorp".into(), special: Some(special.into()), ..Monster::default() };
    assert_eq!(merge(&[zorp("web")], &[zorp("web"), zorp("acid")]), [ImportOutcome::Same, ImportOutcome::Kept]);
}
