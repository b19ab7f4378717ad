//! What is said at any table: `undo 2`, times in minutes, the players' own rolls, a spell's name before its victims.

use morale_engine::{BuiltIn, Game, Problem, Voice};

use crate::table::{HEROES, Table, game, json_of};

fn ambush(rules: &str) -> Table {
    let members =
        "{ name = 'Bandit', count = 6, hp = 60 }, { name = 'Orla', hp = 30, init = 30, attack = 1, damage = 2 }";
    Table::new(rules, "rating = '10 on 2d10'", members, HEROES)
}

#[track_caller]
fn assert_reads(rules: &str, line: &str, expected: &str) {
    assert_eq!(ambush(rules).reading(line).as_deref(), Ok(expected), "{rules}: {line}");
}

#[track_caller]
fn assert_refused(rules: &str, line: &str, words: &str) {
    let problem = ambush(rules).reading(line).unwrap_err().to_string();
    assert!(problem.contains(words), "{rules}: {line}: {problem}");
}

fn typed(game: &mut Game, line: &str) -> Result<Vec<String>, Problem> {
    let order = game.read(line, Voice::Typed, &BuiltIn)?;
    let reading = game.describe(&order, &BuiltIn)?;
    order.steps().iter().for_each(|step| drop(game.execute(step, &BuiltIn).unwrap()));
    Ok(reading)
}

#[test]
fn undo_and_redo_go_several_steps_or_none() {
    let lone = Game::from(ambush("2d10").0);
    let campaign = game("rules = '2d10'\nparty = { members = [{ name = 'Bandit', count = 2, pc = true, hp = 60 }] }");
    for mut game in [lone, campaign] {
        let mut states = vec![json_of(&game)];
        for line in ["Bandit 1: hit 1", "Bandit 1: hit 2", "Bandit 2: hit 4"] {
            game.play(line, &BuiltIn).unwrap();
            states.push(json_of(&game));
        }
        assert_eq!(typed(&mut game, "undo 4").unwrap_err().message, "`undo` can go only 3 steps");
        assert_eq!(typed(&mut game, "redo 2").unwrap_err().message, "there is nothing to redo");
        assert_eq!(typed(&mut game, "undo 2").unwrap(), ["undo (Bandit 2: hit 4)", "undo (Bandit 1: hit 2)"]);
        assert_eq!(json_of(&game), states[1]);
        assert_eq!(typed(&mut game, "redo twice").unwrap(), ["redo (Bandit 1: hit 2)", "redo (Bandit 2: hit 4)"]);
        assert_eq!(json_of(&game), states[3]);
        typed(&mut game, "oops, undo the last three commands").unwrap();
        assert_eq!(json_of(&game), states[0]);
        assert!(typed(&mut game, "redo 0").is_err() && game.play("redo 2", &BuiltIn).is_err());
    }
}

#[test]
fn a_time_is_turned_into_the_rounds_of_the_rule_set() {
    for (rules, time, rounds) in [
        ("2d10", "for 3 minutes", 3),
        ("adnd2e", "2 turns", 20),
        ("osric", "for an hour", 60),
        ("bx", "for a minute", 6),
        ("bx", "for 1 turn", 60),
        ("d12", "for 2 min", 20),
        ("5e", "for 30 seconds", 5),
    ] {
        assert_reads(rules, &format!("b1 held {time}"), &format!("Bandit 1: set held for {rounds}"));
    }
    assert_refused("shadowdark", "b1 held for 1 minute", "do not say how long a round is");
    assert_refused("d12", "b1 held for 2 turns", "do not say how long a turn is");
    assert_refused("2d10", "b1 held for 30 seconds", "A round has 60 seconds");
    assert_refused("d12", "b1 held for 999999 hours", "limit");
}

#[test]
fn nonlethal_damage_is_refused_with_what_would_work() {
    for line in ["b1 takes 5 nonlethal", "b1 -4 subdual", "3 points of subdual damage to b1", "b1: hit 5 non-lethal"] {
        assert_refused("2d10", line, "damage is not counted apart");
    }
    assert_reads("2d10", "b1: note 5 nonlethal", "Bandit 1: now note \"5 nonlethal\"");
    assert_reads("2d10", "b1: unconscious", "Bandit 1: set unconscious");
}

#[test]
fn rolls_and_saves_from_the_table_go_into_the_log() {
    for line in [
        "orla 18 to hit",
        "18 to hit orla",
        "b1 nat 20 to hit",
        "orla attacks b2, 17 to hit",
        "orla fails her poison save",
        "b1 made his save vs death ray",
    ] {
        assert_reads("2d10", line, &format!("log \"{line}\""));
    }
    assert_reads("2d10", "orla fails her poison save and dies", "Orla: slain");
    assert_refused("2d10", "orla 18 to hit b1, 6 damage", "`6 damage` does not say who takes it");
    assert_refused("2d10", "orla attacks b1 +2, 17 to hit", "`17 to hit` does not say whether the blow lands");
    assert_reads("2d10", "orla: attacks b2, 17 to hit", "log \"orla: attacks b2, 17 to hit\"");
    assert_reads("2d10", "orla 18 to hit, b1 takes 6", "log \"orla 18 to hit\"; Bandit 1: hit 6");
}

#[test]
fn a_spell_may_stand_before_a_colon() {
    for (line, expected) in [
        ("burning hands: b1-3 7", "Bandit 1-3: hit 7 magic"),
        ("burning hands: b1 takes 7, b2 takes 3", "Bandit 1: hit 7 magic; Bandit 2: hit 3 magic"),
        ("magic missile: b1 dies", "Bandit 1: slain magic"),
        ("pit trap: orla takes 4", "Orla: hit 4"),
        ("cure light wounds: orla 5", "Orla: heal 5"),
    ] {
        assert_reads("2d10", line, expected);
    }
    assert_refused("2d10", "doom ray: b1-3 7", "`doom ray` is no name in the fight, and no spell");
}

#[test]
fn initiative_is_rolled_only_for_those_named() {
    for (rules, rolls) in [("2d10", 1), ("d12", 2)] {
        let mut game = Game::from(ambush(rules).0);
        assert_eq!(typed(&mut game, "roll initiative for the monsters").unwrap().len(), 2 * rolls);
        let (field, turns) = (game.fight.field(), &game.fight.rules().turns);
        let events = &game.fight.undoable().unwrap().events;
        let mut thrown = events.iter().filter_map(|event| match event {
            morale_engine::event::Event::Thrown { total, .. } => Some(*total),
            _ => None,
        });
        for (actor, who) in field.actors(turns) {
            let modifier = if turns.adds_init { field.init_of(&who) } else { 0 };
            let is_foe = !field.party_sides().contains(field.side_of(who[0]));
            let expected = is_foe.then(|| thrown.next().unwrap() + modifier);
            assert_eq!(field.initiative_of(actor), expected, "{rules}");
        }
        assert!(typed(&mut game, "bandits roll init").unwrap_err().message.contains("still to roll"));
    }
    assert_refused("2d10", "roll initiative for zed", "unknown name `zed`");
}

#[test]
fn neutral_is_asked_about_unless_the_line_is_plain() {
    for line in ["bandits neutral", "bandits are neutral", "the bandits are now neutral"] {
        assert_refused("2d10", line, "is `neutral` their side, or their alignment?");
    }
    assert_reads("2d10", "bandits stand aside", "Bandits: stand aside");
    let alignment = ambush("2d10").reading("bandits: alignment neutral").unwrap();
    for line in ["bandits: neutral", "bandits alignment neutral"] {
        assert_reads("2d10", line, &alignment);
    }
    assert_reads("2d10", "bandits true neutral", "Bandits: now alignment \"true neutral\"");
}

#[test]
fn the_first_of_those_who_came_singly_answers_to_its_number() {
    let mut table = ambush("2d10");
    table.play("add orc hp 9 rating 11").play("add orc hp 9").play("add orc hp 9");
    table.play("orc 1: hit 2").play("orc 1 takes 3");
    assert_eq!([table.hp("Orc"), table.hp("Orc 2"), table.hp("Orc 3")], [4, 9, 9]);
    for line in ["orc 1 3", "o1 3", "orc: 3", "orc takes 3", "orc -3"] {
        assert_eq!(table.reading(line).as_deref(), Ok("Orc: hit 3"), "{line}");
    }
    for line in ["orc 1", "orc 2", "orc 2 and 3"] {
        assert!(table.reading(line).is_err(), "{line}");
    }
}

#[test]
fn a_typed_foe_attacks_by_its_level_or_its_hit_dice() {
    for (line, attack) in [
        ("add Vey F3 hp 9 rating 12", 2),
        ("add Vey mage 9 hp 9 rating 12", 2),
        ("add Vey magic-user 9 hp 9 rating 12", 2),
        ("add Vey magic user 9 hp 9 rating 12", 2),
        ("add Vey m-u 9 hp 9 rating 12", 2),
        ("add Vey fighter/magic user 9 hp 9 rating 12", 8),
        ("add Vey fighter/mage 9 hp 9 rating 12", 8),
        ("add Vey cleric 30 hp 9 rating 12", 12),
        ("add Vey hd 3 ac 6 rating 12", 3),
        ("add Vey hd 3 damage 1d6 rating 12", 3),
    ] {
        let mut game = Game::from(ambush("2d10").0);
        typed(&mut game, line).unwrap();
        let roster = game.fight.field().roster();
        let vey = &roster.profile(roster.creature_named("Vey").unwrap()).keys;
        assert_eq!((vey.attack, &vey.damage), (Some(attack), &Some("1d6".into())), "{line}");
        assert!(vey.doubts.as_ref().unwrap().contains("chance to hit"), "{line}");
        typed(&mut game, "vey attacks orla").unwrap();
    }
}

#[test]
fn a_contracted_name_is_refused_with_the_name_in_full() {
    let officers = ["Sergeant", "Lieutenant Voss", "Orc corporal", "Elf corporal", "Captain"];
    let officers = officers.map(|name| format!("{{ name = '{name}', hp = 20 }}")).join(", ");
    let table = Table::new("2d10", "rating = 10", &officers, HEROES);
    let mut wrong = Vec::new();
    for (short, meant) in
        [("sgt", "`Sergeant`"), ("Lt", "`Lieutenant Voss`"), ("cpl", "`Orc corporal` or `Elf corporal`")]
    {
        for line in [
            "X -4",
            "X: hit 4",
            "kill X",
            "the X flees",
            "X attacks hero 1",
            "hero 1 hits X for 5",
            "hit X for 5",
            "hero 1 attacks X",
            "5 damage to X",
            "check X",
        ] {
            let line = line.replace('X', short);
            let problem = table.reading(&line).unwrap_err();
            if problem.hint != Some(format!("did you mean {meant}?")) {
                wrong.push(format!("{line}: {problem}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert_refused("2d10", "bandt 2: hit 4", "did you mean `Bandit 2`?");
    assert_eq!(table.reading("capt -4").unwrap(), "Captain: hit 4");
}

#[test]
fn the_log_keeps_who_or_what_dealt_a_blow() {
    for (line, start) in [
        ("orla hits b1 for 5", "Orla hits b1 for 5. Bandit 1 takes 5, with 55 left."),
        ("ok, hero 2 kills b1", "Hero 2 kills b1. Bandit 1 is slain."),
        ("b1 takes 5 from Orla", "B1 takes 5 from Orla. Bandit 1 takes 5"),
        ("fireball b1-2 for 9", "Fireball b1-2 for 9. Bandits 1-2 take 9"),
        ("magic missile: b1 4", "Magic missile: b1 4. Bandit 1 takes 4"),
        ("fireball bandits 17, save 14", "Fireball bandits 17, save 14. A save needs 14."),
        ("the statue hits b1 for 2", "The statue hits b1 for 2. Bandit 1 takes 2"),
        ("hero 1 casts sleep on b1-2", "Hero 1 casts sleep on b1-2. Bandits 1-2"),
        ("b2 -1, orla hits b1 for 5", "Bandit 2 takes 1, with 59 left. Orla hits b1 for 5. Bandit 1"),
        ("b1 -5", "Bandit 1 takes 5"),
        ("hit b1 for 5", "Bandit 1 takes 5"),
        ("b1 -5 m", "Bandit 1 takes 5"),
        ("Bandit 1: hit 5 magic", "Bandit 1 takes 5"),
        ("two bandits die", "Bandits 1-2 are slain"),
    ] {
        let mut game = Game::from(ambush("2d10").0);
        let reading = typed(&mut game, line).unwrap();
        let table = Table(game.fight);
        assert!(table.told().starts_with(start), "{line}: {}", table.told());
        assert_eq!(table.0.undoable().unwrap().heading(), reading.join("; "));
        assert!(!reading.concat().contains("caption"), "{reading:?}");
        assert_eq!(Table::of(&table.0.to_file().to_toml().unwrap()).told(), table.told());
    }
}

#[test]
fn a_refusal_names_what_the_line_leaves_open() {
    for (line, words) in [
        ("Orla casts command on bandit 2 for 1", "does not say what `command` does"),
        ("Orla casts ray of enfeeblement on bandit 2 for 4", "`Bandit 2: hit 7 magic`"),
        ("bandit 2 paralysed for 1d6+2", "`for 1d6+2 rounds`"),
        ("Orla binds bandit 2", "`Bandit 2: stabilise`"),
        ("Orla attacks bandit 2 with a 17 for 6", "`with a 17` does not say whether the blow lands"),
    ] {
        assert_refused("2d10", line, words);
    }
}

#[test]
fn a_charmed_foe_is_said_to_change_sides() {
    let mut table = ambush("2d10");
    table.play("Bandit 2: set charmed");
    assert!(table.told().contains("Bandit 2 goes over to the party."), "{}", table.told());
}

#[test]
fn sleepers_do_not_flee_or_surrender_with_their_kind() {
    let mut table = ambush("2d10");
    table.play("Bandit 1-2: set asleep");
    for (line, expected) in [
        ("bandits surrender", "Bandit 3-6: surrendered"),
        ("bandits flee", "Bandit 3-6: fleeing"),
        ("bandit 1 surrenders", "Bandit 1: surrendered"),
        ("bandits: surrendered", "Bandits: surrendered"),
        ("bandits die", "Bandits: slain"),
    ] {
        assert_eq!(table.reading(line).as_deref(), Ok(expected), "{line}");
    }
    table.play("Bandit 3-6: fleeing");
    assert!(!table.reading("bandits surrender").unwrap().contains("Bandit"));
}

#[test]
fn a_tie_for_initiative_is_told_in_the_order_of_its_turns() {
    let mut table = ambush("d12");
    table.play("Bandits, Orla: initiative 6");
    assert!(table.told().contains("Orla (6), Bandits (6)"), "{}", table.told());
}
