//! Reads printed attacks and their damage: `2 claws +4 (1d4), bite (1d8) or spear`; `3` with `1-3/1-3/2-8`.

use super::blow::{PrintedBlow, Routines, fitted, joined, total};
use super::blow_name::{is_prose, name, name_beside_damage};
use super::choices::{choices, names_weapon};
use super::damage::{damage_blow, damage_in, repeats};
use super::dice::PrintedDice;
use super::pairing::{paired_by_name, paired_in_order};
use super::tokens::Token::{self, Num, Sym, Word};
use super::tokens::{depths, first_case, is_blank, number_word, signed, tails, tokens};
use crate::doubts::Doubts;

/// Words that stand where a blow would, and are none.
const NO_BLOWS: [&str; 12] =
    ["nil", "none", "varies", "variable", "special", "see", "as", "per", "each", "if", "save", "etc"];

#[derive(Debug)]
pub(crate) struct AttackLine<'a> {
    pub attacks: &'a str,
    pub damage: &'a str,
    /// Whether the game prints a bonus with each blow. In the others a `+1` beside a weapon is its magic.
    pub has_bonuses: bool,
}

impl AttackLine<'_> {
    pub fn read(&self, doubts: &mut Doubts) -> Routines {
        let listed = if is_blank(self.attacks) { Vec::new() } else { self.listed(doubts) };
        let damage = tokens(first_case(self.damage));
        let harms = choices(&damage, false);
        let harms: Routines = harms.iter().map(|parts| parts.iter().map(|part| damage_blow(part)).collect()).collect();
        let all_harms = harms.concat();
        // Basic Fantasy lists the damage of all its alternatives in one run.
        let is_one_run = harms.len() < listed.len();
        let mut harms = harms.into_iter();
        if listed.is_empty() {
            let harmful = |blows: Vec<PrintedBlow>| blows.into_iter().filter(|blow| blow.damage.is_some()).collect();
            return harms.map(harmful).map(joined).filter(|blows| !blows.is_empty()).collect();
        }
        // A bare count serves for each of the weapons in `#AT 1, D spear or sling`.
        let is_bare_count = matches!(&listed.concat()[..], [blow] if blow.name.is_empty() && blow.damage.is_none());
        let is_weapon = |blow: &PrintedBlow| is_one_weapon(&tokens(&blow.name));
        let lists_weapons = harms.len() == all_harms.len() && all_harms.iter().any(is_weapon);
        let listed = if is_bare_count && lists_weapons { vec![listed.concat(); harms.len()] } else { listed };
        let mut routines = Routines::new();
        for blows in listed {
            // Only the usual routine is worth a doubt.
            let doubts = if routines.is_empty() && !is_one_run { &mut *doubts } else { &mut Doubts::default() };
            let in_order = harms.next().unwrap_or_default();
            let paired = paired_by_name(&blows, &all_harms)
                .unwrap_or_else(|| paired_in_order(blows, in_order, self.damage, doubts));
            routines.push(joined(paired));
        }
        routines
    }

    fn listed(&self, doubts: &mut Doubts) -> Routines {
        let tokens = tokens(first_case(self.attacks));
        if let [Num(attacks), Sym('/'), Num(rounds @ 2), ..] = tokens[..]
            && attacks % rounds == 1
            && !tokens.contains(&Word("d"))
        {
            let each_round = (attacks / rounds).max(1);
            doubts.about(
                "Attacks",
                self.attacks,
                &format!("{attacks} in two rounds were taken as {each_round} a round"),
            );
            return vec![vec![PrintedBlow::unnamed(each_round)]];
        }
        // Hyperborea prints a rate even for one round: `3/1 (claw, claw, bite)`.
        if let [Num(attacks @ 1..), Sym('/'), Num(1)] | [Num(attacks @ 1..), Sym('/'), Num(1), Sym('('), ..] =
            tokens[..]
        {
            return vec![vec![PrintedBlow::unnamed(attacks)]];
        }
        let mut routines = Routines::new();
        for parts in choices(&tokens, self.has_bonuses) {
            let doubts = if routines.is_empty() { &mut *doubts } else { &mut Doubts::default() };
            let mut blows: Vec<PrintedBlow> = parts.iter().flat_map(|part| self.blows(part, doubts)).collect();
            if self.has_bonuses && blows.iter().any(|blow| blow.bonus.is_some()) {
                // What has no figures there is a rider, such as the `grab` of `bite +4, grab`.
                let is_counted = parts.iter().all(|part| matches!(part, [Num(_), ..]));
                blows.retain(|blow| is_counted || blow.bonus.is_some() || blow.damage.is_some());
            }
            if parts.len() > 1 && !self.has_bonuses && parts.iter().all(|part| is_one_weapon(part)) {
                doubts.about("Attacks", self.attacks, "the weapons were counted together, and may be alternatives");
            }
            routines.extend((!blows.is_empty()).then_some(blows));
        }
        // In `sword or axe +3 (1d8)` both choices share the figures.
        for at in (1..routines.len()).rev() {
            let shared = routines[at].first().map(|blow| (blow.bonus, blow.damage));
            if let ([blow @ PrintedBlow { bonus: None, damage: None, .. }], Some(shared)) =
                (&mut routines[at - 1][..], shared)
            {
                (blow.bonus, blow.damage) = shared;
            }
        }
        routines
    }

    /// The blows of one part: several where it has a run of bonuses, or a list in brackets.
    fn blows(&self, part: &[Token], doubts: &mut Doubts) -> Vec<PrintedBlow> {
        if matches!(part, [Word(word), ..] if NO_BLOWS.contains(word))
            || matches!(part, [Num(0), ..] | [Sym(_)] | [Word("n" | "a" | "magic")])
        {
            return Vec::new();
        }
        if let [Num(count), Sym('('), inside @ .., Sym(')')] = part
            && !matches!(inside, [Sym('+' | '-'), ..])
        {
            return self.bracketed(*count, inside, doubts);
        }
        let (count, rest) = self.count(part, doubts);
        let depths = depths(rest);
        let outside: Vec<Token> =
            rest.iter().zip(&depths).filter(|(_, depth)| **depth == 0).map(|(token, _)| *token).collect();
        let head = &outside
            [..tails(&outside).position(|tail| PrintedDice::dice_or_range(tail).is_some()).unwrap_or(outside.len())];
        let damage = damage_in(rest);
        if is_prose(head) && count.is_none() && damage.is_none() {
            return Vec::new();
        }
        let mut blow = PrintedBlow {
            name: name(head),
            times: count.or_else(|| repeats(&outside)).unwrap_or(1),
            bonus: None,
            damage,
        };
        // `1d6 [claw]`.
        if let Some(at) = outside.iter().position(|token| *token == Sym('[')).filter(|_| blow.name.is_empty()) {
            blow.name = name(&outside[at..]);
        }
        // Third edition's first books put the weapon last: `+4 melee (1d4, 2 claws)`.
        if blow.name.is_empty()
            && let Some(at) = rest.iter().position(|token| *token == Sym(','))
        {
            let weapon = rest[at + 1..].split(|token| *token == Sym(')')).next().unwrap_or_default();
            if PrintedDice::first_dice(weapon).is_none() {
                blow.name = name(weapon);
                blow.times *= if let [Num(times), Word(_), ..] = weapon { *times } else { 1 };
            }
        }
        if blow.name.is_empty() && damage.is_some() && name(rest).is_empty() {
            blow.name = name_beside_damage(rest);
        }
        let mut bonuses = self.bonuses(head, damage);
        bonuses.extend(bonus_in_brackets(rest).filter(|_| bonuses.is_empty()));
        if bonuses.is_empty() {
            return vec![blow];
        }
        bonuses.into_iter().map(|bonus| PrintedBlow { bonus: Some(bonus), ..blow.clone() }).collect()
    }

    /// `3 (2 claws, bite)`, `3 (1d3/1d3/1d6)`.
    fn bracketed(&self, count: i64, inside: &[Token], doubts: &mut Doubts) -> Vec<PrintedBlow> {
        let parts = choices(inside, false).into_iter().next().unwrap_or_default();
        let blow = |part: &&[Token]| match part {
            [Num(times), Word(word), ..] if *word != "d" && damage_in(part).is_none() => {
                PrintedBlow { name: name(part), ..PrintedBlow::unnamed(*times) }
            }
            _ => damage_blow(part),
        };
        let blows: Vec<PrintedBlow> = parts.iter().map(blow).collect();
        if total(&blows) > count && blows.iter().skip(1).any(|blow| blow.damage.is_some()) {
            doubts.about("Attacks", self.attacks, "the list is longer than the count, which was believed");
        }
        fitted(blows, count)
    }

    /// How many such blows there are, if the part starts by saying so, and the rest of it.
    fn count<'t, 'a>(&self, part: &'t [Token<'a>], doubts: &mut Doubts) -> (Option<i64>, &'t [Token<'a>]) {
        let mut varying = |least: i64, rest| {
            doubts.about("Attacks", self.attacks, &format!("their number varies, and was taken as {least}"));
            (Some(least), rest)
        };
        if let Some((roll, rest)) = PrintedDice::dice_or_range(part) {
            // Dice with nothing else to do damage are the damage.
            let counts = !self.damage.is_empty() || damage_in(rest).is_some() || !part.contains(&Word("d"));
            return if counts { varying(roll.lowest().max(1), rest) } else { (None, part) };
        }
        match part {
            [Num(least), Word("to"), Num(_), rest @ ..] => varying(*least, rest),
            [Word("up"), Word("to"), Num(most), rest @ ..] => varying(*most, rest),
            [Num(least), rest @ ..] if rest.starts_with(&[Word("or")]) || is_per_head(rest) => varying(*least, rest),
            // The number of a two-handed sword or a 10' pole is part of its name.
            [_, Sym('-'), Word(_), ..] | [_, Word("handed" | "h" | "ft" | "foot") | Sym('\''), ..] => (None, part),
            [Num(count), rest @ ..] => (Some(*count), rest),
            // A weapon with a run of bonuses is one weapon, even a `nine lives stealer +22/+17`.
            [Word(_), ..] if part.windows(2).any(|pair| pair == [Sym('/'), Sym('+')]) => (None, part),
            [Word(word), rest @ ..] if number_word(word).is_some() => (number_word(word), rest),
            _ => (None, part),
        }
    }

    /// The last run of signed numbers, since a magic weapon's own plus comes first.
    fn bonuses(&self, head: &[Token], damage: Option<PrintedDice>) -> Vec<i64> {
        let mut bonuses = Vec::new();
        let mut after = head;
        for (at, tail) in tails(head).enumerate() {
            if let [Sym('+' | '-'), Num(_), rest @ ..] = tail {
                if at == 0 || head[at - 1] != Sym('/') {
                    bonuses.clear();
                }
                bonuses.extend(signed(tail));
                after = rest;
            }
        }
        let is_said = matches!(after, [Word("to" | "melee" | "ranged"), ..]);
        let is_magic = match bonuses[..] {
            [plus @ 1..=5] if !is_said && !self.has_bonuses => {
                names_weapon(head) || (!after.is_empty() && damage.is_some_and(|damage| damage.bonus >= plus))
            }
            _ => false,
        };
        if is_magic { Vec::new() } else { bonuses }
    }
}

fn is_one_weapon(part: &[Token]) -> bool {
    names_weapon(part) && !matches!(part, [Num(_), ..])
}

/// `1 per head`, `1 or more`.
fn is_per_head(rest: &[Token]) -> bool {
    let before_bracket = rest.split(|token| *token == Sym('(')).next().unwrap_or_default();
    tails(before_bracket).any(|tail| matches!(tail, [Word("per"), Word(word), ..] if *word != "round"))
}

/// The `+2` of Dolmenwood's `bite (+2, 1d6)`.
fn bonus_in_brackets(part: &[Token]) -> Option<i64> {
    tails(part).find_map(|tail| match tail {
        [Sym('('), Sym('+' | '-'), Num(_), Sym(',' | ';' | ')'), ..] => signed(&tail[1..]),
        _ => None,
    })
}
