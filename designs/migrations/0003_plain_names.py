from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("designs", "0002_poll_versions")]

    operations = [
        migrations.RenameModel("Deed", "PlayAction"),
        migrations.RenameModel("Entry", "ProjectLogEntry"),
        migrations.RenameField("vessel", "is_crews", "player_controlled"),
        migrations.AlterModelOptions("vessel", {"ordering": ("-player_controlled", "created", "number", "id")}),
    ]
