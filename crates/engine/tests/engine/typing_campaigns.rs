//! What a GM types in a campaign: rooms without their numbers, calls for help, and orders to hirelings.

use morale_engine::{BuiltIn, Game, Voice, class::Class, language::read_party};

use crate::table::{game, json_of};

const KEEP: &str = r#"
rules = "2d10"
play = "enter gate"
party = { members = [{ name = "Hilda", pc = true, hp = 9 }, { name = "Gunnar", hp = 6, rating = 12 }] }
[[room]]
name = "1. Gate"
refuge = "captain's quarters"
group = [{ rating = 10, members = [{ name = "Goblin", count = 4, hp = 3 }, { name = "Captain", hp = 20, ac = 12 }] }]
[[room]]
name = "4 Captain's Quarters"
group = [{ rating = 10, members = [{ name = "Orc", hp = 5 }] }]
[[room]]
name = "Room 5: The Cell"
[[room]]
name = "6a Cell"
"#;

fn reading(game: &mut Game, line: &str) -> String {
    let lines = game.read(line, Voice::Typed, &BuiltIn).and_then(|order| game.describe(&order, &BuiltIn));
    lines.map_or_else(|problem| format!("REFUSED {problem}"), |lines| lines.join("; "))
}

fn assert_readings(cases: &[(&str, &str)]) {
    let found = cases.iter().map(|&(line, part)| (line, part, reading(&mut game(KEEP), line)));
    let wrong: Vec<_> = found
        .filter(|(_, part, found)| !found.contains(part) || (found.starts_with("REFUSED") && !part.contains("REFUSED")))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_room_is_found_without_its_number() {
    assert_readings(&[
        ("g1-2 run to captain's quarters", "run to \"4 Captain's Quarters\""),
        ("g1-2 run to the captain's quarters", "run to \"4 Captain's Quarters\""),
        ("call the captains quarters", "Help arrives from 4 Captain's Quarters"),
        ("g1 runs to captain", "log"),
        ("g1 run to cell", "REFUSED more than one room is called `cell`"),
    ]);
    let mut keep = game(KEEP);
    keep.play("end", &BuiltIn).unwrap();
    let order = keep.read("prepare captain's quarters: 2 rats hp 1 ml 5", Voice::Typed, &BuiltIn).unwrap();
    keep.execute(&order, &BuiltIn).unwrap();
    assert_eq!(json_of(&keep)["rooms"][1]["creatures"].as_array().unwrap().len(), 3);
}

#[test]
fn everyday_lines_are_read_or_asked_about() {
    assert_readings(&[
        ("captain calls for help", "REFUSED that does not say which room the help comes from"),
        ("the captain calls for help from captain's quarters in 2 rounds", "will arrive as round 3 begins"),
        ("g1 flees to call for help from captain's quarters", "REFUSED"),
        ("hilda hits captain 17 for 8", "Captain: hit 8"),
        ("hilda hits goblin 2 with a 17 for 1", "Goblin 2: hit 1"),
        ("hilda hits goblin 2 for 1", "Goblin 2: hit 1"),
        ("hilda hits goblin 17 for 1", "REFUSED"),
        ("hilda attacks captain 17 for 8", "REFUSED"),
        (
            "order gunnar to charge the captain",
            "log \"order gunnar to charge the captain\"; Gunnar: check heroic order",
        ),
        ("hilda orders gunnar to attack", "Gunnar: check heroic order"),
        ("goblins are captives", "REFUSED `are captives` does not say who holds them"),
        ("goblins are prisoners", "REFUSED `are prisoners` does not say who holds them"),
    ]);
}

#[test]
fn next_says_whose_turns_it_skips() {
    let mut keep = game(KEEP);
    assert_eq!(reading(&mut keep, "next"), "next round");
    keep.play("Hilda: initiative 1; Captain: initiative 9; initiative", &BuiltIn).unwrap();
    let skipped = reading(&mut keep, "next");
    assert!(skipped.starts_with("next round, skipping Goblin"), "{skipped}");
    keep.play("next", &BuiltIn).unwrap();
    let events = format!("{:?}", keep.fight.undoable().unwrap().events);
    assert!(events.contains("Turns skipped: Goblin") && !events.contains('`'), "{events}");
    keep.play("undo", &BuiltIn).unwrap();
    keep.play("turn", &BuiltIn).unwrap();
    assert_eq!(reading(&mut keep, "next"), "next round");
}

#[test]
fn a_follower_with_figures_can_attack() {
    let mut keep = game(KEEP);
    let attack = reading(&mut keep, "add Sela fighter 1 hp 6 hireling; sela attacks captain");
    assert!(attack.ends_with("Sela: attack Captain"), "{attack}");
    let party = read_party(
        "Ada fighter 3, Sela fighter 1 hireling, Tam hireling ac 7, Wat hireling",
        keep.fight.rules(),
        &BuiltIn,
    );
    let can_attack: Vec<bool> = party.unwrap().members.unwrap().iter().map(|member| member.attack.is_some()).collect();
    assert_eq!(can_attack, [false, true, true, false]);
}

#[test]
fn undo_and_redo_of_several_name_the_nearest_step_first() {
    let mut keep = game(KEEP);
    keep.play("Captain: hit 2", &BuiltIn).unwrap();
    assert_eq!(reading(&mut keep, "undo 2"), "undo (Captain: hit 2); undo (enter \"1. Gate\")");
    assert!(reading(&mut keep, "undo 3").contains("can go only 2 steps"));
    keep.play("undo", &BuiltIn).unwrap();
    keep.play("undo", &BuiltIn).unwrap();
    assert_eq!(reading(&mut keep, "redo 2"), "redo (enter \"1. Gate\"); redo (Captain: hit 2)");
    assert!(reading(&mut keep, "undo 2").contains("nothing to undo"));
}

#[test]
fn experience_is_awarded_by_a_typed_line() {
    let (earned, unclear) = ("The party earns 300 experience.", "REFUSED an award is one number");
    let lines =
        ["award 300", "300 xp", "+300xp", "xp 300", "give the party 300 xp", "party gets 300 experience points"];
    assert_readings(&lines.map(|line| (line, earned)));
    assert_readings(
        &["award", "award hilda 300", "300 xp each", "award -5", "award 30, 200"].map(|line| (line, unclear)),
    );
    assert_readings(&[
        ("award 1,200 xp to the party for treasure", "earns 1200 experience"),
        ("give hilda 300 xp", unclear),
        ("hilda gets 300 xp", unclear),
        ("log hilda gets 300 xp", "log"),
        ("award 0", "REFUSED an award is 1 or more"),
        ("captain: xp 300", "now xp 300"),
        ("add 3 rats hp 1 ml 5 xp 5", "3 Rats"),
    ]);
    let mut lone = Game::from(game(KEEP).fight);
    assert!(reading(&mut lone, "300 xp").contains("this is a lone fight"));
}

#[test]
fn an_award_is_part_of_the_story_and_preparing_is_not() {
    let mut keep = game(KEEP);
    for line in ["award 300", "prepare Vault: add 2 rats hp 1 ml 5", r#"prepare {"do": "copy-room", "room": "Vault"}"#]
    {
        keep.play(line, &BuiltIn).unwrap();
    }
    let stored = serde_json::to_string(&keep.record()).unwrap();
    let reopened = Game::from_record(serde_json::from_str(&stored).unwrap()).unwrap();
    let exported = game(&keep.to_toml(None).unwrap());
    for Game { fight, campaign } in [keep, reopened, exported] {
        let story = campaign.as_ref().unwrap().chapters().next_back().unwrap().story(&fight);
        let sentences: Vec<String> = story.into_iter().map(|happened| happened.sentence()).collect();
        assert_eq!(sentences, ["The party earns 300 experience."]);
    }
}

#[test]
fn every_name_of_a_caster_is_read_alike() {
    let mut keep = game(KEEP);
    for class in ["magic user", "Magic User", "magic-user", "m-u", "sorceress", "thief/magic user"] {
        assert!(Class::all_in(class).contains(&Class::Wizard), "{class}");
        let party = read_party(&format!("Vey {class} 9"), keep.fight.rules(), &BuiltIn).unwrap();
        let vey = &party.members.unwrap()[0];
        assert_eq!((vey.name.as_deref(), vey.level, vey.arcane), (Some("Vey"), Some(9), Some(true)), "{class}");
        for role in ["pc", "hireling"] {
            let found = reading(&mut keep, &format!("add Vey {class} 9 {role}"));
            assert!(["Vey, in Party", "level 9", "arcane"].iter().all(|part| found.contains(part)), "{class}: {found}");
        }
    }
    assert!(!reading(&mut keep, "add Mu-Lan pc").contains("arcane"));
}

#[test]
fn an_arrival_gives_the_note_and_leaves_out_how_the_line_was_read() {
    let mut keep = game(KEEP);
    let order = keep.read(r#"add Vey F3 hp 9 rating 12 note "Owes Hilda 5 gp.""#, Voice::Typed, &BuiltIn).unwrap();
    keep.execute(&order, &BuiltIn).unwrap();
    for mut game in [game(&keep.to_toml(None).unwrap()), keep] {
        let arrival = game.fight.log().next_back().unwrap().happened.remove(0).sentence();
        assert_eq!(arrival, "Vey joins the foes, rated 12 (Owes Hilda 5 gp.).");
        game.play("Vey: note paid", &BuiltIn).unwrap();
        let roster = game.fight.field().roster();
        let notes = Vec::from_iter(roster.profile(roster.creature_named("Vey").unwrap()).keys.notes());
        assert_eq!(notes, ["paid", "Its level gives its chance to hit, and a blow does 1d6."]);
    }
}

#[test]
fn they_who_run_are_the_foes_that_have_failed_a_check() {
    let mut keep = game(KEEP);
    assert!(reading(&mut keep, "they run to 4").starts_with("REFUSED"));
    keep.play("Goblin 1-2, Gunnar: fleeing", &BuiltIn).unwrap();
    assert_eq!(reading(&mut keep, "they run to 4"), reading(&mut keep, "g1-2 run to 4"));
    assert_eq!(reading(&mut keep, "They run away"), reading(&mut keep, "g1-2 run away"));
    assert!(!reading(&mut keep, "they run away").starts_with("REFUSED"));
}

#[test]
fn attackers_who_are_left_with_no_target_are_named() {
    let mut keep = game(KEEP);
    keep.play("Goblins: attack 50 damage 1d4+20; Hilda: ac 10", &BuiltIn).unwrap();
    keep.play("Goblin 1-4: attack Hilda", &BuiltIn).unwrap();
    let events = format!("{:?}", keep.fight.undoable().unwrap().events);
    assert!(events.contains("Yet to attack, as no target was left: Goblin "), "{events}");
}

#[test]
fn a_move_to_other_rules_takes_the_recipes_that_it_names() {
    let mut keep = game(KEEP);
    assert!(keep.play("rules d12 with one-roll", &BuiltIn).unwrap_err().message.contains("does not fit"));
    keep.play("rules bx with deaths-door and random-failure", &BuiltIn).unwrap();
    let rules = keep.fight.rules();
    assert_eq!(rules.name, "bx");
    let asked = ["deaths-door", "individual-initiative", "random-failure", "no-such-recipe"];
    assert_eq!(rules.recipes_in_force(&asked), ["deaths-door", "random-failure"]);
}

#[test]
fn a_typed_group_attacks_with_those_who_have_not_yet_in_this_turn() {
    let mut keep = game(KEEP);
    keep.play("foes: attack 0 damage 1d2; Hilda: ac 40; Hilda: max-hp 90; Goblin 1: attack Hilda", &BuiltIn).unwrap();
    let all = "Goblins: attack Hilda";
    assert_eq!(reading(&mut keep, "goblins attack Hilda"), all);
    keep.play("Hilda: initiative 9; Captain: initiative 1; initiative", &BuiltIn).unwrap();
    let rest = reading(&mut keep, "g2-4, Captain attack Hilda");
    let rest = format!("{rest}; log \"Goblin 1 attacked earlier in this turn.\"");
    assert!(reading(&mut keep, "g1 attacks Hilda; goblins attack Hilda").ends_with(&rest));
    keep.play("Goblin 1: attack Hilda", &BuiltIn).unwrap();
    assert_eq!(reading(&mut keep, "goblins attack Hilda"), rest);
    assert_eq!(reading(&mut keep, "2 goblins attack Hilda"), reading(&mut keep, "g2-3 attack Hilda"));
    assert_eq!(reading(&mut keep, "g1-4 attack Hilda"), "Goblin 1-4: attack Hilda");
    keep.play("Goblin 2-4, Captain: attack Hilda", &BuiltIn).unwrap();
    assert_eq!(reading(&mut keep, "goblins attack Hilda"), all);
}

#[test]
fn next_before_the_first_turn_says_that_it_skips_them_all() {
    let mut keep = game(KEEP);
    keep.play("Hilda: initiative 1; Captain: initiative 9", &BuiltIn).unwrap();
    assert!(reading(&mut keep, "next").starts_with("next round, skipping Party, "));
}

#[test]
fn healing_a_slain_hireling_says_how_to_overrule_his_death() {
    let mut keep = game(KEEP);
    keep.play("Gunnar: hit 9", &BuiltIn).unwrap();
    keep.play("Gunnar: heal 1", &BuiltIn).unwrap();
    let told = format!("{:?}", keep.fight.log().next_back().unwrap().happened);
    assert!(told.contains("type “revive Gunnar”"), "{told}");
    assert_eq!(reading(&mut keep, "revive Gunnar"), reading(&mut keep, "Gunnar: fighting"));
}

#[test]
fn a_move_to_other_rules_tells_only_of_morale_and_a_low_armour_class_is_doubted() {
    let mut keep = game(KEEP);
    keep.play("rules d12", &BuiltIn).unwrap();
    let told = format!("{:?}", keep.fight.log().next_back().unwrap().happened);
    assert!(told.contains("Gunnar now: morale") && !told.contains("hp"), "{told}");
    assert!(reading(&mut keep, "add Hild pc hp 9 ac 3").contains("AC 3 is worse than no armour under d12"));
    assert!(reading(&mut keep, "add Hild pc hp 9 dac 3").ends_with("AC 17"));
}

#[test]
fn help_is_called_from_a_room_and_a_stranger_with_figures_is_told_to_add() {
    let mut keep = game(KEEP);
    assert_eq!(reading(&mut keep, "call help from 4"), reading(&mut keep, "call 4"));
    assert_eq!(reading(&mut keep, "help from 4 in 1 round"), reading(&mut keep, "call 4 after 1"));
    assert!(!reading(&mut keep, "help from 4").starts_with("REFUSED"));
    let problem = keep.read("Pell hireling hp 5", Voice::Typed, &BuiltIn).unwrap_err();
    assert_eq!(problem.hint.unwrap(), "to bring in someone new, write `add Pell hireling hp 5`");
}

#[test]
fn initiative_is_told_from_the_first_to_act() {
    let mut keep = game(KEEP);
    keep.play("rules d12", &BuiltIn).unwrap();
    keep.play("initiative", &BuiltIn).unwrap();
    let told = format!("{:?}", keep.fight.log().next_back().unwrap().happened);
    let sentence = told.split("Initiative: ").nth(1).unwrap().split('.').next().unwrap();
    let totals: Vec<i32> = sentence.split(['(', ')']).filter_map(|part| part.parse().ok()).collect();
    assert!(totals.len() == 4 && totals.is_sorted_by(|a, b| a >= b), "{sentence}");
}

#[test]
fn they_who_run_are_the_foes_whoever_has_charmed_whom() {
    let mut cave = game(
        "rules = '2d10'\nparty.members = [{ name = 'Ada', pc = true }, { name = 'Tam', rating = 12 }]\n\
         room = [{ name = 'Cave', group = [{ members = [{ name = 'Orc', count = 3, rating = 11 }] }] }]",
    );
    for line in ["enter Cave", "Orc 1: charmed from Ada", "Orc 1-2, Tam, Ada: fleeing"] {
        cave.play(line, &BuiltIn).unwrap();
    }
    assert_eq!(cave.fight.words().names(&cave.fight.field().running_foes()), "Orcs 1-2");
    let order = cave.read("they run away", Voice::Typed, &BuiltIn).unwrap();
    assert!(cave.describe(&order, &BuiltIn).unwrap()[0].starts_with("Orc 1-2: "));
}

#[test]
fn the_end_of_a_fight_and_a_rest_name_what_the_party_loses() {
    let mut keep = game(KEEP);
    keep.play("Gunnar: tag cursed; Gunnar: down; Hilda: held for 3; Captain: tag angry", &BuiltIn).unwrap();
    keep.play("Gunnar: set poorly-treated", &BuiltIn).unwrap();
    keep.play("end", &BuiltIn).unwrap();
    let ended = ["“held” ends for Hilda.", "“cursed” ends for Gunnar.", "Gunnar is no longer down."];
    assert_eq!(json_of(&keep)["fights"][0]["aftermath"]["ended"], serde_json::json!(ended));
    keep.play("Hilda: tag drunk", &BuiltIn).unwrap();
    assert!(reading(&mut keep, "rest").contains("“drunk” ends for Hilda."));
    keep.play("fight", &BuiltIn).unwrap();
    keep.play("Gunnar: fleeing", &BuiltIn).unwrap();
    assert!(reading(&mut keep, "end").contains("Gunnar comes back to the party."));
}

#[test]
fn the_petrified_stay_down_until_it_is_cleared() {
    let lines = ["gunnar petrified", "gunnar turned to stone", "gunnar is turned to stone", "gunnar turns to stone"];
    assert_readings(&lines.map(|line| (line, "Gunnar: set petrified")));
    let mut keep = game(KEEP);
    assert_eq!(reading(&mut keep, "gunnar petrified by captain"), reading(&mut keep, "gunnar petrified"));
    let status = |keep: &Game, name: &str| {
        let field = keep.fight.field();
        field.creature(field.roster().creature_named(name).unwrap()).status.id()
    };
    for line in ["Gunnar, Captain: petrified", "end", "rest", "enter gate"] {
        keep.play(line, &BuiltIn).unwrap();
        assert_eq!(status(&keep, "Gunnar"), "down", "{line}");
    }
    assert_eq!(status(&keep, "Captain"), "down");
    keep.play("Gunnar: clear petrified", &BuiltIn).unwrap();
    assert_eq!(status(&keep, "Gunnar"), "fighting");
}
