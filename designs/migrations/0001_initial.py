import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import designs.campaigns.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("rules", "0002_publication"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                (
                    "sent_from",
                    models.PositiveIntegerField(help_text="The project's version, which tells a double click."),
                ),
                ("told", models.JSONField()),
                ("standing", models.JSONField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("-number",),
            },
        ),
        migrations.CreateModel(
            name="Project",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=100)),
                ("hidden", models.BooleanField(default=False, help_text="From the campaign's players and viewers.")),
                ("party", models.BooleanField(default=False, help_text="Every player may work on it.")),
                (
                    "open_rolls",
                    models.BooleanField(default=False, help_text="Players make and see the blueprint and fix rolls."),
                ),
                ("revision", models.PositiveIntegerField()),
                ("file", models.JSONField()),
                ("base_cost", models.TextField(help_text="In digits, because totals outgrow 64 bits.")),
                ("variant_of", models.CharField(blank=True, max_length=300)),
                ("teams", models.JSONField(default=dict)),
                ("plan", models.JSONField(null=True)),
                ("standing", models.JSONField()),
                ("thrown", models.JSONField(null=True)),
                ("version", models.PositiveIntegerField(default=1)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ("-created", "name", "id"),
            },
        ),
        migrations.CreateModel(
            name="Vessel",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=100)),
                ("system", models.CharField(max_length=32)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("number", models.PositiveIntegerField(default=0, help_text="Among its sisters, to sort by.")),
                ("revision", models.PositiveIntegerField()),
                ("file", models.JSONField()),
                ("is_crews", models.BooleanField(help_text="The players see and run it. Otherwise it is the GM's.")),
                ("revealed", models.PositiveSmallIntegerField(default=0)),
                ("sensed", models.PositiveSmallIntegerField(default=0)),
                ("retired", models.BooleanField(default=False)),
                ("state", models.JSONField(default=dict)),
                ("version", models.PositiveBigIntegerField(default=1)),
            ],
            options={
                "ordering": ("-is_crews", "created", "number", "id"),
            },
        ),
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=100)),
                ("description", models.TextField(blank=True, max_length=2000)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="owned_campaigns",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Design",
            fields=[
                ("file", models.JSONField()),
                ("system", models.CharField(max_length=32)),
                ("total", models.TextField(help_text="In digits, because totals outgrow 64 bits.")),
                ("error_count", models.PositiveIntegerField(help_text="Less those that are waived.")),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("draft", models.JSONField(blank=True, null=True)),
                ("notes", models.TextField(blank=True)),
                ("packed_tags", models.TextField(blank=True)),
                ("parent_name", models.CharField(blank=True, max_length=200)),
                ("name", models.CharField(blank=True, max_length=200)),
                ("kind", models.CharField(max_length=300)),
                ("total_order", models.FloatField()),
                ("name_order", models.CharField(max_length=200)),
                ("search_text", models.TextField()),
                ("hidden", models.BooleanField(default=False, help_text="From the campaign's players and viewers.")),
                ("party", models.BooleanField(default=False, help_text="Every player may edit it.")),
                ("link_token", models.CharField(blank=True, max_length=32, null=True, unique=True)),
                ("owner_sees_from", models.PositiveIntegerField(default=1)),
                ("gms_see_from", models.PositiveIntegerField(default=1)),
                ("players_see_from", models.PositiveIntegerField(default=1)),
                (
                    "review",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "Not submitted"),
                            ("submitted", "Waiting for the GM"),
                            ("returned", "Returned"),
                            ("approved", "Approved"),
                            ("changed", "Changed since approval"),
                        ],
                        max_length=10,
                    ),
                ),
                ("review_comment", models.TextField(blank=True)),
                ("submitted_revision", models.PositiveIntegerField(null=True)),
                ("approved_revision", models.PositiveIntegerField(null=True)),
                ("approved_digest", models.CharField(blank=True, max_length=64)),
                ("waivers", models.JSONField(default=list)),
                ("waived_count", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("gathers_until", models.DateTimeField(null=True)),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("edited_version", models.PositiveBigIntegerField(default=0)),
                ("last_tab", models.CharField(blank=True, max_length=40)),
                ("last_sequence", models.PositiveBigIntegerField(default=0)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("trashed", models.DateTimeField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="designs",
                        to="designs.campaign",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="rules.edition"
                    ),
                ),
                (
                    "editor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="designs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="designs.design"
                    ),
                ),
            ],
            options={
                "ordering": ("-updated", "id"),
            },
        ),
        migrations.CreateModel(
            name="Encounter",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=100)),
                ("system", models.CharField(max_length=32)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("clock", models.PositiveIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="%(class)ss",
                        to="designs.campaign",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("-created", "name", "id"),
            },
        ),
        migrations.CreateModel(
            name="Secret",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="designs.entry",
                    ),
                ),
                ("hidden", models.JSONField()),
                ("aside", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Fleet",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("hidden", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=100)),
                ("system", models.CharField(max_length=32)),
                ("budget", models.TextField(blank=True, help_text="As an exact fraction.")),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="fleets",
                        to="designs.campaign",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fleets", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ("-created", "id"),
            },
        ),
        migrations.CreateModel(
            name="FleetShip",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("quantity", models.PositiveIntegerField()),
                (
                    "design",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fleet_places", to="designs.design"
                    ),
                ),
                (
                    "fleet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="ships", to="designs.fleet"
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="HeldRoll",
            fields=[
                (
                    "project",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="designs.project",
                    ),
                ),
                ("thrown", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="project",
            name="campaign",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="projects", to="designs.campaign"
            ),
        ),
        migrations.AddField(
            model_name="project",
            name="design",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="projects", to="designs.design"
            ),
        ),
        migrations.AddField(
            model_name="project",
            name="edition",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="rules.edition"),
        ),
        migrations.AddField(
            model_name="project",
            name="owner",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="projects", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="project",
            name="ship_edition",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="rules.edition"),
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("verb", models.TextField()),
                ("revision", models.PositiveIntegerField(null=True)),
                ("detail", models.TextField(blank=True)),
                ("gm_only", models.BooleanField(default=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="designs.campaign",
                    ),
                ),
                (
                    "design",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="designs.design",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="designs.project"
                    ),
                ),
            ],
            options={
                "ordering": ("-id",),
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="project",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="designs.project",
            ),
        ),
        migrations.CreateModel(
            name="HiddenFlaws",
            fields=[
                (
                    "vessel",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="designs.vessel",
                    ),
                ),
                ("flaws", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="vessel",
            name="campaign",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="%(class)ss",
                to="designs.campaign",
            ),
        ),
        migrations.AddField(
            model_name="vessel",
            name="design",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="vessels", to="designs.design"
            ),
        ),
        migrations.AddField(
            model_name="vessel",
            name="edition",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="rules.edition"),
        ),
        migrations.AddField(
            model_name="vessel",
            name="encounter",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="vessels", to="designs.encounter"
            ),
        ),
        migrations.AddField(
            model_name="vessel",
            name="entry",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="vessels", to="designs.entry"
            ),
        ),
        migrations.AddField(
            model_name="vessel",
            name="owner",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="%(class)ss", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.CreateModel(
            name="Deed",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("by_gm", models.BooleanField()),
                (
                    "is_overt",
                    models.BooleanField(help_text="Anyone who sees the vessel sees this happen, as with a jump."),
                ),
                ("title", models.TextField()),
                ("told", models.JSONField()),
                ("before", models.JSONField()),
                ("passed", models.PositiveIntegerField(default=0)),
                ("undone", models.BooleanField(default=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="deeds",
                        to="designs.encounter",
                    ),
                ),
                (
                    "vessel",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="designs.vessel"
                    ),
                ),
                ("vessels", models.ManyToManyField(related_name="deeds", to="designs.vessel")),
            ],
            options={
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="Invite",
            fields=[
                (
                    "token",
                    models.CharField(
                        default=designs.campaigns.models.new_token,
                        editable=False,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "role",
                    models.CharField(choices=[("gm", "GM"), ("player", "Player"), ("viewer", "Viewer")], max_length=8),
                ),
                ("expires", models.DateTimeField()),
                (
                    "barred",
                    models.JSONField(default=list, help_text="Users removed or given another role since it was made."),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="invites", to="designs.campaign"
                    ),
                ),
                (
                    "creator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ("-expires",),
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "role",
                    models.CharField(choices=[("gm", "GM"), ("player", "Player"), ("viewer", "Viewer")], max_length=8),
                ),
                ("joined", models.DateTimeField(auto_now_add=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="designs.campaign"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("file", models.JSONField()),
                ("system", models.CharField(max_length=32)),
                ("total", models.TextField(help_text="In digits, because totals outgrow 64 bits.")),
                ("error_count", models.PositiveIntegerField(help_text="Less those that are waived.")),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                ("number", models.PositiveIntegerField()),
                ("label", models.CharField(blank=True, max_length=100)),
                (
                    "cause",
                    models.CharField(blank=True, help_text="What made it, if not ordinary edits.", max_length=300),
                ),
                (
                    "design",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="designs.design",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="rules.edition"
                    ),
                ),
                (
                    "editor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("-number",),
            },
        ),
        migrations.CreateModel(
            name="Ruleset",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("system", models.CharField(max_length=32)),
                ("enabled", models.BooleanField(default=True)),
                ("budget", models.TextField(blank=True, help_text="For new ships, as an exact fraction.")),
                ("changes", models.JSONField(default=list)),
                ("past_editions", models.JSONField(default=list)),
                ("closed_editions", models.JSONField(default=list)),
                ("previous", models.JSONField(blank=True, null=True)),
                ("draft", models.JSONField(blank=True, null=True)),
                ("version", models.PositiveIntegerField(default=1)),
                (
                    "base",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="rules.edition"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rulesets", to="designs.campaign"
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="rules.edition"
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.AddIndex(
            model_name="design",
            index=models.Index(fields=["owner", "-updated", "id"], name="design_by_owner_and_age"),
        ),
        migrations.AddIndex(
            model_name="design",
            index=models.Index(
                condition=models.Q(("trashed", None)),
                fields=["campaign", "-updated", "id", "hidden", "owner"],
                name="library_by_age",
            ),
        ),
        migrations.AddIndex(
            model_name="design",
            index=models.Index(
                condition=models.Q(("trashed", None)),
                fields=["campaign", "name_order", "id", "hidden", "owner"],
                name="library_by_name",
            ),
        ),
        migrations.AddIndex(
            model_name="design",
            index=models.Index(
                condition=models.Q(("trashed", None)),
                fields=["campaign", "total_order", "id", "hidden", "owner"],
                name="library_by_price",
            ),
        ),
        migrations.AddIndex(
            model_name="design",
            index=models.Index(fields=["campaign", "trashed", "search_text", "hidden", "owner"], name="library_search"),
        ),
        migrations.AddIndex(
            model_name="design",
            index=models.Index(
                fields=[
                    "campaign",
                    "trashed",
                    "packed_tags",
                    "kind",
                    "system",
                    "review",
                    "error_count",
                    "waived_count",
                    "total_order",
                    "hidden",
                    "owner",
                ],
                name="library_filters",
            ),
        ),
        migrations.AddConstraint(
            model_name="fleetship",
            constraint=models.UniqueConstraint(fields=("fleet", "design"), name="one_place_in_a_fleet"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["campaign", "-id"], name="event_by_campaign"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("project", "number"), name="one_entry_a_number"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("user", "campaign"), name="one_membership"),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("design", "number"), name="one_revision_a_number"),
        ),
        migrations.AddConstraint(
            model_name="ruleset",
            constraint=models.UniqueConstraint(fields=("campaign", "system"), name="one_ruleset"),
        ),
    ]
