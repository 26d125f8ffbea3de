"""The serializers of announcements, messages to the organizers, and members' Discord ids."""

from rest_framework import serializers

from splendor_site.core.audiences import hint
from splendor_site.core.lists.limits import MAX_ROWS
from splendor_site.core.rest.fields import Address, Body, Id, List, Name, Text
from splendor_site.core.web.current_user import viewer
from tournaments.api.serializers.outputs import Plain
from tournaments.models import Announcement, Member, OrganizerMessage
from tournaments.selectors import leagues
from tournaments.selectors.announcements import Obstacle


class AnnouncementTest(Body):
    subject = Name()
    text = Text(max_length=Announcement.LONGEST, help_text=hint(Announcement, "text", "Markdown."))
    show_address = serializers.BooleanField(
        default=False, help_text="Show the caller's email address, so that replies go to it."
    )


class NewAnnouncement(AnnouncementTest):
    tournament = Id(required=False, help_text="Only its players, and those still invited.")
    division = Id(
        required=False,
        help_text="1 is the top. It needs `tournament` if several current ones have divisions.",
    )
    members = List(
        child=Id(), min_length=1, max_length=MAX_ROWS, required=False, help_text="From the roster."
    )
    skip_over_limit = serializers.BooleanField(
        default=False, help_text="Leave out those over the daily limit for new addresses."
    )


class AnnouncementOut(serializers.ModelSerializer[Announcement]):
    members = serializers.SerializerMethodField(
        help_text="The players who were chosen. Null for another group, or if not an organizer."
    )

    class Meta:
        model = Announcement
        fields = [
            "id",
            "subject",
            "text",
            "at",
            "to",
            "tournament",
            "division",
            "members",
            "recipients",
        ]

    def get_members(self, sent: Announcement) -> list[int] | None:
        is_for_chosen, user = sent.to == Announcement.To.MEMBERS, viewer(self.context["request"])
        if not (is_for_chosen and leagues.organizes(user, sent.league)):
            return None
        return list(sent.readers.order_by("pk").values_list("pk", flat=True))


class LeftOutOut(Plain):
    member = serializers.IntegerField(allow_null=True)
    name = serializers.CharField()
    reason = serializers.ChoiceField(Obstacle.choices)


class AnnouncementPreviewOut(Plain):
    recipients = serializers.IntegerField()
    left_out = LeftOutOut(many=True)
    html = serializers.CharField(allow_blank=True)


class NewOrganizerMessage(Body):
    text = Text(max_length=OrganizerMessage.LONGEST, help_text=hint(OrganizerMessage, "text"))
    email = Address(required=False, help_text="For the answer. Only used without a token.")


class OrganizerMessageOut(serializers.ModelSerializer[OrganizerMessage]):
    name = serializers.CharField(source="sender_name")
    player = serializers.IntegerField(source="sender_id", allow_null=True)
    email = serializers.CharField(allow_blank=True, help_text="Unproven if `player` is null.")

    class Meta:
        model = OrganizerMessage
        fields = ["id", "name", "player", "is_from_member", "email", "text", "at"]


class DiscordIdOut(serializers.ModelSerializer[Member]):
    name = serializers.CharField(source="__str__")
    player = serializers.IntegerField(source="user_id")
    discord_id = serializers.CharField()

    class Meta:
        model = Member
        fields = ["id", "name", "player", "discord_id"]
