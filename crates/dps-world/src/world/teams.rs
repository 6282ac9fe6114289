//! Adding and removing teams, and joining and leaving them.

use smol_str::SmolStr;
use triomphe::Arc;

use super::World;
use crate::scoreboard::Team;
use crate::{HolderId, Name};

impl World {
    /// A team, if it exists.
    pub fn team(&self, name: &str) -> Option<&Team> {
        self.level().teams.get(name)
    }

    /// A team, to change its display name or options.
    pub fn team_mut(&mut self, name: &str) -> Option<&mut Team> {
        self.level_mut().teams.get_mut(name)
    }

    /// The teams in the order of their names.
    pub fn teams(&self) -> impl Iterator<Item = &Team> {
        self.level().teams.values()
    }

    /// The name of a holder's team.
    #[inline]
    pub fn team_name_of(&self, holder: HolderId) -> Option<&str> {
        self.state.scoreboard.memberships.get(holder.index()).map(SmolStr::as_str)
    }

    /// A holder's team.
    pub fn team_of(&self, holder: HolderId) -> Option<&Team> {
        self.team(self.team_name_of(holder)?)
    }

    /// Adds an empty team that is displayed by its name. Returns `None` if it already exists.
    pub fn add_team(&mut self, name: &str) -> Option<&mut Team> {
        if self.team(name).is_some() {
            return None;
        }
        Some(self.level_mut().teams.get_or_insert_with(&name.into(), || Team::new(name)))
    }

    /// Removes a team and says whether it existed.
    pub fn remove_team(&mut self, name: &str) -> bool {
        self.empty_team(name);
        self.level_mut().teams.remove(name).is_some()
    }

    /// Takes every member out of a team and returns how many there were.
    pub fn empty_team(&mut self, name: &str) -> usize {
        let members = self.team_mut(name).map(|team| std::mem::take(&mut team.members)).unwrap_or_default();
        for holder in members.keys().filter_map(|member| self.names.lookup::<HolderId>(member)) {
            Arc::make_mut(&mut self.state.scoreboard.memberships).remove(holder.index());
        }
        members.len()
    }

    /// Moves a holder into a team. Returns false if the team does not exist or the holder is in it already.
    pub fn join_team(&mut self, name: &str, holder: HolderId) -> bool {
        if self.team(name).is_none() || self.team_name_of(holder) == Some(name) {
            return false;
        }
        self.leave_team(holder);
        Arc::make_mut(&mut self.state.scoreboard.memberships).insert(holder.index(), name.into());
        let member = self.names.stored(holder).clone();
        self.team_mut(name).is_some_and(|team| team.members.add(member))
    }

    /// Takes a holder out of its team and says whether it had one.
    pub fn leave_team(&mut self, holder: HolderId) -> bool {
        let Some(name) = self.state.scoreboard.memberships.get(holder.index()).cloned() else { return false };
        Arc::make_mut(&mut self.state.scoreboard.memberships).remove(holder.index());
        let member = self.names.stored(holder).clone();
        self.team_mut(&name).is_some_and(|team| team.members.remove(&member).is_some())
    }
}
