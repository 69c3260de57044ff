//! The room as the menus see it: the rules' players, joined to the protocol's.

use moonspire_net::{LocalPlayer, Participant, PersonId, RoomInfo, Warnings};
use moonspire_peer::game::{Moonspire, net_seat};
use moonspire_sim::{
    BotKind, Look, Name, Phase, Seat, Settings, State, TICKS_PER_SECOND, Team, Variant,
};
use serde::Serialize;
use ts_rs::TS;

use super::people::RoomDetails;

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
enum RoomPhase {
    Sparring,
    Match,
    Waiting,
    Results,
}

#[derive(Debug, PartialEq, Serialize, TS)]
pub(super) struct RoomView {
    phase: RoomPhase,
    match_number: u32,
    winner: Option<Seat>,
    /// Runs while enough players, but not all, are ready.
    start_in_s: Option<u32>,
    settings: Settings,
    /// Whether the next match will meet a pit, which not every arena can have.
    pit: bool,
    /// `None` once the debug menu has changed the rules.
    variant: Option<Variant>,
    /// In winner stays on, who waits for a duel, the next first.
    queue: Vec<Seat>,
    /// Whether this player is in charge, and so may change the settings.
    in_charge: bool,
    dedicated: bool,
    warnings: Warnings,
    players: Vec<PlayerView>,
    room: RoomDetails,
}

#[derive(Debug, PartialEq, Serialize, TS)]
struct PlayerView {
    seat: Seat,
    name: Name,
    bot: Option<BotKind>,
    person: Option<PersonId>,
    owner: bool,
    you: bool,
    /// Which of this device's players they are, if any. You are number 0.
    local: Option<u8>,
    /// Whether they share another player's device.
    companion: bool,
    host: bool,
    in_charge: bool,
    connected: bool,
    /// Connected, but nothing has come from them for a moment.
    silent: bool,
    relayed: bool,
    /// Other peers pass packets on between us and them, and the nearest has this seat, if any.
    forwarded: bool,
    via: Option<u8>,
    ping_ms: Option<u32>,
    ready: bool,
    sitting_out: bool,
    /// Their tab is hidden, or still loading.
    away: bool,
    /// What they wear, and what they asked to.
    look: Look,
    wish: Option<Look>,
    /// The team that they are down for, and the same while teams count.
    team: Option<Team>,
    side: Option<Team>,
    hearts: u8,
    hearts_by_hand: Option<u8>,
    crowned: bool,
    streak: u16,
    /// This match's rounds or kills, for their whole team.
    wins: u16,
    /// A person's since the room was made, and a bot's since it came.
    matches_won: u32,
}

impl RoomView {
    pub(super) fn new(
        state: &State,
        participants: &[Participant],
        locals: &[(LocalPlayer, moonspire_net::Seat)],
        room: RoomInfo<Moonspire>,
        warnings: Warnings,
    ) -> Self {
        let (crowned, settings) = (state.crowned(), state.settings);
        let seat_of = |id| participants.iter().find(|it| it.peer == Some(id))?.seat;
        let players = state.seated_players().map(|(seat, player)| {
            let peer = (participants.iter()).find(|peer| peer.seat == Some(net_seat(seat)));
            let is = |test: fn(&Participant) -> bool| peer.is_some_and(test);
            let local = locals.iter().find(|(_, it)| *it == net_seat(seat));
            let other = peer.filter(|peer| !peer.you && local.is_none() && player.bot.is_none());
            let person = room.in_seat(net_seat(seat));
            PlayerView {
                seat,
                name: player.name.clone(),
                bot: player.bot,
                person: person.map(|it| it.person),
                owner: room.is_owners(net_seat(seat)),
                you: is(|peer| peer.you),
                local: local.map(|(local, _)| local.0),
                companion: person.is_some_and(|it| it.person.is_companion()),
                host: is(|peer| peer.host),
                in_charge: is(|peer| peer.in_charge),
                connected: player.connected,
                silent: other.is_some() && player.connected && player.input.absent,
                relayed: is(|peer| peer.relayed),
                forwarded: is(|peer| peer.via.is_some()),
                via: peer.and_then(|peer| Some(seat_of(peer.via?)?.0)),
                ping_ms: other
                    .and_then(|peer| peer.ping_ms)
                    .map(|ms| ms.round() as u32),
                ready: player.ready,
                sitting_out: player.sitting_out,
                away: player.away,
                look: state.look(seat),
                wish: player.look,
                team: player.team,
                side: state.team(seat),
                hearts: state.hearts(seat),
                hearts_by_hand: player.hearts,
                crowned: crowned == Some(seat),
                streak: player.streak,
                wins: state.score(seat),
                matches_won: person.map_or(player.matches_won.into(), |it| it.wins),
            }
        });
        let host = participants.iter().find(|peer| peer.host);
        let (phase, winner) = match state.phase {
            Phase::Sparring => (RoomPhase::Sparring, None),
            Phase::Results { winner } => (RoomPhase::Results, winner),
            Phase::Waiting => (RoomPhase::Waiting, None),
            Phase::Countdown | Phase::Round | Phase::RoundOver { .. } => (RoomPhase::Match, None),
        };
        Self {
            phase,
            match_number: state.match_number,
            winner,
            start_in_s: (state.start_in_ticks)
                .map(|ticks| u32::from(ticks).div_ceil(TICKS_PER_SECOND)),
            settings,
            pit: settings.pit && (settings.shuffle || settings.site.plan().has_pit),
            variant: Variant::of(&state.tuning),
            queue: state.queue(),
            in_charge: participants.iter().any(|peer| peer.you && peer.in_charge),
            dedicated: host.is_some_and(|host| host.dedicated),
            warnings,
            players: players.collect(),
            room: room.into(),
        }
    }

    /// So that a ping alone does not make the view count as changed.
    pub(super) fn keep_pings(&mut self, earlier: &Self) {
        for (player, was) in self.players.iter_mut().zip(&earlier.players) {
            if player.seat == was.seat && player.ping_ms.is_some() {
                player.ping_ms = was.ping_ms.or(player.ping_ms);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use moonspire_net::{Config, PeerId, Session};
    use moonspire_sim::{Input, Player};

    use super::*;

    fn person(seat: Option<u8>) -> Participant {
        Participant {
            peer: Some(PeerId(seat.map_or(99, u64::from))),
            seat: seat.map(moonspire_net::Seat),
            you: false,
            host: false,
            dedicated: false,
            in_charge: false,
            connected: true,
            relayed: false,
            via: None,
            ping_ms: Some(41.6),
        }
    }

    fn view_of(state: &State, participants: &[Participant]) -> RoomView {
        let room = Session::new(Config::new([0; 32], None), Default::default()).room();
        RoomView::new(state, participants, &[], room, Warnings::default())
    }

    fn room_of_two() -> State {
        let mut state = State::new(1);
        for (seat, name) in [(1, "Ada"), (4, "Bo")] {
            state.players[seat] = Some(Player::new(name.into(), None, Input::default()));
        }
        state
    }

    #[test]
    fn each_player_is_joined_to_the_peer_in_that_seat() {
        let me = Participant {
            you: true,
            ..person(Some(4))
        };
        let host = Participant {
            host: true,
            in_charge: true,
            relayed: true,
            ..person(Some(1))
        };
        let view = view_of(&room_of_two(), &[me, host]);
        let [ada, bo] = &view.players[..] else {
            panic!("{view:?}");
        };
        assert_eq!(
            (ada.you, ada.host, ada.relayed, ada.ping_ms),
            (false, true, true, Some(42))
        );
        assert_eq!(
            (bo.you, bo.host, bo.relayed, bo.ping_ms),
            (true, false, false, None)
        );
        assert!(!view.in_charge && !view.dedicated);
        assert_eq!(view.variant, Some(Variant::Classic));
    }

    #[test]
    fn a_player_is_in_charge_of_a_room_that_a_server_hosts() {
        let server = Participant {
            host: true,
            dedicated: true,
            ..person(None)
        };
        let me = Participant {
            you: true,
            in_charge: true,
            ..person(Some(1))
        };
        let view = view_of(&room_of_two(), &[server, me]);
        assert!(view.dedicated && view.in_charge);
        assert!(view.players[0].in_charge && !view.players[1].in_charge);
        assert!(view.players.iter().all(|player| !player.host));
    }

    #[test]
    fn the_countdown_never_reads_zero_while_it_runs() {
        let mut state = room_of_two();
        for (ticks, seconds) in [(1, 1), (60, 1), (61, 2)] {
            state.start_in_ticks = Some(ticks);
            let view = view_of(&state, &[]);
            assert_eq!(view.start_in_s, Some(seconds));
        }
    }
}
