"""Who is in a contest: its entrants, and those who were invited and have not entered."""

from typing import Annotated, Any, TypeAlias

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from accounts.http.replies import OpenEnum
from accounts.models import Block, User
from accounts.services.people import NamedPlayer, as_seen_by
from games import errors
from games.models import GameSession
from games.models.contests import Contest, ContestEntry, Invitation, PlayerStatus

MOST_TO_TELL = 100

StatusName: TypeAlias = Annotated[str, OpenEnum(*PlayerStatus.values)]


class ContestPlayer(NamedPlayer):
    """`finished` once every round is won or given up, and `declined` also after leaving.

    `rounds_over` counts those won or given up. A guest's `username` is not reserved, so two players may share it.
    """

    is_guest: bool
    status: StatusName
    rounds_over: int


def _entries(contest: Contest) -> QuerySet[ContestEntry]:
    return ContestEntry.objects.filter(contest=contest, user__is_active=True)


def _invitations(contest: Contest) -> QuerySet[Invitation]:
    return Invitation.objects.filter(contest=contest, user__is_active=True)


def is_anyone_awaited(contest: Contest) -> bool:
    """An invitation that was not delivered is awaited too, or its sender could tell."""
    return (
        _entries(contest).filter(status=PlayerStatus.PLAYING).exists()
        or _invitations(contest).filter(status=PlayerStatus.INVITED).exists()
    )


def blocked_with_the_maker() -> Q:
    """Of invitations: there is a block, either way."""
    me, maker = OuterRef("user"), OuterRef("contest__maker")
    return Q(Exists(Block.objects.filter(Q(user=me, blocked=maker) | Q(user=maker, blocked=me))))


def known_invitations() -> QuerySet[Invitation]:
    """Those that their players are shown. A block that came later, or a ban of the maker, hides one too."""
    by_a_banned_player = Exists(User.objects.filter(pk=OuterRef("contest__maker"), is_active=False))
    return Invitation.objects.filter(~blocked_with_the_maker(), ~by_a_banned_player, delivered=True)


def roster(contest: Contest, most: int) -> list[int]:
    """The user ids of up to `most` of its players, whatever their status."""
    entrants, invited = (rows.values_list("user", flat=True) for rows in (_entries(contest), _invitations(contest)))
    return list(entrants.union(invited, all=True)[:most])


def check_is_in(contest: Contest, viewer: User | None) -> None:
    mine = {"contest": contest, "user": viewer}
    if not (viewer and (ContestEntry.objects.filter(**mine).exists() or Invitation.objects.filter(**mine).exists())):
        raise errors.NotAnEntrant("Only this contest's players may do that.")


def to_tell(contest: Contest, *, about: User | None = None) -> list[str] | None:
    """The player ids of those who would want news of it, or of one player in it. None if they are too many."""
    found: list[str] = []
    for rows in (_entries(contest), known_invitations().filter(contest=contest, user__is_active=True)):
        wanted = rows.exclude(status=PlayerStatus.DECLINED)
        if about:
            wanted = wanted.exclude(user=about).exclude(user__in=about.blocked_by.values("user"))
        found += wanted.values_list("user__player_id", flat=True)[: MOST_TO_TELL + 1]
    return sorted(found) if len(found) <= MOST_TO_TELL else None


def listed(contest: Contest, viewer: User | None) -> list[QuerySet[Any]]:
    """Each row has the time when it was made as `moment`. Who was invited is known only to the others who were."""
    if contest.by_invitation:
        check_is_in(contest, viewer)
    return [
        _entries(contest).select_related("user").annotate(moment=F("joined_at")),
        _invitations(contest).select_related("user").annotate(moment=F("created_at")),
    ]


def describe(contest: Contest, rows: list[ContestEntry | Invitation], viewer: User | None) -> list[ContestPlayer]:
    players = [row.user for row in rows]
    named = as_seen_by(viewer, players)
    over = GameSession.objects.filter(contest=contest, user__in=players, finished_at__isnull=False)
    rounds_over = dict(over.values_list("user").annotate(Count("round", distinct=True)))
    return [
        {
            **named[row.user_id],
            "is_guest": row.user.is_guest,
            "status": row.status,
            "rounds_over": rounds_over.get(row.user_id, 0),
        }
        for row in rows
    ]
