//! A stat line in brackets after a name: `2 tengus (HD 4+1, AC 5, Dmg 1d8+3)`. The host's importer reads its figures,
//! as it reads those of a pasted key.

use super::{JOINS, Newcomer};
use crate::language::{
    Scene, Voice,
    adding::stat_line::{self, BOOK_LABELS, LABELS},
    traits::values,
    words::{Words, tokens::Line, vocabulary::LED_BY},
};
use crate::{member::Member, problem::Problem, rules::StatLine, text::misspelt, traits::Trait};

/// The figures that games print in different ways, so that the importer's reading of them is the one that counts.
const CONVERTED: [Trait; 8] =
    [Trait::Rating, Trait::HitDice, Trait::Ac, Trait::Attack, Trait::Damage, Trait::Attacks, Trait::Routine, Trait::Xp];
/// The labels of the figures that the importer guesses, or warns of, where a line has none.
const GUESSED: &str = "ac|thac0|dmg|damage|d|attack|attacks|att|atk";
const TELLING: [&str; 6] = ["hidden", "reserve", "surprised", "fearless", "leader", "asleep"];
/// Bounds the search for a closing bracket.
const MOST_WORDS: usize = 400;

/// What is in the brackets with which the words open, if that is a stat line, and what follows them.
fn parted(words: Words<'_>) -> Option<(Words<'_>, Words<'_>)> {
    (words.first() == "(" && words.after(1).is_next(LABELS)).then_some(())?;
    let closing = stat_line::closing_bracket(words.head(MOST_WORDS))?;
    let inside = words.head(closing).after(1);
    stat_line::has_defences(inside).then(|| (inside, words.after(closing + 1)))
}

/// Whether a word that stands alone among the figures is nearly one that changes the fight, as `hiden` is. The
/// importer would pass over it.
fn has_slip(figures: Words<'_>) -> bool {
    lone_words(figures).any(|word| !TELLING.contains(&word.first()) && misspelt(word.first(), TELLING).is_some())
}

/// Each word that stands alone between commas.
fn lone_words(figures: Words<'_>) -> impl Iterator<Item = Words<'_>> {
    let stands_alone = |ahead: &Words<'_>| ahead.first() == "," && (ahead.len() == 2 || ahead.at(2) == ",");
    figures.tails().filter(stands_alone).map(|ahead| ahead.after(1).head(1))
}

fn opens_with_figure(mut words: Words<'_>, labels: &str) -> bool {
    words.skip(",|:|;|.|-");
    let is_label = words.accept(labels);
    words.accept(":");
    is_label && values::is_figure(words.first())
}

/// Whether the line has a stat line in brackets and then words that no importer reads: `6 orcs (HD 1) led by Grak`.
pub fn goes_on_after_stat_line(line: &str) -> bool {
    let Ok(line) = Line::new(line) else { return false };
    let Some((_, rest)) = line.words().tails().find_map(parted) else { return false };
    rest.text().contains(char::is_alphanumeric) && !is_more_of_book(rest)
}

/// `hp 4, 5`, `; Treasure: 20 gp`, `SA spits acid`.
fn is_more_of_book(mut words: Words<'_>) -> bool {
    words.skip(",|:|;|.|-");
    let is_of_gm = words.is_next(JOINS) || words.is_next(LED_BY) || words.is_next("a|an|note");
    let has_label = !is_of_gm && words.head(4).find(":").is_some();
    has_label
        || words.has_any(&["sa", "sd", "al"])
        || [LABELS, BOOK_LABELS, GUESSED].iter().any(|labels| opens_with_figure(words, labels))
}

impl Newcomer {
    /// A script, a party and a name in quotes give each figure just as it is meant.
    pub(super) fn read_stat_line(&mut self, scene: Scene<'_>, words: &mut Words<'_>) -> Result<bool, Problem> {
        let is_as_typed = scene.voice == Voice::Script || self.is_in_party || self.figures.is_exact;
        if is_as_typed || self.is_within_stat_line || self.printed.is_some() {
            return Ok(false);
        }
        let Some((inside, rest)) = parted(*words) else { return Ok(false) };
        let is_pc = self.figures.member.pc == Some(true) || inside.has_any(&["pc"]) || rest.is_next("[,] pc");
        if is_pc || has_slip(inside) || opens_with_figure(rest, GUESSED) {
            return Ok(false);
        }
        let (figures, afterthoughts) = stat_line::without_afterthoughts(scene, inside);
        let Ok(line) = stat_line::by_importer(scene, self, figures) else { return Ok(false) };
        // The brackets may also hold what no book prints, such as `hidden` or `Cha +2`.
        let in_part = || self.with_telling_words(scene, figures).with_details(scene, afterthoughts);
        let Some(typed) = self.with_details(scene, inside).or_else(in_part) else {
            return Ok(false);
        };
        let mut member = typed.figures.member.clone();
        for each in CONVERTED {
            if each.get(&line.member).is_some() && each.get(&self.figures.member).is_none() {
                each.set(&mut member, None)?;
            }
        }
        *self = Self { printed: Some(line), ..typed };
        self.figures.member = member;
        *words = rest;
        Ok(true)
    }

    /// With what `hidden` or `asleep` say of it, where the figures around them are the importer's to read.
    pub(in crate::language) fn with_telling_words(&self, scene: Scene<'_>, figures: Words<'_>) -> Self {
        let telling = lone_words(figures).filter(|word| TELLING.contains(&word.first()));
        telling.fold(self.clone(), |so_far, word| so_far.with_details(scene, word).unwrap_or(so_far))
    }

    /// None unless all of the words, which stand in brackets, are said of it.
    fn with_details(&self, scene: Scene<'_>, mut words: Words<'_>) -> Option<Self> {
        let mut copy = Self { is_in_brackets: true, is_within_stat_line: true, ..self.clone() };
        copy.read_details(scene, &mut words).ok()?;
        words.is_empty().then_some(Self { is_in_brackets: self.is_in_brackets, is_within_stat_line: false, ..copy })
    }

    /// Its stat line gives each figure that the words around that have not.
    pub(super) fn take_printed_figures(&mut self) {
        let Some(StatLine { member, hit_points, last_xp, doubts }) = self.printed.take() else { return };
        let figures = &mut self.figures;
        if figures.member.hp.is_none() && figures.hit_points.is_empty() {
            figures.hit_points = hit_points;
            figures.member.wounds = figures.member.wounds.or(member.wounds);
        }
        self.last_xp = last_xp.filter(|_| figures.member.xp.is_none());
        let rating = figures.member.rating.take().or(member.rating.clone());
        figures.member =
            Member { rating, ..std::mem::take(&mut figures.member).or(Member { name: None, rating: None, ..member }) };
        figures.member.add_doubts(doubts);
    }
}
