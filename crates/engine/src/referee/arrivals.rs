//! Reserves who come in, and whom they were too late to see run.

use super::Referee;
use crate::{
    count::Count,
    event::Event,
    ids::{CreatureId, GroupId, Several},
    status::Status,
};

impl Referee<'_> {
    /// Brings in those of `who` who are in reserve.
    pub fn bring_in(&mut self, who: &[CreatureId]) {
        for &who in who {
            if self.field.creature(who).status == Status::Reserve {
                self.send_into_fight(who);
            }
        }
    }

    /// Brings in the reserves that were to arrive in the present round.
    pub fn bring_in_expected(&mut self) {
        if !self.field.has_absentees() {
            return;
        }
        let field = &*self.field;
        let round = Some(self.field.round().into());
        let everyone = field.creatures().map(|(who, _)| who);
        let expected: Several = everyone.filter(|&who| field.roster().profile(who).keys.arrives == round).collect();
        self.bring_in(&expected);
    }

    /// A group that arrives has not seen those of its side run who are gone already.
    pub(super) fn note_arrival(&mut self, group: GroupId) {
        let field = &*self.field;
        let side = self.field.group(group).side;
        let tally = &field.side(side).tally;
        let has_anyone_left =
            tally[Count::Joined] > tally[Count::Standing] + tally[Count::Fallen] + tally[Count::FoundDown];
        let others = field.roster().side(side).members.iter().copied().take_while(|_| has_anyone_left);
        let is_gone = |&who: &CreatureId| field.creature(who).status.has_left() && field.creature(who).group != group;
        let gone: Vec<CreatureId> = others.filter(is_gone).collect();
        if !gone.is_empty() || field.late_groups().any(|(late, _)| late == group) {
            self.emit(Event::ArrivedAfter { group, gone });
        }
    }

    /// One who comes back is seen by all, if it runs again.
    pub(super) fn note_return(&mut self, who: CreatureId) {
        let missed_it = self.field.late_groups().filter(|(_, gone)| gone.binary_search(&who).is_ok());
        let without = |(group, gone): (GroupId, &[CreatureId])| Event::ArrivedAfter {
            group,
            gone: gone.iter().copied().filter(|&other| other != who).collect(),
        };
        for event in missed_it.map(without).collect::<Vec<_>>() {
            self.emit(event);
        }
    }
}
