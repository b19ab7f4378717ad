//! Writes monsters as a CSV sheet that a spreadsheet shows as it is, and that imports back unchanged.

use std::fmt::Display;

use morale_engine::scale::Scale;

use crate::Monster;

/// A heading, and the cell under it.
type Column = (&'static str, fn(&Monster) -> String);

const COLUMNS: [Column; 27] = [
    ("Name", |m| as_text(&m.name)),
    ("Count", |m| cell(m.count)),
    ("Hit Dice", |m| as_text(m.hit_dice.as_deref().unwrap_or_default())),
    ("HP", |m| cell(m.hp)),
    ("HP Dice", |m| cell(m.hp_dice.as_ref())),
    ("Ascending AC", |m| cell(m.ac)),
    ("Attack Bonus", |m| cell(m.attack)),
    ("Damage", |m| cell(m.damage.as_ref())),
    ("Attacks", |m| cell(m.attacks)),
    ("Alignment", |m| cell(m.alignment)),
    ("Morale", as_morale),
    ("Scale", |m| cell(m.morale.map(|morale| morale.scale))),
    ("Other Morale", |m| as_text(&cell(m.other_morale))),
    ("Type", |m| cell(m.creature_type.map(crate::CreatureType::name))),
    ("Wis Modifier", |m| cell(m.wis)),
    ("Fearless", |m| yes_or_no(m.fearless)),
    ("Animal", |m| yes_or_no(m.animal)),
    ("Arcane", |m| yes_or_no(m.arcane)),
    ("Edition", |m| cell(m.edition.map(crate::Edition::id))),
    ("Routines", |m| as_text(&m.routines_text())),
    ("Initiative", |m| cell(m.init)),
    ("Saves", |m| as_text(&cell(m.saves.as_ref()))),
    ("XP", |m| cell(m.xp)),
    ("CR", |m| as_text(&cell(m.cr.as_ref()))),
    ("Special Powers", |m| as_text(&cell(m.special.as_ref()))),
    ("Doubts", |m| as_text(&m.doubts.join("\n"))),
    ("Stat Block Text", |m| as_text(&cell(m.stat_block.as_ref()))),
];

/// The sheet starts with a byte order mark, without which Excel garbles accents.
pub fn to_csv<'a>(monsters: impl IntoIterator<Item = &'a Monster>) -> Result<Vec<u8>, std::io::Error> {
    let mut sheet = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    sheet.write_record(COLUMNS.map(|(heading, _)| heading))?;
    for monster in monsters {
        sheet.write_record(COLUMNS.map(|(_, cell)| cell(monster)))?;
    }
    sheet.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// A band keeps its word and both its numbers.
fn as_morale(monster: &Monster) -> String {
    let Some(morale) = monster.morale else { return String::new() };
    // A band's word would be read as a sign of 2d10.
    let band = monster.band_on(Some(morale.scale)).filter(|band| morale.scale == Scale::TwoD10 || band.word.is_none());
    band.map_or_else(|| morale.value.to_string(), |band| as_text(&band.to_string()))
}

/// Undoes [`as_text`].
pub(crate) fn from_text(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

/// An apostrophe stops a spreadsheet from running `=1+1` or making a date of `1-1`.
fn as_text(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let like_a_date =
        text.split_once(['-', '/']).is_some_and(|(a, b)| a.parse::<u8>().is_ok() && b.parse::<u8>().is_ok());
    text.starts_with(['=', '+', '-', '@', '\t', '\r']) || like_a_date
}

fn cell(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn yes_or_no(flag: bool) -> String {
    if flag { "yes" } else { "no" }.to_owned()
}
