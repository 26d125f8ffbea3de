"""The serializers of the account endpoints."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.notifications import mail_settings
from splendor_site.accounts.models import SCOPES, ApiToken, User
from splendor_site.accounts.models import Address as OwnAddress
from splendor_site.core.rest.fields import Address, Body, Id, List, Name, Text, Zone
from splendor_site.mail.outbox import recipients

Plain = serializers.Serializer[Any]
TURN_MAIL = [*User.TurnMail.values, mail_settings.NONE]
SWITCHES = ["confirms_moves", "wants_receipts", "wants_club_mail", "discord_id", "slack_id"]


class MeOut(serializers.ModelSerializer[User]):
    turn_mail = serializers.ChoiceField(TURN_MAIL)
    away_until = serializers.DateTimeField(allow_null=True)
    mail_stopped = serializers.SerializerMethodField()

    class Meta:
        model = User
        fields = [
            "id",
            "name",
            "email",
            "time_zone",
            "turn_mail",
            *SWITCHES,
            "mail_stopped",
            "away_until",
            "is_staff",
            "owner",
        ]

    @extend_schema_field(serializers.ChoiceField(["bounced", "unsubscribed"], allow_null=True))
    def get_mail_stopped(self, user: User) -> str | None:
        recipient = recipients.known(user.email)
        return (
            "unsubscribed" if recipient.stopped_at else "bounced" if recipient.bounced_at else None
        )

    def to_representation(self, instance: User) -> dict[str, Any]:
        return super().to_representation(instance) | {
            "turn_mail": mail_settings.turn_mail_of(instance)
        }


class ProfileChange(Body, serializers.ModelSerializer[User]):
    name = Name(allow_blank=True)
    time_zone = Zone(help_text="As in Europe/Berlin.")
    turn_mail = serializers.ChoiceField(TURN_MAIL)

    class Meta:
        model = User
        fields = ["name", "time_zone", "turn_mail", *SWITCHES]


class Deletion(Body):
    sure = serializers.BooleanField()
    last_staff = serializers.BooleanField(default=False, help_text="Leave the site with none.")

    def validate_sure(self, sure: bool) -> bool:
        if not sure:
            raise serializers.ValidationError(_("It cannot be undone, so this must be true."))
        return sure


class Merger(Body):
    link = Text(max_length=500, help_text="From the mail to the other address.")


class NewHoliday(Body):
    first_day = serializers.DateField(required=False, help_text="Left out, it starts now.")
    last_day = serializers.DateField()


class HolidayStart(Body):
    start = serializers.DateTimeField(
        required=False, help_text="Left out, the present holiday ends."
    )


class HolidayOut(Plain):
    start = serializers.DateTimeField()
    end = serializers.DateTimeField()


class BookingOut(HolidayOut):
    sentence = serializers.CharField(help_text="Also says where an allowance ends sooner.")


class AnAddress(Body):
    email = Address()


class AddressOut(serializers.ModelSerializer[OwnAddress]):
    class Meta:
        model = OwnAddress
        fields = ["id", "email", "verified_at"]


class NewToken(Body):
    name = Name()
    scopes = List(
        child=serializers.ChoiceField(SCOPES), ceiling=50, allow_empty=False, required=False
    )
    league = Id(required=False, allow_null=True, help_text="The only league that it can reach.")
    bot = Id(
        required=False, allow_null=True, help_text="One of the caller's bot accounts, to act as."
    )


class TokenOut(serializers.ModelSerializer[ApiToken]):
    scopes = serializers.ListField(child=serializers.ChoiceField(SCOPES))

    class Meta:
        model = ApiToken
        fields = ["id", "name", "user", "scopes", "league", "created_at", "last_used_at"]


class KeyOut(TokenOut):
    key = serializers.CharField(help_text="Shown this once.")

    class Meta(TokenOut.Meta):
        fields = [*TokenOut.Meta.fields, "key"]


class NewBot(Body):
    name = Name()


class BotOut(Plain):
    id = serializers.IntegerField()
    name = serializers.CharField(source="display_name")


class RatingOut(Plain):
    league = serializers.IntegerField(source="league_id")
    rating = serializers.FloatField()


class RecordAgainstOut(Plain):
    opponent = serializers.IntegerField(source="opponent.pk")
    name = serializers.CharField(source="opponent.display_name")
    above = serializers.IntegerField()
    level = serializers.IntegerField()
    below = serializers.IntegerField()


class CareerOut(Plain):
    id = serializers.IntegerField(source="player.pk")
    name = serializers.CharField(source="player.display_name")
    ratings = RatingOut(many=True, source="memberships")
    head_to_head = RecordAgainstOut(many=True)
