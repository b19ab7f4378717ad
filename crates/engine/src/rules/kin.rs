//! Finding the monster in a longer name: an orc chief is an orc, and a goblin skeleton a skeleton.

use crate::text::singular;

/// Those who lead their kind.
const CHIEFS: [&str; 13] = [
    "alpha",
    "boss",
    "captain",
    "champion",
    "chief",
    "chieftain",
    "commander",
    "king",
    "leader",
    "lieutenant",
    "lord",
    "queen",
    "warlord",
];
const TRADES: [&str; 30] = [
    "adept",
    "archer",
    "assassin",
    "bodyguard",
    "brute",
    "cook",
    "crossbowman",
    "cub",
    "guard",
    "hunter",
    "mage",
    "necromancer",
    "priest",
    "raider",
    "scout",
    "sentry",
    "sergeant",
    "shaman",
    "skirmisher",
    "slinger",
    "soldier",
    "sorcerer",
    "spearman",
    "subchief",
    "thief",
    "veteran",
    "warlock",
    "warrior",
    "witch",
    "wizard",
];
/// No monster's name is longer, and each part costs a look-up.
const MOST_WORDS: usize = 4;

fn is_among(words: &[&str], word: &str) -> bool {
    let word = singular(word);
    words.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// Whether this word is a rank or a trade, which any kind of creature may have.
pub fn is_rank(word: &str) -> bool {
    is_among(&CHIEFS, word) || is_among(&TRADES, word)
}

/// Whether a creature of this name leads its kind.
pub fn is_chief(name: &str) -> bool {
    name.split([' ', '-']).any(|word| is_among(&CHIEFS, word))
}

/// The parts of a name that may say what it is, likeliest first: what stands before its rank, then its last words.
/// A shadow cultist is no shadow, so the first words count only before a rank.
pub fn monsters_in_name(name: &str) -> Vec<String> {
    let words: Vec<&str> = name.split([' ', ',', '(', ')']).filter(|word| !word.is_empty()).collect();
    let ranks = words.iter().rev().take_while(|word| is_rank(word)).count();
    let ends = |words: &[&str], longest: usize| {
        let lengths = (1..=longest.min(MOST_WORDS)).rev();
        lengths.map(|length| words[words.len() - length..].join(" ")).collect::<Vec<_>>()
    };
    let before_rank = &words[..if ranks > 0 { words.len() - ranks } else { 0 }];
    [ends(before_rank, before_rank.len()), ends(&words, words.len().saturating_sub(1))].concat()
}
