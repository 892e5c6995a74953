from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Accessory",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("source", "source"),
                            ("reconstructed", "reconstructed"),
                            ("house", "house"),
                            ("placeholder", "placeholder"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "position",
                    models.IntegerField(default=0, help_text="Rows are listed from low to high.", verbose_name="order"),
                ),
                ("shipped", models.JSONField(editable=False, null=True)),
                ("price", models.CharField(blank=True, max_length=300)),
                ("medics_from", models.BigIntegerField(blank=True, null=True)),
                ("nav_computer", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name": "accessory",
                "verbose_name_plural": "accessories",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Atmosphere",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("source", "source"),
                            ("reconstructed", "reconstructed"),
                            ("house", "house"),
                            ("placeholder", "placeholder"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "position",
                    models.IntegerField(default=0, help_text="Rows are listed from low to high.", verbose_name="order"),
                ),
                ("shipped", models.JSONField(editable=False, null=True)),
                ("space", models.BigIntegerField(blank=True)),
                ("move", models.BigIntegerField(blank=True)),
                ("kmh", models.BigIntegerField(blank=True)),
            ],
            options={
                "verbose_name": "atmosphere speed",
                "verbose_name_plural": "atmosphere speeds",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Bay",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("source", "source"),
                            ("reconstructed", "reconstructed"),
                            ("house", "house"),
                            ("placeholder", "placeholder"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "position",
                    models.IntegerField(default=0, help_text="Rows are listed from low to high.", verbose_name="order"),
                ),
                ("shipped", models.JSONField(editable=False, null=True)),
                ("price", models.CharField(blank=True, max_length=300)),
            ],
            options={
                "verbose_name": "bay",
                "verbose_name_plural": "bays",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Berth",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("source", "source"),
                            ("reconstructed", "reconstructed"),
                            ("house", "house"),
                            ("placeholder", "placeholder"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "position",
                    models.IntegerField(default=0, help_text="Rows are listed from low to high.", verbose_name="order"),
                ),
                ("shipped", models.JSONField(editable=False, null=True)),
                ("price", models.CharField(blank=True, max_length=300, null=True)),
                ("counts_as", models.CharField(blank=True, max_length=300, null=True)),
                ("factor", models.CharField(blank=True, max_length=300)),
                ("per_steward", models.BigIntegerField(blank=True, null=True)),
                ("is_seat", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name": "passenger grade",
                "verbose_name_plural": "passenger grades",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="DamageBand",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("source", "source"),
                            ("reconstructed", "reconstructed"),
                            ("house", "house"),
                            ("placeholder", "placeholder"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "position",
                    models.IntegerField(default=0, help_text="Rows are listed from low to high.", verbose_name="order"),
                ),
                ("shipped", models.JSONField(editable=False, null=True)),
                ("starts_at", models.BigIntegerField(blank=True)),
                ("ionized", models.BigIntegerField(blank=True, null=True)),
            ],
            options={
                "verbose_name": "damage band",
                "verbose_name_plural": "damage chart",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="DamageResult",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("source", "source"),
                            ("reconstructed", "reconstructed"),
                            ("house", "house"),
                            ("placeholder", "placeholder"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "position",
                    models.IntegerField(default=0, help_text="Rows are listed from low to high.", verbose_name="order"),
                ),
                ("shipped", models.JSONField(editable=False, null=True)),
                ("needs", models.CharField(blank=True, max_length=300)),
                ("effect", models.CharField(blank=True, max_length=300)),
                ("amount", models.BigIntegerField(blank=True)),
            ],
            options={
                "verbose_name": "damage result",
                "verbose_name_plural": "damage results",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Difficulty",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("source", "source"),
                            ("reconstructed", "reconstructed"),
                            ("house", "house"),
                            ("placeholder", "placeholder"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "position",
                    models.IntegerField(default=0, help_text="Rows are listed from low to high.", verbose_name="order"),
                ),
                ("shipped", models.JSONField(editable=False, null=True)),
                ("number", models.BigIntegerField(blank=True)),
                ("design_up_to", models.BigIntegerField(blank=True)),
                ("prototype_up_to", models.BigIntegerField(blank=True)),
            ],
            options={
                "verbose_name": "difficulty",
                "verbose_name_plural": "difficulties",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="FlawRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("source", "source"),
                            ("reconstructed", "reconstructed"),
                            ("house", "house"),
                            ("placeholder", "placeholder"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "position",
                    models.IntegerField(default=0, help_text="Rows are listed from low to high.", verbose_name="order"),
                ),
                ("shipped", models.JSONField(editable=False, null=True)),
                ("severity", models.CharField(blank=True, max_length=300)),
                ("needs", models.CharField(blank=True, max_length=300)),
                ("effect", models.CharField(blank=True, max_length=300)),
                ("weakens", models.CharField(blank=True, max_length=300, null=True)),
                ("amount", models.BigIntegerField(blank=True)),
            ],
            options={
                "verbose_name": "design flaw",
                "verbose_name_plural": "design flaws",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="GravityBand",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("source", "source"),
                            ("reconstructed", "reconstructed"),
                            ("house", "house"),
                            ("placeholder", "placeholder"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "position",
                    models.IntegerField(default=0, help_text="Rows are listed from low to high.", verbose_name="order"),
                ),
                ("shipped", models.JSONField(editable=False, null=True)),
                ("within", models.BigIntegerField(blank=True)),
                ("difficulty", models.BigIntegerField(blank=True, null=True)),
            ],
            options={
                "verbose_name": "gravity well band",
                "verbose_name_plural": "gravity well bands",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Number",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("source", "source"),
                            ("reconstructed", "reconstructed"),
                            ("house", "house"),
                            ("placeholder", "placeholder"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "position",
                    models.IntegerField(default=0, help_text="Rows are listed from low to high.", verbose_name="order"),
                ),
                ("shipped", models.JSONField(editable=False, null=True)),
                ("value", models.CharField(blank=True, max_length=300)),
            ],
            options={
                "verbose_name": "price or constant",
                "verbose_name_plural": "prices and constants",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Outcome",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("source", "source"),
                            ("reconstructed", "reconstructed"),
                            ("house", "house"),
                            ("placeholder", "placeholder"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "position",
                    models.IntegerField(default=0, help_text="Rows are listed from low to high.", verbose_name="order"),
                ),
                ("shipped", models.JSONField(editable=False, null=True)),
                ("step", models.CharField(blank=True, max_length=300)),
                ("starts_at", models.BigIntegerField(blank=True, null=True)),
                ("effect", models.CharField(blank=True, max_length=300)),
            ],
            options={
                "verbose_name": "engineering outcome",
                "verbose_name_plural": "engineering outcomes",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("source", "source"),
                            ("reconstructed", "reconstructed"),
                            ("house", "house"),
                            ("placeholder", "placeholder"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "position",
                    models.IntegerField(default=0, help_text="Rows are listed from low to high.", verbose_name="order"),
                ),
                ("shipped", models.JSONField(editable=False, null=True)),
                ("minimum", models.BigIntegerField(blank=True)),
                ("usual", models.BigIntegerField(blank=True)),
                ("one_per", models.BigIntegerField(blank=True, null=True)),
                ("of", models.CharField(blank=True, max_length=300, null=True)),
                ("medical", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name": "crew post",
                "verbose_name_plural": "crew posts",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SensorMode",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("source", "source"),
                            ("reconstructed", "reconstructed"),
                            ("house", "house"),
                            ("placeholder", "placeholder"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "position",
                    models.IntegerField(default=0, help_text="Rows are listed from low to high.", verbose_name="order"),
                ),
                ("shipped", models.JSONField(editable=False, null=True)),
                ("base_range", models.CharField(blank=True, max_length=300)),
            ],
            options={
                "verbose_name": "sensor mode",
                "verbose_name_plural": "sensor modes",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ShipClass",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("source", "source"),
                            ("reconstructed", "reconstructed"),
                            ("house", "house"),
                            ("placeholder", "placeholder"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "position",
                    models.IntegerField(default=0, help_text="Rows are listed from low to high.", verbose_name="order"),
                ),
                ("shipped", models.JSONField(editable=False, null=True)),
                ("scale", models.CharField(blank=True, max_length=300)),
                ("independent_factor", models.CharField(blank=True, max_length=300)),
                ("dependent_factor", models.CharField(blank=True, max_length=300)),
                ("hull_price", models.CharField(blank=True, max_length=300)),
                ("max_hull", models.CharField(blank=True, max_length=300)),
                ("shield_price", models.CharField(blank=True, max_length=300)),
                ("max_shields", models.CharField(blank=True, max_length=300)),
                ("max_space", models.BigIntegerField(blank=True)),
                ("max_maneuverability", models.CharField(blank=True, max_length=300)),
                ("consumables_divisor", models.CharField(blank=True, max_length=300)),
                ("max_consumables_days", models.BigIntegerField(blank=True)),
                ("max_crew", models.BigIntegerField(blank=True, null=True)),
                ("takes_bays", models.BooleanField(default=False)),
                ("seats_only", models.BooleanField(default=False)),
                ("takes_drop_tanks", models.BooleanField(default=False)),
                ("skill", models.CharField(blank=True, max_length=300)),
                ("prerequisites", models.CharField(blank=True, max_length=300)),
            ],
            options={
                "verbose_name": "ship class",
                "verbose_name_plural": "ship classes",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Switch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("source", "source"),
                            ("reconstructed", "reconstructed"),
                            ("house", "house"),
                            ("placeholder", "placeholder"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "position",
                    models.IntegerField(default=0, help_text="Rows are listed from low to high.", verbose_name="order"),
                ),
                ("shipped", models.JSONField(editable=False, null=True)),
                ("value", models.CharField(blank=True, max_length=300)),
            ],
            options={
                "verbose_name": "switch",
                "verbose_name_plural": "switches",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Weapon",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("source", "source"),
                            ("reconstructed", "reconstructed"),
                            ("house", "house"),
                            ("placeholder", "placeholder"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered in the builder. Ships that have it keep it."
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "position",
                    models.IntegerField(default=0, help_text="Rows are listed from low to high.", verbose_name="order"),
                ),
                ("shipped", models.JSONField(editable=False, null=True)),
                ("scale", models.CharField(blank=True, max_length=300)),
                ("price", models.CharField(blank=True, max_length=300)),
                ("range", models.CharField(blank=True, max_length=300)),
                ("min_fire_control", models.CharField(blank=True, max_length=300)),
                ("max_fire_control", models.CharField(blank=True, max_length=300)),
                ("min_damage", models.CharField(blank=True, max_length=300)),
                ("max_damage", models.CharField(blank=True, max_length=300)),
                ("max_total", models.CharField(blank=True, max_length=300, null=True)),
                ("capacity_share", models.CharField(blank=True, max_length=300, null=True)),
                ("round_share", models.CharField(blank=True, max_length=300, null=True)),
                ("gunners", models.BigIntegerField(blank=True)),
                ("gravity_well", models.BooleanField(default=False)),
                ("harm", models.CharField(blank=True, max_length=300)),
            ],
            options={
                "verbose_name": "weapon",
                "verbose_name_plural": "weapons",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
    ]
