import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("designs", "0002_poll_versions")]

    operations = [
        migrations.RenameModel("Deed", "PlayAction"),
        migrations.RenameModel("Entry", "ProjectLogEntry"),
        migrations.RenameField("vessel", "is_crews", "player_controlled"),
        migrations.AlterModelOptions("vessel", {"ordering": ("-player_controlled", "created", "number", "id")}),
        migrations.AlterField(
            model_name="playaction",
            name="encounter",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="play_actions",
                to="designs.encounter",
            ),
        ),
        migrations.AlterField(
            model_name="playaction",
            name="vessels",
            field=models.ManyToManyField(related_name="play_actions", to="designs.vessel"),
        ),
    ]
