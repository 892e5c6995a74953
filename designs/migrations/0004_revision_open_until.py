from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("designs", "0003_plain_names"),
    ]

    operations = [
        migrations.RenameField(model_name="design", old_name="gathers_until", new_name="revision_open_until"),
    ]
