from typing import Any

from django.db import migrations

# RenameModel leaves a model's permissions under their old names, and Django would add a second set beside them.
RENAMED = {
    ("designs", "deed"): "play action",
    ("designs", "entry"): "project log entry",
    ("designs", "secret"): "project secret",
    ("designs", "heldroll"): "secret pending roll",
    ("limits", "tally"): "rate counter",
}


def rename_permissions(apps: Any, schema_editor: Any) -> None:
    permissions = apps.get_model("auth", "Permission").objects.using(schema_editor.connection.alias)
    for (app_label, old_name), title in RENAMED.items():
        for action in ("add", "change", "delete", "view"):
            old = permissions.filter(content_type__app_label=app_label, codename=f"{action}_{old_name}")
            old.update(codename=f"{action}_{title.replace(' ', '')}", name=f"Can {action} {title}")


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("designs", "0006_plain_project_names"),
        ("limits", "0002_plain_names"),
    ]

    operations = [migrations.RunPython(rename_permissions, migrations.RunPython.noop)]
