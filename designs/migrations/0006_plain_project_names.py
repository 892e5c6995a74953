from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("designs", "0005_play_action_fields")]

    operations = [
        migrations.RenameField("project", "standing", "progress_data"),
        migrations.RenameField("project", "thrown", "open_pending_roll"),
        migrations.RenameField("projectlogentry", "standing", "progress_data"),
        migrations.RenameField("projectlogentry", "told", "report_data"),
        migrations.RenameModel("Secret", "ProjectSecret"),
        migrations.RenameField("projectsecret", "aside", "gm_notes"),
        migrations.RenameModel("HeldRoll", "SecretPendingRoll"),
        migrations.RenameField("secretpendingroll", "thrown", "data"),
    ]
