//! Keys that are set as a table, with a room in each row.

use std::collections::HashSet;

use super::headings::numbering::RoomNumber;
use super::words::{bare, is_in};
use crate::field::Field;
use crate::formats::markdown::plain;

const ROOMS: &str = "room area location hex cave key";
/// Only beside a column of rooms do these head the rooms' numbers. Else they may be for a die or a count.
const NUMBERS: &str = "no nr number id";
const NAMES: &str = "name title";
const CREATURES: &str = "monster monsters creature creatures occupants inhabitants encounter encounters foes enemies";
/// A cell under one of these needs no label in the notes.
const PROSE: &str = "description contents notes details features";
const NOTHING: [&str; 4] = ["", "none", "empty", "n/a"];

#[derive(Clone, PartialEq, Eq)]
enum Column {
    Name,
    Creatures,
    Prose,
    Labelled(String),
}

struct RoomTable {
    /// The first cell of each row is its number.
    others: Vec<Column>,
}

impl RoomTable {
    fn headed(cells: &[String]) -> Option<Self> {
        let is_among =
            |words: &str, cell: &str| cell.to_lowercase().split([' ', '/']).map(bare).any(|word| is_in(words, word));
        let [first, rest @ ..] = cells else { return None };
        let is_label = |cell: &String| cell.split(' ').count() <= 3 && !cell.contains(char::is_numeric);
        let is_number = first == "#" || is_among(NUMBERS, first);
        let has_rooms = is_among(ROOMS, first) || (is_number && is_among(ROOMS, rest.first()?));
        // A table with columns for figures is read by the headings of those.
        let has_figures = rest.iter().filter_map(|cell| Field::labelled(cell)).any(Field::is_vital);
        (has_rooms && !has_figures && !rest.is_empty() && cells.iter().all(is_label)).then_some(())?;
        let column = |(place, cell): (usize, &String)| match cell {
            _ if is_among(CREATURES, cell) => Column::Creatures,
            _ if is_among(PROSE, cell) => Column::Prose,
            _ if place == 0 && (is_among(NAMES, cell) || is_among(ROOMS, cell)) => Column::Name,
            _ => Column::Labelled(cell.clone()),
        };
        Some(Self { others: rest.iter().enumerate().map(column).collect() })
    }

    /// Its number, and its heading with a paragraph for each cell that says something.
    fn room(&self, cells: &[String]) -> Option<(u32, String)> {
        let (first, rest) = cells.split_first().filter(|(_, rest)| !rest.is_empty())?;
        let number = RoomNumber::or_letter(first)?;
        let says_something =
            |(_, cell): &(&Column, &String)| !NOTHING.contains(&cell.to_lowercase().trim_matches(['-', '–', '—', '.']));
        let mut name = number.rest;
        let mut paragraphs = String::new();
        // A cell beyond the last heading is kept too.
        let columns = self.others.iter().chain(std::iter::repeat(&Column::Prose));
        for (column, cell) in columns.zip(rest).filter(says_something) {
            match column {
                Column::Name => name = cell,
                Column::Creatures | Column::Prose => paragraphs.extend([cell, "\n\n"]),
                Column::Labelled(label) => paragraphs.extend([label, ": ", cell, "\n\n"]),
            }
        }
        let printed = number.printed.trim_end_matches(['.', ')', ':']);
        let heading = match name {
            "" if printed.starts_with(char::is_numeric) || number.is_letter => format!("Room {printed}"),
            "" => printed.to_owned(),
            name => format!("{printed}. {name}"),
        };
        Some((number.value, format!("## {heading}\n{paragraphs}")))
    }
}

/// Empty cells keep their place.
fn cells(line: &str) -> Vec<String> {
    let row = line.trim().strip_prefix('|').map(|row| row.strip_suffix('|').unwrap_or(row));
    let cells = row.map_or(line.split('\t'), |row| row.split('|'));
    cells.map(|cell| if cell.trim() == "#" { "#".to_owned() } else { plain(cell).text }).collect()
}

/// The key, with a heading and its text in place of each row of such a table.
pub(super) fn with_rows_as_rooms(text: &str) -> String {
    let headed: HashSet<u32> = text.lines().filter(|line| !is_row(line)).filter_map(heading_number).collect();
    let is_rule = |line: &&str| line.chars().all(|c| "|-: \t".contains(c));
    let lines: Vec<&str> = text.lines().collect();
    let mut rewritten = String::with_capacity(text.len());
    for run in lines.chunk_by(|above, below| is_row(above) && is_row(below)) {
        let table = Some(run[0]).filter(|line| is_row(line)).and_then(|line| RoomTable::headed(&cells(line)));
        let rows = run[1..].iter().copied().filter(|row| !is_rule(row));
        let rooms: Option<Vec<_>> = table.and_then(|table| rows.map(|row| table.room(&cells(row))).collect());
        // A table may only sum up rooms that have headings of their own.
        let is_key = |rooms: &Vec<(u32, String)>| {
            2 * rooms.iter().filter(|(number, _)| headed.contains(number)).count() < rooms.len()
        };
        match rooms.filter(is_key) {
            Some(rooms) => rewritten.extend(rooms.into_iter().map(|(_, room)| room)),
            None => rewritten.extend(run.iter().flat_map(|line| [line, "\n"])),
        }
    }
    rewritten
}

fn is_row(line: &str) -> bool {
    line.trim_start().starts_with('|') || line.contains('\t')
}

fn heading_number(line: &str) -> Option<u32> {
    RoomNumber::starting(line.trim_start_matches(['#', '*', ' ']))
        .filter(|number| number.is_marked)
        .map(|number| number.value)
}
