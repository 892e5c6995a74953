from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("designs", "0004_revision_open_until")]

    operations = [
        migrations.RenameField("playaction", "told", "log_lines"),
        migrations.RenameField("playaction", "is_overt", "is_public"),
        migrations.RenameField("playaction", "passed", "time_passed"),
    ]
