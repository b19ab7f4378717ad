//! One heading of a key with the lines under it.

use morale_engine::text::excerpt;

use super::headings::numbering::RoomNumber;
use super::headings::{self, Heading};
use super::printed::{unwrapped, without_capitals};
use super::stats::Stats;
use super::stats::fences::Fenced;
use super::stats::leads::marked_spans;
use super::stats::lifted::Lifted;
use super::stats::names::Names;
use super::{KeyLine, rolls};
use crate::ImportError;
use crate::formats::text::figures_first::relabelled;

const LONGEST_NAME: usize = 120;
pub(super) const UNNAMED: &str = "New room";
const PLACES: [&str; 6] = ["lair", "den", "cave", "nest", "room", "camp"];

/// A heading, and all under it.
#[derive(Default)]
pub(super) struct Section<'a> {
    pub heading: Heading,
    /// The heading's whole line, with any marks.
    pub marked_heading: &'a str,
    /// Without the heading and the fenced blocks.
    pub lines: Vec<&'a str>,
    pub fenced: Vec<&'a str>,
}

pub(super) fn sections<'a>(lines: &[KeyLine<'a>]) -> Vec<Section<'a>> {
    let headings = headings::find(lines);
    let has_rooms = headings.iter().flatten().any(|heading| !heading.is_aside);
    let name = if has_rooms { "Introduction" } else { UNNAMED };
    let first = Heading { name: name.to_owned(), is_aside: has_rooms, ..Heading::default() };
    let mut sections = vec![Section { heading: first, ..Section::default() }];
    for (line, heading) in lines.iter().zip(headings) {
        match (heading, sections.last_mut()) {
            (Some(heading), _) => sections.push(Section { heading, marked_heading: line.marked, ..Section::default() }),
            (None, Some(section)) if line.is_fenced => section.fenced.push(line.marked),
            (None, Some(section)) => section.lines.push(line.marked),
            (None, None) => {}
        }
    }
    sections
}

impl Section<'_> {
    pub fn paragraphs(&self) -> Vec<String> {
        let own = rolls::labelled(&self.heading.name, &self.lines);
        let lines = unwrapped([&self.heading.run_in].into_iter().chain(&own).map(String::as_str));
        lines.into_iter().map(|line| relabelled(&line).unwrap_or(line)).collect()
    }

    /// Its heading without the number.
    pub fn title(&self) -> &str {
        let number = RoomNumber::or_letter(&self.heading.name).filter(|number| number.is_marked || !number.is_letter);
        number.map_or(&self.heading.name, |number| number.rest)
    }

    pub fn stats(&self, knows: &dyn Fn(&str) -> bool) -> Result<Stats, ImportError> {
        let heading = self.title();
        // A nameless block under `Kobold Lair` is a kobold's.
        let is_place = |(_, last): &(&str, &str)| PLACES.iter().any(|place| place.eq_ignore_ascii_case(last));
        let heading = heading.rsplit_once(' ').filter(is_place).map_or(heading, |(kind, _)| kind);
        let mut paragraphs = self.paragraphs();
        // A table outside the rooms may be all that gives a monster's figures, and puts nobody in a room.
        paragraphs.retain(|paragraph| self.heading.is_aside || !rolls::is_by_chance(paragraph));
        let spans = marked_spans(&[self.marked_heading, &paragraphs.join("\n")].join("\n"));
        let mut stats = Stats::of(Lifted::of(&paragraphs, &Names { heading, spans, knows }), heading)?;
        stats.add_fenced(Fenced::read(&self.fenced)?);
        Ok(stats)
    }
}

pub(super) fn tidy_name(heading: &str) -> String {
    excerpt(&without_capitals(&heading.replace(" . ", ". ")), LONGEST_NAME)
}
