from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("modular", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Effect",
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
                ("part", models.CharField(blank=True, max_length=300)),
                ("stat", models.CharField(blank=True, max_length=300)),
                ("change", models.CharField(blank=True, max_length=300)),
                ("amount", models.CharField(blank=True, max_length=300)),
            ],
            options={
                "verbose_name": "effect",
                "verbose_name_plural": "effects",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Limit",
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
                ("subject", models.CharField(blank=True, max_length=300)),
                ("test", models.CharField(blank=True, max_length=300)),
                ("amount", models.CharField(blank=True, max_length=300)),
                ("per", models.CharField(blank=True, max_length=300)),
                ("when", models.CharField(blank=True, max_length=300)),
                ("level", models.CharField(blank=True, max_length=300)),
            ],
            options={
                "verbose_name": "limit",
                "verbose_name_plural": "limits",
                "ordering": ("position", "key"),
                "abstract": False,
            },
        ),
    ]
