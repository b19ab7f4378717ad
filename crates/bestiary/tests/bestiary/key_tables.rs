//! Tables in a key: those with a room in each row, and those to roll on.

use crate::keys::{read, rooms};

const GHOULS: &str = "2 Ghouls (AC 6, HD 2, hp 9, 7)";

#[test]
fn each_row_of_a_table_of_rooms_is_a_room() {
    let markdown = format!(
        "| # | Room | Description | Monsters | Treasure |\n|---|---|---|---|---|\n\
         | 1 | **Gate** | A gong hangs here. | 4 goblins | - |\n| 2 | Well | | None | 20 gp |\n| 3a | Crypt | Cold. | {GHOULS} | |"
    );
    let copied = markdown.replace("|---|---|---|---|---|\n", "").replace(" |\n| ", "\n").replace(" | ", "\t");
    let copied = copied.trim_matches(['|', ' ']).replace("\t| ", "\t\t").replace("\t|", "\t");
    for table in [markdown, copied] {
        let expected = [
            ["1. Gate", "4 goblins", "A gong hangs here."],
            ["2. Well", "", "Treasure: 20 gp"],
            ["3a. Crypt", GHOULS, "Cold."],
        ];
        assert_eq!(rooms(&table), expected, "{table}");
    }
}

#[test]
fn a_row_with_no_name_is_named_by_its_number() {
    let key = rooms("| Area | Contents |\n|:-|:-|\n| 1 | Six orcs play dice. |\n| 2. Pit | Spikes. |");
    assert_eq!(key, [["Room 1", "6 orcs", "Six orcs play dice."], ["2. Pit", "", "Spikes."]]);
}

#[test]
fn a_table_that_sums_up_the_rooms_does_not_double_them() {
    let key = "| Room | Monsters |\n|-|-|\n| 1 | 4 goblins |\n| 2 | 2 wolves |\n\n## 1. Gate\n4 goblins\n## 2. Kennel\n2 wolves";
    let wanted: Vec<String> = read(key).rooms.into_iter().filter(|room| !room.is_aside).map(|room| room.name).collect();
    assert_eq!(wanted, ["1. Gate", "2. Kennel"]);
}

#[test]
fn other_tables_make_no_rooms() {
    for table in
        ["| No. | Monster |\n|-|-|\n| 1 | Bat |\n| 2 | Rat |", "| d6 | Room |\n|-|-|\n| 1 | Dark |\n| 2 | Damp |"]
    {
        assert_eq!(rooms(&format!("1. Gate\n\n{table}\n\n2. Well\nDry.")).len(), 2, "{table}");
    }
}

#[test]
fn those_who_are_only_rolled_do_not_live_in_the_room() {
    for (rolled, names) in [
        ("Roll 1d2\n1. Orcs (3): AC 6, HD 1\n2. Wolves (2): AC 7, HD 3", &["Orc", "Wolf"][..]),
        ("1d6 Wandering Orcs: AC 14, HD 1, ML 8", &["Wandering Orc"]),
    ] {
        let room = read(&format!("## 7. Crypt\n{GHOULS}\n\n{rolled}\n\n## 8. Well\nDry.")).rooms.remove(0);
        assert_eq!(room.creatures, GHOULS);
        assert_eq!(room.by_chance, names);
        assert!(room.notes.contains("HD 1"), "{}", room.notes);
        assert_eq!([room.uncounted, room.unread_figures].concat(), [""; 0]);
    }
}

#[test]
fn a_table_inside_a_room_stays_in_it() {
    let key = format!(
        "## 1. Vault\n| Room | Notes |\n|-|-|\n| 14 | Often |\n| 15 | Seldom |\n\n{GHOULS}\n\n## 2. Well\nDry."
    );
    let found: Vec<[String; 2]> = rooms(&key).into_iter().map(|[name, creatures, _]| [name, creatures]).collect();
    assert_eq!(found, [["1. Vault", GHOULS], ["2. Well", ""]]);
}

#[test]
fn no_row_of_a_table_of_rooms_is_lost() {
    let rumours = "\n\nRumours:\n1. The ogre is kind.\n2. The well is dry.";
    for (rows, expected) in [
        (
            "| 1 | 4 goblins |\n| | 2 wolves |\n| 2 | 3 orcs |".to_owned(),
            [["Room 1", "4 goblins\n2 wolves"], ["Room 2", "3 orcs"]],
        ),
        ("| Gate | 4 goblins |\n| A cellar | 3 orcs |".to_owned(), [["Gate", "4 goblins"], ["A cellar", "3 orcs"]]),
        (format!("| 1 | 4 goblins |\n| 2 | 3 orcs |{rumours}"), [["Room 1", "4 goblins"], ["Room 2", "3 orcs"]]),
    ] {
        let found = rooms(&format!("| Room | Monsters |\n|-|-|\n{rows}"));
        let found: Vec<[String; 2]> = found.into_iter().map(|[name, creatures, _]| [name, creatures]).collect();
        assert_eq!(found, expected, "{rows}");
    }
}

#[test]
fn one_who_wanders_about_a_room_is_in_it() {
    for lead in ["A wandering minstrel", "Six zombies are wandering about here"] {
        let room = read(&format!("## 1. Hall\n{lead} (AC 6; MV 12; HD 2; hp 9).\n## 2. Well\nDry.")).rooms.remove(0);
        assert!(room.creatures.contains("HD 2") && room.by_chance.is_empty(), "{room:?}");
    }
}
