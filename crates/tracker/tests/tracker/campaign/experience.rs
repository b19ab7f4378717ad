//! Experience by Challenge Rating and level.

use super::Session;

fn party(members: &str) -> Session {
    Session::of(&format!(
        "rules = \"d12\"\n[party]\nmembers = [{members}]\n\
         [[room]]\nname = \"Den\"\n[[room.group]]\nmembers = [{{ monster = \"ogre\" }}, {{ monster = \"kobold\", count = 4 }}]"
    ))
}

#[test]
fn each_pc_earns_by_their_own_level_and_a_hireling_takes_no_share() {
    let mut session = party(
        r#"{ name = "Bran", pc = true, level = 2 }, { name = "Ada", pc = true, level = 3 },
           { name = "Odo", pc = true, level = 5 }, { name = "Tam", level = 1, rating = 0 }"#,
    );
    session.tap("Enter Den");
    session.play(&["foes: slain"]);
    session.sees("By level, the ratings earn 400 each for Bran and Ada; 350 for Odo.");
    session.tap("End the fight");
    session.go("Party");
    session.sees("400 for Bran");
    session.sees("350 for Odo");
    session.send(&session.form("add-award").with("award", "300"));
    session.sees("450 for Odo");
}

#[test]
fn a_pc_whom_the_table_does_not_cover_is_named() {
    let mut session = party(r#"{ name = "Bran", pc = true, level = 1 }, { name = "Ada", pc = true }"#);
    session.tap("Enter Den");
    session.play(&["foes: slain"]);
    session.sees("600 for Bran. No award for Ada");
}

#[test]
fn an_award_for_treasure_is_added_logged_exported_and_undone() {
    let mut session = Session::of(super::GREYHILL);
    session.open("/party");
    for xp in ["300", "1,200"] {
        session.send(&session.form("add-award").with("award", xp));
    }
    session.sees("1,500 in all");
    for xp in ["0", "-5"] {
        assert_eq!(
            session.form("add-award").with("award", xp).send(&mut session.gm).refusal(400),
            "An award is 1 or more"
        );
    }
    session.go("Log");
    session.sees("The party earns 300 experience.");
    session.go("Party");
    session.tap("Undo");
    assert_eq!(session.report()["xp"], 300);

    let mut copy = Session::of(&session.gm.get(&format!("{}/export", session.table())).file());
    assert_eq!(copy.report()["xp"], 300);
}

#[test]
fn the_lines_under_the_total_add_up_to_it() {
    let mut session = Session::of(super::GREYHILL);
    for _ in 0..10 {
        session.play(&["fight", "add a goblin", "Goblin: slain", "end"]);
    }
    session.play(&["award 300 experience"]);
    session.open("/party");
    session.sees("450 in all");
    session.sees(&format!("{}Earlier fights30Awards, as for treasure300", "A fight on the way15".repeat(8)));
}

#[test]
fn a_death_or_a_newcomer_changes_no_share_that_was_earned_before() {
    let mut session =
        party(r#"{ name = "Bran", pc = true }, { name = "Ada", pc = true }, { name = "Odo", pc = true }"#);
    session.play(&["award 300", "fight", "add an ogre xp 50", "Ogre, Odo: slain", "end", "add Wick pc", "award 30"]);
    session.open("/party");
    session.sees("135 for Bran135 for Ada10 for Wick380 in all");
    session.tap("Undo");
    session.sees("125 for Bran125 for Ada350 in all");
    session.play(&["award 2", "award 2", "award 2"]);
    session.open("/party");
    session.sees("127 for Bran127 for Ada2 for Wick356 in all");
}
