//! Reads a hit points entry: `7`, `12 each`, `7, 5, 5, 2`, `2x8, 4`, `2d8+1`, `6 (1d10+1)`.

use super::dice::PrintedDice;
use super::hit_dice::{DiceCount, Vitality};
use super::tokens::Token::{self, Num, Sym, Word};
use super::tokens::{large_number, tails, tokens};

/// No list gives one figure to more creatures, or lists more in all.
const MOST_ALIKE: i64 = 200;
const MOST_LISTED: usize = 1_000;

const LIST_ENDS: [&str; 9] = ["and", "or", "hp", "hit", "points", "respectively", "with", "in", "armed"];
const BOXES: [char; 3] = ['☐', '□', '❑'];

impl Vitality {
    /// `heads` is how many creatures the block is for, if it says.
    pub fn of_hit_points(text: &str, heads: Option<i64>) -> Self {
        // Basic Fantasy prints boxes to tick after each creature's figure.
        let text = &text.split(BOXES).filter(|part| !part.trim().is_empty()).collect::<Vec<_>>().join(",");
        let tokens = tokens(text);
        if let Some((roll, rest)) = PrintedDice::dice_or_range(&tokens) {
            let rolled = if tokens.contains(&Word("d")) { Self::of_dice(&tokens).0 } else { Self::worth(roll) };
            return match rest {
                [Sym('('), Num(average), Sym(')') | Word("hp"), ..] => Self { hit_points: vec![*average], ..rolled },
                _ => rolled,
            };
        }
        let (hit_points, guess) = match large_number(text) {
            _ if let Some((_, most)) = now_and_most(&tokens) => (vec![most], None),
            Some(points @ 1_000..) => (vec![points], None),
            _ => listed(&tokens, heads),
        };
        let dice = tails(&tokens).find(|tail| PrintedDice::dice(tail).is_some());
        // Dice that stand after other words may be those of a weapon.
        let lead = &tokens[..tokens.len() - dice.map_or(0, <[Token]>::len)];
        let is_far = dice.is_some()
            && lead.iter().filter(|token| matches!(token, Word(_))).count() > 1
            && !lead.ends_with(&[Sym('(')])
            && !lead.contains(&Word("hd"));
        let guess = guess.or(is_far.then_some("only its first figure was understood"));
        let rolled = dice.filter(|_| !is_far).map(|head| Self::of_dice(head).0).unwrap_or_default();
        let counted = tails(&tokens).find_map(|tail| match tail {
            [Num(dice @ 1..), Word("hd"), ..] => Some(DiceCount::Whole { dice: *dice, bonus: 0 }),
            _ => None,
        });
        let hit_points = if hit_points.is_empty() { rolled.hit_points } else { hit_points };
        // `varies (4 HD)` leaves the hit points to those dice.
        if let (Some(DiceCount::Whole { dice, bonus }), None, []) = (counted, rolled.roll, &hit_points[..]) {
            return Self { guess: Some("only its Hit Dice were understood"), ..Self::whole(dice, bonus) };
        }
        Self { count: rolled.count.or(counted), hit_points, guess, ..rolled }
    }
}

/// The hit points that the creature of `3 (normally 9)` or `3 of 9` has lost.
pub(crate) fn wounds(text: &str) -> Option<i64> {
    now_and_most(&tokens(text)).map(|(now, most)| most - now)
}

fn now_and_most(tokens: &[Token]) -> Option<(i64, i64)> {
    let [Num(now @ 1..), rest @ ..] = tokens else { return None };
    let most = match rest.strip_prefix(&[Sym('(')]).unwrap_or(rest) {
        [Word("normally" | "usually" | "of" | "max" | "maximum"), Num(most), ..] => most,
        [Word("out"), Word("of"), Num(most), ..] => most,
        [Num(most), Word("normally" | "max" | "maximum" | "when"), ..] => most,
        _ => return None,
    };
    (now < most).then_some((*now, *most))
}

/// Each creature's hit points, and what was guessed.
fn listed(mut rest: &[Token], heads: Option<i64>) -> (Vec<i64>, Option<&'static str>) {
    // In `2x8` either number may be the count; in `8 (x2)` it is the second.
    let mut items: Vec<(i64, Option<i64>)> = Vec::new();
    let mut count_is_last = false;
    while let [Num(first @ 1..), after @ ..] = rest {
        let (second, after) = match after {
            [Word("x") | Sym('@'), Num(second @ 1..), after @ ..] => (Some(*second), after),
            [Sym('('), Word("x"), Num(second @ 1..), Sym(')'), after @ ..] => {
                count_is_last = true;
                (Some(*second), after)
            }
            [Word("d"), Num(_), ..] => break,
            [Word("each"), after @ ..] => (None, after),
            _ => (None, after),
        };
        // The 2 of `22, 2 claws` counts something else.
        let is_counted_noun = matches!(after, [Word(word), ..] if !LIST_ENDS.contains(word)) && second.is_none();
        let is_awaited = heads == Some(items.len() as i64 + 1);
        let is_plural_noun = matches!(after, [Word(word), ..] if word.ends_with('s'));
        if is_counted_noun && !is_awaited && (items.len() == 1 || (is_plural_noun && !items.is_empty())) {
            break;
        }
        items.push((*first, second));
        rest = match after {
            [Sym(','), Word("and"), next @ ..] | [Sym(',' | '/') | Word("and"), next @ ..] => next,
            _ => after,
        };
        if rest.len() == after.len() {
            break;
        }
    }
    let spread = |count_first: bool| {
        let alike = |&(first, second): &(i64, Option<i64>)| match second {
            Some(second) if count_first => (second, first),
            second => (first, second.unwrap_or(1)),
        };
        let each = items.iter().map(alike).flat_map(|(points, times)| (0..times.min(MOST_ALIKE)).map(move |_| points));
        each.take(MOST_LISTED).collect::<Vec<i64>>()
    };
    let count_last = spread(false);
    let count_first = spread(true);
    let adds_up = |list: &[i64]| heads == Some(list.len() as i64);
    if count_is_last || count_last == count_first || (adds_up(&count_last) && !adds_up(&count_first)) {
        let has_more = matches!(rest, [Word("or" | "to" | "per") | Num(_), ..] | [Sym('+'), ..]);
        return (count_last, has_more.then_some("only its first figure was understood"));
    }
    if adds_up(&count_first) && !adds_up(&count_last) {
        return (count_first, None);
    }
    let shorter = if count_first.len() < count_last.len() { count_first } else { count_last };
    (shorter, Some("the smaller number beside each `x` was taken for the count"))
}
