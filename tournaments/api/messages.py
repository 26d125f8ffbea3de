"""The routes by which a league's organizers and its people reach each other."""

from http import HTTPStatus

from django.db.models import QuerySet
from rest_framework.decorators import action
from rest_framework.request import Request

from splendor_site.core.rest.endpoints import Routes, endpoint
from splendor_site.core.rest.scopes import Scope
from splendor_site.core.web.current_user import client_of
from tournaments import access, markup
from tournaments.api.serializers import messages as serializers
from tournaments.models import Announcement, League, Member, OrganizerMessage
from tournaments.selectors import announcements as selectors
from tournaments.services.people import announcements, organizer_messages

CREATED = HTTPStatus.CREATED


class MessageRoutes(Routes):
    model = League

    @action(detail=True, ordering=("-pk",))
    @endpoint(serializers.AnnouncementOut, many=True)
    def announcements(self, request: Request, pk: str) -> QuerySet[Announcement]:
        """The announcements that are for the caller, the latest first. Organizers get all."""
        return selectors.readable_by(self.caller, access.league_to_see(self.caller, pk))

    @announcements.mapping.post
    @endpoint(serializers.AnnouncementOut, to=serializers.NewAnnouncement, status=CREATED)
    def announce(self, request: Request, pk: str) -> Announcement:
        """Email an announcement to the whole roster, a tournament, a division or some members."""
        league = access.league_to_run(self.caller, pk)
        return announcements.announce(league, by=self.caller, **self.given()).announcement

    @action(detail=True, methods=["post"], url_path="announcements/preview")
    @endpoint(serializers.AnnouncementPreviewOut, to=serializers.NewAnnouncement)
    def preview_announcement(self, request: Request, pk: str) -> object:
        """How many would get an announcement, who would not, and its HTML. It sends nothing."""
        league, given = access.league_to_run(self.caller, pk), self.given()
        named = (given.get(name) for name in ("tournament", "division", "members"))
        reach = selectors.reach(selectors.group(league, *named).addressees, self.caller)
        return {
            "recipients": len(reach.emailed),
            "left_out": [
                {"member": who.member and who.member.pk, "name": who.name, "reason": why}
                for who, why in reach.left_out
            ],
            "html": markup.html(given["text"]),
        }

    @action(detail=True, methods=["post"], url_path="announcements/test")
    @endpoint(None, to=serializers.AnnouncementTest)
    def test_announcement(self, request: Request, pk: str) -> None:
        """Email an announcement to the caller alone."""
        league = access.league_to_run(self.caller, pk)
        announcements.send_test(league, by=self.caller, **self.given())

    @action(detail=True, ordering=("-pk",))
    @endpoint(serializers.OrganizerMessageOut, many=True, scope=Scope.ORGANIZE)
    def messages(self, request: Request, pk: str) -> QuerySet[OrganizerMessage]:
        """What people have written to the organizers in the last 90 days, the latest first."""
        return access.league_to_run(self.caller, pk).messages.select_related("sender")

    @messages.mapping.post
    @endpoint(
        serializers.OrganizerMessageOut,
        to=serializers.NewOrganizerMessage,
        status=CREATED,
        scope=Scope.PLAY,
        public=True,
    )
    def write_to_organizers(self, request: Request, pk: str) -> OrganizerMessage:
        """Write to the organizers. They see the caller's name and email address."""
        league, client = access.league_to_write_to(self.viewer, pk), client_of(request)
        return organizer_messages.write(league, by=self.viewer, client=client, **self.given())

    @action(detail=True, url_path="discord-ids")
    @endpoint(serializers.DiscordIdOut, many=True)
    def discord_ids(self, request: Request, pk: str) -> QuerySet[Member]:
        """The members who have saved a Discord user id. An organizer's read-only token will do."""
        members = selectors.current_members(access.league_to_run(self.caller, pk))
        return members.filter(user__discord_id__gt="")
