//! The carried ships, and when each next needs attention.

use super::ZONE_SIDE;
use super::alarms::Alarms;
use super::index::Index;
use super::lanes::Id;
use super::species_table::{AT_REST, Ship, SpeciesTable, ZONE, divided, margin};
use crate::engine::window::{Cluster, REACH, ROUND, Window};
use crate::error::Result;
use crate::kernel::Kernel;
use crate::limits::MAX_COORDINATE;
use crate::memory::MakeRoom;
use crate::memory::budget::Budget;
use crate::memory::hash::Map;
use crate::plane::geometry::{Point, Rect};
use crate::work::costs;
use crate::work::progress::Work;

/// A ship lands this far before the end of the plane, where the tiles take care.
const EDGE_MARGIN: i64 = 256;

const NEVER: u128 = u128::MAX;

#[derive(Clone, Copy)]
struct Plan {
    /// No round may start at this time or later until the ship has been attended to.
    alarm: u128,
    /// The same for another ship or the end of the plane alone.
    deadline: u128,
    since: u128,
    /// Its index in the list of ships that are near a zone.
    near: Option<u32>,
    /// A zone marked in the way of a stream sets the alarm of only the first ship on each track. That
    /// one sets the next one's when it is attended to or lands, and so on.
    alerts_follower: bool,
}

/// A ship that is looked at before each round, and so needs no alarm.
#[derive(Clone, Copy)]
pub(crate) struct Near {
    pub id: Id,
    pub check: Check,
    /// It may be beside a zone until this time.
    stays_until: u128,
}

/// What is remembered of a check of the tiles in a ship's way.
#[derive(Clone, Copy, Default)]
pub(crate) struct Check {
    /// Two tiles by two, which hold its surroundings in the rounds that start before `until`.
    pub tiles: [u32; 4],
    pub first: Point,
    pub until: u128,
    /// Whether those surroundings were dead in both copies, and the tiles have slept since.
    pub is_dead: bool,
}

impl Check {
    #[inline]
    pub fn slot(&self, place: Point) -> usize {
        (place.x - self.first.x + 2 * (place.y - self.first.y)) as usize
    }
}

#[derive(Clone, Default)]
pub(crate) struct Fleet {
    pub(super) index: Index,
    /// The generations since there were no ships and no zones.
    pub(super) clock: u128,
    plans: Vec<Plan>,
    /// An entry counts only if it agrees with the ship's plan.
    alarms: Alarms,
    near: Vec<Near>,
    /// The marked zones, by column and row.
    zones: Map<Point, Id>,
    len: usize,
}

impl Fleet {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn memory_used(&self) -> usize {
        self.index.bytes
    }

    pub fn species(&self) -> &SpeciesTable {
        &self.index.species
    }

    /// The ship that a cluster is, if it is one. Its species may have to be learned first.
    pub fn identify(
        &mut self,
        window: &Window,
        cluster: Cluster,
        kernel: &Kernel,
        work: &mut Work,
    ) -> Option<Ship> {
        let species = &mut self.index.species;
        species.recognise(window, cluster, self.clock).or_else(|| {
            let is_new = cluster.is_small() && species.learn(window, cluster, kernel, work);
            is_new.then(|| species.recognise(window, cluster, self.clock))?
        })
    }

    pub fn time(&self) -> u128 {
        self.clock
    }

    pub fn ship(&self, id: Id) -> Ship {
        self.index.ships[id as usize]
    }

    /// The generations since a ship was lifted.
    pub fn age(&self, id: Id) -> u128 {
        self.clock - self.plans[id as usize].since
    }

    /// Whether zones have to be [marked](Self::mark). That starts with the first ship.
    pub fn has_zones(&self) -> bool {
        !self.index.groups.is_empty()
    }

    /// Forgets every ship and zone, but not the species.
    pub fn clear(&mut self) {
        self.index.clear();
        self.plans.clear();
        self.alarms.clear();
        self.near.clear();
        self.zones.clear();
        (self.clock, self.len) = (0, 0);
    }

    pub fn fly(&mut self, generations: u128) {
        // A ship soon reaches the end of the plane, so its time cannot overflow.
        self.clock += if self.len > 0 { generations } else { 0 };
    }

    /// The most rounds of a length that may pass without a look at any ship.
    pub fn quiet_rounds(&self, length: u32) -> u128 {
        match self.alarms.first() {
            _ if !self.near.is_empty() => 1,
            Some(alarm) if self.len > 0 => (alarm - self.clock).div_ceil(length.into()),
            _ => NEVER,
        }
    }

    /// Makes room for a ship.
    pub fn admit(&mut self, ship: Ship, budget: Budget) -> Result<()> {
        (self.index).make_room(self.species().kind(ship).velocity, budget)?;
        self.plans.make_room(1)?;
        self.near.make_room(1)
    }

    /// Marks the zone at a column and row, and sets the alarms of the ships that will reach it.
    pub fn mark(&mut self, zone: Point, budget: Budget) -> Result<()> {
        if self.zones.contains_key(&zone) {
            return Ok(());
        }
        self.index.make_room(AT_REST, budget)?;
        self.plans.make_room(1)?;
        self.zones.make_room(1)?;
        let corner = zone.wide().map(|place| place * i128::from(ZONE_SIDE));
        let (index, body) = (&self.index, Ship { kind: ZONE, corner });
        let mut alerted = Vec::new();
        for velocity in index.moving() {
            let margin = margin(index.species.velocities[velocity]);
            let area = index.species.hull(body, 0).expanded(margin);
            for track in index.oncoming(velocity, AT_REST, area, self.clock) {
                for approach in track {
                    alerted.push((approach.id, approach.wait));
                    if approach.wait > 0 {
                        break;
                    }
                }
            }
        }
        self.alarms.make_room(alerted.len())?;
        for (id, wait) in alerted {
            self.plans[id as usize].alerts_follower |= wait > 0;
            self.set_alarm(id, self.clock + wait);
        }
        let id = self.insert(body, NEVER);
        self.zones.insert(zone, id);
        Ok(())
    }

    /// Unmarks the zones for which `has_tiles` does not hold.
    pub fn retain_zones(&mut self, has_tiles: impl Fn(Point) -> bool) {
        for (_, id) in self.zones.extract_if(|&zone, _| !has_tiles(zone)) {
            self.index.remove(id);
        }
    }

    /// Carries a ship that has been [admitted](Self::admit), unless it would touch another or near
    /// the end of the plane within `shortest_flight` generations.
    pub fn lift(&mut self, ship: Ship, shortest_flight: u32) -> bool {
        let (index, species) = (&self.index, self.species());
        let beside = species.hull(ship, self.clock).expanded(REACH.into());
        let is_apart = |id| species.always_apart(ship, self.ship(id), self.clock);
        let deadline = self.deadline(ship);
        let may_fly = deadline >= self.clock + u128::from(shortest_flight)
            && (index.ships_in(species.kind(ship).velocity, beside, self.clock)).all(is_apart);
        if may_fly {
            let id = self.insert(ship, deadline);
            self.len += 1;
            self.set_near(id, true);
        }
        may_fly
    }

    fn insert(&mut self, ship: Ship, deadline: u128) -> Id {
        let id = self.index.insert(ship);
        let plan = Plan {
            alarm: NEVER,
            deadline,
            since: self.clock,
            near: None,
            alerts_follower: false,
        };
        match self.plans.get_mut(id as usize) {
            Some(unused) => *unused = plan,
            None => self.plans.push(plan),
        }
        id
    }

    /// Stops carrying a ship, which the caller is to write on the tiles.
    pub fn remove(&mut self, id: Id) -> Result<()> {
        self.alarms.make_room(1)?;
        self.alert_follower(id);
        self.set_near(id, false);
        self.plans[id as usize].alarm = NEVER;
        self.index.remove(id);
        self.len -= 1;
        Ok(())
    }

    /// The start of the first round in which a ship may touch one of another velocity, or be near the
    /// end of the plane.
    fn deadline(&self, ship: Ship) -> u128 {
        let (index, species) = (&self.index, self.species());
        let (own, hull) = (species.kind(ship).velocity, species.hull(ship, self.clock));
        let mut wait = self.time_to_edge(ship, hull);
        for velocity in index.moving().filter(|&velocity| velocity != own) {
            let tracks = index.oncoming(velocity, own, hull.expanded(REACH.into()), self.clock);
            for nearest in tracks.filter_map(|mut track| track.next()) {
                wait = wait.min(nearest.wait);
            }
        }
        self.clock + wait.saturating_sub((ROUND - 1).into())
    }

    fn time_to_edge(&self, ship: Ship, hull: Rect) -> u128 {
        let (motion, edge) = (self.species().motion(ship), MAX_COORDINATE - EDGE_MARGIN);
        let time = |at: i64, speed: i64| match speed {
            _ if at.unsigned_abs() > edge as u64 => 0,
            0 => NEVER,
            _ => {
                let cells = (edge * speed.signum()).abs_diff(at);
                divided(cells.into(), speed.unsigned_abs()).0 * u128::from(motion.period)
            }
        };
        let Point { x, y } = hull.top_left();
        time(x, motion.shift.x).min(time(y, motion.shift.y))
    }

    /// Brings an alarm forward.
    fn set_alarm(&mut self, id: Id, alarm: u128) {
        if alarm < self.plans[id as usize].alarm {
            self.plans[id as usize].alarm = alarm;
            self.alarms.set(id, alarm, self.clock);
        }
    }

    fn alert_follower(&mut self, id: Id) {
        if std::mem::take(&mut self.plans[id as usize].alerts_follower)
            && let Some((follower, lag)) = self.index.follower(self.ship(id))
        {
            // An alarm is heard up to a round late.
            self.set_alarm(follower, self.clock + lag.saturating_sub(ROUND.into()));
            self.plans[follower as usize].alerts_follower = true;
        }
    }

    fn set_near(&mut self, id: Id, is_near: bool) {
        match (self.plans[id as usize].near, is_near) {
            (None, true) => {
                self.plans[id as usize].near = Some(self.near.len() as u32);
                self.near.push(Near {
                    id,
                    check: Check::default(),
                    stays_until: 0,
                });
            }
            (Some(index), false) => {
                self.near.swap_remove(index as usize);
                if let Some(moved) = self.near.get(index as usize) {
                    self.plans[moved.id as usize].near = Some(index);
                }
                self.plans[id as usize].near = None;
            }
            _ => {}
        }
    }

    /// Makes a ship whose alarm is due one of those that are near, and tells whether there was one.
    #[inline]
    pub fn attend_to_next(&mut self) -> Result<bool> {
        self.near.make_room(1)?;
        self.alarms.make_room(1)?;
        let Some((alarm, id)) = self.alarms.take(self.clock) else {
            return Ok(false);
        };
        if self.plans[id as usize].alarm == alarm {
            self.plans[id as usize].alarm = NEVER;
            self.alert_follower(id);
            self.set_near(id, true);
        }
        if self.alarms.len() > 2 * self.plans.len() {
            (self.alarms).retain(|alarm, id| self.plans[id as usize].alarm == alarm);
        }
        Ok(true)
    }

    /// The time at which a ship has to land, whatever its surroundings hold. One that has come is
    /// worked out anew.
    pub fn renewed_deadline(&mut self, id: Id) -> u128 {
        if self.plans[id as usize].deadline <= self.clock {
            // The ship that it was to meet may have landed since.
            self.plans[id as usize].deadline = self.deadline(self.ship(id));
        }
        self.plans[id as usize].deadline
    }

    /// Takes the ship at an index off the list of those that are near, and sets its alarm for the next
    /// zone or its deadline, unless it is beside a zone. The deadline must lie ahead.
    pub fn try_to_leave(&mut self, index: usize, work: &mut Work) -> bool {
        let (
            Near {
                id, stays_until, ..
            },
            now,
        ) = (self.near[index], self.clock);
        if now < stays_until || self.alarms.make_room(1).is_err() {
            return false;
        }
        *work += costs::PLAN;
        let (ship, species) = (self.ship(id), self.species());
        let area = species
            .hull(ship, now)
            .expanded(margin(species.motion(ship)));
        let tracks = self
            .index
            .oncoming(AT_REST, species.kind(ship).velocity, area, now);
        let (mut wait, mut stay) = (NEVER, 0);
        for zone in tracks.filter_map(|mut track| track.next()) {
            wait = wait.min(zone.wait);
            stay = stay.max(if zone.wait == 0 { zone.stay } else { 0 });
        }
        if wait == 0 {
            self.near[index].stays_until = now + stay + 1;
            return false;
        }
        self.set_near(id, false);
        self.set_alarm(
            id,
            now.saturating_add(wait)
                .min(self.plans[id as usize].deadline),
        );
        true
    }

    /// The ships to look at before a round, once no alarm is due.
    pub fn near(&self) -> &[Near] {
        &self.near
    }

    pub fn set_check(&mut self, index: usize, check: Check) {
        self.near[index].check = check;
    }

    pub fn forget_checks(&mut self) {
        (self.near.iter_mut()).for_each(|near| near.check = Check::default());
    }
}
